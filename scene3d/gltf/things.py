"""A named node for each thing, with its properties as extras. A door's leaves are its children, each on its hinge."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from scene3d.gltf.container import Json
from scene3d.gltf.nodes import quaternion, translations
from scene3d.level import Level, Thing
from scene3d.placement import Batch
from scene3d.placement.things import place_markers
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme


class ThingNodes(NamedTuple):
    """Nodes are numbered on from `first`: each thing, followed by its leaves."""

    groups: dict[str, list[tuple[Json, list[Json]]]]

    @property
    def total(self) -> int:
        return sum(1 + len(leaves) for members in self.groups.values() for _, leaves in members)

    def group_nodes(self, first: int) -> Iterator[Json]:
        for name, members in self.groups.items():
            numbers = first + np.cumsum([0, *(1 + len(leaves) for _, leaves in members)])
            first = int(numbers[-1])
            yield {"name": name, "children": numbers[:-1].tolist()}

    def nodes(self, first: int) -> Iterator[Json]:
        for node, leaves in (member for members in self.groups.values() for member in members):
            yield node | ({"children": list(range(first + 1, first + 1 + len(leaves)))} if leaves else {})
            yield from leaves
            first += 1 + len(leaves)


def thing_nodes(batches: list[Batch], level: Level, theme: Theme, mesh_of: Callable[[Prefab], int]) -> ThingNodes:
    leaves: dict[tuple[Thing, float], list[Json]] = defaultdict(list)
    groups: dict[str, list[tuple[Json, list[Json]]]] = defaultdict(list)
    for batch in filter(lambda batch: batch.things, batches):
        mesh = {"mesh": mesh_of(batch.prefab)}
        for thing, position, yaw in zip(batch.things, batch.positions, batch.yaw.tolist(), strict=True):
            if batch.leaf is None:
                groups[batch.role].append((_node(thing, position, yaw) | mesh, leaves[thing, yaw]))
                continue
            opening = {"swing": -batch.leaf.swing + 0.0, "slide": translations(np.array(batch.leaf.slide)).tolist()}
            number = len(leaves[thing, yaw]) + 1
            name = _name(thing, "leaf" if number == 1 else f"leaf{number}")
            hinge = translations(np.array(batch.leaf.hinge)).tolist()
            leaves[thing, yaw].append({"name": name, "translation": hinge, "extras": opening} | mesh)
    for marker in place_markers(level, theme):
        groups["thing"].append((_node(*marker), []))
    return ThingNodes(groups)


def _name(thing: Thing, word: str) -> str:
    return "{}_r{}_c{}".format(word, *thing.cell)


def _node(thing: Thing, position: ArrayLike, yaw: float) -> Json:
    node = {"name": _name(thing, thing.name), "translation": translations(np.asarray(position)).tolist()}
    node["rotation"] = quaternion(yaw)
    if thing.properties:
        node["extras"] = thing.properties
    return node
