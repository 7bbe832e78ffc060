"""A way between two points, round all that is solid, in straight runs.

The grid gives a route of cells. Where something stands on it, a fine search goes round; where that fails, the cell is
barred and the grid is asked again. Last, the line is pulled tight.
"""

from collections.abc import Collection, Hashable, Iterator
from functools import lru_cache
from itertools import islice, pairwise
from math import ceil, dist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Cell, Level, Region, Tile
from scene3d.scene.blockers import Point, Points
from scene3d.scene.clearance import Clearance
from scene3d.scene.contacts import Contacts
from scene3d.scene.detours import LONGEST_STRETCH, MARGINS, detour, open_places
from scene3d.scene.scene import Scene
from scene3d.scene.walker import Walker

FIRST_LOOK, LONGEST_LOOK = 16, 256  # points ahead that are tried for the end of a straight run: at first, and at most
DIRECT = 24  # cells; up to this far, a straight line is tried before any search
NEAR_TRIES = 3  # free points past an obstacle that a detour is tried to, before the search is widened
ON_THE_SPOT = 0.07  # cells: a little more than from one sample of a fine search to the next
NOOK = 2  # cells round an end, within which furniture may shut it in
WALL_PROBES = 8  # points on the way out of such a nook that are tested for a wall
FINE = 0.35  # cells between the points at which a tight line may turn


class RoughLine(NamedTuple):
    points: list[Point]
    is_whole: bool  # it arrives


class Paths:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        # A Level keeps its searches, so the latest of each of these is kept.
        self._without_barred = lru_cache(1)(_walled_up)
        self._without_locked = lru_cache(1)(_walled_up)
        self._without_blocked = lru_cache(2)(_walled_up)  # every call begins with none blocked

    def between(self, start: Point, end: Point, ignored: Collection[Hashable] = ()) -> Points | None:
        """(n, 2), for a body of the walker's size. It ends beside furniture that `end` is in."""
        scene = self.scene
        if any(scene.obstacles.is_in_a_wall(*point) for point in (start, end)):
            return None
        scene.blockers.refresh()
        # Whoever asks stands in its own outline, and so does whatever it is after.
        own = {
            each.owner
            for point in (start, end)
            for each in scene.blockers.within(Region.around(scene.layout.to_cell(*point)), ignored)
            if each.gap(*point)[0] <= 0
        }
        search = _Search(scene, {*ignored, *own})
        first, last = search.nearest_free(start), search.nearest_free(end)
        if (line := self._quick_line(search, first, last)) is None:
            if self.cells_between(first, last) is None:
                return None
            # An end may be in a nook that nothing leads to. A wider search would take long to find that out.
            first, last = search.in_the_open(first, last), search.in_the_open(last, first)
            if (line := self._thorough_line(search, first, last)) is None:
                return None
        corners = line.tolist()
        if first != start:
            corners.insert(0, start)
        if last != end and search.clearance.has_line_of_sight(last, end):
            corners.append(end)
        return np.array(corners)

    def cells_between(self, start: Point, end: Point) -> int | None:
        """The length of a route on the grid, which is quick to find and heeds only walls, locks, pits and stairs."""
        grid = self._grid()
        route = None if (ends := self._end_cells(grid, start, end)) is None else grid.path(*ends)
        return None if route is None else len(route)

    def rough_line(self, start: Point, end: Point, max_steps: int) -> RoughLine | None:
        """The first steps of a route on the grid, through the middles of its cells. It furnishes no room."""
        scene, grid = self.scene, self._grid()
        off_the_floor = (point for point in (start, end) if grid.tile(scene.layout.to_cell(*point)) != Tile.FLOOR)
        if any(scene.obstacles.is_in_a_wall(*point) for point in off_the_floor):
            return None
        if (ends := self._end_cells(grid, start, end)) is None:
            return None
        if (route := grid.path(*ends, max_steps=max_steps)) is None:
            return None
        cells = route.tolist()
        # The first step is a corner too, or a chaser that has only just entered its cell would graze the wall.
        corners = _corners_of(cells[1:]) or cells
        points = [start, *((x, z) for x, _, z in scene.layout.to_world(corners).tolist())]
        is_whole = tuple(cells[-1]) == ends[1]
        return RoughLine([*points[:-1], end] if is_whole else points, is_whole)

    def _end_cells(self, grid: Level, start: Point, end: Point) -> tuple[Cell, Cell] | None:
        search = _Search(self.scene, ())
        first, last = search.cell_for(grid, start), search.cell_for(grid, end)
        return None if first is None or last is None else (first, last)

    def _quick_line(self, search: "_Search", first: Point, last: Point) -> Points | None:
        """Straight, or along the grid's route with small detours."""
        scene, line = self.scene, np.array([first, last])
        if dist(first, last) < DIRECT * scene.theme.cell_size and search.clearance.allows(line[:1], line[1:]).all():
            return line
        found = search.attempt(self._grid(), first, last, is_thorough=False)
        return None if isinstance(found, set) else search.tightened(found)

    def _thorough_line(self, search: "_Search", first: Point, last: Point) -> Points | None:
        grid, blocked = self._grid(), frozenset[Cell]()
        while isinstance(found := search.attempt(self._without_blocked(grid, blocked), first, last), set):
            if found <= blocked:
                return None
            blocked |= found
        return search.tightened(found)

    def _grid(self) -> Level:
        """The level, with walls on the floor cells that a path must keep off."""
        scene = self.scene
        locked = frozenset(cell for cell, _ in scene.level.things.locked_doors if not scene.doors.is_open(cell))
        return self._without_locked(self._without_barred(scene.level, scene.terrain.barred), locked)


