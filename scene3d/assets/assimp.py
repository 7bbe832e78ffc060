"""The geometry of OBJ, FBX, PLY and STL files, read by Assimp."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.geometry import NO_TRIANGLES, transformed
from scene3d.assets.limits import MAX_TRIANGLES, NAMED_DEPTH, ModelError, check_count
from scene3d.assets.mesh import Material, Mesh
from scene3d.assets.scratch import scratch_folder
from scene3d.color import to_linear

Properties = dict[str, Any]  # of a material, under Assimp's names
NO_MATERIAL = "DefaultMaterial"  # the name of the one that Assimp makes up


def imported_parts(content: bytes, ending: str, scale: float = 1.0) -> list[tuple[Mesh, Properties]]:
    """Each part with its material's properties. Its own material is still blank, and v runs upwards in its UVs."""
    scene = _import(content, ending)
    placed = []
    stack: list[tuple[Any, NDArray[np.float64], tuple[str, ...]]] = [
        (scene.root_node, np.diag([scale, scale, scale, 1]), ())
    ]
    while stack:
        node, parent, names = stack.pop()
        matrix = parent @ np.array(node.transformation)
        placed += [(scene.meshes[index], matrix, names) for index in node.mesh_indices]
        stack += [(child, matrix, (*names, child.name)[:NAMED_DEPTH]) for child in reversed(node.children)]
    if not placed:
        raise ModelError(NO_TRIANGLES)
    check_count(sum(mesh.num_faces for mesh, _, _ in placed), MAX_TRIANGLES, "triangles")
    return [
        (replace(transformed(_part(mesh), matrix), node=names), scene.materials[mesh.material_index])
        for mesh, matrix, names in placed
    ]


def _import(content: bytes, ending: str) -> Any:
    import assimp_py as assimp

    if not content.strip():
        raise ValueError("it is empty")
    steps = assimp.Process_ValidateDataStructure | assimp.Process_Triangulate
    # Assimp reads only from a path. In a folder of its own, it sees just the bytes that were checked.
    with scratch_folder() as folder:
        copy = folder / f"model{ending}"
        copy.write_bytes(content)
        try:
            return assimp.import_file(str(copy), steps)
        except ValueError as error:
            raise ModelError("has loose lines or points; export only its faces, or export it as glTF") from error
        except RuntimeError as error:
            cause = str(error).rpartition(f"{copy.name}': ")[2].replace(str(copy), "it")
            if re.search("no (faces|meshes)|mMeshes is|mesh contains no", cause, re.IGNORECASE):
                raise ModelError(NO_TRIANGLES) from error
            raise ValueError(cause) from error


def _part(mesh: Any) -> Mesh:
    def rows(values: memoryview) -> NDArray[np.float32]:
        return np.array(values, np.float32).reshape(mesh.num_vertices, -1)

    positions = rows(mesh.vertices)
    return Mesh(
        positions,
        normals=rows(mesh.normals) if mesh.normals else np.zeros_like(positions),
        triangles=np.array(mesh.indices, np.uint32).reshape(-1, 3),
        material=Material(),
        uvs=rows(mesh.texcoords[0])[:, :2] if mesh.texcoords else None,
        colors=_linear_colors(rows(mesh.colors[0])[:, :3]) if mesh.colors else None,
    )


def _linear_colors(srgb: NDArray[np.float32]) -> NDArray[np.float32] | None:
    """These formats hold sRGB, where glTF's vertex colours are linear. All black stands for no colours."""
    if not srgb.any():
        return None
    scale = 255 if srgb.max() > 2 else 1  # some files count to 255, and those that count to 1 may overshoot a little
    return np.pad(to_linear(srgb / scale).clip(0, 1), ((0, 0), (0, 1)), constant_values=1)
