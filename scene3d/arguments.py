"""The kinds of argument that public functions take. Each check gives the clean value, or says what is wrong.

Cells, regions and seeds are in level/checks.py, and levels and themes in placement/arguments.py.
"""

import os
from collections.abc import Collection
from numbers import Integral, Real
from pathlib import Path
from typing import Any, cast

import numpy as np

from scene3d.errors import Scene3DError, suggest


def shown(value: object) -> str:
    """A value as an error message quotes it: short, and on one line."""
    return " ".join(repr(value).split())[:80]


def is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def is_number(value: Any, low: float = -1e12, high: float = 1e12) -> bool:
    """NaN is not one."""
    return isinstance(value, Real) and not isinstance(value, bool) and low <= cast(float, value) <= high


def check_number(value: Any, label: str, low: float, high: float) -> float:
    if not is_number(value, low, high):
        raise Scene3DError(f"{label} must be a number from {low:g} to {high:g}; got {shown(value)}")
    return float(value)


def check_numbers(value: Any, label: str, *parts: str) -> tuple[float, ...]:
    """A point or the like, with one number for each of the names in `parts`."""
    items = few_items(value)
    if len(items) != len(parts) or not all(map(is_number, items)):
        raise Scene3DError(f"{label} must be the numbers ({', '.join(parts)}); got {shown(value)}")
    return tuple(map(float, items))


def check_pixels(value: Any, label: str, low: int, high: int) -> tuple[int, int]:
    sides = few_items(value)
    if len(sides) != 2 or not all(is_whole(side) and low <= side <= high for side in sides):
        raise Scene3DError(f"{label} must be a width and a height from {low} to {high} pixels; got {shown(value)}")
    return int(sides[0]), int(sides[1])


def check_switch(value: Any, label: str) -> bool:
    if not isinstance(value, Integral | np.bool_) or value not in (0, 1):
        raise Scene3DError(f"{label} must be True or False; got {shown(value)}")
    return bool(value)


def check_choice(value: Any, label: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        word = " ".join(str(value).split())[:80]
        raise Scene3DError(f'unknown {label} "{word}"; {suggest(word, choices)}')
    return value


def check_name(value: Any, label: str) -> str:
    if not (isinstance(value, str) and value.strip() and value.isprintable()):
        raise Scene3DError(f"{label} must be a name, as text on one line; got {shown(value)}")
    return str(value)


def check_callback(value: Any, label: str) -> Any:
    if not (value is None or callable(value)):
        raise Scene3DError(f"{label} must be a function or None; got {shown(value)}")
    return value


def check_path(value: Any, label: str) -> Path:
    """`~` stands for the user's home folder."""
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(text, str) or not text or "\0" in text:
        raise Scene3DError(f"{label} must be a name or a path; got {shown(value)}")
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path.expanduser raises on an unknown user


def few_items(value: Any) -> list[Any]:
    """The items of a sequence of up to four, such as a point. Anything else gives an empty list."""
    try:
        return [] if isinstance(value, str | bytes) or len(value) > 4 else list(value)
    except TypeError:
        return []
