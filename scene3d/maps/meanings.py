"""What a sign in a map can stand for, and how that is written in TOML."""

from collections.abc import Mapping
from typing import Any

from scene3d.arguments import check_choice, check_name, shown
from scene3d.errors import Scene3DError
from scene3d.level.styles import Style
from scene3d.level.things import FACINGS, NO_OFFSET, ThingSpec, keywords_of, make_spec
from scene3d.level.tile import EMPTY, FLOOR, WALL
from scene3d.maps.sketch import GOAL, START
from scene3d.maps.sketch import Meaning as Meaning

MARKS = {"floor": FLOOR, "wall": WALL, "empty": EMPTY, "start": START, "goal": GOAL}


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
    """What `read_meaning` takes."""
    style = meaning.style
    parts: list[Any] = [{"thing": s.name, **keywords_of(s)} if _needs_table(s) else s.name for s in meaning.specs]
    parts += [{word: name} for word in ("wall", "floor", "room", "heading") if (name := getattr(style, word))]
    parts += [{"bare": True}] * style.bare + [{"bare": "room"}] * style.bare_room
    if meaning.mark != FLOOR and not style.wall:
        parts.insert(0, next(word for word, mark in MARKS.items() if mark == meaning.mark))
    return parts[0] if len(parts) == 1 else parts or "floor"


def _needs_table(spec: ThingSpec) -> bool:
    return bool(keywords_of(spec)) or spec.name.lower() in MARKS


def _read_style(table: dict[str, Any]) -> dict[str, Any]:
    style: dict[str, Any] = {word: check_name(table[word], word) for word in ("wall", "floor", "room") if word in table}
    bare = table.get("bare", False)
    if not (isinstance(bare, bool) or bare == "room"):
        raise Scene3DError(f'bare must be true for the cell, or "room" for its room; got {shown(bare)}')
    if bare:
        style["bare_room" if bare == "room" or "room" in table else "bare"] = True
    return style


def _read_thing(table: dict[str, Any]) -> list[ThingSpec]:
    rest = {word: value for word, value in table.items() if word not in ("wall", "floor", "room", "bare")}
    if not rest:
        return []
    if "thing" not in rest:
        raise Scene3DError(f'"{next(iter(rest))}" belongs to a thing; add its name, such as thing = "door"')
    facing = rest.pop("facing", None)
    facing = facing.lower() if isinstance(facing, str) else facing
    return [make_spec(rest.pop("thing"), facing, rest.pop("offset", NO_OFFSET), rest.pop("scale", 1.0), rest)]
