"""Which lines of a text are the map: not its title, the words below it, or a second map."""

import re
from collections import Counter
from itertools import takewhile

from scene3d.errors import Scene3DError
from scene3d.maps.conventions import usual_legend
from scene3d.maps.meanings import Legend
from scene3d.maps.typed.lines import Line, left_out_note, usual_spacing

_SAMPLE_LINES, _SAMPLE_LENGTH = 200, 200  # no more lines of a map, and characters of a line, are looked at
_COMMON = 0.08  # share of a map's characters, from which a letter is one of its signs
# A line of one to four numbers, such as a size or a cell. A long one of only 0 and 1, such as 111, is a row.
_FIGURES = re.compile(r"(?![01]{3}$|[01]$)\d{1,3}|\d{1,2}( +|, ?)\d{1,2}|(?![01 ]+$)\d{1,4}( +\d{1,4}){1,3}")
_MAX_FIGURES = 8  # lines of them on each side
_ASIDE = re.compile(r"; |// |(\w+ ?= ?)?(\"{3}|'{3})")  # a comment, or the quotes round a map in a program
_SOLID = 0.6  # share of a row that is one sign, for it to be an outer wall


def without_titles(lines: list[Line], legend: Legend, is_ours: bool) -> tuple[list[Line], tuple[str, ...]]:
    """The rows, and a note of the rest. If all look like titles they stay, to be refused by name."""
    if not lines:
        return lines, ()
    body, known = typical_lines(lines), {*usual_legend("text"), *legend, " "}
    counts = Counter("".join(line.text[:_SAMPLE_LENGTH] for line in body).replace(" ", ""))
    signs = {*legend, *(sign for sign, count in counts.items() if count >= _COMMON * counts.total())}

    def is_words(place: int, inner: int) -> bool:
        """`inner` is the line beside it, on the side of the map."""
        line, text = lines[place], lines[place].text.strip()[:_SAMPLE_LENGTH]
        if set(text) <= known and (is_ours or not legend.keys().isdisjoint(text)):
            return False
        if _ASIDE.match(text) and text[0] not in signs:
            return True
        beside = lines[inner]
        lines_up = abs(line.number - beside.number) == 1 and len(line.text) == len(beside.text) == len(body[0].text)
        if lines_up and sum(sign in known and not sign.isalnum() for sign in text.replace(" ", "")) >= 2:
            return False  # a row with a word in it, which has to be explained
        return _is_prose(text, signs, known) or (not lines_up and _is_label(line, beside, body))

    first, last = 0, len(lines) - 1
    while first < last and (is_words(first, first + 1) or _is_size(lines, first) or _is_underline(lines, first)):
        first += 1
    while first < last and is_words(last, last - 1):
        last -= 1
    if first == last and _is_prose(lines[first].text.strip()[:_SAMPLE_LENGTH], set(), known):
        return lines, ()
    rows = lines[first : last + 1]
    for place in range(first + 2, last - 1):
        text = lines[place].text[:_SAMPLE_LENGTH]
        above = lines[place - 1]
        follows_a_map = len(text) != len(above.text[:_SAMPLE_LENGTH]) and _is_solid(above)
        if follows_a_map and is_words(place, place - 1):  # it is the title of the next
            raise _several_maps(rows[0], lines[place + 1])
    return rows, (*left_out_note(lines[:first], "a title"), *left_out_note(lines[last + 1 :], "words below the map"))


