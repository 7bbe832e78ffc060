"""Maps drawn with lines: `+--+`, `o---o`, box characters or underscores.

In a maze each post, wall and room becomes a cell. In any other drawing each character does.
"""

import re
import unicodedata
from math import ceil

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.level.tile import Mask
from scene3d.maps.meanings import Legend
from scene3d.maps.sign_table import BLANK, SignTable
from scene3d.maps.typed.lines import Line, common_indent, to_table

_BOX = re.compile("[\u2500-\u257f]")  # any box-drawing character
_NO_POSTS = re.compile(r" +(-+)( \1)+")  # a top wall such as " -- -- --"
_TOP_WALL = re.compile(r"\s*([+oO][- ]|[.,]?\s*_|[-.|]?--)")  # how one begins: with a post, an underscore or dashes
_JUNCTION = re.compile("[\u250c-\u254b\u2552-\u2570\u2574-\u257f]")  # box characters other than straight lines
_WALL, _FLOOR = "|", "."
_PLAIN = BLANK + ".*\N{MIDDLE DOT}\N{LIGHT SHADE}"
_WIDEST_ROOM = 8  # characters from post to post, where the posts between are not drawn
_MIN_PLAN_WALL = 5  # characters; a shorter wall with a blank in it is a slip or a style, as in + - +
_DOTTED = 0.5  # share of the inside that is dots, in a plan that draws its floor
_COMPACT = 0.75  # share of the lines that have a junction, in a maze that has no lines for its rooms


def is_drawn(lines: list[Line], legend: Legend) -> bool:
    if not lines or not legend.keys().isdisjoint("|-"):
        return False
    if _BOX.search(lines[0].text):
        return legend.keys().isdisjoint(_BOX.findall(lines[0].text))
    top = lines[0].text[:200]
    is_wall = bool(_TOP_WALL.match(top) or _NO_POSTS.fullmatch(lines[0].text))
    return is_wall and any("|" in line.text for line in lines)


def read_drawn(lines: list[Line]) -> SignTable:
    if "_" in lines[0].text and "-" not in lines[0].text:
        lines = _from_underscores(lines)
    elif _NO_POSTS.fullmatch(lines[0].text):
        lines = _with_posts(lines)
    elif _is_compact(lines):
        lines = _with_room_rows(lines)
    table = to_table(lines, "drawing")
    post = next((sign for sign in "oO" if lines[0].text.lstrip().startswith(sign)), "+")
    strokes = np.array([_stroke(sign, post) for sign in table.signs])
    posts, across, down = ((strokes == stroke)[table.codes] for stroke in "+-|")
    is_boxed = bool(_BOX.search(lines[0].text))
    rows = _post_lines((posts | across if is_boxed else posts).any(axis=1))
    cols = _post_lines((posts | down if is_boxed else posts).any(axis=0))
    ink = posts | across | down
    signs = [_WALL, *(BLANK if stroke else sign for sign, stroke in zip(table.signs, strokes, strict=True))]
    drawing = table._replace(codes=np.where(ink, 0, table.codes.astype(np.uint16) + 1), signs=signs)  # 0 is _WALL
    dots = np.array([sign == _FLOOR for sign in signs])[drawing.codes]
    is_one_room = rows.sum() <= 2 and cols.sum() <= 2
    is_plan = is_one_room or dots.sum() > _DOTTED * (~ink).sum()
    if not is_plan and _alternates(rows) and _alternates(cols) and not _has_doorways(ink, rows, cols):
        return _as_maze(drawing, rows, cols)
    if not is_plan and not is_boxed and not rows[-1] and _alternates(cols):
        raise Scene3DError(f"line {lines[-1].number}: posts and rooms must take turns, with posts first and last")
    return drawing._replace(notes=() if is_plan else ("the lines form no even maze, so each character is a cell",))


def _stroke(sign: str, post: str) -> str:
    """A dash, a bar, a plus for a post, or nothing for what is no line."""
    if _BOX.match(sign):
        name = unicodedata.name(sign)
        is_straight = " AND " not in name and name.endswith(("HORIZONTAL", "VERTICAL"))
        if not is_straight:
            return "+"
        return "-" if name.endswith("HORIZONTAL") else "|"
    if sign in ("+", post):
        return "+"
    return sign if sign in "-|" else ""


def _post_lines(has_post: Mask) -> Mask:
    """With those in between that show no post, where all lie at one pitch."""
    places = np.flatnonzero(has_post)
    pitch = int(np.gcd.reduce(np.diff(places))) if len(places) > 2 else 0
    if 1 < pitch <= _WIDEST_ROOM:
        has_post[places[0] : places[-1] : pitch] = True
    return has_post


def _alternates(has_post: Mask) -> bool:
    """Whether lines of posts and of rooms alternate, with posts first and last."""
    return bool(has_post[0] and has_post[-1] and not (has_post[1:] & has_post[:-1]).any())


def _cell_starts(has_post: Mask) -> np.ndarray:
    """Along one axis, the first character of each cell: every post, and what follows one."""
    return np.flatnonzero(has_post | np.roll(has_post, 1))


