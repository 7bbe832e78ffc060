"""Where one storey is seen from the next: stairwells, pits, and cells at which the upper one is empty."""

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region, Tile
from scene3d.placement import Layout
from scene3d.placement.voids import open_voids
from scene3d.render.box_rows import CENTRE_XZ, CENTRE_Y, HALF_XZ, HALF_Y, EyeBoxes, WorldBoxes
from scene3d.render.cores import is_core, niche_depth
from scene3d.render.occluders import SEALED
from scene3d.themes.roles import ROLES
from scene3d.themes.theme import Theme

SLACK = 5  # cells that the camera can move before they are looked up again
OUTSKIRTS = 5  # cells round a level, in which its scenery may stand
FAR = 1e30
LIP = 0.1  # cells by which a rail or a lining may reach out of its opening

NO_BOXES: WorldBoxes = np.empty((6, 0))


def is_open(upper: Level, region: Region, with_empty: bool = True) -> NDArray[np.bool_]:
    """[row, col]: where a storey does not cover the one below it."""
    holes = upper.links.wells.mask(region) | upper.links.drops.mask(region)
    return holes | (upper.window(region) == Tile.EMPTY) if with_empty else holes


class Openings:
    """The openings between two storeys, around the camera.

    Holes are stairwells and pits. Gaps are cells at which the upper storey is empty.
    """

    def __init__(self, lower: Level, upper: Level, theme: Theme, needed: Region) -> None:
        self._made_for, self._region = (lower, upper, theme), needed.grown(SLACK)
        inside = self._region.clipped(upper.region)
        trees = [prefab.bounds[1, 1] + theme.most_rise for prefab in theme.of_role("scenery")]  # their heights
        around = self._region.clipped(upper.region.grown(OUTSKIRTS if trees else 1))  # a wall's foot may jut out

        def boxes(mask: NDArray[np.bool_], region: Region = inside, top: float = 0.0) -> WorldBoxes:
            return _boxes(np.argwhere(mask) + region[:2], upper, theme, top)

        self.holes = boxes(is_open(upper, inside, with_empty=False))
        self.gaps = boxes(upper.window(around) == Tile.EMPTY, around, theme.wall_height + max(trees) if trees else 0.0)
        # Of the gaps, those that no wall hides from somebody on the floor. Most lie outside the walls.
        self.gaps_overhead = self.gaps_underfoot = self.gaps
        if self.gaps.size and _has_tight_walls(lower, theme):
            is_within = (lower.window(inside) == Tile.FLOOR) | open_voids(lower, inside)
            self.gaps_overhead = boxes(is_within & (upper.window(inside) == Tile.EMPTY))
        if self.gaps.size and not trees and _has_tight_walls(upper, theme):
            self.gaps_underfoot = boxes(open_voids(upper, inside))
        self.is_upper_walled_in = bool(self.gaps.size and not self.gaps_underfoot.size)

    def are_valid_for(self, lower: Level, upper: Level, theme: Theme, needed: Region) -> bool:
        return self._made_for == (lower, upper, theme) and self._region.contains(needed)


def flattened(seen: EyeBoxes, height: float) -> EyeBoxes:
    """Where these boxes, as seen from the eye, cut a level plane at that height above it."""
    flat = seen.copy()
    flat[CENTRE_Y], flat[HALF_Y] = height, 0
    return flat


def in_line(flat: EyeBoxes, nearer: EyeBoxes) -> EyeBoxes:
    """The part of each flat box that the eye sees through the nearer ones. With none, its half sizes are negative."""
    # The nearer ones, projected from the eye onto the plane of the flat ones.
    grown = (nearer * (flat[CENTRE_Y, :1] / nearer[CENTRE_Y]))[:, None]
    low = np.maximum((flat[CENTRE_XZ] - flat[HALF_XZ])[..., None], grown[CENTRE_XZ] - grown[HALF_XZ])
    high = np.minimum((flat[CENTRE_XZ] + flat[HALF_XZ])[..., None], grown[CENTRE_XZ] + grown[HALF_XZ])
    is_shared = (low <= high).all(axis=0)
    low, high = low.min(axis=2, where=is_shared, initial=FAR), high.max(axis=2, where=is_shared, initial=-FAR)
    parts = flat.copy()
    parts[CENTRE_XZ], parts[HALF_XZ] = (low + high) / 2, (high - low) / 2
    return parts


def _has_tight_walls(level: Level, theme: Theme) -> bool:
    """Whether all of them fill their cells up to the next storey. A map may pick some that do not."""
    covers = [it.structure.cover for it in theme.prefabs if ROLES[it.role].occludes and it.structure.fit != "panel"]
    niches = (niche_depth(core, theme.cell_size) for core in theme.prefabs if is_core(core))
    if max(niches, default=0) > LIP * theme.cell_size:  # as in a sloping cliff, over whose edge one looks up
        return False
    return not (theme.has_joined_walls or level.styles) and min(covers, default=0) >= SEALED * theme.wall_height


def _boxes(cells: NDArray[np.intp], upper: Level, theme: Theme, top: float) -> WorldBoxes:
    """From the ceiling below to the top of the rails, or to `top` above the lower floor."""
    floor, lip = upper.links.number * theme.storey_height, LIP * theme.cell_size
    low = floor - theme.storey_height + theme.wall_height - lip
    high = floor + max(theme.eye_height, top - theme.storey_height)
    centres = Layout(upper, theme).to_world(cells) + np.array([0, (low + high) / 2, 0])
    halves = np.broadcast_to((theme.cell_size / 2 + lip, (high - low) / 2, theme.cell_size / 2 + lip), centres.shape)
    return np.hstack([centres, halves]).T
