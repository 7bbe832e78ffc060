"""Which reader a map file goes to."""

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.level.cell_table import CellTable
from scene3d.level.checks import check_cell
from scene3d.level.region import Cell
from scene3d.level.room_shapes import GivenRooms
from scene3d.level.styles import Style
from scene3d.maps.appendix import Appendix, split_off
from scene3d.maps.drawn import is_drawn, read_drawn
from scene3d.maps.header import PNG_KEY, read_header
from scene3d.maps.images import decode_image
from scene3d.maps.lines import Line, decode, split_lines
from scene3d.maps.meanings import MARKS, Meaning
from scene3d.maps.movingai import is_movingai, read_movingai
from scene3d.maps.picture import read_picture
from scene3d.maps.report import is_report, read_report
from scene3d.maps.sketch import Sketch
from scene3d.maps.table import is_table, read_npy, read_table
from scene3d.maps.text import drop_title, read_text

PICTURE_ENDINGS = (".png", ".gif", ".bmp", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".pbm", ".pgm", ".ppm", ".tga")


def read_sketch(data: bytes, ending: str) -> Sketch:
    if not data:
        raise Scene3DError("the file is empty")
    if ending == ".npy":
        return read_npy(data)
    if ending in PICTURE_ENDINGS:
        image = decode_image(data)
        header, appendix = split_off(str(image.info.get(PNG_KEY, "")))
        return _with_appendix(read_picture(image, read_header(header), appendix.legend), appendix)
    text = decode(data)
    if is_report(text):
        return _with_appendix(*read_report(text))
    text, appendix = split_off(text)
    return _with_appendix(_read_rows(split_lines(text), ending, appendix), appendix)


def _read_rows(lines: list[Line], ending: str, appendix: Appendix) -> Sketch:
    if is_movingai(lines):
        return read_movingai(lines)
    seed = None
    for place, line in enumerate(lines):
        if (seed := read_header(line.text)) is not None:
            lines = lines[place + 1 :]
            break
    if not appendix.legend and (ending in (".csv", ".tsv") or is_table(lines)):
        sketch = read_table(lines)
    else:
        lines = drop_title(lines, appendix.legend)
        sketch = read_drawn(lines) if is_drawn(lines) and not appendix.legend else read_text(lines, appendix.legend)
    return sketch._replace(seed=seed or 0)


def _with_appendix(sketch: Sketch, appendix: Appendix) -> Sketch:
    placed = [(cells, appendix.legend[sign]) for sign, cells in sketch.signs.groups()]
    for listed, meaning in appendix.cells:
        placed.append((np.array([_check_tile(sketch, cell, meaning) for cell in listed], np.int64), meaning))
    things = (CellTable.filled(cells, sort) for cells, meaning in placed for sort in meaning.sorts)
    styles = (CellTable.filled(cells, meaning.style) for cells, meaning in placed if meaning.style != Style())
    rooms = None
    if appendix.rooms is not None:
        owners = [number for number, areas in enumerate(appendix.rooms) for _ in areas]
        rooms = GivenRooms([area for areas in appendix.rooms for area in areas], owners)
    return sketch._replace(
        things=CellTable.joined(things), styles=CellTable.joined(styles), rooms=rooms, ends=appendix.ends
    )


def _check_tile(sketch: Sketch, cell: Cell, meaning: Meaning) -> Cell:
    """A [[cell]] adds to what the rows show, and cannot change it."""
    row, col = check_cell(cell, sketch.tiles.shape, "[[cell]] at")
    is_bare_only = meaning == Meaning(style=Style(bare=True))
    if meaning.mark != sketch.tiles[cell] and not is_bare_only:
        word = next(word for word, mark in MARKS.items() if mark == meaning.mark)
        raise Scene3DError(f"[[cell]] at {row},{col} needs {word} there; draw that in the rows, which count from 0")
    return cell
