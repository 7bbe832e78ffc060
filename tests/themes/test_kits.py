"""A bare kit, as it was downloaded, is a theme."""

import shutil
import tempfile
import zipfile

import pytest
from support.themes import (
    CUBE,
    DOORWAY,
    FENCE,
    PANEL,
    TILE,
    TORCH,
    named,
    names,
    write_kit,
    write_model,
    write_picture,
)

from scene3d import Scene3DError, load_theme
from scene3d.themes.look import Look

PIT = [((-2, -1, -2), (2, -0.9, 2)), ((-2, 0, -2), (-1, 0.1, 2)), ((0, 0, -2), (2, 0.1, 2))]
CORNER = [((-2, 0, -0.25), (0.25, 3, 0.25)), ((-0.25, 0, 0.25), (0.25, 3, 2))]


@pytest.fixture
def kit(tmp_path):
    """Its special pieces give themselves away by name or only by shape."""
    pieces = {
        "wall": PANEL,
        "wall_mossy": PANEL,
        "wall_doorway": PANEL,
        "wall_fancy": DOORWAY,
        "wall_turning": CORNER,
        "wall_stub": [((0, 0, -0.25), (2, 3, 0.25))],
        "wall_balcony": [*PANEL, ((-1, 1.5, 0), (1, 1.8, 1.5))],
        "floor": TILE,
        "floor_worn": TILE,
        "floor_spikes": TILE,
        "floor_deep": PIT,
        "floor_obelisk": [*TILE, ((0, 0, 0), (0.5, 3, 0.5))],
        "torch_mounted": TORCH,
        "sword": CUBE,
    }
    folder = tmp_path / "Crypt Kit"
    write_kit(folder / "Assets" / "Models" / "OBJ format", pieces)
    for junk in "Assets/Models/STL/wall.STL", "__MACOSX/wall_b.obj", "Assets/._floor_b.obj", "Previews/wall.png":
        (folder / junk).parent.mkdir(exist_ok=True)
        (folder / junk).write_bytes(b"\0junk")
    return folder


def test_plain_pieces_are_chosen_and_are_the_most_common(kit):
    theme = load_theme(kit)
    assert (theme.name, theme.cell_size, theme.wall_height, theme.notes) == ("Crypt Kit", 4, 3, ())
    assert names(theme, "wall") == {"wall", "wall_mossy"}
    assert names(theme, "floor") == {"floor", "floor_worn"}
    assert named(theme, "wall").weight > named(theme, "wall_mossy").weight
    assert named(theme, "floor").weight > named(theme, "floor_worn").weight


def test_what_is_passed_over_comes_with_its_reason(kit):
    reasons = {file.rpartition("/")[2]: reason for file, reason in load_theme(kit).passed_over}
    expected = {
        "wall_doorway.obj": "doorway",
        "wall_stub.obj": "narrow",
        "wall_balcony.obj": "corridor",
        "floor_deep.obj": "pit",
        "wall.STL": "same piece as wall.obj",
    }
    assert {file: word for file, word in expected.items() if word in reasons[file]} == expected


def test_a_torch_becomes_a_burning_prop_at_dusk(kit):
    theme = load_theme(kit)
    (torch,) = theme.of_role("prop")
    assert torch.on == "wall" and torch.light and torch.meshes[-1].material.unlit
    assert theme.look.sun_strength < Look().sun_strength


@pytest.mark.parametrize(
    ("wall", "floor", "special"),
    [
        ("SM_Wall_01", "SM_Floor_01", "SM_WallDoor_01"),
        ("Wall_Modular", "Floor_Modular", "WallCover_Modular"),
        ("template-wall", "template-floor", "template-wall-half"),
        ("stonewall", "ground_grass", "ground_riverStraight"),
        ("Walls/Plaster", "Floors/Planks", "Walls/Plaster_Corner"),
        ("fbx/walls/A", "fbx/floors/B", "fbx/wall_corner"),
        ("Wall_LOD0", "Floor_LOD0", "Stairs_LOD0"),
        ("mur", "sol", "door"),
    ],
)
def test_kits_name_their_pieces_in_many_ways(tmp_path, wall, floor, special):
    theme = load_theme(write_kit(tmp_path, {wall: PANEL, floor: TILE, special: PANEL}))
    assert [names(theme, role) for role in ("wall", "floor")] == [{name.split("/")[-1]} for name in (wall, floor)]


def test_a_fence_serves_where_there_is_no_wall(tmp_path):
    theme = load_theme(write_kit(tmp_path, {"fence": FENCE, "fence_gate": FENCE, "grass": TILE}))
    assert names(theme, "wall") == {"fence"}


