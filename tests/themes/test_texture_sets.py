"""Downloads of maps become one material, however they are named and however they are given."""

import io
import shutil

import numpy as np
import pytest
from PIL import Image
from support.gltf import Gltf, box, glb_json
from support.levels import level
from support.texture_sets import AMBIENT_CG, POLY_HAVEN, bump, write_set, zipped
from support.themes import PANEL, TILE, names, write_kit, write_picture

import scene3d
from scene3d import Scene3DError, load_theme
from scene3d.assets import ModelReader
from scene3d.themes import init_theme

MAPS = bump(roughness=0.2, occlusion=0.8)
COLOR = "Bricks001_1K-JPG_Color"
HABITS = {
    "ambientCG": AMBIENT_CG,
    "capitals": {use: name.upper() for use, name in AMBIENT_CG.items()},
    "only DirectX": {use: name for use, name in AMBIENT_CG.items() if use != "gl"},
    "Poly Haven": POLY_HAVEN,
    "3dtextures": {
        "color": "Stone_013_basecolor.png",
        "gl": "Stone_013_normal.png",
        "roughness": "Stone_013_roughness.png",
        "occlusion": "Stone_013_ambientOcclusion.png",
        "height": "Stone_013_height.png",
        "preview": "Material_1712.png",
    },
    "unmarked DirectX": {"color": "T_Rock_D.tga", "dx": "T_Rock_N.tga", "arm": "T_Rock_ORM.tga"},
    "gloss": {
        "color": "A_COL_VAR1_3K.png",
        "gl": "A_NRM_3K.png",
        "gloss": "A_GLOSS_3K.png",
        "occlusion": "A_AO_3K.png",
    },
    "uses in the stem": {
        "color": "rough_metal_diff_2k.png",
        "dx": "rough_metal_nor_dx_2k.png",
        "arm": "rough_metal_arm_2k.png",
    },
    "no stem": {"color": "Base Color.png", "gl": "Normal-OpenGL.png", "arm": "orm.png", "preview": "preview.png"},
    "bare colour": {"color": "moss.png", "gl": "moss_normal.png", "arm": "moss_orm.png", "height": "moss_height.png"},
}


def material(theme, role="wall"):
    [prefab] = theme.of_role(role)
    return prefab.meshes[0].material


def is_whole(material):
    """Grey, with the hill's upper side tilted up, and with the roughness and the occlusion of MAPS."""
    expected = np.dstack([MAPS["gl"][..., :2], MAPS["roughness"], MAPS["occlusion"]]) * 255
    is_grey = (material.texture.picture.pixels[..., :3] == 153).all()
    return is_grey and np.abs(material.relief.texture.picture.pixels - expected).max() < 1.6


@pytest.fixture
def bricks(tmp_path):
    return write_set(tmp_path / "bricks", MAPS)


@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_set_is_one_material_as_wall_floor_and_theme(tmp_path, habit, is_zipped):
    download = write_set(tmp_path / "download", MAPS, habit)
    download = zipped(download, tmp_path / "download.zip") if is_zipped else download
    for theme in load_theme("classic", wall=download, floor=download), load_theme(download):
        assert is_whole(material(theme, "wall")) and is_whole(material(theme, "floor")) and theme.notes == ()
        assert theme.of_role("floor")[0].rotate == "none"


@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
@pytest.mark.parametrize("way", ["loose", "subfolder", "zip"])
def test_a_set_dropped_into_a_roles_folder_is_one_more_variant(tmp_path, habit, way):
    theme = tmp_path / "theme"
    write_picture(theme / "wall" / "red.png")
    folder = write_set(
        {"loose": theme / "wall", "subfolder": theme / "wall" / "new"}.get(way, tmp_path / "new"), MAPS, habit
    )
    if way == "zip":
        zipped(folder, theme / "wall" / "new.zip")
    [added] = [wall for wall in load_theme(theme).of_role("wall") if wall.name != "red"]
    assert is_whole(added.meshes[0].material) and added.rotate == "none"


