"""Where one storey is seen from the next: stairwells, pits, and cells at which the upper one is empty."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region, Tile
from scene3d.placement import Layout
from scene3d.themes.theme import Theme

SLACK = 5  # cells that the camera can move before they are looked up again
LIP = 0.1  # cells by which a rail or a lining may reach out of its opening

Boxes = NDArray[np.float64]  # (6, n) centres and half sizes, in the World's own space


def is_open(upper: Level, region: Region, with_empty: bool = True) -> NDArray[np.bool_]:
    """[row, col]: where a storey does not cover the one below it."""
    holes = upper.links.wells.mask(region) | upper.links.drops.mask(region)
    return holes | (upper.window(region) == Tile.EMPTY) if with_empty else holes


class Openings(NamedTuple):
    """Those in the floor of one storey, around the camera."""

    upper: Level
    theme: Theme
    region: Region
    upwards: Boxes  # that are seen from below, where a ceiling may close some
    downwards: Boxes
    has_sky: bool  # whether the lower storey lies open at any but its stairs and holes

    @classmethod
    def around(cls, upper: Level, theme: Theme, needed: Region) -> "Openings":
        region = needed.grown(SLACK)
        inside = region.clipped(upper.region)
        holes, all_open = is_open(upper, inside, with_empty=False), is_open(upper, inside)
        from_below = holes if theme.of_role("ceiling") else all_open
        upwards, downwards = (_boxes(np.argwhere(mask) + inside[:2], upper, theme) for mask in (from_below, all_open))
        return cls(upper, theme, region, upwards, downwards, bool((from_below & ~holes).any()))

    def suit(self, upper: Level, theme: Theme, needed: Region) -> bool:
        return upper is self.upper and theme is self.theme and self.region.contains(needed)


def _boxes(cells: NDArray[np.intp], upper: Level, theme: Theme) -> Boxes:
    """From the ceiling below to the top of the rails."""
    floor, lip = upper.links.number * theme.storey_height, LIP * theme.cell_size
    low, high = floor - theme.storey_height + theme.wall_height - lip, floor + theme.eye_height
    centres = Layout(upper, theme).to_world(cells) + np.array([0, (low + high) / 2, 0])
    halves = np.broadcast_to((theme.cell_size / 2 + lip, (high - low) / 2, theme.cell_size / 2 + lip), centres.shape)
    return np.hstack([centres, halves]).T
