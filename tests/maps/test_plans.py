"""Pictures that hold more than a maze: robots' maps, solutions, captions, yards and floor plans."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from support.levels import said

from scene3d import Scene3DError, Thing, Tile, generate
from scene3d.game.options import same_map

TILES = generate("backtracker", width=21, height=21, seed=3).tiles


def maze(wall=2, room=8, margin=6):
    sizes = np.resize([wall, room], len(TILES))
    pixels = np.where(TILES, 0, 255).astype(np.uint8).repeat(sizes, 0).repeat(sizes, 1)
    return ImageOps.expand(Image.fromarray(pixels), margin, 255).convert("RGB")


@pytest.mark.parametrize("grey", [205, 128])
def test_what_a_robot_never_saw_is_empty(load, grey):
    picture = Image.new("L", (60, 50), grey)
    ImageDraw.Draw(picture).polygon([(30, 9), (47, 24), (28, 41), (11, 26)], fill=254, outline=0)
    made = load(picture, "map.pgm")
    assert np.array_equal(made.tiles == Tile.FLOOR, np.asarray(picture) == 254) and made.tile((0, 0)) == Tile.EMPTY


def test_size_is_spent_on_what_a_robot_saw(load):
    picture = Image.new("L", (400, 400), 205)
    ImageDraw.Draw(picture).rectangle((150, 150, 249, 249), 254, 0)
    assert (load(picture, size=(10, 10)).tiles == Tile.FLOOR).sum() == 64


def test_grey_walls_in_a_jpeg(load):
    pixels = np.array(maze(10, 10, margin=0))
    pixels[10:-10, 10:-10] = pixels[10:-10, 10:-10].clip(150)
    assert np.array_equal(load(Image.fromarray(pixels), "map.jpg").tiles, TILES)


def test_a_trail_of_red_dots_is_no_goal(load):
    picture = maze()
    for row, col in np.argwhere(TILES == 0)[:60:3].tolist():
        picture.putpixel((7 + 5 * col, 7 + 5 * row), (255, 0, 0))
    assert load(picture).goal == load(maze()).goal


def test_grey_walls_among_black_ones(load):
    pixels = np.where(TILES, 0, 255).astype(np.uint8)
    pixels[1:-1, 1:-1][TILES[1:-1, 1:-1] == 1] = 160
    assert np.array_equal(load(Image.fromarray(pixels)).tiles, TILES)


@pytest.mark.parametrize("color", ["red", "blue", "lime"])
@pytest.mark.parametrize(("wall", "room"), [(1, 1), (2, 8), (6, 6)])
def test_a_drawn_solution_is_floor_and_gives_the_ends(load, color, wall, room):
    picture, route = maze(wall, room), generate("backtracker", width=21, height=21, seed=3).route
    middles = 6 + np.resize([wall, room], 21).cumsum() - np.resize([(wall + 1) // 2, (room + 1) // 2], 21)
    ImageDraw.Draw(picture).line(middles[route[:, ::-1]].ravel().tolist(), color, min(wall, 2))
    made = load(picture)
    assert np.array_equal(made.tiles, TILES) and {made.start, made.goal} == set(map(tuple, route[[0, -1]].tolist()))


@pytest.mark.parametrize("place", [(20, 8), (2, 150)])
def test_a_caption_is_left_out(load, place):
    picture = maze(margin=30)
    ImageDraw.Draw(picture).text(place, "21 by 21 maze, by me", "black")
    made = load(picture)
    assert np.array_equal(made.tiles, TILES) and "caption" in made.notes[0]


@pytest.mark.parametrize("zoom", [1, 4])
@pytest.mark.parametrize("clue", ["door", "start"])
def test_a_yard_is_kept(load, clue, zoom):
    picture = Image.new("RGB", (24, 19), "white")
    ImageDraw.Draw(picture).rectangle((7, 5, 17, 12), outline="black")
    picture.putpixel(*{"door": ((10, 12), (255, 255, 255)), "start": ((1, 1), (0, 200, 0))}[clue])
    made = load(ImageOps.scale(picture, zoom, Image.Resampling.NEAREST))
    assert np.array_equal(made.tiles, np.asarray(picture).sum(axis=2) == 0)


def test_light_walls_on_a_dark_ground_get_a_note(load):
    assert "--legend white=wall" in said(load(ImageOps.invert(maze())))
    assert "inverted" not in said(load(maze()))


def test_colours_are_signs(load):
    picture = ImageOps.invert(maze())
    ImageDraw.Draw(picture).ellipse((19, 9, 24, 14), "#2030f0")
    made = load(picture, legend={"white": "wall", "black": "floor", "#1020ff": "fountain"})
    assert np.array_equal(made.tiles, TILES) and made.things == [Thing("fountain", (1, 3))]


def plan(thickness, door):
    """Four rooms in a ring, with a door between each two, and a shut closet."""
    picture = Image.new("L", (613, 407), 255)
    pen = ImageDraw.Draw(picture)
    for box in (0, 0, 612, 406), (0, 0, 290, 406), (0, 0, 612, 187), (500, 300, 612, 406):
        pen.rectangle(box, outline=0, width=thickness)
    for x, y in (270, 71), (270, 303):
        pen.rectangle((x, y, x + 40, y + door), 255)
    for x, y in (103, 165), (417, 165):
        pen.rectangle((x, y, x + door, y + 40), 255)
    return picture


@pytest.mark.parametrize("size", [(61, 41), (40, 27), (33, 22)])
@pytest.mark.parametrize(("thickness", "door"), [(1, 30), (2, 6), (9, 12), (14, 25)])
def test_a_smaller_plan_keeps_every_door_and_every_wall(load, size, thickness, door):
    made = load(plan(thickness, door), size=size)
    assert (made.width, made.height) == size

    def cell(x, y):
        return y * size[1] // 407, x * size[0] // 613

    for one, other in (
        ((250, 80), (330, 80)),
        ((250, 310), (330, 310)),
        ((110, 140), (110, 230)),
        ((425, 140), (425, 230)),
    ):
        straight = np.abs(np.subtract(cell(*one), cell(*other))).sum()
        assert len(made.path(cell(*one), cell(*other))) <= straight + 5
    assert made.tile(cell(560, 350)) == Tile.FLOOR and made.path(cell(560, 350), cell(100, 100)) is None
    assert (made.tiles[[0, -1]] == Tile.WALL).all() and (made.tiles[:, [0, -1]] == Tile.WALL).all()


def test_a_reload_keeps_the_size(load):
    assert same_map(load(plan(3, 20), size=(30, 20))).tiles.shape == (20, 30)


def test_size_is_offered_for_a_large_plan_and_is_for_pictures_only(load):
    assert "--size" in load(plan(3, 20)).notes[0]
    with pytest.raises(Scene3DError, match="generators and pictures"):
        load("S.G", size=(9, 9))
    with pytest.raises(Scene3DError, match="at least 3"):
        load(maze(), size=(0, 9))
