"""A level as a grid of signs, and the appendix that says what they cannot."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from scene3d.level.cell_table import CellTable
from scene3d.level.level import Level
from scene3d.level.region import Cell, Region
from scene3d.level.styles import Style, combined
from scene3d.level.tile import FLOOR, Grid, rectangles
from scene3d.maps.appendix import Appendix
from scene3d.maps.marking import MarkedStorey
from scene3d.maps.meanings import GOAL, MARKS, ROUTE, START, Meaning

SYMBOLS = ".#~SG+"  # by mark: floor, wall, empty, start, goal and route
SPARE_SYMBOLS = "ABCDFHIJKLMNOQRTUVWYZabcdfhijklmnoqrtuvwyz23456789$&!?^<>/"  # they mean nothing without a legend
FIRST_LEGEND_MARK = len(SYMBOLS)


class Signs(NamedTuple):
    marks: Grid  # from FIRST_LEGEND_MARK on, an index into the legend
    appendix: Appendix

    def rows(self) -> list[str]:
        symbols = (SYMBOLS + "".join(self.appendix.legend)).encode()
        table = bytes.maketrans(bytes(range(len(symbols))), symbols)
        return [row.tobytes().translate(table).decode() for row in self.marks]


def plain_marks(storey: MarkedStorey) -> Grid:
    """The tiles, the ends and the route."""
    marks = storey.level.tiles.copy()
    if storey.route is not None:
        marks[storey.route[:, 0], storey.route[:, 1]] = ROUTE
    for end, cell in reversed(storey.ends.items()):
        if storey.level.tiles[cell] == FLOOR:  # an end that was walled in stays a wall
            marks[cell] = MARKS[end]
    return marks


def to_signs(storey: MarkedStorey) -> Signs:
    """The commonest meanings get a sign each. The others, and what is on the start or the goal, are listed by cell."""
    level, marks = storey.level, plain_marks(storey)
    legend: dict[str, Meaning] = {}
    listed: list[tuple[list[Cell], Meaning]] = []
    for meaning, cells in sorted(_meanings(level).groups(), key=lambda group: -len(group[1])):
        has_sign = ~np.isin(marks[tuple(cells.T)], (START, GOAL)) & (len(legend) < len(SPARE_SYMBOLS))
        if has_sign.any():
            marks[tuple(cells[has_sign].T)] = FIRST_LEGEND_MARK + len(legend)
            legend[_spare_symbol(meaning, legend)] = meaning
        if not has_sign.all():
            listed.append((cells[~has_sign].tolist(), meaning))
    return Signs(marks, Appendix(legend, tuple(listed), listed_rooms(level), _hidden_ends(storey, marks)))


def _meanings(level: Level) -> CellTable[Meaning]:
    """One for each cell that has things or a style. Most such cells have one thing alone, and need no loop."""
    things = level.things.table
    shares_with_next = (things.cells[1:] == things.cells[:-1]).all(axis=1)
    is_alone = np.ones(len(things), bool)
    is_alone[:-1] &= ~shares_with_next
    is_alone[1:] &= ~shares_with_next
    if len(level.styles):
        is_alone &= ~level.styles.mask(level.region)[tuple(things.cells.T)]
    alone = things.take(is_alone)
    specs = defaultdict(list)
    for cell, spec in things.take(~is_alone):
        specs[cell].append(spec)
    styles: dict[Cell, Style] = {}
    for cell, style in level.styles:
        styles[cell] = combined(styles[cell], style) if cell in styles else style
    others = (
        (cell, Meaning(int(level.tiles[cell]), tuple(specs[cell]), styles.get(cell, Style())))
        for cell in {*specs, *styles}
    )
    singles = CellTable(alone.cells, alone.indices, [Meaning(FLOOR, (spec,)) for spec in alone.values])
    return CellTable.joined([singles, CellTable.of(sorted(others, key=lambda entry: entry[0]))])


def _spare_symbol(meaning: Meaning, legend: dict[str, Meaning]) -> str:
    """A letter of its name, where one is free."""
    name = meaning.specs[0].name if meaning.specs else meaning.style.wall or meaning.style.floor or ""
    preferred = name[:1].upper() + name[:1].lower() + SPARE_SYMBOLS
    return next(symbol for symbol in preferred if symbol in SPARE_SYMBOLS and symbol not in legend)


def listed_rooms(level: Level) -> tuple[list[Region], ...] | None:
    """Each room's rectangles; None if a reader would find the same rooms by itself."""
    if level.rooms.can_be_found():
        return None
    rooms = []
    for room in level.rooms:
        top, left, _, _ = room.bounds
        areas = rectangles(room.mask(room.bounds)) + np.array([top, left, top, left])
        rooms.append([Region(*area) for area in areas.tolist()])
    return tuple(rooms)


def _hidden_ends(storey: MarkedStorey, marks: Grid) -> dict[str, Cell]:
    """The ends that no sign shows. On a start with no way out, a reader finds the goal there by itself."""
    level, ends = storey.level, dict(storey.ends)
    if marks[level.goal] == START and (level.window(Region.around(level.start, 1)) == FLOOR).sum() == 1:
        ends.pop("goal", None)
    return {end: cell for end, cell in ends.items() if marks[cell] != MARKS[end]}