@pytest.mark.parametrize("path", ["bricks", "bricks.zip", f"bricks/{COLOR}.png"])
def test_a_theme_file_names_a_set(bricks, tmp_path, path):
    zipped(bricks, tmp_path / "bricks.zip")
    write_kit(
        tmp_path, {"tile": TILE}, f"[[wall]]\ntexture = '{path}'\n[[floor]]\nmodel = 'tile.obj'\ntexture = '{path}'"
    )
    theme = load_theme(tmp_path)
    assert is_whole(material(theme, "wall")) and is_whole(material(theme, "floor"))


@pytest.mark.parametrize("use", ["color", "preview", "height"])
def test_naming_one_picture_of_a_set_gives_the_set(bricks, use):
    theme = load_theme("classic", wall=bricks / AMBIENT_CG[use].format("Bricks001"))
    assert is_whole(material(theme)) and len(theme.notes) == (use != "color")


@pytest.mark.parametrize("is_dropped", [False, True])
@pytest.mark.parametrize("is_preview", [False, True])
def test_a_preview_is_passed_over_but_a_real_model_is_not(tmp_path, is_dropped, is_preview):
    folder = write_set(tmp_path / "wall" if is_dropped else tmp_path, MAPS, POLY_HAVEN, "old_wall")
    (folder / "old_wall_1k.blend").write_bytes(b"BLENDER")
    positions, faces, uvs = box(high=(1, 1, 1 if is_preview else 0.2))
    file = Gltf()
    paint = {"pbrMetallicRoughness": {"baseColorTexture": file.texture("textures/old_wall_diff_1k.png")}}
    file.part(positions, faces, paint, TEXCOORD_0=uvs).save(folder / "old_wall_1k.gltf")
    assert names(load_theme(tmp_path), "wall") == {"old_wall_diff_1k" if is_preview else "old_wall_1k"}


@pytest.mark.parametrize(
    ("stems", "walls", "floors"),
    [
        ("Bricks1 PavingStones2", "Bricks1", "PavingStones2"),
        ("brick_floor tile_wall", "tile_wall", "brick_floor"),
        ("Rock1 Rock2 Ground3", "Rock1 Rock2", "Ground3"),
        ("Bricks1 Marble2", "Bricks1", "Marble2"),
        ("Rock1 Rock2", "Rock1 Rock2", "Rock1 Rock2"),
    ],
)
def test_several_sets_take_roles_by_their_names_or_else_are_variants(tmp_path, stems, walls, floors):
    for stem in stems.split():
        write_set(tmp_path / "sets", MAPS, stem=stem)
    for source in tmp_path / "sets", zipped(tmp_path / "sets", tmp_path / "sets.zip"):
        theme = load_theme(source)
        for role, expected in ("wall", walls), ("floor", floors):
            assert names(theme, role) == {f"{stem}_1K-JPG_Color" for stem in expected.split()}


def test_the_sets_of_one_zip_file_are_variants_of_a_wall(bricks, tmp_path):
    archive = zipped(write_set(bricks, MAPS, stem="Bricks002"), tmp_path / "two.zip")
    assert len(load_theme("classic", wall=archive).of_role("wall")) == 2


def test_of_several_resolutions_one_is_taken_with_its_own_maps(tmp_path):
    write_set(tmp_path, MAPS, POLY_HAVEN)
    write_set(tmp_path, bump(grey=0), {use: name.replace("1k", "8k") for use, name in POLY_HAVEN.items()})
    assert is_whole(material(load_theme(tmp_path)))


def test_a_map_may_have_16_bits_and_another_size(bricks):
    Image.fromarray(np.full((20, 20), 0.2 * 65535, np.uint16)).save(bricks / "Bricks001_1K-JPG_Roughness.png")
    assert is_whole(material(load_theme(bricks)))


def test_plain_pictures_whose_names_end_like_maps_stay_walls(tmp_path):
    for name in "wall", "wall_metal", "wall_d":
        write_picture(tmp_path / "wall" / f"{name}.png")
    write_picture(tmp_path / "wall" / "wall_rough.png", color="brown")
    theme = load_theme(tmp_path)
    assert names(theme, "wall") == {"wall", "wall_metal", "wall_d"}
    assert not any(wall.meshes[0].material.relief for wall in theme.of_role("wall"))


