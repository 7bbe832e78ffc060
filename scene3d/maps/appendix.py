"""The TOML tables below a map's rows, or in a PNG's text: all that format 2 adds to format 1."""

import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from scene3d.arguments import check_choice
from scene3d.errors import Scene3DError, errors_in
from scene3d.level.checks import MAX_SIDE, check_cell, check_region
from scene3d.level.region import Cell, Region
from scene3d.maps.meanings import Meaning, read_meaning, write_meaning
from scene3d.toml_text import parse_toml

MAX_BYTES = 32 * 2**20
MAX_LEGEND_SIGNS = 200
_TABLES = ("legend", "cell", "room", "level")
_HEADING = re.compile(rf"^[ \t]*(\[\[?)[ \t]*({'|'.join(_TABLES)})[ \t]*(\]\]?)", re.MULTILINE | re.IGNORECASE)
# A key of one character that has no quotes, as in $ = "coin".
_BARE_SIGN = re.compile(r"""^[ \t]*([^\s"'])(?=[ \t]*=[ \t]*["'{[])""", re.MULTILINE)
_COMMENT = re.compile(r"#[ \t]*[^\W\d_]{2}[^#]*")  # it begins with a word, and has no more walls in it
_ANY_LEVEL = MAX_SIDE, MAX_SIDE


class Appendix(NamedTuple):
    legend: Mapping[str, Meaning] = MappingProxyType({})
    cells: tuple[tuple[list[Cell], Meaning], ...] = ()
    rooms: tuple[list[Region], ...] | None = None  # each one's rectangles; None leaves the rooms to be found
    ends: Mapping[str, Cell] = MappingProxyType({})  # a "start" or "goal" that no sign shows, as it is in a wall


def split_appendix(text: str) -> tuple[str, Appendix]:
    """The text above the first table, and the tables."""
    heading = _HEADING.search(text) if "[" in text else None
    if heading is None:
        return text, Appendix()
    if len(text) - heading.start() > MAX_BYTES:
        raise Scene3DError(f"the tables below the map take over {MAX_BYTES >> 20} MB, the limit")
    above, tables = text[: heading.start()], text[heading.start() :]
    tables = _HEADING.sub(lambda found: found[1] + found[2].lower() + found[3], tables)
    tables = _BARE_SIGN.sub(r"'\1'", tables)  # TOML wants quotes round a sign such as $, and takes # for a comment
    tables = re.sub(r"^```.*", "", tables, flags=re.MULTILINE)  # a Markdown fence
    try:
        document = parse_toml("\n" * above.count("\n") + tables)  # so that an error has the file's line number
    except ValueError as error:
        advice = 'the rows come first, and then lines such as T = "table"'
        raise Scene3DError(f"what follows {heading[0].strip()} is not valid TOML: {error}; {advice}") from None
    return _without_last_comments(above), _read(document)


def _without_last_comments(rows: str) -> str:
    """Comments may stand between the rows and the tables, if a blank line sets them apart from the rows."""
    lines = rows.rstrip().split("\n")
    end = len(lines)
    for place in reversed(range(len(lines))):
        if not lines[place].strip():
            end = place
        elif not _COMMENT.fullmatch(lines[place].strip()):
            break
    return "\n".join(lines[:end])


def to_toml(appendix: Appendix) -> str:
    lines = []
    if appendix.legend:
        lines += ["", "[legend]", *_pairs({sign: write_meaning(meaning) for sign, meaning in appendix.legend.items()})]
    if appendix.ends:
        lines += ["", "[level]", *_pairs(appendix.ends)]
    for cells, meaning in appendix.cells:
        at = cells[0] if len(cells) == 1 else cells
        lines += ["", "[[cell]]", *_pairs({"at": at, "has": write_meaning(meaning)})]
    if appendix.rooms is not None:
        for rectangles in appendix.rooms or [[]]:  # one empty room says that the level has none
            lines += ["", "[[room]]", *_pairs({"areas": rectangles})]
    text = "".join(f"{line}\n" for line in lines)
    if len(text) > MAX_BYTES:
        raise Scene3DError(f"the level's rooms and things need over {MAX_BYTES >> 20} MB of tables, a map's limit")
    return text


def check_legend_size(signs: Mapping[str, Any]) -> None:
    if len(signs) > MAX_LEGEND_SIGNS:
        raise Scene3DError(
            f"the legend has {len(signs)} signs; the limit is {MAX_LEGEND_SIGNS}, so use [[cell]] for the rest"
        )


def read_legend(signs: Mapping[str, Any]) -> dict[str, Meaning]:
    check_legend_size(signs)
    meanings = {}
    for sign, value in signs.items():
        with errors_in(f"the legend's {sign!r:.20}"):
            meanings[sign] = read_meaning(value)
    return meanings


def _read(document: dict[str, Any]) -> Appendix:
    for name in document:
        check_choice(name, "table", _TABLES)
    meanings = read_legend(_table_named(document, "legend"))
    cells, rooms = [], []
    for number, table in _tables_named(document, "cell"):
        with errors_in(f"[[cell]] {number}"):
            cells.append(_read_cell(table))
    for number, table in _tables_named(document, "room"):
        with errors_in(f"[[room]] {number}"):
            rooms.append(_read_room(table))
    with errors_in("[level]"):
        ends = _table_named(document, "level")
        ends = {check_choice(end, "key", ("start", "goal")): check_cell(ends[end], _ANY_LEVEL, end) for end in ends}
    return Appendix(meanings, tuple(cells), tuple(rooms) if "room" in document else None, ends)


def _read_cell(table: dict[str, Any]) -> tuple[list[Cell], Meaning]:
    if table.keys() != {"at", "has"}:
        raise Scene3DError('needs just two lines, such as at = [3, 4] and has = "table"')
    return [check_cell(cell, _ANY_LEVEL, "at") for cell in _as_list_of_lists(table["at"])], read_meaning(table["has"])


def _read_room(table: dict[str, Any]) -> list[Region]:
    if table.keys() != {"areas"}:
        raise Scene3DError('needs just areas = [[top, left, bottom, right]]; a cell\'s { room = "kind" } sets its kind')
    return [check_region(area).clipped(Region(0, 0, *_ANY_LEVEL)) for area in _as_list_of_lists(table["areas"])]


def _as_list_of_lists(value: Any) -> list[Any]:
    """A list of lists as it is, and one list as the only one."""
    return value if isinstance(value, list) and all(isinstance(item, list) for item in value) else [value]


def _table_named(document: dict[str, Any], name: str) -> dict[str, Any]:
    if not isinstance(table := document.get(name, {}), dict):
        raise Scene3DError(f"write [{name}] with single brackets")
    return table


def _tables_named(document: dict[str, Any], name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    tables = document.get(name, [])
    return enumerate(tables if isinstance(tables, list) else [tables], 1)


def _pairs(table: Mapping[str, Any]) -> list[str]:
    return [f"{key if re.fullmatch('[A-Za-z_]+', key) else inline(key)} = {inline(table[key])}" for key in table]


def inline(value: Any) -> str:
    """A value as TOML on one line, as a person would type it. tomli_w spreads tables and lists over many."""
    import tomli_w

    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return str(value) if type(value) is int else tomli_w.dumps({"v": value}).removeprefix("v = ").rstrip("\n")
