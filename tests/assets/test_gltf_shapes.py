import json
import math

import DracoPy
import numpy as np
import pytest
from support.gltf import SQUARE, SQUARE_FACES, SQUARE_UVS, Gltf, box, picture_bytes
from support.models import QUARTERS, corners, faces_outwards, facing, read

from scene3d.assets import ModelReader

QUARTER_TURN_ABOUT_Y = [0, math.sqrt(0.5), 0, math.sqrt(0.5)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.glb"


def bounds(meshes):
    points = np.concatenate([corners(mesh).reshape(-1, 3) for mesh in meshes])
    return np.round([points.min(axis=0), points.max(axis=0)], 3).tolist()


@pytest.mark.parametrize("name", ["a.glb", "a.gltf", "Größe 1/墙.GLB", "wall.gltf.glb"])
def test_z_is_negated_and_the_order_of_corners_is_kept(tmp_path, name):
    [mesh] = read(Gltf().part(SQUARE + np.float32([0, 0, 2])).save(tmp_path / name))
    assert mesh.positions[mesh.triangles[0]].tolist() == [[0, 0, -2], [1, 0, -2], [1, 1, -2]]
    assert mesh.normals.tolist() == [[0, 0, -1]] * 4


def test_nested_transforms_apply_from_the_inside_out(path):
    file = Gltf().part(*box()[:2], node={"scale": [2, 1, 1], "rotation": QUARTER_TURN_ABOUT_Y})
    moved = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 20, 30, 1]
    file.json["scenes"][0]["nodes"] = [file.add("nodes", {"matrix": moved, "children": [0]})]
    assert bounds(read(file.save(path))) == [[10, 20, 28], [11, 21, 30]]


def test_a_mirrored_node_is_not_inside_out(path):
    positions, faces, _ = box((-1, -1, -1), (1, 1, 1))
    [mesh] = read(Gltf().part(positions, faces, NORMAL=positions, node={"scale": [-1, 1, 1]}).save(path))
    assert faces_outwards(mesh)


def test_normals_stay_at_right_angles_under_uneven_scale(path):
    slope, normals = np.float32([[0, 0, 0], [1, 0, 0], [0, 1, -1]]), np.float32([[0, 1, 1]] * 3)
    [mesh] = read(Gltf().part(slope, None, NORMAL=normals, node={"scale": [1, 5, 1]}).save(path))
    assert np.allclose(mesh.normals * (1, 1, -1), facing(mesh), atol=1e-6)


def test_only_the_default_scene_is_read(path):
    file = Gltf().part().part(node={"translation": [5, 0, 0]})
    file.json |= {"scenes": [{"nodes": [0]}, {"nodes": [1]}], "scene": 1}
    assert bounds(read(file.save(path))) == [[5, 0, 0], [6, 1, 0]]


def test_parts_with_one_material_merge_and_repeated_vertices_weld(path):
    [mesh] = read(Gltf().part(SQUARE[SQUARE_FACES.ravel()], None).part(node={"translation": [1, 0, 0]}).save(path))
    assert (len(mesh.triangles), len(mesh.positions)) == (4, 6)


@pytest.mark.parametrize(("mode", "order"), [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])], ids=["strip", "fan"])
def test_strips_and_fans_keep_their_winding(path, mode, order):
    file = Gltf().part(SQUARE, order)
    file.json["meshes"][0]["primitives"][0]["mode"] = mode
    assert facing(read(file.save(path))[0]).tolist() == [[0, 0, 1]] * 2


def test_interleaved_quantized_data(path):
    rows = np.hstack([SQUARE * 32767, np.zeros((4, 1)), SQUARE_UVS * 65535]).astype(np.uint16)
    file = Gltf()
    shared = {"bufferView": file.view(rows.tobytes(), byteStride=12), "count": 4, "normalized": True}
    positions = file.add("accessors", {**shared, "componentType": 5122, "type": "VEC3"})
    uvs = file.add("accessors", {**shared, "componentType": 5123, "type": "VEC2", "byteOffset": 8})
    material = {"pbrMetallicRoughness": {"baseColorTexture": file.texture(picture_bytes(QUARTERS))}}
    [mesh] = read(file.part(positions, material=material, TEXCOORD_0=uvs).save(path))
    assert (mesh.positions.tolist(), mesh.uvs.tolist()) == (SQUARE.tolist(), SQUARE_UVS.tolist())


