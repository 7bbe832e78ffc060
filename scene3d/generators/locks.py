"""The `locks` and `hang_doors` modifiers, which put doors into a level that is already dug.

A *gate* is a straight line of floor from wall to wall, across a passage. Gates split the floor into *areas*. A lock
is a cut at some distance from the start: it shuts each gate that leads from a nearer area towards the goal. In a
perfect maze that is one gate. Where there are loops it is several, with one key, so that no way goes round it.
"""

import numpy as np
from numpy.typing import NDArray

from scene3d.errors import Scene3DError
from scene3d.generators.rewards import lock_and_key
from scene3d.level import Cell, Level, Region
from scene3d.level.cell_table import CellTable
from scene3d.level.search import label_regions
from scene3d.level.things import DOOR, ThingSpec, make_spec
from scene3d.level.tile import FLOOR, Mask, cells_of, count_around, count_sides, highest_cell

GATE_WIDTHS = 1, 3, 6, 1000  # of the widest gate; the first that gives enough locks is used
TRIES_PER_LOCK = 7  # places for each lock, of which the one with the fewest doors is taken
KEYS_APART = 4  # cells
# The helpers below look along rows. For the columns, they get transposed arrays.
ALONG_ROWS_THEN_COLUMNS = np.asarray, np.transpose
SEARCH_BUDGET = 2_000_000  # cells; a large level gets fewer tries, as each searches all of it


def lay_locks(level: Level, count: int, will_retry: bool = False) -> CellTable[ThingSpec]:
    """A caller that `will_retry` on another level does not show the error, so the locks that fit are not counted."""
    from_start, from_goal = level.distances(level.start), level.distances(level.goal)
    most = 0
    for widest in GATE_WIDTHS:
        locks = _LockPlanner(level, widest, from_start, from_goal).lay(count, at_least=count if will_retry else 0)
        if len(locks) == count:
            return CellTable.joined(locks)
        most = max(most, len(locks))
    raise Scene3DError(
        f"locks must be at most {most} on this {level.width}x{level.height} level, as each needs a passage on the way "
        f"and a side way before it for its key; got {count}, so raise the size or try another seed"
    )


def doors_for_rooms(level: Level) -> CellTable[ThingSpec]:
    """A door for each doorway that has none in or beside it. Of two that lie back to back, only the first gets one."""
    floor, in_room = level.tiles == FLOOR, level.rooms.mask()
    taken = (count_around(level.things.doors.mask(level.region)) > 0) | level.things.table.mask(level.region)
    taken[level.start] = taken[level.goal] = True
    doors = np.zeros_like(floor)
    for oriented in ALONG_ROWS_THEN_COLUMNS:
        doorways = oriented(floor & ~in_room & (count_sides(in_room) > 0))
        gates = _whole_runs(_cross_sections(oriented(floor), GATE_WIDTHS[-1]), doorways & ~oriented(taken))
        gates[1:] &= ~gates[:-1]
        oriented(doors)[gates] = True
    return CellTable.filled(cells_of(doors), make_spec(DOOR))


