"""A download reads nothing outside itself, and what a theme takes from elsewhere is named."""

import shutil
import tempfile
from pathlib import Path

import pytest
from support import models
from support.gltf import Gltf, box, picture_bytes
from support.themes import PANEL, TILE, names, write_kit, write_model, write_picture

from scene3d import Scene3DError, load_theme
from scene3d.cli import main
from scene3d.themes import builtin_themes

POSITIONS, FACES, UVS = box()
PHOTO = picture_bytes([[(120, 130, 250), (121, 131, 251)]])  # would pass for a normal map too


@pytest.fixture
def photo(tmp_path, monkeypatch):
    """Beside the kit, and beside the folder that a zip file is unpacked in."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "private.png").write_bytes(PHOTO)
    return tmp_path / "private.png"


@pytest.fixture
def kit(tmp_path):
    return write_kit(tmp_path / "kit", {"floor": TILE})


@pytest.fixture
def run(capsys):
    def run(*arguments):
        """Its standard error."""
        assert main(list(map(str, arguments))) == 0
        return capsys.readouterr().err

    return run


@pytest.fixture
def export(run, tmp_path):
    return lambda *options: run("export", "--size", "5x5", "--seed", 1, *options, "-o", tmp_path / "level.glb")


def zipped(kit):
    return Path(shutil.make_archive(kit, "zip", kit))


def contents(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def obj_wall(folder, lines, header="mtllib wall.mtl\n"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "wall.mtl").write_text(f"newmtl paint\n{lines}\n", "utf-8")
    (folder / "wall.obj").write_bytes(models.obj(POSITIONS, FACES, UVS, f"{header}usemtl paint\n"))
    return folder / "wall.obj"


def gltf_wall(folder, use, uri):
    file = Gltf()
    file.part(POSITIONS, FACES, {use: file.texture(uri)}, TEXCOORD_0=UVS).save(folder / "wall.gltf")


NAMING = {
    "map_Kd": lambda kit, path: obj_wall(kit, f"map_Kd {path}"),
    "map_bump": lambda kit, path: obj_wall(kit, f"map_bump {path}"),
    "gltf": lambda kit, path: gltf_wall(kit, "emissiveTexture", path),
    "gltf normals": lambda kit, path: gltf_wall(kit, "normalTexture", path),
    "fbx": lambda kit, path: (kit / "wall.fbx").write_bytes(models.fbx(POSITIONS, FACES, UVS, texture=path)),
    "ply": lambda kit, path: (kit / "wall.ply").write_bytes(
        models.ply(POSITIONS, FACES, UVS, header=f"comment TextureFile {path}\n")
    ),
}


@pytest.mark.parametrize("write", NAMING.values(), ids=NAMING)
@pytest.mark.parametrize("is_absolute", [True, False])
@pytest.mark.parametrize("pack", [Path, zipped])
def test_a_kits_model_gets_no_picture_from_outside(kit, photo, run, export, tmp_path, write, is_absolute, pack):
    write(kit, str(photo) if is_absolute else "../private.png")
    theme = pack(kit)
    assert 'private.png" lies outside the kit' in export("--theme", theme)
    assert b"image/png" not in (tmp_path / "level.glb").read_bytes()
    assert "private.png" in run("theme", "init", tmp_path / "mine", "--from", theme)
    assert not list((tmp_path / "mine").rglob("*.png"))


@pytest.mark.parametrize("pack", [Path, zipped])
def test_a_kits_model_gets_no_material_file_or_buffer_from_outside(kit, photo, tmp_path, pack):
    (tmp_path / "private.mtl").write_text("newmtl paint\nKd 1 0 0\n", "utf-8")
    obj_wall(kit, "Kd 0 0 1", "mtllib wall.mtl\nmtllib ../private.mtl\n")
    file = Gltf().part(POSITIONS, FACES)
    (tmp_path / "private.bin").write_bytes(file.binary)
    file.json["buffers"] = [{"uri": "../private.bin", "byteLength": len(file.binary)}]
    file.save(kit / "wall_b.gltf")
    theme = load_theme(pack(kit))
    assert [wall.meshes[0].material.color for wall in theme.of_role("wall")] == [(0, 0, 1, 1)]
    assert ["lies outside the kit" in note for note in theme.notes] == [True, True]


@pytest.mark.parametrize("path", ["../private.png", "{photo}", "C:/Users/Me/private.png"])
def test_a_zipped_theme_file_gets_no_picture_from_outside(kit, photo, path):
    path = path.format(photo=photo.as_posix())
    toml = f"[[wall]]\nmodel = 'wall.obj'\ntexture = '{path}'\n[[floor]]\ntexture = '{path}'\n"
    write_model(kit / "wall.obj", PANEL)
    (kit / "theme.toml").write_text(toml, "utf-8")
    theme = load_theme(zipped(kit))
    assert (names(theme, "wall"), names(theme, "floor")) == ({"wall"}, {"floor"})
    assert not any(mesh.material.texture for prefab in theme.prefabs for mesh in prefab.meshes)
    assert [path in note and "outside the zip file" in note for note in theme.notes] == [True, True]


@pytest.mark.parametrize("reference", ["moss.png", "art/private.png", "C:\\moss.png", "private.png"])
def test_a_link_leads_a_model_no_further(kit, photo, tmp_path, reference, link):
    obj_wall(kit, f"map_Kd {reference}")
    link(kit / "moss.png", photo)
    link(kit / "art", tmp_path)
    theme = load_theme(kit)
    assert theme.of_role("wall")[0].meshes[0].material.texture is None
    assert any(note.startswith("wall.obj: the texture") for note in theme.notes)


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("wall_b.obj", "own/wall_b.obj"),
        ("more", "own"),
        ("wall", "own"),
        ("floor/moss.png", "private.png"),
        ("floor/more", "own"),
    ],
)
def test_links_out_of_a_kit_are_named_and_not_listed(kit, photo, tmp_path, name, target, link):
    write_model(kit / "wall.obj", PANEL)
    write_model(tmp_path / "own" / "wall_b.obj", PANEL)
    (kit / name).parent.mkdir(exist_ok=True)
    link(kit / name, tmp_path / target)
    theme = load_theme(kit)
    assert (names(theme, "wall"), names(theme, "floor")) == ({"wall"}, {"floor"})
    assert [note.startswith(f"{name} is a link out of the kit") for note in theme.notes] == [True]


def test_links_within_a_kit_and_to_it_are_followed(kit, tmp_path, link):
    obj_wall(kit, "map_Kd moss.png")
    link(kit / "moss.png", write_picture(kit / "art" / "green.png"))
    link(tmp_path / "shortcut", kit)
    theme = load_theme(tmp_path / "shortcut")
    assert theme.of_role("wall")[0].meshes[0].material.texture and theme.notes == theme.export_notes == ()


def test_a_folder_of_nothing_but_links_says_why_it_is_empty(kit, tmp_path, link):
    (tmp_path / "mine").mkdir()
    link(tmp_path / "mine" / "wall", kit)
    with pytest.raises(Scene3DError, match="wall is a link out of the kit"):
        load_theme(tmp_path / "mine")
    assert main(["theme", "init", str(tmp_path / "mine")]) == 2
    assert contents(kit) == {"floor.obj"}


def test_a_link_that_the_theme_file_names_is_followed_and_told(kit, photo, export, link):
    link(kit / "moss.png", photo)
    (kit / "theme.toml").write_text("[[wall]]\ntexture = 'moss.png'\n", "utf-8")
    assert export("--theme", kit) == f"scene3d: took {photo.resolve()} from outside the theme's folder\n"


def test_a_theme_files_paths_lead_where_they_say_and_are_told(kit, photo, run, export, tmp_path):
    wall = obj_wall(tmp_path / "other" / "obj", "map_Kd ../art/moss.png")
    taken = [wall, wall.with_suffix(".mtl"), write_picture(tmp_path / "other" / "art" / "moss.png"), photo]
    toml = "[[wall]]\nmodel = '../other/obj/wall.obj'\n[[floor]]\ntexture = '../private.png'\n"
    (kit / "theme.toml").write_text(toml, "utf-8")
    told = [f"scene3d: took {path.resolve()} from outside the theme's folder" for path in taken]
    assert export("--theme", kit).splitlines() == told
    assert run("theme", "init", tmp_path / "mine", "--from", kit).splitlines() == told
    assert export("--theme", tmp_path / "mine") == ""
    assert load_theme(tmp_path / "mine").of_role("wall")[0].meshes[0].material.texture


def test_init_keeps_outside_namesakes_apart(kit, run, tmp_path):
    for owner, color in ("a", "red"), ("b", "blue"):
        write_picture(tmp_path / owner / "art" / "moss.png", color=color)
    toml = "[[wall]]\ntexture = '../a/art/moss.png'\n[[floor]]\ntexture = '../b/art/moss.png'\n"
    (kit / "theme.toml").write_text(toml, "utf-8")
    run("theme", "init", tmp_path / "mine", "--from", kit)
    assert len({path.read_bytes() for path in (tmp_path / "mine").rglob("*.png")}) == 2


@pytest.mark.parametrize("name", builtin_themes())
def test_built_in_themes_and_their_copies_have_nothing_to_tell(run, export, tmp_path, name):
    assert run("theme", "init", tmp_path / "mine", "--from", name) == ""
    assert export("--theme", name) == ""
    original = (tmp_path / "level.glb").read_bytes()
    assert export("--theme", tmp_path / "mine") == ""
    assert (tmp_path / "level.glb").read_bytes().count(b"mimeType") == original.count(b"mimeType") > 0


def test_only_what_the_user_did_not_name_is_told(photo, export, tmp_path):
    assert export("--wall", obj_wall(tmp_path / "own", "Kd 1 0 0"), "--floor", photo) == ""
    told = export("--wall", obj_wall(tmp_path / "own", f"map_Kd {photo}"))
    assert told == f"scene3d: took {photo.resolve()} from outside the folder of wall.obj\n"


def test_an_export_names_what_was_found_by_searching_a_kit(kit, export):
    obj_wall(kit, "map_Kd C:\\art\\image.png")
    write_picture(kit / "holiday" / "Image.jpg")
    assert load_theme(kit).notes == ()
    assert "holiday/Image.jpg, found by searching" in export("--theme", kit)


@pytest.mark.parametrize("source", ["kit", "kit/wall.obj"])
@pytest.mark.parametrize("lines", ["norm diary.txt", "map_bump grey.png", "map_d grey.png"])
def test_init_copies_only_what_was_used_as_what_it_is(kit, run, tmp_path, source, lines):
    obj_wall(kit, f"{lines}\nnewmtl other\nmap_Kd red.png", "mtllib wall.mtl\nmtllib diary.txt\nmtllib ../diary.txt\n")
    write_picture(kit / "grey.png", color="grey")
    write_picture(kit / "red.png")
    for folder in kit, tmp_path:
        (folder / "diary.txt").write_text("Dear diary", "utf-8")
    run("theme", "init", tmp_path / "mine", "--from", tmp_path / source)
    assert contents(tmp_path / "mine") - {"floor.obj"} == {"theme.toml", "wall.obj", "wall.mtl"}


def test_a_gltf_normal_map_that_is_no_picture_is_left_out(kit, run, export, tmp_path):
    gltf_wall(kit, "normalTexture", "diary.txt")
    (kit / "diary.txt").write_text("Dear diary", "utf-8")
    assert "not a picture" in export("--theme", kit)
    run("theme", "init", tmp_path / "mine", "--from", kit)
    assert contents(tmp_path / "mine") == {"theme.toml", "wall.gltf", "floor.obj"}


@pytest.mark.parametrize("toml", [None, "[[wall]]\nmodel = 'wall.obj'\n[[floor]]\nmodel = 'floor.obj'\n"])
def test_a_theme_knows_its_files_whether_it_uses_them_or_not(kit, photo, toml):
    write_kit(kit, {"wall": PANEL, "more/stairs": PANEL}, toml)
    write_picture(kit / "preview.png")
    (kit / "licence.txt").write_text("CC0", "utf-8")
    held = {kit / name for name in ("wall.obj", "floor.obj", "more/stairs.obj", "preview.png")}
    assert set(load_theme(kit, floor=photo).files) == {*held, photo}
    assert load_theme(zipped(kit), floor=photo).files == (kit.with_suffix(".zip"), photo)