def test_sparse_values_replace_the_stored_ones(path):
    file = Gltf()
    rows = {"bufferView": file.view(bytes([2])), "componentType": 5121}
    values = {"bufferView": file.view(np.float32([3, 4, 0]).tobytes())}
    file.part(file.accessor(SQUARE, sparse={"count": 1, "indices": rows, "values": values}))
    assert bounds(read(file.save(path))) == [[0, 0, 0], [3, 4, 0]]


def test_a_draco_mesh_is_unpacked_and_faces_outwards(path):
    positions, faces, _ = box(high=(1, 2, 3))
    file = Gltf().part(positions, faces)
    for accessor in file.json["accessors"]:
        del accessor["bufferView"]
    draco = {"bufferView": file.view(DracoPy.encode(positions, faces)), "attributes": {"POSITION": 0}}
    file.json["meshes"][0]["primitives"][0]["extensions"] = {"KHR_draco_mesh_compression": draco}
    file.json["extensionsRequired"] = ["KHR_draco_mesh_compression"]
    [mesh] = read(file.save(path))
    assert np.allclose(bounds([mesh]), [[0, 0, 0], [1, 2, 3]], atol=0.01)
    assert faces_outwards(mesh)


def test_a_skinned_mesh_is_placed_by_its_joints_alone(path):
    joints, weights = np.zeros((4, 4), np.uint8), np.float32([[1, 0, 0, 0]] * 4)
    file = Gltf().part(JOINTS_0=joints, WEIGHTS_0=weights, node={"skin": 0, "scale": [100, 100, 100]})
    file.json["scenes"][0]["nodes"].append(file.add("nodes", {"translation": [0, 5, 0]}))
    unbind = np.float32([[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -3, 0, 1]])
    file.add("skins", {"joints": [1], "inverseBindMatrices": file.accessor(unbind)})
    assert bounds(read(file.save(path))) == [[0, 2, 0], [1, 3, 0]]


def test_morph_targets_take_their_default_weights(path):
    file = Gltf().part(node={"weights": [0.5]})
    file.json["meshes"][0]["primitives"][0]["targets"] = [{"POSITION": file.accessor(SQUARE * 2)}]
    assert bounds(read(file.save(path))) == [[0, 0, 0], [2, 2, 0]]


def test_gpu_instances_each_get_a_copy_of_the_mesh(path):
    file = Gltf()
    instancing = {"attributes": {"TRANSLATION": file.accessor(np.float32([[0, 0, 0], [0, 0, 4]]))}}
    file.part(node={"extensions": {"EXT_mesh_gpu_instancing": instancing}})
    assert bounds(read(file.save(path))) == [[0, 0, 0], [1, 1, 4]]


def test_a_data_file_is_found_by_its_escaped_name(tmp_path):
    file = Gltf().part()
    (tmp_path / "my data.bin").write_bytes(file.binary)
    file.json["buffers"] = [{"uri": "my%20data.bin", "byteLength": len(file.binary)}]
    (tmp_path / "a.gltf").write_text(json.dumps(file.json, indent=1), encoding="utf-8-sig", newline="\r\n")
    reader = ModelReader()
    assert bounds(reader.model(tmp_path / "a.gltf")) == [[0, 0, 0], [1, 1, 0]]
    assert reader.files == (tmp_path / "a.gltf", tmp_path / "my data.bin")


@pytest.mark.parametrize(("twins", "two_sides"), [(SQUARE_FACES[:, ::-1], False), (SQUARE_FACES, True), ([], True)])
def test_a_model_that_has_its_own_back_faces_is_drawn_with_one_side(path, twins, two_sides):
    faces = np.array([*SQUARE_FACES, *twins])
    [mesh] = read(Gltf().part(SQUARE, faces, material={"doubleSided": True}).save(path))
    assert mesh.material.double_sided == two_sides


def test_back_faces_count_as_twins_despite_rounding(path):
    positions, faces = np.float32([*SQUARE, *(SQUARE + 1e-7)]), np.array([*SQUARE_FACES, *(SQUARE_FACES[:, ::-1] + 4)])
    [mesh] = read(Gltf().part(positions, faces, material={"doubleSided": True}).save(path))
    assert not mesh.material.double_sided
