"""The grid that a generator carves."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from scene3d.level.cell_table import CellTable
from scene3d.level.kernel import YIELD_EVERY, Array, Kernel, KernelRun
from scene3d.level.region import Cell, Region
from scene3d.level.rng import CERTAIN, make_rng, random_below, threshold
from scene3d.level.room_shapes import GivenRooms
from scene3d.level.styles import Style
from scene3d.level.things import ThingSpec
from scene3d.level.tile import FLOOR, WALL, Mask

RIM = 2  # a cell of the outermost ring, or outside a mask: no kernel digs it, and so none has to check its bounds


class Draft:
    """Solid wall inside a rim, the log of the cells dug so far, and the random number generator.

    On a lattice both sides are odd. The cells of odd row and column are its nodes, each cell between two nodes is a
    wall or a passage, and the others are posts.
    """

    def __init__(
        self, shape: tuple[int, int], seed: int, lattice: bool, start: Cell | None = None, goal: Cell | None = None
    ) -> None:
        self.height, self.width = shape
        self.lattice = lattice
        self.start, self.goal = start, goal  # as the user chose them; a generator with `sets_ends` fills in the rest
        self.rng = make_rng(seed)
        self._quick_rng: Any = self.rng.data  # the same state as a memoryview, which Python indexes faster
        self.grid = np.full(shape, RIM, np.uint8)
        self.grid[1:-1, 1:-1] = WALL
        self.log = np.empty(self.grid.size + 1, np.int32)  # see kernel.dig; the unused part costs no memory
        self.log[0] = 0
        self.rooms: GivenRooms | None = None  # None leaves them to be found
        self.things: CellTable[ThingSpec] = CellTable()
        self.styles: CellTable[Style] = CellTable()
        self.notes: list[str] = []
        self.is_storey = False  # a building retries a storey that fails, so the generator need not try as hard
        self.wasted_cells = 0  # in failed tries; added to the size, so that a level with many tries gets machine code

    @property
    def order(self) -> NDArray[np.int32]:
        """Indices of the floor cells, in the order they were dug."""
        return self.log[1 : self.log[0] + 1]

    @property
    def region(self) -> Region:
        return Region(0, 0, self.height, self.width)

    @property
    def nodes(self) -> int:
        return (self.height // 2) * (self.width // 2)

    def flat_index(self, cell: Cell) -> int:
        return cell[0] * self.width + cell[1]

    def between(self, low: int, high: int) -> int:
        """A random integer, with both ends included."""
        return low + random_below(self._quick_rng, high - low + 1)

    def shuffled(self, count: int, wanted: int | None = None) -> NDArray[np.int32]:
        """The numbers below `count` in a random order, or the first so many of those."""
        numbers = np.arange(count, dtype=np.int32)
        wanted = count if wanted is None else min(wanted, count)
        _shuffle.run(numbers, self.rng, wanted, cells=max(wanted, 1), label="shuffling")
        return numbers[:wanted]

    def random_node(self) -> int:
        row, col = divmod(self.between(0, self.nodes - 1), self.width // 2)
        return (2 * row + 1) * self.width + 2 * col + 1

    def random_mask(self, chance: float, count: int | None = None) -> Mask:
        """True with this chance, for each [row, col] cell or else `count` times."""
        mask = np.empty(self.grid.shape if count is None else count, bool)
        cells = mask.size + self.wasted_cells if count is None else max(count, 1)
        _scatter.run(mask, self.rng, threshold(chance), cells=cells, label="scattering", total=mask.size)
        return mask

    def run(self, kernel: Kernel, *arguments: Any, total: int | None = None, steps: int = 0) -> int:
        """Run a kernel whose first parameters are `grid, log, width, rng`. It counts up to about `total`.

        One that takes more `steps` than the grid has cells is compiled as if the level were that large.
        """
        cells = max(self.grid.size + self.wasted_cells, steps)
        shared = self.grid, self.log, self.width, self.rng
        return kernel.run(*shared, *arguments, cells=cells, label="carving", total=total or self.grid.size // 2)

    def dig(self, indices: NDArray[np.integer]) -> None:
        """Make these cells floor, in this order. None of them is floor yet."""
        self.grid.reshape(-1)[indices] = FLOOR
        count = int(self.log[0])
        self.log[1 + count : 1 + count + len(indices)] = indices
        self.log[0] = count + len(indices)

    def confine(self, allowed: Mask) -> None:
        """Turn all the cells outside a mask into RIM."""
        self.keep(allowed)
        self.grid[~allowed] = RIM

    def keep(self, kept: Mask) -> None:
        """Fill in the floor outside a mask, as if it had never been dug."""
        order = self.order
        survivors = order[kept.reshape(-1)[order]]
        self.clear()
        self.dig(survivors)

    def clear(self) -> None:
        """Fill in all the floor."""
        self.grid.reshape(-1)[self.order] = WALL
        self.log[0] = 0


@Kernel
def _scatter(mask: Array, rng: Array, chance: int) -> KernelRun:
    for cell in range(len(mask)):
        mask[cell] = random_below(rng, CERTAIN) < chance
        if cell % YIELD_EVERY == 0:
            yield cell


@Kernel
def _shuffle(numbers: Array, rng: Array, wanted: int) -> KernelRun:
    for done in range(wanted):
        pick = done + random_below(rng, len(numbers) - done)
        numbers[done], numbers[pick] = numbers[pick], numbers[done]
        if done % YIELD_EVERY == 0:
            yield done