def test_a_theme_file_that_lacks_a_role_falls_back_and_says_so(tmp_path):
    kit = write_kit(tmp_path / "kit", {"wall": PANEL}, '[[wall]]\nmodel = "wall.obj"')
    theme = load_theme(kit)
    assert names(theme, "floor") == names(load_theme("classic"), "floor")
    assert named(theme, "grey").size == (4, 0, 4)
    assert len(theme.notes) == 1 and "no floor" in theme.notes[0]
    assert not load_theme(kit, floor=write_picture(tmp_path / "tiles.png")).notes


def test_a_file_dropped_into_a_roles_folder_is_a_variant(tmp_path):
    theme = load_theme(write_kit(tmp_path, {"wall/a": PANEL, "floor/b": TILE}, '[[wall]]\nmodel = "wall/a.obj"'))
    assert tmp_path / "wall" in theme.sources
    write_model(tmp_path / "wall" / "my_corner.obj", CUBE)
    write_picture(tmp_path / "floor" / "moss.png")
    write_picture(tmp_path / "floor" / "moss_normal.png")
    assert [names(theme.reload(), role) for role in ("wall", "floor")] == [{"a", "my_corner"}, {"b", "moss"}]


def test_a_models_texture_is_no_variant(tmp_path):
    model = write_model(tmp_path / "wall" / "a.obj", CUBE)
    model.write_text("mtllib a.mtl\nusemtl paint\n" + model.read_text())
    (tmp_path / "wall" / "a.mtl").write_text("newmtl paint\nmap_Kd atlas.png")
    write_picture(tmp_path / "wall" / "atlas.png")
    assert names(load_theme(tmp_path), "wall") == {"a"}


def test_a_broken_variant_is_left_out_unless_it_was_in_use(kit):
    theme = load_theme(kit)
    named(theme, "wall_mossy").source.write_text("v 0 0")
    assert "wall_mossy.obj is left out" in load_theme(kit).notes[0]
    with pytest.raises(Scene3DError, match=r"wall_mossy\.obj"):
        theme.reload()


def test_a_zip_file_is_the_same_theme_and_leaves_nothing_behind(kit, tmp_path, monkeypatch):
    archive = tmp_path / "crypt.ZIP"
    shutil.move(shutil.make_archive(tmp_path / "crypt", "zip", tmp_path, kit.name), archive)
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    theme, unzipped = load_theme(archive), load_theme(kit)
    assert [(p.name, p.size) for p in theme.prefabs] == [(p.name, p.size) for p in unzipped.prefabs]
    assert theme.sources == (archive,) and named(theme, "wall").source.is_relative_to(archive)
    assert not list((tmp_path / "temp").iterdir())


@pytest.mark.parametrize(
    ("member", "size", "cause"),
    [
        ("../wall.obj", None, "outside itself"),
        ("a\\..\\..\\wall.obj", None, "outside itself"),
        ("/wall.obj", None, "outside itself"),
        ("C:/wall.obj", None, "outside itself"),
        pytest.param("a/" * 200 + "wall.obj", None, "201 deep", id="deep"),
        ("notes.txt", 3 * 2**30, "the limit is 2048 MB"),
        ("wall.obj", 2**30, "the limit for one file"),
        ("wall.obj", None, r"kit\.zip.wall\.obj: "),
        ("notes.txt", None, "no models"),
    ],
)
def test_a_bad_zip_file_is_refused(tmp_path, member, size, cause):
    with zipfile.ZipFile(tmp_path / "kit.zip", "w") as archive:
        archive.writestr(zipfile.ZipInfo(member), "nonsense")
        archive.filelist[0].file_size = size or archive.filelist[0].file_size
    with pytest.raises(Scene3DError, match=cause):
        load_theme(tmp_path / "kit.zip")


def test_a_zip_file_that_is_cut_short_is_refused(kit, tmp_path):
    archive = tmp_path / shutil.make_archive(tmp_path / "kit", "zip", kit)
    archive.write_bytes(archive.read_bytes()[:-200])
    with pytest.raises(Scene3DError, match="damaged"):
        load_theme(archive)


@pytest.mark.parametrize("target", [".", "..", "link"])
def test_a_loop_of_links_is_named(kit, target, link):
    link(kit / "Assets" / "link", target)
    with pytest.raises(Scene3DError, match="link: is part of a loop"):
        load_theme(kit)


@pytest.mark.parametrize(
    ("file", "cause"), [("notes.txt", "no models"), ("kit.blend", "Export > glTF"), ("theme.toml.txt", "rename")]
)
def test_a_folder_with_no_models_is_refused(tmp_path, file, cause):
    (tmp_path / file).write_text("x")
    with pytest.raises(Scene3DError, match=cause):
        load_theme(tmp_path)
