"""What moves in a glTF file: its nodes, its skins and its clips. Each is read when it is first needed."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.clips import ROWS, ROWS_PER_NODE, Clip, Pose, Track, node_matrices
from scene3d.assets.geometry import NEGATE_Z, finished
from scene3d.assets.gltf_clips import channels, clips_of, idle_among
from scene3d.assets.gltf_document import Document
from scene3d.assets.gltf_nodes import Attributes, Placed, influences, inverse_binds, local_matrix, node_rows, walk
from scene3d.assets.limits import MAX_VERTICES, check_count, refusing
from scene3d.assets.mesh import Mesh
from scene3d.assets.skinning import Morph, Skin

_OUR_SPACE = np.diag([*NEGATE_Z, 1.0])
Parts = Callable[[], Iterator[tuple[Placed, Mesh, Attributes]]]


class GltfRig:
    def __init__(self, document: Document, parts: Parts) -> None:
        self._document, self._parts = document, parts
        self._clips: dict[str, Clip] = {}

    @cached_property
    def names(self) -> list[str]:
        with refusing(self._document.path):
            return list(clips_of(self._document))

    @cached_property
    def idle(self) -> str | None:
        return idle_among(self.names)

    @cached_property
    def skeleton(self) -> "GltfSkeleton":
        with refusing(self._document.path):
            return GltfSkeleton(self._document, self._parts)

    def clip(self, name: str) -> Clip:
        if name not in self._clips:
            with refusing(self._document.path):
                self._clips[name] = Clip(list(self._tracks(name)), self.skeleton.still)
        return self._clips[name]

    def _tracks(self, name: str) -> Iterator[Track]:
        for node, path, times, values, is_stepped in channels(self._document, name, clips_of(self._document)[name]):
            columns_by_row = values.T[:, None] if path == "weights" else [values.T]  # each morph weight has a row
            for row, columns in zip(self.skeleton.rows_of(node, path), columns_by_row, strict=False):
                padded = np.zeros((len(times), 4))
                padded[:, : len(columns)] = columns.T
                yield Track(row, times, padded, path == "rotation", is_stepped)


class GltfSkeleton:
    """The nodes, and the skins on them. A bone is a node with the matrix from a mesh's space to that node's."""

    def __init__(self, document: Document, parts: Parts) -> None:
        self._document, visits = document, walk(document)
        self._indices = {visit.number: index for index, visit in enumerate(visits)}
        self._fixed = {index: local_matrix(each.node) for index, each in enumerate(visits) if "matrix" in each.node}
        by_depth: dict[int, list[tuple[int, int]]] = {}
        for index, visit in enumerate(visits):
            if visit.parent is not None:
                by_depth.setdefault(visit.depth, []).append((index, self._indices[visit.parent]))
        self._generations = [np.array(pairs).T for _, pairs in sorted(by_depth.items())]  # children, and their parents
        self._rows = [row for visit in visits for row in node_rows(visit.node)]
        self._node_row_count = len(self._rows)
        self._morph_rows: dict[int, range] = {}
        self._morph_vertices = 0
        self._bones: list[tuple[int, NDArray[np.float64]]] = []
        self._first_bones: dict[int, int] = {}  # of each of the file's skins
        self.skins = self._skins(parts)
        self.meshes = [skin.mesh for skin in self.skins]
        self.still: Pose = np.array(self._rows)
        self.is_rotation = np.zeros(len(self.still), bool)
        self.is_rotation[ROWS["rotation"] : self._node_row_count : ROWS_PER_NODE] = True
        self._bone_nodes = np.array([index for index, _ in self._bones])
        self._to_bones = np.array([matrix for _, matrix in self._bones]) @ _OUR_SPACE

    def rows_of(self, node: int, path: str) -> range:
        """The rows of a pose that a channel sets. There are none for a node that is not in the scene."""
        if path == "weights" or node not in self._indices:
            return self._morph_rows.get(node, range(0))
        row = ROWS_PER_NODE * self._indices[node] + ROWS[path]
        return range(row, row + 1)

    def posed(self, pose: Pose, fit: NDArray[np.float64]) -> list[NDArray[np.float32]]:
        matrices = node_matrices(pose[: self._node_row_count])
        for index, matrix in self._fixed.items():
            matrices[index] = matrix
        for children, parents in self._generations:
            matrices[children] = matrices[parents] @ matrices[children]
        bones = ((fit @ _OUR_SPACE)[:3] @ matrices[self._bone_nodes] @ self._to_bones).astype(np.float32)
        return [skin.posed(bones, pose) for skin in self.skins]

    def _skins(self, parts: Parts) -> list[Skin]:
        """Parts are merged and welded as for a still model. Their vertices' numbers lead back to the bones."""
        meshes, bones, weights, morphs, count = [], [], [], [], 0
        for placed, mesh, attributes in parts():
            own_bones, own_weights = self._bind(placed, attributes)
            is_mirrored = placed.joints is None and np.linalg.det(placed.matrix) < 0
            numbers = np.arange(count, count + len(mesh.positions), dtype=np.float32)[:, None]
            triangles = mesh.triangles[:, ::-1] if is_mirrored else mesh.triangles
            meshes.append(replace(mesh, triangles=triangles, vertex_numbers=numbers))
            bones.append(own_bones)
            weights.append(own_weights)
            morphs += [(row, count, deltas) for row, deltas in self._morphs(placed, len(numbers))]
            count += len(numbers)
        all_bones, all_weights, skins = _stacked(bones), _stacked(weights), []
        for mesh in finished(meshes):
            sources = np.ravel(mesh.vertex_numbers).astype(np.intp)  # type: ignore[arg-type]
            skins.append(Skin(mesh, all_bones[sources], all_weights[sources], list(_morphs_on(sources, morphs))))
        return skins

    def _bind(self, placed: Placed, attributes: Attributes) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """Adds the part's bones, and gives each vertex's bones and weights."""
        if placed.joints is None or "JOINTS_0" not in attributes:
            self._bones.append((self._indices[placed.number], placed.instance))
            shape = len(attributes["POSITION"]), 1
            return np.full(shape, len(self._bones) - 1), np.ones(shape, np.float32)
        number = self._document.item("nodes", placed.number)["skin"]
        if number not in self._first_bones:
            self._first_bones[number] = len(self._bones)
            skin = self._document.item("skins", number)
            indices = [self._indices[joint] for joint in skin["joints"]]
            self._bones += zip(indices, inverse_binds(self._document, skin), strict=True)
        joints, weights = influences(attributes, len(placed.joints))
        return joints + self._first_bones[number], weights

    def _morphs(self, placed: Placed, count: int) -> Iterator[tuple[int, NDArray[np.float32]]]:
        """For each of the part's morph targets: its row of the pose, and its (2, 3, count) deltas."""
        targets = placed.primitive.get("targets", [])
        self._morph_vertices += len(targets) * count
        check_count(self._morph_vertices, MAX_VERTICES, "vertices in its morph targets")
        if targets and placed.number not in self._morph_rows:
            self._morph_rows[placed.number] = range(len(self._rows), len(self._rows) + len(targets))
            weights = [*placed.morph_weights, *[0.0] * len(targets)][: len(targets)]
            self._rows += [np.array([weight, 0, 0, 0], float) for weight in weights]
        for row, target in zip(self._morph_rows.get(placed.number, ()), targets, strict=False):
            deltas = np.zeros((2, 3, count), np.float32)
            for index, name in enumerate(("POSITION", "NORMAL")):
                if name in target:
                    deltas[index] = (self._document.floats(target[name]) * NEGATE_Z).T
            yield row, deltas


def _morphs_on(sources: NDArray[np.intp], targets: list[tuple[int, int, NDArray[np.float32]]]) -> Iterator[Morph]:
    """For a mesh whose vertices have these numbers. A target is its row, its first vertex's number and its deltas."""
    for row, first, deltas in targets:
        vertices = np.flatnonzero((sources >= first) & (sources < first + deltas.shape[2]))
        if len(vertices):
            yield Morph(row, vertices, deltas[..., sources[vertices] - first])


def _stacked(tables: list[NDArray]) -> NDArray:
    """One under another, filled out with zeros to the width of the widest."""
    width = max(table.shape[1] for table in tables)
    return np.concatenate([np.pad(table, ((0, 0), (0, width - table.shape[1]))) for table in tables])
