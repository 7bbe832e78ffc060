"""The start and the goal that a JSON object gives beside its grid."""

from typing import Any

import numpy as np

from scene3d.level.region import Cell
from scene3d.level.tile import FLOOR
from scene3d.maps.sketch import Sketch
from scene3d.maps.tiled.words import mark_word

_AXES = ("row", "col"), ("row", "column"), ("r", "c"), ("y", "x")


def end_keys(document: dict[str, Any]) -> dict[str, str]:
    """The key of the "start" and of the "goal", of those that it has."""
    words = {key: mark_word(key) for key, value in reversed(document.items()) if _cell(value, is_x_first=False)}
    return {word: key for key, word in words.items() if word in ("start", "goal")}


def with_ends(sketch: Sketch, document: dict[str, Any]) -> Sketch:
    """A bare pair is row, column, unless only x, y puts the ends on floor."""
    keys = end_keys(document)
    if not keys:
        return sketch
    names = " and ".join(repr(key[:20]) for key in reversed(keys.values()))
    height, width = sketch.tiles.shape

    def is_floor(row: int, col: int) -> bool:
        return 0 <= row < height and 0 <= col < width and sketch.tiles[row, col] == FLOOR

    for is_x_first, order in (False, "row, column"), (True, "x, y"):
        cells = {end: cell for end, key in keys.items() if (cell := _cell(document[key], is_x_first))}
        if all(is_floor(*cell) for cell in cells.values()):
            starts = np.array([cells["start"]], np.int32) if "start" in cells else sketch.starts
            goals = np.array([cells["goal"]], np.int32) if "goal" in cells else sketch.goals
            has_bare_pair = any(isinstance(document[key], list) for key in keys.values())
            notes = [f"read {names} as {order}; --start and --goal move them"] if has_bare_pair else []
            return sketch._replace(starts=starts, goals=goals, notes=(*sketch.notes, *notes))
    return sketch._replace(notes=(*sketch.notes, f"left out {names}, as not on floor; --start and --goal set the ends"))


def _cell(value: Any, is_x_first: bool) -> Cell | None:
    if isinstance(value, dict):
        value = next(([value[row], value[col]] for row, col in _AXES if row in value and col in value), None)
    elif isinstance(value, list) and is_x_first:
        value = value[::-1]
    is_pair = isinstance(value, list) and len(value) == 2 and all(type(part) is int for part in value)
    return (value[0], value[1]) if is_pair else None
