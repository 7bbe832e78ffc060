"""Finds the horizon, for an eye that is below the tops of the walls. What hides things is taken as upright boxes."""

from collections.abc import Sequence
from itertools import accumulate
from math import floor, inf

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Cell, Region
from scene3d.level.tile import Mask, rectangles
from scene3d.placement import Batch
from scene3d.placement.footprint import part_boxes, part_edges, wall_parts
from scene3d.placement.layout import Footprints
from scene3d.render.box_rows import CENTRE_XZ, HALF_XZ, EyeBoxes, gaps_to
from scene3d.render.cores import has_posts, is_core, niche_depth
from scene3d.render.horizon import WEDGES, WEDGES_A_RADIAN, Floats, Horizon, depths_up_to, wedges_touched
from scene3d.render.thin_occluders import Screens, thin_occluders
from scene3d.render.view import View
from scene3d.scene.scene import Scene
from scene3d.themes.fitting.measure import SIGHT_MARGIN
from scene3d.themes.fitting.panels import MAX_TRIM
from scene3d.themes.prefab import Prefab
from scene3d.themes.roles import ROLES

SEALED = 0.97  # of the height to the next storey: over such a wall there is only a slit, which shows nothing
PAST_THE_RANGE = 2  # times the range, where an open wedge ends: what shows of a model in range may lie beyond it

TOLERANCE = 0.01  # cells by which a wall may stand back from where its fitting has it


class Occluders:
    """What nothing is seen through in a region, up to `height`."""

    def __init__(self, scene: Scene, batches: Sequence[Batch], region: Region, is_opaque: Mask, height: float) -> None:
        theme = scene.theme
        self.height, self._doors = height, scene.doors
        self._meets_the_roof = height >= SEALED * theme.wall_height
        walls = Screens(_wall_boxes(scene, region, is_opaque), thickness=MAX_TRIM * theme.cell_size)
        groups = [walls, *thin_occluders(scene, batches, region, is_opaque, height)]
        counts = [len(group.ground) for group in groups]
        west, south, east, north = np.concatenate([group.ground for group in groups]).T
        half_height = np.full(len(west), height / 2)
        self._centres = np.array([(west + east) / 2, half_height, (south + north) / 2])
        self._halves = np.array([(east - west) / 2, half_height, (north - south) / 2], np.float32)
        self._is_wall = np.arange(len(west)) < counts[0]
        self._leaves: dict[Cell, int] = {}  # the number of each door's box
        for group, first in zip(groups, accumulate(counts, initial=0), strict=False):
            self._leaves |= {cell: number for number, cell in enumerate(group.doors, first)}

        # The models reach farther than what is sure to be opaque. Their edges are low x, low z, -high x and -high z.
        reach = self._halves[::2] + np.repeat([group.thickness for group in groups], counts)
        self._model_edges = np.concatenate([self._centres[::2] - reach, -self._centres[::2] - reach])
        margin = max((_margin(batch.prefab, theme.cell_size) for batch in batches if fills_cell(batch)), default=0)
        self._halves[::2, self._is_wall] -= margin * theme.cell_size

    def horizon(self, view: View) -> Horizon | None:
        """None where the eye is above the walls, in one, or so close that the picture's near plane may cut one open."""
        y, through = view.eye.item(1), view.context.through
        skylights = view.context.skylights if self._meets_the_roof else None
        if y >= self.height and skylights is None:
            return None
        boxes = np.concatenate([self._centres - view.eye[:, None], self._halves], dtype=np.float32)
        is_cut = are_cut_open(self._model_edges, view.eye, view)
        if through is None and np.count_nonzero(is_cut & self._is_wall):
            return None
        hides = view.shows(boxes) & ~is_cut
        for cell in self._leaves.keys() & self._doors.known.keys():
            hides[self._leaves[cell]] &= self._doors.is_shut(cell)

        wedges = wedges_in(view)
        # Sight that comes from another storey passes over or under the walls, until it is through the openings.
        entered = None if through is None else _far_sides(through, wedges)
        depths = depths_up_to(boxes.compress(hides, axis=1), wedges, PAST_THE_RANGE * view.range, entered)
        if entered is not None:
            depths *= entered > 0

        if skylights is not None:
            shut_in = Horizon(wedges, depths, inf)
            if not (skylights.size and shut_in.shows(skylights).any()):
                return shut_in
        return Horizon(wedges, depths, self.height - y) if y < self.height else None


def wedges_in(view: View) -> slice:
    leftmost, rightmost = (floor(bearing * WEDGES_A_RADIAN) for bearing in view.bearings())
    first = leftmost % WEDGES
    return slice(first, first + min(rightmost - leftmost + 1, WEDGES))


def are_cut_open(edges: NDArray[np.floating], eye: NDArray[np.float64], view: View) -> NDArray[np.bool_]:
    """Which models reach into the box round the eye and the picture's near plane.

    Their (4, n) edges are low x, low z, -high x and -high z, measured from where `eye` is.
    """
    x, _, z = eye.tolist()
    east, _, north = zip((0, 0, 0), *view.near, strict=True)
    limits = np.array([x + max(east), z + max(north), -x - min(east), -z - min(north)])
    return np.logical_and.reduce(edges <= limits[:, None])


def fills_cell(batch: Batch) -> bool:
    """Whether its `cover` is that of its cells. A panelled cell is as opaque as its core."""
    return ROLES[batch.role].occludes and batch.prefab.structure.fit != "panel"


def _margin(prefab: Prefab, cell_size: float) -> float:
    """In cells: how far into it one may see, between its bevels and in its relief."""
    has_relief = prefab.structure.fit == "block" and not has_posts(prefab, cell_size)
    niche = niche_depth(prefab, cell_size) / cell_size if is_core(prefab) else 0.0
    return TOLERANCE + (max(SIGHT_MARGIN, niche) if has_relief else 0)


def _wall_boxes(scene: Scene, region: Region, is_opaque: Mask) -> Footprints:
    """Each is as long as it can be, so they overlap where walls meet, and no wedge slips between two."""
    edges = part_edges(scene.theme)
    parts = wall_parts(scene.level, scene.theme, region) & is_opaque.repeat(len(edges), 0).repeat(len(edges), 1)
    along_rows = _horizontal(rectangles(parts))
    left, top, right, bottom = _horizontal(rectangles(parts.T)).T
    along_columns = np.column_stack([top, left, bottom, right])
    return part_boxes(np.concatenate([along_rows, along_columns]), edges, scene.layout, region)


def _horizontal(all_rectangles: NDArray[np.intp]) -> NDArray[np.intp]:
    """Those that are no taller than wide."""
    top, left, bottom, right = all_rectangles.T
    return all_rectangles[bottom - top <= right - left]


def _far_sides(boxes: EyeBoxes, wedges: slice) -> Floats:
    """For each wedge, the distance beyond which it has left all of these boxes. 0 if it meets none."""
    first, end = wedges_touched(boxes, gaps_to(boxes), wedges.start).T
    is_met = (np.arange(wedges.stop - wedges.start)[:, None] - first) % WEDGES < end - first
    to_far_corners = np.hypot(*(np.abs(boxes[CENTRE_XZ]) + boxes[HALF_XZ]))
    return (is_met * to_far_corners).max(axis=1, initial=0)
