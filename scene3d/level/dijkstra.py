"""The shortest way through a graph whose moves have lengths."""

from collections.abc import Callable, Hashable, Iterable
from heapq import heappop, heappush
from itertools import count
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def shortest_way(
    first: Node, moves: Callable[[Node], Iterable[tuple[Node, float]]], is_end: Callable[[Node], bool]
) -> list[Node]:
    """The nodes from `first` to the nearest end, or none. `moves` gives the nodes that follow one, with the lengths."""
    came_from: dict[Node, Node] = {}
    tiebreak = count()
    queue = [(0.0, next(tiebreak), first, first)]
    while queue:
        distance, _, node, before = heappop(queue)
        if node in came_from:
            continue
        came_from[node] = before
        if is_end(node):
            way = [node]
            while way[-1] != first:
                way.append(came_from[way[-1]])
            return way[::-1]
        for after, length in moves(node):
            if after not in came_from:
                heappush(queue, (distance + length, next(tiebreak), after, node))
    return []
