"""From a picture's pixels to cells: dark is wall and light is floor, green is the start and red the goal."""

from typing import TYPE_CHECKING

import numpy as np

from scene3d.level.cell_table import CellTable
from scene3d.level.search import Flood, cell_in_largest_region, count_regions
from scene3d.level.tile import (
    EMPTY,
    FLOOR,
    WALL,
    Cells,
    Grid,
    Mask,
    bounding_box,
    cells_of,
    full_squares,
    highest_cell,
    rim,
)
from scene3d.maps.advice import looks_inverted
from scene3d.maps.ends import openings
from scene3d.maps.interpreting import interpret
from scene3d.maps.legends import as_options
from scene3d.maps.meanings import GOAL, PLAIN_FLOOR, START, Legend
from scene3d.maps.pictures.colors import PixelClasses, classify_pixels, our_colors
from scene3d.maps.pictures.framing import find_cells
from scene3d.maps.pictures.grid_lines import without_grid_lines
from scene3d.maps.pictures.lettering import lettered_cells, post_cells, words
from scene3d.maps.pictures.pitch import Bounds, any_in_cells, at_middles, is_one_pixel_a_cell
from scene3d.maps.pictures.stray_colors import painted_color_notes, stray_color_notes
from scene3d.maps.sketch import Sketch

if TYPE_CHECKING:
    from PIL.Image import Image

_LIGHT_FRAME = 0.9  # share of the light part's outline that is light itself, if it is an outer wall
_MAX_LINES = 0.45  # share of the pixels within that outline that are light, if they are lines and not a room
_MIN_DOTS = 8  # so many red dots are a trail, and not goals
_MAX_PIXEL_COLORS = 32  # in a picture whose pixels are meant as cells
_SAMPLE = 10_000  # pixels
_WALKABLE_SIDE = 150  # cells, above which a picture at one cell a pixel is better brought down


def read_picture(image: "Image", seed: int | None, legend: Legend, will_shrink: bool) -> Sketch:
    """A picture with a seed is one of ours, in which a pixel is a cell."""
    image = _on_white(image)
    if seed is not None:
        table, meanings = our_colors(image, legend)
        sketch = interpret(table, meanings, is_literal=True)._replace(seed=seed)
        return sketch.with_notes_first(*painted_color_notes(image, sketch.tiles, table.codes <= EMPTY))
    unruled = without_grid_lines(image)
    image = unruled or image
    classes = classify_pixels(image, legend)
    marked = classes.starts | classes.goals
    for meaning, pixels in classes.by_legend:
        if meaning != PLAIN_FLOOR:
            marked |= pixels
    rows, cols, notes = find_cells(classes.walls | classes.empty, marked)
    if will_shrink:  # a robot's map is mostly unknown, and the cells should not be spent on that
        rows, cols = _without_empty_margin(at_middles(classes.empty, rows, cols), rows, cols)
    tiles = _tiles(classes, rows, cols)
    if unruled is not None:
        notes.append("left out the grid lines between the cells")
    elif not any(meaning.mark == WALL for meaning in legend.values()):
        notes += _erase_lettering(tiles, classes, image, rows, cols)
    starts, goals = (_marked_cells(mark, tiles, rows, cols) for mark in (classes.starts, classes.goals))
    if not legend and not len(starts) and len(goals) >= _MIN_DOTS and _is_dotted(classes.goals):
        goals = goals[:0]
        notes.append('the red dots were taken for a drawn solution; if they are goals, add --legend "#ff0000=goal"')
    if not len(starts) and not len(goals) and classes.line.any() and len(openings(tiles)) != 2:
        starts, goals = _ends_of(_touched(classes.line, rows, cols) & (tiles == FLOOR))
    placed = [
        CellTable.filled(_marked_cells(pixels, tiles, rows, cols, meaning.mark), meaning)
        for meaning, pixels in classes.by_legend
        if meaning.has_thing_or_style
    ]
    explained = [classes.starts, classes.goals, classes.line, *(pixels for _, pixels in classes.by_legend)]
    notes += stray_color_notes(image, tiles, rows, cols, explained)
    if not legend:
        notes += _warnings(tiles, classes.walls, image, is_by_pixel=is_one_pixel_a_cell(rows) and not will_shrink)
    return Sketch(tiles, starts, goals, placed=tuple(placed), notes=(*classes.notes, *notes))


def _on_white(image: "Image") -> "Image":
    from PIL import Image

    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def _without_empty_margin(empty: Mask, rows: Bounds, cols: Bounds) -> tuple[Bounds, Bounds]:
    down, across = bounding_box(~empty)
    return rows[down.start : down.stop + 1], cols[across.start : across.stop + 1]


