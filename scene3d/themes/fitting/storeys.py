"""The sizes of storeys and stairs."""

from math import ceil
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scene3d.themes.theme import Theme

RAIL_WIDTH = 0.06  # cells
RAIL_HEIGHT = 0.62  # of the eyes' height
STEEPEST = 0.9  # rise over run, unless the flight is too short for that


def climbing_cells(theme: "Theme", length: int) -> int:
    """How many of a flight's cells have steps."""
    return min(length, ceil(theme.storey_height / (STEEPEST * theme.cell_size)))
