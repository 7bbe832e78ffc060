"""Colours: as people write them (sRGB), and as light adds up (linear)."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scene3d.arguments import shown
from scene3d.errors import Scene3DError

RGB = tuple[float, float, float]

GREENER = 0.04  # than its other channels, for a colour to count as green


def parse_color(text: str, label: str) -> RGB:
    """sRGB from 0 to 1, from "#ffb060" or a name such as "orange". `label` names the option in an error."""
    from PIL import ImageColor

    try:
        red, green, blue = ImageColor.getrgb(text)[:3]
    except (ValueError, TypeError, AttributeError):
        raise Scene3DError(f'{label} must be a colour such as "#ffb060" or "orange"; got {shown(text)}') from None
    return red / 255, green / 255, blue / 255


def to_linear(srgb: ArrayLike) -> NDArray[np.float32]:
    value = np.asarray(srgb, np.float32).clip(0)
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4).astype(np.float32)


def to_srgb(linear: ArrayLike) -> NDArray[np.float32]:
    value = np.asarray(linear, np.float32).clip(0)
    return np.where(value <= 0.0031308, value * 12.92, 1.055 * value ** (1 / 2.4) - 0.055).astype(np.float32)


def is_green(color: ArrayLike) -> bool:
    """Of an sRGB colour."""
    red, green, blue = np.asarray(color)
    return bool(green > max(red, blue) + GREENER)
