"""Opening a picture file, within the limits."""

import warnings
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.files import read_bytes
from scene3d.level.checks import MAX_CELLS
from scene3d.maps.sketch import MAX_FILE_BYTES

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = ("PNG", "GIF", "BMP", "JPEG", "WEBP", "TIFF", "PPM", "TGA")


def read_image(path: Path) -> "Image":
    data = read_bytes(path, MAX_FILE_BYTES)
    try:
        return decode_image(data)
    except Scene3DError as error:
        raise Scene3DError(f"{path}: {error}") from error


def decode_image(data: bytes) -> "Image":
    """The picture, upright, with eight bits a channel."""
    from PIL import Image, ImageOps

    too_large = Scene3DError(f"the picture is too large; the limit is {MAX_CELLS:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of sizes that are within our limit
            image: Image.Image = Image.open(BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_CELLS:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError:
        raise too_large from None
    except Scene3DError:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds
        raise Scene3DError(f"not a picture, or a damaged one; save it as {', '.join(_FORMATS[:3])} or JPEG") from error
    if image.mode[0] in "IF":  # Pillow would clip deep greys, not scale them
        deep = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
        return Image.fromarray((deep / (deep.max() or 1) * 255).astype(np.uint8))
    return image
