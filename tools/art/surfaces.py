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
    inside = paint.from_edge(size)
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


def matte(rng: RandomState, size: Size) -> Array:
    """Like `plain` with no edges, for what is round."""
    return paint.shade(paint.fill(size, "#f0f0f0"), 0.025 * paint.clouds(rng, size, 7))


def timber(rng: RandomState, size: Size, colors: Sequence[str]) -> Array:
    """One upright piece of wood, with worn edges."""
    inside = paint.from_edge(size)
    grain = paint.noise(rng, size, (30, 1.3))
    image = paint.ramp(0.5 + 0.11 * grain + 0.07 * paint.noise(rng, size, (50, 8)), colors)
    return paint.shade(image, 0.22 * paint.step(7, 3, inside) - 0.16 * paint.step(1.3, 2, grain))


def woven(rng: RandomState, image: Array) -> Array:
    size = image.shape[:2]
    threads = paint.noise(rng, size, (0.6, 3)) + paint.noise(rng, size, (3, 0.6))
    return paint.shade(image, 0.022 * threads + 0.035 * paint.clouds(rng, size, 20))


def water(rng: RandomState, size: Size, grain: float) -> Array:
    ripples = paint.step(0.35, 0, abs(paint.noise(rng, size, grain)))
    return paint.mix(paint.fill(size, "#3aa6cc"), "#d0f4ff", 0.5 * ripples)


def rings(rng: RandomState, size: Size, colors: Sequence[str]) -> Array:
    """The sawn end of a log."""
    x, y = paint.pixels(size)
    radius = np.hypot(x / size[1] - 0.5, y / size[0] - 0.5) * 2 + 0.015 * paint.noise(rng, size, 6)
    return paint.mix(paint.ramp(0.8 + 0.14 * np.sin(radius * 34), colors), colors[0], paint.step(0.8, 0.86, radius))


def crags(rng: RandomState, size: Size, count: int, colors: Sequence[str], flat: float = 1) -> Array:
    """Natural rock, split into faces that are `flat` times as wide as they are high. It tiles."""
    x, y = paint.pixels(size)
    x, y = x + 3.5 * paint.clouds(rng, size, 22), y + 2.5 * paint.clouds(rng, size, 22)
    nearest, second, tone = np.full(size, 1e9), np.full(size, 1e9), np.zeros(size)
    for down, across, value, slope in rng.rand(count, 4):
        right = ((x - across * size[1]) % size[1] - size[1] / 2) / flat
        below = (y - down * size[0]) % size[0] - size[0] / 2
        distance = np.hypot(right, below)
        second = np.minimum(second, np.maximum(nearest, distance))
        tone = np.where(distance < nearest, 0.3 + 0.4 * value - (below + (2 * slope - 1) * right) / 190, tone)
        nearest = np.minimum(nearest, distance)
    inside, is_split = second - nearest, paint.step(-0.9, 0.7, paint.noise(rng, size, 26))
    chisel = paint.blur(paint.facets(rng, size, 3 * count), 0.8)
    image = paint.shade(paint.ramp(tone, colors), 0.06 * chisel + 0.03 * paint.clouds(rng, size, 9))
    image = paint.emboss(image, paint.blur(0.7 * inside.clip(0, 11) * is_split + chisel, 0.8))
    return paint.shade(image, -0.6 * is_split * paint.step(3, 0, inside))
