"""A table of signs and a legend give a map. Every form of file that has signs comes through here."""

from collections.abc import Mapping

import numpy as np

from scene3d.level.cell_table import CellTable
from scene3d.level.tile import EMPTY, FLOOR, cells_of
from scene3d.maps.advice import check_has_floor, glued_map_warnings, warnings_for
from scene3d.maps.blanks import BLANK_MARK, blank_warnings, outside
from scene3d.maps.conventions import conventions_for, usual_legend
from scene3d.maps.guessing import unknown_signs
from scene3d.maps.inner_signs import entrance_warnings, reinterpret, second_sign_warnings
from scene3d.maps.legends import as_options
from scene3d.maps.meanings import PLAIN_FLOOR, ROUTE, ROUTE_SIGN, Legend, Meaning, write_meaning
from scene3d.maps.sign_table import BLANK, SignTable
from scene3d.maps.sketch import Sketch


def interpret(table: SignTable, given: Legend, ending: str = "", is_literal: bool = False) -> Sketch:
    """`given` overrules the conventions, which overrule the usual signs.

    A map that `is_literal` follows no convention and gets no warning: we saved it, or its reader made the legend.
    """
    counts, notes = table.counts(), list(table.notes)
    usual = usual_legend(table.form)
    legend = dict(usual)
    may_guess = not is_literal and table.form != "movingai"
    if may_guess:
        notes += _follow_conventions(legend, counts, given, ending)
    legend |= given
    # Signs whose meaning was given or comes from a convention, so that no note doubts it.
    settled = {sign: meaning for sign, meaning in legend.items() if sign in given or usual.get(sign) != meaning}
    if unknown := [sign for sign in counts if sign not in legend and sign != BLANK]:
        raise unknown_signs(table, unknown, legend)
    marks = np.array([_mark(sign, legend, given) for sign in table.signs], np.uint8)[table.codes]
    if may_guess:
        notes += reinterpret(table, marks, given)
    has_plain_blanks = BLANK in counts and BLANK not in legend
    if has_plain_blanks:
        marks[outside(marks)] = EMPTY
    sketch = Sketch.from_marks(marks)
    if not is_literal:
        notes += warnings_for(table, sketch.tiles, legend, given)
    if may_guess:
        check_has_floor(table, sketch.tiles, given)
        notes += glued_map_warnings(table, sketch.tiles)
        notes += second_sign_warnings(table, sketch.tiles, legend, settled)
        notes += entrance_warnings(table, sketch, settled)
        if has_plain_blanks:
            notes += blank_warnings(table, sketch.tiles)
    return sketch._replace(placed=(_placed(table, legend),), notes=tuple(notes))


def _follow_conventions(legend: dict[str, Meaning], counts: Mapping[str, int], given: Legend, ending: str) -> list[str]:
    """Add those that suit the map to `legend`, and return a note of what that changed."""
    usual = dict(legend)
    convention_of: dict[str, str] = {}
    for name, own in conventions_for(counts, ending):
        legend |= own
        convention_of |= dict.fromkeys(own, name)
    changed = [sign for sign in convention_of if sign not in given and usual.get(sign) != legend[sign]]
    if not changed:
        return []
    names = " and ".join(dict.fromkeys(convention_of[sign] for sign in changed))
    return [f"read as {names}: {as_options({sign: write_meaning(legend[sign]) for sign in changed})}"]


def _mark(sign: str, legend: Legend, given: Legend) -> int:
    """Only plain floor gets FLOOR, which tells `outside` that blanks are not the floor. Other floor gets ROUTE."""
    if sign not in legend:
        return BLANK_MARK
    meaning = legend[sign]
    is_route = sign == ROUTE_SIGN and sign not in given
    return ROUTE if meaning.mark == FLOOR and (is_route or meaning != PLAIN_FLOOR) else meaning.mark


def _placed(table: SignTable, legend: Legend) -> CellTable[Meaning]:
    """The cells whose signs stand for a thing or a style."""
    meanings = [legend.get(sign, PLAIN_FLOOR) for sign in table.signs]
    says_more = np.array([meaning.has_thing_or_style for meaning in meanings])
    if not says_more.any():
        return CellTable()
    chosen = says_more[table.codes]
    return CellTable(cells_of(chosen), table.codes[chosen], meanings)
