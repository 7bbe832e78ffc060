"""Strong colours that were read as plain wall or floor, though whoever drew them may have meant more."""

from functools import reduce
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from scene3d.level.tile import FLOOR, WALL, Grid, Mask, highest_cell
from scene3d.maps.legends import as_options
from scene3d.maps.meanings import MARK_NAMES, ROUTE
from scene3d.maps.pictures.colors import VIVID, chroma_of
from scene3d.maps.pictures.pitch import Bounds, at_middles
from scene3d.maps.saving import COLORS

if TYPE_CHECKING:
    from PIL.Image import Image

_DISTINCT = 56  # how far a colour's tint is from every blend of the known ones; JPEG's noise stays below it
_MAX_COLORS = 2**16  # a picture with more strong colours is a photograph
_MAX_NAMED = 4
_SAMPLE = 10_000  # pixels


def stray_color_notes(image: "Image", tiles: Grid, rows: Bounds, cols: Bounds, explained: list[Mask]) -> list[str]:
    """`explained` holds the pixels of each colour that has a meaning: the ends, a solution and the legend's."""
    pixels = [np.asarray(channel) for channel in image.split()]
    cells = [at_middles(channel, rows, cols) for channel in pixels]
    plain = ~at_middles(reduce(np.logical_or, explained), rows, cols)
    return _notes(cells, tiles, plain, [_usual_color(pixels, mask) for mask in explained if mask.any()])


def painted_color_notes(image: "Image", tiles: Grid, plain: Mask) -> list[str]:
    """For a picture that we saved. `plain` holds the cells that are neither an end nor of the legend."""
    red, green, blue = cells = [np.asarray(channel) for channel in image.split()]
    is_route = (red == COLORS[ROUTE][0]) & (green == COLORS[ROUTE][1]) & (blue == COLORS[ROUTE][2])
    return _notes(cells, tiles, plain & ~is_route, [])


def _notes(cells: list[np.ndarray], tiles: Grid, plain: Mask, marks: list[np.ndarray]) -> list[str]:
    """`cells` are the red, green and blue of each cell, and `marks` the colours that have a meaning."""
    from PIL import Image

    vivid = plain & (chroma_of(*cells) >= VIVID)
    if not vivid.any():
        return []
    counted = Image.fromarray(np.dstack([channel[vivid] for channel in cells])).getcolors(_MAX_COLORS) or []
    colors = np.array([color for _, color in sorted(counted, reverse=True)], np.uint8).reshape(-1, 3)
    grounds = [np.zeros(3), *(_usual_color(cells, tiles == tile) for tile in (WALL, FLOOR))]
    colors = _without_blends(colors, grounds, grounds + marks)
    notes: list[str] = []
    while len(colors) and len(notes) < _MAX_NAMED:
        color, name = colors[0], "#" + colors[0].tobytes().hex()
        row, col = highest_cell(vivid & (cells[0] == color[0]) & (cells[1] == color[1]) & (cells[2] == color[2]))
        notes.append(
            f"the colour {name} was read as {MARK_NAMES[int(tiles[row, col])]}, as at {row},{col}; "
            f"if it means something else, say what, as in {as_options({name: 'marker'})}"
        )
        colors = _without_blends(colors, grounds, [color])
    return notes


def _usual_color(channels: list[np.ndarray], chosen: Mask) -> np.ndarray:
    """The median of these pixels, or black if there are none. A sample does for a large picture."""
    step = np.count_nonzero(chosen) // _SAMPLE + 1
    return np.array([np.median(channel[chosen][::step]) for channel in channels]) if chosen.any() else np.zeros(3)


def _without_blends(colors: np.ndarray, grounds: list[np.ndarray], inks: list[np.ndarray]) -> np.ndarray:
    """Of (n, 3) colours, those that smoothing cannot make where an ink meets a ground."""
    for ground, ink in product(grounds, inks):
        offsets, way = _tint(colors) - _tint(ground), _tint(ink) - _tint(ground)
        along = np.clip(offsets @ way / max(way @ way, 1), 0, 1)
        colors = colors[np.linalg.norm(offsets - along[:, None] * way, axis=1) > _DISTINCT]
    return colors


def _tint(colors: np.ndarray) -> np.ndarray:
    """A colour without its lightness, which JPEG blurs separately."""
    return colors - colors.mean(axis=-1, keepdims=True)
