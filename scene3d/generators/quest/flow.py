"""Turns a tree of rooms into a quest: the main path, the locks on it, their keys, loops, doors and coins."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from scene3d.generators.draft import Draft
from scene3d.generators.quest.packing import RoomTree
from scene3d.generators.rewards import coins_on, lock_and_key
from scene3d.level import Cell
from scene3d.level.cell_table import CellTable
from scene3d.level.room_shapes import GivenRooms
from scene3d.level.styles import Style
from scene3d.level.things import DOOR, ThingSpec, make_spec
from scene3d.level.tile import FLOOR, WALL, Cells, cells_of, rectangles, to_cells

DEEP_ROOM = 4  # cells from its doorway to its far wall, for a room to get a second coin

Numbers = NDArray[np.intp]
Value = TypeVar("Value", ThingSpec, Style)


class Flow(NamedTuple):
    path: list[int]  # the rooms from the entrance to the last
    locked: list[int]  # for each lock, the place in `path` of the room behind it
    key_rooms: list[int]
    anchors: Numbers  # for each room, the place in `path` of the room where its branch leaves the main path

    @classmethod
    def find(cls, tree: RoomTree, draft: Draft, locks: int) -> "Flow | None":
        """None if too few side ways leave the main path."""
        parents = tree.parents.tolist()
        if not parents or (far_end := _far_end(tree, parents, draft, locks)) is None:
            return None
        path = [far_end]
        while parents[path[-1]] >= 0:
            path.append(parents[path[-1]])
        if draft.start or not draft.goal:  # or else the tree was grown from the goal
            path.reverse()
        anchor, depth = _branches(parents, path)
        forks = np.unique(anchor[(depth > 0) & (anchor < len(path) - 1)]).tolist()
        if len(forks) < locks:
            return None
        locked, key_rooms = [0], []
        for remaining in range(locks, 0, -1):
            # A lock stands past a fork of its own, and before enough forks for the locks to come.
            previous, still_to_come = locked[-1], remaining - 1
            earliest = next(fork for fork in forks if fork >= previous) + 1
            latest = forks[-still_to_come] if still_to_come else len(path) - 1
            evenly_spaced = previous + round((len(path) - previous) / (remaining + 0.5))
            place = min(max(evenly_spaced, earliest), latest)
            locked.append(place)
            is_before_lock = (anchor >= previous) & (anchor < place)
            key_rooms.append(int((depth * is_before_lock).argmax()))  # the deepest side room there
        return cls(path, locked[1:], key_rooms, anchor)


def _branches(parents: list[int], path: list[int]) -> tuple[Numbers, Numbers]:
    """For each room: the place in the main path where its branch leaves, and how many rooms it lies off that path."""
    anchors, depths = [-1] * len(parents), [0] * len(parents)
    for place, room in enumerate(path):
        anchors[room] = place
    for room, parent in enumerate(parents):  # a parent always comes before its children
        if anchors[room] < 0:
            anchors[room], depths[room] = anchors[parent], depths[parent] + 1
    return np.array(anchors), np.array(depths)


def _far_end(tree: RoomTree, parents: list[int], draft: Draft, locks: int) -> int | None:
    """The room that the goal was asked for in, or else the deepest that has enough forks on the way to it."""
    if draft.start and draft.goal:
        room = int(tree.owners[draft.goal])
        return room if room >= 0 else None
    is_fork = (np.bincount(tree.parents[1:], minlength=len(parents)) > 1).tolist()
    depths, forks = [0] * len(parents), [0] * len(parents)
    for room, parent in enumerate(parents[1:], 1):
        depths[room], forks[room] = depths[parent] + 1, forks[parent] + is_fork[parent]
    return int((np.array(depths) * (np.array(forks) >= locks)).argmax())


def lay_out(draft: Draft, tree: RoomTree, flow: Flow, loops: float, doors: float, coins: int | None) -> None:
    """Put the ends, locks, keys, loops, doors and coins into the draft."""
    count, width = len(tree.stamp_numbers), draft.width
    own_things, draft.styles = _contents_of_own_rooms(tree, draft)
    draft.rooms = _rectangles(tree, width)
    free = (tree.owners >= 0) & ~own_things.mask(draft.region)
    draft.start = draft.start or _far_corner(tree, flow.path[0], _way_on(tree, flow.path), free, width)
    free[draft.start] = False
    draft.goal = draft.goal or _across_from_its_entry(tree, flow.path[-1], free, width)
    free[draft.goal] = False

    locks_and_keys, lock_cells = _locks_and_keys(tree, flow, free, width)
    shortcuts, joined = _dig_loops(draft, tree, flow, loops)
    doorways = np.concatenate([tree.entries[1:], shortcuts])
    doorways = doorways[~np.isin(doorways, lock_cells) & draft.random_mask(doors, len(doorways))]
    plain_doors = CellTable.filled(to_cells(doorways, width), make_spec(DOOR))

    rooms_that_lead_on = np.concatenate([tree.parents[1:], joined, flow.path])
    is_dead_end = np.bincount(rooms_that_lead_on, minlength=count) == 0
    coin_table = _coins(draft, tree, is_dead_end, free, coins)
    draft.things = CellTable.joined([own_things, *locks_and_keys, plain_doors, coin_table])


def _locks_and_keys(
    tree: RoomTree, flow: Flow, free: NDArray[np.bool_], width: int
) -> tuple[list[CellTable[ThingSpec]], list[int]]:
    """The things, and the flat indices of the locked doors. It takes the keys' cells out of `free`."""
    things, lock_cells = [], []
    for number, (place, key_room) in enumerate(zip(flow.locked, flow.key_rooms, strict=True)):
        before, behind = flow.path[place - 1 : place + 1]
        lock_cells.append(tree.entries[behind] if tree.parents[behind] == before else tree.exits[before])
        door, key = lock_and_key(number)
        spot = _far_corner(tree, key_room, tree.entries[key_room], free, width)
        free[spot] = False
        things += [CellTable.filled(divmod(lock_cells[-1], width), door), CellTable.filled(spot, key)]
    return things, lock_cells


