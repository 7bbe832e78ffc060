"""From a picture's pixels to cells: dark is wall and light is floor, green is the start and red the goal."""

from typing import TYPE_CHECKING

import numpy as np

from scene3d.level.cell_table import CellTable
from scene3d.level.search import Flood, label_regions
from scene3d.level.tile import EMPTY, FLOOR, WALL, Cells, Grid, Mask, cells_of
from scene3d.maps.advice import looks_inverted
from scene3d.maps.ends import openings
from scene3d.maps.interpreting import interpret
from scene3d.maps.legends import as_options
from scene3d.maps.meanings import Legend, Meaning
from scene3d.maps.pictures.colors import Paints, find_paints, our_colors
from scene3d.maps.pictures.framing import find_cells
from scene3d.maps.pictures.grid_lines import without_grid_lines
from scene3d.maps.pictures.lettering import lettered_cells, words
from scene3d.maps.pictures.pitch import Bounds
from scene3d.maps.sign_table import rim
from scene3d.maps.sketch import GOAL, START, Sketch

if TYPE_CHECKING:
    from PIL.Image import Image

_LIGHT_FRAME = 0.9  # share of the outline of all that is light
_MOST_LINES = 0.45  # share of the pixels within it that lines take
_LEAST_DOTS = 8  # red ones, that are a trail
_SAMPLE = 10_000  # pixels
_WALKABLE_SIDE = 150  # cells, above which a picture at one cell a pixel is better brought down


def read_picture(image: "Image", seed: int | None, legend: Legend, will_shrink: bool) -> Sketch:
    """A picture with a seed is one of ours, in which a pixel is a cell."""
    image = _on_white(image)
    if seed is not None:
        table, meanings = our_colors(image, legend)
        return interpret(table, meanings, is_ours=True)._replace(seed=seed)
    cells = without_grid_lines(image)
    image = cells or image
    paints = find_paints(image, legend)
    marked = paints.starts | paints.goals
    for meaning, pixels in paints.own:
        marked |= pixels & (meaning != Meaning())
    rows, cols, notes = find_cells(paints.walls | paints.empty, marked)
    if will_shrink:  # a robot's map is mostly unknown, and the cells should not be spent on that
        rows, cols = _without_empty_margin(_middles(paints.empty, rows, cols), rows, cols)
    tiles = _tiles(paints, rows, cols)
    notes += ["left out the grid lines between the cells"] * (cells is not None)
    if not any(meaning.mark == WALL for meaning in legend.values()) and cells is None:
        notes += _erase_lettering(tiles, paints, image, rows, cols)
    starts, goals = (_marked_cells(mark, tiles, rows, cols) for mark in (paints.starts, paints.goals))
    if not legend and not len(starts) and len(goals) >= _LEAST_DOTS and _is_dotted(paints.goals):
        goals = goals[:0]
        notes.append('the red dots were taken for a drawn solution; if they are goals, add --legend "#ff0000=goal"')
    if not len(starts) and not len(goals) and paints.line.any() and len(openings(tiles)) != 2:
        starts, goals = _ends_of(_touched(paints.line, rows, cols) & (tiles == FLOOR))
    placed = (CellTable.filled(_marked_cells(pixels, tiles, rows, cols, meaning.mark), meaning)
              for meaning, pixels in paints.own if meaning != Meaning(meaning.mark))  # fmt: skip
    if not legend:
        notes += _doubts(tiles, paints.walls, image, is_by_pixel=np.diff(rows).max() == 1 and not will_shrink)
    return Sketch(tiles, starts, goals, placed=tuple(placed), notes=(*paints.notes, *notes))


