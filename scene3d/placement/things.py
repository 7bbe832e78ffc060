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
from scene3d.placement.sides import EAST_SIDE, FACING_YAW, NORTH_SIDE, OUTWARD, SOUTH_SIDE, WEST_SIDE, beside, opposite
from scene3d.themes.library import library_of
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

SOUTH_FIRST = np.array([SOUTH_SIDE, EAST_SIDE, WEST_SIDE, NORTH_SIDE])  # the order in which ties are broken
WALL_BEHIND, FLOOR_AHEAD = 3, 2  # what each counts for, in choosing the side that a thing faces
CACHED_SPECS = 1024
PICKUP_YAW = 65.0  # degrees: a flat key or coin is then seen edge-on neither along a corridor nor from a corner


def folder_of(level: Level) -> Path | None:
    """Where its map file is, and so where the models that it names are looked for."""
    return level.source.parent if level.source else None


def prefab_of(spec: ThingSpec, level: Level, theme: Theme) -> Prefab | None:
    """None for a marker, and for what is built into the level: a pit, and the stairs of a building."""
    if _is_built_in(spec, level):
        return None
    return library_of(theme).thing(spec.name, folder_of(level), spec.scale, spec.key)


def _is_built_in(spec: ThingSpec, level: Level) -> bool:
    return spec.name == PIT or (spec.name == STAIRS and bool(level.links.above or level.links.below))


def place_things(level: Level, theme: Theme, region: Region) -> Iterator[Batch]:
    for spec, cells in level.things.table.within(region).groups():
        if spec.name == DOOR:
            yield from place_doors(level, theme, region, spec, cells)
        elif prefab := prefab_of(spec, level, theme):
            positions, yaw = _pose(level, theme, spec, cells, prefab)
            yield Batch(prefab, cells, positions, yaw, tuple(Thing.of((row, col), spec) for row, col in cells.tolist()))


def solid_things(level: Level, theme: Theme, region: Region) -> NDArray[np.float64]:
    """(n, 2, 3): the low and the high corner of each thing in the region that has the property `solid`."""
    boxes = [np.empty((0, 2, 3))]
    for spec, cells in level.things.table.within(region).where(_is_solid).groups():
        if prefab := prefab_of(spec, level, theme):
            corners = Batch(prefab, cells, *_pose(level, theme, spec, cells, prefab)).corners()
            boxes.append(np.stack([corners.min(axis=1), corners.max(axis=1)], axis=1))
    return np.concatenate(boxes)


@lru_cache(CACHED_SPECS)
def _is_solid(spec: ThingSpec) -> bool:
    return spec.name not in (DOOR, *PICKUPS) and json.loads(spec.properties).get("solid") is True


def place_markers(level: Level, theme: Theme) -> Iterator[tuple[Thing, NDArray[np.float64], float]]:
    """Each thing that the theme has no model for, with its position and yaw."""
    markers = level.things.table.where(lambda spec: spec.name != DOOR and not prefab_of(spec, level, theme))
    for spec, cells in markers.groups():
        for (row, col), position, yaw in zip(cells.tolist(), *_pose(level, theme, spec, cells, None), strict=True):
            yield Thing.of((row, col), spec), position, float(yaw)


def missing_models(level: Level | Building, theme: Theme) -> list[str]:
    """A line for each name that finds no model. All the others are read, so a damaged one raises here."""
    if isinstance(level, Building):
        return list(dict.fromkeys(note for storey in level.storeys for note in missing_models(storey, theme)))
    table, folder = level.things.table, folder_of(level)
    notes = []
    markers: Counter[str] = Counter()
    for spec, count in zip(table.values, np.bincount(table.indices, minlength=len(table.values)).tolist(), strict=True):
        if count and spec.name != DOOR and not _is_built_in(spec, level) and not prefab_of(spec, level, theme):
            markers[spec.name] += count
    for name, count in markers.items():
        things = "1 thing is a marker" if count == 1 else f"{count} things are markers"
        notes.append(f'{theme.name} has no model for "{name}", so {things}: kept and exported, but not drawn')
    library = library_of(theme)
    for style in level.styles.values:
        for role, picked, find in ("wall", style.wall, library.wall), ("floor", style.floor, library.floor):
            if picked and not find(picked, folder):
                notes.append(f'{theme.name} has no {role} "{picked}", so its own {role}s stand there')
    return list(dict.fromkeys(notes))


def models_named(level: Level | Building, theme: Theme) -> list[Path | None]:
    """The files of the theme's prefabs, and of the models that the level asks for."""
    if isinstance(level, Building):
        return [path for storey in level.storeys for path in models_named(storey, theme)]
    folder, styles = folder_of(level), level.styles.values
    prefabs = [prefab_of(spec, level, theme) for spec in level.things.table.values if spec.name != DOOR]
    prefabs += [library_of(theme).floor(style.floor, folder) for style in styles if style.floor]
    prefabs += [prefab for style in styles if style.wall for prefab in library_of(theme).wall(style.wall, folder) or ()]
    return [prefab.source for prefab in [*theme.prefabs, *prefabs] if prefab]


def _pose(
    level: Level, theme: Theme, spec: ThingSpec, cells: NDArray[np.int64], prefab: Prefab | None
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Positions and yaw."""
    sides = np.full(len(cells), FACINGS.index(spec.facing)) if spec.facing else _natural_facings(level, cells)
    positions = Layout(level, theme).to_world(cells) + np.multiply(spec.offset, theme.cell_size)
    if prefab and prefab.on == "wall":
        positions -= OUTWARD[sides] * theme.cell_size * (1 - theme.wall_width / 2)
    return positions, FACING_YAW[sides] + (PICKUP_YAW if spec.name in PICKUPS else 0)


def _natural_facings(level: Level, cells: NDArray[np.int64]) -> NDArray[np.intp]:
    """For each cell, the side that has a wall behind it and, which counts for less, floor before it."""
    window = Region.bounding(cells).grown(1)
    ahead = beside(level.window(window), window, cells)
    behind = ahead[:, opposite(np.arange(4))]
    score = WALL_BEHIND * (behind == WALL) + FLOOR_AHEAD * (ahead == FLOOR)
    return SOUTH_FIRST[score[:, SOUTH_FIRST].argmax(axis=1)]
