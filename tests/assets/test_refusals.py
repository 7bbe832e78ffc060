import copy
import os
import random
import struct
import zlib

import numpy as np
import pytest
from support import models
from support.gltf import SQUARE, SQUARE_UVS, Gltf, box, picture_bytes
from support.models import QUARTERS, read

from scene3d import Scene3DError
from scene3d.assets import MODEL_ENDINGS, ModelReader

POSITIONS, FACES, UVS = box()
WITH_NAN = np.where(POSITIONS == 1, np.float32("nan"), POSITIONS)
PNG = picture_bytes(QUARTERS)
WHOLE = {
    "a.obj": models.obj(POSITIONS, FACES, UVS),
    "a.stl": models.stl(POSITIONS, FACES),
    "text.stl": models.text_stl(POSITIONS, FACES),
    "a.ply": models.ply(POSITIONS, FACES),
    "a.fbx": models.fbx(POSITIONS, FACES, UVS),
}


def refusal(path, content=None, read=read):
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(Scene3DError) as caught:
        read(path)
    message = str(caught.value)
    assert message.startswith(str(path)) and "\n" not in message
    return message


def textured_square(picture=PNG):
    file = Gltf()
    return file.part(
        material={"pbrMetallicRoughness": {"baseColorTexture": file.texture(picture)}}, TEXCOORD_0=SQUARE_UVS
    )


@pytest.mark.parametrize("ending", MODEL_ENDINGS)
@pytest.mark.parametrize("content", [b"", PNG, b"<html>Not found</html>\n"], ids=["empty", "picture", "page"])
def test_a_file_that_is_no_model(tmp_path, ending, content):
    assert "export it" in refusal(tmp_path / f"a{ending}", content)


@pytest.mark.parametrize("name", ["a.stl", "text.stl", "a.ply", "a.fbx", "a.glb", "a.gltf"])
@pytest.mark.parametrize("share", [0.02, 0.5, 0.9])
def test_a_file_that_is_cut_short(tmp_path, name, share):
    content = WHOLE.get(name) or textured_square().save(tmp_path / name).read_bytes()
    assert "damaged" in refusal(tmp_path / name, content[: int(share * len(content))])


def test_a_model_with_no_triangles_is_refused(tmp_path):
    points = Gltf().part()
    points.json["meshes"][0]["primitives"][0]["mode"] = 0
    assert "no triangles" in refusal(points.save(tmp_path / "a.glb"))
    assert "no triangles" in refusal(Gltf().part(SQUARE * 0).save(tmp_path / "a.glb"))
    for name, write in ("a.obj", models.obj), ("a.ply", models.ply), ("a.stl", models.stl):
        assert "no triangles" in refusal(tmp_path / name, write(POSITIONS, FACES[:0]))


def test_a_model_with_a_nan_is_refused(tmp_path):
    assert "NaN" in refusal(Gltf().part(WITH_NAN, FACES).save(tmp_path / "a.glb"))
    assert "NaN" in refusal(Gltf().part(node={"scale": [1, float("nan"), 1]}).save(tmp_path / "a.glb"))
    for name, write in ("a.obj", models.obj), ("a.ply", models.ply), ("a.stl", models.stl), ("a.stl", models.text_stl):
        assert "NaN" in refusal(tmp_path / name, write(WITH_NAN, FACES))


def test_a_face_with_a_vertex_that_is_not_there(tmp_path):
    assert "damaged" in refusal(Gltf().part(faces=[0, 1, 9]).save(tmp_path / "a.glb"))
    for name, write in ("a.obj", models.obj), ("a.ply", models.ply):
        assert "damaged" in refusal(tmp_path / name, write(POSITIONS, FACES + 50))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"extensionsRequired": ["EXT_meshopt_compression"]}, "meshopt"),
        ({"extensionsRequired": ["ACME_curves"]}, "ACME_curves"),
        ({"asset": {"version": "1.0"}}, "glTF 2.0"),
        ({"nodes": [{"mesh": 0, "children": [0]}]}, "loop"),
        ({"nodes": [{"mesh": -1}]}, "no number -1 among its meshes"),
        ({"buffers": [{"uri": "gone.bin"}]}, "'gone.bin' is missing"),
    ],
)
def test_a_gltf_file_is_refused_with_the_cause(tmp_path, changes, cause):
    file = Gltf().part()
    file.json |= changes
    assert cause in refusal(file.save(tmp_path / "a.glb"))


def test_a_missing_file_or_a_format_that_is_not_read_is_refused(tmp_path):
    assert "File > Export > glTF" in refusal(tmp_path / "a.blend", b"BLENDER")
    assert ".glb, .gltf" in refusal(tmp_path / "a.max", b"")
    assert "cannot be read" in refusal(tmp_path / "gone.glb")


def test_counts_past_the_limits_are_refused_from_the_header(tmp_path):
    file = Gltf().part()
    file.json["accessors"][1] = {"count": 3 * 10**10, "componentType": 5125, "type": "SCALAR"}
    assert "the limit is 5,000,000" in refusal(file.save(tmp_path / "a.glb"))
    assert "the limit is" in refusal(tmp_path / "a.ply", WHOLE["a.ply"].replace(b"vertex 24", b"vertex 2400000000"))
    os.truncate(tmp_path / "a.ply", 2**30)
    assert "the limit is 512 MB" in refusal(tmp_path / "a.ply")


