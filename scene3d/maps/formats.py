"""Which reader a map file goes to."""

from scene3d.errors import Scene3DError
from scene3d.maps.drawn import is_drawn, read_drawn
from scene3d.maps.header import read_header
from scene3d.maps.images import decode_image
from scene3d.maps.lines import split_lines
from scene3d.maps.movingai import is_movingai, read_movingai
from scene3d.maps.picture import read_picture
from scene3d.maps.sketch import Sketch
from scene3d.maps.table import is_table, read_npy, read_table
from scene3d.maps.text import drop_title, read_text

PICTURE_ENDINGS = (".png", ".gif", ".bmp", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".pbm", ".pgm", ".ppm", ".tga")


def read_sketch(data: bytes, ending: str) -> Sketch:
    if not data:
        raise Scene3DError("the file is empty")
    if ending in PICTURE_ENDINGS:
        return read_picture(decode_image(data))
    if ending == ".npy":
        return read_npy(data)
    lines = split_lines(data)
    if is_movingai(lines):
        return read_movingai(lines)
    seed = None
    for place, line in enumerate(lines):
        if (seed := read_header(line.text)) is not None:
            lines = lines[place + 1 :]
            break
    if ending in (".csv", ".tsv") or is_table(lines):
        sketch = read_table(lines)
    else:
        lines = drop_title(lines)
        sketch = read_drawn(lines) if is_drawn(lines) else read_text(lines)
    return sketch._replace(seed=seed or 0)
