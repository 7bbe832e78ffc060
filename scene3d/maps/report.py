"""A level as the JSON object that `scene3d generate --json` prints, and back."""

import json
from typing import Any

from scene3d.level import Building, Level
from scene3d.level.checks import MAX_SIDE, check_cell, check_seed
from scene3d.level.region import Cell, Region
from scene3d.level.things import Thing, make_spec
from scene3d.maps.appendix import Appendix
from scene3d.maps.interpreting import interpret
from scene3d.maps.marking import MarkedStorey, marked_storeys
from scene3d.maps.meanings import Legend, Meaning, read_meaning, write_meaning
from scene3d.maps.signs import Signs, plain_marks
from scene3d.maps.sketch import Sketch
from scene3d.maps.typed.lines import Line, to_table


def figures(level: Level | Building) -> dict[str, int | None]:
    storeys = [storey.level for storey in marked_storeys(level)]
    return {
        "route_length": None if level.route is None else len(level.route) - 1,
        "dead_ends": sum(len(storey.dead_ends) for storey in storeys),
        "junctions": sum(len(storey.junctions) for storey in storeys),
    }


def to_json(level: Level | Building, route: bool) -> str:
    report = {name: getattr(level, name) for name in ("width", "height", "seed", "start", "goal")} | figures(level)
    report["solution_length"] = None if level.solution is None else len(level.solution) - 1
    storeys = marked_storeys(level, route)
    if isinstance(level, Level):
        return json.dumps(report | _contents(storeys[0]))
    fields = "storey", "facing", "cells", "approach", "landing"
    report["stairs"] = [{name: getattr(flight, name) for name in fields} for flight in level.flights]
    report["storeys"] = [{"seed": storey.level.seed, **storey.ends, **_contents(storey)} for storey in storeys]
    return json.dumps(report)


def _contents(storey: MarkedStorey) -> dict[str, Any]:
    level = storey.level
    return {
        "rows": Signs(plain_marks(storey), Appendix()).rows(),
        "rooms": [
            {"kind": room.kind, "cells": room.cells.tolist(), "doorways": room.doorways.tolist()}
            for room in level.rooms
        ],
        "things": list(map(_thing_as_json, level.things)),
        "styles": [
            {"cell": cell, "has": write_meaning(Meaning(int(level.tiles[cell]), (), style))}
            for cell, style in level.styles
        ],
    }


def storeys_in(document: dict[str, Any]) -> list[dict[str, Any]]:
    """The report of each storey, if this is the report of a building."""
    storeys = document.get("storeys")
    is_building = isinstance(storeys, list) and all(isinstance(each, dict) and is_report(each) for each in storeys)
    return document["storeys"] if is_building else []


def is_report(document: dict[str, Any]) -> bool:
    return isinstance(document.get("rows"), list) and not document.keys().isdisjoint(("route_length", "seed", "things"))


def _thing_as_json(thing: Thing) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in ("name", "cell", "facing", "offset", "scale", "properties")}


def read_report(report: dict[str, Any], legend: Legend) -> tuple[Sketch, Appendix]:
    lines = [Line(number, row) for number, row in enumerate(report["rows"][: MAX_SIDE + 1], 1)]
    sketch = interpret(to_table(lines, "text"), legend, is_literal=True)
    shape, cells = sketch.tiles.shape, []
    for thing in report.get("things", ()):
        spec = make_spec(*(thing[name] for name in ("name", "facing", "offset", "scale", "properties")))
        cells.append(([check_cell(thing["cell"], shape, "cell")], Meaning(specs=(spec,))))
    for style in report.get("styles", ()):
        cells.append(([check_cell(style["cell"], shape, "cell")], read_meaning(style["has"])))
    rooms = tuple(_areas(room["cells"], shape) for room in report["rooms"]) if report.get("rooms") else None
    ends: dict[str, Cell] = {end: check_cell(report[end], shape, end) for end in ("start", "goal") if end in report}
    return sketch._replace(seed=check_seed(report.get("seed", 0))), Appendix({}, tuple(cells), rooms, ends)


def _areas(listed: Any, shape: tuple[int, ...]) -> list[Region]:
    """Each cell as a rectangle of its own."""
    return [Region.around(check_cell(cell, shape, "a room's cell")) for cell in listed]
