"""A quest: rooms packed like a building's, with a main path, side rooms, loops, locks, keys and coins."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, sqrt
from pathlib import Path

from scene3d.errors import Scene3DError
from scene3d.generators.draft import RIM, Draft
from scene3d.generators.generator import COINS, LOCKS, MASK, Generator
from scene3d.generators.options import Option
from scene3d.generators.quest.flow import Flow, lay_out
from scene3d.generators.quest.packing import RoomTree, pack
from scene3d.generators.quest.shapes import LONGEST_PLAIN, SHORTEST_PLAIN
from scene3d.generators.quest.stamps import Stamp, Stamps, own_stamps
from scene3d.level import Cell, Tile
from scene3d.level.checks import check_floor_cell

# Tries at a layout that can hold the locks. A large level gets few: it has room at once, or else never.
MIN_TRIES, MAX_TRIES = 6, 300
CELLS_IN_ALL_TRIES = 1_000_000
FLOOR_IN_EXTRA_TRIES = 700_000  # cells
SHRINK_AFTER = 0.02  # of the tries: each time that so many have failed, the rooms get smaller
SHORTEST_SIDE = 9  # of a level with locks, in which side rooms must fit beside the main path
CELLS_PER_ROOM = 20  # that the smallest rooms take, with their walls and the gaps between them
# With more locks each one needs more space, as the main path passes a smaller share of the rooms.
LOCKS_THAT_DOUBLE_THE_SPACE = 25


def carve(
    draft: Draft,
    *,
    locks: int,
    loops: float,
    doors: float,
    coins: int | None,
    rooms: list[Path] | None,
    own_share: float,
) -> None:
    _check_size(draft.width, draft.height, locks)
    if locks and draft.start and draft.goal and _are_adjacent(draft.start, draft.goal):
        raise _no_layout(locks, "move the start and the goal farther apart")
    own = own_stamps(rooms or [], draft)
    for tree in _packings(draft, own, own_share, locks):
        if flow := Flow.find(tree, draft, locks):
            lay_out(draft, tree, flow, loops, doors, coins)
            if unused := tree.stamp_set.unused(tree.stamp_numbers):
                draft.notes.append(f"no place was found for {', '.join(unused)}; raise the size or own_share")
            return
        for end, cell in ("start", draft.start), ("goal", draft.goal):
            if cell and draft.grid[cell] == RIM:
                check_floor_cell(cell, draft.grid.clip(max=Tile.WALL), end)  # it is outside the mask, and this says so
    if draft.start and draft.goal:
        raise _no_layout(locks, "move the start and the goal farther apart, or try another seed")
    raise _no_layout(locks, "raise the size")


def _packings(draft: Draft, own: list[Stamp], own_share: float, locks: int) -> Iterator[RoomTree]:
    """One try after another, each dug into the draft in place of the last."""
    tries = min(max(CELLS_IN_ALL_TRIES // draft.grid.size, MIN_TRIES), MAX_TRIES)

    def packed(attempt: int, rooms_before_goal: int | None = None) -> RoomTree:
        if attempt:
            draft.clear()
            draft.wasted_cells += draft.grid.size
        times_shrunk = attempt // ceil(SHRINK_AFTER * tries)
        longest = max(LONGEST_PLAIN - times_shrunk, SHORTEST_PLAIN)
        return pack(draft, Stamps(own, own_share, longest), rooms_before_goal)

    yield from map(packed, range(tries))
    if not (draft.start and draft.goal) or draft.is_storey:
        return
    # A goal near the start is mostly taken by a wall or by one of the first rooms, however large the level is.
    # So it gets extra tries, which stop as soon as that happens.
    floor_dug = 0
    for attempt in range(tries, MAX_TRIES):
        yield packed(attempt, rooms_before_goal=locks)
        floor_dug += len(draft.order)
        if floor_dug > FLOOR_IN_EXTRA_TRIES:
            return


def _are_adjacent(one: Cell, other: Cell) -> bool:
    """At a side or a corner, or the same cell. No wall fits between such cells, so they are never in two rooms."""
    return abs(one[0] - other[0]) <= 1 and abs(one[1] - other[1]) <= 1


def _no_layout(locks: int, advice: str) -> Scene3DError:
    return Scene3DError(f"no layout with {locks} locks fits here; lower locks, or {advice}")


def _check_size(width: int, height: int, locks: int) -> None:
    """Each lock needs a room before it and one for its key, and then there is the last room."""
    shortest = SHORTEST_SIDE if locks else SHORTEST_PLAIN + 2
    rooms, crowding = 2 * locks + 1, 1 + locks / LOCKS_THAT_DOUBLE_THE_SPACE
    cells = CELLS_PER_ROOM * rooms * crowding if locks else 0
    if min(width, height) < shortest or width * height < cells:
        side = max(shortest, ceil(sqrt(cells)))
        raise Scene3DError(
            f"a quest with locks={locks} needs a larger level, such as {side}x{side}; got {width}x{height}"
        )


QUEST = Generator(
    "a building of rooms, with locked doors, keys and coins",
    carve,
    (
        replace(LOCKS, default=2, help="locked doors on the main path, each with a key in a side room before it"),
        Option("loops", 0.2, "chance of one more doorway between two neighbours; none leads round a lock"),
        Option("doors", 0.7, "share of the other doorways that get a door"),
        replace(COINS, default=None, value_type=int, help="coins to collect (default: one or two for each dead end)"),
        Option(
            "rooms", None, "a small map, or a folder of them, to mix in as a room; repeat it for more", value_type=list
        ),
        Option("own_share", 0.25, "how often one of those is tried in place of a plain room", high=0.9),
    ),
    modifiers=(MASK,),
    size=(31, 25),
    lattice=False,
    before=Tile.EMPTY,
    keeps_to_mask=True,
    sets_ends=True,
)
