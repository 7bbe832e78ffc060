"""Low-poly kits colour their models from a texture of swatches and gradients, which vertex colours can hold as well.

Drawn that way they need no texture look-up, and neighbouring swatches do not bleed into each other in the distance.
"""

from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.mesh import Mesh, Picture

TOLERANCE = 8  # of 255: how far a colour may lie from the texture's, or from its neighbour in a gradient
LARGEST = 2048**2  # texels; a larger picture would take too long to look through

Counts = NDArray[np.int32]
Indices = NDArray[np.intp]

_counted: WeakKeyDictionary[Picture, list[Counts]] = WeakKeyDictionary()

# Barycentric weights of the points in a triangle at which the blend is compared with the texture.
_PROBES = np.array([(1, 1, 0), (0, 1, 1), (1, 0, 1), (2 / 3, 2 / 3, 2 / 3), (1.4, 0.3, 0.3), (0.3, 1.4, 0.3)]) / 2


def palette_colors(mesh: Mesh) -> NDArray[np.float32] | None:
    """(n, 4) sRGB: the texture at each vertex, if blending those gives the texture across every triangle."""
    if mesh.material.texture is None or mesh.uvs is None or mesh.uvs.min() < 0 or mesh.uvs.max() >= 1:
        return None
    picture = mesh.material.texture.picture
    pixels = picture.pixels
    if pixels[..., 0].size > LARGEST:
        return None
    # Corners come first and triangles last in these arrays, since NumPy is slow along a short last axis.
    height, width, _ = pixels.shape
    rows, cols = mesh.uvs[:, 1] * np.float64(height), mesh.uvs[:, 0] * np.float64(width)
    corner_rows, corner_cols = rows.take(mesh.triangles.T), cols.take(mesh.triangles.T)

    def colors_at(rows: NDArray[np.floating], cols: NDArray[np.floating]) -> NDArray[np.float32]:
        numbers = rows.astype(np.intp) * width + cols.astype(np.intp)
        return pixels.reshape(-1, 4).take(numbers, axis=0).astype(np.float32)

    colors = colors_at(rows, cols)
    blended = np.tensordot(_PROBES.astype(np.float32), colors.take(mesh.triangles.T, axis=0), axes=1)
    if np.abs(colors_at(_PROBES @ corner_rows, _PROBES @ corner_cols) - blended).max() > TOLERANCE:
        return None
    # The probes could miss a fine line, so no triangle's bounding box may hold an edge either.
    top, bottom = corner_rows.min(axis=0).astype(np.intp), corner_rows.max(axis=0).astype(np.intp)
    left, right = corner_cols.min(axis=0).astype(np.intp), corner_cols.max(axis=0).astype(np.intp)
    down, across = _edge_counts(picture)
    if _sum_in(down, top, left, bottom, right + 1).any() or _sum_in(across, top, left, bottom + 1, right).any():
        return None
    return colors / np.float32(255)


def _edge_counts(picture: Picture) -> list[Counts]:
    """Summed-area tables of the texels that differ from the next one down, and from the next one across."""
    if picture not in _counted:
        pixels = picture.pixels
        _counted[picture] = [_differences(pixels[:-1], pixels[1:]), _differences(pixels[:, :-1], pixels[:, 1:])]
    return _counted[picture]


def _differences(texels: NDArray[np.uint8], neighbours: NDArray[np.uint8]) -> Counts:
    differs = np.maximum(texels, neighbours) - np.minimum(texels, neighbours) > TOLERANCE // 2
    in_any_channel = np.ascontiguousarray(differs).view(np.uint32)[..., 0] != 0
    return np.pad(in_any_channel, (1, 0)).cumsum(axis=1, dtype=np.int32).cumsum(axis=0, dtype=np.int32)


def _sum_in(table: Counts, top: Indices, left: Indices, bottom: Indices, right: Indices) -> Counts:
    return table[bottom, right] - table[top, right] - table[bottom, left] + table[top, left]
