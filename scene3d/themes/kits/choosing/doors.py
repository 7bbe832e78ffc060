"""The kit's own door: a frame, and a leaf that is a node of the frame's file or a model of its own."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from scene3d.themes.entry import Entry
from scene3d.themes.fitting.doors import opening_of
from scene3d.themes.fitting.shape import Shape, X, Y, Z
from scene3d.themes.fitting.solids import UP
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.kit import ABOUT, Kit, alike, clash, rgb
from scene3d.themes.kits.choosing.materials import wood_color

MOST_NODES = 8  # that are tried as the leaf
STEEL = 0.8, 0.8, 0.8  # where planks would be out of place
BARRIER_SHADE = 0.5  # of the roofs' colour
STAINED = 0.8  # so that a door stands out from a wall of its colour
MOST_TRIED = 4  # frames, for one with a roomy opening
ROOMY = 0.45  # of a frame's width
USUAL_SHAPE = 0.6  # a door's width over its height
DEPTH_STEP = 0.2  # of a frame's width: the thinner come first
PAIR = 1.5  # an opening so many times as wide as a leaf takes two
DEEPEST = 0.7  # of a frame's width
FRAME_WIDTHS = 0.4, 1.25  # cells
SAME_HEIGHT = 0.3  # how far a frame's may differ from the wall's
HALF_WIDTH, FULL_HEIGHT = 0.7, 0.9  # of a pair of leaves: each is narrower and taller than this
CASING_SIZE = 0.95  # of a door's height: a smaller node is no casing
THIN_FENCE, TALL_FENCE = 0.15, 0.5  # of its length: a fence that is thinner and taller can be a gate


class Frame(NamedTuple):
    piece: Piece
    entry: Entry
    leaves: tuple[str, ...]  # the other nodes of its file
    width: float  # of its opening, as a share of its own width
    height: float


def choose_door(kit: Kit, wall: Entry, cell: float, height: float) -> list[Entry]:
    """Sizes are in the kit's units."""
    color = kit.measure(wall).color_from()
    gates = [piece for piece in kit.of_kind("fence") if "gate" in piece.tags]
    narrowest, widest = np.multiply(FRAME_WIDTHS, cell)
    pieces = [piece for piece in kit.of_kind("doorway") + gates if narrowest < piece.measured.length < widest]
    pieces.sort(
        key=lambda piece: (
            not alike(piece.measured.length, cell, ABOUT),
            not alike(piece.measured.height, height, SAME_HEIGHT),
            "turning" in piece.tags,
            clash(piece.measured.color_from(), color),
            piece.measured.depth // (DEPTH_STEP * piece.measured.length),
            len(_nodes(kit, piece)) < 2,
        )
    )
    frames = list(islice(_passable(kit, pieces), MOST_TRIED))
    if not frames:
        leaf = _lone_leaf(kit, wall, USUAL_SHAPE)
        return [Entry("doorway", color=rgb(STEEL)), *leaf] if kit.genre.has_steel_doorways else leaf
    frame = next((frame for frame in frames if frame.width >= ROOMY), frames[0])
    if frame.leaves:
        return [frame.entry, _leaf(kit, frame.piece, frame.leaves)]
    return [frame.entry, *_lone_leaf(kit, wall, frame.width / frame.height)]


def _passable(kit: Kit, pieces: list[Piece]) -> Iterator[Frame]:
    for piece in pieces:
        for frame, leaves in _possible_frames(kit, piece):
            asset = kit.asset(frame).as_panel()
            if asset.size[Z] < DEEPEST * asset.width and (opening := opening_of(asset)):
                yield Frame(piece, frame, leaves, *opening)
                break


def _nodes(kit: Kit, piece: Piece) -> tuple[str, ...]:
    return piece.nodes or kit.catalogue.cache.file(piece.file).nodes


def _shape(kit: Kit, piece: Piece, nodes: tuple[str, ...]) -> Shape:
    return kit.asset(kit.entry("door", piece, node=nodes)).shape


