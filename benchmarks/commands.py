"""Whole commands, from the start of Python to a picture or to the window's first frame."""

import shutil
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import CHECKOUT, Figures, in_turns, milliseconds, python, release_of
from benchmarks.report import Row
from scene3d.cli.stored_themes import STORED_THEMES

END_AFTER_A_FRAME = """
import os
from direct.task.TaskManagerGlobal import taskMgr
taskMgr.add(lambda task: (base.win.get_screenshot(), os._exit(0)), sort=100)
"""
EMPTY_URSINA = """
from panda3d.core import load_prc_file_data
load_prc_file_data("", "audio-library-name null")
from ursina import Ursina, camera
app = Ursina(size=(1280, 720), development_mode=False, editor_ui_enabled=False, fullscreen=False)
camera.overlay.enabled = False
app.run()
"""
GAME = "import runpy; runpy.run_module('scene3d')"
TO_A_FRAME, TO_A_PICTURE = "`scene3d`, from the command to its first frame", "`scene3d render`"


def rows(args: Namespace) -> Iterator[Row]:
    game, empty = in_turns(args.runs, _game, _empty_program)
    yield Row(TO_A_FRAME, game["time"], "an empty ursina program", empty["time"])


def rows_beside_older(args: Namespace) -> Iterator[Row]:
    older = Path(args.older)
    cases = [
        (TO_A_FRAME, _game, partial(_game, older)),
        ("the same, the first time on a machine", _first_game, partial(_game, older)),
        (TO_A_PICTURE, _render, partial(_render, older)),
    ]
    for text, ours, theirs in cases:
        now, then = in_turns(3 * args.runs, ours, theirs)  # they are short, and vary much
        yield Row(text, now["time"], release_of(older), then["time"])


def _game(checkout: Path = CHECKOUT) -> Figures:
    options = "--seed", "1", "--window-size", "1280x720", "--mute"
    return _timed("-c", END_AFTER_A_FRAME + GAME, *options, checkout=checkout)


def _first_game() -> Figures:
    """It empties the cache of built-in themes. The driver's own cache stays warm, as it does for the peer."""
    shutil.rmtree(STORED_THEMES, ignore_errors=True)
    return _game()


def _empty_program() -> Figures:
    with TemporaryDirectory() as folder:  # ursina searches all of its folder for assets, which in a checkout takes long
        return _timed("-c", END_AFTER_A_FRAME + EMPTY_URSINA, checkout=Path(folder))


def _render(checkout: Path = CHECKOUT) -> Figures:
    with TemporaryDirectory() as folder:
        command = "render", "--seed", "1", "-o", f"{folder}/maze.png"
        return _timed("-m", "scene3d", *command, checkout=checkout)


def _timed(*arguments: str, checkout: Path = CHECKOUT) -> Figures:
    return {"time": milliseconds(partial(python, *arguments, checkout=checkout))}
