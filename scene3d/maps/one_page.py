"""The JSON that Watabou's One Page Dungeon exports: rectangles of floor, with doors, columns and notes."""

from math import floor
from typing import Any

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.level.cell_table import CellTable
from scene3d.level.checks import check_size
from scene3d.level.region import Cell
from scene3d.level.room_shapes import GivenRooms
from scene3d.level.things import make_spec
from scene3d.level.tile import EMPTY, FLOOR, WALL, count_around
from scene3d.maps.meanings import Meaning
from scene3d.maps.sketch import Sketch

# By a door's type. The others are gaps: 0 open, 2 narrow and 3 the way out.
_DOORS = {1: "plain", 4: "portcullis", 5: "double", 6: "secret", 7: "steel"}
_STAIRS_DOWN, _STAIRWELL = 8, 9
_CORNER = -0.5, 0, 0.5  # a column stands on the north-west corner of its cell
_MAX_OVERLAP = 8  # times the level's area that its rectangles may add up to


def is_one_page(document: dict[str, Any]) -> bool:
    return "rects" in document and "doors" in document


def read_one_page(document: dict[str, Any]) -> Sketch:
    rects = document["rects"]
    boxes = np.array([[int(rect[key]) for key in ("y", "x", "h", "w")] for rect in rects], np.int32).astype(np.int64)
    boxes[:, 2:] += boxes[:, :2]  # now top, left, bottom, right
    origin = boxes[:, :2].min(axis=0) - 1  # leaves room for the outer wall
    boxes -= np.tile(origin, 2)
    height, width = (boxes[:, 2:].max(axis=0) + 1).tolist()
    check_size(width, height)
    sides = boxes[:, 2:] - boxes[:, :2]
    if sides.min() < 1 or sides.prod(axis=1).sum() > _MAX_OVERLAP * width * height:
        raise Scene3DError("its rectangles are empty, or lie on top of each other; export the dungeon again")
    is_floor = np.zeros((height, width), bool)
    for rect, (top, left, bottom, right) in zip(rects, boxes.tolist(), strict=True):
        is_floor[top:bottom, left:right] |= _disc(bottom - top, right - left) if rect.get("rotunda") else True

    def cell_at(point: dict[str, Any]) -> Cell | None:
        row, col = floor(point["y"]) - int(origin[0]), floor(point["x"]) - int(origin[1])
        return (row, col) if 0 <= row < height and 0 <= col < width and is_floor[row, col] else None

    things = [(cell_at(point), meaning) for point, meaning in _things(document)]
    last_rooms = [_middle(rect) for rect in rects if rect.get("ending")]
    goals = [door for door in document["doors"] if door.get("type") == _STAIRS_DOWN] + last_rooms
    ends = {"start": cell_at({"x": 0, "y": 0}), "goal": cell_at(goals[0]) if goals else None}
    rooms = boxes[sides.min(axis=1) > 1]  # the others are corridors and doorways
    misplaced = sum(cell is None for cell, _ in things)
    notes = []
    if misplaced:
        notes.append(f"left out {misplaced} doors, columns or notes that are not on floor")
    if document.get("water"):
        notes.append("its water is plain floor")
    return Sketch(
        np.where(is_floor, FLOOR, np.where(count_around(is_floor), WALL, EMPTY)).astype(np.uint8),
        placed=(CellTable.of((cell, meaning) for cell, meaning in things if cell),),
        notes=tuple(notes),
        rooms=GivenRooms(rooms, np.arange(len(rooms))) if len(rooms) else None,
        ends={end: cell for end, cell in ends.items() if cell},
    )


def _things(document: dict[str, Any]) -> list[tuple[dict[str, Any], Meaning]]:
    found = [(column, make_spec("pillar", offset=_CORNER)) for column in document.get("columns", ())]
    for note in document.get("notes", ()):
        found.append((note["pos"], make_spec("note", properties={"text": note.get("text", "")})))
    for door in document["doors"]:
        if door.get("type") in _DOORS:
            found.append((door, make_spec("door", properties={"kind": _DOORS[door["type"]]})))
        elif door.get("type") in (_STAIRS_DOWN, _STAIRWELL):
            found.append((door, make_spec("stairs")))
    return [(point, Meaning(specs=(spec,))) for point, spec in found]


def _middle(rect: dict[str, Any]) -> dict[str, Any]:
    return {"x": rect["x"] + rect["w"] // 2, "y": rect["y"] + rect["h"] // 2}


def _disc(height: int, width: int) -> np.ndarray:
    """The cells whose middles lie in the ellipse that fills a rectangle."""
    down, across = ((np.arange(side) + 0.5) / side * 2 - 1 for side in (height, width))
    return down[:, None] ** 2 + across**2 <= 1
