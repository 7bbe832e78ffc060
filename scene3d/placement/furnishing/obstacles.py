"""What furniture has to keep clear of: all that is fixed, with room for doors to swing and for windows to be seen."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from scene3d.placement.batch import Batch, turned_by
from scene3d.placement.layout import Layout
from scene3d.themes.furniture.store import Store

SILL = 0.62  # of a person: furniture before a window stays below it
IN_VIEW = 0.3  # cells kept free before a window, a torch or a picture
ELBOW = 0.03  # cells around a prop
BUMP = 0.25  # of a person: a floor tile with anything higher on it is not furnished

Boxes = NDArray[np.float64]  # (n, 6): first column, first row, last column, last row, as fractions; low y, high y


def obstacles(batches: list[Batch], store: Store, layout: Layout) -> tuple[Boxes, NDArray[np.bool_]]:
    """In cells, and whether each gives light."""
    found, is_lit = [np.empty((0, 6))], [np.empty(0, bool)]
    for batch in batches:
        for low, high in _claims(batch, store):
            middles, half = batch.spots((low + high) / 2), (high - low) / 2
            reach = np.abs(turned_by((half[0], half[1], 0), batch.yaw)) + np.abs(turned_by((0, 0, half[2]), batch.yaw))
            (west, bottom, south), (east, top, north) = (middles - reach).T, (middles + reach).T
            (first_row, first_col), (last_row, last_col) = layout.to_grid(west, north), layout.to_grid(east, south)
            found.append(np.stack([first_col, first_row, last_col, last_row, bottom / store.cell, top / store.cell], 1))
            is_lit.append(np.full(len(batch), batch.prefab.light is not None))
    return np.concatenate(found).round(5), np.concatenate(is_lit)


def _claims(batch: Batch, store: Store) -> Iterator[NDArray[np.float64]]:
    """(2, 3) boxes in the prefab's own space."""
    prefab, cell = batch.prefab, store.cell
    bounds = prefab.bounds.astype(float)
    if prefab.role == "ceiling" or prefab in store.plain_walls:
        return
    if prefab.role == "floor":
        if bounds[1, 1] > BUMP * store.person * cell:
            yield bounds
    elif batch.leaf and batch.leaf.swing:
        sweep = np.abs(bounds[:, ::2]).max() + ELBOW * cell
        yield np.array([(-sweep, 0, -sweep), (sweep, bounds[1, 1], sweep)])
    elif prefab.role in ("wall", "window"):
        yield bounds
        front = np.array([0, 0, IN_VIEW * cell]) + (prefab.fit != "panel") * np.array([IN_VIEW * cell, 0, 0])
        low, high = bounds[0] - front, bounds[1] + front * (prefab.fit != "panel")
        yield np.array([(low[0], SILL * store.person * cell, low[2]), high])
    elif prefab.role in ("core", "pillar", "scenery"):
        yield bounds
    else:
        bounds += np.array([[-ELBOW], [ELBOW]]) * cell
        if prefab.on == "wall" and bounds[0, 1] > 0:
            bounds[0, 2] -= IN_VIEW * cell
        yield bounds