def _possible_frames(kit: Kit, piece: Piece) -> Iterator[tuple[Entry, tuple[str, ...]]]:
    """Each frame that the file may hold, with the nodes that are then its leaves."""
    yield kit.entry("doorway", piece), ()
    nodes = _nodes(kit, piece)
    if 1 < len(nodes) <= MOST_NODES:
        widest = max(nodes, key=lambda node: kit.catalogue.cache.size_of(piece.file, node).prod())
        yield kit.entry("doorway", piece, node=(widest,)), tuple(node for node in nodes if node != widest)


def _leaf(kit: Kit, piece: Piece, nodes: tuple[str, ...]) -> Entry:
    """Of two nodes that stand side by side, one is mirrored to make the pair."""
    opens: Literal["swing", "slide", "lift"] = "lift" if "lifting" in piece.tags else "swing"
    if "sliding" in piece.tags or kit.genre.is_futuristic:
        opens = "slide"
    entry = kit.entry("door", piece, node=nodes, opens=opens)
    if len(nodes) != 2:
        return entry
    pair, halves = _shape(kit, piece, nodes).size, [_shape(kit, piece, (node,)) for node in nodes]
    along = X if pair[X] > pair[Z] else Z
    if not all(it.size[along] < HALF_WIDTH * pair[along] and it.size[Y] > FULL_HEIGHT * pair[Y] for it in halves):
        return entry
    left = int(np.argmin([half.bounds[0, along] for half in halves]))
    return replace(entry, node=(nodes[left],), leaves=2)


def _lone_leaf(kit: Kit, wall: Entry, opening: float) -> list[Entry]:
    """A leaf for a frame that has none. `opening` is the width of the frame's opening over its height."""
    piece = _nearest_door(kit, opening) or _fence_for_a_gate(kit)
    if piece is None:
        return _plain_leaf(kit, wall)
    nodes = _nodes(kit, piece)
    may_have_a_casing = 1 < len(nodes) <= MOST_NODES
    moving = tuple(node for node in nodes if may_have_a_casing and not _is_casing(kit, piece, node))
    leaf = _leaf(kit, piece, moving or piece.nodes)
    is_half_as_wide = opening > PAIR * piece.measured.length / piece.measured.height
    return [replace(leaf, leaves=2) if is_half_as_wide else leaf]


def _nearest_door(kit: Kit, opening: float) -> Piece | None:
    def misfit(door: Piece) -> int:
        """In coarse steps, so that the plainest of those that fit about as well is taken."""
        return round(4 * abs(np.log(door.measured.length / door.measured.height / opening)))

    return min(kit.of_kind("door"), key=misfit, default=None)


def _fence_for_a_gate(kit: Kit) -> Piece | None:
    fences = [piece for piece in kit.of_kind("fence") if kit.is_outdoors and not piece.tags]
    fences = [piece for piece in fences if piece.measured.depth < THIN_FENCE * piece.measured.length]
    fences = [piece for piece in fences if piece.measured.height > TALL_FENCE * piece.measured.length]
    return max(fences, key=lambda fence: round(fence.measured.height / kit.module, 1), default=None)


def _plain_leaf(kit: Kit, wall: Entry) -> list[Entry]:
    """A road barrier, or of steel or the kit's own wood. With no entry, the door is the usual one of planks."""
    made_of = kit.genre.plain_door
    if made_of == "planks" and kit.is_building(wall):
        made_of = "barrier"
    if made_of == "barrier" and kit.is_outdoors:
        return [Entry("door", color=rgb(BARRIER_SHADE * kit.measure(wall).color_from(UP)), leaves=2, made_of="barrier")]
    if made_of not in ("planks", "panels"):
        return [Entry("door", color=STEEL, opens="slide", leaves=2)]
    if (wood := wood_color(kit)) is None:
        return []
    shade = 1.0 if clash(wood, kit.measure(wall).color_from(), 2) else STAINED
    return [Entry("door", color=rgb(np.multiply(wood, shade)), made_of=made_of)]


def _is_casing(kit: Kit, piece: Piece, node: str) -> bool:
    """Whether this node of a door is the frame around it."""
    if kit.catalogue.cache.size_of(piece.file, node).max() < CASING_SIZE * piece.measured.height:
        return False
    return opening_of(kit.asset(kit.entry("doorway", piece, node=(node,))).as_panel()) is not None


def choose_pickups(kit: Kit) -> list[Entry]:
    return [kit.entry(role, piece) for role in ("key", "coin") for piece in kit.of_kind(role)[:1]]
