import numpy as np
import pytest
from support import models
from support.gltf import SQUARE, SQUARE_FACES, box, picture_bytes
from support.models import QUARTERS, corners, faces_outwards, facing, read, saved

from scene3d.assets import ModelReader
from scene3d.themes.fitting.rays import view
from scene3d.themes.fitting.shape import Shape, Z

POSITIONS, FACES, UVS = box((1, 0, 2), (2, 3, 6))
PNG = picture_bytes(QUARTERS)
BARE_WRITERS = [("a.obj", models.obj), ("a.STL", models.stl), ("a.stl", models.text_stl), ("a.Ply", models.ply)]


def obj_with(folder, material, faces=FACES):
    saved(folder / "a.mtl", f"newmtl old paint\n{material}\n".encode())
    return saved(folder / "a.obj", models.obj(POSITIONS, faces, UVS, "mtllib a.mtl\nusemtl old paint\n"))


@pytest.mark.parametrize(("name", "write"), BARE_WRITERS)
@pytest.mark.parametrize("turned", [[], [0, 5, 6], range(12)], ids=["right", "inconsistent", "inverted"])
def test_a_box_faces_outwards_whatever_its_winding(tmp_path, name, write, turned):
    faces = FACES.copy()
    faces[turned] = faces[turned, ::-1]
    [mesh] = read(saved(tmp_path / "Größe 1" / name, write(POSITIONS, faces)))
    assert faces_outwards(mesh) and not mesh.material.double_sided
    assert (len(mesh.positions), len(mesh.triangles)) == (24, 12)
    assert (corners(mesh).min(axis=(0, 1)).tolist(), corners(mesh).max(axis=(0, 1)).tolist()) == ([1, 0, 2], [2, 3, 6])
    assert all(0.2 < value < 0.6 for value in mesh.material.color[:3])


def test_each_shell_is_turned_on_its_own(tmp_path):
    content = models.stl(np.vstack([POSITIONS, POSITIONS + 10]), np.vstack([FACES, FACES[:, ::-1] + 24]))
    [mesh] = read(saved(tmp_path / "a.stl", content))
    assert (facing(mesh)[:12] == facing(mesh)[12:]).all()


@pytest.mark.parametrize(("name", "write"), BARE_WRITERS)
def test_an_open_surface_keeps_its_front_and_gets_a_back(tmp_path, name, write):
    [mesh] = read(saved(tmp_path / name, write(SQUARE, SQUARE_FACES)))
    assert facing(mesh).tolist() == [[0, 0, 1]] * 2
    assert mesh.material.double_sided


def test_a_concave_face_keeps_its_notch_and_lines_are_left_out(tmp_path):
    content = b"v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nv 9 9 9\nf 1 2 3 4\nl 1 5\n"
    [mesh] = read(saved(tmp_path / "a.obj", content))
    assert facing(mesh).tolist() == [[0, 0, 1]] * 2
    assert mesh.positions.max() == 4


def test_mtl_colours_are_linear_like_gltf_factors(tmp_path):
    material = read(obj_with(tmp_path, "Kd 0.5 0.25 0.125\nKe 0 0.5 0\nd 0.5"))[0].material
    assert (material.color, material.emission, material.alpha) == ((0.5, 0.25, 0.125, 0.5), (0, 0.5, 0), "blend")


@pytest.mark.parametrize(("kd", "color"), [("0.64 0.64 0.64", (1, 1, 1)), ("0 0 0", (1, 1, 1)), ("1 0 0", (1, 0, 0))])
def test_a_grey_kd_does_not_darken_a_texture_but_a_tint_counts(tmp_path, kd, color):
    saved(tmp_path / "a.png", PNG)
    assert read(obj_with(tmp_path, f"Kd {kd}\nmap_Kd a.png"))[0].material.color[:3] == color


def test_a_map_has_options_and_then_a_name_with_spaces(tmp_path):
    saved(tmp_path / "2 old bricks.png", PNG)
    [mesh] = read(obj_with(tmp_path, "map_Kd -s 2 3 1 -o 0.5 0 0 -clamp on 2 old bricks.png"))
    assert (mesh.uvs.min(axis=0).tolist(), mesh.uvs.max(axis=0).tolist()) == ([0.5, -2], [2.5, 1])
    assert mesh.material.texture.wrap == ("clamp", "clamp")


