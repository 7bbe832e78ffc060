"""The `locks` and `hang_doors` modifiers, which put doors into a level that is already dug.

A *gate* is a straight line of floor from wall to wall, across a passage. Gates part the floor into *areas*. A lock
shuts every gate between the areas nearer than some distance from the start and the goal's side of them. In a perfect
maze that is one gate. Where there are loops it is several, with one key, so that no way goes round it.
"""

import numpy as np
from numpy.typing import NDArray

from scene3d.errors import Scene3DError
from scene3d.generators.rewards import lock_and_key
from scene3d.level import Cell, Level, Region
from scene3d.level.cell_table import CellTable
from scene3d.level.search import label_regions
from scene3d.level.things import DOOR, ThingSpec, make_spec
from scene3d.level.tile import FLOOR, Mask, cells_of, count_around, count_sides

WIDTHS = 1, 3, 6, 1000  # of the widest gate; the first that gives enough locks is used
TRIED = 7  # places for each lock, of which the one with the fewest doors is taken
KEYS_APART = 4  # cells
CELLS_TRIED = 2_000_000  # a large level gets fewer tries, as each searches all of it


def lay_locks(level: Level, count: int) -> CellTable[ThingSpec]:
    most = 0
    for widest in WIDTHS:
        locks = _Locksmith(level, widest).lay(count)
        if len(locks) == count:
            return CellTable.joined(locks)
        most = max(most, len(locks))
    raise Scene3DError(
        f"locks must be at most {most} on this {level.width}x{level.height} level, as each needs a passage on the way "
        f"and a side way before it for its key; got {count}, so raise the size or try another seed"
    )


def doors_for_rooms(level: Level) -> CellTable[ThingSpec]:
    """In each doorway that has no door in or beside it yet. Of two that touch, one behind the other, the first."""
    floor, in_room = level.tiles == FLOOR, level.rooms.mask()
    taken = (count_around(level.things.doors.mask(level.region)) > 0) | level.things.table.mask(level.region)
    taken[level.start] = taken[level.goal] = True
    doors = np.zeros_like(floor)
    for turned in np.asarray, np.transpose:
        doorways = turned(floor & ~in_room & (count_sides(in_room) > 0))
        gates = _whole_runs(_cross_sections(turned(floor), WIDTHS[-1]), doorways & ~turned(taken))
        gates[1:] &= ~gates[:-1]
        turned(doors)[gates] = True
    return CellTable.filled(cells_of(doors), make_spec(DOOR))