def without_size_lines(lines: list[Line]) -> tuple[list[Line], tuple[str, ...]]:
    """Without the lines of a few numbers, in which many programs give a map's size and its ends."""
    width = len(lines[len(lines) // 2].text.strip()) if len(lines) > 3 else 0

    def is_figures(line: Line) -> bool:
        text = line.text.strip()
        is_shorter_than_a_row = 3 * len(text) < 2 * width
        return is_shorter_than_a_row and bool(_FIGURES.fullmatch(text))

    first = len(list(takewhile(is_figures, lines[:_MAX_FIGURES])))
    end = len(lines) - len(list(takewhile(is_figures, reversed(lines[-_MAX_FIGURES:]))))
    if end - first < 3:
        return lines, ()
    return lines[first:end], left_out_note(lines[:first] + lines[end:], "figures; --start and --goal set the ends")


def typical_lines(lines: list[Line]) -> list[Line]:
    """Some of those with the commonest length. They are the map's, whatever else the file holds."""
    lengths = Counter(len(line.text) for line in reversed(lines))
    usual = lengths.most_common(1)[0][0]
    return [line for line in lines if len(line.text) == usual][-_SAMPLE_LINES:]


def check_one_map(lines: list[Line]) -> tuple[str, ...]:
    """Refuses maps that stand below one another. A mere blank line within one gets a note."""
    usual = usual_spacing(lines)
    gaps = [place for place in range(1, len(lines)) if lines[place].number - lines[place - 1].number > usual]
    for place in gaps:
        if _are_two_maps(lines, place):
            raise _several_maps(lines[0], lines[place])
    if not gaps:
        return ()
    return (f"left out the blank line above line {lines[gaps[0]].number}; if two maps meet there, give each a file",)


def _are_two_maps(lines: list[Line], place: int) -> bool:
    """Whether one map ends above this line and another begins: by their outer walls, or by their widths."""
    if not 2 <= place <= len(lines) - 2:
        return False
    before, above, below, after = lines[place - 2 : place + 2]
    if len(before.text) == len(above.text) != len(below.text) == len(after.text):
        return True
    are_closed = 2 < place < len(lines) - 2 and _is_solid(above) and _is_solid(below)
    repeats_top = above.text == lines[0].text == below.text
    return are_closed and (repeats_top or _are_outer_walls(above, below))


def _several_maps(first: Line, second: Line) -> Scene3DError:
    return Scene3DError(
        f"the file holds several maps, from lines {first.number} and {second.number}; give each a file of its own, "
        'or a heading such as "storey 0"'
    )


def _is_solid(line: Line) -> bool:
    """Whether a line is mostly one sign, as an outer wall is."""
    signs = re.sub(r"[\s,;\"]", "", line.text[:_SAMPLE_LENGTH])
    return len(signs) > 2 and Counter(signs).most_common(1)[0][1] >= _SOLID * len(signs)


def _are_outer_walls(*lines: Line) -> bool:
    """Whether these are outer walls: of one sign or of lines, with at most one gap each."""
    rows = [re.sub(r"[,;\"\t]", "", line.text[:_SAMPLE_LENGTH].strip()) for line in lines]
    return all(len(re.findall(rf"[^{re.escape(row[:1])}+\-\u2500-\u257f]+", row)) <= 1 for row in rows)


def _is_prose(text: str, signs: set[str], known: set[str]) -> bool:
    """Whether a line is mostly words. A row with a slip in it is not, and so gets its error."""
    if " " not in text and text[0] == text[-1] and text[0] in signs:
        return False
    words = [word for word in re.findall(r"[^\W_]+", text) if len(set(word)) > 1 and set(word) - known]
    letters = sum(letter not in signs and letter not in "xX01" for letter in "".join(words))
    return letters > 1 and 3 * letters >= len(text.replace(" ", ""))


def _is_label(line: Line, beside: Line, body: list[Line]) -> bool:
    """Such as `# 1` or `EGGS`: made of signs, but of another length than the outer wall that it stands by."""
    is_by_wall = len(body) > 1 and len(line.text) != len(beside.text) == len(body[0].text) and _is_solid(beside)
    strange = [word for word in re.findall(r"[^\W_]+", line.text[:_SAMPLE_LENGTH]) if not set(word) & set(beside.text)]
    is_heading = bool(re.fullmatch(r"\s*(#+|;|//)?\s*[\w ]+[.:]?", line.text[:_SAMPLE_LENGTH]))
    are_ends = all(len(word) == 1 and word.isalpha() for word in strange)  # as an S above the entrance is
    return is_by_wall and is_heading and not are_ends


def _is_size(lines: list[Line], place: int) -> bool:
    text = lines[place].text.strip()[:_SAMPLE_LENGTH]
    return bool(re.fullmatch(r"\d+([ ,;x]+\d+){0,7}", text)) and not re.search(r"\d", lines[-1].text)


def _is_underline(lines: list[Line], place: int) -> bool:
    """Dashes could also be a row, unless they match the line above or the map has no others."""
    text = lines[place].text
    if place == 0 or text == lines[place - 1].text:  # there is no title above it
        return False
    if not re.fullmatch(r"\s*(=+|-+)", text) or lines[place + 1].text.lstrip().startswith("|"):
        return False
    is_only_one = all("-" not in line.text for line in lines[place + 1 : place + _SAMPLE_LINES])
    return "=" in text or len(text) == len(lines[place - 1].text) or is_only_one