@pytest.mark.parametrize("where", ["uv sets", "morph targets", "instances"])
def test_a_small_file_that_states_vast_arrays_is_refused_before_they_are_made(tmp_path, where):
    file = Gltf().part()
    zeros = file.add("accessors", {"count": 15_000_000, "componentType": 5126, "type": "VEC3"})
    primitive, node = file.json["meshes"][0]["primitives"][0], file.json["nodes"][0]
    if where == "uv sets":
        primitive["attributes"] |= {f"TEXCOORD_{number}": zeros for number in range(3)}
    elif where == "morph targets":
        primitive["targets"], node["weights"] = [{"POSITION": zeros}] * 3, [1] * 3
    else:
        node["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": zeros}}}
    assert "the limit is" in refusal(file.save(tmp_path / "a.glb"))


def test_a_face_with_too_many_corners_is_refused(tmp_path):
    content = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf " + b"1 2 3 " * 11_000 + b"\n"
    assert "33,000 corners in one face" in refusal(tmp_path / "a.obj", content)


def test_nodes_that_multiply_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("scene3d.assets.gltf_nodes.MAX_PARTS", 500)
    file = Gltf().part()
    file.json["nodes"] = [*({"children": [index + 1] * 2} for index in range(60)), {"mesh": 0}]
    assert "the limit is" in refusal(file.save(tmp_path / "a.glb"))


@pytest.mark.parametrize("content", [b"", PNG[:50], b"not a picture"], ids=["empty", "cut", "text"])
def test_a_damaged_picture(tmp_path, content):
    assert "damaged" in refusal(tmp_path / "a.png", content, ModelReader().picture)
    assert "the texture" in refusal(textured_square(content).save(tmp_path / "a.glb"))
    assert "'a.png'" in refusal(tmp_path / "a.fbx", models.fbx(POSITIONS, FACES, UVS, texture="a.png"))


@pytest.mark.parametrize("size", [(20_000, 1), (10_000, 10_000), (100_000, 100_000)])
def test_a_picture_past_the_limit_is_refused_from_its_header(tmp_path, size):
    header = b"IHDR" + struct.pack(">2I", *size) + PNG[24:29]
    content = PNG[:12] + header + struct.pack(">I", zlib.crc32(header)) + PNG[33:]
    assert "the limit is 16,384" in refusal(tmp_path / "a.png", content, ModelReader().picture)


def is_read(path):
    """Whether it gives sound meshes. The only other way out is a refusal in one line."""
    try:
        meshes = read(path)
    except Scene3DError as error:
        assert "\n" not in str(error)
        return False
    assert meshes
    assert all(np.isfinite(mesh.positions).all() and mesh.triangles.max() < len(mesh.normals) for mesh in meshes)
    return True


def test_a_gltf_file_with_any_value_anywhere_is_read_or_refused(tmp_path):
    dice, whole, outcomes = random.Random(1), textured_square(), set()
    for _ in range(400):
        file = copy.deepcopy(whole)
        holder, key = {"root": file.json}, "root"
        while isinstance(holder[key], dict | list) and holder[key] and (key == "root" or dice.random() < 0.85):
            holder = holder[key]
            key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = dice.choice([None, -1, 0, 7, 2**62, 10**400, 1e30, 0.5, "x", "", [], {}, [[]], True])
        outcomes.add(is_read(file.save(tmp_path / "a.glb")))
    assert outcomes == {True, False}


@pytest.mark.parametrize("name", WHOLE)
def test_a_file_of_another_format_with_a_byte_changed_is_read_or_refused(tmp_path, name):
    dice, outcomes = random.Random(2), set()
    for _ in range(40):
        content = bytearray(WHOLE[name])
        content[dice.randrange(len(content))] = dice.choice(b"\0\xff9- \n/e")
        (tmp_path / name).write_bytes(content)
        outcomes.add(is_read(tmp_path / name))
    assert outcomes == {True, False}


@pytest.mark.parametrize("ending", [b"f 1 2", b"f 1/1 2/2 3", b"f 1/1 2/2 3/", b"v 0.5 1"])
def test_an_obj_file_that_breaks_off_within_a_line(tmp_path, ending):
    assert "cut short" in refusal(tmp_path / "a.obj", WHOLE["a.obj"] + b"\n" + ending)


@pytest.mark.parametrize(("corners", "cut"), [(3, 1), (2_000_000_000, 0)])
def test_a_binary_ply_file_that_holds_less_than_it_states(tmp_path, corners, cut):
    header = "ply\nformat binary_little_endian 1.0\nelement vertex 3\n"
    header += "".join(f"property float {axis}\n" for axis in "xyz")
    header += "element face 1\nproperty list uint int vertex_indices\nend_header\n"
    content = header.encode() + struct.pack("<9fI3i", 0, 0, 0, 1, 0, 0, 0, 1, 0, corners, 0, 1, 2)
    assert "cut short" in refusal(tmp_path / "a.ply", content[: len(content) - cut])
