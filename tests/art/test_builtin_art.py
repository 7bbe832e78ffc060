import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import scene3d
from scene3d.assets import ModelReader
from scene3d.themes import builtin_themes
from scene3d.themes.library import library_of
from scene3d.themes.supplies import SUPPLIES

ROOT = Path(__file__).resolve().parents[2]
FURNISHED = ["dungeon", "hedge", "station"]
THEMES = ["classic", *FURNISHED]
TRIANGLE_BUDGET = {
    "wall": 400,
    "floor": 30,
    "ceiling": 250,
    "prop": 350,
    "door": 750,
    "stairs": 2800,  # one is in sight at a time
    "railing": 550,
    "thing": 400,
    "destination": 100,
    "ball": 300,
}


def art_files(root, theme="*"):
    return sorted(
        path.relative_to(root) for top in ("prefabs", "textures") for path in root.glob(f"{top}/{theme}/**/*.*")
    )


def test_all_the_art_is_under_ten_megabytes():
    assert 0 < sum((ROOT / path).stat().st_size for path in art_files(ROOT)) < 10_000_000


def test_the_bone_guard_is_what_the_script_makes(tmp_path):
    subprocess.run([sys.executable, ROOT / "tools" / "make_art.py", "characters", "--root", tmp_path], check=True)
    assert art_files(tmp_path) == art_files(ROOT, "characters")
    made, kept = (ModelReader().model(root / "prefabs/characters/bone_guard.glb") for root in (tmp_path, ROOT))
    assert made[0].rig.names == kept[0].rig.names == ["Idle", "Walk", "Attack", "Hit", "Die"]
    for new, old in zip(made, kept, strict=True):
        np.testing.assert_allclose(new.positions[new.triangles], old.positions[old.triangles], atol=1e-3)


def test_the_supplies_are_what_the_script_makes(tmp_path):
    subprocess.run([sys.executable, ROOT / "tools" / "make_art.py", "supplies", "--root", tmp_path], check=True)
    assert art_files(tmp_path) == art_files(ROOT, "supplies")
    assert {path.stem for path in art_files(tmp_path)} == {
        model for name, supply in SUPPLIES.items() for model in supply.models or [name]
    }
    for path in art_files(tmp_path):
        made, kept = (ModelReader().model(root / path) for root in (tmp_path, ROOT))
        for new, old in zip(made, kept, strict=True):
            np.testing.assert_allclose(new.positions[new.triangles], old.positions[old.triangles], atol=1e-3)


def test_these_are_the_built_in_themes():
    assert sorted(builtin_themes()) == THEMES


@pytest.mark.parametrize("name", THEMES)
def test_a_theme_has_its_variants_and_nothing_is_missing_or_too_heavy(name):
    theme = scene3d.load_theme(name)
    assert theme.notes == ()
    assert len(theme.of_role("wall")) >= 3
    assert len(theme.of_role("floor")) >= 3
    assert all(wall.structure.cover >= 0.9 * theme.wall_height for wall in theme.of_role("wall"))
    assert [prefab.name for prefab in theme.prefabs if prefab.triangle_count > TRIANGLE_BUDGET[prefab.role]] == []


@pytest.mark.parametrize("name", THEMES)
def test_a_theme_has_its_own_door_which_is_roomy_and_hides_what_is_behind_it(name):
    theme = scene3d.load_theme(name)
    door = theme.door
    assert all(prefab.source for prefab in door.prefabs)
    assert 0.62 <= (door.right - door.left) / theme.cell_size <= 0.7
    assert door.height >= theme.eye_height + 0.16 * theme.cell_size
    assert door.cover == theme.wall_height


@pytest.mark.parametrize("name", THEMES)
def test_a_theme_has_its_own_coin_and_a_key_that_takes_a_colour(name):
    things = {prefab.name: prefab for prefab in scene3d.load_theme(name).of_role("thing")}
    assert things["coin"].source
    assert "tint" in [mesh.material.name for mesh in things["key"].meshes]


@pytest.mark.parametrize("name", FURNISHED)
def test_furniture_is_found_by_its_name_and_is_not_too_heavy(name):
    theme = scene3d.load_theme(name)
    models = list((ROOT / "prefabs" / name / "furniture").glob("*.glb"))
    assert len(models) >= 22
    for model in models:
        piece = library_of(theme).thing(model.stem, None)
        assert piece.source == model  # no prop has taken its name
        assert piece.triangle_count <= 900, model.stem


