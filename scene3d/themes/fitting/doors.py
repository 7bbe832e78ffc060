"""Doors: a frame that closes a cell from wall to wall, and leaves that fill its opening."""

from dataclasses import replace
from math import acos, degrees
from typing import NamedTuple

import numpy as np

from scene3d.assets.mesh import Material
from scene3d.color import RGB
from scene3d.errors import Scene3DError
from scene3d.themes.doors import DoorModel, Leaf
from scene3d.themes.fitting import plain
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.colors import mean_material
from scene3d.themes.fitting.measure import faces_away, height_below_first_gap, widest_run
from scene3d.themes.fitting.rays import cast, hiding, spread
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z, base_centre
from scene3d.themes.fitting.solids import DIAGONAL, solid
from scene3d.themes.prefab import Prefab

# All in cells.
PLAIN_WIDTH, PLAIN_HEIGHT = 0.68, 1.2
GATE_WIDTH = 0.88
NARROWEST = 0.36  # a player must get through
HEADROOM = 0.16  # from the eye to a lintel
WING = 0.4  # how far a frame runs on into the cells beside it, where their walls do not fill them
CLEAR_OF_THE_WALL = 0.15  # the free edge of an open leaf
OFF_CENTRE = 0.04  # the most that an opening may be, in a frame that is chosen from a kit
OVERLAP = 0.008  # of a leaf on its frame
DEEPEST_FRAME = 0.3
THICKEST_LEAF = 0.12
WING_DEPTH = 0.12
SPANDREL_DEPTH = 0.06

ANOTHER_COLOR = 0.1  # linear
UNDER_THE_LINTEL = 0.86  # of a plain frame's height
SHOULDER = 0.9  # of the way to the upper corners of a frame: where it has to be closed
MEASURED_HEIGHT = 4  # of its opening's: how much of a plain frame is measured
SLID, LIFTED = 0.94, 0.9  # of a leaf's width or height, when it is open
TALLEST_OPENING, GATE_HEIGHT = 2.2, 0.85  # of the eye's height
LOCK_SIZE, LOCK_HEIGHT = 0.22, 0.8  # of the eye's height
HIGHEST_LOCK = 0.6  # of the door's height
LOCK_FROM_THE_EDGE = 0.55  # of its size, from its middle
SWING, LEAST_SWING = 92.0, 75.0  # degrees
RAYS = 96  # each way, that measure an opening
KNEE = RAYS // 6  # the row of rays in which it must be open


class Passage(NamedTuple):
    """What a door has to fit, in the world's units."""

    cell: float
    height: float
    eye_height: float
    wall: Prefab  # the theme's plainest
    wall_width: float  # as a share of a cell
    authored_scale: tuple[float, float, float] = (1.0, 1.0, 1.0)  # for a model that is used as it was made

    @property
    def is_between_houses(self) -> bool:
        return self.wall.rotate == "facing"


def fit_door(frame_asset: Asset | None, leaf_asset: Asset | None, passage: Passage) -> DoorModel:
    """What the theme lacks is made plain, in its walls' colour."""
    cell = passage.cell
    color = mean_material(Shape(passage.wall.meshes), DIAGONAL)
    if frame_asset and _is_plain(frame_asset):
        frame, opening = _plain_frame(passage, frame_asset.shape.meshes[0].material)
    elif frame_asset and (own := _own_frame(frame_asset, passage)):
        frame, opening = own
        frame = _with_spandrels(frame, opening, passage, color)
    else:
        is_gate = frame_asset is None and _is_plain(leaf_asset) and passage.is_between_houses
        frame, opening = _gateposts(passage) if is_gate else _plain_frame(passage, color)
        frame_asset = None
    is_made_for_it = all(asset and asset.is_as_authored for asset in (frame_asset, leaf_asset))
    leaves = _leaves(leaf_asset, opening, passage, color, is_made_for_it)
    depth = min(float(frame.size[Z]), DEEPEST_FRAME * cell)
    frame = _with_wings(frame, passage, color)
    shut = frame.joined(*(Shape(leaf.prefab.meshes).moved(leaf.hinge) for leaf in leaves))
    return DoorModel(
        _prefab(frame_asset, frame, "doorway"),
        leaves,
        span=cell * (2 - passage.wall_width),
        depth=depth,
        left=float(opening[0, X]),
        right=float(opening[1, X]),
        height=float(opening[1, Y]),
        cover=_cover(shut, passage),
    )


