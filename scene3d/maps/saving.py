"""A level as text, PNG, JSON, CSV or a Tiled map."""

import warnings
from colorsys import hsv_to_rgb
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.files import check_writable, replacing
from scene3d.level import Building, Level
from scene3d.level.tile import FLOOR, Grid
from scene3d.maps.appendix import to_toml
from scene3d.maps.header import PNG_KEY, write_header
from scene3d.maps.marking import MarkedStorey, marked_storeys
from scene3d.maps.signs import Signs, to_signs
from scene3d.maps.storeys import heading

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

# By mark: floor, wall, empty, start, goal and route.
COLORS = ((255, 255, 255), (0, 0, 0), (96, 96, 96), (0, 200, 0), (230, 0, 0), (150, 190, 255))
_HUE_STEP = 0.382  # of a turn: the golden angle keeps any number of hues apart
_PALE = 0.35  # a saturation that is not taken for the start or the goal
_PREVIEW_PIXELS = 512
_MAX_PREVIEW_ZOOM = 24  # pixels to a cell


def save(level: Level | Building, path: Path, route: bool) -> None:
    ending = path.suffix.lower()
    if ending not in ("", ".txt", ".png", ".json", ".csv", ".tmx"):
        endings = ".txt, .png, .json, .csv or .tmx"
        raise Scene3DError(f"{path}: a level cannot be saved as {ending}; end the name in {endings}")
    if ending == ".tmx":
        from scene3d.maps.tiled.writing import save_tmx

        if route:
            raise Scene3DError(f"{path}: a Tiled map has no route; save as .txt or .png to mark it")
        return save_tmx(level, path, {})
    if ending in (".png", ".csv") and isinstance(level, Building):
        raise Scene3DError(f"{path}: {ending} holds only one storey; save a building as .txt, .json or .tmx")
    bottom = marked_storeys(level, route)[0]
    if ending == ".csv" and route:
        raise Scene3DError(f"{path}: CSV holds only tiles; save as .txt or .png to mark the route")
    if ending == ".csv" and bottom.level.tiles.min() != FLOOR:
        raise Scene3DError(f"{path}: a CSV with no floor could not be loaded again; save as .txt or .png")
    check_writable(path)
    if ending == ".png":
        data = _png(to_signs(bottom), level.seed)
    elif ending == ".csv":
        data = _csv(bottom.level.tiles)
    elif ending == ".json":
        from scene3d.maps.report import to_json

        data = f"{to_json(level, route)}\n".encode()
    else:
        data = to_text(level, route).encode()
    with replacing(path) as file:
        file.write(data)
    if ending == ".csv":
        lost = "the start, the goal and the seed"
        if bottom.level.things:
            lost = "the start, the goal, the seed and the things"
        warnings.warn(f"{path}: CSV holds only tiles, so {lost} are not kept; .txt and .png keep them", stacklevel=3)


def to_text(level: Level | Building, route: bool) -> str:
    """Each storey of a building is a whole map, under a heading."""
    texts = [_text(storey) for storey in marked_storeys(level, route)]
    return texts[0] if len(texts) == 1 else "\n".join(f"{heading(n)}\n{text}" for n, text in enumerate(texts))


def _text(storey: MarkedStorey) -> str:
    signs = to_signs(storey)
    tables = to_toml(signs.appendix)
    return "\n".join([write_header(storey.level.seed, bool(tables)), *signs.rows(), tables])


def to_preview(level: Level) -> bytes:
    """A PNG of the plan with its route, enlarged or reduced to suit a notebook."""
    from PIL import Image

    picture = _picture(to_signs(*marked_storeys(level, route=True)))
    zoom = min(max(_PREVIEW_PIXELS // max(picture.size), 1), _MAX_PREVIEW_ZOOM)
    picture = picture.resize((level.width * zoom, level.height * zoom), Image.Resampling.NEAREST).convert("RGB")
    picture.thumbnail((2 * _PREVIEW_PIXELS, 2 * _PREVIEW_PIXELS))
    picture.save(buffer := BytesIO(), "PNG")
    return buffer.getvalue()


def _own_colors(signs: Signs) -> list[bytes]:
    """Light for floor and dark for wall, so that the tiles are still right if an editor drops the legend."""
    colors = []
    for number, meaning in enumerate(signs.appendix.legend.values()):
        color = hsv_to_rgb((0.1 + number * _HUE_STEP) % 1, _PALE, 0.95 if meaning.mark == FLOOR else 0.3)
        colors.append(bytes(round(255 * part) for part in color))
    return colors


def _picture(signs: Signs) -> "Picture":
    from PIL import Image

    picture = Image.fromarray(signs.marks)
    picture.putpalette(b"".join([*map(bytes, COLORS), *_own_colors(signs)]))
    return picture


def _png(signs: Signs, seed: int) -> bytes:
    from PIL import PngImagePlugin

    legend = dict(zip((f"#{color.hex()}" for color in _own_colors(signs)), signs.appendix.legend.values(), strict=True))
    tables = to_toml(signs.appendix._replace(legend=legend))
    notes = PngImagePlugin.PngInfo()
    notes.add_text(PNG_KEY, write_header(seed, bool(tables)) + tables)
    _picture(signs).save(buffer := BytesIO(), "PNG", pnginfo=notes, compress_level=3)
    return buffer.getvalue()


def _csv(tiles: Grid) -> bytes:
    text = np.full((tiles.shape[0], 2 * tiles.shape[1]), ord(","), np.uint8)
    text[:, ::2] = tiles + ord("0")
    text[:, -1] = ord("\n")
    return text.tobytes()
