"""OBJ and MTL files as the format allows them, and as programs in other languages write them."""

import os
import tempfile

import numpy as np
import pytest
from support import models
from support.gltf import box, picture_bytes
from support.models import BLUE, RED, read

from scene3d.assets import ModelReader

POSITIONS, FACES, UVS = box()
CORNERS = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\n"
TWO_FACES = CORNERS + "usemtl {}\nf 1/1 2/1 3/1\nusemtl {}\nf 1/1 3/1 4/1\n"
NAMES = [("cp1252", "é", "è"), ("cp1251", "красный", "голубой"), ("cp936", "红色", "蓝色"), ("cp932", "表", "能")]


def saved(folder, obj, mtl="", encoding="utf-8"):
    (folder / "a.mtl").write_bytes(mtl.encode(encoding))
    (folder / "a.obj").write_bytes(f"mtllib a.mtl\n{obj}".encode(encoding))
    return folder / "a.obj"


def material_of(folder, lines, reader=None):
    obj = models.obj(POSITIONS, FACES, UVS, "usemtl paint\n").decode()
    return (reader or ModelReader()).model(saved(folder, obj, f"newmtl paint\n{lines}\n"))[0].material


@pytest.mark.parametrize(("encoding", "red", "blue"), [*NAMES, ("utf-16", "é", "è"), ("utf-8", "1", "0")])
def test_materials_stay_apart_in_any_encoding(tmp_path, encoding, red, blue):
    mtl = f"newmtl {red}\nKd 1 0 0\nnewmtl {blue}\nKd 0 0 1\n"
    meshes = read(saved(tmp_path, f"o {red}\ng {blue}\n" + TWO_FACES.format(red, blue), mtl, encoding))
    assert [mesh.material.color[:3] for mesh in meshes] == [(1, 0, 0), (0, 0, 1)]
    names = {mesh.material.name for mesh in meshes}
    assert len(names) == 2 and all(map(str.isprintable, names))


@pytest.mark.parametrize(("encoding", "red", "blue"), NAMES)
def test_textures_are_found_by_names_in_any_code_page(tmp_path, encoding, red, blue):
    for name, color in (red, RED), (blue, BLUE):
        (tmp_path / f"{name}.png").write_bytes(picture_bytes([[color]]))
    mtl = f"newmtl a\nmap_Kd {red}.png\nnewmtl b\nmap_Kd {blue}.png\n"
    meshes = read(saved(tmp_path, TWO_FACES.format("a", "b"), mtl, encoding))
    assert [tuple(mesh.material.texture.picture.pixels[0, 0, :3]) for mesh in meshes] == [RED, BLUE]


@pytest.mark.parametrize("wrap", ["\\\n", " \\\n", "\\\r\n", "\\ \n  "])
def test_a_backslash_continues_a_line_but_no_comment(tmp_path, wrap):
    obj = f"# from C:\\art\\\nv 0 0{wrap}0\nv 1 0 0\nv 0 1 0\nusemtl{wrap}red\nf 1{wrap}2{wrap}3"
    [mesh] = read(saved(tmp_path, obj, f"# from C:\\art\\\nnewmtl red\nKd 1{wrap}0 0\n"))
    assert (len(mesh.triangles), mesh.material.color) == (1, (1, 0, 0, 1))


@pytest.mark.parametrize(("xyz", "rgb"), [("0.4124 0.2126 0.0193", (1, 0, 0)), ("0.5", (0.5, 0.5, 0.5))])
def test_a_colour_may_be_in_cie_xyz(tmp_path, xyz, rgb):
    assert material_of(tmp_path, f"Kd xyz {xyz}").color[:3] == pytest.approx(rgb, abs=1e-3)


def test_a_spectrum_is_left_out_with_a_note(tmp_path):
    reader = ModelReader()
    assert material_of(tmp_path, "Kd spectral red.rfl 1.0", reader).color == material_of(tmp_path, "").color
    assert "red.rfl" in reader.notes[0]


def test_a_texture_coordinate_may_have_one_value(tmp_path):
    (tmp_path / "a.png").write_bytes(picture_bytes([[RED]]))
    obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.25\nvt 0.5 # u\nvt 1 1\nusemtl a\nf 1/1 2/2 3/3\n"
    [mesh] = read(saved(tmp_path, obj, "newmtl a\nmap_Kd a.png\n"))
    assert sorted(mesh.uvs.tolist()) == [[0.25, 1], [0.5, 1], [1, 0]]


@pytest.mark.parametrize(
    ("pixels", "is_normal_map"),
    [([[0, 255]], False), ([[(90, 90, 91)]], False), ([[(150, 80, 60)]], False), ([[(128, 128, 255)]], True)],
)
def test_a_bump_map_is_a_normal_map_only_if_it_holds_normals(tmp_path, pixels, is_normal_map):
    (tmp_path / "a.png").write_bytes(picture_bytes(pixels))
    assert ("normalTexture" in material_of(tmp_path, "map_Bump -bm 1 a.png").undrawn) == is_normal_map


@pytest.mark.parametrize("name", ["José", "Иван 王"])
@pytest.mark.parametrize(("file", "write"), [("a.obj", models.obj), ("a.stl", models.stl), ("a.ply", models.ply)])
def test_models_load_where_the_temporary_folder_is_not_ascii(tmp_path, monkeypatch, name, file, write):
    (tmp_path / name).mkdir()
    (tmp_path / file).write_bytes(write(POSITIONS, FACES))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / name))
    monkeypatch.delattr(os, "chdir")
    assert np.ptp(read(tmp_path / file)[0].positions) == 2
    assert not list((tmp_path / name).iterdir())
