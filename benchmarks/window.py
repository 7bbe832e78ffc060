"""First frames, frame times and memory in a real window."""

import json
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import fields, replace
from functools import partial
from pathlib import Path

from benchmarks.measuring import CHECKOUT, Figures, figures_in, in_turns, python, release_of
from benchmarks.report import Row
from benchmarks.walk import Case
from scene3d.themes import DEFAULT_THEME

FRAMES = 80
MAZE = Case(frames=FRAMES)
GAME = Case("game", theme=DEFAULT_THEME, size=31, frames=FRAMES)


def frame_rows(args: Namespace) -> Iterator[Row]:
    cases = MAZE, replace(MAZE, way="chunks"), replace(MAZE, way="entities"), replace(MAZE, size=4001)
    maze, chunks, entities, huge = _walks(args, *cases)
    yield Row("frame in a maze, `classic`, 101x101", maze["frame"], "merged chunks", chunks["frame"])
    yield Row("the same", maze["frame"], "one Entity a cell", entities["frame"])
    yield Row("frame in a maze, `classic`, 4001x4001", huge["frame"], "101x101", maze["frame"])
    game, empty = _walks(args, GAME, replace(MAZE, way="empty"))
    yield Row(f"frame of the game, `{GAME.theme}`, with its HUD", game["frame"], "an empty window", empty["frame"])


def kit_rows(args: Namespace) -> Iterator[Row]:
    if args.wall and args.floor:
        maze = replace(MAZE, wall=args.wall, floor=args.floor, is_cropped=True)
        yield _beside_the_quicker_merge("frame in a maze, a kit's wall and floor", maze, args)
        if args.map:
            text = f"frame in the open, the same models, `{Path(args.map).name}`"
            yield _beside_the_quicker_merge(text, replace(maze, source=args.map), args)


def quest_rows(args: Namespace) -> Iterator[Row]:
    quest = Case(source="quest", size=61, theme=args.kit or DEFAULT_THEME, frames=1000 if args.card else 200)
    ours, peer = _walks(args, quest, replace(quest, way="scene"))
    text = f"frame in a furnished quest, `{Path(quest.theme).name}`, 61x61"
    yield Row(text, ours["frame"], "merged chunks", peer["frame"])
    yield Row("its slowest frame in 100", ours["slowest"], "its median", ours["frame"])
    if args.card:
        yield Row("its slowest frame of all", ours["worst"], "merged chunks", peer["worst"])
        yield Row("its frames that miss 60 Hz", ours["late"], "the walk", quest.frames, "frames", is_part=True)
    yield Row("Python's share of its frame", ours["python"], "the whole frame", ours["frame"], is_part=True)
    yield Row("its memory", ours["memory"], "merged chunks", peer["memory"], "MB")
    yield Row("its first frame", ours["first"], "merged chunks", peer["first"])
    if args.city:
        city = replace(quest, theme=args.city, frames=200)
        ours, peer = _walks(args, city, replace(city, way="scene"))
        yield Row(f"frame in a city, `{Path(args.city).name}`, 61x61", ours["frame"], "merged chunks", peer["frame"])


def storey_rows(args: Namespace) -> Iterator[Row]:
    for theme in DEFAULT_THEME, "hedge":  # indoors and out
        building = Case(source="quest", size=61, theme=theme, storeys=10, frames=FRAMES // 2)
        ten, one = _walks(args, building, replace(building, is_ground_alone=True))
        yield Row(f"frame in a quest of ten storeys, `{theme}`", ten["frame"], "the bottom one alone", one["frame"])
        yield Row("its first frame", ten["first"], "the bottom one alone", one["first"])


def first_frame_rows(args: Namespace) -> Iterator[Row]:
    for text, cold in ("first frame, `classic`, 301x301", False), ("the same, with no shader cache", True):
        case = Case(size=301, frames=1, cold=cold)
        ours, peer = _walks(args, case, replace(case, way="chunks"))
        yield Row(text, ours["first"], "merged chunks", peer["first"])


def rows_beside_older(args: Namespace) -> Iterator[Row]:
    older = Path(args.older)
    for text, case in ("frame in a maze, `classic`", MAZE), (f"frame of the game, `{GAME.theme}`", GAME):
        runs = 3 * args.runs  # as the two differ little
        now, then = in_turns(runs, partial(_walk, case), partial(_walk, case, older))
        yield Row(text, now["frame"], release_of(older), then["frame"])


def _beside_the_quicker_merge(text: str, case: Case, args: Namespace) -> Row:
    ours, *peers = _walks(args, case, replace(case, way="panels"), replace(case, way="chunks"))
    return Row(text, ours["frame"], "merged chunks", min(peer["frame"] for peer in peers))


def _walks(args: Namespace, *cases: Case) -> list[Figures]:
    return in_turns(args.runs, *(partial(_walk, replace(case, is_on_card=args.card)) for case in cases))


def _walk(case: Case, checkout: Path = CHECKOUT) -> Figures:
    """Fields with their usual values are left out, as an older checkout does not know them all."""
    stated = {field.name: value for field in fields(case) if (value := getattr(case, field.name)) != field.default}
    arguments = "-m", "benchmarks.walk", json.dumps(stated)
    caches = {"MESA_SHADER_CACHE_DISABLE": str(case.cold).lower(), "__GL_SHADER_DISK_CACHE": str(int(not case.cold))}
    return figures_in(python(*arguments, checkout=checkout, **caches))
