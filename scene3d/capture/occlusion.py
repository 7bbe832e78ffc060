"""Ambient occlusion for a still, from its depths: creases, and what lies close under or behind a thing, get darker."""

from math import ceil, cos, pi, sin

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

MOST_ROWS = 540  # it is soft, so a larger picture gets it enlarged
PAIRS = 14  # of taps, on a spiral
GOLDEN_ANGLE = pi * (3 - 5**0.5)
SLOPE_BIAS = 0.08  # the slope of a crease that stays light
WIDEST = 1 / 8  # of the picture's height, for the taps' spiral
MOST_DARK = 0.6
FADING = 1.5  # times `reach`: what is farther in front of a spot occludes it less, and not at all from twice that
BOUNCE = 0.6  # what is left of white in the deepest crease


def occluded(
    pixels: NDArray[np.uint8], inverse_depth: NDArray[np.float32], focal_length: float, reach: float, strength: float
) -> NDArray[np.uint8]:
    """`focal_length` is in heights of the picture, and `reach` in the world's units."""
    height, width = inverse_depth.shape
    step = ceil(height / MOST_ROWS)
    occlusion = _occlusion(inverse_depth[step // 2 :: step, step // 2 :: step], focal_length * height / step, reach)
    dark = Image.fromarray((255 * np.minimum(strength * occlusion, MOST_DARK)).astype(np.uint8))
    dark = dark.filter(ImageFilter.BoxBlur(0.5)).resize((width, height), Image.Resampling.BILINEAR)
    # A pale channel loses less, as light bounces round in a crease. So a colour deepens, and does not turn grey.
    values = np.arange(256)
    picture = Image.fromarray(pixels)
    darkest = picture.point((BOUNCE * values**2 / 255).round().tolist() * 3)
    return np.array(Image.composite(darkest, picture, dark))


def _occlusion(inverse_depth: NDArray[np.float32], focal_pixels: float, reach: float) -> NDArray[np.float32]:
    """From 0 to 1. Inverse depth is linear across a plane, so two opposite taps cancel there, however it is tilted."""
    rows, cols = inverse_depth.shape
    typical = float(np.median(inverse_depth[inverse_depth > inverse_depth.min()])) if np.ptp(inverse_depth) else 0.0
    if not typical:
        return np.zeros_like(inverse_depth)
    radius = min(reach * focal_pixels * typical, WIDEST * rows)
    margin = int(radius) + 2
    in_reaches = inverse_depth / np.float32(typical**2 * reach)
    padded, total = np.pad(in_reaches, margin, mode="edge"), np.zeros_like(inverse_depth)
    for number in range(PAIRS):
        share = (number + 1) / PAIRS
        distance, angle = max(share * radius, 1), number * GOLDEN_ANGLE
        down, right = round(distance * sin(angle)), round(distance * cos(angle))
        one, other = (
            padded[margin + sign * down :, margin + sign * right :][:rows, :cols] - in_reaches for sign in (1, -1)
        )
        crease = ((one + other) / (2 * share) - SLOPE_BIAS).clip(0, 1)
        total += crease * (2 - np.maximum(one, other) / FADING).clip(0, 1)
    return total / np.float32(PAIRS)