def test_a_kits_own_maps_are_no_walls(tmp_path):
    write_set(write_kit(tmp_path, {"wall/panel": PANEL, "floor": TILE}) / "wall", MAPS, POLY_HAVEN)
    assert names(load_theme(tmp_path), "wall") == {"panel"}


@pytest.mark.parametrize("source", ["bricks", "bricks.zip", None])
def test_theme_init_keeps_the_material_and_only_the_maps_in_use(bricks, tmp_path, source):
    zipped(bricks, tmp_path / "bricks.zip")
    folder = init_theme(tmp_path / "mine", tmp_path / source).parent if source else init_theme(bricks).parent
    theme = load_theme(folder)
    assert is_whole(material(theme, "wall")) and is_whole(material(theme, "floor"))
    assert len(list(folder.glob("*.png"))) == (4 if source else 7)


def test_a_reload_finds_changed_maps_and_new_sets(bricks):
    theme = load_theme("classic", wall=bricks)
    assert {bricks, bricks / "Bricks001_1K-JPG_NormalGL.png"} <= set(theme.sources)
    write_set(bricks, bump(height=0))
    assert not is_whole(material(theme.reload()))
    write_set(bricks, MAPS, stem="Bricks002")
    assert len(theme.reload().of_role("wall")) == 2


@pytest.mark.parametrize("habit", ["only DirectX", "Poly Haven", "gloss"])
def test_an_export_has_the_maps_in_gltfs_channels(tmp_path, habit):
    theme = load_theme(write_set(tmp_path / "set", MAPS, HABITS[habit]))
    scene3d.export(level("S#G"), theme, tmp_path / "level.glb")
    [mesh] = [mesh for mesh in ModelReader().model(tmp_path / "level.glb") if mesh.material.relief][:1]
    assert is_whole(mesh.material) and len(glb_json(tmp_path / "level.glb")["images"]) == 3
    packed = mesh.material.undrawn["pbrMetallicRoughness"]["metallicRoughnessTexture"].content
    assert Image.open(io.BytesIO(packed)).getpixel((0, 0))[:3] == (204, 51, 0)


@pytest.mark.parametrize("way", ["theme", "folder", "picture"])
def test_a_link_brings_no_map_from_outside(bricks, tmp_path, way, link):
    normals = bricks / "Bricks001_1K-JPG_NormalGL.png"
    shutil.move(normals, tmp_path / "private.png")
    link(normals, tmp_path / "private.png")
    options = {"folder": {"wall": bricks}, "picture": {"wall": bricks / f"{COLOR}.png"}}
    theme = load_theme("classic", **options[way]) if way in options else load_theme(bricks)
    assert normals not in theme.sources and any("not followed" in note for note in theme.notes)


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_map_in_exr_is_named_as_left_out(tmp_path, is_zipped):
    folder = write_set(tmp_path / "set", MAPS, {"color": "a_diff_1k.jpg"})
    (folder / "a_nor_gl_1k.exr").write_bytes(b"v/1\x01")
    [note] = load_theme(zipped(folder, tmp_path / "set.zip") if is_zipped else folder).notes
    assert "a_nor_gl_1k.exr is left out" in note and "JPG or PNG" in note


def test_what_is_no_set_is_refused_by_name(bricks, tmp_path):
    (bricks / "Bricks001_1K-JPG_NormalGL.png").write_bytes(b"\x89PNG")
    (tmp_path / "cut.zip").write_bytes(b"PK")
    write_kit(tmp_path / "kit", {"wall": PANEL})
    causes = {"bricks": r"NormalGL\.png: .*damaged", "cut.zip": "zip: is damaged", "kit": "kit: holds no texture set"}
    for name, cause in (causes | {"gone.zip": "gone.zip: no such file"}).items():
        with pytest.raises(Scene3DError, match=cause):
            load_theme("classic", wall=tmp_path / name)
