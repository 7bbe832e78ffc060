"""Pictures that hold more than their walls and floor."""

import io
import shlex

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo
from support.levels import said

ROWS = """
#.###########
#.....#.....#
#####.#.###.#
#...#...#...#
#.#.#####.###
#.#.....#...#
#.#####.###.#
#...#.....#.#
###.#.###.#.#
#...#.#.#...#
#.###.#.#####
#...#.......#
###########.#
"""
WALLS = np.array([[sign == "#" for sign in row] for row in ROWS.split()])
CELL = 16
SIDE = CELL * len(WALLS)


def blocks(wall="black", floor="white", ground="white", margin=0):
    image = Image.new("RGB", (SIDE + 2 * margin,) * 2, ground)
    for (row, col), is_wall in np.ndenumerate(WALLS):
        x, y = margin + col * CELL, margin + row * CELL
        image.paste(wall if is_wall else floor, (x, y, x + CELL, y + CELL))
    return image


@pytest.mark.parametrize(
    ("wall", "line", "width"), [("black", "silver", 1), ("#303030", "black", 3), ("black", "black", 2)]
)
@pytest.mark.parametrize("margin", [0, 30])
def test_grid_lines_are_neither_wall_nor_floor(load, wall, line, width, margin):
    image = blocks(wall, margin=margin)
    for place in range(margin, margin + SIDE, CELL):
        image.paste(line, (place, margin, place + width, margin + SIDE))
        image.paste(line, (margin, place, margin + SIDE, place + width))
    assert np.array_equal(load(image).tiles, WALLS)


@pytest.mark.parametrize(
    "colors", [("white", "black", "black"), ("#3030ff", "black", "black"), ("yellow", "indigo", "white")]
)
def test_light_walls_get_a_legend_that_mends_them(load, colors):
    image = blocks(*colors, margin=37)
    note = next(note for note in load(image).notes if "inverted" in note)
    legend = dict(pair.split("=") for pair in shlex.split(note.partition(" add ")[2])[1::2])
    assert np.array_equal(load(image, legend=legend).tiles, WALLS)


def test_a_letter_in_a_room_is_floor(load):
    image = blocks(margin=30)
    ImageDraw.Draw(image).text((30 + 1.5 * CELL,) * 2, "S", "black", ImageFont.load_default(13), "mm")
    assert np.array_equal(load(image).tiles, WALLS)


def test_words_on_a_plan_are_floor_and_its_pillars_stay(load):
    image = Image.new("RGB", (301, 203), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 300, 202), outline="black", width=3)
    for x in 50, 60, 70:
        pen.rectangle((x, 150, x + 6, 156), "black")
    bare = load(image)
    pen.text((100, 60), "Dining hall", "black", ImageFont.load_default(14))
    assert np.array_equal(load(image).tiles, bare.tiles)
    assert load(image, legend={"black": "wall"}).tiles.sum() > bare.tiles.sum()


def test_a_plots_axes_are_left_out(load):
    image = blocks(margin=40)
    pen = ImageDraw.Draw(image)
    pen.rectangle((40, 40, 40 + SIDE, 40 + SIDE), outline="black")
    for cell in range(0, len(WALLS), 2):
        middle = 40 + cell * CELL + CELL // 2
        pen.line((35, middle, 40, middle), "black")
        pen.line((middle, 40 + SIDE, middle, 45 + SIDE), "black")
        pen.text((20, middle - 5), str(cell), "black")
        pen.text((middle - 3, 47 + SIDE), str(cell), "black")
    assert np.array_equal(load(image).tiles, WALLS)


def test_a_frame_at_some_distance_is_left_out(load):
    image = blocks(margin=43)
    ImageDraw.Draw(image).rectangle((9, 9, image.width - 12, image.height - 12), outline="black")
    assert np.array_equal(load(image).tiles, WALLS)


def test_a_stretched_maze_has_a_pitch_for_each_axis(load):
    assert np.array_equal(load(blocks().resize((401, 263), Image.Resampling.LANCZOS)).tiles, WALLS)


def test_a_small_smoothed_picture_says_that_its_pixels_are_its_cells(load):
    scan = blocks(margin=20).rotate(4, Image.Resampling.BICUBIC, fillcolor="white").resize((90, 90))
    assert "each pixel became a cell" in said(load(scan))


def test_a_robots_map_of_probabilities_starts_inside(load):
    noise = np.random.default_rng(0).integers(0, 50, (61, 61))
    tones = np.full((61, 61), 128)
    tones[15:45, 15:45] = noise[15:45, 15:45]
    tones[16:44, 16:44] = 255 - noise[16:44, 16:44]
    floor = load(Image.fromarray(tones.astype(np.uint8))).tiles == 0
    assert floor[16:44, 16:44].all() and floor.sum() == 28 * 28


def color_notes(level):
    return [note for note in level.notes if "the colour" in note and "was read as" in note]


@pytest.mark.parametrize(("color", "tile"), [("#0000ff", "wall"), ("#ffff00", "floor")])
def test_one_pixel_of_a_strong_colour_is_named_with_its_legend(load, color, tile):
    image = Image.fromarray(~WALLS).convert("RGB")
    image.paste(color, (3, 1, 4, 2))
    [note] = color_notes(load(image))
    assert f"{color} was read as {tile}, as at 1,3" in note
    sign, meaning = shlex.split(note.partition("--legend")[2])[0].split("=")
    level = load(image, legend={sign: meaning})
    assert [thing.cell for thing in level.things] == [(1, 3)]
    assert not color_notes(level)


def test_a_strong_colour_that_was_painted_on_a_saved_picture_is_named(load, tmp_path):
    load(ROWS).save(tmp_path / "saved.png", route=True)
    assert not load((tmp_path / "saved.png").read_bytes(), "a.png").notes
    with Image.open(tmp_path / "saved.png") as saved:
        image, chunks = saved.convert("RGB"), PngInfo()
        chunks.add_text("scene3d", saved.info["scene3d"])
    image.putpixel((1, 11), (0, 0, 255))
    image.save(tmp_path / "saved.png", pnginfo=chunks)
    assert "#0000ff was read as wall" in load((tmp_path / "saved.png").read_bytes(), "a.png").notes[0]


@pytest.mark.parametrize("colors", [("black", "white"), ("blue", "white"), ("indigo", "yellow")])
@pytest.mark.parametrize("has_stray", [False, True])
def test_smoothing_and_jpeg_noise_are_no_colours_of_their_own(load, colors, has_stray):
    image = blocks(*colors)
    for col, color in (1, "#00c800"), (5, "red"), *[(3, "cyan")] * has_stray:
        image.paste(color, (col * CELL, CELL, (col + 1) * CELL, 2 * CELL))
    data = io.BytesIO()
    image.resize((150, 150), Image.Resampling.LANCZOS).save(data, "JPEG", quality=40)
    assert len(color_notes(load(data.getvalue(), "a.jpg"))) == has_stray
