"""Low-poly kits colour their models from a texture of swatches and gradients, which vertex colours can hold as well.

Drawn that way they need no texture look-up, and neighbouring swatches do not bleed into each other in the distance.
"""

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.mesh import Mesh

TOLERANCE = 8  # of 255: how far a colour may lie from the texture's, or from its neighbour in a gradient

_PROBES = np.array([(1, 1, 0), (0, 1, 1), (1, 0, 1), (2 / 3, 2 / 3, 2 / 3), (1.4, 0.3, 0.3), (0.3, 1.4, 0.3)]) / 2


def palette_colors(mesh: Mesh) -> NDArray[np.float32] | None:
    """(n, 4) sRGB: the texture at each vertex, if blending those gives the texture across every triangle."""
    if mesh.material.texture is None or mesh.uvs is None or mesh.uvs.min() < 0 or mesh.uvs.max() >= 1:
        return None
    pixels = mesh.material.texture.picture.pixels
    texels = mesh.uvs[:, ::-1] * pixels.shape[:2]

    def colors_at(places: NDArray[np.floating]) -> NDArray[np.float32]:
        return pixels[places[..., 0].astype(np.intp), places[..., 1].astype(np.intp)].astype(np.float32)

    corners = texels[mesh.triangles]
    if np.abs(colors_at(_PROBES @ corners) - _PROBES @ colors_at(corners)).max() > TOLERANCE:
        return None
    # The probes could miss a fine line, so no triangle's bounding box may hold an edge either.
    for top, left, bottom, right in _boxes(corners.astype(np.intp)):
        swatch = pixels[top : bottom + 1, left : right + 1].astype(np.int16)
        if any(np.abs(np.diff(swatch, axis=axis)).max(initial=0) > TOLERANCE / 2 for axis in (0, 1)):
            return None
    return colors_at(texels) / np.float32(255)


def _boxes(corners: NDArray[np.intp]) -> list[list[int]]:
    """The triangles' bounding boxes, with those that overlap joined into one."""
    boxes = np.concatenate([corners.min(axis=1), corners.max(axis=1)], axis=1)
    boxes, joined = boxes[np.argsort((boxes[:, :2] - boxes[:, 2:]).sum(axis=1))], []
    while len(boxes):
        touching = ((boxes[:, :2] <= boxes[0, 2:]) & (boxes[:, 2:] >= boxes[0, :2])).all(axis=1)
        joined.append([*boxes[touching, :2].min(axis=0), *boxes[touching, 2:].max(axis=0)])
        boxes = boxes[~touching]
    return joined
