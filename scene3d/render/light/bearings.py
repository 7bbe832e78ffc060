"""Which way the lamps lie from each spot. Only a surface with bumps or a shine needs to know."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from scene3d.themes.prefab import Prefab


def needs_bearings(prefabs: Iterable[Prefab]) -> bool:
    reliefs = (mesh.material.relief for prefab in prefabs for mesh in prefab.meshes)
    return any(relief.has_normals or relief.has_roughness for relief in reliefs if relief)


class Bearings:
    """The mean direction to the lights that reach a texel, each counting as much as it shines there.

    An offset of d cells is stored as d / sqrt(1 + |d|^2), which fits any reach and is finest close to a light.
    """

    def __init__(self, shape: tuple[int, ...], texels: int) -> None:
        self._sums = np.zeros((3, *shape), np.float32)  # east, north and weight
        self._texels = texels

    def add(self, where: tuple[slice, slice], weights: NDArray[np.float32], light: tuple[int, int]) -> None:
        """`light` is the row and the column of the corner between texels that it stands on."""
        rows, cols = np.ogrid[where]
        east, north = (light[1] - cols - 0.5) / self._texels, (rows + 0.5 - light[0]) / self._texels
        shares = weights / np.sqrt(1 + east**2 + north**2)
        self._sums[:, *where] += east * shares, north * shares, weights

    def picture(self) -> NDArray[np.uint8]:
        """RGBA: red is east and green is north, with 128 for 0."""
        pixels = np.zeros((*self._sums.shape[1:], 4), np.uint8)
        pixels[..., :2] = _as_bytes(self._sums[:2] / (self._sums[2] + 1e-12)).transpose(1, 2, 0)
        return pixels


def with_lamp_added(
    picture: NDArray[np.uint8], east: NDArray[np.floating], north: NDArray[np.floating], share: NDArray[np.floating]
) -> NDArray[np.uint8]:
    """A picture of bearings, after a lamp that is so many cells away has come to give that share of the light."""
    pixels, length = picture.copy(), np.sqrt(1 + east**2 + north**2)
    for channel, offset in enumerate((east, north)):
        pixels[..., channel] = picture[..., channel] * (1 - share) + _as_bytes(offset / length) * share
    return pixels


def _as_bytes(directions: NDArray[np.floating]) -> NDArray[np.floating]:
    return directions * 127 + 128.5
