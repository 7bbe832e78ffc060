"""Any function that returns a grid is a generator. This one makes rings, each with one gap."""

import numpy as np

import scene3d


def rings(count: int, seed: int) -> np.ndarray:
    offsets = np.abs(np.arange(-2 * count - 1, 2 * count + 2))
    distance = np.maximum.outer(offsets, offsets)
    walls = distance % 2 == 1
    chance = np.random.default_rng(seed)
    for ring in range(1, 2 * count, 2):
        sides = (distance == ring) & (np.minimum.outer(offsets, offsets) < ring)  # a gap in a corner leads nowhere
        walls[tuple(chance.choice(np.argwhere(sides)))] = False
    return walls


level = scene3d.Level(rings(5, seed=1), start=(1, 1), goal=(11, 11))
print(level.text(route=True))
scene3d.play(level, scene3d.load_theme("station"))
