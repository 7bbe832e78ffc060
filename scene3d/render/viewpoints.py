"""Where a camera stands for the player's view, the overview and the plan. Plain numbers."""

from math import cos, hypot, radians, sin, tan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level
from scene3d.placement import Layout, start_heading
from scene3d.themes.theme import Theme

PLAYER_FOV = 62.0
OVERVIEW_FOV = 35.0
ROOM_FOV, ROOM_PITCH = 24.0, 34.0
MARGIN = 1.04  # around what is framed

Point = tuple[float, float, float]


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
    level: Level,
    theme: Theme,
    aspect: float,
    heading: float = 0.0,
    pitch: float = 55.0,
    zoom: float = 1.0,
    centre: Point | None = None,
) -> Viewpoint:
    """Looks at `centre`. At a zoom of 1 the whole level just fits in the picture."""
    turn, tilt = radians(heading), radians(pitch)
    forward = np.array([sin(turn) * cos(tilt), -sin(tilt), cos(turn) * cos(tilt)])
    right = np.array([cos(turn), 0, -sin(turn)])
    east, north = Layout(level, theme).from_grid(0.0, float(level.width))
    corners = np.array([(x, y, z) for x in (-east, east) for y in (0, theme.wall_height) for z in (-north, north)])
    off_centre = np.maximum(np.abs(corners @ right) / aspect, np.abs(corners @ np.cross(forward, right)))
    distance = (1.04 * off_centre / tan(radians(OVERVIEW_FOV / 2)) - corners @ forward).max() / zoom
    x, y, z = (np.array(centre or (0, 0, 0)) - forward * distance).tolist()
    return Viewpoint((x, y, z), heading, pitch, OVERVIEW_FOV)


def framing(points: NDArray[np.float64], aspect: float, heading: float, pitch: float, fov: float) -> Viewpoint:
    """The nearest place from which all these (n, 3) points are in the picture, with equal margins."""
    turn, tilt = radians(heading), radians(pitch)
    forward = np.array([sin(turn) * cos(tilt), -sin(tilt), cos(turn) * cos(tilt)])
    right = np.array([cos(turn), 0, -sin(turn)])
    sideways = np.array([right, np.cross(forward, right)])
    slopes = tan(radians(fov / 2)) / MARGIN * np.array([aspect, 1])
    across, depths = points @ sideways.T, (points @ forward)[:, None]
    # Each pair of the picture's opposite edges is pushed against the points, and meets in a line.
    high, low = (across - slopes * depths).max(axis=0), (across + slopes * depths).min(axis=0)
    x, y, z = ((high + low) / 2 @ sideways + forward * ((low - high) / 2 / slopes).min()).tolist()
    return Viewpoint((x, y, z), heading, pitch, fov)


def top_view(level: Level, theme: Theme, aspect: float) -> Viewpoint:
    """Row 0 is at the top. In a picture of the level's own proportions, the level fills it exactly."""
    highest = max(theme.wall_height, *(float(prefab.bounds[1, 1]) for prefab in theme.prefabs))
    span = max(level.height, level.width / aspect) * theme.cell_size
    return Viewpoint((0.0, 2 * highest + theme.cell_size, 0.0), 0.0, 90.0, span=span)


def clip_range(viewpoint: Viewpoint, level: Level, theme: Theme) -> tuple[float, float]:
    """The near and far planes, as close together as they can be so that depth stays precise."""
    x, y, z = viewpoint.position
    nearest = 0.04 * min(theme.cell_size, theme.wall_height)
    if viewpoint.span:
        return nearest, 2 * y
    farthest = hypot(abs(x) + level.width * theme.cell_size, y, abs(z) + level.height * theme.cell_size)
    return max(nearest, 0.2 * (y - 2 * theme.wall_height)), farthest + 10 * theme.wall_height
