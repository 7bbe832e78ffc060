"""Floors meet y = 0, props stay where they belong, and the options change only what they name."""

import numpy as np
import pytest
from support.themes import CUBE, PANEL, TILE, TORCH, named, names, write_kit, write_model, write_picture

from scene3d import load_theme
from scene3d.themes import builtin_themes, load_prefab

ROCKS = [((-1, 0.1, -1), (0.4, 0.7, 0.4)), ((1.8, 0.1, 0), (2.3, 0.3, 0.4))]  # the second hangs over the edge
SCONCES = 'wall_height = 3\n[[prop]]\nmodel = "torch.obj"\non = "wall"\nlight = "#ff8000"\n'


@pytest.mark.parametrize("oddity", [{}, {"unit": 100, "pivot": (900, -40, 3)}, {"z_up": True}])
def test_a_floors_walking_surface_is_at_zero_whatever_stands_on_it(tmp_path, oddity):
    (floor,) = load_theme("classic", floor=[write_model(tmp_path / "a.obj", TILE + ROCKS, **oddity)]).of_role("floor")
    assert floor.bounds == pytest.approx(np.array([(-0.5, -0.075, -0.5), (0.575, 0.15, 0.5)]), abs=1e-4)
    assert floor.rotate == "quarter"


def test_a_floor_that_is_not_square_takes_no_quarter_turns(tmp_path):
    (floor,) = load_theme("classic", floor=write_model(tmp_path / "a.obj", [((0, 0, 0), (3, 0.1, 2))])).of_role("floor")
    assert (floor.size[0], floor.size[2], floor.rotate) == (1, 1, "none")


def test_a_kits_small_tile_is_laid_four_times(tmp_path):
    theme = load_theme(write_kit(tmp_path, {"wall": PANEL, "floor": [((0, 0, 0), (2, 0.1, 2))]}))
    assert named(theme, "floor").size == pytest.approx((4, 0.1, 4))
    assert named(theme, "floor").triangle_count == 48


def test_a_ceilings_underside_is_at_zero(tmp_path):
    beamed = [((-2, 5, -2), (2, 5.2, 2)), ((-2, 4.6, -0.2), (2, 5, 0.2))]
    theme = load_theme(write_kit(tmp_path, {"wall": PANEL, "floor": TILE, "ceiling/beams": beamed}))
    assert theme.of_role("ceiling")[0].bounds[:, 1] == pytest.approx([-0.4, 0.2])


@pytest.mark.parametrize("quarters", range(4))
def test_a_torch_has_its_back_to_the_wall_and_its_light_on_top(tmp_path, quarters):
    write_model(tmp_path / "torch.obj", TORCH, quarters=quarters)
    torch = named(load_theme(write_kit(tmp_path, {"wall": PANEL, "floor": TILE}, SCONCES)), "torch")
    assert torch.bounds[:, 2] == pytest.approx([-0.5, 0], abs=0.02)
    assert 1 < torch.bounds[0, 1] < torch.bounds[1, 1] < 3
    assert torch.light.position == pytest.approx((0, torch.bounds[1, 1], -0.4), abs=0.03)
    assert torch.light.color == pytest.approx((1, 128 / 255, 0))


def test_a_wall_prop_with_an_offset_starts_from_the_floor(tmp_path):
    kit = write_kit(tmp_path, {"wall": PANEL, "floor": TILE, "torch": TORCH}, SCONCES + "offset = [0, 1.6, 0]")
    assert named(load_theme(kit), "torch").bounds[0, 1] == pytest.approx(1.6)


def test_a_banner_hangs_in_front_of_the_walls_relief(tmp_path):
    bricks = [*PANEL, ((-0.4, 1.5, 0.25), (0.4, 1.9, 0.4))]
    kit = {"wall": bricks, "floor": TILE, "banner": [((-0.7, 0, 0), (0.7, 2, 0.02))]}
    theme = load_theme(write_kit(tmp_path, kit, '[[prop]]\nmodel = "banner.obj"\non = "wall"'))
    assert -0.2 < named(theme, "banner").bounds[1, 2] < -0.15


def test_wall_and_floor_replace_their_role_and_nothing_else(tmp_path):
    plain = load_theme("dungeon")
    for role in "wall", "floor":
        files = [write_picture(tmp_path / "a.png"), write_model(tmp_path / "b.obj", CUBE)]
        theme = load_theme("dungeon", **{role: files})
        assert names(theme, role) == {"a", "b"}
        assert [p.name for p in theme.prefabs if p.role != role] == [p.name for p in plain.prefabs if p.role != role]
        assert (theme.cell_size, theme.wall_height, theme.look) == (plain.cell_size, plain.wall_height, plain.look)


def test_wall_props_move_down_onto_lower_walls(tmp_path):
    theme = load_theme("dungeon", wall=[write_model(tmp_path / "low.obj", [((0, 0, 0), (4, 2, 0.5))])])
    fixtures = [prop for prop in theme.of_role("prop") if prop.on == "wall"]
    assert theme.wall_height == 1.5 and any(prop.light for prop in fixtures)
    assert all(prop.bounds[0, 1] > -0.1 and prop.bounds[1, 1] <= 1.5001 for prop in fixtures)
    assert all(prop.light.position[1] < 1.5 for prop in fixtures if prop.light)


@pytest.mark.parametrize("name", builtin_themes())
def test_any_theme_can_be_rescaled(name):
    plain, large = load_theme(name), load_theme(name, cell_size=10, wall_height=7)
    assert not plain.notes
    assert (large.cell_size, large.wall_height) == (10, 7)
    assert all(wall.structure.cover > plain.eye_height for wall in plain.of_role("wall"))
    across, up = 10 / plain.cell_size, 7 / plain.wall_height
    for before, after in zip(plain.prefabs, large.prefabs, strict=True):
        if before.role in ("wall", "floor"):
            scale = across, up if before.role == "wall" else across, across
            assert after.bounds == pytest.approx(before.bounds * scale, abs=1e-4)


def test_a_lone_model_is_centred_and_brought_to_a_size_that_fits(tmp_path):
    prefab = load_prefab(write_model(tmp_path / "coin.obj", CUBE, unit=50, pivot=(9, 9, 9)), load_theme("classic"))
    assert prefab.bounds == pytest.approx(np.array([(-0.2, 0, -0.2), (0.2, 0.4, 0.2)]))
