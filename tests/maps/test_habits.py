"""Ways of typing a map that could be misread."""

import json

import pytest
from support.levels import said, tile_rows

from scene3d import Scene3DError

MAZE = ["#######", "#...#.#", "###.#.#", "#.....#", "#######"]
NUMBERS = [[int(sign == "#") for sign in row] for row in MAZE]


def typed(wall, floor, between=""):
    return [between.join(wall if sign == "#" else floor for sign in row) for row in MAZE]


FLAT = ",".join(typed("1", "0", ","))


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(typed("█", "░")),
        f"int map[5][7] = {{\n{FLAT[:30]}\n{FLAT[30:]}\n}};",
        f"#define H 5\n#define W 7\nint map[H][W] = {{{FLAT}}};",
        "maze = [" + ";\n".join(typed("1", "0", " ")) + "];",
        "  0123456\n" + "\n".join(f"{number} {row}" for number, row in enumerate(MAZE)),
        "\n".join([MAZE[0] + "  <- north side", *MAZE[1:4], MAZE[4] + "  south"]),
        "\n".join(f"| {row} |" for row in typed("#", " ", " | ")),
    ],
)
def test_the_same_maze_typed_in_another_way(load, text):
    assert tile_rows(load(text)) == MAZE


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (f"int map[6][7] = {{{FLAT}}};", "declared as 6 rows of 7"),
        (f"int map[5 * 7] = {{{FLAT}}};", "width may be 5 or 7"),
        ("x,y\n0,0\n0,1\n1,1", "list of cells"),
        ("0,0\n0,1\n1,1\n2,1\n3,1", "list of cells"),
        ('cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0', "pyamaze"),
        (json.dumps([MAZE, MAZE]), "several arrays"),
        (json.dumps({"levels": [MAZE, MAZE]}), "several arrays"),
        ("[[13,1,7],[9,4,3],[14,13,6]]", "bits for the four walls"),
        ("\n".join(typed("0", "255", ",")), "--legend 0=wall --legend 255=floor"),
    ],
)
def test_what_is_refused_is_named(load, text, why):
    with pytest.raises(Scene3DError, match=why):
        load(text)


def test_stars_from_the_start_to_the_goal_are_a_solution(load):
    level = load("#######\n#S**#G#\n###*#*#\n#  ***#\n#######")
    assert tile_rows(level) == MAZE
    assert "drawn solution" in said(level)


def test_stars_from_gap_to_gap_are_a_solution(load):
    assert tile_rows(load("# ###\n#***#\n# #*#\n### #")) == ["#.###", "#...#", "#.#.#", "###.#"]


@pytest.mark.parametrize("ends", ["SX", "S*", "OX"])
def test_a_lone_cross_or_star_is_the_goal(load, ends):
    level = load("######\n#{}  {}#\n######".format(*ends))
    assert (level.start, level.goal) == ((1, 1), (1, 4))


@pytest.mark.parametrize(("sign", "note"), [("X", "'X' was read as wall"), ("-", "--legend=-=wall")])
def test_a_second_sign_for_a_tile_gets_a_note(load, sign, note):
    text = f"######\n#S   #\n#{sign * 2}  #\n#G   #\n######"
    assert note in said(load(text))
    assert not load(text, legend={sign: "wall"}).notes


def test_enemies_are_neither_wall_nor_goal(load):
    level = load("1111111\n1PGX0E1\n1111111", "a.ber")
    assert (level.goal, [thing.name for thing in level.things]) == ((1, 5), ["enemy", "enemy"])


def test_a_cub_map_starts_at_its_heading(load):
    assert load("111111\n1PG0N1\n111111", "a.cub").start == (1, 4)


def test_rogues_corridors_are_floor(load):
    level = load("----   ----\n|@.+###+.>|\n----   ----")
    assert tile_rows(level) == ["####~~~####", "#.........#", "####~~~####"]


def test_a_tiled_layer_may_hold_a_whole_building(load):
    level = load("\n".join(f"-1,{row}" for row in typed("9", "5", ",")), "a.csv")
    assert tile_rows(level) == ["~" + row for row in MAZE]


@pytest.mark.parametrize(
    ("start", "end"), [([3, 1], [1, 5]), ([1, 3], [5, 1]), ({"x": 1, "y": 3}, {"row": 1, "col": 5})]
)
def test_json_gives_its_ends_beside_the_grid(load, start, end):
    level = load(json.dumps({"maze": NUMBERS, "start": start, "end": end}))
    assert (level.start, level.goal) == ((3, 1), (1, 5))


def test_json_ends_in_a_wall_are_left_out(load):
    assert "left out 'start', as not on floor" in said(load(json.dumps({"maze": NUMBERS, "start": [0, 0]})))
