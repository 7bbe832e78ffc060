"""Things: names on cells. What one looks like is the theme's business."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, overload

import numpy as np

from scene3d.arguments import check_choice, check_name, check_number, check_numbers, is_number, shown
from scene3d.errors import Scene3DError
from scene3d.level.cell_table import CellTable
from scene3d.level.checks import check_floor_cell, check_pair
from scene3d.level.region import Cell
from scene3d.level.tile import FLOOR, Grid

FACINGS = ("north", "east", "south", "west")
DOOR, KEY, COIN, STAIRS, PIT = "door", "key", "coin", "stairs", "pit"
PICKUPS = KEY, COIN
NO_OFFSET = (0.0, 0.0, 0.0)
MAP_WORDS = ("thing", "wall", "floor", "room", "bare", "at")  # in a map's legend these are not properties
LOCK_WORDS = ("key", "keys", "lock", "locked")
DEEPEST_PROPERTY = 16  # lists and tables, one inside another
MAX_OFFSET = 4  # cells
MIN_SCALE, MAX_SCALE = 0.01, 100
_INTEGER_RANGE, _FLOAT_RANGE = (-(2**63), 2**63 - 1), (-1e308, 1e308)  # what TOML can hold


class ThingSpec(NamedTuple):
    """All of a thing but its cell. Things that are alike share one."""

    name: str
    facing: str | None = None
    offset: tuple[float, ...] = NO_OFFSET
    scale: float = 1.0
    key: str | None = None  # a key's own name, or the name of the key that opens a door
    properties: str = "{}"  # as JSON, which cannot be changed and can be compared


@dataclass(frozen=True, init=False, repr=False)
class Thing:
    """A name on a (row, col) cell. Other keywords are its properties; a door's `key` names the key that it needs.

    `facing` is "north", "east", "south" or "west". `offset` is x east, y up and z north, in cells.
    """

    cell: Cell
    spec: ThingSpec

    def __init__(
        self,
        name: str,
        cell: Cell,
        /,
        facing: str | None = None,
        *,
        offset: Sequence[float] = NO_OFFSET,
        scale: float = 1.0,
        **properties: Any,
    ) -> None:
        vars(self).update(spec=make_spec(name, facing, offset, scale, properties), cell=check_pair(cell, "cell"))

    @classmethod
    def of(cls, cell: Cell, spec: ThingSpec) -> "Thing":
        thing = object.__new__(cls)
        vars(thing).update(cell=cell, spec=spec)
        return thing

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def facing(self) -> str | None:
        """None where it turns to fit: a door to its doorway, and anything else away from the wall."""
        return self.spec.facing

    @property
    def offset(self) -> tuple[float, ...]:
        return self.spec.offset

    @property
    def scale(self) -> float:
        return self.spec.scale

    @property
    def properties(self) -> dict[str, Any]:
        """A copy: a thing never changes."""
        return json.loads(self.spec.properties)

    def __repr__(self) -> str:
        keywords = "".join(f", {name}={value!r}" for name, value in keywords_of(self.spec).items())
        return f"Thing({self.name!r}, {self.cell}{keywords})"


class Things(Sequence[Thing]):
    """A level's things, in reading order."""

    def __init__(self, table: CellTable[ThingSpec]) -> None:
        self.table = table

    def __len__(self) -> int:
        return len(self.table)

    def __iter__(self) -> Iterator[Thing]:
        return (Thing.of(cell, spec) for cell, spec in self.table)

    @overload
    def __getitem__(self, index: int) -> Thing: ...
    @overload
    def __getitem__(self, index: slice) -> list[Thing]: ...
    def __getitem__(self, index: int | slice) -> Thing | list[Thing]:
        if isinstance(index, slice):
            return [self[number] for number in range(len(self))[index]]
        row, col = self.table.cells[index].tolist()
        return Thing.of((row, col), self.table.values[self.table.indices[index]])

    def __contains__(self, thing: object) -> bool:
        return isinstance(thing, Thing) and thing.spec in self.table.at(thing.cell)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self)) if len(self) <= 20 else f"<{len(self):,} things>"

    def at(self, cell: Cell) -> list[Thing]:
        return [Thing.of(cell, spec) for spec in self.table.at(cell)]

    @cached_property
    def doors(self) -> CellTable[ThingSpec]:
        return self.table.where(lambda spec: spec.name == DOOR)

    @cached_property
    def locked_doors(self) -> CellTable[ThingSpec]:
        return self.doors.where(lambda spec: spec.key)

    @cached_property
    def pickups(self) -> CellTable[ThingSpec]:
        return self.table.where(lambda spec: spec.name in PICKUPS)

    @cached_property
    def pits(self) -> CellTable[ThingSpec]:
        return self.table.where(lambda spec: spec.name == PIT)


