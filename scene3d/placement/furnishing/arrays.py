"""Furniture as arrays: the form in which it is cached, and cut to a region."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Region
from scene3d.placement.furnishing.spots import Spot

NOT_SOLID = (np.nan,) * 6


class FurnitureArrays(NamedTuple):
    """Lengths are in cells, from the middle of each piece's own cell, with x to the east and z to the north."""

    items: NDArray[np.intp]  # (n,) their numbers in the inventory
    cells: NDArray[np.intp]  # (n, 2) row, col
    offsets: NDArray[np.float64]  # (n, 3)
    yaw: NDArray[np.float64]  # (n,)
    solids: NDArray[np.float64]  # (n, 2, 3); NaN for what is not solid

    @classmethod
    def of(cls, spots: Collection[Spot], homes: Sequence[tuple[int, int]], window: Region) -> "FurnitureArrays":
        """`homes` are their cells as x, z in the window."""
        cells = np.array(homes, np.intp).reshape(-1, 2)
        middles = np.zeros((len(cells), 3))
        middles[:, ::2] = cells + 0.5
        return cls(
            np.array([spot.item.number for spot in spots], np.intp),
            cells[:, ::-1] * (-1, 1) + (window.bottom - 1, window.left),
            np.array([(spot.x, spot.y, spot.z) for spot in spots]).reshape(-1, 3) - middles,
            np.array([spot.yaw % 360 for spot in spots], float),
            np.array([_solid_box(spot) for spot in spots]).reshape(-1, 2, 3) - middles[:, None],
        )

    @classmethod
    def joined(cls, parts: Sequence["FurnitureArrays"]) -> "FurnitureArrays":
        if len(parts) == 1:
            return parts[0]
        return cls(*map(np.concatenate, zip(*parts, strict=True))) if parts else cls.of([], [], Region(0, 0, 0, 0))

    def where(self, rows: NDArray[np.bool_] | NDArray[np.intp]) -> "FurnitureArrays":
        return FurnitureArrays._make(column[rows] for column in self)

    def within(self, region: Region) -> "FurnitureArrays":
        return self.where(region.holds(self.cells))


def _solid_box(spot: Spot) -> tuple[float, ...]:
    if (solid := spot.solid) is None:
        return NOT_SOLID
    left, front, right, back = solid
    return left, spot.y, front, right, spot.y + spot.item.height, back
