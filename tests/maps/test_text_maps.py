from textwrap import dedent, indent

import numpy as np
import pytest
from support.levels import facts, level, rows

from scene3d import Scene3DError, load_map

CLEAN = "#######\n#S..#.#\n###.#.#\n#G....#\n#######\n"
TABLE = "1,0,1,1\n1,0,0,1\n1,1,0,1\n"


@pytest.mark.parametrize("symbols", ["* PG", "X-@E", "%.SE", "█ SG", "10SG", "x.sg"])
def test_every_set_of_symbols_gives_the_same_level(load, symbols):
    assert facts(load(CLEAN.translate(str.maketrans("#.SG", symbols)))) == facts(level(CLEAN))


AS_SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "trailing blanks": lambda text: text.replace("\n", " \t\n"),
    "no last newline": str.rstrip,
    "indent": lambda text: indent(text, "    "),
    "title": lambda text: "Level 1, by me\n\n" + text,
    "fence": lambda text: f"```text\n{text}```",
    "comment": lambda text: "# the sewers\n" + text,
}
DRAWN = "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n"
MOVING_AI = "type octile\nheight 2\nwidth 4\nmap\n.GS.\n@OTW\n"


@pytest.mark.parametrize("change", AS_SAVED)
@pytest.mark.parametrize("text", [CLEAN, CLEAN.replace(".", " "), TABLE, DRAWN, MOVING_AI])
def test_a_map_as_people_save_it_gives_the_clean_result(load, text, change):
    assert facts(load(AS_SAVED[change](text))) == facts(load(text))


def test_an_underlined_title_and_spaces_between_cells(load):
    for title in ("My maze\n-------\n", "My maze\n---\n", "Maze\n========\n", "7 5\n", "1\n"):
        assert facts(load(title + CLEAN)) == facts(level(CLEAN))
    assert facts(load("\n".join(" ".join(row) for row in CLEAN.split()))) == facts(level(CLEAN))


@pytest.mark.parametrize("floor", [".", " "])
@pytest.mark.parametrize("mark", ["@", "."])
def test_the_blank_outside_of_a_roguelike_map_is_empty(load, floor, mark):
    text = dedent("""
                   ####
        ############..#
        #@............#
        #..#########..#
        ####       ####
    """)
    made = load(text.replace("@", mark).replace(".", floor))
    assert np.array_equal(made.tiles, level(text.replace(" ", "~").replace("@", ".")).tiles)


@pytest.mark.parametrize(
    "text", ["S...#... ..#.#... ..#....G", "S.... .##.. ....G", "S...... #.##### #.....# #####.# .....G."]
)
def test_open_ground_may_be_typed_as_blanks(load, text):
    assert rows(load(text.replace(" ", "\n").replace(".", " "))) == text.split()


def test_a_void_between_corridors_is_empty_too(load):
    text = """
         #######
        ##.....#
        #..###.#
        #.## #.#
        #.####.#
        #......#
        ########
    """
    assert load(dedent(text)).tile((3, 4)).name == "EMPTY"


def test_two_openings_are_the_start_and_the_goal(load):
    made = load("### #\n#   #\n# ###\n#\n#####")  # an editor has trimmed the blanks of the fourth row
    assert rows(made) == ["###S#", "#...#", "#.###", "#...G", "#####"]


def test_a_maze_as_mazelib_prints_it_with_its_solution(load):
    assert rows(load("#S###\n#+  #\n#+###\n#+++E\n#####")) == ["#S###", "#...#", "#.###", "#...G", "#####"]


def test_of_several_goals_the_nearest_by_walking_counts(load):
    assert load("G#S..G\n.#.###\n...###").goal == (0, 5)


def test_keywords_overrule_the_file(load):
    made = load(CLEAN, start=(1, 5), seed=9)
    assert (made.start, made.goal, made.seed, made.source.name) == ((1, 5), (3, 1), 9, "map.txt")


@pytest.mark.parametrize(
    "text", [DRAWN, "o---o---o\n| S     |\no---o   o\n| G     |\no---o---o", "+-+-+\n|S  |\n+-+ +\n|G  |\n+-+-+"]
)
def test_posts_walls_and_rooms_of_a_drawn_maze_each_become_a_cell(load, text):
    assert rows(load(text)) == ["#####", "#S..#", "###.#", "#G..#", "#####"]


def test_moving_ai_letters_have_their_own_meaning(load):
    assert load(MOVING_AI, "a.map").tiles.tolist() == [[0, 0, 0, 0], [1, 1, 1, 1]]


@pytest.mark.parametrize(
    "text",
    [
        *(TABLE.replace(",", separator) for separator in (",", ";", "\t", " ", ", ")),
        TABLE.replace("1", '"1"').replace("0", '"0"'),
        TABLE.replace(",", ";").replace("1", "1,0"),
        TABLE.replace("0", "0.0e+00").replace("1", "1.0e+00"),
        TABLE.replace("1", "TRUE").replace("0", "FALSE"),
        "Maze,,,,\n,,,,\n" + indent(TABLE, ",").replace("\n", ",\n") + ",,,,\n",
        "A,B,C,D\n" + TABLE,
        "0,1,2,3\n" + TABLE,
    ],
)
def test_tables_as_spreadsheets_and_numpy_save_them(load, text):
    assert rows(load(text, "map.CSV")) == ["#S##", "#..#", "##G#"]