def _on_white(image: "Image") -> "Image":
    from PIL import Image

    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def _middles(pixels: Mask, rows: Bounds, cols: Bounds) -> Mask:
    return pixels[np.ix_((rows[:-1] + rows[1:]) // 2, (cols[:-1] + cols[1:]) // 2)]


def _without_empty_margin(empty: Mask, rows: Bounds, cols: Bounds) -> tuple[Bounds, Bounds]:
    down, across = (np.flatnonzero(~empty.all(axis=axis)) for axis in (1, 0))
    return (rows[down[0] : down[-1] + 2], cols[across[0] : across[-1] + 2]) if len(down) else (rows, cols)


def _is_dotted(pixels: Mask) -> bool:
    """As against one red area, or a few goals."""
    return len(label_regions(pixels)[1]) > _LEAST_DOTS


def _tiles(paints: Paints, rows: Bounds, cols: Bounds) -> Grid:
    walls = paints.walls
    tiles = _middles(walls, rows, cols).astype(np.uint8)
    if np.diff(rows).max() > 1:  # lines may end short of a post's middle
        posts = tuple(slice(int(tiles.any(axis=axis).argmax()) % 2, None, 2) for axis in (1, 0))
        inside = walls[: rows[-1], : cols[-1]]
        inked = np.logical_or.reduceat(np.logical_or.reduceat(inside, rows[:-1])[posts[0]], cols[:-1], axis=1)
        tiles[posts] = inked[:, posts[1]]
    tiles[_middles(paints.empty, rows, cols)] = EMPTY
    return tiles


def _erase_lettering(tiles: Grid, paints: Paints, image: "Image", rows: Bounds, cols: Bounds) -> list[str]:
    if np.diff(rows).max() > 1:
        letters = lettered_cells(paints.walls, tiles == WALL, rows, cols)
    elif not paints.empty.any():  # a robot's map has specks, but no words
        letters = _middles(words(paints.walls, np.asarray(image.convert("L"))), rows, cols)
    else:
        return []
    if not letters.any():
        return []
    tiles[letters] = FLOOR
    row, col = divmod(int(letters.argmax()), letters.shape[1])
    return [f"left out what looks like lettering, first at {row},{col}; if it is wall, add --legend black=wall"]


def _touched(pixels: Mask, rows: Bounds, cols: Bounds) -> Mask:
    down, across = np.nonzero(pixels)
    touched = np.zeros((len(rows) - 1, len(cols) - 1), bool)
    touched[rows[1:-1].searchsorted(down, "right"), cols[1:-1].searchsorted(across, "right")] = True
    return touched


def _marked_cells(pixels: Mask, tiles: Grid, rows: Bounds, cols: Bounds, mark: int = FLOOR) -> Cells:
    """The cells whose middle is marked, or else those that hold a marked pixel or lie next to it."""
    fitting = tiles == (FLOOR if mark in (START, GOAL) else mark)
    if (middles := _middles(pixels, rows, cols) & fitting).any():
        return cells_of(middles)
    return cells_of(_touched(pixels, rows, cols) & fitting)


def _ends_of(line: Mask) -> tuple[Cells, Cells]:
    if not line.any():
        return cells_of(line), cells_of(line)
    labels, sizes = label_regions(line)
    one = Flood(line, divmod(int((labels == sizes.argmax()).argmax()), line.shape[1])).last
    ends = np.array(sorted((one, Flood(line, one).last)), np.int32)
    return ends[:1], ends[1:]


def _doubts(tiles: Grid, dark: Mask, image: "Image", is_by_pixel: bool) -> list[str]:
    if not (tiles == WALL).any():
        return ['the level has no wall, as nothing is dark; name its colour, as in --legend "#c0c0c0=wall"']
    floor = tiles == FLOOR
    is_roomy = 2 * (floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1]).sum() > floor.sum()
    is_large = is_by_pixel and is_roomy and max(tiles.shape) > _WALKABLE_SIDE
    has_margin = is_large and not rim(dark).any()  # which is no sign of inversion
    if _has_light_frame(~dark) or (not has_margin and floor.any() and looks_inverted(tiles[_box(floor)])):
        pixels, inside = np.asarray(image)[_box(dark)], dark[_box(dark)]
        swapped = {_commonest(pixels[~inside]): "wall", _commonest(pixels[inside]): "floor"}
        return [f"the level may be inverted; if its walls are light, add {as_options(swapped)}"]
    if is_large:
        width, height = (max(round(side * _WALKABLE_SIDE / 2 / max(tiles.shape)), 3) for side in tiles.shape[::-1])
        return [f"each pixel became a cell; --size {width}x{height} brings it down"]
    return []


def _box(mask: Mask) -> tuple[slice, ...]:
    return tuple(slice(used[0], used[-1] + 1) for used in (np.flatnonzero(mask.any(axis=axis)) for axis in (1, 0)))


def _commonest(pixels: np.ndarray) -> str:
    """The name of that colour, of (n, 3) pixels. A sample does for a large picture."""
    colors, counts = np.unique(pixels[:: len(pixels) // _SAMPLE + 1], axis=0, return_counts=True)
    name = "#" + colors[counts.argmax()].tobytes().hex() if len(colors) else "white"
    return {"#ffffff": "white", "#000000": "black"}.get(name, name)


def _has_light_frame(light: Mask) -> bool:
    """As light lines on a dark ground have. A single room has one too, but is all floor within."""
    inked = light[light.any(axis=1)][:, light.any(axis=0)]
    return bool(inked.size and rim(inked).mean() >= _LIGHT_FRAME and inked.mean() <= _MOST_LINES)
