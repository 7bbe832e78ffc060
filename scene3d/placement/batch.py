"""The result of placing."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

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
    storey: int = field(default=0, repr=False)  # where a whole Building was placed

    @property
    def role(self) -> Role:
        return self.prefab.role

    def __len__(self) -> int:
        return len(self.cells)

    def corners(self) -> NDArray[np.float64]:
        """(n, 8, 3) of each instance's bounds."""
        corners = np.stack(np.meshgrid(*self.prefab.bounds.T), axis=-1).reshape(8, 3)
        return self.positions[:, None] + turned_by(corners, self.yaw[:, None])

    def spots(self, point: ArrayLike) -> NDArray[np.float64]:
        """(n, 3): where a point of the prefab is in each of its places."""
        return self.positions + turned_by(point, self.yaw)


def turned_by(point: ArrayLike, yaw: ArrayLike) -> NDArray[np.float64]:
    """(..., 3) x, y, z after a turn of so many degrees, clockwise from above."""
    x, y, z = np.moveaxis(np.asarray(point, float), -1, 0)
    cos, sin = np.cos(np.radians(yaw)).round(12), np.sin(np.radians(yaw)).round(12)
    return np.stack(np.broadcast_arrays(x * cos + z * sin, y, z * cos - x * sin), axis=-1)


def one_for_each_prefab(batches: Iterable[Batch]) -> list[Batch]:
    groups: dict[Prefab, list[Batch]] = {}
    for batch in batches:
        if len(batch):
            groups.setdefault(batch.prefab, []).append(batch)
    return [group[0] if len(group) == 1 else _joined(group) for group in groups.values()]


def _joined(batches: list[Batch]) -> Batch:
    cells, positions, yaw = (
        np.concatenate([getattr(b, name) for b in batches]) for name in ("cells", "positions", "yaw")
    )
    things = tuple(thing for batch in batches for thing in batch.things)
    return Batch(batches[0].prefab, cells, positions, yaw, things, batches[0].leaf)
