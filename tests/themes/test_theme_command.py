"""scene3d theme list, show and init."""

import json
import shutil
import sys

import numpy as np
import pytest
from PIL import Image
from support.themes import PANEL, TILE, TORCH, names, write_kit, write_model

from scene3d import load_theme
from scene3d.cli import main
from scene3d.themes import builtin_themes


@pytest.fixture
def kit(tmp_path):
    torch = "torch 'é'" if sys.platform == "win32" else 'torch "é"'  # a file name on Windows cannot hold "
    return write_kit(
        tmp_path / "kit", {"wall": PANEL, "wall_b": PANEL, "wall_door": PANEL, "floor": TILE, torch: TORCH}
    )


def theme(*arguments):
    return main(["theme", *map(str, arguments)])


def essence(theme):
    prefabs = [(p.role, p.name, p.size, p.use, p.rotate, p.light and p.light.color) for p in theme.prefabs]
    return prefabs, theme.cell_size, theme.wall_height, theme.notes, theme.look


def test_list_names_every_built_in_theme(capsys):
    assert theme("list") == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == builtin_themes()


def test_show_tells_what_became_of_each_model(kit, capsys):
    assert theme("show", kit) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "floor floor tile, weight 7 4 x 0.3 x 4 12 pivot moved to 0, 0.1, 0" in lines
    assert lines[lines.index("doorway (1)") + 1] == 'its name says "wall door": wall_door'
    assert "is not needed (doorway): wall_door.obj" in lines


def test_show_takes_one_model(tmp_path, capsys):
    assert theme("show", write_model(tmp_path / "thing.obj", PANEL, unit=100, z_up=True), "--json") == 0
    output = capsys.readouterr()
    (prefab,) = json.loads(output.out)["prefabs"]
    assert (prefab["role"], prefab["size"], prefab["triangles"]) == ("wall", [2, 1.5, 0.25], 12)
    assert prefab["corrections"] == ["stood up from Z-up", "scaled by 0.005"]
    assert not output.err


def test_the_contact_sheet_has_a_picture_and_a_label_for_each_prefab(opengl, kit, tmp_path):
    assert theme("show", kit, "-o", tmp_path / "sheet.png") == 0
    sheet = np.asarray(Image.open(tmp_path / "sheet.png").convert("L"), float)
    for index in range(4):
        y, x = 8 + index // 3 * 310, 8 + index % 3 * 264
        assert sheet[y : y + 256, x : x + 256].std() > 3
        assert sheet[y + 258 : y + 300, x : x + 256].max() > 200


@pytest.mark.parametrize("name", ["classic", "dungeon"])
def test_init_copies_a_built_in_theme_that_then_stands_alone(tmp_path, name):
    assert theme("init", tmp_path / "new" / "mine", "--from", name) == 0
    folder = (tmp_path / "new" / "mine").rename(tmp_path / "moved")
    assert essence(load_theme(folder)) == essence(load_theme(name))
    assert all(path.resolve().is_relative_to(folder.resolve()) for path in load_theme(folder).sources)


def test_init_writes_down_what_was_inferred_for_a_zipped_kit(kit, tmp_path):
    archive = shutil.make_archive(tmp_path / "kit", "zip", kit)
    expected = essence(load_theme(archive))
    assert theme("init", tmp_path / "mine", "--from", archive) == 0
    shutil.rmtree(kit)
    (tmp_path / archive).unlink()
    assert essence(load_theme(tmp_path / "mine")) == expected
    assert "# Walls." in (tmp_path / "mine" / "theme.toml").read_text("utf-8")


def test_init_in_a_kits_own_folder_changes_nothing_about_it(tmp_path):
    kit = write_kit(tmp_path, {"wall/plain": PANEL, "wall/door": PANEL, "floor/plain": TILE})
    assert theme("init", kit) == 0
    assert names(load_theme(kit), "wall") == {"plain"}


@pytest.mark.parametrize("file", ["theme.toml", "wall.obj"])
def test_init_overwrites_nothing(kit, tmp_path, capsys, file):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / file).write_text("precious")
    assert theme("init", tmp_path / "mine", "--from", kit) == 2
    assert f"{file}: already exists" in capsys.readouterr().err
    assert [path.read_text() for path in (tmp_path / "mine").iterdir()] == ["precious"]
