"""Checksums of what a release gave, which every later one must give too, on every platform."""

import hashlib
import json

import numpy as np

import scene3d

STRUCTURE = ("wall", "core", "floor", "ceiling")


def checksum(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def level_checksum(level):
    return checksum([level.tiles.tolist(), level.start, level.goal, level.seed])


def structure_checksum(level, theme):
    """Of which wall and floor stands on each cell, where and how it is turned."""
    rows = [
        (batch.role, batch.prefab.name, *cell, *position, yaw)
        for batch in scene3d.place(level, theme)
        if batch.role in STRUCTURE
        for cell, position, yaw in zip(
            batch.cells.tolist(),
            np.rint(batch.positions * 100).astype(int).tolist(),
            np.rint(batch.yaw).astype(int).tolist(),
            strict=True,
        )
    ]
    return checksum(sorted(rows))


def contents(level):
    """What format 2 holds beyond the tiles, as JSON has it: for each storey, its things and the kinds of its rooms."""
    return [
        {
            "checksum": level_checksum(storey),
            "things": sorted(
                f"{thing.name} {thing.cell} {thing.facing} {dict(thing.properties)}" for thing in storey.things
            ),
            "rooms": sorted(room.kind for room in storey.rooms),
        }
        for storey in (level.storeys if isinstance(level, scene3d.Building) else [level])
    ]