def with_lock(door: DoorModel, color: RGB, eye_height: float) -> DoorModel:
    """A padlock in the key's colour hangs on both faces of the first leaf."""
    leaf = door.leaves[0]
    shape, lock = Shape(leaf.prefab.meshes), plain.padlock(color).scaled(LOCK_SIZE * eye_height)
    by_the_free_edge = shape.bounds[1, X] - LOCK_FROM_THE_EDGE * LOCK_SIZE * eye_height
    x = min((door.left + door.right) / 2 - leaf.hinge[X], by_the_free_edge)
    y = min(LOCK_HEIGHT * eye_height, HIGHEST_LOCK * door.height) - leaf.hinge[Y]
    near = LOCK_SIZE * eye_height / 2
    locks = []
    for side, yaw in (-1, 0), (1, 180):
        depths = side * cast(shape.corners, Z, side, spread(x - near, x + near, 6), spread(y - near, y + near, 6))
        locks.append(lock.rotated(yaw).moved((x, y, side * np.nan_to_num(depths).max())))
    locked = replace(leaf.prefab, meshes=shape.joined(*locks).meshes)
    return replace(door, leaves=(leaf._replace(prefab=locked), *door.leaves[1:]))


def _is_plain(part: Asset | None) -> bool:
    """Whether the theme gives a colour for it, and no model."""
    return bool(part and part.entry.plain_color)


def _prefab(asset: Asset | None, shape: Shape, name: str) -> Prefab:
    if asset:
        return replace(asset.prefab(shape), role="door")
    return Prefab(name, "door", shape.meshes, corrections=("made plain",))


def _fitted_frame(asset: Asset, passage: Passage) -> Shape:
    if asset.is_as_authored:
        return asset.corrected(asset.shape).scaled(passage.authored_scale)
    asset = asset.as_panel()
    across = passage.cell / asset.size[X]
    frame = asset.shape.fitted(base_centre(asset.body), (across, passage.height / asset.size[Y], across))
    front, back = (np.array(mean_material(frame, (0, 0, side)).color) for side in (-1, 1))
    if faces_away(frame, Z, 1) or np.abs(front - back).max() > ANOTHER_COLOR:  # a door is seen from both sides
        frame = _front_of(frame)
        frame = frame.joined(frame.scaled((1, 1, -1))).noted("given two fronts")
    return asset.corrected(frame)


def _front_of(frame: Shape) -> Shape:
    """With the back of its wall at z = 0. Trim that stands out behind that is pressed flat."""
    backs = cast(frame.corners, Z, 1, spread(*frame.bounds[:, X]), spread(*frame.bounds[:, Y]))
    meshes = frame.moved((0, 0, -0.9 * float(np.nanmedian(backs)))).meshes
    flattened = (np.minimum(mesh.positions, np.array([np.inf, np.inf, 0], np.float32)) for mesh in meshes)
    return replace(frame, meshes=tuple(replace(it, positions=own) for it, own in zip(meshes, flattened, strict=True)))


def _own_frame(asset: Asset, passage: Passage) -> tuple[Shape, Floats] | None:
    """The frame and its opening. None if the walls are so low that its lintel would be in the way."""
    frame = _fitted_frame(asset, passage)
    opening = _opening(frame, passage.cell)
    if opening is None:
        advice = "give a doorway with no door in it" if asset.entry.scale == (1, 1, 1) else "try it without its scale"
        raise Scene3DError(f"{asset.entry.source}: has no opening to walk through; {advice}")
    return (frame, opening) if opening[1, Y] >= passage.eye_height + HEADROOM * passage.cell / 2 else None


