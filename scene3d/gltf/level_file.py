"""A level and its theme as one GLB file."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scene3d.arguments import check_choice, check_path
from scene3d.color import to_linear
from scene3d.errors import Scene3DError
from scene3d.files import PathLike, check_writable, replacing
from scene3d.gltf.container import Container, Json, to_text
from scene3d.gltf.godot import collision_nodes
from scene3d.gltf.library import Library
from scene3d.gltf.nodes import Run, group_nodes, quaternion, translations
from scene3d.gltf.things import ThingNodes, thing_nodes
from scene3d.level import Building, Level, Tile, as_building
from scene3d.placement import Batch, Layout, place, start_heading
from scene3d.placement.arguments import ThemeLike, as_theme, check_level_or_building, check_not_a_source
from scene3d.progress import progress
from scene3d.themes.prefab import Light, Prefab
from scene3d.themes.theme import Theme

TARGETS = ("godot",)
MAX_NODES = 5_000_000
_CELLS_AT_A_TIME = 20_000


def export(level: Level | Building, theme: ThemeLike, path: PathLike, *, target: str | None = None) -> None:
    """Write a .glb file in which each prefab is stored once and placed by nodes, grouped by role.

    In glTF's space a cell's x is the same and its z is negated. `target="godot"` adds collision shapes.
    A Building has a group for each storey, at that storey's height, with the groups of its roles inside.
    """
    building, theme, path = as_building(check_level_or_building(level)), as_theme(theme), check_path(path, "path")
    _check(building, theme, path, target)
    container = Container()
    library = Library(container)
    mesh_of = cache(lambda prefab: library.mesh(prefab.name, prefab.meshes))
    storeys = [
        _Storey(
            list(_runs(batches, theme, container, mesh_of, target)),
            thing_nodes(batches, storey, theme, mesh_of),
            collision_nodes(storey, theme, container) if target == "godot" else [],
        )
        for storey, batches in zip(building.storeys, _batches(building, theme, path), strict=True)
    ]
    nodes, roots = _node_tree(_markers(building, theme), storeys, theme)
    with replacing(path) as file:
        container.write(file, nodes, {"name": "level", "nodes": roots})


class _Storey(NamedTuple):
    """Its nodes are numbered on from `first`: the colliders and the groups, and then what is in the groups."""

    runs: list[Run]
    things: ThingNodes
    colliders: list[Json]

    def roots(self, first: int) -> list[int]:
        groups = len({run.group for run in self.runs}) + len(self.things.groups)
        return list(range(first, first + len(self.colliders) + groups))

    @property
    def total(self) -> int:
        """The number of its nodes."""
        return len(self.roots(0)) + sum(len(run.cells) for run in self.runs) + self.things.total

    def nodes(self, first: int) -> Iterator[str]:
        first_thing = first + self.total - self.things.total
        yield from map(to_text, self.colliders)
        yield from group_nodes(self.runs, first + len(self.roots(0)))
        yield from map(to_text, self.things.group_nodes(first_thing))
        yield from map(Run.text, progress(self.runs, "exporting"))
        yield from map(to_text, self.things.nodes(first_thing))


def _node_tree(markers: list[Json], storeys: list[_Storey], theme: Theme) -> tuple[Iterator[str], list[int]]:
    """All nodes as JSON text, in the order of their indices, and the indices of the scene's roots."""
    if len(storeys) == 1:
        first = len(markers)
        return chain(map(to_text, markers), storeys[0].nodes(first)), [*range(first), *storeys[0].roots(first)]
    root_count = len(markers) + len(storeys)  # each storey gets a node, to lift it
    firsts = list(accumulate((storey.total for storey in storeys[:-1]), initial=root_count))
    lifts = [
        {
            "name": f"storey_{number}",
            "translation": [0, round(number * theme.storey_height, 9), 0],
            "children": storey.roots(first),
        }
        for number, (storey, first) in enumerate(zip(storeys, firsts, strict=True))
    ]
    return chain(map(to_text, [*markers, *lifts]), *map(_Storey.nodes, storeys, firsts)), list(range(root_count))


def _check(building: Building, theme: Theme, path: Path, target: str | None) -> None:
    if target is not None:
        check_choice(target, "export target", TARGETS)
    if path.suffix.lower() != ".glb":
        raise Scene3DError(f"{path}: an export's name must end in .glb")
    check_writable(path)
    check_not_a_source(path, building, theme)
    _check_size(sum(int(np.count_nonzero(level.tiles != Tile.EMPTY)) for level in building.storeys), building, path)


def _check_size(nodes: int, building: Building, path: Path) -> None:
    if nodes > MAX_NODES:
        size = f"{building.width}x{building.height}"
        raise Scene3DError(f"{path}: {size} cells need over {MAX_NODES:,} nodes, the limit; export a smaller level")


def _batches(building: Building, theme: Theme, path: Path) -> Iterator[list[Batch]]:
    """Each storey's batches. Rows are placed a band at a time, so that the limit is met before much is allocated."""
    rows, count = max(_CELLS_AT_A_TIME // building.width, 1), 0
    for number, level in enumerate(building.storeys):
        batches = []
        for top in range(0, level.height, rows):
            for batch in place(level, theme, (top, 0, top + rows, level.width)):
                count += len(batch) * (2 if batch.prefab.light else 1)
                _check_size(count, building, path)
                batches.append(batch)
        goal = np.array([building.goal[1:]])
        if number == building.goal[0] and (destinations := theme.of_role("destination")):
            batches.append(Batch(destinations[0], goal, Layout(level, theme).to_world(goal), np.zeros(1)))
        yield batches


def _runs(
    batches: list[Batch], theme: Theme, container: Container, mesh_of: Callable[[Prefab], int], target: str | None
) -> Iterator[Run]:
    for batch in batches:
        prefab = batch.prefab
        if prefab.meshes and not batch.things:
            yield Run(batch.role, prefab.name, {"mesh": mesh_of(prefab)}, batch.cells, batch.positions, batch.yaw)
        if prefab.light:
            index = container.add("lights", _light(prefab.light, theme, target))
            positions = batch.positions_of(prefab.light.position)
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


def _markers(building: Building, theme: Theme) -> list[Json]:
    """The start looks along its -z, as a glTF camera does, the way that the player first looks."""
    level, ends = building.storeys[building.start[0]], np.array([building.start, building.goal])
    positions = Layout(level, theme).to_world(ends[:, 1:])
    positions[:, 1] = ends[:, 0] * theme.storey_height
    start, goal = translations(positions).tolist()
    return [
        {"name": "start", "translation": start, "rotation": quaternion(start_heading(level))},
        {"name": "goal", "translation": goal},
    ]