@pytest.mark.parametrize("order", "CF")
def test_an_npy_file_is_read_in_either_memory_order(tmp_path, order):
    np.save(tmp_path / "map.npy", np.array(level(CLEAN).tiles, bool, order=order))
    assert np.array_equal(load_map(tmp_path / "map.npy").tiles, level(CLEAN).tiles)


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("", "a.txt", "empty"),
        ("\n \n", "a.txt", "no rows"),
        ("\n####\n#.?#\n####", "a.txt", r"line 3, column 3: '\?' has no meaning"),
        ("##Q##\n#...#\n#####", "a.txt", "line 1, column 3: 'Q'"),
        ("#Sq#\n#..#", "a.txt", "line 1, column 3: 'q'"),
        ("Only some words\nand no map", "a.txt", "line 1, column 1"),
        ("####\n####", "a.txt", "no floor"),
        (CLEAN.replace(".", "é").encode("cp1252"), "a.txt", "not UTF-8"),
        (b"\x89PNG\r\n", "a.txt", "true ending"),
        (CLEAN, "a.png", "not a picture"),
        (CLEAN, "a.npy", "not a whole .npy"),
        ("scene3d map format 3, seed 1\n" + CLEAN, "a.txt", "format 3.*upgrade"),
        ("scene3d map format 1, se\n" + CLEAN, "a.txt", "damaged"),
        ("\x1b[1mscene3d map format 1, seed 4\x1b[0m\n" + CLEAN, "a.txt", "damaged"),
        ("1,0\n1,7\n", "a.csv", "line 2, column 2: '7'"),
        ("1,q,1\n1,0,1\n", "a.csv", "line 1, column 2: 'q'"),
        ("1,,1\n1,0,1\n", "a.csv", "line 1, column 2: the cell is blank"),
        ("1,0,1\n1,0\n", "a.csv", "line 2: the row has 2 cells, but line 1 has 3"),
        ("+--+--+\n| |   |\n+--+--+", "a.txt", "line 2, column 3"),
        ("+--+--+\n|     |", "a.txt", "line 2: posts and rooms"),
        (MOVING_AI[:-6], "a.map", "height is given as 2, but 1 rows"),
        (MOVING_AI[:-2], "a.map", "line 6: the width is given as 4"),
        pytest.param("#" * 90_000 + "\n." * 90_000, "a.txt", "too large", id="ragged"),
        pytest.param("\n" * 500_000, "a.txt", "too many lines", id="lines"),
    ],
)
def test_a_bad_map_gets_one_line_with_the_file_and_the_cause(load, content, name, message):
    with pytest.raises(Scene3DError, match=f"{name}: .*{message}"):
        load(content, name)


def test_an_npy_file_that_claims_a_huge_size_or_holds_objects_is_refused(tmp_path):
    with (tmp_path / "huge.npy").open("wb") as file:
        np.lib.format.write_array_header_1_0(file, {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**6)})
    np.save(tmp_path / "objects.npy", np.array([[None]]))
    for name in ("huge.npy", "objects.npy"):
        with pytest.raises(Scene3DError, match="not a whole"):
            load_map(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "expected", "note"),
    [
        ("S # \n    \n # G\n", "S.#. .... .#.G", None),
        ("  S # \n      \n   # G\n", "S.#. .... .#.G", None),
        ("#####\n#S  #\n     \n#  G#\n#####\n", "##### #S..# ..... #..G# #####", None),
        ("S #\n\n# G\n", "S.# ... #.G", "line 2 is empty, and was read as a row"),
        ("+--+--+\n|S    |\n+  +  +\n\n+  +  +\n|    G|\n+--+--+\n", "##### #S..# #.#.# ..... #.#.# #..G# #####", None),
        ("#####\n#S  #\n\n#  G#\n#####\n", "##### #S..# #..G# #####", "left out the blank line above line 4"),
        ("S.#\n   \n#.G\n", "S.# #.G", "left out the blank line above line 3"),
        ("S #\n\n  #\n\n# G\n", "S.# ..# #.G", "left out the empty line after each row"),
    ],
)
def test_a_blank_line_is_a_row_where_the_map_shows_it_and_is_never_dropped_in_silence(load, text, expected, note):
    made = load(text)
    assert rows(made) == expected.split()
    assert [note in each for each in made.notes] == ([True] if note else [])


def test_two_walled_maps_with_a_line_of_blanks_between_them_are_refused(load):
    one = CLEAN.replace(".", " ")
    with pytest.raises(Scene3DError, match="several maps"):
        load(f"{one}       \n{one}")


def test_a_row_may_begin_far_to_the_right(load):
    made = load("S" + "." * 300 + "\n" + "." * 301 + "\n" + " " * 299 + ".G\n")
    assert made.goal == (2, 300)


def test_rows_of_dashes_below_a_title_are_floor(load):
    assert rows(load("My map\n-----\n-----\nS-#-G\n"))[-2:] == [".....", "S.#.G"]


def test_many_comments_before_a_stray_line_and_a_legend_are_refused(load):
    with pytest.raises(Scene3DError, match="has no meaning"):
        load(CLEAN + "\n" + "# to do  \n" * 60 + "!\n[legend]\n")


def test_a_legend_cannot_put_down_endless_things(load):
    with pytest.raises(Scene3DError, match="things into the level; the limit is"):
        load(("c" * 300 + "\n") * 300 + "[legend]\nc = [" + '"coin",' * 300 + "]\n")
