"""Binary space partition: halve the level into plots, put a room on each, and join the halves by straight halls."""

from collections.abc import Iterator

import numpy as np

from scene3d.generators.draft import Draft
from scene3d.generators.generator import COMMON, HANG_DOORS, MAX_ROOM, MIN_ROOM, Generator, odd_sides, round_up_to_odd
from scene3d.generators.options import Option
from scene3d.level.region import Region
from scene3d.level.rng import CERTAIN, threshold
from scene3d.level.room_shapes import GivenRooms
from scene3d.level.tile import FLOOR
from scene3d.progress import progress

Span = tuple[int, int]  # along one axis, the first and the last cell; both are odd
Plot = tuple[Span, Span]  # rows, columns

_GAP = 3  # cells of rock between two plots, and so the length of the shortest hall


def carve(draft: Draft, *, min_room: int, max_room: int, loops: float) -> None:
    whole = (1, draft.height - 2), (1, draft.width - 2)
    shortest, longest = odd_sides(min_room, max_room)
    rooms = list(progress(_dig_plot(draft, whole, shortest, longest, loops), "digging rooms"))
    draft.rooms = GivenRooms(rooms, np.arange(len(rooms)))
    if len(rooms) == 1:
        draft.notes.append("bsp made one room and no hall; for more, raise the size, or lower min_room and max_room")


def _dig_plot(draft: Draft, plot: Plot, shortest: int, longest: int, loops: float) -> Iterator[Region]:
    """Dig a plot's rooms and halls, and yield each room."""
    lengths = [last - first + 1 for first, last in plot]
    axis = 1 if lengths[1] > lengths[0] else 0  # the longer one
    split_length = max(longest + 2, 2 * shortest + _GAP)  # a plot this long is more than one room needs
    jitter = 2 * draft.between(0, 2)  # so that plots differ in size
    if lengths[axis] < split_length + jitter:
        yield _dig_room(draft, plot, shortest, longest)
        return
    first, last = plot[axis]
    smallest_half = max(shortest, round_up_to_odd((lengths[axis] - _GAP) // 3))
    first_half = smallest_half + 2 * draft.between(0, (lengths[axis] - _GAP) // 2 - smallest_half)
    gap = first + first_half  # the first cell of the rock between the halves
    for half in ((first, gap - 1), (gap + _GAP, last)):
        yield from _dig_plot(draft, (plot[0], half) if axis else (half, plot[1]), shortest, longest, loops)

    low, high = plot[1 - axis]
    lines = list(range(low, high + 1, 2))
    first_line = draft.between(0, len(lines) - 1)
    _dig_hall(draft, axis, plot[axis], gap, lines[first_line:] + lines[:first_line])
    if lengths[1 - axis] > split_length and draft.between(0, CERTAIN - 1) < threshold(loops):
        first_line -= len(lines) // 2  # far from the first hall
        _dig_hall(draft, axis, plot[axis], gap, lines[first_line:] + lines[:first_line])


def _dig_room(draft: Draft, plot: Plot, shortest: int, longest: int) -> Region:
    (top, bottom), (left, right) = (_room_span(draft, span, shortest, longest) for span in plot)
    cells = (np.arange(top, bottom + 1)[:, None] * draft.width + np.arange(left, right + 1)).ravel()
    middle = len(cells) // 2  # dug first, as the goal lies on the first cell dug
    draft.dig(np.concatenate([cells[middle:], cells[:middle][::-1]]))
    return Region(top, left, bottom + 1, right + 1)


def _room_span(draft: Draft, span: Span, shortest: int, longest: int) -> Span:
    """A room covers the middle of its plot. The floor of two halves therefore always faces across their gap."""
    first, last = span
    most = min(longest, last - first + 1)
    # Numbers are drawn in steps of two cells, so that both ends are odd.
    extent = 2 * draft.between(min(shortest, most) // 2, most // 2)
    middle = round_up_to_odd((first + last) // 2)
    begin = 2 * draft.between(max(first, middle - extent) // 2, min(middle, last - extent) // 2) + 1
    return begin, begin + extent


def _dig_hall(draft: Draft, axis: int, span: Span, gap: int, lines: list[int]) -> None:
    """Dig across the gap, on the first of these rows or columns that has no hall yet and meets floor on both sides."""
    grid = draft.grid if axis else draft.grid.T
    for line in lines:
        before = grid[line, span[0] : gap][::-1] == FLOOR  # both run away from the gap
        after = grid[line, gap + _GAP : span[1] + 1] == FLOOR
        if grid[line, gap] != FLOOR and before.any() and after.any():
            places = np.arange(gap - before.argmax(), gap + _GAP + after.argmax())
            draft.dig(line * draft.width + places if axis else places * draft.width + line)
            return


BSP = Generator(
    "rooms joined by straight halls",
    carve,
    (MIN_ROOM, MAX_ROOM, Option("loops", 0.6, "chance of a second hall between two halves of several rooms")),
    modifiers=(*COMMON, HANG_DOORS),
    size=(49, 41),
)
