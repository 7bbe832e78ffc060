"""Where a glTF file's nodes put its meshes."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.clips import ROWS, ROWS_PER_NODE, node_matrices
from scene3d.assets.gltf_document import Document, Json, extension, numbers
from scene3d.assets.limits import MAX_PARTS, NAMED_DEPTH, check_count

Matrix = NDArray[np.float64]
Attributes = dict[str, NDArray[np.float32]]


class Visit(NamedTuple):
    """A node of the scene."""

    number: int
    node: Json
    matrix: Matrix  # to the scene's space
    names: tuple[str, ...]  # from the root
    parent: int | None = None
    depth: int = 0


@dataclass(frozen=True)
class Placed:
    """One use of a primitive."""

    primitive: Json
    matrix: Matrix
    morph_weights: list[float]
    joints: Matrix | None  # (joints, 4, 4) from the bind pose to the rest pose, if it is skinned
    node: tuple[str, ...]  # the names of the nodes above it, from the root
    number: int  # of its own node
    instance: Matrix  # to that node's space


def placed_primitives(document: Document) -> list[Placed]:
    visits = walk(document)
    if not document.json.get("nodes"):  # a library of meshes
        count = len(document.json.get("meshes", []))
        visits = [Visit(0, {"mesh": index}, np.eye(4), (f"mesh{index}",)) for index in range(count)]
    matrices = {visit.number: visit.matrix for visit in visits}
    placed: list[Placed] = []
    for number, node, matrix, names, _, _ in visits:
        if "mesh" not in node:
            continue
        mesh = document.item("meshes", node["mesh"])
        weights = node.get("weights") or mesh.get("weights", [])
        joints = _joints(document, node["skin"], matrices) if "skin" in node else None
        for copy in _instances(document, node):
            placed += [Placed(each, matrix @ copy, weights, joints, names, number, copy) for each in mesh["primitives"]]
            check_count(len(placed), MAX_PARTS, "or more parts")
    return placed


def _roots(document: Document) -> list[int]:
    if document.json.get("scenes"):
        return document.item("scenes", document.json.get("scene", 0)).get("nodes", [])
    nodes = document.json.get("nodes", [])
    children = {child for node in nodes for child in node.get("children", [])}
    return [index for index in range(len(nodes)) if index not in children]


def walk(document: Document) -> list[Visit]:
    """The scene's nodes, each after its parent."""
    found = []
    stack: list[tuple[int, Visit | None]] = [(number, None) for number in reversed(_roots(document))]
    while stack:
        number, above = stack.pop()
        node = document.item("nodes", number)
        visit = Visit(number, node, local_matrix(node), (str(node.get("name") or f"node{number}"),))
        if above:
            names = (*above.names, *visit.names)[:NAMED_DEPTH]
            visit = Visit(number, node, above.matrix @ visit.matrix, names, above.number, above.depth + 1)
        if visit.depth >= len(document.json["nodes"]):
            raise ValueError("its nodes form a loop")
        found.append(visit)
        stack += [(child, visit) for child in reversed(node.get("children", []))]
        check_count(len(found) + len(stack), MAX_PARTS, "or more nodes")
    return found


def local_matrix(node: Json) -> Matrix:
    if "matrix" in node:
        return numbers(node, "matrix", np.zeros(16)).reshape(4, 4).T
    if "rotation" in node:
        return node_matrices(node_rows(node))[0]
    matrix = np.eye(4)
    matrix[:3, :3] *= numbers(node, "scale", (1, 1, 1))
    matrix[:3, 3] = numbers(node, "translation", (0, 0, 0))
    return matrix


def node_rows(node: Json) -> Matrix:
    """(3, 4): its rows of a pose."""
    rows, quaternion = np.zeros((ROWS_PER_NODE, 4)), numbers(node, "rotation", (0, 0, 0, 1))
    length = np.linalg.norm(quaternion)
    rows[ROWS["translation"], :3] = numbers(node, "translation", (0, 0, 0))
    rows[ROWS["rotation"]] = quaternion / length if length else (0, 0, 0, 1)
    rows[ROWS["scale"], :3] = numbers(node, "scale", (1, 1, 1))
    return rows


def _instances(document: Document, node: Json) -> list[Matrix]:
    attributes = extension(node, "EXT_mesh_gpu_instancing").get("attributes", {})
    accessors = {name: attributes[name.upper()] for name in ROWS if name.upper() in attributes}
    count = max((document.item("accessors", index)["count"] for index in attributes.values()), default=0)
    check_count(count, MAX_PARTS, "instances")
    columns = {name: document.floats(index) for name, index in accessors.items()}
    return [local_matrix({name: rows[row] for name, rows in columns.items()}) for row in range(count)] or [np.eye(4)]


def _joints(document: Document, index: int, matrices: dict[int, Matrix]) -> Matrix | None:
    skin = document.item("skins", index)
    if not skin["joints"]:
        raise ValueError("its skin has no joints")
    if not matrices.keys() >= set(skin["joints"]):
        return None  # its skeleton is not in the scene, so it stays in its bind pose
    return np.array([matrices[joint] for joint in skin["joints"]]) @ inverse_binds(document, skin)


def inverse_binds(document: Document, skin: Json) -> NDArray[np.floating]:
    count = len(skin["joints"])
    if "inverseBindMatrices" not in skin:
        return np.tile(np.eye(4), (count, 1, 1))
    matrices = document.floats(skin["inverseBindMatrices"])[:count]
    if matrices.shape != (count, 16) or not np.isfinite(matrices).all():
        raise ValueError("its skin lacks a bind matrix for some of its joints")
    return matrices.reshape(-1, 4, 4).mT


def influences(attributes: Attributes, joint_count: int) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """(n, 4 or more) each: the joints that move a vertex, and their weights in it."""
    sets = [name for name in attributes if name.startswith("JOINTS_")]
    weights = np.hstack([attributes[name.replace("JOINTS", "WEIGHTS")] for name in sets])
    joints = np.hstack([attributes[name] for name in sets])
    if len(joints) != len(attributes["POSITION"]) or joints.shape != weights.shape:
        raise ValueError("its skin does not have joints and weights for each vertex")
    joints = np.where(weights == 0, 0, joints)
    if not 0 <= joints.min() <= joints.max() < joint_count:
        raise ValueError("a vertex names a joint that its skin does not have")
    totals = weights.sum(axis=1, keepdims=True)
    totals[totals == 0] = 1
    return joints.astype(np.intp), weights / totals
