"""The part of a Level that says what is where. Rooms and solutions are worked out from it."""

from collections.abc import Iterable

from numpy.typing import ArrayLike

from scene3d.level.cell_table import CellTable
from scene3d.level.checks import check_floor_cell
from scene3d.level.ends import Ends
from scene3d.level.region import Cell
from scene3d.level.styles import Style
from scene3d.level.things import Thing, Things, as_table, check_places
from scene3d.level.tile_grid import TileGrid


class LevelContents(TileGrid):
    """Tiles, with a start, a goal, things and styles on them."""

    def __init__(
        self,
        grid: ArrayLike,
        start: Cell | None,
        goal: Cell | None,
        things: Iterable[Thing],
        styles: CellTable[Style] | None,
    ) -> None:
        super().__init__(grid)
        self._ends = Ends(
            self._base,
            None if start is None else check_floor_cell(start, self._base, "start"),
            None if goal is None else check_floor_cell(goal, self._base, "goal"),
        )
        self._things = check_places(as_table(things), self._base)
        self._styles = styles or CellTable()

    @property
    def start(self) -> Cell:
        return self._ends.start

    @property
    def goal(self) -> Cell:
        return self._ends.goal

    @property
    def given_ends(self) -> tuple[Cell | None, Cell | None]:
        """The start and the goal, each None if the level was left to find it."""
        return self._ends.given

    @property
    def things(self) -> Things:
        """A sequence, in reading order."""
        return self._things

    @property
    def styles(self) -> CellTable[Style]:
        """The cells for which a map has picked a model, set a room's kind, or asked for nothing to be added."""
        return self._styles
