"""Props, the destination and the ball: things that keep their proportions and their kit's scale."""

from dataclasses import dataclass, replace

import numpy as np

from scene3d.themes.fitting import plain, water
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.colors import glowing_point
from scene3d.themes.fitting.measure import share_hit, tip_of
from scene3d.themes.fitting.rays import cast, spread
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z, base_centre
from scene3d.themes.fitting.solids import flame
from scene3d.themes.fitting.upright import back_to_north
from scene3d.themes.prefab import BROOK_ENDS, Light, Prefab

FLAME_HEIGHT = 0.55  # of the prop's size
TOP_LAYER = 0.2  # of its height: the light of a prop with nothing that glows is over the middle of this
FLAT = 0.3  # its depth over its width
FULLNESS = 0.02, 1.05  # of its space: a prop that takes less or more at the kit's scale gets the usual size
# In cells.
USUAL_SIZE = 0.4  # for a model whose own size makes no sense here
FAR_END = 0.42  # from the middle of a dead end to the back of its prop
IN_THE_BED = 0.05  # how far a waterfall is sunk
OFF_THE_WALL = 0.003  # so that a flat prop does not flicker
WALL_GAPS = -0.1, 0.25  # how far a prop may be moved out of a wall, or into its recess
# Shares of the walls' height.
MOUNT_HEIGHT, HIGHEST_MOUNT = 0.62, 0.92  # the middle and the top of what hangs on them
ON_THE_FLOOR = 0.02
TORCH_HEIGHT = 0.22  # of a plain one


@dataclass(frozen=True)
class PropSpace:
    """What props are fitted to."""

    cell: float
    height: float
    kit_scale: float = 1.0  # what the theme's walls were scaled by
    stretch: float = 1.0  # the walls' height over `height`, which is the one that the props were placed for
    wall: Shape | None = None  # the plain wall, behind z = 0; None where the props were made for it


def fit_prop(asset: Asset, space: PropSpace) -> Prefab:
    entry = asset.entry
    shape = _as_placed(asset, space)
    lamp = _lamp(asset, shape) if entry.light or entry.flame else np.zeros(3)
    if entry.flame:
        shape = _burning(shape, lamp, FLAME_HEIGHT * min(float(shape.size.max()), space.cell / 3))
    if entry.on == "wall":
        scale, lift = _remounting(shape, space)
        shape, lamp = shape.scaled(scale).moved((0, lift, 0)), lamp * scale + (0, lift, 0)
        shift = np.array([0, 0, _gap_to_wall(shape, space)])
        shape, lamp = shape.moved(shift), lamp + shift
    elif space.stretch != 1 and hangs_from_the_ceiling(asset, space):
        shift = np.array([0, (space.stretch - 1) * space.height, 0])
        shape, lamp = shape.moved(shift).noted("moved with the ceiling"), lamp + shift
    x, y, z = lamp.tolist()
    light = entry.light and Light(entry.light, (x, y, z), entry.light_strength, entry.light_reach)
    rotates = entry.role == "prop" and entry.on == "floor"
    return asset.prefab(shape, rotate="quarter" if rotates else "none", on=entry.on, chance=entry.chance, light=light)


def hangs_from_the_ceiling(asset: Asset, space: PropSpace) -> bool:
    is_free_prop = asset.entry.role == "prop" and asset.entry.on != "wall"
    return is_free_prop and bool(_as_placed(asset, space).bounds[0, Y] > space.height / 2)


def _as_placed(asset: Asset, space: PropSpace) -> Shape:
    return asset.corrected(asset.shape if asset.is_as_authored else _fitted(asset, space))


