"""Checks for the values in a TOML file. Each takes a value and its label, and gives the value that is used."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import islice
from math import inf
from typing import Any

from scene3d.arguments import check_number, is_whole, shown
from scene3d.errors import Scene3DError, nearest, suggest

Check = Callable[[Any, str], Any]
LONGEST_NAME = 1000
MOST_LISTED = 50  # choices in a message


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
        is_known = isinstance(value, str) and value.lower() in choices
        return check_name(value.lower() if is_known else value, label, choices)

    return check


def check_name(value: Any, label: str, choices: Collection[str]) -> str:
    """Exactly one of these."""
    if isinstance(value, str) and value in choices:
        return value
    if len(choices) <= MOST_LISTED or nearest(str(value), choices):
        advice = suggest(str(value), choices)
    else:
        advice = f"there are {len(choices)} to choose from, such as {', '.join(islice(choices, 3))}"
    raise Scene3DError(f"{label} cannot be {shown(value)}; {advice}")


def check_length(entries: Collection[Any], label: str, most: float) -> None:
    if len(entries) > most:
        raise Scene3DError(f"{label} can have at most {most} entries; got {len(entries)}")


def each(check: Check, most: float = inf) -> Check:
    """One value, or a list of at most so many."""

    def check_each(value: Any, label: str) -> tuple[Any, ...]:
        items = value if isinstance(value, list) else [value]
        check_length(items, label, most)
        return tuple(check(item, label) for item in items)

    return check_each


def several(check: Check) -> Check:
    """As `each`, but a value that comes twice counts once."""
    return lambda value, label: tuple(dict.fromkeys(each(check)(value, label)))


def exactly(length: int, check: Check, wanted: str) -> Check:
    """A list of so many values."""

    def check_all(value: Any, label: str) -> tuple[Any, ...]:
        if not isinstance(value, list) or len(value) != length:
            raise wrong(label, wanted, value)
        return tuple(check(item, label) for item in value)

    return check_all
