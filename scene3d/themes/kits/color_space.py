"""Telling a kit whose exporter wrote sRGB numbers as linear ones, which would look washed out."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.themes.fitting.part import Shelf

SAMPLED = 40  # models
FEWEST, LEAST_SHARE = 3, 0.12  # of the different numbers; by chance, one in a hundred is whole
EXACT = 0.005  # of a step of 1/255
ROUND = 51  # steps; 0.2, 0.4 and the like are typed by hand


def has_srgb_colors(models: Sequence[Path], shelf: Shelf) -> bool:
    """A colour picker often gives whole steps of 1/255. Turning those linear would have left none whole."""
    values: set[float] = set()
    for path in models[:: 1 + len(models) // SAMPLED]:
        with suppress(Scene3DError):  # the catalogue reports it
            materials = [mesh.material for mesh in shelf.file(path).meshes() if not mesh.material.texture]
            values.update(round(255 * value, 4) for material in materials for value in material.color[:3])
    steps = np.array([value for value in values if abs(value - ROUND * round(value / ROUND)) > EXACT])
    whole = int((np.abs(steps - steps.round()) < EXACT).sum())
    return whole >= max(FEWEST, LEAST_SHARE * len(steps))
