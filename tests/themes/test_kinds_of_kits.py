"""Kits that are named and shaped as the well-known free ones are."""

import numpy as np
import pytest
from support.levels import level as drawn
from support.themes import (
    CUBE,
    FENCE,
    PANEL,
    TILE,
    TRIMMED_PANEL,
    distances,
    named,
    names,
    world_triangles,
    write_kit,
    write_model,
)

from scene3d import Scene3DError, load_theme

ROOM = drawn("""
    #####
    #...#
    #...#
    #####
""")


def block(width, height, base=0.0):
    return [((-width / 2, base, -width / 2), (width / 2, height, width / 2))]


def house(width, height):
    return block(2, 0.1) + block(width, height, base=0.1)


def rays_that_escape(theme, pitches):
    triangles = world_triangles(ROOM, theme, roles=("wall", "core", "floor"))
    eye = np.array([0.13 * theme.cell_size, theme.eye_height, 0.07 * theme.cell_size])
    turns = np.random.default_rng(1).uniform(0, 2 * np.pi, len(pitches))
    directions = np.stack([np.sin(turns), np.tan(pitches), np.cos(turns)], axis=1)
    return sum(not len(distances(triangles, eye, direction)) for direction in directions)


@pytest.mark.parametrize(("width", "hides"), [(1.7, True), (1.2, False), (0.7, False)])
def test_no_sky_shows_between_buildings_and_only_wide_ones_hide_things(tmp_path, width, hides):
    kit = {"building_A": house(width, 1.5), "building_B": house(width, 3), "base": block(2, 0.1)}
    theme = load_theme(write_kit(tmp_path, kit))
    assert names(theme, "wall") == {"building_A", "building_B"}
    assert rays_that_escape(theme, np.zeros(300)) == 0
    assert [theme.eye_height < wall.structure.cover < 1.5 for wall in theme.of_role("wall")] == [hides, hides]


def test_no_sky_shows_under_a_wall_past_a_floors_sunken_edge(tmp_path):
    stepped = block(1, 0.1) + block(0.8, 0.2)
    theme = load_theme(write_kit(tmp_path, {"wall": CUBE, "floor": stepped}))
    assert rays_that_escape(theme, np.linspace(-0.6, -0.2, 300)) == 0


def test_buildings_of_slightly_different_widths_keep_their_heights(tmp_path):
    theme = load_theme(write_kit(tmp_path, {"building-a": block(0.9, 1), "building-b": block(1, 2)}))
    assert named(theme, "building-b").size[1] == pytest.approx(2 * named(theme, "building-a").size[1])


def test_the_joints_between_loose_bricks_are_no_opening(tmp_path):
    courses = [((-2, y, -0.2), (2, y + 0.9, 0.2)) for y in range(4)]
    assert names(load_theme(write_kit(tmp_path, {"Wall_Modular": courses, "Brick": CUBE})), "wall") == {"Wall_Modular"}


def test_a_fence_on_a_plinth_is_as_high_as_its_bars(tmp_path):
    bars = [((x0, 0, -0.03), (x1, 2, 0.03)) for (x0, _, _), (x1, _, _) in FENCE[:4]]
    assert load_theme(write_kit(tmp_path, {"fence": [((-2, 0, -0.25), (2, 0.5, 0.25)), *bars]})).wall_height == 2


def test_the_arms_of_a_crossing_stay_in_its_cell(tmp_path):
    crossing = write_model(tmp_path / "crossing.obj", [*PANEL, ((-0.25, 0, -2), (0.25, 3, 2))])
    assert load_theme("classic", wall=crossing).of_role("wall")[0].size == pytest.approx((1, 2, 1))


@pytest.mark.parametrize(
    ("role", "kit", "chosen"),
    [
        ("wall", {"wall-high": PANEL, "wall-low": [((-2, 0, -0.25), (2, 1.5, 0.25))]}, {"wall-high"}),
        ("wall", {"hedge": [((-0.5, 0, -0.1), (0.5, 0.4, 0.1))], "block-grass": CUBE}, {"block-grass"}),
        ("wall", {"wall_mountain": PANEL, "wall_mounted_sword": PANEL}, {"wall_mountain"}),
        ("wall", {"Walls/Wall_1": PANEL, "Walls/Corner_Wall": PANEL}, {"Wall_1"}),
        ("floor", {"terrain_low": block(2, 1), "module": block(2, 2)}, {"terrain_low"}),
        ("floor", {"ground_grass": TILE, "ground_pathStraight": TILE}, {"ground_grass"}),
        ("floor", {"FloorTile_Sidewalk": TILE, "FloorTile_Side": TILE}, {"FloorTile_Sidewalk"}),
    ],
)
def test_the_plain_pieces_are_chosen(tmp_path, role, kit, chosen):
    assert names(load_theme(write_kit(tmp_path, kit)), role) == chosen


def test_where_names_say_nothing_the_simplest_piece_is_the_most_common(tmp_path):
    theme = load_theme(write_kit(tmp_path, {"a": TRIMMED_PANEL, "b": PANEL}))
    assert named(theme, "b").weight > named(theme, "a").weight


def test_a_z_up_kit_keeps_its_tall_buildings(tmp_path):
    for name, height in ("building-a", 2.4), ("building-b", 5):
        write_model(tmp_path / f"{name}.obj", house(1.8, height), z_up=True)
    assert names(load_theme(tmp_path), "wall") == {"building-a", "building-b"}


def test_what_hangs_from_the_ceiling_moves_with_it_and_goes_with_it(tmp_path):
    toml = """
        wall = [{ model = "wall.obj" }]
        ceiling = [{ model = "tile.obj" }]
        prop = [{ model = "lamp.obj", fit = "none" }]
    """
    kit = write_kit(tmp_path, {"wall": PANEL, "tile": TILE, "lamp": block(0.5, 3, base=2.5)}, toml)
    assert named(load_theme(kit, wall_height=5), "lamp").bounds[1, 1] == pytest.approx(5)
    low = load_theme(kit, wall_height=1)
    assert not low.of_role("ceiling") + low.of_role("prop")


@pytest.mark.parametrize("typed", ["WALL/Stone.obj", "stone.obj", "wall/stone", "wall/stnoe.obj"])
def test_a_mistyped_path_in_a_theme_file_gets_a_suggestion(tmp_path, typed):
    write_kit(tmp_path, {"wall/stone": PANEL}, f'[[wall]]\nmodel = "{typed}"')
    if (tmp_path / typed).exists():
        assert load_theme(tmp_path).of_role("wall")  # this disk ignores case
        return
    with pytest.raises(Scene3DError, match=r'theme.toml: model in \[\[wall\]\] 1 .* did you mean "wall/stone.obj"'):
        load_theme(tmp_path)


def test_a_larger_tile_dropped_into_a_theme_leaves_the_others_as_they_were(tmp_path):
    kit = {"wall/cube": CUBE, "floor/own": block(1, 0.1), "floor/dropped": block(2, 0.1)}
    assert named(load_theme(write_kit(tmp_path, kit)), "own").triangle_count == 12
