"""Painting with arrays. An image is (height, width, 3) sRGB from 0 to 1, and a field is (height, width).

Noise and blur wrap around, so whatever is made of them tiles.
"""

from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState  # the one generator whose stream NumPy promises to keep
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageColor, ImageDraw

Array = NDArray[np.floating]
Size = tuple[int, int]  # height, width
Color = str | Array


def rgb(color: Color) -> Array:
    return np.array(ImageColor.getrgb(color)) / 255 if isinstance(color, str) else color


def fill(size: Size, color: Color) -> Array:
    return np.ones((*size, 3)) * rgb(color)


def pixels(size: Size) -> tuple[Array, Array]:
    """The x and the y of each pixel's centre."""
    y, x = np.indices(size) + 0.5
    return x, y


def step(low: float, high: float, field: ArrayLike) -> Array:
    """A smooth rise from 0 at `low` to 1 at `high`; `low` may be the larger."""
    fraction = np.clip((np.asarray(field) - low) / (high - low), 0, 1)
    return fraction * fraction * (3 - 2 * fraction)


def mix(image: Array, color: Color, amount: ArrayLike) -> Array:
    return image + (rgb(color) - image) * np.clip(amount, 0, 1)[..., None]


def ramp(field: ArrayLike, colors: Sequence[str]) -> Array:
    """Colours for values from 0 to 1."""
    stops = np.array([rgb(color) for color in colors])
    return np.stack([np.interp(field, np.linspace(0, 1, len(stops)), channel) for channel in stops.T], axis=-1)


def blur(field: Array, radius: float | tuple[float, float]) -> Array:
    down, across = np.broadcast_to(radius, 2)
    rows, columns = np.fft.fftfreq(field.shape[0])[:, None], np.fft.rfftfreq(field.shape[1])
    kernel = np.exp(-2 * np.pi**2 * ((rows * down) ** 2 + (columns * across) ** 2))
    return np.fft.irfft2(np.fft.rfft2(field) * kernel, field.shape)


def noise(rng: RandomState, size: Size, grain: float | tuple[float, float]) -> Array:
    """Blotches of about `grain` pixels (down, across), with mean 0 and deviation 1."""
    field = blur(rng.standard_normal(size), grain)
    return (field - field.mean()) / field.std()


def clouds(rng: RandomState, size: Size, grain: float) -> Array:
    """Noise with ragged edges."""
    return 0.82 * noise(rng, size, grain) + 0.48 * noise(rng, size, grain / 3) + 0.3 * noise(rng, size, grain / 9)


def facets(rng: RandomState, size: Size, count: int) -> Array:
    """Flat patches with straight borders, from -1 to 1: the marks of a chisel or a broad brush."""
    x, y = pixels(size)
    x, y = x[0].astype(np.float32), y[:, :1].astype(np.float32)
    nearest, field = np.full(size, np.inf, np.float32), np.zeros(size)
    for down, across, value in rng.rand(count, 3).tolist():
        distance = (x - across * size[1]) ** 2 + (y - down * size[0]) ** 2
        field[distance < nearest] = 2 * value - 1
        np.minimum(nearest, distance, out=nearest)
    return field


def inside_box(x: Array, y: Array, box: Sequence[float], radius: float = 0) -> Array:
    """How far each point is inside a rounded (left, top, right, bottom); negative outside."""
    left, top, right, bottom = box
    across = np.maximum(left - x, x - right) + radius
    down = np.maximum(top - y, y - bottom) + radius
    return radius - np.hypot(across.clip(0), down.clip(0)) - np.maximum(across, down).clip(max=0)


def from_edge(size: Size, radius: float = 0) -> Array:
    """How far each pixel is from the image's edge, whose corners are rounded by `radius`."""
    return inside_box(*pixels(size), (0, 0, size[1], size[0]), radius)


def strokes(size: Size, lines: Sequence[ArrayLike], width: float = 0) -> Array:
    """A mask of lines through (x, y) points, or of polygons where `width` is 0."""
    mask = Image.new("L", (size[1] * 2, size[0] * 2))
    draw = ImageDraw.Draw(mask)
    for line in lines:
        points = (np.asarray(line) * 2).ravel().tolist()
        if width:
            draw.line(points, fill=255, width=round(width * 2), joint="curve")
        else:
            draw.polygon(points, fill=255)
    return np.asarray(mask.reduce(2)) / 255


def gradient(size: Size, colors: Sequence[str]) -> Array:
    """From the top down."""
    return ramp(pixels(size)[1] / size[0], colors)


def directions(size: Size) -> Array:
    """(height, width, 3): where each pixel lies on a sphere of radius 1 that the image is wrapped around."""
    x, y = pixels(size)
    around, down = 2 * np.pi * x / size[1], np.pi * y / size[0]
    return np.stack([np.sin(down) * np.sin(around), np.cos(down), np.sin(down) * np.cos(around)], axis=-1)


def star(x: float, y: float, radii: Sequence[float], points: int) -> Array:
    """An outline that goes through `radii` once for each point, starting straight up."""
    reach = np.tile(radii, points)
    angles = np.linspace(0, 2 * np.pi, len(reach), endpoint=False)
    return np.stack([x + reach * np.sin(angles), y - reach * np.cos(angles)], axis=1)


def inlay(image: Array, mask: Array, color: Color, height: float = 2.5) -> Array:
    """Colour where the mask is, raised by `height` pixels."""
    return emboss(mix(image, color, mask), blur(mask, 0.9) * height)


def emboss(image: Array, height: Array, light: Color = "#fff4dc", shadow: Color = "#14121f") -> Array:
    """Paint relief into an image, as if lit from above and a little to the left. `height` is in pixels."""
    down = np.roll(height, -1, 0) - np.roll(height, 1, 0)
    across = np.roll(height, -1, 1) - np.roll(height, 1, 1)
    facing = (0.45 * down + 0.2 * across) / np.sqrt(1 + (down**2 + across**2) / 4)
    return mix(mix(image, light, 0.5 * facing), shadow, -0.75 * facing)


def shade(image: Array, amount: ArrayLike) -> Array:
    """Lighter where `amount` is positive, darker where it is negative."""
    return image * (1 + np.asarray(amount))[..., None]
