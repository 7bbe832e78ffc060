"""Painted stonework: lay out stones as boxes, then paint them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.random import RandomState

from art import paint
from art.paint import Array, Size

Box = tuple[float, float, float, float]  # left, top, right, bottom, as fractions of the image


def courses(rng: RandomState, rows: int, columns: int, uneven: float = 0.2) -> list[Box]:
    """Rows of stones, each row's joints over the middles of the stones below."""
    heights = np.linspace(0, 1, rows + 1)
    heights[1:-1] += rng.uniform(-0.6, 0.6, rows - 1) * uneven / rows
    stones = []
    for row, (top, bottom) in enumerate(pairwise(heights)):
        joints = np.arange(0.5 if row % 2 else 1, columns)
        joints = (joints + rng.uniform(-uneven, uneven, len(joints))) / columns
        stones += [(left, top, right, bottom) for left, right in pairwise([0, *joints, 1])]
    return stones


def paving(plan: str) -> list[Box]:
    """A stone for each letter of a square plan such as "aab ccb ccd"."""
    letters = np.array([list(row) for row in plan.split()])
    stones = []
    for letter in np.unique(letters):
        rows, columns = np.nonzero(letters == letter)
        stones.append(tuple(np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]) / len(letters)))
    return stones


def cracks(rng: RandomState, size: Size, count: int) -> Array:
    lines = []
    for _ in range(count):
        turns = rng.uniform(0, 2 * np.pi) + rng.uniform(-0.9, 0.9, 6)
        steps = np.stack([np.cos(turns), np.sin(turns)], axis=1) * rng.uniform(6, 17, (6, 1))
        lines.append(rng.rand(2) * size[::-1] + steps.cumsum(axis=0))
    return np.maximum(paint.strokes(size, lines, 1), paint.strokes(size, [line[:4] for line in lines], 2))


def stonework(
    rng: RandomState,
    size: Size,
    stones: Sequence[Box],
    colors: Sequence[str],
    mortar: str,
    *,
    bevel: float = 8,
    joint: float = 2,
    wear: float = 1,
    cracked: int = 0,
) -> tuple[Array, Array]:
    """The image, and how many pixels each pixel is inside its stone. `wear` is 0 for sawn stone and 1 for old."""
    x, y = paint.pixels(size)
    x, y = x + wear * 1.1 * paint.noise(rng, size, 13), y + wear * 1.1 * paint.noise(rng, size, 13)
    inside, image = np.full(size, -99.0), paint.fill(size, mortar)
    for stone in stones:
        left, top, right, bottom = box = np.multiply(stone, size[::-1] * 2)
        near = np.s_[max(int(top) - 6, 0) : int(bottom) + 6, max(int(left) - 6, 0) : int(right) + 6]
        depth = paint.inside_box(x[near], y[near], box, 3 + wear * rng.uniform(4, 14)) - joint
        fall = (y[near] - top) / (bottom - top) - 0.5
        face = paint.shade(paint.ramp(rng.rand(), colors), rng.uniform(-0.07, 0.07) - 0.16 * wear * fall)
        image[near] = np.where((depth > inside[near])[..., None], face, image[near])
        inside[near] = np.maximum(inside[near], depth)

    chisel = paint.blur(paint.facets(rng, size, size[0] * size[1] // 1500), 0.8)
    chipped = inside - wear * 5 * paint.step(0.45, 0.9, chisel) * paint.step(0, 5, inside)
    pits = paint.step(2.5, 3.1, paint.noise(rng, size, (1.7, 2.6))) * wear
    flakes = paint.step(0.75, 0.9, paint.clouds(rng, size, 15)) * wear
    split = cracks(rng, size, cracked)
    height = 0.9 * np.clip(chipped, 0, bevel) - 1.3 * pits - 0.55 * flakes - 2.2 * split

    image = paint.shade(image, 0.055 * wear * chisel + 0.03 * paint.clouds(rng, size, 16) - 0.05 * flakes)
    image = paint.shade(image, 0.012 * paint.noise(rng, size, 0.7) - 0.45 * split - 0.2 * pits)
    worn_edge = np.exp(-(((chipped - bevel) / 1.8) ** 2)) * paint.step(-1.5, 1, paint.noise(rng, size, 9))
    image = paint.emboss(paint.shade(image, 0.2 * worn_edge), paint.blur(height, 0.7))
    return paint.mix(image, mortar, np.maximum(paint.step(1, -0.5, inside), 0.45 * paint.step(5, 0, inside))), inside


def overgrow(rng: RandomState, image: Array, inside: Array, damp: Array, colors: Sequence[str]) -> Array:
    """Moss, which starts in the joints and spreads as `damp` goes from 0 to 1."""
    size = inside.shape
    tufts = paint.noise(rng, size, 1.6)
    growth = 2.6 * damp - 2.2 + 0.5 * paint.clouds(rng, size, 18) + 0.9 * paint.step(14, 0, inside) + 0.13 * tufts
    cover = paint.step(0, 0.2, growth)
    moss = paint.ramp(0.25 + 0.4 * growth.clip(0, 1) + 0.11 * tufts, colors)
    image = paint.shade(image, -0.25 * paint.step(-0.6, 0.1, growth))
    return paint.emboss(paint.mix(image, moss, 0.92 * cover), paint.blur(cover, 1.2) * 1.4, light=colors[-1])
