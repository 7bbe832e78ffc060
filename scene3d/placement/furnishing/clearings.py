"""Finds the floor that is still bare, so that a vast room gets further groups."""

from collections.abc import Iterator

import numpy as np

from scene3d.placement.furnishing.floor_plan import FloorPlan

TRIED = 0.75  # cells around a place that was offered, within which no other is
LITTER = 0.2  # persons; what is lower leaves the floor looking bare


def clearings(plan: FloorPlan, radius: float) -> Iterator[tuple[float, float]]:
    """x, z of places with nothing within so many cells, the barest first. What is added meanwhile counts."""
    outline = plan.outline
    cells = np.array(outline.cells, float)
    points = np.concatenate([cells + step for step in ((0, 0), (0.5, 0), (0, 0.5), (0.5, 0.5))])
    clearance = _distances(points, np.array(outline.walls + plan.roads))
    litter = LITTER * plan.inventory.person
    known = 0
    while True:
        standing = [area for *area, low, high in plan.taken[known:] if low <= 0 and high > litter]
        clearance = np.minimum(clearance, _distances(points, np.array(standing)))
        known = len(plan.taken)
        best = int(clearance.round(4).argmax())
        if clearance[best] < radius:
            return
        x, z = points[best].tolist()
        yield x, z
        clearance[np.abs(points - (x, z)).max(axis=1) < TRIED] = 0


def _distances(points: np.ndarray, areas: np.ndarray) -> np.ndarray:
    """From each point to the nearest of these rectangles, along the axis on which it is farther."""
    areas = areas.reshape(-1, 1, 4)
    return np.maximum(areas[..., :2] - points, points - areas[..., 2:]).max(axis=2).min(axis=0, initial=np.inf)
