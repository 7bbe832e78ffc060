"""Painted surfaces that several themes use."""

from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState

from art import paint
from art.paint import Array, Size


def planks(rng: RandomState, size: Size, count: int, colors: Sequence[str]) -> Array:
    """Upright boards."""
    x, _ = paint.pixels(size)
    board, across = np.divmod(x, size[1] / count)
    inside = np.minimum(across, size[1] / count - across)
    grain = paint.noise(rng, size, (26, 0.9))
    image = paint.ramp(0.25 + 0.5 * rng.rand(count)[board.astype(int)] + 0.13 * grain, colors)
    image = paint.shade(image, -0.2 * paint.step(1.3, 2, grain) - 0.6 * paint.step(1.8, 0.4, inside))
    return paint.emboss(image, inside.clip(0, 3.5))


def plain(rng: RandomState, size: Size, color: str = "#f8f8f8") -> Array:
    """Mottled, with worn edges. Pale, it takes any tint."""
    inside = paint.inside_box(*paint.pixels(size), (0, 0, *size[::-1]))
    mottle = 0.04 * paint.facets(rng, size, 30) + 0.025 * paint.clouds(rng, size, 7)
    return paint.shade(paint.fill(size, color), mottle - 0.13 * paint.step(4, 8, inside))


def studs(image: Array, places: Sequence[tuple[float, float]], radius: float, color: str) -> Array:
    heads = [paint.star(x, y, [radius], 10) for x, y in places]
    return paint.inlay(image, paint.strokes(image.shape[:2], heads), color, radius)


def stamp(
    image: Array, x: float, y: float, angle: float, shape: tuple[float, float], color: Array, shadow: float
) -> None:
    """Paint one pointed oval of (half length, half width), with its shadow. It wraps around the image's edges.

    Where the image has alpha, the oval becomes opaque.
    """
    length, width = shape
    offsets = np.arange(-int(length) - 4, int(length) + 5)
    near = np.ix_((int(y) + offsets) % image.shape[0], (int(x) + offsets) % image.shape[1])
    down, across = offsets[:, None], offsets[None, :]

    def outline(drop: float) -> tuple[Array, Array, Array]:
        along = (across * np.cos(angle) + (down - drop) * np.sin(angle)) / length
        aside = (down - drop) * np.cos(angle) - across * np.sin(angle)
        return width * (1 - along**2) * (1 - 0.25 * along) - abs(aside), along, aside

    inside, along, aside = outline(0)
    under = paint.shade(image[near][..., :3], -shadow * paint.step(-2.5, 2, outline(2.5)[0]))
    face = paint.shade(color, 0.16 * along + 0.07 * np.tanh(aside))
    cover = paint.step(-0.6, 0.6, inside) * (abs(along) < 1)
    alpha = np.maximum(image[near][..., 3:], cover[..., None])
    image[near] = np.concatenate([paint.mix(under, face, cover), alpha], axis=-1)


def blossom(image: Array, x: float, y: float, radius: float, color: Array) -> None:
    for angle in np.arange(5) * 2 * np.pi / 5 + x:
        middle = x + radius / 2 * np.cos(angle), y + radius / 2 * np.sin(angle)
        stamp(image, *middle, angle, (radius * 0.6, radius * 0.38), color, 0.12)
    stamp(image, x, y, 0, (radius * 0.3, radius * 0.26), paint.rgb("#ffcf40"), 0.1)
