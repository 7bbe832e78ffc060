"""Which pits lead to the storey below. One does only if a player who falls in can surely still walk to the goal.

The floor is taken as a graph. Its nodes are the zones between locked doors and pits, and each such door and pit.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from scene3d.level.flat_building import FlatBuilding
from scene3d.level.flights import Place
from scene3d.level.level import Level
from scene3d.level.region import Cell, neighbours
from scene3d.level.search import label_regions
from scene3d.level.things import KEY, PICKUPS, Things
from scene3d.level.tile import FLOOR

Node = int | Cell  # a zone's number, or the cell of a locked door or a pit
NO_NODE = 0  # the label of all that is not floor


def find_drops(storeys: Sequence[Level], flat: FlatBuilding, start: Place, goal: Place) -> frozenset[Place]:
    bottoms: dict[Place, Cell] = {}  # of each pit that has free floor below it
    for number, (lower, upper) in enumerate(pairwise(storeys), 1):
        for cell, _ in upper.things.pits:
            bottom = flat.cell((number - 1, *cell))
            if flat.tiles[bottom] == FLOOR and all(thing.name in PICKUPS for thing in lower.things.at(cell)):
                bottoms[number, *cell] = bottom
    graph = _Graph(flat, {flat.cell(pit): bottom for pit, bottom in bottoms.items()})
    start_node, goal_node = graph.node(flat.cell(start)), graph.node(flat.cell(goal))
    reached_without = {key: graph.reach_without(key, start_node) for key in set(graph.locks.values())}
    walk_from = cache(graph.walk_from)

    def is_safe(pit: Place) -> bool:
        surely_held = frozenset(key for key, reached in reached_without.items() if flat.cell(pit) not in reached)
        return goal_node in walk_from(graph.node(bottoms[pit]), surely_held)

    return frozenset(filter(is_safe, bottoms))


class _Graph:
    def __init__(self, flat: FlatBuilding, falls: dict[Cell, Cell]) -> None:
        things = Things(flat.things)
        self.locks: dict[Node, str] = {cell: str(spec.key) for cell, spec in things.locked_doors}
        self._pits = {cell for cell, _ in things.pits}
        floor = flat.tiles == FLOOR
        self._doors_and_pits = {cell for cell, _ in things.locked_doors} | self._pits
        for cell in self._doors_and_pits:
            floor[cell] = False
        self._zones = label_regions(floor)[0]
        self._falls: dict[Node, Node] = {pit: self.node(cell) for pit, cell in falls.items()}
        self._keys: dict[Node, set[str]] = defaultdict(set)
        for cell, spec in things.pickups.where(lambda spec: spec.name == KEY):
            self._keys[self.node(cell)].add(str(spec.key))
        self._edges: dict[Node, set[Node]] = defaultdict(set)
        pairs = [(cell, beside) for cell in self._doors_and_pits for beside in neighbours(cell)]
        pairs += [(cell, flat.cell(walk[-1])) for cell, walks in flat.climbs.items() for walk in walks]
        for one, other in ((self.node(a), self.node(b)) for a, b in pairs):
            if one != NO_NODE and other != NO_NODE:
                self._edges[one].add(other)
                self._edges[other].add(one)

    def node(self, cell: Cell) -> Node:
        if cell in self._doors_and_pits:
            return cell
        is_inside = 0 <= cell[0] < self._zones.shape[0] and 0 <= cell[1] < self._zones.shape[1]
        return int(self._zones[cell]) if is_inside else NO_NODE

    def reach_without(self, key: str, first: Node) -> set[Node]:
        """The nodes that a player might reach with every key but this one, also by jumping over pits or into them."""
        reached, frontier = {first}, [first]
        while frontier:
            node = frontier.pop()
            for after in {*self._edges[node], self._falls.get(node, node)} - reached:
                if self.locks.get(after) != key:
                    reached.add(after)
                    frontier.append(after)
        return reached

    def walk_from(self, first: Node, held: frozenset[str]) -> set[Node]:
        """The nodes that a player surely reaches on foot, starting with these keys and picking up more."""
        reached, frontier = {first}, [first]
        keys = set(held)
        shut: set[Node] = set()  # neighbours of what is reached, which may be waiting for their key
        while frontier:
            node = frontier.pop()
            keys |= self._keys[node]
            shut |= self._edges[node] - reached - self._pits
            opened = {after for after in shut if after not in self.locks or self.locks[after] in keys}
            shut -= opened
            reached |= opened
            frontier += opened
        return reached
