"""A quest: rooms packed like a building's, with a main path, side rooms, loops, locks, keys and coins."""

from dataclasses import replace
from math import ceil, sqrt
from pathlib import Path

from scene3d.errors import Scene3DError
from scene3d.generators.draft import Draft
from scene3d.generators.generator import COINS, LOCKS, MASK, Generator
from scene3d.generators.options import Option
from scene3d.generators.quest.flow import Flow, lay_out
from scene3d.generators.quest.packing import pack
from scene3d.generators.quest.stamps import LONGEST_PLAIN, SHORTEST_PLAIN, Stamps, own_stamps
from scene3d.level import Tile
from scene3d.level.checks import check_floor_cell
from scene3d.level.region import neighbours

# Of layouts that can hold the locks. A large level gets few: it has room at once, or else never.
MIN_TRIES, MAX_TRIES = 6, 300
CELLS_IN_ALL_TRIES = 1_000_000
SHRINK_AFTER = 0.02  # of the tries: each time that so many have failed, the rooms get smaller
SHORTEST_SIDE = 9  # of a level with locks, in which side rooms must fit beside the main path
CELLS_PER_ROOM = 20  # that the smallest rooms take, with their walls and the gaps between them
FEW_LOCKS = 25  # with so many, each needs twice the space, as the main path passes a smaller share of the rooms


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
    if locks and draft.start and draft.goal in neighbours(draft.start):
        raise _no_layout(draft, locks)
    own = own_stamps(rooms or [], draft)
    rock = draft.grid.copy()
    tries = min(max(CELLS_IN_ALL_TRIES // rock.size, MIN_TRIES), MAX_TRIES)
    for attempt in range(tries):
        longest = max(LONGEST_PLAIN - attempt // ceil(SHRINK_AFTER * tries), SHORTEST_PLAIN)
        stamps = Stamps(own, own_share, longest)
        tree = pack(draft, stamps)
        if flow := Flow.find(tree, draft, locks):
            lay_out(draft, tree, flow, loops, doors, coins)
            if unused := stamps.unused(tree.stamp_numbers):
                draft.notes.append(f"no place was found for {', '.join(unused)}; raise the size or own_share")
            return
        dug = draft.grid.copy()
        draft.grid[:] = rock  # start again
        draft.log[0] = 0
    for end, cell in ("start", draft.start), ("goal", draft.goal):
        if cell and rock[cell] != Tile.WALL:
            check_floor_cell(cell, dug.clip(max=Tile.WALL), end)  # it lies outside the mask, and this says so
    raise _no_layout(draft, locks)


def _no_layout(draft: Draft, locks: int) -> Scene3DError:
    cause = "move the start and the goal farther apart" if draft.start and draft.goal else "raise the size"
    return Scene3DError(f"no layout with {locks} locks fits here; lower locks, or {cause}")


def _check_size(width: int, height: int, locks: int) -> None:
    """Each lock needs a room before it and one for its key, and then there is the last room."""
    shortest = SHORTEST_SIDE if locks else SHORTEST_PLAIN + 2
    cells = CELLS_PER_ROOM * (2 * locks + 1) * (1 + locks / FEW_LOCKS) if locks else 0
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
