"""Pictures -> files."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scene3d.errors import Scene3DError
from scene3d.files import replacing

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".gif": "GIF", ".bmp": "BMP"}


def picture_format(path: Path) -> str:
    if path.suffix.lower() not in _FORMATS:
        raise Scene3DError(f"{path}: a picture's name must end in one of {', '.join(_FORMATS)}")
    return _FORMATS[path.suffix.lower()]


def save_picture(pixels: NDArray[np.uint8], path: Path) -> None:
    kind = picture_format(path)
    with replacing(path) as file:
        Image.fromarray(pixels).save(file, kind, quality=92, compress_level=2)
