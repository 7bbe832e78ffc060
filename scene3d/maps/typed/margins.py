"""What is typed beside a map's rows: their numbers, remarks, or the bars of a Markdown table."""

import re

from scene3d.maps.meanings import Legend
from scene3d.maps.typed.lines import Line, counts_up, left_out_note
from scene3d.maps.typed.titles import typical_lines

_MAX_RULERS = 3  # lines: hundreds, tens and units
_MIN_BARS = 4  # in each line of a Markdown table, which then has three columns
_NUMBERED = re.compile(r" {0,8}(\d{1,6})[:|]? ")
# Two blanks, an arrow or a comment sign, and then a word.
_REMARK = re.compile(r"( {2}| ?(<-|←|//| [#;] )).{0,40}?[a-z]{3}")


def without_numbers(lines: list[Line]) -> tuple[list[Line], tuple[str, ...]]:
    """Without the number before each row, and the ruler above them."""
    top = 0
    while top < min(_MAX_RULERS, len(lines)) and re.fullmatch(r"[\d ]+", lines[top].text):
        top += 1
    labels = [found for line in lines[top:] if (found := _NUMBERED.match(line.text))]
    numbers = [int(found[1]) for found in labels]
    if len(numbers) != len(lines) - top or not counts_up(list(map(str, numbers))):
        return lines, ()
    is_aligned = len({found.end() for found in labels}) == 1 or len({len(line.text) for line in lines[top:]}) == 1
    widest = max(found.end() for found in labels)
    rows = [
        Line(number, text[widest if is_aligned else found.end() :])
        for (number, text), found in zip(lines[top:], labels, strict=True)
    ]
    return rows, (*left_out_note(lines[:top], "the numbers of the columns"), "left out the numbers of the rows")


def without_remarks(lines: list[Line], legend: Legend) -> tuple[list[Line], tuple[str, ...]]:
    """Without words that stand apart, to the right of a whole row."""
    body = typical_lines(lines) if lines else []
    if len(body) < 2:
        return lines, ()
    width, walls = len(body[0].text), {line.text[-1] for line in body}

    def has_remark(text: str) -> bool:
        if not _REMARK.match(text, width) or text[width - 1] not in walls:
            return False
        return not re.search("[a-z]{3}", text[:width]) and not set(text[width:].strip()) <= legend.keys()

    remarks = {number: text[width:].strip() for number, text in lines if has_remark(text)}
    rows = [Line(number, text[:width] if number in remarks else text) for number, text in lines]
    return rows, left_out_note([Line(*each) for each in remarks.items()], "remarks", "the words beside ")


def without_bars(lines: list[Line], legend: Legend) -> list[Line]:
    """A Markdown table as CSV. Any other lines stay as they are."""
    if "|" in legend or not all(line.text[0] == line.text[-1] == "|" for line in lines):
        return lines
    has_header_rule = len(lines) > 1 and not lines[1].text.strip("|-: ")
    rows = [lines[0], *lines[2:]] if has_header_rule else lines
    bars = {line.text.count("|") for line in rows}
    if len(bars) != 1 or min(bars) < _MIN_BARS or any(re.search(r"[,_]|--|\|\|", line.text) for line in rows):
        return lines
    return [Line(number, ",".join(map(str.strip, text[1:-1].split("|")))) for number, text in rows]