def _dig_loops(draft: Draft, tree: RoomTree, flow: Flow, chance: float) -> tuple[Numbers, Numbers]:
    """Returns the cells that were dug, and the rooms that they join."""
    is_own = np.array([bool(stamp.name) for stamp in tree.stamp_set.all])[tree.stamp_numbers]
    may_loop = ~is_own
    may_loop[[*flow.key_rooms, flow.path[-1]]] = False  # so that no shortcut leads past a key
    zones = np.searchsorted(flow.locked, flow.anchors, side="right")  # how many locks each room is behind
    shortcuts, joined = _shortcuts(draft, tree, zones, may_loop, chance)
    draft.dig(shortcuts)
    return shortcuts, joined


def _coins(
    draft: Draft, tree: RoomTree, is_dead_end: NDArray[np.bool_], free: NDArray[np.bool_], count: int | None
) -> CellTable[ThingSpec]:
    """On the trails into the dead ends first, then in the dead ends, then anywhere. With no count, only the trails."""
    in_dead_end = np.append(is_dead_end, False)[tree.owners]  # the extra entry is for -1, which is no room
    trail = _coin_trails(tree, is_dead_end) & free
    choices = [np.flatnonzero(mask) for mask in (trail, free & in_dead_end & ~trail, free & ~in_dead_end)]
    return coins_on(choices, len(choices[0]) if count is None else count, draft, draft.width)


