"""A map that could mean something else says so, whatever habit it was typed in."""

import json

import pytest
from support.levels import said, tile_rows

from scene3d import Scene3DError

MAZE = ["#######", "#...#.#", "###.#.#", "#.....#", "#######"]
DIGITS = [row.replace("#", "1").replace(".", "0") for row in MAZE]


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
    assert advice in said(load(text)).replace('"', "")  # a legend has quotes for Windows' shells


@pytest.mark.parametrize("text", ["1111111\n1S000G1\n1111111", "  ####\n###..#\n#S..G#\n######", "#####\n#S G#\n#####"])
def test_a_clear_map_has_no_note(load, text):
    assert not load(text).notes


def test_blanks_that_were_typed_beside_an_open_side_are_floor(load):
    assert tile_rows(load("#  # \nS #  \n  #G ")) == ["#..#.", "..#..", "..#.."]
    assert tile_rows(load("#### \nS G# \n#### ")) == ["####", "...#", "####"]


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
def test_one_maze_in_many_notations_gives_the_same_tiles(load, text, name):
    assert tile_rows(load(text, name)) == MAZE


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


@pytest.mark.parametrize(
    ("text", "name", "why"),
    [
        ("[" * 200 + "1" + "]" * 200, "a.json", "nested over 64 deep"),
        ("[" * 200 + "1" + "]" * 200, "a.txt", "nested over 64 deep"),
        ("[" * 50_000, "a.txt", "nested over 64 deep"),
        ("[]", "a.txt", "is JSON .* no array of rows"),
        ("[\n  null,\n  null\n]", "a.json", "is JSON .* no array of rows"),
        ("[1, 0, 1]", "a.json", "is JSON .* no array of rows"),
        ('"a maze"', "a.json", "is JSON .* no array of rows"),
        ("null", "a.json", "is JSON .* no array of rows"),
        ("[[1, 1, 1], [1,", "a.txt", "the JSON is damaged"),
        ('{"width" 3}', "a.txt", "the JSON is damaged"),
        ("{width: 3}", "a.json", "the JSON is damaged"),
    ],
    ids=lambda value: value[:20],
)
def test_json_is_never_refused_for_its_punctuation(load, text, name, why):
    with pytest.raises(Scene3DError, match=why):
        load(text, name)


def test_a_text_map_is_not_taken_for_json(load):
    assert tile_rows(load("\n".join(MAZE), "a.json")) == MAZE
    assert tile_rows(load("[Level one]\n" + "\n".join(MAZE))) == MAZE
    with pytest.raises(Scene3DError, match="has no meaning"):
        load("[][][]\n[]  []\n[][][]")


def test_every_digit_in_a_pacman_layout_is_an_agent(load):
    level = load("%%%%%%%\n%159 F%\n%%%%%%%", "a.lay")
    assert tile_rows(level)[1] == "#.....#"
    assert [thing.name for thing in level.things] == ["ghost", "ghost", "ghost", "flag"]


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("#######\n#S.5.G#\n#..=67#\n#######", "5=marker --legend ==marker --legend 6=marker --legend 7=marker$"),
        ("#######\n#S.55G#\n#.6...#\n#######", "5=wall --legend 6=wall$"),
        ("#######\n#S.55G#\n#.....#\n###6###", "5=wall --legend 6=wall$"),
        ("#######\n#S...G#\n#######\n###5###\n#######", "5=wall$"),
    ],
)
def test_a_rare_sign_is_guessed_to_be_wall_only_if_it_stands_like_one(load, text, guess):
    with pytest.raises(Scene3DError, match=guess):
        load(text)


@pytest.mark.parametrize(
    ("rows", "doubt"),
    [
        (MAZE + MAZE, "double row of wall divides the floor into parts, at line 6"),
        ([",".join(row) for row in DIGITS + DIGITS], "double row of wall divides the floor into parts, at line 6"),
        ([row + row for row in MAZE], "double column of wall divides the floor into parts, at line 1, column 8"),
    ],
)
def test_maps_that_were_pasted_together_get_a_note(load, rows, doubt):
    assert doubt in said(load("\n".join(rows)))


def test_a_thick_wall_with_a_way_through_gets_no_note(load):
    assert not load("#####\n#S..#\n###.#\n###.#\n#G..#\n#####\n#####").notes
