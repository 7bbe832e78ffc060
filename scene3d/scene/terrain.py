"""How high the ground of one storey is: its stairs, and its holes. Points are (x, z) in the World's own space."""

from functools import cached_property

from scene3d.level import Cell, Flight, Level, Region
from scene3d.placement import Layout
from scene3d.placement.heights import Stairway, stairways
from scene3d.themes.theme import Theme

Rects = list[list[float]]  # low x, low z, high x, high z
PIT_EDGE = 0.08  # cells of a pit's edge that a body can still stand on


class Terrain:
    def __init__(self, level: Level, theme: Theme) -> None:
        self._level, self._theme, self._layout = level, theme, Layout(level, theme)
        self._flights: dict[Cell, Flight] = dict([*level.links.up, *level.links.wells])
        self._stairways: dict[Flight, Stairway] = {}
        self._has_pits = bool(len(level.things.pits))
        self.is_flat = not (self._flights or self._has_pits)

    @cached_property
    def barred(self) -> frozenset[Cell]:
        """The floor that a walk across this storey keeps off."""
        return frozenset([*self._flights, *(cell for cell, _ in self._level.things.pits)])

    def stairway(self, flight: Flight) -> Stairway:
        if flight not in self._stairways:
            self._stairways[flight] = Stairway(flight, self._level, self._theme)
        return self._stairways[flight]

    def stairway_at(self, x: float, z: float) -> Stairway | None:
        """The stairs at that point, whether they lead up from this storey or down."""
        flight = self._flights.get(self._layout.to_cell(x, z)) if self._flights else None
        return None if flight is None else self.stairway(flight)

    def ground(self, x: float, z: float) -> float:
        """Measured from this storey's floor. Over a pit it is 0."""
        stairway = self.stairway_at(x, z)
        return stairway.height_at(x, z) - self._level.links.number * stairway.rise if stairway else 0.0

    def climb(self, x: float, z: float) -> int:
        """1 on the upper half of stairs that lead up, -1 on the lower half of those that lead down, and else 0."""
        if (stairway := self.stairway_at(x, z)) is None:
            return 0
        is_upper_half = stairway.along(x, z) > stairway.length / 2
        return stairway.flight.storey + int(is_upper_half) - self._level.links.number

    def is_pit(self, cell: Cell) -> bool:
        return self._has_pits and bool(self._level.things.pits.at(cell))

    def is_hole(self, x: float, z: float) -> bool:
        """Whether a body there has nothing to stand on."""
        if not self._has_pits:
            return False
        brink = PIT_EDGE * self._layout.cell_size
        return all(self.is_pit(self._layout.to_cell(x + a, z + b)) for a in (-brink, brink) for b in (-brink, brink))

    def rails(self, region: Region) -> Rects:
        """Thin walls around each flight, open at this storey's end. A body changes storey halfway along."""
        if not self._flights:
            return []
        boxes = []
        for each in stairways(self._level, self._theme, region):
            far_end = each.back if each.flight.storey == self._level.links.number else each.end_rail
            boxes += [*each.side_rails.tolist(), *far_end.tolist()]
        return boxes

    def pits(self, region: Region) -> Rects:
        corners = self._level.things.pits.within(region).cells.tolist()
        return [[*self._layout.from_grid(row + 1, col), *self._layout.from_grid(row, col + 1)] for row, col in corners]
