"""Picture files as RGBA arrays."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.limits import MAX_PICTURE_PIXELS, MAX_PICTURE_SIDE
from scene3d.assets.mesh import Picture
from scene3d.errors import Scene3DError
from scene3d.images import opened_image

if TYPE_CHECKING:
    from PIL.Image import Image

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".gif", ".tif", ".tiff", ".dds")

_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "DDS", "TGA")
_EXIF_ORIENTATION = 0x0112
_STRIP = 2**15  # pixels
_SAMPLED_SIDE = 64  # pixels that are enough to tell a picture's mean colour
_BLUE_LEAD = 16  # of 255: by which blue exceeds red and green in a normal map
_CUTOFF = 128  # a pixel with less alpha is a hole

_opened = partial(opened_image, formats=_FORMATS, max_pixels=MAX_PICTURE_PIXELS, max_side=MAX_PICTURE_SIDE)


def decode_picture(content: bytes, name: str, label: str, *, upright: bool = False) -> Picture:
    """`label` names the picture in an error. `upright` turns a photograph the way that its camera was held."""
    from PIL import ImageOps

    try:
        with _opened(content) as image:
            if upright and image.getexif().get(_EXIF_ORIENTATION, 1) != 1:
                ImageOps.exif_transpose(image, in_place=True)
                content = b""
            if image.mode.startswith("I"):
                return Picture(name, _from_deep_grey(np.asarray(image)), content)
            return Picture(name, _rgba(image), content)
    except Scene3DError as error:
        raise Scene3DError(f"{label}: {error}") from error


def _rgba(image: "Image") -> NDArray[np.uint8]:
    """In strips, as Pillow copies a picture three times on its way to an array. Small copies stay in the cache."""
    pixels = np.empty((image.height, image.width, 4), np.uint8)
    rows = max(_STRIP // image.width, 1)
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        pixels[top : top + rows] = np.asarray(strip.convert("RGBA"))
    return pixels


def is_picture(content: bytes) -> bool:
    """Whether it is a picture within the limits, judged by its header alone."""
    try:
        with _opened(content):
            return True
    except Scene3DError:
        return False


def is_normal_map(content: bytes) -> bool:
    try:
        return holds_normals(decode_picture(content, "", "").pixels)
    except Scene3DError:
        return False


def holds_normals(pixels: NDArray[np.uint8]) -> bool:
    """Normals point out of the surface, which makes their map blue. Heights, which share its keyword, are grey."""
    step = max(min(pixels.shape[:2]) // _SAMPLED_SIDE, 1)
    red, green, blue, _ = pixels[::step, ::step].mean(axis=(0, 1))
    return bool(blue > max(red, green) + _BLUE_LEAD)


def has_holes(picture: Picture) -> bool:
    return bool(picture.pixels[..., 3].min() < _CUTOFF)


def masked(picture: Picture, mask: Picture) -> Picture:
    """The picture with the mask's alpha or, if that has none, with its brightness as alpha."""
    from PIL import Image

    alpha = mask.pixels[..., 3] if mask.pixels[..., 3].min() < 255 else mask.pixels[..., 1]
    height, width = picture.pixels.shape[:2]
    alpha = np.asarray(Image.fromarray(alpha).resize((width, height)))
    return Picture(picture.name, np.dstack([picture.pixels[..., :3], alpha]))


def resized(grey: NDArray[np.uint8], width: int, height: int) -> NDArray[np.uint8]:
    from PIL import Image

    if grey.shape == (height, width):
        return grey
    return np.asarray(Image.fromarray(grey).resize((width, height), Image.Resampling.BILINEAR))


def _from_deep_grey(grey: NDArray[np.integer]) -> NDArray[np.uint8]:
    """Pillow's own conversion clips 16 bits to white."""
    pixels = np.full((*grey.shape, 4), 255, np.uint8)
    pixels[..., :3] = grey[..., None] >> 8
    return pixels
