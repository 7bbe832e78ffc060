"""Which part of a picture is the map: not its margin or its caption, but its yard."""

import numpy as np

from scene3d.level.search import label_regions
from scene3d.level.tile import Mask, bounding_box, count_around, rim
from scene3d.maps.ends import openings
from scene3d.maps.pictures.pitch import Bounds, at_middles, is_one_pixel_a_cell, pitched_bounds

Part = tuple[slice, slice]

_MIN_FRAMED = 0.6  # share of wall on the outline of the dark pixels, for what lies around it to be a margin
_MIN_SHAPED = 10  # cells a side, for an even pitch not to be chance
_MAIN_INK = 0.6  # share of the dark pixels that a map has, beside its caption
_CAPTION_HEIGHT = 0.35  # of the map's, at most
_WALLED = 0.7  # share of its outline that is wall, in a building
_LONG_LINE = 0.8  # share of the longest line of dark pixels, that the sides of a plot have
_MIN_PLOT = 100  # pixels a side
_FRAME = 4  # pixels that the line of a frame takes at most
_ROOMY = 0.1  # share of the floor that has floor all round it, in a building as against a maze


def find_cells(walls: Mask, marks: Mask) -> tuple[Bounds, Bounds, list[str]]:
    """The bounds of the rows and of the columns, from the picture's dark and marked pixels; and what was cut off."""
    band = _without_caption(walls)
    if walls[band].size < walls.size:
        rows, cols, notes = _cells(walls[band], marks[band])
        if not is_one_pixel_a_cell(rows):  # at one pixel a cell, what lies apart may well be walls
            return rows + band[0].start, cols + band[1].start, ["left out a caption beside the map", *notes]
    rows, cols, notes = _cells(walls, marks)
    if is_one_pixel_a_cell(rows) and (plot := _within_axes(walls)):
        return plot
    return rows, cols, notes


def _within_axes(walls: Mask) -> tuple[Bounds, Bounds, list[str]] | None:
    """A plot has a thin frame on the edge of its maze, with ticks and numbers; or a frame at some distance."""
    is_long_row, is_long_col = (ink >= _LONG_LINE * ink.max() for ink in (walls.sum(axis=1), walls.sum(axis=0)))
    down, across = _extent(is_long_row), _extent(is_long_col)
    box = walls[down, across]
    if box.sum() < _MAIN_INK * walls.sum() or min(box.shape) < _MIN_PLOT:
        return None
    inside = box[_FRAME:-_FRAME, _FRAME:-_FRAME]
    tries = []  # the pixels of the maze, and their top and left in the box
    if inside.any() and not rim(inside).any():
        rows, cols = bounding_box(inside)
        tries.append((inside[rows, cols], _FRAME + rows.start, _FRAME + cols.start))
    if box.sum() < walls.sum():
        tries += [(box[1:-1, 1:-1], 1, 1), (~box[1:-1, 1:-1], 1, 1)]  # its walls may be the light part
    for pixels, top, left in tries:
        bounds = pitched_bounds(pixels)
        if bounds and min(map(len, bounds)) > _MIN_SHAPED:
            note = "left out the axes or the frame round the map"
            return bounds[0] + down.start + top, bounds[1] + across.start + left, [note]
    return None


def _cells(walls: Mask, marks: Mask) -> tuple[Bounds, Bounds, list[str]]:
    whole = slice(0, walls.shape[0]), slice(0, walls.shape[1])
    inked = bounding_box(walls)
    part = inked if _is_framed(walls, marks, inked) else whole
    bounds = pitched_bounds(walls[part])
    if bounds is None and part != inked:  # a round maze or a dungeon has no frame, but its pitch shows it
        shaped = pitched_bounds(walls[inked])
        if shaped and min(map(len, shaped)) > _MIN_SHAPED:
            part, bounds = inked, shaped
    rows, cols = bounds or [np.arange(length + 1) for length in walls[part].shape]
    rows, cols = rows + part[0].start, cols + part[1].start
    if part == whole:
        return rows, cols, []
    if _has_yard(walls, marks, rows, cols):
        note = "the light ground round the building was kept as a yard; crop the picture if it is a margin"
        return _extended(rows, walls.shape[0]), _extended(cols, walls.shape[1]), [note]
    return rows, cols, ["left out the light margin; a start or a goal drawn there keeps it as a yard"]


def _without_caption(walls: Mask) -> Part:
    """The rows, and then the columns, of the band that holds most of the ink, if the other bands are small."""
    rows = _main_band(walls.sum(axis=1))
    return rows, _main_band(walls[rows].sum(axis=0))


def _main_band(ink: np.ndarray) -> slice:
    labels, lengths = label_regions((ink > 0)[None])
    main = int(np.bincount(labels[0], ink).argmax())
    is_main, others = labels[0] == main, np.delete(lengths, [0, main])
    if not len(others) or ink[is_main].sum() < _MAIN_INK * ink.sum() or others.max() > _CAPTION_HEIGHT * lengths[main]:
        return slice(0, len(ink))
    return _extent(is_main)


def _has_yard(walls: Mask, marks: Mask, rows: Bounds, cols: Bounds) -> bool:
    """A start or a goal stands well outside, or a door leads there from a room. A maze's gaps are just its ends."""
    reach = int(max(np.diff(rows).max(), np.diff(cols).max())) * 2
    near = tuple(slice(max(int(axis[0]) - reach, 0), int(axis[-1]) + reach) for axis in (rows, cols))
    if np.count_nonzero(marks) > np.count_nonzero(marks[near]):
        return True
    tiles = at_middles(walls, rows, cols)
    is_roomy = (count_around(~tiles) == 9).sum() >= _ROOMY * (~tiles).sum()
    return bool(is_roomy and rim(tiles).mean() >= _WALLED and openings(tiles.astype(np.uint8)))


def _extended(bounds: Bounds, length: int) -> Bounds:
    """Out to the picture's edges, at the pitch of the cells within."""
    step = max(round((bounds[-1] - bounds[0]) / (len(bounds) - 1)), 1)
    before = np.arange(bounds[0] - step, -1, -step)[::-1]
    after = np.arange(bounds[-1] + step, length + 1, step)
    return np.concatenate([before, bounds, after])


def _is_framed(walls: Mask, marks: Mask, inked: Part) -> bool:
    """Whether the dark part of the picture has an outer wall, so that what lies around it is a margin."""
    box = walls[inked]
    # An outline that was smoothed may be faint, so the line inside it counts too.
    from_each_side = box, box[::-1], box.T, box.T[::-1]
    outline = np.concatenate([side[:2].any(axis=0) for side in from_each_side])
    lone_marks_outside = 0 < np.count_nonzero(marks) - np.count_nonzero(marks[inked]) <= 2
    return bool(outline.mean() >= _MIN_FRAMED and not box.all() and not lone_marks_outside)


def _extent(is_used: Mask) -> slice:
    """From the first to the last entry that is true, in one dimension."""
    return bounding_box(is_used[:, None])[0]
