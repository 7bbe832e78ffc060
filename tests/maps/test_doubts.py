"""A map that could mean something else says so, whatever habit it was typed in."""

import json

import pytest

from scene3d import Scene3DError

MAZE = ["#######", "#...#.#", "###.#.#", "#.....#", "#######"]
DIGITS = [row.replace("#", "1").replace(".", "0") for row in MAZE]


def drawn(level):
    return ["".join(".#~"[tile] for tile in row) for row in level.tiles]


def said(level):
    return "\n".join(level.notes)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("0000000\n1110000\n0011100\n0000111\n0000000", "--legend 0=wall --legend 1=floor"),
        ("111111\n111111\n110111\n111111", "--legend 0=wall --legend 1=floor"),
        ("[[true,false,false],[false,true,false],[false,false,false]]", "--legend false=wall --legend true=floor"),
        ("#######\n#@.+..#\n#..#..#\n#######", "--legend +=door"),
        ("#######\n#@..%.#\n#.....#\n#######", "--legend %=marker"),
        ("#######\n#P.. .#\n#.###.#\n#######", "--legend .=coin"),
        ("#######\n#S.1.G#\n#.....#\n#######", "--legend 1=marker"),
        ("0000000\n0S.0..0\n0....G0\n0000000", "no wall; to give it some, add --legend 0=wall"),
        ("@@@@@@\n@S  G@\n@@@@@@", "no wall; to give it some, add --legend @=wall"),
        ("  #####\n    # #\n### # #\n#     #\n#######", "taken for the outside"),
        ("1,0,-1,-1\n-1,0,0,-1\n-1,-1,0,-1", "add --legend=-1=wall"),
        (" S # \n   #G\n #   ", "left out the blank before every row"),
        ("##E##\n#...#\n###.#", "--legend E=start"),
        ("101\n" + "\n".join(DIGITS), "line 1 was read as a row, though it has 3 cells and most rows have 7"),
        ("\n".join(f"{room},true,false,false,true" for room in range(20)), "if each line describes a room"),
    ],
)
def test_the_doubt_is_named(load, text, advice):
    assert advice in said(load(text))


@pytest.mark.parametrize("text", ["1111111\n1S000G1\n1111111", "  ####\n###..#\n#S..G#\n######", "#####\n#S G#\n#####"])
def test_a_clear_map_has_no_note(load, text):
    assert not load(text).notes


def test_blanks_that_were_typed_beside_an_open_side_are_floor(load):
    assert drawn(load("#  # \nS #  \n  #G ")) == ["#..#.", "..#..", "..#.."]
    assert drawn(load("#### \nS G# \n#### ")) == ["####", "...#", "####"]


def test_several_p_do_not_take_the_start_from_one_s(load):
    level = load("#######\n#PPS.G#\n#######")
    assert (level.start, len(level.things)) == ((1, 3), 2)


def test_a_legend_settles_the_doubt(load):
    assert not load("S001\n0100\n001G", legend={"1": "wall"}).notes


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("\n".join(MAZE).replace("#", "+").replace(".", " "), "a.txt"),
        ("█▀▀▀█▀█\n█▀▀ ▀ █\n▀▀▀▀▀▀▀", "a.txt"),
        ("▄▄▄▄▄▄▄\n█▄▄ █ █\n█▄▄▄▄▄█", "a.txt"),
        ("\n".join(MAZE).replace("#", "X").replace(".", "*"), "a.txt"),
        ("2 3 0 0 1 2\n+-+-+-+\n|   | |\n+-+ + +\n|     |\n+-+-+-+", "a.txt"),
        ("\n".join(",".join("wall" if sign == "#" else "empty" for sign in row) for row in MAZE), "a.csv"),
        ("10\n11\n" + "\n".join(DIGITS), "a.txt"),
        ("\n".join(DIGITS) + "\n1,1\n3,5", "a.txt"),
        (json.dumps([row.replace("#", "█") for row in MAZE]), "a.json"),
        ("# Textures\nNO ./wall.xpm\n#\n# The map\n\n" + "\n".join(DIGITS), "a.cub"),
    ],
)
def test_the_same_maze(load, text, name):
    assert drawn(load(text, name)) == MAZE


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("1,1,1,1\n1,2,2,1\n1,1,1,1", "no floor.*--legend 2=floor$"),
        ("4,4,4,4,4\n5,7,7,7,5\n5,7,7,7,5\n5,7,7,7,5\n5,-1,7,-1,5\n6,6,6,6,6", "little or no floor.*--legend 7=floor$"),
        ("R,R,R,R\nR,W,W,R\nR,R,R,R", "--legend W=wall --legend R=floor$"),
        ("#####\n#o..#\n#####", "--legend o=start$"),
        ("1F111\n10001\n111I1", "--legend I=start --legend F=goal$"),
        (json.dumps([["██", "██", "██"], ["██", "  ", "██"], ["██", "██", "██"]]), "██=wall.$"),
    ],
)
def test_a_refusal_guesses_well(load, text, guess):
    with pytest.raises(Scene3DError, match=guess):
        load(text)


@pytest.mark.parametrize(("row", "name"), [("1PKE1", "a.ber"), ("1NK01", "a.cub")])
def test_a_games_own_letter_is_a_marker(load, row, name):
    level = load(f"11111\n{row}\n11111", name)
    assert [(thing.name, thing.cell) for thing in level.things] == [("marker", (1, 2))]
    assert "--legend K=marker" in said(level)


def test_a_later_legend_overrules_an_earlier(load, tmp_path):
    (tmp_path / "signs.toml").write_text('a = "key"\nb = "key"')
    level = load("######\n#SabG#\n######", legend=[tmp_path / "signs.toml", {"b": "coin"}])
    assert [thing.name for thing in level.things] == ["key", "coin"]