@pytest.mark.parametrize("name", FURNISHED)
def test_tables_and_desks_are_of_one_height(name):
    theme, folder = scene3d.load_theme(name), ROOT / "prefabs" / name / "furniture"
    models = [*folder.glob("table*"), *folder.glob("desk*")]
    assert models
    for model in models:
        assert library_of(theme).thing(model.stem, None).bounds[1, 1] == pytest.approx(0.9, abs=0.005), model.stem


@pytest.mark.parametrize("letter", "abc")
def test_a_cave_wall_hides_its_cell_and_bulges_little(letter, tmp_path):
    model = ROOT / "prefabs" / "dungeon" / "wall" / f"cave_wall_{letter}.glb"
    text = f"cell_size = 3.0\nwall_height = 3.6\n[[wall]]\nmodel = '{model.as_posix()}'\nfit = 'none'"
    (tmp_path / "theme.toml").write_text(text, encoding="utf-8")
    [wall] = scene3d.load_theme(tmp_path).of_role("wall")
    assert wall.structure.cover >= 3.6
    assert abs(wall.bounds[:, ::2]).max() <= 0.6 * 3.0


def test_classic_is_plain_cubes_and_tiles():
    theme = scene3d.load_theme("classic")
    assert (theme.cell_size, theme.wall_height) == (1, 2)
    assert theme.of_role("prop") == theme.of_role("ceiling") == ()
    for wall in theme.of_role("wall"):
        np.testing.assert_allclose(wall.bounds, [(-0.5, 0, -0.5), (0.5, 2, 0.5)], atol=1e-5)
    for floor in theme.of_role("floor"):
        np.testing.assert_allclose(floor.bounds, [(-0.5, 0, -0.5), (0.5, 0, 0.5)], atol=1e-5)


@pytest.mark.parametrize("name", FURNISHED)
def test_props_leave_the_middle_of_a_corridor_clear(name):
    theme = scene3d.load_theme(name)
    props = theme.of_role("prop")
    assert any(prop.light for prop in props)
    for prop in props:
        (_, bottom, front), (_, top, _) = prop.bounds / theme.cell_size
        underfoot_or_overhead = top < 0.05 or bottom > 1.2 * theme.eye_height / theme.cell_size
        assert {"wall": front > -0.32, "dead_end": front > -0.02, "floor": underfoot_or_overhead}[prop.on], prop.name


@pytest.mark.parametrize("name", THEMES)
def test_walls_and_floors_differ_in_brightness_from_above(opengl, name):
    level = scene3d.generate("prim", width=15, height=15, seed=1)
    picture = scene3d.snapshot(level, scene3d.load_theme(name), view="top", resolution=(240, 240))
    cells = picture.reshape(15, 16, 15, 16, 3)[:, 4:12, :, 4:12].mean(axis=(1, 3, 4))
    walls, floors = (np.median(cells[level.tiles == tile]) for tile in (scene3d.Tile.WALL, scene3d.Tile.FLOOR))
    assert abs(walls - floors) > 30


@pytest.mark.parametrize("name", ["classic", "dungeon"])  # the others take too long to paint
def test_the_art_is_what_the_script_makes(name, tmp_path):
    subprocess.run([sys.executable, ROOT / "tools" / "make_art.py", name, "--root", tmp_path], check=True)
    assert art_files(tmp_path) == art_files(ROOT, name)
    for path in art_files(tmp_path):
        if path.suffix in (".jpg", ".png"):
            made, kept = (np.asarray(Image.open(root / path), float) for root in (tmp_path, ROOT))
            assert abs(made - kept).mean() < 1, path
    made, kept = (scene3d.load_theme(root / "prefabs" / name) for root in (tmp_path, ROOT))
    assert made.look == kept.look
    for new, old in zip(made.prefabs, kept.prefabs, strict=True):
        assert (new.name, new.weight, new.chance, new.triangle_count) == (
            old.name,
            old.weight,
            old.chance,
            old.triangle_count,
        )
        np.testing.assert_allclose(new.bounds, old.bounds, atol=1e-3)