def _fitted(asset: Asset, space: PropSpace) -> Shape:
    entry = asset.entry
    if entry.plain_color and entry.on == "brook":
        return water.waterfall(entry.plain_color, space.cell, space.height)
    if entry.plain_color and entry.on == "outfall":
        return water.culvert(entry.plain_color, space.cell)
    shape = back_to_north(asset.shape) if entry.on == "wall" else asset.shape
    if entry.plain_color:
        shape = plain.torch(entry.plain_color)
    if entry.role == "ball":
        return shape.fitted(shape.bounds.mean(axis=0), USUAL_SIZE * space.cell / shape.size.max())
    origin = base_centre(shape.bounds)
    if entry.on == "wall":
        origin[Z] = shape.bounds[1, Z]
    shape = shape.fitted(origin, _scale(asset, shape.size, space))
    if entry.offset is None and entry.on == "wall":
        height = shape.size[Y]
        centred = MOUNT_HEIGHT * space.height - height / 2
        highest = HIGHEST_MOUNT * space.height - height
        return shape.moved((0, max(0, min(centred, highest)), 0))
    if entry.offset is None and entry.on == "dead_end":
        return shape.moved((0, 0, max(0, FAR_END * space.cell - shape.bounds[1, Z])))
    if entry.offset is None and entry.on in BROOK_ENDS:
        return shape.moved((0, -IN_THE_BED * space.cell, space.cell / 2 - shape.bounds[1, Z]))
    return shape


def _scale(asset: Asset, size: Floats, space: PropSpace) -> float:
    """The kit's, if the model then fits in a cell and can be seen there."""
    if not asset.entry.paths:
        return float(TORCH_HEIGHT * min(space.height, space.cell) / size[Y])
    hangs = asset.entry.on == "wall" and asset.entry.offset is None
    available = np.array([space.cell, max(space.height, space.cell) * (1 if hangs else 2), space.cell])
    fullness = (size * space.kit_scale / available).max()
    if FULLNESS[0] <= fullness <= FULLNESS[1] and not asset.is_picture:
        return space.kit_scale
    return float(USUAL_SIZE * space.cell / size.max())


def _lamp(asset: Asset, shape: Shape) -> Floats:
    """Where its light is."""
    if asset.entry.light_at:
        return np.array(asset.entry.light_at)
    glow = glowing_point(shape)
    return tip_of(shape, TOP_LAYER) if glow is None else glow


def _burning(shape: Shape, lamp: Floats, height: float) -> Shape:
    """The flame stands on what is below the lamp: the tip of a torch, or the bottom of its basket."""
    bed = np.nan_to_num(cast(shape.corners, Y, 1, lamp[[X]] + 1e-6, lamp[[Z]] + 1e-6), nan=-np.inf).item()
    foot = np.clip(bed - 0.1 * height, lamp[Y] - 0.55 * height, lamp[Y])
    return shape.joined(flame(height).moved((lamp[X], foot, lamp[Z]))).noted("flame added")


def _remounting(shape: Shape, space: PropSpace) -> tuple[float, float]:
    """The scale and lift that keep a wall's prop at the same share of the height, on walls other than its own."""
    if space.stretch == 1:
        return 1.0, 0.0
    low, high = shape.bounds[:, Y].tolist()
    scale = min(1.0, space.stretch * max(1.0, 0.5 * space.height / max(high - low, 1e-9)))
    stands = low < ON_THE_FLOOR * space.height
    lift = min((low + high) / 2 * (space.stretch - scale), space.height * space.stretch - high * scale)
    return scale, 0.0 if stands else lift


def _gap_to_wall(shape: Shape, space: PropSpace) -> float:
    """A bracket reaches the wall's main surface. What is flat stays in front of all relief, or it would be buried."""
    if space.wall is None:
        return 0.0
    depths = cast(space.wall.corners, Z, -1, spread(*shape.bounds[:, X]), spread(*shape.bounds[:, Y]))
    if not share_hit(depths):
        return 0.0
    if shape.size[Z] < FLAT * shape.size[X]:
        gap = min(np.nanmin(depths) - shape.bounds[1, Z] - OFF_THE_WALL * space.cell, 0)
    else:
        gap = np.nanmedian(depths)
    return float(np.clip(gap, *np.multiply(WALL_GAPS, space.cell)))


def rescaled(prefab: Prefab, unit: float) -> Prefab:
    if unit == 1:
        return prefab
    light = prefab.light
    if light:
        x, y, z = light.position
        light = replace(light, position=(x * unit, y * unit, z * unit))
    meshes = Shape(prefab.meshes).scaled(unit).meshes
    return replace(prefab, meshes=meshes, structure=prefab.structure.scaled(unit), light=light)
