"""What a whole kit gets where it has nothing to build with."""

import numpy as np
import pytest
from support.furniture import FURNITURE
from support.kits import HOUSE, TREE, painted, quest, whole
from support.themes import FENCE, PANEL, distances, instances, names, world_triangles, write_kit

import scene3d
from scene3d import load_theme
from scene3d.color import to_srgb
from scene3d.placement import Layout
from scene3d.render.sampling import average_colors
from scene3d.themes import init_theme

SOFAS = {f"sofa_{n}": [((-1, 0, -0.4), (1 + n / 9, 0.8, 0.4))] for n in range(2)}
TREES = {f"tree_{n}": np.add(TREE, n / 9).tolist() for n in range(3)}
HOUSES = {f"house_{n}": np.multiply(HOUSE, (1, 1 + n / 4, 1)).tolist() for n in range(4)}
KITS = {
    "home": {"table": FURNITURE["table"]} | SOFAS,
    "home with a hedge and a fence": {"table": FURNITURE["table"], "hedge": PANEL, "fence": FENCE} | SOFAS,
    "cellar": {"table": FURNITURE["table"]},
    "wood": TREES,
    "city": HOUSES | {"hydrant": [((-0.1, 0, -0.1), (0.1, 0.3, 0.1))]},
}


def kit_of(name, folder):
    kit = whole(folder / "kit", KITS[name])
    return painted(kit, dict.fromkeys(SOFAS.keys() & KITS[name].keys(), (0.05, 0.1, 0.8)))


@pytest.mark.parametrize("name", KITS)
def test_the_theme_that_init_writes_builds_the_same_and_has_no_idle_key(name, tmp_path):
    kit = kit_of(name, tmp_path)
    init_theme(tmp_path / "copy", kit)
    copy = load_theme(tmp_path / "copy")
    assert copy.notes == () and instances(quest(), copy) == instances(quest(), load_theme(kit))


@pytest.mark.parametrize("name", ["home", "cellar", "wood"])
def test_its_walls_are_closed_at_eye_level_but_for_windows(name, tmp_path):
    level, theme = scene3d.generate("prim", width=9, height=9, seed=1), load_theme(kit_of(name, tmp_path))
    triangles = world_triangles(level, theme, ("wall", "core", "window"))
    height = 0.3 * theme.wall_height if theme.of_role("window") else theme.eye_height
    eye = Layout(level, theme).to_world(level.start) + np.array([0, height, 0])
    assert all(len(distances(triangles, eye, np.array([np.sin(a), 0, np.cos(a)]))) for a in np.arange(0.01, 6.28, 0.05))


@pytest.mark.parametrize("name", ["home", "home with a hedge and a fence"])
def test_a_home_has_a_ceiling_and_thin_walls_whose_windows_are_painted_like_them(name, tmp_path):
    theme = load_theme(kit_of(name, tmp_path))
    assert theme.of_role("ceiling") and names(theme, "wall") == {"plain wall"}
    assert {wall.structure.fit for wall in theme.of_role("wall")} == {"panel"}
    walls, windows = (
        {it.style: to_srgb(average_colors(it).side) for it in theme.of_role(role)} for role in ("wall", "window")
    )
    assert any(blue > red + 0.05 for red, _, blue in walls.values())
    assert windows.keys() == walls.keys() and all(np.abs(windows[style] - walls[style]).max() < 0.1 for style in walls)


def test_a_wood_has_crags_under_turf_with_its_trees_on_top(tmp_path):
    theme = load_theme(kit_of("wood", tmp_path))
    [cliff] = theme.of_role("wall")
    top, side = average_colors(cliff)
    assert top.argmax() == 1 and np.ptp(side) < np.ptp(top) and theme.eye_height < theme.wall_height < theme.cell_size
    trees = [batch for batch in scene3d.place(quest(), theme) if (batch.role, batch.prefab.on) == ("scenery", "wall")]
    assert trees and all(it.prefab.bounds[0, 1] == pytest.approx(theme.wall_height, rel=0.05) for it in trees)


def test_a_city_with_no_road_gets_streets(tmp_path):
    assert load_theme(kit_of("city", tmp_path)).has_joined_roads


def test_thin_walls_meet_with_no_crack(tmp_path):
    theme = load_theme(kit_of("home", tmp_path))
    panel = theme.of_role("wall")[0]
    corners = np.concatenate([mesh.positions[mesh.triangles] for mesh in panel.meshes])
    at_the_end = np.array([0.4999 * theme.cell_size, theme.eye_height, -1])
    assert len(distances(corners, at_the_end, np.array([0, 0, 1.0])))


@pytest.mark.parametrize(("word", "is_outdoors"), [("rock", True), ("chair", False)])
def test_a_few_models_of_one_kind_all_have_a_place(tmp_path, word, is_outdoors):
    models = {f"{word}_{n}": np.multiply(FURNITURE["chair"], 1 + n / 20).tolist() for n in range(6)}
    theme = load_theme(write_kit(tmp_path, models))
    assert (theme.look.ground is not None) == is_outdoors
    assert {batch.prefab.name for batch in scene3d.place(quest(), theme)} >= models.keys()


@pytest.mark.parametrize(
    ("toml", "advice"), [('[door]\nmade_of = "panels"', 'color = "tan"'), ("[[wall]]\ncolor=#c08060", "in quotes")]
)
def test_a_plain_piece_that_is_mistyped_is_refused_with_advice(tmp_path, toml, advice):
    with pytest.raises(scene3d.Scene3DError, match=advice):
        load_theme(write_kit(tmp_path, {}, toml))
