"""What a sign in a map can stand for, and how that is written in TOML."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from scene3d.arguments import check_choice, check_name, shown
from scene3d.errors import Scene3DError
from scene3d.level.styles import Style
from scene3d.level.things import FACINGS, NO_OFFSET, ThingSpec, keywords_of, make_spec
from scene3d.level.tile import EMPTY, FLOOR, WALL

START, GOAL, ROUTE = 3, 4, 5  # a *mark* is a tile or one of these, which stand on floor
MARKS = {"floor": FLOOR, "wall": WALL, "empty": EMPTY, "start": START, "goal": GOAL}
ROUTE_SIGN = "+"  # floor on which a route is marked
MARK_NAMES = {mark: word for word, mark in MARKS.items()}
STYLE_WORDS = "wall", "floor", "room", "bare"  # the keys of a legend's table that describe the cell, and not a thing


class Meaning(NamedTuple):
    """What a sign stands for."""

    mark: int = FLOOR  # a tile, START or GOAL
    specs: tuple[ThingSpec, ...] = ()  # of the things on the cell
    style: Style = Style()

    @property
    def has_thing_or_style(self) -> bool:
        return bool(self.specs) or self.style != Style()


PLAIN_FLOOR, PLAIN_WALL = Meaning(FLOOR), Meaning(WALL)

Legend = Mapping[str, Meaning]


def read_meaning(value: Any) -> Meaning:
    """From a word, a table, or a list of those for all that is on one cell."""
    marks: set[int] = set()
    specs: list[ThingSpec] = []
    style: dict[str, Any] = {}
    for part in value if isinstance(value, list | tuple) else [value]:
        if isinstance(part, str) and part.lower() in MARKS:
            marks.add(MARKS[part.lower()])
        elif isinstance(part, str):
            specs.append(make_spec(part))
        elif isinstance(part, dict) and part.keys() == {"heading"}:
            style["heading"] = check_choice(part["heading"], "heading", FACINGS)
        elif isinstance(part, dict):
            style |= _read_style(part)
            specs += _read_thing(part)
        else:
            raise Scene3DError(f'must be a name in quotes, or a table such as {{ thing = "door" }}; got {shown(part)}')
    if "wall" in style:
        marks.add(WALL)
    if marks & {START, GOAL}:
        marks.discard(FLOOR)
    needs_floor = specs or style.keys() & {"floor", "room", "bare_room"}
    if len(marks) > 1 or (needs_floor and marks & {WALL, EMPTY}):
        raise Scene3DError("a cell is one of wall, floor, empty, start and goal, and things and rooms need floor")
    return Meaning(marks.pop() if marks else FLOOR, tuple(specs), Style(**style))


def write_meaning(meaning: Meaning) -> Any:
    """The inverse of `read_meaning`."""
    style = meaning.style
    parts: list[Any] = []
    if meaning.mark != FLOOR and not style.wall:
        parts.append(MARK_NAMES[meaning.mark])
    parts += [{"thing": spec.name, **keywords_of(spec)} if _needs_table(spec) else spec.name for spec in meaning.specs]
    parts += [{word: name} for word in ("wall", "floor", "room", "heading") if (name := getattr(style, word))]
    if style.bare:
        parts.append({"bare": True})
    if style.bare_room:
        parts.append({"bare": "room"})
    if not parts:
        return "floor"
    return parts[0] if len(parts) == 1 else parts


def _needs_table(spec: ThingSpec) -> bool:
    return bool(keywords_of(spec)) or spec.name.lower() in MARKS


def _read_style(table: dict[str, Any]) -> dict[str, Any]:
    style: dict[str, Any] = {word: check_name(table[word], word) for word in ("wall", "floor", "room") if word in table}
    bare = table.get("bare", False)
    if not (isinstance(bare, bool) or bare == "room"):
        raise Scene3DError(f'bare must be true for the cell, or "room" for its room; got {shown(bare)}')
    if bare:
        is_whole_room = bare == "room" or "room" in table
        style["bare_room" if is_whole_room else "bare"] = True
    return style


def _read_thing(table: dict[str, Any]) -> list[ThingSpec]:
    rest = {word: value for word, value in table.items() if word not in STYLE_WORDS}
    if not rest:
        return []
    if "thing" not in rest:
        raise Scene3DError(f'"{str(next(iter(rest)))[:80]}" belongs to a thing; add its name, such as thing = "door"')
    facing = rest.pop("facing", None)
    facing = facing.lower() if isinstance(facing, str) else facing
    return [make_spec(rest.pop("thing"), facing, rest.pop("offset", NO_OFFSET), rest.pop("scale", 1.0), rest)]