def _coin_trails(tree: RoomTree, is_chosen: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The first cell or two that lead into these rooms. Coins there lure the player in, and displace no furniture."""
    owners, width = tree.owners.ravel(), tree.owners.shape[1]
    rooms = np.flatnonzero(is_chosen & (tree.parents >= 0))
    trails = np.zeros(len(owners), bool)
    for step in 1, -1, width, -width:
        cells = tree.entries[rooms, None] + step * np.arange(1, DEEP_ROOM + 1)
        is_inside = owners.take(cells, mode="clip") == rooms[:, None]
        first, second = cells.T[:2]
        trails[first[is_inside[:, 0]]] = True
        trails[second[is_inside.all(axis=1)]] = True  # in a shallower room, it would be the middle
    return trails.reshape(tree.owners.shape)


def _cells_of_room(tree: RoomTree, room: int, width: int) -> Cells:
    return cells_of(tree.stamp_set.all[tree.stamp_numbers[room]].floor) + divmod(tree.corners[room], width)


def _across_from_its_entry(tree: RoomTree, room: int, free: NDArray[np.bool_], width: int) -> Cell:
    """The free cell nearest to the middle of a room's far wall. The room's own middle is left for a centrepiece."""
    cells, entry = _cells_of_room(tree, room, width), np.array(divmod(tree.entries[room], width))
    has_entry = tree.parents[room] >= 0  # the first room has none
    inwards = np.sign(entry.clip(cells.min(axis=0), cells.max(axis=0)) - entry) * has_entry
    depth = cells @ inwards
    off_center = np.square(cells - cells.mean(axis=0)).sum(axis=1)
    return _best_free_cell(cells, free, -depth, off_center)


def _way_on(tree: RoomTree, path: list[int]) -> int:
    """The flat index of the doorway by which the main path leaves its first room, or of its corner if it is alone."""
    if len(path) == 1:
        return int(tree.corners[path[0]])
    first, second = path[:2]
    return int(tree.exits[second] if tree.parents[second] == first else tree.entries[first])


def _far_corner(tree: RoomTree, room: int, doorway: int, free: NDArray[np.bool_], width: int) -> Cell:
    """The free cell farthest from a doorway, or any if the room is full. That leaves its middle to the furniture."""
    cells = _cells_of_room(tree, room, width)
    distances = np.square(cells - divmod(doorway, width)).sum(axis=1)
    return _best_free_cell(cells, free, -distances)


def _best_free_cell(cells: Cells, free: NDArray[np.bool_], *costs: np.ndarray) -> Cell:
    """The one with the lowest first cost; later costs break ties. It is a taken cell only if none is free."""
    is_taken = ~free[tuple(cells.T)]
    row, col = cells[np.lexsort((*reversed(costs), is_taken))[0]].tolist()  # lexsort's last key comes first
    return row, col


def _shortcuts(
    draft: Draft, tree: RoomTree, zones: Numbers, may_loop: NDArray[np.bool_], chance: float
) -> tuple[Numbers, Numbers]:
    """Cells of walls between two rooms that are behind the same locks, one at most for each pair; and those rooms."""
    owners, grid, width = tree.owners.ravel(), draft.grid.ravel(), draft.width
    walls, found = np.flatnonzero(grid == WALL), []
    for step, across in (1, width), (width, 1):
        cells = walls[(owners[walls - step] >= 0) & (owners[walls + step] >= 0)]
        cells = cells[(grid[cells - across] != FLOOR) & (grid[cells + across] != FLOOR)]
        one, other = owners[cells - step], owners[cells + step]
        found.append([cells, np.minimum(one, other), np.maximum(one, other)])
    cells, older, newer = np.concatenate(found, axis=1)
    suits = (zones[older] == zones[newer]) & may_loop[older] & may_loop[newer] & (older != newer)
    suits &= tree.parents[newer] != older  # those two have a doorway already
    cells, older, newer = cells[suits], older[suits], newer[suits]
    pairs = older * len(zones) + newer
    order = pairs.argsort(kind="stable")
    _, firsts, counts = np.unique(pairs[order], return_index=True, return_counts=True)
    middles = order[firsts + counts // 2]  # of the wall between each pair
    chosen = middles[draft.random_mask(chance, len(middles))]
    return cells[chosen], np.concatenate([older[chosen], newer[chosen]])


def _rectangles(tree: RoomTree, width: int) -> GivenRooms:
    corners, areas, owners = to_cells(tree.corners, width), [], []
    for number in np.unique(tree.stamp_numbers):
        (rooms,) = np.nonzero(tree.stamp_numbers == number)
        for area in rectangles(tree.stamp_set.all[number].floor):
            areas.append(np.tile(corners[rooms], 2) + area)
            owners.append(rooms)
    return GivenRooms(np.concatenate(areas), np.concatenate(owners))


def _contents_of_own_rooms(tree: RoomTree, draft: Draft) -> tuple[CellTable[ThingSpec], CellTable[Style]]:
    """What the user's own rooms hold. A wall's model is dropped where a doorway has taken that wall's place."""
    corners = to_cells(tree.corners, draft.width)
    own = [
        (stamp, corners[tree.stamp_numbers == number]) for number, stamp in enumerate(tree.stamp_set.all) if stamp.name
    ]
    things = CellTable.joined(_copies(stamp.things, places) for stamp, places in own)
    styles = CellTable.joined(_copies(stamp.styles, places) for stamp, places in own)
    is_wall_model = styles.matches(lambda style: style.wall)
    is_first = np.zeros(len(styles.cells), bool)  # two rooms may pick a model for the wall that they share
    is_first[np.unique(styles.cells, axis=0, return_index=True)[1]] = True
    return things, styles.take(is_first & (~is_wall_model | (draft.grid[tuple(styles.cells.T)] != FLOOR)))


def _copies(table: CellTable[Value], corners: NDArray[np.int32]) -> CellTable[Value]:
    """The table's entries once for each of these corners."""
    return CellTable(corners[:, None] + table.cells, np.tile(table.indices, len(corners)), table.values)
