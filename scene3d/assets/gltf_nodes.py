"""Where a glTF file's nodes put its meshes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.gltf_document import Document, Json, extension, numbers
from scene3d.assets.limits import MAX_PARTS, NAMED_DEPTH, check_count

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Placed:
    """One use of a primitive."""

    primitive: Json
    matrix: Matrix
    morph_weights: list[float]
    joints: Matrix | None  # (joints, 4, 4) from the bind pose to the rest pose, if it is skinned
    node: tuple[str, ...]  # the names of the nodes above it, from the root


def placed_primitives(document: Document) -> list[Placed]:
    nodes = _walk(document)
    if not document.json.get("nodes"):  # a library of meshes
        nodes = [
            (0, {"mesh": index}, np.eye(4), (f"mesh{index}",)) for index in range(len(document.json.get("meshes", [])))
        ]
    matrices = {index: matrix for index, _, matrix, _ in nodes}
    placed: list[Placed] = []
    for _, node, matrix, names in nodes:
        if "mesh" not in node:
            continue
        mesh = document.item("meshes", node["mesh"])
        weights = node.get("weights") or mesh.get("weights", [])
        joints = _joints(document, node["skin"], matrices) if "skin" in node else None
        for copy in _instances(document, node):
            placed += [Placed(primitive, matrix @ copy, weights, joints, names) for primitive in mesh["primitives"]]
            check_count(len(placed), MAX_PARTS, "or more parts")
    return placed


def _roots(document: Document) -> list[int]:
    if document.json.get("scenes"):
        return document.item("scenes", document.json.get("scene", 0)).get("nodes", [])
    nodes = document.json.get("nodes", [])
    children = {child for node in nodes for child in node.get("children", [])}
    return [index for index in range(len(nodes)) if index not in children]


def _walk(document: Document) -> list[tuple[int, Json, Matrix, tuple[str, ...]]]:
    """The scene's nodes, with their indices, world matrices and names from the root."""
    found = []
    waiting: list[tuple[int, Matrix, int, tuple[str, ...]]] = [
        (index, np.eye(4), 0, ()) for index in reversed(_roots(document))
    ]
    while waiting:
        index, parent, depth, above = waiting.pop()
        node = document.item("nodes", index)
        if depth >= len(document.json["nodes"]):
            raise ValueError("its nodes form a loop")
        matrix = parent @ _local_matrix(node)
        names = (*above, str(node.get("name") or f"node{index}"))[:NAMED_DEPTH]
        found.append((index, node, matrix, names))
        waiting += [(child, matrix, depth + 1, names) for child in reversed(node.get("children", []))]
        check_count(len(found) + len(waiting), MAX_PARTS, "or more nodes")
    return found


def _local_matrix(node: Json) -> Matrix:
    if "matrix" in node:
        return numbers(node, "matrix", np.zeros(16)).reshape(4, 4).T
    quaternion = numbers(node, "rotation", (0, 0, 0, 1))
    x, y, z, w = quaternion / (np.linalg.norm(quaternion) or 1)
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * numbers(node, "scale", (1, 1, 1))
    matrix[:3, 3] = numbers(node, "translation", (0, 0, 0))
    return matrix


def _instances(document: Document, node: Json) -> list[Matrix]:
    attributes = extension(node, "EXT_mesh_gpu_instancing").get("attributes", {})
    columns = {name.lower(): document.floats(index) for name, index in attributes.items()}
    count = max(map(len, columns.values()), default=0)
    check_count(count, MAX_PARTS, "instances")
    return [_local_matrix({name: rows[row] for name, rows in columns.items()}) for row in range(count)] or [np.eye(4)]


def _joints(document: Document, index: int, matrices: dict[int, Matrix]) -> Matrix | None:
    skin = document.item("skins", index)
    if not matrices.keys() >= set(skin["joints"]):
        return None  # its skeleton is not in the scene, so it stays in its bind pose
    joints = np.array([matrices[joint] for joint in skin["joints"]])
    if "inverseBindMatrices" not in skin:
        return joints
    return joints @ document.floats(skin["inverseBindMatrices"])[: len(joints)].reshape(-1, 4, 4).mT
