"""Props, the destination and the ball: things that keep their proportions and their kit's scale."""

from dataclasses import dataclass

import numpy as np

from scene3d.themes.fitting.colors import glowing_point
from scene3d.themes.fitting.part import Part
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z, base_centre
from scene3d.themes.fitting.upright import back_to_north
from scene3d.themes.prefab import Light, Prefab

USUAL_SIZE = 0.4  # cells, for a model whose own size makes no sense here
MOUNT_HEIGHT = 0.62  # of the walls' height: the middle of what hangs on them


@dataclass(frozen=True)
class Room:
    """What props are fitted to."""

    cell: float
    height: float
    kit_scale: float = 1.0  # what the theme's walls were scaled by
    stretch: float = 1.0  # the walls' height over `height`, which is the one that the props were placed for
    setback: float = 0.0  # how far the walls' surface lies behind their cells' faces


def fit_prop(part: Part, room: Room) -> Prefab:
    entry = part.entry
    shape = part.corrected(part.shape if part.is_as_authored else _fitted(part, room))
    lamp = _lamp(part, shape) if entry.light else np.zeros(3)
    if entry.on == "wall":
        scale, shift = _remounting(shape, room)
        shape, lamp = shape.scaled(scale).moved(shift), lamp * scale + shift
    light = entry.light and Light(entry.light, tuple(lamp.tolist()), entry.light_strength, entry.light_reach)
    turns = entry.role == "prop" and entry.on == "floor"
    return part.prefab(shape, rotate="quarter" if turns else "none", on=entry.on, chance=entry.chance, light=light)


def _fitted(part: Part, room: Room) -> Shape:
    entry = part.entry
    shape = back_to_north(part.shape) if entry.on == "wall" else part.shape
    if entry.role == "ball":
        return shape.fitted(shape.bounds.mean(axis=0), USUAL_SIZE * room.cell / shape.size.max())
    origin = base_centre(shape.bounds)
    if entry.on == "wall":
        origin[Z] = shape.bounds[1, Z]
    shape = shape.fitted(origin, _scale(part, shape.size, room))
    if entry.offset is None and entry.on == "wall":
        height = shape.size[Y]
        return shape.moved((0, max(0, min(MOUNT_HEIGHT * room.height - height / 2, 0.92 * room.height - height)), 0))
    if entry.offset is None and entry.on == "dead_end":
        return shape.moved((0, 0, max(0, 0.42 * room.cell - shape.bounds[1, Z])))
    return shape


def _scale(part: Part, size: Floats, room: Room) -> float:
    """The kit's, if the model then fits in a cell and can be seen there."""
    space = np.array([room.cell, max(room.height, room.cell) * (1 if part.entry.on == "wall" else 2), room.cell])
    fullness = (size * room.kit_scale / space).max()
    if 0.02 <= fullness <= 1.05 and not part.is_picture:
        return room.kit_scale
    return float(USUAL_SIZE * room.cell / size.max())


def _lamp(part: Part, shape: Shape) -> Floats:
    if part.entry.light_at:
        return np.array(part.entry.light_at)
    glow = glowing_point(shape)
    if glow is not None:
        return glow
    points = shape.corners.reshape(-1, 3)
    top = points[points[:, Y] >= shape.bounds[1, Y] - 0.2 * shape.size[Y]].mean(axis=0)
    return np.array([top[X], shape.bounds[1, Y], top[Z]])


def _remounting(shape: Shape, room: Room) -> tuple[float, Floats]:
    """The scale and shift that keep a wall's prop at the same share of the height, on walls other than its own."""
    if room.stretch == 1:
        return 1.0, np.array([0, 0, room.setback])
    low, high = shape.bounds[:, Y]
    scale = min(1.0, room.stretch * max(1.0, 0.5 * room.height / max(high - low, 1e-9)))
    stands = low < 0.02 * room.height
    lift = min((low + high) / 2 * (room.stretch - scale), room.height * room.stretch - high * scale)
    return scale, np.array([0, 0 if stands else lift, room.setback])
