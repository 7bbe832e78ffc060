"""A map's or a mask's picture file."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from scene3d.errors import errors_in
from scene3d.files import read_bytes
from scene3d.images import opened_image
from scene3d.level.checks import MAX_CELLS, MAX_SIDE
from scene3d.maps.sketch import MAX_FILE_BYTES

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = ("PNG", "GIF", "BMP", "JPEG", "WEBP", "TIFF", "PPM", "TGA")


def read_image(path: Path) -> "Image":
    data = read_bytes(path, MAX_FILE_BYTES)
    with errors_in(path):
        return decode_image(data)


def decode_image(data: bytes) -> "Image":
    """The picture, upright, with eight bits a channel."""
    from PIL import Image, ImageOps

    with opened_image(data, _FORMATS, MAX_CELLS, MAX_SIDE) as image:
        ImageOps.exif_transpose(image, in_place=True)  # which also decodes it
    if image.mode.startswith(("I", "F")):  # Pillow would clip deep greys, not scale them
        deep = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
        return Image.fromarray((deep / (deep.max() or 1) * 255).astype(np.uint8))
    return image
