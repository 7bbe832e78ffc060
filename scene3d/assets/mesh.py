"""Triangles and their materials, whatever file they came from.

Space is ursina's: x right, y up, z forward. It is glTF's with z negated and the index order kept.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.clips import Clip, Pose
from scene3d.color import RGB

Wrap = Literal["repeat", "clamp", "mirror"]

# glTF's numbers for a sampler's settings.
WRAPS: Mapping[int, Wrap] = {10497: "repeat", 33071: "clamp", 33648: "mirror"}
NEAREST = 9728


@dataclass(frozen=True, eq=False)
class Picture:
    """An image. Models that use the same image share one Picture, so it is uploaded and exported once."""

    name: str
    pixels: NDArray[np.uint8]  # (height, width, 4) RGBA, top row first
    content: bytes = field(default=b"", repr=False)  # a file that holds exactly these pixels, if there is one


@dataclass(frozen=True)
class Texture:
    picture: Picture
    wrap: tuple[Wrap, Wrap] = ("repeat", "repeat")
    smooth: bool = True  # False for pixel art


def sampled(picture: Picture, sampler: Mapping[str, int]) -> Texture:
    """`sampler` is as in glTF."""
    across, down = (WRAPS.get(sampler.get(key, 0), "repeat") for key in ("wrapS", "wrapT"))
    return Texture(picture, (across, down), smooth=sampler.get("magFilter") != NEAREST)


@dataclass(frozen=True)
class Relief:
    """How a surface takes light from point to point. UV sets count as for an UndrawnTexture."""

    texture: Texture  # linear: the normal's tilt to the right and up the picture, roughness, and occlusion
    uv_set: int
    has_normals: bool
    has_roughness: bool
    occlusion: Texture | None  # the same layout, where occlusion is mapped apart from the rest
    occlusion_uv_set: int
    roughness: Texture | None  # likewise for roughness
    roughness_uv_set: int


@dataclass(frozen=True, eq=False)
class UndrawnTexture:
    """A map in Material.undrawn, kept as its file for export. What is drawn of such maps is Material.relief."""

    name: str
    content: bytes = field(repr=False)  # of its picture file
    sampler: Mapping[str, int] = field(default_factory=dict)  # as in glTF
    uv_set: int = 0  # counts through Mesh.uvs and then Mesh.undrawn_uvs
    settings: Mapping[str, float] = field(default_factory=dict)  # glTF's "scale" or "strength"


@dataclass(frozen=True, eq=False)
class Material:
    name: str = ""
    color: tuple[float, float, float, float] = (1.0, 1.0, 1.0, 1.0)  # linear
    texture: Texture | None = None  # sRGB
    emission: RGB = (0.0, 0.0, 0.0)  # linear
    emission_texture: Texture | None = None  # sRGB; multiplies `emission`
    alpha: Literal["opaque", "cutout", "blend"] = "opaque"
    cutoff: float = 0.5
    double_sided: bool = False
    unlit: bool = False
    undrawn: Mapping[str, Any] = field(default_factory=dict)  # the other channels, in glTF's form, for export
    relief: Relief | None = None  # made of the maps in `undrawn`


@dataclass(frozen=True, eq=False)
class Mesh:
    positions: NDArray[np.float32]  # (n, 3)
    normals: NDArray[np.float32]  # (n, 3), of length 1
    triangles: NDArray[np.uint32]  # (m, 3)
    material: Material
    uvs: NDArray[np.float32] | None = None  # (n, 2) as in glTF: v = 0 is the top row; texture transform applied
    colors: NDArray[np.float32] | None = None  # (n, 4) linear
    emission_uvs: NDArray[np.float32] | None = None  # (n, 2), only where they differ from `uvs`
    undrawn_uvs: tuple[NDArray[np.float32], ...] = ()  # (n, 2) each, for UndrawnTextures that do not use `uvs`
    node: tuple[str, ...] = ()  # while a file is read: the names of the nodes above it, from the root
    rig: "Rig | None" = field(default=None, repr=False)  # of its file, if that has clips
    vertex_numbers: NDArray[np.float32] | None = None  # (n, 1), while a rig is read: each one's place in the file


class Skeleton(Protocol):
    still: Pose  # with no clip playing
    is_rotation: NDArray[np.bool_]  # for each row of a pose
    meshes: list[Mesh]  # as they were bound to the bones

    def posed(self, pose: Pose, fit: NDArray[np.float64]) -> list[NDArray[np.float32]]:
        """Each mesh's (2, 3, n) positions and normals in our space, after the (4, 4) matrix `fit`."""


class Rig(Protocol):
    """A file's skeleton and clips. Each of its meshes keeps a reference to it, however that is fitted."""

    @property
    def names(self) -> list[str]: ...

    @property
    def idle(self) -> str | None: ...

    @property
    def skeleton(self) -> Skeleton: ...

    def clip(self, name: str) -> Clip: ...


def area_vectors(corners: NDArray[Any]) -> NDArray[Any]:
    """(m, 3, 3) corners -> (m, 3): out of each triangle's front, and as long as its area."""
    return cross(corners[:, 2] - corners[:, 0], corners[:, 1] - corners[:, 0]) / 2


def cross(first: NDArray[Any], second: NDArray[Any]) -> NDArray[Any]:
    """Of two (n, 3) arrays. On a model of usual size, np.cross spends most of its time on checking its arguments."""
    (x1, y1, z1), (x2, y2, z2) = first.T, second.T
    products = np.empty(first.shape, np.result_type(first, second))
    products[:, 0], products[:, 1], products[:, 2] = y1 * z2 - z1 * y2, z1 * x2 - x1 * z2, x1 * y2 - y1 * x2
    return products
