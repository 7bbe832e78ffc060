"""The room as a diorama, the overview, and the first look of a player."""

import numpy as np
import pytest
from support.levels import level as drawn

import scene3d
from scene3d.capture.offscreen import BACKGROUND
from scene3d.cli import main
from scene3d.placement import start_heading
from scene3d.render.rock import without_rock

pytestmark = pytest.mark.usefixtures("opengl")

TWO_ROOMS = drawn("""
    #############
    #S..#########
    #...#.......#
    #...........#
    #...#......G#
    #############
""")


def walls_and_floor(picture):
    red, green, blue = picture.astype(int).transpose(2, 0, 1)
    return (red > 2 * blue + 30) & (green < 60), (blue > 2 * red + 30) & (green < 60)


def span(mask):
    """The larger share of the picture, across or down, that it reaches over."""
    return max(np.ptp(np.flatnonzero(mask.any(axis=axis))) / mask.shape[1 - axis] for axis in (0, 1))


@pytest.mark.parametrize("heading", [None, 130, 220])
def test_a_room_has_its_far_walls_and_only_the_foot_of_the_near_ones(red_and_blue, heading):
    picture = scene3d.snapshot(TWO_ROOMS, red_and_blue, "room", room=0, heading=heading, resolution=(320, 180))
    walls, floor = walls_and_floor(picture)
    middle = slice(150, 170)
    horizon = round(floor[:, middle].nonzero()[0].mean())
    assert 0 < walls[horizon:, middle].sum() < walls[:horizon, middle].sum() / 3
    assert span(walls | floor) > 0.9
    for edge in picture[0], picture[-1], picture[:, 0], picture[:, -1]:
        assert np.abs(edge - np.multiply(BACKGROUND[:3], 255)).max() < 2


def test_a_room_shows_its_furniture_and_leaves_the_camera_as_it_was():
    level, theme = scene3d.generate("quest", seed=3), scene3d.load_theme("dungeon")
    camera = scene3d.Camera(level, theme, (160, 90))
    before, first, second, after = (camera.picture("room", room=n) if n else camera.picture() for n in (0, 1, 2, 0))
    bare = scene3d.snapshot(level, scene3d.load_theme("dungeon", furniture=0), "room", room=1, resolution=(160, 90))
    assert np.abs(before.astype(int) - after).max() <= 2
    assert (first != second).any() and (first != bare).any()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("prim --view room", "no rooms"),
        ("quest --view room --room 999", "from 0 to"),
        ("quest --view room --room -1", "from 0 to"),
        ("quest --view walk --room 1", "--view room"),
    ],
)
def test_a_room_that_is_not_there_is_named_in_one_line(options, words, tmp_path, capsys):
    assert main(["render", *options.split(), "--seed", "1", "-o", str(tmp_path / "room.gif")]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert words in line


def test_the_overview_frames_the_floor_and_leaves_out_solid_rock(red_and_blue):
    tiles = np.ones((45, 45), np.uint8)
    tiles[2:14, 2:14] = 0
    tiles[4:12, 4:12] = 1
    picture = scene3d.snapshot(scene3d.Level(tiles), red_and_blue, "overview", resolution=(320, 180))
    walls, floor = walls_and_floor(picture)
    assert 0.9 < span(walls | floor) < 0.99
    assert not (walls | floor)[70:80, 155:165].any()


def test_leaving_out_the_rock_keeps_cleared_cells_clear():
    level, theme = scene3d.generate("rooms", seed=1), scene3d.load_theme("dungeon")
    level = level.with_cleared(np.argwhere(level.tiles == scene3d.Tile.FLOOR))
    shown = without_rock(level, theme)
    assert shown is not level and not [batch for batch in scene3d.place(shown, theme) if batch.role == "furniture"]


def test_the_overview_turns_a_long_level_to_lie_across_the_picture(red_and_blue):
    level = scene3d.generate("prim", width=7, height=41, seed=1)
    walls, _ = walls_and_floor(scene3d.snapshot(level, red_and_blue, "overview", resolution=(320, 180)))
    assert walls.any(axis=0).mean() > 0.9


@pytest.mark.parametrize(("start", "least", "most"), [((1, 1), 120, 165), ((4, 3), 300, 345), ((2, 11), 240, 269)])
def test_a_player_starts_facing_into_the_room(start, least, most):
    assert least <= start_heading(scene3d.Level(TWO_ROOMS.tiles, start)) <= most
