"""Telling a kit whose exporter wrote sRGB numbers as linear ones, which would look washed out."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.files import read_head
from scene3d.themes.fitting.asset import ModelCache

SRGB_EXPORTER = re.compile(rb'"generator"\s*:\s*"UniGLTF-1\.')  # Unity's colours, as they are
SAMPLED = 40  # models
FEWEST, LEAST_SHARE = 6, 0.5  # of the colours' numbers that must be whole steps; by chance, one in a hundred is
EXACT = 0.005  # of a step of 1/255
ROUND = 51  # steps; 0.2, 0.4 and the like are typed by hand


def has_srgb_colors(models: Sequence[Path], cache: ModelCache) -> bool:
    """A glTF file names its exporter. In OBJ, whole steps of 1/255 come unconverted from a colour picker."""
    sample = models[:: 1 + len(models) // SAMPLED]
    if sum(SRGB_EXPORTER.search(read_head(path)) is not None for path in sample) > len(sample) / 2:
        return True
    values: set[float] = set()
    for path in (path for path in sample if path.suffix.lower() == ".obj"):
        with suppress(Scene3DError):  # the catalogue reports it
            materials = [mesh.material for mesh in cache.file(path).meshes() if not mesh.material.texture]
            values.update(round(255 * value, 4) for material in materials for value in material.color[:3])
    steps = np.array([value for value in values if abs(value - ROUND * round(value / ROUND)) > EXACT])
    return int((np.abs(steps - steps.round()) < EXACT).sum()) >= max(FEWEST, LEAST_SHARE * len(steps))
