"""A table of signs and a legend give a map. Every form of file that has signs comes through here."""

from collections.abc import Mapping

import numpy as np

from scene3d.level.cell_table import CellTable
from scene3d.level.styles import Style
from scene3d.level.tile import EMPTY, FLOOR, cells_of
from scene3d.maps.advice import doubts, unknown_signs
from scene3d.maps.blanks import BLANK_MARK, blank_doubts, outside
from scene3d.maps.conventions import conventions_for, usual_legend
from scene3d.maps.inner_signs import inner_doubts, reread
from scene3d.maps.legends import as_options
from scene3d.maps.meanings import Legend, Meaning, write_meaning
from scene3d.maps.sign_table import BLANK, SignTable
from scene3d.maps.sketch import ROUTE, Sketch

_ROUTE_SIGN = "+"


def interpret(table: SignTable, given: Legend, ending: str = "", is_ours: bool = False) -> Sketch:
    """`given` overrules the conventions, and they the usual signs. A map that we saved follows no convention."""
    counts, notes = table.counts(), list(table.notes)
    legend = dict(usual_legend(table.form))
    is_typed = not is_ours and table.form != "movingai"
    if is_typed:
        notes += _follow_conventions(legend, counts, given, ending)
    legend |= given
    if unknown := [sign for sign in counts if sign not in legend and sign != BLANK]:
        raise unknown_signs(table, unknown, legend)
    marks = np.array([_mark(sign, legend, given) for sign in table.signs], np.uint8)[table.codes]
    if is_typed:
        notes += reread(table, marks, given)
    if BLANK in counts and BLANK not in legend:
        marks[outside(marks)] = EMPTY
    sketch = Sketch.from_marks(marks)
    if not is_ours:
        notes += doubts(table, sketch.tiles, legend, given)
    if is_typed:
        notes += inner_doubts(table, sketch.tiles, given)
        notes += blank_doubts(table, sketch.tiles) if BLANK in counts and BLANK not in legend else []
    return sketch._replace(placed=(_placed(table, legend),), notes=tuple(notes))


def _follow_conventions(legend: dict[str, Meaning], counts: Mapping[str, int], given: Legend, ending: str) -> list[str]:
    """Adds them to `legend`, and says what that changed."""
    usual, authors = dict(legend), dict[str, str]()
    for name, own in conventions_for(counts, ending):
        legend |= own
        authors |= dict.fromkeys(own, name)
    changed = [sign for sign in authors if sign not in given and usual.get(sign) != legend[sign]]
    names = " and ".join(dict.fromkeys(authors[sign] for sign in changed))
    return [f"read as {names}: {as_options({sign: write_meaning(legend[sign]) for sign in changed})}"] * bool(changed)


def _mark(sign: str, legend: Legend, given: Legend) -> int:
    """A thing says nothing of whether the map draws its floor with blanks, and nor does a route."""
    if sign not in legend:
        return BLANK_MARK
    meaning = legend[sign]
    is_route = sign == _ROUTE_SIGN and sign not in given
    return ROUTE if meaning.mark == FLOOR and (is_route or meaning != Meaning()) else meaning.mark


def _placed(table: SignTable, legend: Legend) -> CellTable[Meaning]:
    meanings = [legend.get(sign, Meaning()) for sign in table.signs]
    says_more = np.array([bool(meaning.specs) or meaning.style != Style() for meaning in meanings])
    if not says_more.any():
        return CellTable()
    chosen = says_more[table.codes]
    return CellTable(cells_of(chosen), table.codes[chosen], meanings)
