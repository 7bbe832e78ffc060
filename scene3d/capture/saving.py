"""Pictures -> files."""

import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, PngImagePlugin

from scene3d.errors import Scene3DError
from scene3d.files import SIGNATURE, replacing
from scene3d.maps.header import is_saved_map

_QUICK_PNG = {"compress_level": 1, "compress_type": zlib.Z_RLE}  # on rendered pictures, it is also the smaller
_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".gif": "GIF", ".bmp": "BMP"}


def check_not_a_map(path: Path) -> None:
    if is_saved_map(path):
        raise Scene3DError(f"{path}: is a saved map, and would be lost; write the picture to another file")


def picture_format(path: Path) -> str:
    if path.suffix.lower() not in _FORMATS:
        raise Scene3DError(f"{path}: a picture's name must end in one of {', '.join(_FORMATS)}")
    check_not_a_map(path)
    return _FORMATS[path.suffix.lower()]


def save_picture(pixels: NDArray[np.uint8], path: Path) -> None:
    kind = picture_format(path)
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", SIGNATURE)
    with replacing(path) as file:
        Image.fromarray(pixels).save(file, kind, quality=92, pnginfo=notes, comment=SIGNATURE, **_QUICK_PNG)
