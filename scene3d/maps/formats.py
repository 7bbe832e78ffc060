"""Which reader a map file goes to."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from scene3d.errors import Scene3DError, errors_in
from scene3d.level.cell_table import CellTable
from scene3d.level.checks import check_cell
from scene3d.level.region import Cell
from scene3d.level.room_shapes import GivenRooms
from scene3d.level.styles import Style
from scene3d.maps.appendix import Appendix, split_appendix
from scene3d.maps.documents import is_json, is_xml, parse_json, parse_xml, refusing_damage, without_wrapping
from scene3d.maps.foreign import refuse_foreign
from scene3d.maps.header import PNG_KEY, read_header
from scene3d.maps.images import decode_image
from scene3d.maps.interpreting import interpret
from scene3d.maps.meanings import MARK_NAMES, Legend, Meaning
from scene3d.maps.npy import read_npy
from scene3d.maps.one_page import is_one_page, read_one_page
from scene3d.maps.pictures.picture import read_picture
from scene3d.maps.pictures.shrinking import shrink
from scene3d.maps.report import is_report, read_report, storeys_in
from scene3d.maps.sketch import Sketch
from scene3d.maps.storeys import USUAL_STAIRS, headed_parts, heading, stacked, unheaded_parts
from scene3d.maps.typed.json_ends import with_ends
from scene3d.maps.typed.json_grid import grid_in_json
from scene3d.maps.typed.layout import read_typed
from scene3d.maps.typed.lines import decode

PICTURE_ENDINGS = (".png", ".gif", ".bmp", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".pbm", ".pgm", ".ppm", ".tga")


def read_sketch(data: bytes, path: Path, legend: Legend, size: tuple[int, int] | None) -> Sketch:
    ending = path.suffix.lower()
    if not data:
        raise Scene3DError("the file is empty")
    if ending in PICTURE_ENDINGS:
        image = decode_image(data)
        header, appendix = split_appendix(str(image.info.get(PNG_KEY, "")))
        sketch = read_picture(image, read_header(header), {**appendix.legend, **legend}, will_shrink=size is not None)
        sketch = _with_appendix(sketch, appendix)
        return sketch if size is None else shrink(sketch, size)
    if size is not None:
        raise Scene3DError("--size is for generators and pictures, and this map has its own cells; leave it out")
    if ending == ".npy":
        return interpret(read_npy(data), legend)
    refuse_foreign(data, ending)
    text = decode(data)
    if is_xml(text):
        if (root := parse_xml(text)).tag != "map":
            raise Scene3DError(
                f"is XML, but not a Tiled map, as it begins with {root.tag[:40]!r}; save it as CSV or PNG"
            )
        return _read_tiled(root, path, legend)
    if is_json(bare := without_wrapping(text)):
        return _read_json(bare, path, legend)
    return _read_text(text, ending, legend)


def _read_text(text: str, ending: str, legend: Legend) -> Sketch:
    """A legend holds for every storey, but a storey's own comes first."""
    parts = _split_storeys(text, legend)
    shared = dict(USUAL_STAIRS) if len(parts) > 1 else {}
    for _, appendix in parts.values():
        shared |= appendix.legend

    def read(rows: str, appendix: Appendix) -> Sketch:
        return _with_appendix(read_typed(rows, ending, {**shared, **appendix.legend}, legend), appendix)

    if len(parts) == 1:
        [(rows, appendix)] = parts.values()
        return read(rows, appendix)
    return stacked({number: partial(read, *part) for number, part in parts.items()})


def _split_storeys(text: str, legend: Legend) -> dict[int, tuple[str, Appendix]]:
    """The rows and the appendix of each storey, by its number."""
    parts = {}
    for number, part in headed_parts(text).items():
        with errors_in(heading(number)):
            parts[number] = split_appendix(part)
    if parts:
        return parts
    rows, appendix = split_appendix(text)
    has_only_a_legend = appendix == Appendix(appendix.legend)  # the other tables do not say which storey they mean
    blocks = unheaded_parts(rows, {**appendix.legend, **legend}) if has_only_a_legend else {}
    return {number: (block, appendix) for number, block in (blocks or {0: rows}).items()}


def _read_report(report: dict[str, Any], legend: Legend) -> Sketch:
    with refusing_damage("the JSON that `scene3d generate --json` prints"):
        return _with_appendix(*read_report(report, legend))


def _read_json(text: str, path: Path, legend: Legend) -> Sketch:
    document = parse_json(text)
    if is_report(document):
        return _read_report(document, legend)
    if reports := storeys_in(document):
        return stacked({number: partial(_read_report, report, legend) for number, report in enumerate(reports)})
    if "layers" in document and "tilewidth" in document:
        return _read_tiled(document, path, legend)
    if is_one_page(document):
        with refusing_damage("One Page Dungeon's JSON"):
            return read_one_page(document)
    return with_ends(interpret(grid_in_json(document), legend), document)


def _read_tiled(document: Any, path: Path, legend: Legend) -> Sketch:
    from scene3d.maps.tiled.reading import read_tiled  # other maps need not wait for its library

    with refusing_damage("a Tiled map"):
        return read_tiled(document, path.parent, legend)


def _with_appendix(sketch: Sketch, appendix: Appendix) -> Sketch:
    listed = CellTable.joined(
        CellTable.filled(np.array([_check_tile(sketch, cell, meaning) for cell in cells], np.int64), meaning)
        for cells, meaning in appendix.cells
    )
    rooms = None
    if appendix.rooms is not None:
        owners = [number for number, areas in enumerate(appendix.rooms) for _ in areas]
        rooms = GivenRooms([area for areas in appendix.rooms for area in areas], owners)
    return sketch._replace(placed=(*sketch.placed, listed), rooms=rooms, ends=appendix.ends)


def _check_tile(sketch: Sketch, cell: Cell, meaning: Meaning) -> Cell:
    """A [[cell]] adds to what the rows show, and cannot change it."""
    row, col = check_cell(cell, sketch.tiles.shape, "[[cell]] at")
    is_bare_only = meaning == Meaning(style=Style(bare=True))
    if meaning.mark != sketch.tiles[cell] and not is_bare_only:
        word = MARK_NAMES[meaning.mark]
        raise Scene3DError(f"[[cell]] at {row},{col} needs {word} there; draw that in the rows, which count from 0")
    return cell
