"""The kit's own door: a frame, and a leaf that is a node of the frame's file or a model of its own."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Literal

import numpy as np

from scene3d.themes.fitting.doors import opening_of
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.kit import SAME_COLOR, Kit, alike, clash, rgb
from scene3d.themes.recipe import Entry

MOST_NODES = 8  # that are tried as the leaf
STEEL, IRON = (0.8, 0.8, 0.8), (0.2, 0.2, 0.2)  # where planks would be out of place
WOODEN = "fence", "table", "seat", "sofa", "stall", "weapon"
STAINED = 0.68  # so that a door stands out from a wall of its colour
MOST_TRIED = 4  # frames, for one with a roomy opening
ROOMY = 0.45  # of a frame's width
USUAL_SHAPE = 0.6  # a door's width over its height
DEPTH_STEP = 0.2  # of a frame's width: the thinner come first
PAIR = 1.5  # an opening so many times as wide as a leaf takes two
DEEPEST = 0.7  # of a frame's width


def choose_door(kit: Kit, wall: Entry, cell: float, height: float) -> list[Entry]:
    """Sizes are in the kit's units."""
    color = kit.survey(wall).color_from()
    gates = [piece for piece in kit.of_kind("fence") if "gate" in piece.tags]
    pieces = [piece for piece in kit.of_kind("doorway") + gates if 0.4 * cell < piece.survey.length < 1.25 * cell]
    pieces.sort(
        key=lambda piece: (
            not alike(piece.survey.length, cell, 0.15),
            not alike(piece.survey.height, height, 0.3),
            "turning" in piece.tags,
            clash(piece.survey.color_from(), color),
            piece.survey.depth // (DEPTH_STEP * piece.survey.length),
            len(_nodes(kit, piece)) < 2,
        )
    )
    doors = list(islice(_passable(kit, pieces), MOST_TRIED))
    if not doors:
        return _lone_leaf(kit, wall, USUAL_SHAPE)
    piece, frame, leaves, (width, top) = next((door for door in doors if door[3][0] >= ROOMY), doors[0])
    return [frame, *(_leaf(kit, piece, leaves) if leaves else _lone_leaf(kit, wall, width / top))]


def _passable(kit: Kit, pieces: list[Piece]) -> Iterator[tuple[Piece, Entry, tuple[str, ...], tuple[float, float]]]:
    for piece in pieces:
        for frame, leaves in _partings(kit, piece):
            part = kit.part(frame).as_panel()
            if part.size[Z] < DEEPEST * part.width and (opening := opening_of(part)):
                yield piece, frame, leaves, opening
                break


def _nodes(kit: Kit, piece: Piece) -> tuple[str, ...]:
    return piece.nodes or kit.catalogue.cache.file(piece.file).nodes


def _shape(kit: Kit, piece: Piece, nodes: tuple[str, ...]) -> Shape:
    return kit.part(kit.entry("door", piece, node=nodes)).shape


def _partings(kit: Kit, piece: Piece) -> Iterator[tuple[Entry, tuple[str, ...]]]:
    """Each frame that the file may hold, with the nodes that are then its leaves."""
    yield kit.entry("doorway", piece), ()
    nodes = _nodes(kit, piece)
    if 1 < len(nodes) <= MOST_NODES:
        widest = max(nodes, key=lambda node: kit.catalogue.cache.size_of(piece.file, node).prod())
        yield kit.entry("doorway", piece, node=(widest,)), tuple(node for node in nodes if node != widest)


def _leaf(kit: Kit, piece: Piece, nodes: tuple[str, ...]) -> list[Entry]:
    """Of two nodes that stand side by side, one is mirrored to make the pair."""
    opens: Literal["swing", "slide", "lift"] = "lift" if "lifting" in piece.tags else "swing"
    if "sliding" in piece.tags or kit.is_futuristic:
        opens = "slide"
    entry = kit.entry("door", piece, node=nodes, opens=opens)
    if len(nodes) == 2:
        whole, halves = _shape(kit, piece, nodes), [_shape(kit, piece, (node,)) for node in nodes]
        along = X if whole.size[X] > whole.size[Z] else Z
        if all(half.size[along] < 0.7 * whole.size[along] and half.size[Y] > 0.9 * whole.size[Y] for half in halves):
            return [replace(entry, node=(nodes[int(np.argmin([half.bounds[0, along] for half in halves]))],), leaves=2)]
    return [entry]


def _lone_leaf(kit: Kit, wall: Entry, opening: float) -> list[Entry]:
    """The door whose width over its height is nearest to the opening's. Out of doors, a piece of fence will do."""
    doors = kit.of_kind("door")
    doors.sort(key=lambda door: round(4 * abs(np.log(door.survey.length / door.survey.height / opening))))
    fences = [
        piece for piece in kit.of_kind("fence") if kit.is_outdoors and piece.survey.depth < 0.15 * piece.survey.length
    ]
    fences = [piece for piece in fences if piece.survey.height > 0.5 * piece.survey.length and not piece.tags]
    for piece in (doors or sorted(fences, key=lambda fence: -round(fence.survey.height / kit.module, 1)))[:1]:
        nodes = _nodes(kit, piece)
        has_parts = 1 < len(nodes) <= MOST_NODES  # it may come in a casing, which stays behind
        filled = tuple(node for node in nodes if has_parts and not _is_casing(kit, piece, node))
        [leaf] = _leaf(kit, piece, filled or piece.nodes)
        is_half_as_wide = opening > PAIR * piece.survey.length / piece.survey.height
        return [replace(leaf, leaves=2) if is_half_as_wide else leaf]
    is_modern = kit.is_futuristic or kit.has_cars or kit.piece(wall) in kit.catalogue.of_kind("building")
    if is_modern and kit.is_outdoors and not kit.is_futuristic:
        return [Entry("door", color=IRON, leaves=2, made_of="bars")]
    if is_modern:
        return [Entry("door", color=STEEL, opens="slide", leaves=2)]
    stone = kit.survey(wall).color_from()
    woods = (wood if clash(wood, stone, 2) else STAINED * wood for wood in _woods(kit)[:1])
    return [Entry("door", color=rgb(wood), made_of="planks") for wood in woods]


def _woods(kit: Kit) -> list[Floats]:
    """The browns of pieces that are mostly made of wood, the strongest first."""
    colors = [piece.survey.color_from() for piece in kit.of_kind(*WOODEN)[: 2 * MOST_NODES]]
    browns = [color for color in colors if color[0] > color[1] > color[2] and color[0] - color[2] > 2 * SAME_COLOR]
    return sorted(browns, key=lambda color: color[2] - color[0])


def _is_casing(kit: Kit, piece: Piece, node: str) -> bool:
    if kit.catalogue.cache.size_of(piece.file, node).max() < 0.95 * piece.survey.height:
        return False
    return opening_of(kit.part(kit.entry("doorway", piece, node=(node,))).as_panel()) is not None


def choose_pickups(kit: Kit) -> list[Entry]:
    return [kit.entry(role, piece) for role in ("key", "coin") for piece in kit.of_kind(role)[:1]]
