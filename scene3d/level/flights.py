"""Flights of stairs, and what a storey knows of the storeys that it touches."""

from typing import NamedTuple

from scene3d.level.cell_table import CellTable
from scene3d.level.region import SIDE_STEPS, Cell, Region
from scene3d.level.things import FACINGS, STAIRS, Thing
from scene3d.level.tile_grid import TileGrid

Place = tuple[int, int, int]  # storey, row, col

USUAL_LENGTH, LONGEST_FLIGHT = 2, 8  # cells


class Flight(NamedTuple):
    """A straight run of cells that leads from `storey` to the one above. Its cells are floor on both.

    It is entered from `approach`, on its own storey, and left at `landing`, on the next, or the other way round.
    Its sides are closed. On the next storey its cells are the stairwell: a hole, railed but for the landing's side.
    """

    storey: int
    foot: Cell  # the first of its cells
    side: int  # the way up: 0 is north, 1 east, 2 south and 3 west
    length: int = USUAL_LENGTH

    def cell(self, number: int) -> Cell:
        """The cell that is `number` steps on from the foot."""
        rows, cols = SIDE_STEPS[self.side]
        return self.foot[0] + number * rows, self.foot[1] + number * cols

    @property
    def cells(self) -> list[Cell]:
        """From the foot to the head."""
        return [self.cell(number) for number in range(self.length)]

    @property
    def head(self) -> Cell:
        return self.cell(self.length - 1)

    @property
    def approach(self) -> Cell:
        return self.cell(-1)

    @property
    def landing(self) -> Cell:
        return self.cell(self.length)

    @property
    def facing(self) -> str:
        return FACINGS[self.side]

    @property
    def region(self) -> Region:
        (top, left), (bottom, right) = sorted([self.foot, self.head])
        return Region(top, left, bottom + 1, right + 1)

    @property
    def places(self) -> list[Place]:
        """Its cells on its own storey, and then those of its stairwell."""
        return [(storey, *cell) for storey in (self.storey, self.storey + 1) for cell in self.cells]

    def touches(self, storey: int) -> bool:
        return storey in (self.storey, self.storey + 1)

    def entry_on(self, storey: int) -> Cell:
        """The cell from which it is entered, on one of the two storeys that it touches."""
        return self.approach if storey == self.storey else self.landing

    @property
    def walk(self) -> list[Place]:
        """From the approach to the landing. The head comes twice, once for each storey."""
        below = [(self.storey, *cell) for cell in (self.approach, *self.cells)]
        return [*below, (self.storey + 1, *self.head), (self.storey + 1, *self.landing)]

    @property
    def thing(self) -> Thing:
        """The `stairs` thing that stands for it in a level or a map."""
        if self.length == USUAL_LENGTH:
            return Thing(STAIRS, self.foot, self.facing)
        return Thing(STAIRS, self.foot, self.facing, length=self.length)


class Links(NamedTuple):
    """`level.links`: all that placing one storey needs to know of the others. A Level on its own has the defaults."""

    number: int = 0
    above: TileGrid | None = None
    below: TileGrid | None = None
    up: CellTable[Flight] = CellTable()  # each cell of the flights that stand on this storey
    wells: CellTable[Flight] = CellTable()  # each cell of the stairwells in its floor
    drops: CellTable[bool] = CellTable()  # its pits that lead to the storey below; any other pit leads nowhere
    holes: CellTable[bool] = CellTable()  # the drops of the storey above, which are holes in this one's ceiling
    landings: CellTable[bool] = CellTable()  # the cells from which its stairs are entered, up or down


def describe_cell(cell: tuple[int, ...]) -> str:
    """A (row, col) or a (storey, row, col), for a message."""
    *storey, row, col = cell
    return f"{row},{col} on storey {storey[0]}" if storey else f"{row},{col}"


def flight_table(flights: list[Flight]) -> CellTable[Flight]:
    return CellTable.of((cell, flight) for flight in flights for cell in flight.cells)