def _corners_of(cells: list[list[int]]) -> list[list[int]]:
    """Both ends of a walk, and the cells where it turns."""
    if len(cells) < 3:
        return cells
    triples = zip(cells, cells[1:], cells[2:], strict=False)
    turns = [cell for before, cell, after in triples if before[0] != after[0] and before[1] != after[1]]
    return [cells[0], *turns, cells[-1]]


def _walled_up(level: Level, cells: frozenset[Cell]) -> Level:
    for cell in cells:
        level = level.with_tile(cell, Tile.WALL)
    return level


class _Search:
    def __init__(self, scene: Scene, ignored: Collection[Hashable]) -> None:
        self._scene, self._layout, self._size = scene, scene.layout, Walker.size_in(scene)
        self.clearance = Clearance(scene, self._size, ignored)

    def nearest_free(self, point: Point) -> Point:
        """The nearest place with room for the body."""
        cell = self._layout.to_cell(*point)
        if self.clearance.doors(Region.around(cell)):  # its leaves are no obstacle, and must not throw anybody back
            return point
        place = self._scene.obstacles.free_spot(*point, self._size)
        contacts = Contacts(self._scene)
        contacts.near = self.clearance.blockers(Region.around(cell, 1))
        return contacts.step(place, place, self._size)

    def in_the_open(self, point: Point, other_end: Point) -> Point:
        """The point itself or, if furniture shuts it in, the nearest place on its side of the walls that is not."""
        obstacles, layout = self._scene.obstacles, self._layout
        region = Region.around(layout.to_cell(*point), NOOK)
        places = open_places(obstacles, self._size, region, layout.to_grid(*other_end))
        points = np.column_stack(layout.from_grid(*places.T))
        gaps = np.linalg.norm(points - point, axis=1)
        if not len(gaps) or gaps.min() < ON_THE_SPOT * layout.cell_size:
            return point
        for x, z in points[gaps.argsort(kind="stable")].tolist():
            probes = np.linspace((x, z), point, WALL_PROBES).tolist()
            if not any(obstacles.is_in_a_wall(*probe) for probe in probes):
                return x, z
        return point

    def attempt(self, grid: Level, first: Point, last: Point, is_thorough: bool = True) -> Points | set[Cell]:
        """A line along a route on that grid. If it fails: the cells that block it, or none if there is no route."""
        from_cell, to_cell = self.cell_for(grid, first), self.cell_for(grid, last)
        if from_cell is None or to_cell is None or (route := grid.path(from_cell, to_cell)) is None:
            return set()
        points = np.concatenate([[first], self._layout.to_world(route)[:, ::2], [last]])
        line, reached = [points[:1]], 0
        while reached < len(points) - 1:
            ahead = points[reached : reached + FIRST_LOOK + 1]
            is_clear = self.clearance.allows(ahead[:-1], ahead[1:])
            steps = len(is_clear) if is_clear.all() else int(is_clear.argmin())
            line.append(ahead[1 : steps + 1])
            reached += steps
            if steps == len(ahead) - 1:
                continue
            if (way_round := self._detour(points, reached, is_thorough)) is None:
                return {self._blocked_cell(route, reached)}
            corners, reached = way_round
            line.append(corners)
        return np.concatenate(line)

    def tightened(self, line: Points) -> Points:
        """Pulled from one end it overshoots each corner, so it is then pulled from the other.

        Across open ground, where it ran out of points to look at, its corners get another pull.
        """
        step, once = FINE * self._scene.theme.cell_size, self._pulled(line)
        finer = [np.linspace(a, b, max(ceil(dist(a, b) / step), 1), endpoint=False) for a, b in pairwise(once)]
        twice = self._pulled(np.concatenate([*finer, once[-1:]])[::-1])[::-1]
        return self._pulled(twice) if max(map(dist, twice, twice[1:])) > DIRECT * self._scene.theme.cell_size else twice

    def _pulled(self, line: Points) -> Points:
        """String pulling: the line without the points that a straight run can skip."""
        kept, look = [0], FIRST_LOOK
        while (here := kept[-1]) < len(line) - 1:
            is_clear = self.clearance.allows(line[here : here + 1], line[here + 1 : here + 1 + look])
            if len(is_clear) == look and is_clear[-1] and look < LONGEST_LOOK:
                look *= 2
            else:
                kept.append(here + 1 + int(np.flatnonzero(is_clear).max(initial=0)))
                look = FIRST_LOOK
        return line[kept]

    def cell_for(self, grid: Level, point: Point) -> Cell | None:
        """The floor cell of a point or, beside a thin wall or a locked door, the nearest one on its side."""
        row, col = self._layout.to_cell(*point)
        if grid.tile((row, col)) == Tile.FLOOR:
            return row, col
        cells = np.argwhere(grid.window(Region.around((row, col), 1)) == Tile.FLOOR) + np.array([row - 1, col - 1])
        if not len(cells):
            return None
        centres = self._layout.to_world(cells)[:, ::2]
        is_clear = self.clearance.allows(np.array([point]), centres)
        row, col = cells[np.lexsort((np.linalg.norm(centres - point, axis=1), ~is_clear))[0]].tolist()
        return row, col

    def _detour(self, points: Points, reached: int, is_thorough: bool) -> tuple[Points, int] | None:
        """A detour from `points[reached]` to a later free point, and that point's index. The first may be shut in."""
        last = len(points) - 1
        later = range(reached + 1, min(reached + LONGEST_STRETCH, last) + 1)
        free = (index for index in later if index == last or self._is_free(points[index]))
        for end, margin in self._tries(free, is_thorough):
            region = self.clearance.around(points[reached : end + 1], margin).clipped(self._scene.level.region.grown(1))
            first, goal = (self._layout.to_grid(*points[index].tolist()) for index in (reached, end))
            doors, blockers = self.clearance.doors(region), self.clearance.blockers(region)
            if way := detour(self._scene.obstacles, self._size, region, first, goal, doors, blockers):
                return np.column_stack(self._layout.from_grid(*np.transpose(way))), end
        return None

    def _tries(self, ends: Iterator[int], is_thorough: bool) -> Iterator[tuple[int, int]]:
        """Each detour to try: the index of its end, and how many cells around it are searched."""
        (narrow, wide), farthest = MARGINS, None
        for farthest in islice(ends, NEAR_TRIES):
            yield farthest, narrow
        # Barring cells would miss a gap at the far side of a room.
        if is_thorough and farthest and self._scene.may_have_solids:
            yield max([farthest, *ends]), wide

    def _is_free(self, point: Points) -> bool:
        x, z = point.tolist()
        region = Region.around(self._layout.to_cell(x, z))
        is_clear = bool(self.clearance.doors(region)) or self._scene.obstacles.is_clear(x, z, self._size)
        gaps = (each.gap(x, z)[0] for each in self.clearance.blockers(region.grown(1)))
        return is_clear and all(gap > self._size.door_radius for gap in gaps)

    def _blocked_cell(self, route: NDArray[np.integer], reached: int) -> Cell:
        """The cell that the line could not step onto. The line's points are one ahead, as they begin with the start."""
        row, col = route[min(reached, len(route) - 1)].tolist()
        return row, col
