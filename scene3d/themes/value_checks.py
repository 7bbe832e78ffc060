"""Checks for the values in a TOML file. Each takes a value and its label, and gives the value that is used."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from scene3d.arguments import check_number, is_whole, shown
from scene3d.errors import Scene3DError, suggest

Check = Callable[[Any, str], Any]
LONGEST_NAME = 1000


def checked_table(
    table: Mapping[str, Any], keys: Mapping[str, Check], place: str, top_keys: Collection[str] = ()
) -> dict[str, Any]:
    """`place` follows each key in a message, as " in [look]" does. `top_keys` belong above the first table."""
    for key in table:
        if key not in keys:
            advice = "move it above the first table" if key in top_keys else suggest(key, keys)
            raise Scene3DError(f"unknown key {quoted(key)}{place}; {advice}")
    return {key: keys[key](value, key + place) for key, value in table.items()}


def quoted(name: str) -> str:
    """In double quotes, short, and on one line."""
    return '"' + shown(name).strip("'\"") + '"'


def wrong(label: str, wanted: str, value: Any) -> Scene3DError:
    return Scene3DError(f"{label} must be {wanted}; got {shown(value)}")


def of_type(kind: type, wanted: str) -> Check:
    def check(value: Any, label: str) -> Any:
        if not isinstance(value, kind):
            raise wrong(label, wanted, value)
        return value

    return check


text = of_type(str, "text in quotes")
switch = of_type(bool, "true or false")


def short_text(value: Any, label: str) -> str:
    """A name or a path, which messages quote in full."""
    if len(text(value, label)) > LONGEST_NAME:
        raise wrong(label, f"at most {LONGEST_NAME} characters long", value)
    return str(value)


def number(low: float, high: float) -> Check:
    return partial(check_number, low=low, high=high)


def whole(value: Any, label: str) -> int:
    if not is_whole(value):
        raise wrong(label, "a whole number with no quotes", value)
    return int(value)


def count(low: int, high: int) -> Check:
    return lambda value, label: int(check_number(whole(value, label), label, low, high))


def one_of(*choices: str) -> Check:
    """In any case."""

    def check(value: Any, label: str) -> str:
        if not isinstance(value, str) or value.lower() not in choices:
            raise Scene3DError(f"{label} cannot be {shown(value)}; {suggest(str(value), choices)}")
        return value.lower()

    return check


def several(check: Check) -> Check:
    """One value, or a list of them. One that comes twice counts once."""

    def check_each(value: Any, label: str) -> tuple[Any, ...]:
        return tuple(dict.fromkeys(check(item, label) for item in (value if isinstance(value, list) else [value])))

    return check_each


def exactly(length: int, check: Check, wanted: str) -> Check:
    """A list of so many values."""

    def check_all(value: Any, label: str) -> tuple[Any, ...]:
        if not isinstance(value, list) or len(value) != length:
            raise wrong(label, wanted, value)
        return tuple(check(item, label) for item in value)

    return check_all
