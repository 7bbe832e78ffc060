"""The nodes of an export, kept as arrays and turned into JSON text a run at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.geometry import NEGATE_Z
from scene3d.gltf.container import Json, to_text


@dataclass(frozen=True)
class Run:
    """Nodes that differ only in where they stand, which is given in our space."""

    group: str
    name: str
    content: Json  # what each node holds: a mesh or a light
    cells: NDArray[np.intp]
    positions: NDArray[np.float64]
    yaw: NDArray[np.float64]

    def text(self) -> str:
        name = to_text(self.name).removesuffix('"')  # the cell is added inside the quotes
        content = to_text(self.content).removeprefix("{")
        columns = *self.cells.T, *translations(self.positions).T, *rotations(self.yaw).T
        return ",".join(
            f'{{"name":{name}_r{row}_c{col}","translation":[{x},{y},{z}],"rotation":[0,{sin},0,{cos}],{content}'
            for row, col, x, y, z, sin, cos in zip(*map(_as_text, columns), strict=True)
        )


def _as_text(numbers: NDArray[Any]) -> list[str]:
    """Writing numbers out is most of an export's work, and on a grid few of them differ."""
    distinct, which = np.unique(numbers, return_inverse=True)
    return np.array([str(number) for number in distinct.tolist()], object)[which].tolist()


def translations(positions: NDArray[np.float64]) -> NDArray[np.float64]:
    return (positions * NEGATE_Z + 0.0).round(9)  # adding zero makes -0.0 into 0.0


def rotations(yaw: NDArray[np.float64]) -> NDArray[np.float64]:
    """The y and the w of quaternions. glTF turns the other way round from yaw."""
    half = np.radians(yaw) / 2
    return np.stack([-np.sin(half), np.cos(half)], axis=1).round(8) + 0.0


def quaternion(yaw: float) -> list[float]:
    """x, y, z and w, for one node."""
    [(y, w)] = rotations(np.array([yaw])).tolist()
    return [0, y, 0, w]


def group_nodes(runs: Sequence[Run], first: int) -> Iterator[str]:
    """A parent for each group, given the index of the first run's first node."""
    children: dict[str, list[range]] = defaultdict(list)
    for run in runs:
        children[run.group].append(range(first, first + len(run.cells)))
        first += len(run.cells)
    for group, ranges in children.items():
        yield to_text({"name": group, "children": list(chain.from_iterable(ranges))})
