"""Finds the floor that is still bare, so that a vast room gets further groups."""

from collections.abc import Iterator

import numpy as np

from scene3d.placement.furnishing.plan import Plan

LITTER = 0.2  # persons; what is lower leaves the floor looking bare


def clearings(plan: Plan, radius: float) -> Iterator[tuple[float, float]]:
    """x, z of places with nothing within so many cells, the barest first. What is added meanwhile counts."""
    ground = plan.ground
    cells = np.array(ground.cells, float)
    points = np.concatenate([cells + step for step in ((0, 0), (0.5, 0), (0, 0.5), (0.5, 0.5))])
    room, known = _distances(points, np.array(ground.walls + plan.roads)), 0
    while True:
        standing = [box[:4] for box in plan.taken[known:] if box[4] <= 0 and box[5] > LITTER * plan.store.person]
        room, known = np.minimum(room, _distances(points, np.array(standing))), len(plan.taken)
        best = int(room.round(4).argmax())
        if room[best] < radius:
            return
        x, z = points[best].tolist()
        yield x, z
        room[np.abs(points - (x, z)).max(axis=1) < 0.75] = 0  # it was used, or it is of no use


def _distances(points: np.ndarray, areas: np.ndarray) -> np.ndarray:
    """From each point to the nearest of these rectangles, along the axis on which it is farther."""
    areas = areas.reshape(-1, 1, 4)
    return np.maximum(areas[..., :2] - points, points - areas[..., 2:]).max(axis=2).min(axis=0, initial=np.inf)
