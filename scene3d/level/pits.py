"""Which pits lead to the storey below: those after whose fall the goal can surely still be walked to.

The floor is taken as a graph. Its nodes are the zones between locked doors and pits, and each such door and pit.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from scene3d.level.flat_building import FlatBuilding
from scene3d.level.flights import STEPS, Place
from scene3d.level.level import Level
from scene3d.level.region import Cell
from scene3d.level.search import label_regions
from scene3d.level.things import KEY, PICKUPS, Things
from scene3d.level.tile import FLOOR

Node = int | Cell


def find_drops(storeys: Sequence[Level], flat: FlatBuilding, start: Place, goal: Place) -> frozenset[Place]:
    pits = [(number, *cell) for number, level in enumerate(storeys) for cell, _ in level.things.pits if number]
    below = {pit: flat.cell((pit[0] - 1, *pit[1:])) for pit in pits}
    pits = [
        pit
        for pit in pits
        if flat.tiles[below[pit]] == FLOOR and all(it.name in PICKUPS for it in storeys[pit[0] - 1].things.at(pit[1:]))
    ]
    graph = _Graph(flat, {flat.cell(pit): below[pit] for pit in pits})
    first, last = graph.node(flat.cell(start)), graph.node(flat.cell(goal))
    without = {key: graph.reach_without(key, first) for key in set(graph.locks.values())}
    walk_from = cache(graph.walk_from)

    def is_safe(pit: Place) -> bool:
        held = frozenset(key for key, reached in without.items() if flat.cell(pit) not in reached)
        return last in walk_from(graph.node(below[pit]), held)

    return frozenset(filter(is_safe, pits))


class _Graph:
    def __init__(self, flat: FlatBuilding, falls: dict[Cell, Cell]) -> None:
        things = Things(flat.things)
        self.locks: dict[Node, str] = {cell: str(spec.key) for cell, spec in things.locked_doors}
        self._pits = {cell for cell, _ in things.pits}
        floor = flat.tiles == FLOOR
        self._own = {cell for cell, _ in things.locked_doors} | self._pits
        for cell in self._own:
            floor[cell] = False
        self._zones = label_regions(floor)[0]
        self._falls: dict[Node, Node] = {pit: self.node(cell) for pit, cell in falls.items()}
        self._keys: dict[Node, set[str]] = defaultdict(set)
        for cell, spec in things.pickups.where(lambda spec: spec.name == KEY):
            self._keys[self.node(cell)].add(str(spec.key))
        self._ways: dict[Node, set[Node]] = defaultdict(set)
        pairs = [(cell, (cell[0] + rows, cell[1] + cols)) for cell in self._own for rows, cols in STEPS]
        pairs += [(cell, flat.cell(walk[-1])) for cell, walks in flat.climbs.items() for walk in walks]
        for one, other in ((self.node(a), self.node(b)) for a, b in pairs):
            if one and other:
                self._ways[one].add(other)
                self._ways[other].add(one)

    def node(self, cell: Cell) -> Node:
        """0 where there is no floor."""
        is_inside = 0 <= cell[0] < self._zones.shape[0] and 0 <= cell[1] < self._zones.shape[1]
        return cell if cell in self._own else int(self._zones[cell]) if is_inside else 0

    def reach_without(self, key: str, first: Node) -> set[Node]:
        """All that a player might get to who lacks only this key, and who jumps and falls."""
        reached, waiting = {first}, [first]
        while waiting:
            node = waiting.pop()
            for after in {*self._ways[node], self._falls.get(node, node)} - reached:
                if self.locks.get(after) != key:
                    reached.add(after)
                    waiting.append(after)
        return reached

    def walk_from(self, first: Node, held: frozenset[str]) -> set[Node]:
        """All that a player surely gets to, who picks up keys on the way."""
        reached, keys, waiting, shut = {first}, set(held), [first], set[Node]()
        while waiting:
            node = waiting.pop()
            keys |= self._keys[node]
            shut |= self._ways[node] - reached - self._pits
            opened = {after for after in shut if after not in self.locks or self.locks[after] in keys}
            shut -= opened
            reached |= opened
            waiting += opened
        return reached