def _with_spandrels(frame: Shape, opening: Floats, passage: Passage, color: Material) -> Shape:
    """An arch that leaves its upper corners open is set into a thin piece of wall, if the walls are closed panels."""
    half, depth, height = passage.cell / 2, SPANDREL_DEPTH * passage.cell / 2, passage.height
    (left, _, _), (right, top, _) = opening
    corners = cast(frame.corners, Z, -1, np.array([-SHOULDER, SHOULDER]) * half, np.array([SHOULDER * height]))
    is_an_arch = top < SHOULDER * height and np.isnan(corners).all()
    if not (is_an_arch and passage.wall.structure.fit == "panel" and passage.wall.structure.cover):
        return frame
    left, right, top = left - depth, right + depth, top + depth  # so that its edges lie within the arch
    parts = (-half, 0, left, top), (right, 0, half, top), (-half, top, half, height)
    slabs = (solid((west, low, -depth), (east, high, depth), color) for west, low, east, high in parts)
    return frame.joined(*slabs).noted("set into a wall")


def _gateposts(passage: Passage) -> tuple[Shape, Floats]:
    width = GATE_WIDTH * passage.cell
    posts = plain.gateposts(passage.cell, GATE_HEIGHT * passage.eye_height, width)
    return posts, np.array([[-width / 2, 0, 0], [width / 2, 0.9 * posts.size[Y], 0]])


def _plain_frame(passage: Passage, color: Material) -> tuple[Shape, Floats]:
    cell, height = passage.cell, passage.height
    top = min(PLAIN_HEIGHT * cell, UNDER_THE_LINTEL * height, TALLEST_OPENING * passage.eye_height)
    if passage.is_between_houses:  # a gate, lower than they are
        height = min(height, top / UNDER_THE_LINTEL)
    has_lintel = top >= passage.eye_height + HEADROOM * cell
    top = top if has_lintel else np.inf
    frame = plain.frame(cell, height, PLAIN_WIDTH * cell, top, color)
    # Under a very high wall, even the lowest rays would meet the lintel.
    opening = _opening(plain.frame(cell, min(height, MEASURED_HEIGHT * top), PLAIN_WIDTH * cell, top, color), cell)
    assert opening is not None
    return frame, opening


def opening_of(panel: Asset) -> tuple[float, float] | None:
    """The width and the height of its opening, in widths of the panel, if a player would get through its middle."""
    width = float(panel.size[X])
    opening = _opening(panel.shape.moved(-base_centre(panel.body)), width)
    if opening is None or abs(opening[:, X].mean()) > OFF_CENTRE * width:  # as in one half of a wide arch
        return None
    return float(np.ptp(opening[:, X])) / width, float(opening[1, Y]) / width


def _opening(frame: Shape, cell: float) -> Floats | None:
    """(2, 3): the bounds of the widest gap at knee height, as far up as it is open."""
    columns, rows = spread(-cell / 2, cell / 2, RAYS), spread(0, frame.bounds[1, Y], RAYS)
    is_open = np.isnan(cast(frame.corners, Z, -1, columns, rows))
    gap = widest_run(is_open[KNEE])
    if gap is None:
        return None
    first, end = gap
    left, right = columns[first] - cell / RAYS, columns[end - 1] + cell / RAYS
    if right - left < NARROWEST * cell:
        return None
    shut_rows = np.flatnonzero(~is_open[KNEE:, first:end].any(axis=1))
    top = rows[KNEE + shut_rows[0]] if len(shut_rows) else frame.bounds[1, Y]
    return np.array([[left, 0, 0], [right, top, 0]])