def test_an_opacity_map_cuts_holes(tmp_path):
    saved(tmp_path / "a.png", PNG)
    saved(tmp_path / "mask.png", picture_bytes(QUARTERS[..., 0]))
    material = read(obj_with(tmp_path, "map_Kd a.png\nmap_d mask.png"))[0].material
    assert material.alpha == "cutout"
    assert (material.texture.picture.pixels[..., 3] == QUARTERS[..., 0]).all()


def test_obj_and_mtl_as_windows_programs_save_them(tmp_path):
    text = models.obj(POSITIONS, FACES, header="mtllib .\\Other Name.MTL\n\n  usemtl\tred \n")
    saved(tmp_path / "other name.mtl", "# créé\r\nnewmtl red\r\n\tkd 1.0000 0 0\r\n".encode("cp1252"))
    [mesh] = read(saved(tmp_path / "a.obj", b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")))
    assert (mesh.material.color, len(mesh.triangles)) == ((1, 0, 0, 1), 12)


def test_a_missing_mtl_or_material_is_reported_by_name(tmp_path):
    reader = ModelReader()
    reader.model(saved(tmp_path / "a.obj", models.obj(POSITIONS, FACES, header="mtllib gone.mtl\nusemtl red\n")))
    saved(tmp_path / "gone.mtl", b"")
    reader.model(tmp_path / "a.obj")
    assert reader.notes == (
        'a.obj: the material file "gone.mtl" is missing; put it beside the model',
        'a.obj: the material "red" is missing from gone.mtl',
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ply", models.ply(POSITIONS, FACES, color=(255, 188, 0))),
        ("a.obj", models.obj(np.hstack([POSITIONS, [[1, 188 / 255, 0]] * 24]), FACES)),
        ("a.obj", models.obj(np.hstack([POSITIONS, [[255, 188, 0]] * 24]), FACES)),
    ],
    ids=["ply", "obj", "obj in bytes"],
)
def test_vertex_colours_are_srgb(tmp_path, name, content):
    [mesh] = read(saved(tmp_path / name, content))
    assert np.allclose(mesh.colors * mesh.material.color, [1, 0.5, 0, 1], atol=0.01)


def test_an_fbx_that_is_z_up_comes_out_y_up(tmp_path):
    path = saved(tmp_path / "a.fbx", models.fbx(POSITIONS, FACES, UVS, color=(0.5, 0.25, 0.125), z_up=True))
    points = read(path)[0].positions
    assert (points.min(axis=0).tolist(), points.max(axis=0).tolist()) == ([1, 2, 0], [2, 6, 3])
    assert faces_outwards(read(path)[0])
    assert read(path)[0].material.color == (0.5, 0.25, 0.125, 1)


def test_blender_writes_the_size_of_a_tile_and_others_the_number_of_tiles(tmp_path):
    for creator, width in ("Maya", 4), ("Blender (stable FBX IO) - 4.2", 0.25):
        content = models.fbx(POSITIONS, FACES, UVS, texture="a.png", embedded=PNG, tiles=4.0, creator=creator)
        assert read(saved(tmp_path / "a.fbx", content))[0].uvs[:, 0].max() == width


def test_an_fbx_may_embed_its_texture(tmp_path):
    content = models.fbx(POSITIONS, FACES, UVS, texture="C:\\art\\a.png", embedded=PNG)
    [mesh] = read(saved(tmp_path / "a.FBX", content))
    assert (mesh.material.texture.picture.pixels[..., :3] == QUARTERS).all()


def test_an_fbx_keeps_its_small_faces_of_many_corners(real_data):
    wall = read(real_data / "kits/quaternius-dungeon/FBX/Wall_Modular.fbx")
    assert np.isfinite(view(Shape(tuple(wall)), Z, -1)).mean() > 0.98  # without them, it is full of holes
