"""Whether a piece can stand anywhere in a level, judged by its shape. Each check gives the reason why not."""

import numpy as np

from scene3d.themes.fitting.floors import slab_bounds, slab_width
from scene3d.themes.fitting.measure import FLAT, main_surface, share_hit
from scene3d.themes.fitting.panels import reach_into_corridor
from scene3d.themes.fitting.part import Part
from scene3d.themes.fitting.rays import view
from scene3d.themes.fitting.shape import Floats, X, Y, Z
from scene3d.themes.fitting.walls import is_panel

# In widths of the piece.
MAX_DECORATION = 0.17  # on a panel; a player's radius is more
MAX_BUMP, MAX_DIP = 0.15, 0.07


def outline_unlike_wall(size: Floats) -> str | None:
    """Sizes are sorted, as the up axis is not known before the model is read in full."""
    _, middle, longest = np.sort(size)
    is_slab = size[Y] < 0.2 * longest and abs(size[X] - size[Z]) < 0.05 * longest
    return "is not shaped like a wall" if middle < 0.35 * longest or is_slab else None


def outline_unlike_floor(size: Floats) -> str | None:
    thinnest, middle, longest = np.sort(size)
    is_tile = middle > 0.9 * longest and thinnest < 0.2 * longest and size[Y] == thinnest
    return None if is_tile else "is not shaped like a floor"


def no_fault(part: Part) -> None:
    """For a last resort, such as a fence, where gaps are as intended."""


def wall_fault(part: Part, lowest: float = 0.3) -> str | None:
    """`lowest` is in widths of the piece."""
    if part.size[Y] < lowest * part.width:
        return "is too low for a wall"
    if is_panel(part):
        panel = part.as_panel()
        if _has_opening(view(panel.shape, Z, -1, panel.body)):
            return "has an opening"
        return "sticks out too far into the corridor" if reach_into_corridor(panel) > MAX_DECORATION else None
    is_open = min(share_hit(view(part.shape, axis, 1, part.body)) for axis in (X, Z)) < 0.7
    return building_fault(part) or ("has an opening" if is_open else None)


def stand_in_fault(part: Part) -> str | None:
    """For a piece that is not called a wall, and so has to look more like one."""
    return wall_fault(part, lowest=0.45)


def building_fault(part: Part) -> str | None:
    """A building may have any outline, and stand well within its plot."""
    if part.size[Y] < 0.3 * part.width:
        return "is too low for a wall"
    fills = part.size[[X, Z]].min() >= 0.6 * part.width and share_hit(view(part.shape, Y, 1, part.body)) >= 0.8
    return None if fills else "does not fill a cell"


def _has_opening(front: Floats) -> bool:
    """The joints between loose bricks are none: the core shows in them, as mortar."""
    is_open = np.isnan(front)
    is_wide = is_open[1:, 1:] & is_open[1:, :-1] & is_open[:-1, 1:] & is_open[:-1, :-1]
    return bool(is_open.mean() > (0.03 if is_wide.any() else 0.2))


def floor_fault(part: Part) -> str | None:
    slab, width = slab_bounds(part.shape), slab_width(part)
    if np.ptp(slab, axis=0)[[X, Z]].min() < 0.9 * width:
        return "is not square"
    heights = view(part.shape, Y, 1, slab)
    if share_hit(heights) < 0.95:
        return "has a hole"
    surface = main_surface(heights, FLAT * width)
    if slab[1, Y] - surface > MAX_BUMP * width:
        return "has something tall on it"
    if (np.nan_to_num(heights, nan=surface) < surface - MAX_DIP * width).mean() > 0.02:
        return "has a pit"
    return None


def wall_mismatch(part: Part, lead: Part) -> str | None:
    """Why this is no variant of the kit's plain wall."""
    if is_panel(part) != is_panel(lead):
        return "is another kind of wall than the plain one"
    width, height = part.width / lead.width, part.size[Y] / lead.size[Y]
    is_alike = abs(width - 1) < 0.04 and abs(height - 1) < 0.08 if is_panel(lead) else 0.75 < width < 1.33
    return None if is_alike else "has another size than the plain wall"


def floor_mismatch(part: Part, lead: Part) -> str | None:
    return None if abs(slab_width(part) / slab_width(lead) - 1) < 0.04 else "has another size than the plain floor"