def _leaves(
    asset: Asset | None, opening: Floats, passage: Passage, color: Material, is_made_for_it: bool
) -> tuple[Leaf, ...]:
    count, opens = (asset.entry.leaves, asset.entry.opens) if asset else (1, "swing")
    (left, _, _), (right, height, _) = opening + np.array([[-1, 0, 0], [1, 1, 0]]) * OVERLAP * passage.cell
    width = (right - left) / count
    if asset and is_made_for_it:
        shape = asset.corrected(asset.shape).scaled(passage.authored_scale)
    else:
        shape = _leaf_shape(asset, width, height, color)
        across = width / shape.size[X]
        thinner = min(across, THICKEST_LEAF * passage.cell / max(shape.size[Z], 1e-9))
        shape = shape.fitted(base_centre(shape.bounds), (across, height / shape.size[Y], thinner))
        shape = (asset.corrected(shape) if asset else shape).moved((left + width / 2, 0, 0))
    hinge, reach = (float(shape.bounds[0, X]), 0.0, 0.0), float(shape.size[X])
    shape = shape.moved(np.negative(hinge))
    slide = {"swing": (0.0, 0.0, 0.0), "slide": (-SLID * reach, 0.0, 0.0), "lift": (0.0, LIFTED * height, 0.0)}[opens]
    swing = _swing(hinge[X], reach, passage) if opens == "swing" else 0.0
    first = Leaf(_prefab(asset, shape, "door"), hinge, -swing, slide)
    if count == 1:
        return (first,)
    mirrored = replace(first.prefab, name=f"{first.prefab.name} mirrored", meshes=shape.scaled((-1, 1, 1)).meshes)
    return first, Leaf(mirrored, (float(left + right - hinge[X]), 0.0, 0.0), -first.swing, (-slide[X], slide[Y], 0.0))


def _swing(hinge: float, reach: float, passage: Passage) -> float:
    """In degrees. A leaf that is hung close to the wall stops short of its windows and posts."""
    to_the_wall = passage.cell * (1 - passage.wall_width / 2) + hinge
    lacking = CLEAR_OF_THE_WALL * passage.cell - to_the_wall
    return SWING if lacking <= 0 else max(degrees(acos(min(lacking / reach, 1))), LEAST_SWING)


def _leaf_shape(asset: Asset | None, width: float, height: float, wall: Material) -> Shape:
    if asset is None:
        return plain.planks(width, height, plain.wood_for(wall))
    if color := asset.entry.plain_color:
        return plain.LEAVES[asset.entry.made_of](width, height, color)
    return asset.as_panel().shape


def _with_wings(frame: Shape, passage: Passage, color: Material) -> Shape:
    """Joined walls end at their posts, and a building or a rounded block may stand back from its cell's edge."""
    cell, wall, half = passage.cell, passage.wall, passage.cell / 2
    if wall.structure.fit == "joined":
        length = (1 - passage.wall_width / 2) * cell - half
        piece = Shape(wall.meshes).rotated(wall.structure.yaw_along_x)
        wing = piece.scaled((length / cell, 0.996, 0.98))  # a hair smaller than the wall, or they would flicker
        wing = wing.moved((half + length / 2, 0, 0))
    elif wall.structure.fit == "block" and (wall.structure.on_floor or passage.is_between_houses):
        top, depth = 0.98 * min(passage.height, frame.bounds[1, Y]), WING_DEPTH / 2 * cell
        wing = solid((half, 0, -depth), (half + WING * cell, top, depth), color)
    else:
        return frame
    return frame.joined(wing, wing.rotated(180))


def _cover(shut: Shape, passage: Passage) -> float:
    """The height up to which nothing is seen through it, from either side."""
    columns, rows = spread(-passage.cell / 2, passage.cell / 2, RAYS // 2), spread(0, passage.height, RAYS // 2)
    front, back = (np.isfinite(cast(hiding(shut, Z, side), Z, side, columns, rows)) for side in (-1, 1))
    is_closed = front & back
    return passage.height if is_closed.all() else height_below_first_gap(rows, is_closed)