def make_spec(
    name: Any, facing: Any = None, offset: Any = NO_OFFSET, scale: Any = 1.0, properties: dict[str, Any] | None = None
) -> ThingSpec:
    name = check_name(name, "a thing's name")
    properties = properties or {}
    if name.lower() in (DOOR, *PICKUPS, STAIRS, PIT):
        name = name.lower()
    if name == DOOR and (mistyped := [word for word in properties if word != KEY and word.lower() in LOCK_WORDS]):
        raise Scene3DError(f'"{mistyped[0]}" does not lock a door; write key = "gold", with the name of its key')
    if reserved := [word for word in MAP_WORDS if word in properties]:
        raise Scene3DError(f'a thing cannot have the property "{reserved[0]}", as maps use that word; choose another')
    key = None
    if name == KEY:
        key = properties.get("key", KEY)
    elif name == DOOR:
        key = properties.get("key")
    facing = None if facing is None else check_choice(facing, "facing", FACINGS)
    offset = check_numbers(offset, "offset", "x", "y", "z")
    return ThingSpec(
        name,
        facing,
        tuple(check_number(part, "offset", -MAX_OFFSET, MAX_OFFSET) for part in offset),
        check_number(scale, "scale", MIN_SCALE, MAX_SCALE),
        None if key is None else check_name(key, "key"),
        json.dumps({word: _storable(value, word) for word, value in properties.items()}, sort_keys=True),
    )


def keywords_of(spec: ThingSpec) -> dict[str, Any]:
    """What `Thing` or a map's legend needs besides the name."""
    own = {word: getattr(spec, word) for word in ("facing", "offset", "scale")}
    changed = {word: value for word, value in own.items() if value != ThingSpec._field_defaults[word]}
    return changed | json.loads(spec.properties)


def check_thing(thing: Any) -> Thing:
    if not isinstance(thing, Thing):
        raise Scene3DError(f'expected a Thing, such as Thing("coin", (1, 2)); got {shown(thing)}')
    return thing


def as_table(things: Iterable[Thing]) -> CellTable[ThingSpec]:
    if isinstance(things, Things):
        return things.table
    if not isinstance(things, Iterable):
        raise Scene3DError(f'things must be a list, such as [Thing("coin", (1, 2))]; got {shown(things)}')
    return CellTable.of((thing.cell, thing.spec) for thing in map(check_thing, things))


def _storable(value: Any, label: str, depth: int = 0) -> Any:
    """The value in a form that both a map's TOML and an export's JSON can hold."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, bool) or _is_text(value) or (isinstance(value, int) and is_number(value, *_INTEGER_RANGE)):
        return value
    if not isinstance(value, int) and is_number(value, *_FLOAT_RANGE):
        return float(value)
    if depth < DEEPEST_PROPERTY and isinstance(value, list | tuple):
        return [_storable(item, label, depth + 1) for item in value]
    if depth < DEEPEST_PROPERTY and isinstance(value, dict) and all(map(_is_text, value)):
        return {word: _storable(item, label, depth + 1) for word, item in value.items()}
    raise Scene3DError(
        f'the property "{label}" must be text, a number, true or false, or a list or table of those; got {shown(value)}'
    )


def _is_text(value: object) -> bool:
    """Half of a surrogate pair cannot be saved."""
    return isinstance(value, str) and value.encode(errors="replace").decode() == value


def check_places(table: CellTable[ThingSpec], tiles: Grid) -> Things:
    """The things, once it is clear that each stands on floor and that no cell has two doors."""
    things = Things(table)
    if not len(table):
        return things
    is_inside = np.asarray(((table.cells >= 0) & (table.cells < tiles.shape)).all(axis=1))
    is_on_floor = is_inside.copy()
    is_on_floor[is_inside] = tiles[tuple(table.cells[is_inside].T)] == FLOOR
    if not is_on_floor.all():
        astray = things[int(is_on_floor.argmin())]
        check_floor_cell(astray.cell, tiles, f"the {astray.name} at")
    doors = things.doors.cells
    doubled = doors[1:][(doors[1:] == doors[:-1]).all(axis=1)]
    if len(doubled):
        raise Scene3DError("the cell {},{} has two doors; leave one out".format(*doubled[0]))
    return things