class _Locksmith:
    def __init__(self, level: Level, widest: int) -> None:
        self._level, self._floor = level, level.tiles == FLOOR
        self._steps = level.distances(level.start)
        assert level.route is not None  # a generated level is connected
        self._route = tuple(level.route.T)
        self._detour = self._steps + level.distances(level.goal) - (len(level.route) - 1)  # 0 on any shortest way
        self._gates = _gates(level, widest)
        areas, sizes = label_regions(self._floor & ~self._gates)
        nearest = np.full(len(sizes), np.iinfo(np.int32).max)
        np.minimum.at(nearest, areas.ravel(), self._steps.ravel())
        nearest[0] = np.iinfo(np.int32).max
        self._area_steps = nearest[areas]  # from the start to the nearest cell of each cell's area
        self._gate_numbers = label_regions(self._gates)[0]

    def lay(self, count: int) -> list[CellTable[ThingSpec]]:
        """Each lock's doors and key, for as many of them as there is room for."""
        # A lock can stand wherever the route enters an area that is farther from the start than all before it.
        along = self._area_steps[self._route][~self._gates[self._route]]
        places = np.unique(along[along <= along[-1]])[1:].tolist()
        sides = self._floor & (self._detour > 0) & ~self._gates  # where a key may lie
        locks: list[CellTable[ThingSpec]] = []
        reached, hung = np.zeros_like(sides), np.zeros_like(sides)
        while len(locks) < count and places:
            places = [place for place in places if place > self._area_steps[sides].min(initial=places[-1])]
            if not places:
                break
            place, doors, before = self._best_place(places, count - len(locks))
            key = self._hiding_place(sides & before, is_new=~reached)
            places = places[places.index(place) + 1 :]
            if key and not (doors & hung).any():  # a gate holds one door
                door_spec, key_spec = lock_and_key(len(locks))
                locks.append(
                    CellTable.joined([CellTable.filled(cells_of(doors), door_spec), CellTable.filled(key, key_spec)])
                )
                sides[key], reached = False, before
                hung |= doors
        return locks

    def _best_place(self, places: list[int], wanted: int) -> tuple[int, Mask, Mask]:
        """Near an even share of the way that is left: the distance, its doors, and the floor before them."""
        even = max(0, min(len(places) // (wanted + 1), len(places) - wanted))
        reach, tries = even // 3, max(1, min(TRIED, CELLS_TRIED // self._floor.size))
        shifts = sorted(
            {round(reach * (2 * turn / max(tries - 1, 1) - 1)) * (tries > 1) for turn in range(tries)}, key=abs
        )
        cuts = [(places[even + shift], *self._cut(places[even + shift])) for shift in shifts]
        return min(cuts, key=lambda cut: np.count_nonzero(cut[1]))

    def _cut(self, place: int) -> tuple[Mask, Mask]:
        near = self._area_steps < place
        labels = label_regions(self._floor & ~near & ~self._touching(near))[0]
        far = labels == labels[self._level.goal]
        doors = self._touching(near) & self._touching(far)
        labels = label_regions(self._floor & ~doors)[0]
        return doors, labels == labels[self._level.start]

    def _touching(self, cells: Mask) -> Mask:
        """The gates beside these cells, whole."""
        is_touched = np.zeros(self._gate_numbers.max() + 1, bool)
        is_touched[self._gate_numbers[count_sides(cells) > 0]] = True
        is_touched[0] = False
        return is_touched[self._gate_numbers]

    def _hiding_place(self, choices: Mask, is_new: Mask) -> Cell | None:
        """The cell that takes the longest detour. One past the last lock counts double, and one near a key little."""
        if not choices.any():
            return None
        key = divmod(int((self._detour * choices * (1 + is_new)).argmax()), choices.shape[1])
        near = Region.around(key, KEYS_APART).clipped(self._level.region).within(self._level.region)
        self._detour[near] = self._detour[near].clip(max=1)
        return key


def _gates(level: Level, widest: int) -> Mask:
    """No two of them touch, and none lies on the start or the goal."""
    floor = level.tiles == FLOOR
    free = floor.copy()
    free[level.start] = free[level.goal] = False
    gates = np.zeros_like(floor)
    for turned in np.asarray, np.transpose:
        lines = _whole_runs(_cross_sections(turned(floor), widest), turned(free))
        even = np.pad(lines, ((1, 1), (0, 0)))
        even[::2] = False  # the padding shifts the rows by one
        lines = _whole_runs(lines, ~(even[:-2] | even[2:]))
        turned(gates)[lines] = True
        free &= count_around(gates) == 0 if widest > 1 else count_sides(gates) == 0
    return gates


def _cross_sections(floor: Mask, widest: int) -> Mask:
    """The runs of floor along a row that are so short, and have floor all along both sides."""
    padded = np.pad(floor, ((1, 1), (0, 0)))
    numbers = _run_numbers(floor)
    return _whole_runs(floor, padded[:-2] & padded[2:] & (np.bincount(numbers.ravel()) <= widest)[numbers])


def _whole_runs(mask: Mask, condition: Mask) -> Mask:
    """The mask's runs along a row of which every cell meets the condition."""
    numbers = _run_numbers(mask)
    is_spoilt = np.zeros(numbers.max() + 1, bool)
    is_spoilt[numbers[~condition]] = True
    return mask & ~is_spoilt[numbers]


def _run_numbers(mask: Mask) -> NDArray[np.int32]:
    begins = mask & ~np.pad(mask, ((0, 0), (1, 0)))[:, :-1]
    return begins.cumsum(dtype=np.int32).reshape(mask.shape) * mask
