import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from support.levels import level

from scene3d import Scene3DError, generate, load_map

MAZE = generate("backtracker", width=21, height=15, seed=2)


def drawn(tiles, wall=1, room=1, margin=0):
    heights, widths = (np.resize([wall, room], side) for side in tiles.shape)
    pixels = np.where(tiles, 0, 255).astype(np.uint8).repeat(heights, 0).repeat(widths, 1)
    return ImageOps.expand(Image.fromarray(pixels), margin, 255).convert("RGB")


@pytest.mark.parametrize("mode", ["1", "L", "P", "LA", "RGB", "RGBA", "CMYK", "I", "F"])
def test_dark_is_wall_in_any_colour_mode(load, mode):
    assert np.array_equal(load(drawn(MAZE.tiles).convert(mode), "map.tif").tiles, MAZE.tiles)


def test_deep_greys_and_ink_on_a_clear_ground(load):
    deep = np.where(MAZE.tiles, 3000, 60000).astype(np.uint16)
    ink = np.zeros((*MAZE.tiles.shape, 4), np.uint8)
    ink[..., 3] = MAZE.tiles * 255
    for pixels in (deep, ink):
        assert np.array_equal(load(Image.fromarray(pixels)).tiles, MAZE.tiles)


@pytest.mark.parametrize("color", ["darkgreen", "saddlebrown"])
@pytest.mark.parametrize("room", [1, 15])
def test_green_or_reddish_walls_are_not_marks(load, color, room):
    hedges = ImageOps.colorize(drawn(MAZE.tiles, 1, room).convert("L"), color, "wheat")
    assert np.array_equal(load(hedges).tiles, MAZE.tiles)


@pytest.mark.parametrize("margin", [0, 7, (1, 2, 30, 4)])
@pytest.mark.parametrize(("wall", "room"), [(1, 1), (2, 2), (8, 8), (1, 2), (1, 9), (2, 14), (4, 12), (6, 3)])
def test_a_maze_at_an_even_pitch_comes_back_as_its_cells(load, wall, room, margin):
    tiles = MAZE.tiles.copy()
    tiles[0, 3] = tiles[-2, -1] = 0
    made = load(drawn(tiles, wall, room, margin))
    assert np.array_equal(made.tiles, tiles)
    assert (made.start, made.goal) == ((0, 3), (13, 20))


@pytest.mark.parametrize("name", ["prim", "caves", "bsp", "rooms"])
@pytest.mark.parametrize("pitch", [1, 5])
def test_any_enlarged_level_comes_back_as_its_cells(load, name, pitch):
    tiles = generate(name, width=40, height=30, seed=1).tiles
    assert np.array_equal(load(drawn(tiles, pitch, pitch, margin=3)).tiles, tiles)


@pytest.mark.parametrize("name", ["map.png", "map.jpg"])
@pytest.mark.parametrize(("wall", "room"), [(8, 8), (3, 13)])
def test_a_maze_that_was_smoothly_resized(load, name, wall, room):
    picture = ImageOps.scale(drawn(MAZE.tiles, wall, room, margin=9), 1.37)
    assert np.array_equal(load(picture, name).tiles, MAZE.tiles)


@pytest.mark.parametrize("scale", [1, 1.37, 2.2])
def test_a_small_maze_in_which_some_edges_never_show(load, scale):
    tiles = level("""
        #########
        #.......#
        #.#.###.#
        #.#.#.#.#
        #.#.#.#.#
        #.#.#...#
        #########
    """).tiles
    picture = ImageOps.scale(drawn(tiles, 4, 12, margin=13), scale, Image.Resampling.LANCZOS)
    assert np.array_equal(load(picture).tiles, tiles)


@pytest.mark.parametrize(("wall", "room"), [(5, 5), (2, 10)])
def test_a_maze_that_is_no_rectangle_loses_its_margin_too(load, wall, room):
    tiles = generate(width=21, height=21, seed=1).tiles.copy()
    tiles[8, :9] = tiles[:9, 8] = tiles[12, 12:] = tiles[12:, 12] = 1
    tiles[:8, :8] = tiles[13:, 13:] = tiles[0, 15] = 0
    assert np.array_equal(load(drawn(tiles, wall, room, margin=7)).tiles, tiles)


def test_equal_rooms_with_doors_stay_at_one_pixel_a_cell(load):
    tiles = np.zeros((25, 25), np.uint8)
    tiles[::8] = tiles[:, ::8] = 1
    tiles[8:24:8, 3::8] = tiles[3::8, 8:24:8] = 0
    assert np.array_equal(load(drawn(tiles)).tiles, tiles)


@pytest.mark.parametrize("thickness", [1, 2, 3, 6])
def test_a_maze_drawn_with_lines_from_post_to_post(load, thickness):
    picture = Image.new("RGB", (240, 180), "white")
    for row, col in np.argwhere(MAZE.tiles).tolist():
        if (row + col) % 2:
            ends = [(20 + 20 * ((col + step) // 2), 20 + 20 * ((row + step) // 2)) for step in (0, 1)]
            ImageDraw.Draw(picture).line(ends, "black", thickness)
    assert np.array_equal(load(picture).tiles, MAZE.tiles)


@pytest.mark.parametrize("size", [0, 7])
def test_a_green_pixel_or_dot_is_the_start_and_a_red_one_the_goal(load, size):
    picture = drawn(MAZE.tiles, 2, 10, margin=5)
    for (row, col), color in (((3, 5), (34, 177, 76)), ((11, 1), "red")):
        x, y = 8 + col // 2 * 12, 8 + row // 2 * 12
        ImageDraw.Draw(picture).rectangle((x, y, x + size, y + size), color)
    made = load(picture)
    assert (made.tiles.tolist(), made.start, made.goal) == (MAZE.tiles.tolist(), (3, 5), (11, 1))


@pytest.mark.parametrize("text", ["##### #...# #...# #...# #####", "...... ..##.. ..##.. ......", ".... ...."])
def test_open_ground_at_one_pixel_a_cell_stays_as_it_is(load, text):
    assert np.array_equal(load(drawn(level(text).tiles)).tiles, level(text).tiles)


@pytest.mark.parametrize("side", [13_000, 60_000])
def test_a_picture_past_the_limit_is_refused_before_it_is_decoded(tmp_path, side):
    Image.new("1", (1, 1)).save(path := tmp_path / "map.png")
    data = path.read_bytes()
    head = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    path.write_bytes(data[:12] + head + struct.pack(">I", zlib.crc32(head)) + data[33:])
    with pytest.raises(Scene3DError, match="too large"):
        load_map(path)
