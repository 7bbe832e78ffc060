"""The triangles of a glTF file."""

from collections.abc import Iterator, Set
from dataclasses import replace
from functools import partial
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.assets import Assets
from scene3d.assets.geometry import NO_TRIANGLES, transformed
from scene3d.assets.gltf_document import Document, Json, extension
from scene3d.assets.gltf_materials import Materials
from scene3d.assets.gltf_nodes import Attributes, Placed, influences, placed_primitives
from scene3d.assets.gltf_rest_pose import set_rest_pose
from scene3d.assets.gltf_rig import GltfRig
from scene3d.assets.limits import MAX_TRIANGLES, MAX_VERTEX_NUMBERS, MAX_VERTICES, ModelError, check_count
from scene3d.assets.mesh import Mesh

_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_USED_ATTRIBUTES = ("POSITION", "NORMAL", "TEXCOORD_", "COLOR_0", "JOINTS_", "WEIGHTS_")


def gltf_parts(path: Path, assets: Assets) -> list[Mesh]:
    document = Document(path, assets)
    set_rest_pose(document)
    bound_parts = partial(_bound_parts, document, Materials(document))
    rig = GltfRig(document, bound_parts) if document.json.get("animations") and document.json.get("nodes") else None
    parts = []
    for placed, bound, attributes in bound_parts():
        part = replace(_morphed(document, placed, bound), rig=rig)
        if placed.joints is not None and "JOINTS_0" in attributes:
            parts.append(_skinned(part, placed.joints, attributes))
        else:
            parts.append(transformed(part, placed.matrix))
    return parts


def _bound_parts(document: Document, materials: Materials) -> Iterator[tuple[Placed, Mesh, Attributes]]:
    """The parts in their bind pose: as they are stored, before any morph, joint or node has moved them."""
    for placed in _surfaces(document):
        attributes, corners = _read(document, placed.primitive)
        _morph(document, placed, attributes, attributes.keys() - {"POSITION", "NORMAL"})
        colors = _colors(attributes)
        surface = materials.surface(placed.primitive.get("material"), colored=colors is not None)
        positions = attributes["POSITION"].reshape(len(attributes["POSITION"]), 3)
        normals = attributes.get("NORMAL", np.zeros_like(positions)).reshape(positions.shape)
        triangles = _triangles(corners, placed.primitive.get("mode", _TRIANGLES))
        part = Mesh(positions, normals, triangles, surface.material, colors=colors, node=placed.node)
        yield placed, surface.with_uvs(part, attributes), attributes


def _surfaces(document: Document) -> list[Placed]:
    """The primitives that have faces. The limits are checked before any of them is read."""
    surfaces = []
    triangle_count = vertex_count = number_count = 0
    for placed in placed_primitives(document):
        mode, positions = placed.primitive.get("mode", _TRIANGLES), placed.primitive["attributes"].get("POSITION")
        if mode in (_TRIANGLES, _STRIP, _FAN) and positions is not None:
            corners = document.item("accessors", placed.primitive.get("indices", positions))["count"]
            if corners >= 3:
                surfaces.append(placed)
                triangle_count += corners // 3 if mode == _TRIANGLES else corners - 2
                vertex_count += document.item("accessors", positions)["count"]
                number_count += sum(map(document.size, _vertex_accessors(placed)))
    if not surfaces:
        raise ModelError(NO_TRIANGLES)
    check_count(triangle_count, MAX_TRIANGLES, "triangles")
    check_count(vertex_count, MAX_VERTICES, "vertices")
    check_count(number_count, MAX_VERTEX_NUMBERS, "numbers in its vertices' attributes")
    return surfaces


def _vertex_accessors(placed: Placed) -> Iterator[int]:
    """Those that are read: the primitive's own attributes, and those of the morph targets that have a weight."""
    targets = compress(placed.primitive.get("targets", []), placed.morph_weights)
    for attributes in placed.primitive["attributes"], *targets:
        yield from (index for name, index in attributes.items() if name.startswith(_USED_ATTRIBUTES))


def _read(document: Document, primitive: Json) -> tuple[Attributes, NDArray[Any]]:
    """A primitive's attributes, and the vertex of each corner."""
    decoded, corners = _decompress(document, primitive)
    attributes = {
        name: document.floats(index, decoded.get(name))
        for name, index in primitive["attributes"].items()
        if name.startswith(_USED_ATTRIBUTES)
    }
    if corners is None:
        indexed = "indices" in primitive
        corners = document.values(primitive["indices"]) if indexed else np.arange(len(attributes["POSITION"]))
    return attributes, corners.ravel().astype(np.uint32)


def _decompress(document: Document, primitive: Json) -> tuple[dict[str, NDArray[Any]], NDArray[Any] | None]:
    draco = extension(primitive, "KHR_draco_mesh_compression")
    if not draco:
        return {}, None
    import DracoPy

    try:
        mesh = DracoPy.decode(bytes(document.view(draco["bufferView"])))
    except (DracoPy.FileTypeException, RuntimeError) as error:
        raise ValueError("its Draco data cannot be decoded") from error
    arrays = {attribute["unique_id"]: attribute["data"] for attribute in mesh.attributes}
    return {name: arrays[key] for name, key in draco["attributes"].items()}, np.asarray(mesh.faces)


def _triangles(corners: NDArray[np.uint32], mode: int) -> NDArray[np.uint32]:
    if mode == _TRIANGLES:
        return corners[: len(corners) // 3 * 3].reshape(-1, 3)
    triangles = np.stack([corners[:-2], corners[1:-1], corners[2:]], axis=1)
    if mode == _FAN:
        triangles[:, 0] = corners[0]
    else:
        triangles[1::2] = triangles[1::2, [0, 2, 1]]
    return triangles


def _colors(attributes: Attributes) -> NDArray[np.float32] | None:
    if "COLOR_0" not in attributes:
        return None
    stored = attributes["COLOR_0"]  # with or without alpha
    colors = np.ones((len(stored), 4), np.float32)
    colors[:, : stored.shape[1]] = stored
    return colors.clip(0, 1)


def _morph(document: Document, placed: Placed, attributes: Attributes, names: Set[str]) -> None:
    """Adds the weighted morph targets to those of the attributes, in place."""
    for weight, target in zip(placed.morph_weights, placed.primitive.get("targets", []), strict=False):
        if not weight:
            continue
        for name in target.keys() & names:
            attributes[name] = attributes[name] + np.float32(weight) * document.floats(target[name])


def _morphed(document: Document, placed: Placed, part: Mesh) -> Mesh:
    if not placed.morph_weights:
        return part
    shape = {"POSITION": part.positions, "NORMAL": part.normals}
    _morph(document, placed, shape, shape.keys() & placed.primitive["attributes"])
    return replace(part, positions=shape["POSITION"], normals=shape["NORMAL"])


def _skinned(part: Mesh, joints: NDArray[np.float64], attributes: Attributes) -> Mesh:
    """The joints alone place a skinned mesh: its own node does not count."""
    matrices = np.zeros((len(part.positions), 3, 4), np.float32)
    which, weights = influences(attributes, len(joints))
    for joint, weight in zip(which.T, weights.T, strict=True):
        matrices += joints[joint, :3] * weight[:, None, None]
    linear = matrices[..., :3]
    return replace(
        part,
        positions=np.einsum("nij,nj->ni", linear, part.positions) + matrices[..., 3],
        normals=np.einsum("nij,nj->ni", linear, part.normals),
    )
