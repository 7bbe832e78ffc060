"""How a draft is stretched to a level of any size: how many cells each of its rows and columns becomes.

That gives even sizes (a doubled edge), mazes with no border (an edge of no cells) and wide corridors.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level.region import Cell
from scene3d.level.room_shapes import GivenRooms
from scene3d.level.tile import Grid

Spans = NDArray[np.int32]  # for each row or column of the draft, how many of the level's it becomes
_BATCH = 1 << 20  # cells of the level mapped at a time, to bound the memory


class Frame(NamedTuple):
    rows: Spans
    cols: Spans

    @property
    def shape(self) -> tuple[int, int]:
        """The draft's."""
        return len(self.rows), len(self.cols)

    @property
    def _is_one_to_one(self) -> bool:
        return bool((self.rows == 1).all() and (self.cols == 1).all())

    def to_draft(self, cell: Cell) -> Cell:
        return _draft_index(self.rows, cell[0]), _draft_index(self.cols, cell[1])

    def stretch(self, grid: Grid) -> Grid:
        return grid if self._is_one_to_one else grid.repeat(self.cols, axis=1).repeat(self.rows, axis=0)

    def stretch_rooms(self, rooms: GivenRooms | None) -> GivenRooms | None:
        if rooms is None or self._is_one_to_one:
            return rooms
        tops, lefts = (np.append(0, spans.cumsum()) for spans in self)
        top, left, bottom, right = rooms.rectangles.T
        return GivenRooms(np.column_stack([tops[top], lefts[left], tops[bottom], lefts[right]]), rooms.owners)

    def stretch_order(self, order: NDArray[np.int32]) -> NDArray[np.int32]:
        """For each of the draft's cells in turn, the level's cells that it becomes. Both are flat indices."""
        if self._is_one_to_one:
            return order
        tops, lefts = (spans.cumsum(dtype=np.int32) - spans for spans in self)
        width = int(self.cols.sum())
        widest = int(max(self.rows[1], self.cols[1]))
        down, across = np.indices((widest, widest), np.int32).reshape(2, -1)
        batch = max(_BATCH // widest**2, 1)
        parts = []
        for first in range(0, len(order), batch):
            row, col = np.divmod(order[first : first + batch, None], len(self.cols))
            cells = tops[row] * width + lefts[col] + (down * width + across)
            parts.append(cells[(down < self.rows[row]) & (across < self.cols[col])])
        return np.concatenate(parts)


def even_spans(length: int, corridor: int) -> Spans:
    """Every cell inside the rim is `corridor` wide."""
    count, spare = divmod(length - 2, corridor)
    return np.array([1 + spare // 2, *[corridor] * count, 1 + spare - spare // 2], np.int32)


def lattice_spans(length: int, corridor: int, border: bool, end_positions: list[int]) -> Spans:
    """Nodes `corridor` wide between walls of one cell, shifted so that `end_positions` lie on nodes.

    Where they cannot all do so, the first wins.
    """
    layouts = []
    edge = 1 if border else 0
    for before in range(edge, edge + corridor + 1):
        nodes = (length - before - edge + 1) // (corridor + 1)
        if nodes:
            inside = np.tile([corridor, 1], nodes)[:-1]
            layouts.append(np.concatenate([[before], inside, [length - before - inside.sum()]], dtype=np.int32))
        if not end_positions:
            break
    # Nodes have odd indices.
    return max(layouts, key=lambda spans: [_draft_index(spans, place) % 2 == 1 for place in end_positions])


def _draft_index(spans: Spans, place: int) -> int:
    return int(spans.cumsum().searchsorted(place, side="right"))
