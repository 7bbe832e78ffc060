"""Maps of several storeys: where one ends and the next begins, and how their sketches are put together."""

import re
from collections.abc import Callable, Mapping
from itertools import pairwise
from statistics import mode

from scene3d.errors import Scene3DError, errors_in
from scene3d.level.checks import MAX_STOREYS, check_size
from scene3d.level.things import STAIRS, make_spec
from scene3d.maps.meanings import Legend, Meaning
from scene3d.maps.sketch import Sketch

STOREY_NAME = r"(?:storey|story)[ \t_-]*(\d{1,3})"  # of a heading, or of a Tiled group
_HEADING = re.compile(rf"^[ \t\[#=*-]*{STOREY_NAME}[ \t\]:=*-]*\r?$", re.MULTILINE | re.IGNORECASE)
_GAP = re.compile(r"(?<=\S)[ \t\r]*\n(?:[ \t\r]*\n)+")
USUAL_STAIRS = dict.fromkeys("<>", Meaning(specs=(make_spec(STAIRS),)))  # only in a map of several storeys
MIN_ROWS = 3  # by which a storey is told from a title


def heading(number: int) -> str:
    return f"storey {number}"


def headed_parts(text: str) -> dict[int, str]:
    """The text below each heading, by the storey's number."""
    if not re.search(STOREY_NAME, text, re.IGNORECASE):
        return {}
    found = list(_HEADING.finditer(text))
    numbers = [int(match[1]) for match in found]
    if len(set(numbers)) < len(numbers):
        raise Scene3DError("two storeys have the same number; count them from the bottom up")
    check_size(1, 1, len(found))
    if not found:
        return {}
    ends = [match.start() for match in found[1:]] + [len(text)]
    _check_title(text[: found[0].start()], text[found[0].end() : ends[0]])
    parts = (_part_with_line_numbers(text, match.end(), end) for match, end in zip(found, ends, strict=True))
    return dict(zip(numbers, parts, strict=True))


def _check_title(title: str, first_part: str) -> None:
    """What stands above the first heading is left out, so it must not be rows or a legend."""
    lines = [line.strip() for line in title.splitlines()]
    if "[legend]" in lines:
        raise Scene3DError("[legend] is above the first storey's heading; put it below the rows")
    widths = [len(line.strip()) for line in first_part.splitlines() if line.strip()]
    if widths and list(map(len, lines)).count(mode(widths)) >= MIN_ROWS:
        raise Scene3DError(f'the first map has no heading; give every storey one, such as "{heading(0)}"')


def unheaded_parts(rows: str, legend: Legend) -> dict[int, str]:
    """Maps of one size with blank lines between them are storeys, from the bottom up, if the first has stairs."""
    meanings = {**USUAL_STAIRS, **legend}
    signs = [sign for sign, meaning in meanings.items() if any(spec.name == STAIRS for spec in meaning.specs)]
    if not any(sign in rows for sign in signs):
        return {}
    cuts = [0, *(gap.end() for gap in _GAP.finditer(rows.rstrip())), len(rows)]
    if not 2 < len(cuts) <= MAX_STOREYS + 1:
        return {}
    parts = [_part_with_line_numbers(rows, first, end) for first, end in pairwise(cuts)]
    sizes = {(len(lines), max(map(len, lines), default=0)) for lines in map(str.split, parts)}
    is_stack = len(sizes) == 1 and min(sizes.pop()) >= MIN_ROWS and any(sign in parts[0] for sign in signs)
    return dict(enumerate(parts)) if is_stack else {}


def _part_with_line_numbers(text: str, first: int, end: int) -> str:
    """A part of the text, after enough blank lines for each of its lines to keep its number in the file."""
    return "\n" * text.count("\n", 0, first) + text[first:end]


def stacked(readers: Mapping[int, Callable[[], Sketch]]) -> Sketch:
    """The bottom storey's sketch, with the others `above` it and the notes of all."""
    sketches: list[Sketch] = []
    for number in sorted(readers):
        with errors_in(heading(number)):
            sketches.append(readers[number]())
        height, width = sketches[-1].tiles.shape
        check_size(width, height, len(readers))
    shared = [note for note in sketches[0].notes if all(note in sketch.notes for sketch in sketches)]
    own = [
        f"{heading(number)}: {note}"
        for number, sketch in zip(sorted(readers), sketches, strict=True)
        for note in sketch.notes
        if note not in shared
    ]
    unused = [sign for sign in sketches[0].unused_signs if all(sign in sketch.unused_signs for sketch in sketches)]
    return sketches[0]._replace(above=tuple(sketches[1:]), notes=(*shared, *own), unused_signs=tuple(unused))
