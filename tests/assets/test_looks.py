"""Models as the player sees them."""

import numpy as np
import pytest
from support import models
from support.gltf import Gltf, box, picture_bytes
from support.models import QUARTERS, saved

import scene3d
from scene3d.assets import MODEL_ENDINGS, ModelReader
from scene3d.color import to_linear
from scene3d.themes.fitting.shape import Shape

POSITIONS, FACES, UVS = box()
PNG = picture_bytes(QUARTERS)
ORANGE = (230, 120, 40)
LINEAR_ORANGE = to_linear(np.divide(ORANGE, 255)).tolist()


def wall_seen(path):
    """The one wall of a level, from straight in front."""
    level = scene3d.Level([[1], [0], [0]], start=(2, 0), goal=(1, 0))
    theme = scene3d.load_theme("classic", wall=[path], cell_size=1, wall_height=1)
    return scene3d.snapshot(level, theme, resolution=(48, 48), position=(0, 0.5, 0.3), heading=0, fov=120).astype(int)


def textured_glb(path, node=None):
    file = Gltf()
    material = {"pbrMetallicRoughness": {"baseColorTexture": file.texture(PNG)}}
    return file.part(POSITIONS, FACES, material, node, TEXCOORD_0=UVS).save(path)


def quarters(picture):
    """Whether each quarter has much red, green and blue."""
    colors = picture[12::24, 12::24]
    return (colors > 0.6 * colors.max(axis=2, keepdims=True)).tolist()


def test_a_texture_is_neither_mirrored_nor_upside_down(opengl, tmp_path):
    assert quarters(wall_seen(textured_glb(tmp_path / "a.glb"))) == quarters(QUARTERS.repeat(3, 0).repeat(3, 1))


def test_a_node_that_mirrors_does_mirror_it(opengl, tmp_path):
    seen = wall_seen(textured_glb(tmp_path / "a.glb", {"scale": [-1, 1, 1]}))
    assert quarters(seen) == quarters(QUARTERS[:, ::-1].repeat(3, 0).repeat(3, 1))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.obj", models.obj(POSITIONS, FACES, UVS, "mtllib a.mtl\nusemtl paint\n")),
        ("a.fbx", models.fbx(POSITIONS, FACES, UVS, texture="C:\\art\\A.png")),
        ("a.ply", models.ply(POSITIONS, FACES[:, ::-1], UVS, header="comment TextureFile a.png\n")),
    ],
    ids=["obj", "fbx", "inverted ply"],
)
def test_a_texture_looks_as_it_does_in_gltf(opengl, tmp_path, name, content):
    saved(tmp_path / "a.png", PNG)
    saved(tmp_path / "a.mtl", b"newmtl paint\nKd 0.8 0.8 0.8\nmap_Kd a.png\n")
    assert np.abs(wall_seen(saved(tmp_path / name, content)) - wall_seen(textured_glb(tmp_path / "a.glb"))).max() <= 2


def test_a_colour_looks_the_same_from_every_format(opengl, tmp_path):
    saved(tmp_path / "a.mtl", b"newmtl paint\nKd %f %f %f\n" % tuple(LINEAR_ORANGE))
    factor = {"pbrMetallicRoughness": {"baseColorFactor": [*LINEAR_ORANGE, 1]}}
    first, *others = (
        wall_seen(path)
        for path in (
            Gltf().part(POSITIONS, FACES, factor).save(tmp_path / "a.glb"),
            Gltf().part(POSITIONS, FACES, COLOR_0=np.float32([LINEAR_ORANGE] * 24)).save(tmp_path / "b.glb"),
            saved(tmp_path / "a.obj", models.obj(POSITIONS, FACES, header="mtllib a.mtl\nusemtl paint\n")),
            saved(tmp_path / "a.fbx", models.fbx(POSITIONS, FACES, UVS, color=LINEAR_ORANGE)),
            saved(tmp_path / "a.ply", models.ply(POSITIONS, FACES, color=ORANGE)),
        )
    )
    assert np.abs(first[24, 24] - ORANGE).max() < 70
    assert [np.abs(other - first).max() <= 2 for other in others] == [True] * 4


def test_every_real_model_works_as_a_wall_but_the_one_with_meshopt_data(real_data):
    level, refused = scene3d.Level([[1, 0, 0]]), {}
    for path in sorted((real_data / "models").rglob("*")):
        if path.suffix.lower() in MODEL_ENDINGS:
            try:
                batches = scene3d.place(level, scene3d.load_theme("classic", wall=[path]))
                assert path.name in [batch.prefab.source.name for batch in batches if batch.role == "wall"]
            except scene3d.Scene3DError as error:
                refused[path.name] = str(error)
    assert list(refused) == ["wall-meshopt.glb"]
    assert "has meshopt compression" in refused["wall-meshopt.glb"]


@pytest.mark.parametrize(
    "name",
    [
        "kits/kaykit-dungeon/obj/wall.obj",
        "kits/kaykit-dungeon/fbx/wall.fbx",
        "models/compressed/wall-draco.glb",
        "models/compressed/wall-quantized.glb",
    ],
)
def test_a_real_wall_is_the_same_in_every_format(opengl, real_data, name):
    wall = Shape(ModelReader().model(real_data / name))
    assert np.allclose(wall.bounds, [[-2, 0, -0.5], [2, 4, 0.5]], atol=0.01) and len(wall.corners) == 494
    reference = wall_seen(real_data / "kits/kaykit-dungeon/gltf/wall.gltf.glb")
    assert np.abs(wall_seen(real_data / name) - reference).mean() < 1