def _is_dotted(pixels: Mask) -> bool:
    """Whether the pixels are many dots, and not one area or a few goals."""
    return count_regions(pixels) >= _MIN_DOTS


def _tiles(classes: PixelClasses, rows: Bounds, cols: Bounds) -> Grid:
    walls = classes.walls
    tiles = at_middles(walls, rows, cols).astype(np.uint8)
    if not is_one_pixel_a_cell(rows):  # lines may end short of a post's middle
        posts = post_cells(tiles == WALL)
        tiles[posts] = any_in_cells(walls, rows, cols)[posts]
    tiles[at_middles(classes.empty, rows, cols)] = EMPTY
    return tiles


def _erase_lettering(tiles: Grid, classes: PixelClasses, image: "Image", rows: Bounds, cols: Bounds) -> list[str]:
    if not is_one_pixel_a_cell(rows):
        letters = lettered_cells(classes.walls, tiles == WALL, rows, cols)
    elif not classes.empty.any():  # a robot's map has specks, but no words
        letters = at_middles(words(classes.walls, np.asarray(image.convert("L"))), rows, cols)
    else:
        return []
    if not letters.any():
        return []
    tiles[letters] = FLOOR
    row, col = highest_cell(letters)
    return [f"left out what looks like lettering, first at {row},{col}; if it is wall, add --legend black=wall"]


def _touched(pixels: Mask, rows: Bounds, cols: Bounds) -> Mask:
    """[row, col] whether each cell holds any of these pixels. One in the margin counts for the nearest cell."""
    down, across = np.nonzero(pixels)
    touched = np.zeros((len(rows) - 1, len(cols) - 1), bool)
    touched[rows[1:-1].searchsorted(down, "right"), cols[1:-1].searchsorted(across, "right")] = True
    return touched


def _marked_cells(pixels: Mask, tiles: Grid, rows: Bounds, cols: Bounds, mark: int = FLOOR) -> Cells:
    """The cells whose middle is marked, or else those that hold a marked pixel or lie next to it."""
    fitting = tiles == (FLOOR if mark in (START, GOAL) else mark)
    if (middles := at_middles(pixels, rows, cols) & fitting).any():
        return cells_of(middles)
    return cells_of(_touched(pixels, rows, cols) & fitting)


def _ends_of(line: Mask) -> tuple[Cells, Cells]:
    if not line.any():
        return cells_of(line), cells_of(line)
    one = Flood(line, cell_in_largest_region(line)).last
    ends = np.array(sorted((one, Flood(line, one).last)), np.int32)
    return ends[:1], ends[1:]


def _warnings(tiles: Grid, dark: Mask, image: "Image", is_by_pixel: bool) -> list[str]:
    if not (tiles == WALL).any():
        return ['the level has no wall, as nothing is dark; name its colour, as in --legend "#c0c0c0=wall"']
    floor = tiles == FLOOR
    is_roomy = 2 * full_squares(floor).sum() > floor.sum()
    is_large = is_by_pixel and is_roomy and max(tiles.shape) > _WALKABLE_SIDE
    has_margin = is_large and not rim(dark).any()  # which is no sign of inversion
    if _has_light_frame(~dark) or (not has_margin and floor.any() and looks_inverted(tiles[bounding_box(floor)])):
        pixels, inside = np.asarray(image)[bounding_box(dark)], dark[bounding_box(dark)]
        swapped = {_commonest(pixels[~inside]): "wall", _commonest(pixels[inside]): "floor"}
        return [f"the level may be inverted; if its walls are light, add {as_options(swapped)}"]
    is_smoothed = is_by_pixel and image.getcolors(_MAX_PIXEL_COLORS) is None  # so it was not drawn cell by cell
    if is_large or is_smoothed:
        scale = min(_WALKABLE_SIDE / max(tiles.shape), 1) / 2
        width, height = (max(round(side * scale), 3) for side in tiles.shape[::-1])
        return [f"each pixel became a cell; --size {width}x{height} brings it down"]
    return []


def _commonest(pixels: np.ndarray) -> str:
    """The name of the commonest colour among (n, 3) pixels. A sample does for a large picture."""
    colors, counts = np.unique(pixels[:: len(pixels) // _SAMPLE + 1], axis=0, return_counts=True)
    name = "#" + colors[counts.argmax()].tobytes().hex() if len(colors) else "white"
    return {"#ffffff": "white", "#000000": "black"}.get(name, name)


def _has_light_frame(light: Mask) -> bool:
    """Whether these are light lines on a dark ground. A single room has a light outline too, but is solid."""
    inked = light[light.any(axis=1)][:, light.any(axis=0)]
    return bool(inked.size and rim(inked).mean() >= _LIGHT_FRAME and inked.mean() <= _MAX_LINES)
