"""Stands a level's things on their cells."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Building, Level, Region, Thing
from scene3d.level.things import DOOR, FACINGS, PICKUPS, PIT, STAIRS, ThingSpec
from scene3d.level.tile import FLOOR, WALL
from scene3d.placement.batch import Batch
from scene3d.placement.doors import place_doors
from scene3d.placement.layout import Layout
from scene3d.placement.sides import FACING_YAW, OUTWARD, STEPS, opposite
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

SOUTH_FIRST = np.array([2, 1, 3, 0])  # the sides that a thing would rather face, in order
MOST_SORTS = 1024
PICKUP_YAW = 65.0  # degrees; a key or a coin is flat, and so is edge-on neither along a wall nor from a corner


def folder_of(level: Level) -> Path | None:
    return level.source.parent if level.source else None


def prefab_of(sort: ThingSpec, level: Level, theme: Theme) -> Prefab | None:
    """None for a marker, and for what is built into the level: a pit, and the stairs of a building."""
    if _is_built_in(sort, level):
        return None
    return theme.stock.thing(sort.name, folder_of(level), sort.scale, sort.key)


def _is_built_in(sort: ThingSpec, level: Level) -> bool:
    return sort.name == PIT or (sort.name == STAIRS and bool(level.links.above or level.links.below))


def place_things(level: Level, theme: Theme, region: Region) -> Iterator[Batch]:
    around = _Surroundings(level, region)
    for sort, cells in level.things.table.within(region).groups():
        if sort.name == DOOR:
            yield from place_doors(level, theme, region, sort, cells)
        elif prefab := prefab_of(sort, level, theme):
            positions, yaw = around.pose(sort, cells, theme, prefab)
            yield Batch(prefab, cells, positions, yaw, tuple(Thing.of((row, col), sort) for row, col in cells.tolist()))


def solid_things(level: Level, theme: Theme, region: Region) -> NDArray[np.float64]:
    """(n, 2, 3): the low and the high corner of each thing in the region that has the property `solid`."""
    boxes = [np.empty((0, 2, 3))]
    for sort, cells in level.things.table.within(region).where(_is_solid).groups():
        if prefab := prefab_of(sort, level, theme):
            corners = Batch(prefab, cells, *_Surroundings(level, region).pose(sort, cells, theme, prefab)).corners()
            boxes.append(np.stack([corners.min(axis=1), corners.max(axis=1)], axis=1))
    return np.concatenate(boxes)


@lru_cache(MOST_SORTS)
def _is_solid(sort: ThingSpec) -> bool:
    return sort.name not in (DOOR, *PICKUPS) and json.loads(sort.properties).get("solid") is True


def place_markers(level: Level, theme: Theme) -> Iterator[tuple[Thing, NDArray[np.float64], float]]:
    """Each thing that the theme has no model for, with its position and yaw."""
    markers = level.things.table.where(lambda sort: sort.name != DOOR and not prefab_of(sort, level, theme))
    for sort, cells in markers.groups():
        around = _Surroundings(level, Region(*cells.min(axis=0), *(cells.max(axis=0) + 1)))
        for (row, col), position, yaw in zip(cells.tolist(), *around.pose(sort, cells, theme, None), strict=True):
            yield Thing.of((row, col), sort), position, float(yaw)


def missing_models(level: Level | Building, theme: Theme) -> list[str]:
    """A line for each name that finds no model. All the others are read, so a damaged one raises here."""
    if isinstance(level, Building):
        return list(dict.fromkeys(note for storey in level.storeys for note in missing_models(storey, theme)))
    table, folder, notes = level.things.table, folder_of(level), []
    markers: Counter[str] = Counter()
    for sort, count in zip(table.values, np.bincount(table.indices, minlength=len(table.values)).tolist(), strict=True):
        if count and sort.name != DOOR and not _is_built_in(sort, level) and not prefab_of(sort, level, theme):
            markers[sort.name] += count
    for name, count in markers.items():
        things = "1 thing is a marker" if count == 1 else f"{count} things are markers"
        notes.append(f'{theme.name} has no model for "{name}", so {things}: kept and exported, but not drawn')
    for style in level.styles.values:
        for role, picked, find in ("wall", style.wall, theme.stock.wall), ("floor", style.floor, theme.stock.floor):
            if picked and not find(picked, folder):
                notes.append(f'{theme.name} has no {role} "{picked}", so its own {role}s stand there')
    return list(dict.fromkeys(notes))


def models_named(level: Level | Building, theme: Theme) -> list[Path | None]:
    """The files of the theme's prefabs, and of the models that the level asks for."""
    if isinstance(level, Building):
        return [path for storey in level.storeys for path in models_named(storey, theme)]
    folder, styles = folder_of(level), level.styles.values
    prefabs = [prefab_of(sort, level, theme) for sort in level.things.table.values if sort.name != DOOR]
    prefabs += [theme.stock.floor(style.floor, folder) for style in styles if style.floor]
    prefabs += [prefab for style in styles if style.wall for prefab in theme.stock.wall(style.wall, folder) or ()]
    return [prefab.source for prefab in [*theme.prefabs, *prefabs] if prefab]


class _Surroundings:
    """What is on the four sides of cells in a region."""

    def __init__(self, level: Level, region: Region) -> None:
        self._level, self._window = level, region.grown(1)
        self._tiles = level.window(self._window)

    def pose(
        self, sort: ThingSpec, cells: NDArray[np.int64], theme: Theme, prefab: Prefab | None
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Positions and yaw. With no facing of its own, it has its back to a wall and its front to the floor."""
        if sort.facing:
            sides = np.full(len(cells), FACINGS.index(sort.facing))
        else:
            tiles = self._beside(self._tiles, cells)
            merit = (tiles == FLOOR) * 2 + (tiles[:, opposite(np.arange(4))] == WALL) * 3
            sides = SOUTH_FIRST[merit[:, SOUTH_FIRST].argmax(axis=1)]
        positions = Layout(self._level, theme).to_world(cells) + np.multiply(sort.offset, theme.cell_size)
        if prefab and prefab.on == "wall":
            positions -= OUTWARD[sides] * theme.cell_size * (1 - theme.wall_width / 2)
        return positions, FACING_YAW[sides] + PICKUP_YAW * (sort.name in PICKUPS)

    def _beside(self, values: NDArray[np.integer], cells: NDArray[np.int64]) -> NDArray[np.int64]:
        """(n, 4): the values to the north, east, south and west."""
        rows, cols = np.moveaxis(cells[:, None] - self._window[:2] + STEPS, -1, 0)
        return values[rows, cols].astype(np.int64)