class _LockPlanner:
    def __init__(self, level: Level, widest: int, from_start: NDArray[np.int32], from_goal: NDArray[np.int32]) -> None:
        self._level, self._floor = level, level.tiles == FLOOR
        assert level.route is not None  # a generated level is connected
        self._route = tuple(level.route.T)
        self._detour = from_start + from_goal - (len(level.route) - 1)  # 0 on any shortest way
        self._gates = _gates(level, widest)
        areas, sizes = label_regions(self._floor & ~self._gates)
        nearest = np.full(len(sizes), np.iinfo(np.int32).max)
        np.minimum.at(nearest, areas.ravel(), from_start.ravel())
        nearest[0] = np.iinfo(np.int32).max
        self._area_steps = nearest[areas]  # from the start to the nearest cell of each cell's area
        self._gate_cells = np.flatnonzero(self._gates)
        self._gate_numbers = label_regions(self._gates)[0][self._gates]  # for each of those cells

    def lay(self, count: int, at_least: int) -> list[CellTable[ThingSpec]]:
        """Each lock's doors and key, for as many as there is room for. It stops once that cannot be `at_least`."""
        # A lock can stand wherever the route enters an area that is farther from the start than all before it.
        route_steps = self._area_steps[self._route][~self._gates[self._route]]
        distances = np.unique(route_steps[route_steps <= route_steps[-1]])[1:].tolist()
        side_ways = self._floor & (self._detour > 0) & ~self._gates  # where a key may lie
        locks: list[CellTable[ThingSpec]] = []
        reached, doors_so_far = np.zeros_like(side_ways), np.zeros_like(side_ways)
        while len(locks) < count and distances:
            first_side_way = self._area_steps[side_ways].min(initial=distances[-1])
            distances = [distance for distance in distances if distance > first_side_way]
            if not distances or len(locks) + len(distances) < at_least:
                break
            distance, doors = self._best_cut(distances, count - len(locks))
            before = _region_with(self._level.start, self._floor & ~doors)
            key = self._hiding_place(side_ways & before, is_new=~reached)
            distances = distances[distances.index(distance) + 1 :]
            if key and not (doors & doors_so_far).any():  # a gate holds one door
                door_spec, key_spec = lock_and_key(len(locks))
                door_table = CellTable.filled(cells_of(doors), door_spec)
                locks.append(CellTable.joined([door_table, CellTable.filled(key, key_spec)]))
                side_ways[key] = False
                reached = before
                doors_so_far |= doors
        return locks

    def _best_cut(self, distances: list[int], wanted: int) -> tuple[int, Mask]:
        """The distance and the doors of the cut with the fewest doors.

        It tries a few distances around the one that would space the `wanted` locks evenly.
        """
        evenly_spaced, latest = len(distances) // (wanted + 1), len(distances) - wanted  # indices into `distances`
        ideal = max(0, min(evenly_spaced, latest))
        leeway = ideal // 3
        tries = min(TRIES_PER_LOCK, SEARCH_BUDGET // self._floor.size)
        fractions = [2 * number / (tries - 1) - 1 for number in range(tries)] if tries > 1 else [0]  # from -1 to 1
        shifts = sorted({round(leeway * fraction) for fraction in fractions}, key=abs)
        cuts = [(distances[ideal + shift], self._cut(distances[ideal + shift])) for shift in shifts]
        return min(cuts, key=lambda cut: np.count_nonzero(cut[1]))

    def _cut(self, distance: int) -> Mask:
        """The doors of a lock at this distance from the start."""
        near = self._area_steps < distance
        near_gates = self._touching(near)
        far = _region_with(self._level.goal, self._floor & ~near & ~near_gates)
        return near_gates & self._touching(far)

    def _touching(self, cells: Mask) -> Mask:
        """The gates beside these cells, whole."""
        touched = self._gate_numbers[count_sides(cells).take(self._gate_cells) > 0]
        gates = np.zeros_like(cells)
        gates.put(self._gate_cells, np.isin(self._gate_numbers, touched))
        return gates

    def _hiding_place(self, choices: Mask, is_new: Mask) -> Cell | None:
        """The cell with the longest detour, which counts double past the last lock and little near another key."""
        if not choices.any():
            return None
        key = highest_cell(self._detour * choices * (1 + is_new))
        near = Region.around(key, KEYS_APART).clipped(self._level.region).within(self._level.region)
        self._detour[near] = self._detour[near].clip(max=1)
        return key


def _region_with(cell: Cell, walkable: Mask) -> Mask:
    labels = label_regions(walkable)[0]
    return labels == labels[cell]


def _gates(level: Level, widest: int) -> Mask:
    """No two of them touch, and none lies on the start or the goal."""
    floor = level.tiles == FLOOR
    free = floor.copy()
    free[level.start] = free[level.goal] = False
    gates = np.zeros_like(floor)
    for oriented in ALONG_ROWS_THEN_COLUMNS:
        lines = _whole_runs(_cross_sections(oriented(floor), widest), oriented(free))
        # Of lines in neighbouring rows, those in the even rows stay.
        in_even_rows = lines.copy()
        in_even_rows[1::2] = False
        padded = np.pad(in_even_rows, ((1, 1), (0, 0)))
        lines = _whole_runs(lines, ~(padded[:-2] | padded[2:]))
        oriented(gates)[lines] = True
        gates_nearby = count_around(gates) if widest > 1 else count_sides(gates)
        free &= gates_nearby == 0
    return gates


def _cross_sections(floor: Mask, widest: int) -> Mask:
    """The runs of floor along a row that have at most `widest` cells, and floor all along above and below."""
    padded = np.pad(floor, ((1, 1), (0, 0)))
    numbers = _run_numbers(floor)
    is_short = (np.bincount(numbers.ravel()) <= widest)[numbers]
    return _whole_runs(floor, padded[:-2] & padded[2:] & is_short)


def _whole_runs(mask: Mask, condition: Mask) -> Mask:
    """The mask's runs along a row of which every cell meets the condition."""
    numbers = _run_numbers(mask)
    has_failure = np.zeros(numbers.max() + 1, bool)
    has_failure[numbers[~condition]] = True
    return mask & ~has_failure[numbers]


def _run_numbers(mask: Mask) -> NDArray[np.int32]:
    """A number from 1 for each run along a row, and 0 outside the mask."""
    begins = mask & ~np.pad(mask, ((0, 0), (1, 0)))[:, :-1]
    return begins.cumsum(dtype=np.int32).reshape(mask.shape) * mask
