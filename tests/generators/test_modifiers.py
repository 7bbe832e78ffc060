import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageDraw
from support.levels import MAZES, assert_sound, loops

from scene3d import Scene3DError, Tile, generate
from scene3d.generators import GENERATORS

WITH_CORRIDORS = [name for name in GENERATORS if name != "quest"]


def mask(folder, *boxes, ground="white"):
    picture = Image.new("RGBA", (100, 100), ground)
    for box in boxes:
        ImageDraw.Draw(picture).rectangle(box, "black" if ground == "white" else "yellow")
    picture.save(folder / "mask.png")
    return folder / "mask.png"


@pytest.mark.parametrize("name", [*MAZES, "rooms"])
@pytest.mark.parametrize("share", [0.3, 1])
def test_braid_opens_its_share_of_the_dead_ends(name, share):
    for seed in range(4):
        plain, braided = (generate(name, width=31, height=24, seed=seed, braid=braid) for braid in (0, share))
        assert_sound(braided)
        assert (braided.tiles <= plain.tiles).all()
        if name in MAZES:
            assert len(braided.dead_ends) == pytest.approx((1 - share) * len(plain.dead_ends), abs=1.5 * (share < 1))


@pytest.mark.parametrize("name", WITH_CORRIDORS)
@pytest.mark.parametrize("corridor", [2, 3])
def test_every_floor_cell_lies_in_a_square_as_wide_as_the_corridor(name, corridor):
    for seed, (width, height) in enumerate([(31, 31), (40, 29), (26, 33)]):
        level = generate(name, width=width, height=height, seed=seed, corridor=corridor, braid=0.3)
        assert level.tiles.shape == (height, width)
        assert_sound(level)
        floor, square = level.tiles == Tile.FLOOR, (corridor, corridor)
        fits = np.pad(sliding_window_view(floor, square).all(axis=(2, 3)), corridor - 1)
        assert np.array_equal(sliding_window_view(fits, square).any(axis=(2, 3)), floor)


def test_with_wide_corridors_the_goal_may_still_be_any_inner_cell():
    for row, col in np.ndindex(9, 10):
        assert generate(width=12, height=11, seed=1, corridor=3, goal=(row + 1, col + 1)).goal == (row + 1, col + 1)


@pytest.mark.parametrize("name", GENERATORS)
@pytest.mark.parametrize("ground", ["white", (0, 0, 0, 0)])
def test_a_level_takes_the_shape_of_its_mask(tmp_path, name, ground):
    ell = mask(tmp_path, (0, 0, 49, 99), (0, 50, 99, 99), ground=ground)
    for seed in range(3):
        level = generate(name, width=41, height=41, seed=seed, mask=ell)
        assert_sound(level)
        assert (level.tiles[:19, 22:] == Tile.EMPTY).all()
        assert name in ("walker", "quest") or (level.tiles[1:-1, 1:20] != Tile.EMPTY).all()
        if name in MAZES:
            assert loops(level) == 0
            assert (level.tiles[21::2, 1::2] == Tile.FLOOR).all()


@pytest.mark.parametrize("name", WITH_CORRIDORS)
def test_the_pieces_of_a_mask_are_bridged_and_modifiers_combine(tmp_path, name):
    islands = mask(tmp_path, (0, 0, 35, 35), (60, 55, 99, 99), (5, 80, 14, 90))
    for seed in range(4):
        assert_sound(
            generate(name, width=44, height=50, seed=seed, mask=islands, corridor=1 + seed % 2, braid=seed / 3)
        )


@pytest.mark.parametrize("fill", [0.5, 1])
def test_walkers_fill_their_share_of_a_mask_that_leaves_out_the_centre(tmp_path, fill):
    side = mask(tmp_path, (10, 10, 39, 89))
    level = generate("walker", width=50, height=50, seed=1, mask=side, fill=fill, remove_lone_walls=False)
    assert level.start == (25, 19)
    assert (level.tiles == Tile.FLOOR).sum() == pytest.approx(fill * 15 * 40, abs=10)


def test_a_light_shape_on_a_dark_ground_is_the_same_mask(tmp_path):
    dark, light = (generate(seed=1, mask=mask(tmp_path, (9, 9, 60, 80), ground=ground)) for ground in ("white", "navy"))
    assert np.array_equal(dark.tiles, light.tiles)


def test_a_mask_with_no_shape_or_no_file_is_refused(tmp_path):
    with pytest.raises(Scene3DError, match=r"mask.png: it leaves no room"):
        generate(mask=mask(tmp_path))
    with pytest.raises(Scene3DError, match=r"mask .*gone.png: cannot be read"):
        generate(mask=tmp_path / "gone.png")
