"""The result of placing: batches of instances."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scene3d.assets.geometry import rotated_points
from scene3d.level import Thing
from scene3d.themes.doors import Leaf
from scene3d.themes.prefab import Prefab, Role


@dataclass(frozen=True, eq=False)
class Batch:
    """Every place where one prefab stands."""

    prefab: Prefab
    cells: NDArray[np.intp] = field(repr=False)  # (n, 2) row, col; a cell repeats when it has several panels
    positions: NDArray[np.float64] = field(repr=False)  # (n, 3) of the middle of the prefab's base, or a leaf's hinge
    yaw: NDArray[np.float64] = field(repr=False)  # (n,) degrees, clockwise from above
    things: tuple[Thing, ...] = field(default=(), repr=False)  # for a door or a thing: which each one is
    leaf: Leaf | None = field(default=None, repr=False)  # for a door's leaf, which is placed shut: how it opens
    storey: int = field(default=0, repr=False)  # its number, if a whole Building was placed

    @property
    def role(self) -> Role:
        return self.prefab.role

    def __len__(self) -> int:
        return len(self.cells)

    def at_height(self, y: float) -> "Batch":
        positions = self.positions.copy()
        positions[:, 1] = y
        return replace(self, positions=positions)

    def corners(self) -> NDArray[np.float64]:
        """(n, 8, 3) of each instance's bounds."""
        corners = np.stack(np.meshgrid(*self.prefab.bounds.T), axis=-1).reshape(8, 3)
        return self.positions[:, None] + rotated_points(corners, self.yaw[:, None])

    def positions_of(self, point: ArrayLike) -> NDArray[np.float64]:
        """(n, 3): where a point of the prefab is in each of its places."""
        return self.positions + rotated_points(point, self.yaw)


def only(batch: Batch, mask: NDArray[np.bool_]) -> Batch:
    """The instances of the batch for which the mask is true."""
    things = tuple(compress(batch.things, mask))
    return replace(batch, cells=batch.cells[mask], positions=batch.positions[mask], yaw=batch.yaw[mask], things=things)


def one_for_each_prefab(batches: Iterable[Batch]) -> list[Batch]:
    """Merges the batches that have the same prefab, and drops the empty ones."""
    groups: dict[Prefab, list[Batch]] = {}
    for batch in batches:
        if len(batch):
            groups.setdefault(batch.prefab, []).append(batch)
    return [group[0] if len(group) == 1 else _joined(group) for group in groups.values()]


def _joined(batches: list[Batch]) -> Batch:
    cells = np.concatenate([batch.cells for batch in batches])
    positions = np.concatenate([batch.positions for batch in batches])
    yaw = np.concatenate([batch.yaw for batch in batches])
    things = tuple(thing for batch in batches for thing in batch.things)
    return Batch(batches[0].prefab, cells, positions, yaw, things, batches[0].leaf)
