"""A small picture of each piece's shadow, all in one texture. Red is the dark under it, and green the sun's shadow."""

from itertools import count

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.geometry import rotated_points
from scene3d.remembered import weakly_cached
from scene3d.render.daylight import sun_direction
from scene3d.render.geometry import blank_texture, write_texels
from scene3d.render.sampling import sample_surface
from scene3d.render.shadows.casters import FRAME_LENGTH, SOFTNESS, SPREAD, YAW_STEPS, shadow_offsets
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

TILE = 32  # texels across a picture
TILES = 32  # across the texture
SAMPLES = 3000  # points of a piece's surface that stand for it
PENUMBRA = 0.25  # of the softness of the dark under a piece
HALF_DARK = 0.9  # of the eye's height: a part that is so far above the floor darkens it half as much
LEAST_BLUR = 0.7  # texels; it hides their edges

Frame = tuple[float, ...]

_generations = count()


class Atlas:
    def __init__(self) -> None:
        self.texture = blank_texture(TILE * TILES)
        self._frames: dict[tuple[Prefab, float, float], Frame] = {}
        self._unwritten: list[tuple[int, int, NDArray[np.uint8]]] = []
        self.generation = next(_generations)

    @property
    def is_half_full(self) -> bool:
        return len(self._frames) >= TILES**2 // 2

    def make_room(self, pictures: int) -> None:
        """Empties the atlas if so many more pictures might not fit. A very large number counts as a quarter of it."""
        if len(self._frames) + min(pictures, TILES**2 // 4) > TILES**2:
            self._frames, self.generation = {}, next(_generations)

    def frame(self, prefab: Prefab, yaw_step: float, base: float, theme: Theme) -> Frame:
        """The picture's low x and z in the prefab's space, its size, and its u and v. `base` is the piece's height."""
        if (prefab, yaw_step, base) not in self._frames:
            row, col = divmod(len(self._frames), TILES)
            if row == TILES:
                return (0.0,) * FRAME_LENGTH
            pixels, low, size = _picture(prefab, yaw_step * 360 / YAW_STEPS, base, theme)
            self._unwritten.append((row * TILE, col * TILE, pixels))
            self._frames[prefab, yaw_step, base] = *low.tolist(), *size.tolist(), col / TILES, row / TILES
        return self._frames[prefab, yaw_step, base]

    def write(self) -> None:
        """Call it before drawing. New pictures wait for it, as each change sends the whole texture to the card."""
        for top, left, pixels in self._unwritten:
            write_texels(self.texture, top, left, pixels)
        self._unwritten = []


def _picture(
    prefab: Prefab, yaw: float, base: float, theme: Theme
) -> tuple[NDArray[np.uint8], NDArray[np.float64], NDArray[np.float64]]:
    points, areas = _surface(prefab)
    heights, softness = points[1] + base, SOFTNESS * theme.eye_height
    to_own_axes = rotated_points(np.eye(3), -yaw)
    under, sun = points[::2], sun_direction(theme.look) @ to_own_axes
    fallen = under + to_own_axes[::2, ::2].T @ shadow_offsets(heights, theme)
    low = np.minimum(under, fallen).min(axis=1) - SPREAD * softness
    size = np.maximum(under, fallen).max(axis=1) + SPREAD * softness - low
    texel = size / TILE

    def covered(spots: NDArray[np.floating], weights: NDArray[np.floating], blur: float) -> NDArray[np.float64]:
        cols, rows = ((spots - low[:, None]) / texel[:, None]).astype(np.intp)
        layers = np.bincount(rows * TILE + cols, weights / texel.prod(), TILE**2).reshape(TILE, TILE)
        down, across = _blur(blur / texel[1]), _blur(blur / texel[0])
        return down @ layers.clip(0, 1) @ across

    nearness = (base == 0) / (1 + (heights / (HALF_DARK * theme.eye_height)) ** 2)
    dark_under = covered(under, np.abs(areas[1]) * nearness, softness)
    sun_shadow = covered(fallen, np.abs(sun @ areas) / sun[1], PENUMBRA * softness)
    pixels = np.zeros((TILE, TILE, 4))  # its rim stays blank, as filtering mixes that with the next picture
    pixels[1:-1, 1:-1, 0], pixels[1:-1, 1:-1, 1] = dark_under[1:-1, 1:-1], sun_shadow[1:-1, 1:-1]
    return (pixels.clip(0, 1) * 255).astype(np.uint8), low, size


def _blur(texels: float) -> NDArray[np.float64]:
    """A matrix that blurs by so many texels."""
    steps = np.arange(TILE)
    weights = np.exp(-0.5 * ((steps[:, None] - steps) / max(texels, LEAST_BLUR)) ** 2)
    return weights / weights[TILE // 2].sum()


@weakly_cached
def _surface(prefab: Prefab) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """(3, n) evenly spread points, and the area that each stands for times its normal."""
    corners = np.concatenate([mesh.positions.take(mesh.triangles, axis=0) for mesh in prefab.meshes])
    triangles, weights, areas = sample_surface(corners, SAMPLES)
    return (weights[:, None] @ corners.take(triangles, axis=0))[:, 0].T.copy(), areas.T.copy()
