"""The partitions of a diorama. They are cut low to show what is behind them, and slope up to the walls that stand."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scene3d.placement import Batch
from scene3d.placement.batch import only
from scene3d.remembered import weakly_cached
from scene3d.render.cut_edges import wall_material
from scene3d.themes.fitting.sections import cut_down
from scene3d.themes.fitting.shape import Shape, X, Y
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

CUT_DOWN = 0.75  # of the eye's height
SLOPING = 0.55  # of its length; the rest keeps its whole height
CUT_SHADE = 0.45  # dark, so that it is seen to be a cut and not the top of a low wall


def cut_partitions(batch: Batch, theme: Theme, rises: NDArray[np.int_]) -> Iterator[Batch]:
    """A rise is 1 for one that slopes up along its x, -1 for one that slopes down, and 0 for one that is cut level."""
    for rise in np.unique(rises).tolist():
        yield replace(only(batch, rises == rise), prefab=_lower_part(theme, batch.prefab, rise))


@weakly_cached
def _lower_part(theme: Theme, partition: Prefab, rise: int) -> Prefab:
    whole, low = Shape(partition.meshes), CUT_DOWN * theme.eye_height
    climb = abs(rise) * (whole.size[Y] - low) / SLOPING
    shear = np.eye(3)
    shear[Y, X] = rise * climb / whole.size[X]
    lower = cut_down(whole.transformed(np.linalg.inv(shear)), low + climb / 2, wall_material(theme, CUT_SHADE))
    return partition.with_meshes(lower.transformed(shear).meshes)
