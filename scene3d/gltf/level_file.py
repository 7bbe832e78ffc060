"""A level and its theme as one GLB file."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from scene3d.arguments import check_choice, check_path
from scene3d.color import to_linear
from scene3d.errors import Scene3DError
from scene3d.files import PathLike, check_not_an_input, check_writable, replacing
from scene3d.gltf.container import Container, Json, to_text
from scene3d.gltf.godot import collision_nodes
from scene3d.gltf.library import Library
from scene3d.gltf.nodes import Run, group_nodes, rotations, translations
from scene3d.gltf.things import thing_nodes
from scene3d.level import Level, Tile
from scene3d.placement import Batch, Layout, place, start_heading
from scene3d.placement.arguments import ThemeLike, as_theme, check_level
from scene3d.placement.things import models_named
from scene3d.progress import progress
from scene3d.themes.prefab import Light, Prefab
from scene3d.themes.theme import Theme

TARGETS = ("godot",)
MAX_NODES = 5_000_000
_CELLS_AT_A_TIME = 20_000


def export(level: Level, theme: ThemeLike, path: PathLike, *, target: str | None = None) -> None:
    """Write a .glb file in which each prefab is stored once and placed by nodes, grouped by role.

    In glTF's space a cell's x is the same and its z is negated. `target="godot"` adds collision shapes.
    """
    level, theme, path = check_level(level), as_theme(theme), check_path(path, "path")
    _check(level, theme, path, target)
    container = Container()
    library, batches = Library(container), list(_batches(level, theme, path))
    mesh_of = cache(lambda prefab: library.mesh(prefab.name, prefab.meshes))
    runs = list(_runs(batches, theme, container, mesh_of, target))
    things = thing_nodes(batches, level, theme, mesh_of)
    singles = _markers(level, theme) + (collision_nodes(level, theme, container) if target == "godot" else [])
    root_count = len(singles) + len({run.group for run in runs}) + len(things.groups)
    first_thing = root_count + sum(len(run.cells) for run in runs)
    nodes = chain(
        map(to_text, singles),
        group_nodes(runs, root_count),
        map(to_text, things.group_nodes(first_thing)),
        map(Run.text, progress(runs, "exporting")),
        map(to_text, things.nodes(first_thing)),
    )
    with replacing(path) as file:
        container.write(file, nodes, {"name": "level", "nodes": list(range(root_count))})


def _check(level: Level, theme: Theme, path: Path, target: str | None) -> None:
    if target is not None:
        check_choice(target, "export target", TARGETS)
    if path.suffix.lower() != ".glb":
        raise Scene3DError(f"{path}: an export's name must end in .glb")
    check_writable(path)
    check_not_an_input(path, [level.source, *theme.sources, *models_named(level, theme)], theme.files)
    _check_size(int(np.count_nonzero(level.tiles != Tile.EMPTY)), level, path)


def _check_size(nodes: int, level: Level, path: Path) -> None:
    if nodes > MAX_NODES:
        size = f"{level.width}x{level.height}"
        raise Scene3DError(f"{path}: {size} cells need over {MAX_NODES:,} nodes, the limit; export a smaller level")


def _batches(level: Level, theme: Theme, path: Path) -> Iterator[Batch]:
    """A band of rows at a time, so that the limit holds before much is allocated."""
    rows, count = max(_CELLS_AT_A_TIME // level.width, 1), 0
    for top in range(0, level.height, rows):
        for batch in place(level, theme, (top, 0, top + rows, level.width)):
            count += len(batch) * (2 if batch.prefab.light else 1)
            _check_size(count, level, path)
            yield batch
    goal = np.array([level.goal])
    for prefab in theme.of_role("destination")[:1]:
        yield Batch(prefab, goal, Layout(level, theme).to_world(goal), np.zeros(1))


def _runs(
    batches: list[Batch], theme: Theme, container: Container, mesh_of: Callable[[Prefab], int], target: str | None
) -> Iterator[Run]:
    for batch in batches:
        prefab = batch.prefab
        if prefab.meshes and not batch.things:
            yield Run(batch.role, prefab.name, {"mesh": mesh_of(prefab)}, batch.cells, batch.positions, batch.yaw)
        if prefab.light:
            index = container.add("lights", _light(prefab.light, theme, target))
            positions = batch.spots(prefab.light.position)
            content = {"extensions": {"KHR_lights_punctual": {"light": index}}}
            yield Run("light", f"{prefab.name}_light", content, batch.cells, positions, batch.yaw)


def _light(light: Light, theme: Theme, target: str | None) -> Json:
    reach = light.reach * theme.cell_size
    # A strength of 1 shows a surface in its own colour at a third of the reach. glTF counts in candela,
    # but Godot takes the number as it is, for light that fades more slowly.
    intensity = light.strength * (reach / 3 if target == "godot" else math.pi * (reach / 3) ** 2)
    return {
        "type": "point",
        "color": to_linear(light.color).clip(0, 1).tolist(),
        "intensity": intensity,
        "range": reach,
    }


def _markers(level: Level, theme: Theme) -> list[Json]:
    """The start looks along its -z, as a glTF camera does, the way that the player first looks."""
    start, goal = translations(Layout(level, theme).to_world([level.start, level.goal])).tolist()
    [(sin, cos)] = rotations(np.array([start_heading(level)]))
    return [
        {"name": "start", "translation": start, "rotation": [0, sin, 0, cos]},
        {"name": "goal", "translation": goal},
    ]