def _has_doorways(ink: Mask, post_rows: Mask, post_cols: Mask) -> bool:
    """Whether a wall breaks off between two posts, as in a floor plan. As one cell, it would close the gap."""
    for walls, posts, shortest_wall in (ink[:, post_cols], post_rows, 2), (ink[post_rows].T, post_cols, _MIN_PLAN_WALL):
        firsts = _cell_starts(posts)
        is_broken = np.logical_or.reduceat(walls, firsts) & ~np.logical_and.reduceat(walls, firsts)
        if is_broken[np.diff(firsts, append=len(posts)) >= shortest_wall].any():
            return True
    return False


def _as_maze(drawing: SignTable, post_rows: Mask, post_cols: Mask) -> SignTable:
    """A post is one character, and a room all up to the next post. A sign outranks wall, and wall floor."""
    if (stray := (drawing.codes == 0) & ~post_rows[:, None] & ~post_cols).any():
        place = drawing.place(tuple(np.argwhere(stray)[0].tolist()))
        raise Scene3DError(f"{place}: this wall is not between two posts; line it up with them")
    rows, cols = _cell_starts(post_rows), _cell_starts(post_cols)
    signs = [_FLOOR, _WALL, *(sign for sign in drawing.signs[1:] if sign not in _PLAIN)]
    ranks = np.array([signs.index(sign) if sign in signs else 0 for sign in drawing.signs], np.uint16)[drawing.codes]
    codes = np.maximum.reduceat(np.maximum.reduceat(ranks, rows, axis=0), cols, axis=1)
    ranks[ranks <= signs.index(_WALL)] = len(signs)  # so that the lowest is that of a sign, where there is one
    lowest = np.minimum.reduceat(np.minimum.reduceat(ranks, rows, axis=0), cols, axis=1)
    codes[::2, ::2] = signs.index(_WALL)
    maze = SignTable(codes, signs, "drawing", lambda cell: drawing.place((int(rows[cell[0]]), int(cols[cell[1]]))))
    if (crowded := lowest < codes).any():
        cell = tuple(np.argwhere(crowded)[0].tolist())
        both = f"{signs[lowest[cell]]!r} and {signs[codes[cell]]!r}"
        raise Scene3DError(
            f"{maze.place(cell)}: {both} share one cell; keep one, and give it all meanings in a --legend"
        )
    return maze


def _with_posts(lines: list[Line]) -> list[Line]:
    """For a drawing that leaves its posts blank."""
    indent, pitch = lines[0].text.index("-") - 1, len(lines[0].text.split()[0]) + 1
    drawn: list[Line] = []
    for number, text in lines:
        is_walls = not text.strip(" -")
        if not is_walls and "+" not in drawn[-1].text:  # a line of no walls is blank, and so was dropped
            drawn.append(Line(number, "+".rjust(indent + 1)))
        signs = list(text + BLANK)
        signs[indent::pitch] = "+" * len(signs[indent::pitch])
        drawn.append(Line(number, "".join(signs).rstrip() if is_walls else text))
    return drawn


def _from_underscores(lines: list[Line]) -> list[Line]:
    """As a drawing with posts. An underscore is the wall below its room, so each line makes two."""
    indent = common_indent([line for line in lines if "|" in line.text])
    pitch = _underscore_pitch([line.text[indent:] for line in lines])
    longest = max(len(line.text) for line in lines) - indent
    width = ceil((longest - 1) / pitch) * pitch + 1  # whole rooms, and the last post
    to_table(lines, "drawing")  # refuses a size past the limit, before the rows are filled up
    drawn = []
    for place, (number, text) in enumerate(lines):
        text = text[indent:].ljust(width)
        below = list(re.sub("[^_]", BLANK, text).replace("_", "-"))
        below[::pitch] = "+" * len(below[::pitch])
        if place > 0:  # the first line is only the top wall
            drawn.append(Line(number, re.sub("[_.,]", BLANK, text)))
        drawn.append(Line(number, "".join(below)))
    return drawn


def _underscore_pitch(texts: list[str]) -> int:
    """The widest at which each bar stands on a post, and each room has a whole wall below it or none."""
    bar_columns = {found.start() for text in texts for found in re.finditer(r"\|", text)}
    apart = int(np.gcd.reduce(list(bar_columns)))
    for pitch in range(min(apart, _WIDEST_ROOM), 2, -1):
        rooms = (text[first : first + pitch - 1] for text in texts for first in range(1, len(text), pitch))
        if apart % pitch == 0 and all(room.count("_") in (0, len(room)) for room in rooms):
            return pitch
    return 2


def _is_compact(lines: list[Line]) -> bool:
    """Whether every line is a row of posts, so that the rooms lie between the lines."""
    has_only_lines = all(re.fullmatch("[ \u2500-\u257f]*", line.text) for line in lines)
    with_junctions = sum(bool(_JUNCTION.search(line.text)) for line in lines)
    return has_only_lines and len(lines) > 2 and with_junctions >= _COMPACT * len(lines)


def _with_room_rows(lines: list[Line]) -> list[Line]:
    """Put a row of rooms between each two lines, with the walls that reach down from the upper one."""
    names = {sign: unicodedata.name(sign) for sign in map(chr, range(0x2500, 0x2580))}
    below = {ord(sign): "\u2502" if "DOWN" in name or "VERTICAL" in name else BLANK for sign, name in names.items()}
    return [each for line in lines for each in (line, Line(line.number, line.text.translate(below)))][:-1]
