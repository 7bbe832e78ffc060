"""The grid in a parsed JSON document of no known kind."""

import json
from collections.abc import Iterator
from typing import Any

from scene3d.errors import Scene3DError
from scene3d.maps.sign_table import SignTable
from scene3d.maps.typed.arrays import SEVERAL_ARRAYS, are_rows
from scene3d.maps.typed.json_ends import end_keys
from scene3d.maps.typed.lines import Line, to_table
from scene3d.maps.typed.table import read_table

_GRID_KEYS = "grid", "maze", "map", "tiles", "rows", "layout", "level", "cells", "walls", "data"


def grid_in_json(document: dict[str, Any]) -> SignTable:
    """The one array of rows that some program's JSON holds."""
    grids = dict(_grids(document))
    named = [key for key in grids if key.rpartition(".")[2].lower() in _GRID_KEYS]
    if len(keys := named or list(grids)) != 1:
        found = (
            f"it has several grids or maps ({', '.join(map(repr, keys[:5]))[:200]})"
            if keys
            else "it has no array of rows"
        )
        raise Scene3DError(
            f"is JSON of a kind that is not read as a map: {found}; "
            "save one grid as an array of rows, such as [[1, 1], [1, 0]], or as CSV"
        )
    rows = grids[keys[0]]
    if isinstance(rows[0], str):
        table = to_table([Line(number, row) for number, row in enumerate(rows, 1)], "text")
    elif are_rows(rows[0]):
        raise Scene3DError(SEVERAL_ARRAYS)
    else:
        texts = (json.dumps(row, ensure_ascii=False)[1:-1] for row in rows)
        table = read_table([Line(number, text) for number, text in enumerate(texts, 1)], ",", {})
    used = {keys[0].partition(".")[0], *end_keys(document).values()}
    others = [repr(key[:20]) for key in document if key not in used]
    note = f"read the grid {keys[0][:40]!r}"
    if others:
        note += f", and left out {', '.join(others[:8])}"
    return SignTable(table.codes, table.signs, table.form, notes=(note, *table.notes))


def _grids(value: Any, path: str = "") -> Iterator[tuple[str, list[Any]]]:
    """Each grid in a JSON value, with its path of keys."""
    if isinstance(value, list) and _is_grid(rows := list(map(_unwrapped, value))):
        yield path, rows
    elif isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(member, dict | list):
                yield from _grids(member, f"{path}.{key}"[-200:] if path else str(key)[-200:])


def _unwrapped(row: Any) -> Any:
    """Some put each row into an object of its own."""
    return next(iter(row.values())) if isinstance(row, dict) and len(row) == 1 else row


def _is_grid(rows: list[Any]) -> bool:
    """A list of pairs is one of cells, and a list of words one of names."""
    if len(rows) < 2:
        return False
    if all(isinstance(row, str) for row in rows):
        return len({len(row) for row in rows}) == 1 and len(rows[0]) > 2 and bool("".join(rows).strip())
    return all(
        isinstance(row, list) and len(row) > 2 and set(map(type, row)) <= {str, int, float, bool} for row in rows
    )
