"""Maps as other people's games and solvers keep them."""

import json
from collections import Counter

import pytest
from support.levels import said, tile_rows

from scene3d import Scene3DError

BEND = ["#####", "#...#", "###.#", "#...#", "#####"]


@pytest.mark.parametrize(
    "text",
    [
        "XXXXX\nXAOOX\nXXXOX\nXBOOX\nXXXXX",
        "_ = False\nrows = [\n[1,1,1,1,1],\n[1,_,_,_,1],\n[1,1,1,_,1],\n[1,_,_,_,1],\n[1,1,1,1,1]]",
        "\n".join("   ".join(row) for row in BEND),
        " - -\n|S .|\n -\n|G .|\n - -",
        "┌───────┐\n│ ░   ░ │\n├───╴   │\n│ ·     │\n└───────┘",
        json.dumps([{"row": row} for row in BEND]),
        json.dumps({"maze": [{"cells": list(row)} for row in BEND]}),
    ],
    ids=["O", "underscores", "spaced", "no posts", "shaded", "wrapped strings", "wrapped lists"],
)
def test_ways_to_write_one_maze(load, text):
    assert tile_rows(load(text)) == BEND


def test_many_figures_may_stand_above_a_table(load):
    assert tile_rows(load("5 5\n1 1\n3 1\n1 3\n3 3\n2 3\n" + "\n".join(map(";".join, BEND * 2)))) == BEND * 2


def test_a_drawing_may_have_bars_for_corners(load):
    assert tile_rows(load("|---|\n|S G|\n|---|")) == ["#####", "#...#", "#####"]


def test_a_spreadsheets_minus_sign(load):
    assert tile_rows(load("7,7,7\n\N{MINUS SIGN}1,\N{MINUS SIGN}1,7\n7,7,7", "a.csv")) == ["###", "..#", "###"]


def test_a_drawing_without_posts_may_have_a_line_of_no_walls(load):
    assert tile_rows(load(" - -\n|S .|\n\n|G|.|\n - -")) == ["#####", "#...#", "#.#.#", "#.#.#", "#####"]


def test_hexadecimal_digits_are_the_walls_of_rooms(load):
    level = load("D53\n956\nC57\n\n0,0\n2,2\nEESWWSEE\n")
    assert tile_rows(level) == ["#######", "#.....#", "#####.#", "#.....#", "#.#####", "#.....#", "#######"]
    assert (level.start, level.goal) == ((1, 1), (5, 5)) and "EESWWSEE" in said(level)
    with pytest.raises(Scene3DError, match="no meaning"):
        load("D53\n996\nC57\n")


@pytest.mark.parametrize(
    ("name", "text", "things"),
    [
        ("a.txt", "######\n#@ $.#\n# $ .#\n######", {"crate": 2, "target": 2}),
        ("a.ber", "1111111\n1SNCPE1\n1111111", {"enemy": 2, "coin": 1}),
        ("a.cub", "R 1 1\nSO./a.xpm\nF1,2,3\n11111\n1Nd01\n11111", {"door": 1}),
    ],
)
def test_a_games_own_signs_become_things(load, name, text, things):
    assert Counter(thing.name for thing in load(text, name).things) == things


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("1,1,1,0,1\n0,1,1,1,1\n1,1,0,1,0\n1,1,1,1,1", "--legend 0=wall --legend 1=floor"),
        ("0,2,0,0\n0,2,1,0\n0,0,0,0", "--legend 2=wall"),
        ("#####  #####\n#S..#  #..G#\n#####  #####", "two maps"),
        ("#####G#\n##    #\n# # # #\n   S###", "=floor"),
    ],
)
def test_a_doubtful_reading_gets_a_note(load, text, note):
    assert note in said(load(text))


def test_a_straight_corridor_does_not_part_two_maps(load):
    assert "two maps" not in said(load("## ##\n## ##\n## ##"))


def test_a_corridor_of_blanks_that_reaches_the_edge_has_no_hole(load):
    level = load("#S## ##\n# ## ##\n#\n#### ##\n#G   ##\n#######")
    assert tile_rows(level)[2][:6] == "#....." and level.route is not None


def test_a_sign_that_fills_a_map_without_walls_is_guessed_to_be_wall(load):
    with pytest.raises(Scene3DError, match=r"guess is: --legend M=wall$"):
        load("4,4,,\n,M,,\n,M,M,\n,,M,M\n,,,M", "a.csv")
