"""Pictures: dark is wall and light is floor, green is the start and red the goal."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from scene3d.color import parse_color
from scene3d.level.cell_table import CellTable
from scene3d.level.tile import EMPTY, FLOOR, Cells, Grid, Mask, cells_of
from scene3d.maps.meanings import Meaning
from scene3d.maps.pitch import Bounds, find_cells
from scene3d.maps.saving import COLORS
from scene3d.maps.sketch import GOAL, START, Sketch

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_MARKED = 0.15  # share of a picture; more green or red than this is the colour of its walls or floor
_LEAST_PIXELS = 40  # of a picture in which a colour can be anything but a mark


def read_picture(image: "Image", seed: int | None, legend: Mapping[str, Meaning]) -> Sketch:
    """A picture with a seed is one of ours, and may have a legend of colours."""
    image = _on_white(image)
    red, green, blue = (np.asarray(channel) for channel in image.split())
    starts, goals = _marks(green, red, blue), _marks(red, green, blue)
    lightness, plain = np.asarray(image.convert("L")), ~(starts | goals)
    if seed is not None:  # a pixel is a cell, and one grey is empty
        marks = (plain & (lightness < 128)).astype(np.uint8)
        marks[plain & (lightness == COLORS[EMPTY][0])] = EMPTY
        marks[starts], marks[goals] = START, GOAL
        signs = []
        for sign, meaning in legend.items():
            wanted = [round(255 * part) for part in parse_color(sign, "a sign of a picture's legend")]
            has_it = (red == wanted[0]) & (green == wanted[1]) & (blue == wanted[2])
            marks[has_it] = meaning.mark
            signs.append(CellTable.filled(cells_of(has_it), sign))
        return Sketch.from_marks(marks)._replace(seed=seed, signs=CellTable.joined(signs))
    darkest, lightest = int(lightness.min(where=plain, initial=255)), int(lightness.max(where=plain, initial=0))
    walls = plain & (lightness <= ((darkest + lightest) // 2 if darkest < lightest else 127))
    rows, cols = find_cells(walls, ~plain)
    middles = np.ix_((rows[:-1] + rows[1:]) // 2, (cols[:-1] + cols[1:]) // 2)
    tiles = walls[middles].astype(np.uint8)
    if tiles.size < walls[rows[0] : rows[-1], cols[0] : cols[-1]].size:  # lines may end short of a post's middle
        inked = np.logical_or.reduceat(np.logical_or.reduceat(walls, rows[:-1])[::2], cols[:-1], axis=1)
        tiles[::2, ::2] = inked[:, ::2]
    start_cells, goal_cells = (_marked_cells(mark, mark[middles], tiles, rows, cols) for mark in (starts, goals))
    return Sketch(tiles, start_cells, goal_cells)


def _on_white(image: "Image") -> "Image":
    from PIL import Image

    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def _marks(channel: NDArray[np.uint8], second: NDArray[np.uint8], third: NDArray[np.uint8]) -> Mask:
    """The pixels in which one channel clearly outshines the others, unless walls or floor have that colour."""
    marked = (channel >= 100) & (np.maximum(second, third) < channel // 5 * 3)
    if marked.size < _LEAST_PIXELS or not marked.any():
        return marked
    is_outer_wall = all(marked.mean(axis=axis).max() > 0.5 for axis in (0, 1))
    return np.zeros_like(marked) if is_outer_wall or marked.mean() > _MOST_MARKED else marked


def _marked_cells(pixels: Mask, middles: Mask, tiles: Grid, rows: Bounds, cols: Bounds) -> Cells:
    """The cells whose middle is marked, or else the floor cells that hold a marked pixel or lie next to it."""
    if middles.any():
        return cells_of(middles)
    down, across = np.nonzero(pixels)
    touched = np.zeros_like(middles)
    touched[rows[1:-1].searchsorted(down, "right"), cols[1:-1].searchsorted(across, "right")] = True
    return cells_of(touched & (tiles == FLOOR))
