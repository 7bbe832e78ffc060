"""Where a camera stands for the player's view, the overview and the plan. Plain numbers."""

from math import hypot, radians, tan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Tile
from scene3d.placement import Layout, start_heading
from scene3d.render.cut_edges import depth_of
from scene3d.render.rock import MOST_CELLS, is_a_scale_model, near_floor
from scene3d.render.scale_model import backdrop_height
from scene3d.render.thin_walls import has_thin_walls
from scene3d.render.view import direction
from scene3d.scene.scene import Storeys
from scene3d.themes.theme import Theme

PLAYER_FOV = 62.0
OVERVIEW_FOV, OVERVIEW_PITCH = 35.0, 50.0
BUILDING_PITCH = 36.0  # lower, to show the storeys under the top one
ROOM_FOV, ROOM_PITCH = 24.0, 34.0
MARGIN = 1.04  # around what is framed
SKYLINE = 0.65  # of the height of the tallest scenery, which seldom stands at the level's far edge
SURROUNDINGS = 3.0  # cells
WORTH_ROTATING = 1.15  # times as large that the level must appear, for the overview to look east and not north
NEAREST_PLANE = 0.04  # of a cell's width or the walls' height, whichever is less
NEAR_PLANE_FROM_ABOVE = 0.2  # of the eye's height over the level

Point = tuple[float, float, float]
Points = NDArray[np.float64]  # (n, 3)


class Viewpoint(NamedTuple):
    position: Point
    heading: float = 0.0  # degrees clockwise from north (+z)
    pitch: float = 0.0  # degrees below the horizon
    fov: float = PLAYER_FOV  # degrees from the picture's top to its bottom
    span: float | None = None  # makes it orthographic: the picture's height in world units


def player_view(level: Level, theme: Theme) -> Viewpoint:
    x, _, z = Layout(level, theme).to_world(level.start).tolist()
    return Viewpoint((x, theme.eye_height, z), start_heading(level))


def overview(
    points: Points,
    aspect: float,
    heading: float | None = None,
    pitch: float = OVERVIEW_PITCH,
    zoom: float = 1.0,
    towards: Point = (0.0, 0.0, 0.0),
) -> Viewpoint:
    """At a zoom of 1 the points just fit in the picture. Zooming closes in on `towards`.

    With no heading it looks north, or east if that shows them much larger.
    """
    if heading is None:
        north, east = (framing(points, aspect, way, pitch, OVERVIEW_FOV).position[1] for way in (0, 90))
        heading = 90.0 if east * WORTH_ROTATING < north else 0.0
    whole = framing(points, aspect, heading, pitch, OVERVIEW_FOV)
    forward, eye = direction(heading, pitch), np.array(whole.position)
    distance = float((points.mean(axis=0) * (1, 0, 1) - eye) @ forward)
    centre = eye + forward * distance
    centre += (towards - centre) * max(0.0, 1 - 1 / zoom**2)
    x, y, z = (centre - forward * distance / zoom).tolist()
    return whole._replace(position=(x, y, z))


def outline(level: Level, theme: Theme, is_whole: bool = False) -> Points:
    """Corners, on the ground and at the walls' tops, around the floor and the walls next to it, or around all."""
    rows, cols = np.array([0.0, level.height]).repeat(2), np.array([0.0, level.width] * 2)
    is_thin = is_a_scale_model(level, theme) and has_thin_walls(theme)
    if not is_whole and level.width * level.height <= MOST_CELLS:
        is_shown = level.tiles == Tile.FLOOR if is_thin else near_floor(level) & (level.tiles != Tile.EMPTY)
        if len(used := np.flatnonzero(is_shown.any(axis=1))):
            lefts, rights = is_shown[used].argmax(axis=1), level.width - is_shown[used, ::-1].argmax(axis=1)
            wall = depth_of(theme.of_role("wall")[0]) / theme.cell_size if is_thin else 0
            lefts, rights = lefts - wall, rights + wall
            rows, cols = (
                np.concatenate([used - wall, used + 1 + wall] * 2),
                np.concatenate([lefts, lefts, rights, rights]),
            )
    x, z = Layout(level, theme).from_grid(rows, cols)
    tallest = max([0, *(prefab.size[1] for prefab in theme.of_role("scenery"))])
    top = theme.wall_height + SKYLINE * (theme.most_rise + tallest)
    foot = backdrop_height(theme) if is_a_scale_model(level, theme) else 0.0
    return np.concatenate([np.column_stack([x, np.full(len(x), y), z]) for y in (foot, top)])


def outline_up_to(storeys: Storeys, top: int) -> Points:
    """The outline of that storey and of those below it."""
    levels = enumerate(storeys.levels[: top + 1])
    return np.concatenate([outline(it, storeys.theme) + np.array([0, storeys.floor_of(n), 0]) for n, it in levels])


def with_surroundings(points: Points, theme: Theme) -> Points:
    """Also around the scenery that stands outside the walls."""
    out = SURROUNDINGS * theme.cell_size if theme.of_role("scenery") else theme.cell_size / 2
    return np.concatenate([points + np.array([x, 0, z]) for x in (-out, out) for z in (-out, out)])


def lifted(viewpoint: Viewpoint, height: float) -> Viewpoint:
    x, y, z = viewpoint.position
    return viewpoint._replace(position=(x, y + height, z))


def camera_axes(heading: float, pitch: float) -> Points:
    """The rows are right, up and forward."""
    forward, right = direction(heading, pitch), direction(heading + 90, 0)
    return np.array([right, np.cross(forward, right), forward])


def framing(points: Points, aspect: float, heading: float, pitch: float, fov: float) -> Viewpoint:
    """The nearest place from which all these (n, 3) points are in the picture, with equal margins."""
    axes = camera_axes(heading, pitch)
    sideways, forward = axes[:2], axes[2]
    slopes = tan(radians(fov / 2)) / MARGIN * np.array([aspect, 1])
    across, depths = points @ sideways.T, (points @ forward)[:, None]
    # Each pair of the picture's opposite edges is pushed against the points, and meets in a line.
    high, low = (across - slopes * depths).max(axis=0), (across + slopes * depths).min(axis=0)
    x, y, z = ((high + low) / 2 @ sideways + forward * ((low - high) / 2 / slopes).min()).tolist()
    return Viewpoint((x, y, z), heading, pitch, fov)


def top_view(level: Level, theme: Theme, aspect: float) -> Viewpoint:
    """Row 0 is at the top. In a picture of the level's own proportions, the level fills it exactly."""
    tops = [float(prefab.bounds[1, 1]) for prefab in theme.prefabs if prefab.role != "stairs"]  # most levels have none
    highest = max([theme.tallest_furniture, *tops])
    span = max(level.height, level.width / aspect) * theme.cell_size
    return Viewpoint((0.0, 2 * highest + theme.cell_size, 0.0), 0.0, 90.0, span=span)


def clip_range(viewpoint: Viewpoint, storeys: Storeys, highest: int) -> tuple[float, float]:
    """The near and far planes, as close together as they can be so that depth stays precise."""
    level, theme, (x, y, z) = storeys.levels[0], storeys.theme, viewpoint.position
    top_floor = storeys.floor_of(highest)
    nearest = NEAREST_PLANE * min(theme.cell_size, theme.wall_height)
    if viewpoint.span:
        return nearest, 2 * y
    farthest = hypot(abs(x) + level.width * theme.cell_size, y, abs(z) + level.height * theme.cell_size)
    over_the_level = y - top_floor - 2 * theme.wall_height
    return max(nearest, NEAR_PLANE_FROM_ABOVE * over_the_level), farthest + top_floor + 10 * theme.wall_height
