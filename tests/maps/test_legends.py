"""Legends, the conventions that need none, and what is said of each guess."""

import json
import re
import shlex

import pytest
from support.levels import facts, rows, said, tile_rows

from scene3d import Scene3DError, Thing, load_map
from scene3d.cli import main
from scene3d.game.options import same_map
from scene3d.placement import start_heading

ROOM = ["######", "#S.#.#", "#...G#", "######"]


def typed(signs="#.SG", separator="", row="{}"):
    spelled = dict(zip("#.SG", signs, strict=True))
    return "\n".join(row.format(separator.join(map(spelled.get, line))) for line in ROOM)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (typed("# AB"), "a.txt"),
        (typed("10SF", ","), "a.csv"),
        (typed("#.SG", ";"), "a.csv"),
        (typed("#.SG", "\t"), "a.txt"),
        (typed(), "a.csv"),
        (typed(["X", "", "S", "E"], ","), "a.csv"),
        (typed("0 SG"), "a.txt"),
        (typed(["⬛\ufe0f", "⬜\ufe0f", "S", "G"]), "a.txt"),
        ("maze = [\n" + typed(row='    "{}",') + "\n]\nprint(maze[0], 1)", "a.py"),
        ("maze = [  # my maze\n" + typed(["'#'", "' '", "'S'", "'G'"], ", ", "[{}],") + "]", "a.py"),
        (typed(row='"{}",'), "a.txt"),
        (json.dumps(ROOM), "a.json"),
        (f"```json\n// cellar\n{json.dumps({'rows': ROOM})}\n```", "a.md"),
        (json.dumps({"name": "cellar", "maze": {"grid": list(map(list, ROOM))}}), "a.json"),
        (typed("%.PG").replace(".", " ").replace("G", "."), "a.lay"),
        ("Cellar\n" + typed() + "\n\nS is the start, and G the goal", "a.txt"),
        ("# 2\n" + typed(), "a.txt"),
        ("PEGS\n" + typed(), "a.txt"),
        (typed(row="\t{}").replace("\t", "    ", 1), "a.txt"),
    ],
)
def test_common_habits_need_no_legend(load, text, name):
    assert rows(load(text, name)) == ROOM


@pytest.mark.parametrize(
    "text",
    [
        ",0,1,2,3,4,5\n" + "\n".join(f"{number},{row}" for number, row in enumerate(typed("1000", ",").split())),
        typed(["0", "-1", "-1", "-1"], ","),
        typed(["100", "0", "0", "0"], ","),
        "// walls\nint map[4][6] = {\n" + typed("1000", ", ", "  {{{}}}, /* 1, 2 */") + "\n};",
        "const int map[] = {\n" + typed("1000", ",", "{},") + "\n};",
        "[" + typed(["1.", "0.", "0.", "0."], " ", "[{}]") + "]",
        "[" + typed("1000", ",", "[{}]").replace("\n", ",") + "]",
        json.dumps([[int(sign == "#") for sign in row] for row in ROOM], indent=2),
        "4 6\n" + typed("1000", " "),
        "4\n6\n" + typed("1000") + "\n1 1\n2 4",
        "maze = [" + typed("1000", ",", "[{}],") + "]\nsteps = [[0, 1], [1, 0], [0, -1], [-1, 0]]",
    ],
)
def test_numbers_as_programs_write_them(load, text):
    assert tile_rows(load(text)) == ["######", "#..#.#", "#....#", "######"]


def test_games_bring_their_pickups_and_headings(load, tmp_path):
    assert load("11111\n1PCE1\n11111", "a.ber").things == [Thing("coin", (1, 2))]
    pacman = load("%%%%%%%\n%P..oG%\n%%%%%%%", "a.lay")
    assert [thing.name for thing in pacman.things] == ["coin", "coin", "capsule", "ghost"]
    cub = load("R 800 600\nNO ./n.xpm\nS ./s.xpm\nF 1,2,3\n\n  1111\n111001\n1W0201\n111111", "a.cub")
    assert tile_rows(cub) == ["~~####", "###..#", "#....#", "######"] and cub.things == [Thing("barrel", (2, 3))]
    assert (cub.start, start_heading(cub)) == ((2, 1), 270)
    for ending in "txt", "json", "png", "tmx":
        cub.save(tmp_path / f"again.{ending}")
        assert start_heading(load_map(tmp_path / f"again.{ending}")) == 270


MAZE = ["#####", "#S..#", "###.#", "#G..#", "#####"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("┌───────┐\n│ S     │\n├───╴   │\n│ G     │\n└───────┘", MAZE),
        ("╔═══╗\n║S  ║\n╠═╸ ║\n║G  ║\n╚═══╝", MAZE),
        ("+----+\n|S.#.|\n|...G|\n+----+", ROOM),
        ("┌────┐\n│S # │\n│   G│\n└────┘", ROOM),
    ],
)
def test_a_line_drawing_gives_its_tiles_and_its_ends(load, text, expected):
    assert rows(load(text)) == expected


@pytest.mark.parametrize("text", ["┌───┐\n├─╴ │\n└───┘", " ___\n|_  |\n|___|", " __ __\n|__   |\n|__ __|"])
def test_a_line_drawing_with_no_marks_gives_its_tiles(load, text):
    assert tile_rows(load(text)) == ["#####", "#...#", "###.#", "#...#", "#####"]


def test_a_drawn_floor_plan_keeps_its_doorways(load):
    made = load("+---+--+\n|S  |  |\n|      |\n+---+--+")
    assert tile_rows(made) == ["########", "#...#..#", "#......#", "########"]


def test_a_line_drawing_holds_things_in_rooms_and_in_walls(load):
    made = load("+--+--+\n|S   k|\n+--+DD+\n|G    |\n+--+--+\n[legend]\nk = 'key'", legend={"D": "door"})
    assert tile_rows(made)[2] == "###.#" and made.things == [Thing("key", (1, 3)), Thing("door", (2, 3))]


def test_a_legend_picks_models_by_number_and_overrules_the_map(load):
    made = load("1,2,3\n0,0,9\n[legend]\n9 = 'urn'\n3 = 'floor'", "a.csv", legend={2: {"wall": "brick"}, "3": "wall"})
    assert tile_rows(made) == ["###", "..."] and made.things == [Thing("urn", (1, 2))]
    assert [(cell, style.wall) for cell, style in made.styles] == [((0, 1), "brick")]
    assert facts(same_map(made)) == facts(made)


@pytest.mark.parametrize("text", [typed("WRSE", ","), typed("1023", ","), typed("🧱🟩SG"), typed("=_SG")])
def test_the_legend_that_a_refusal_offers_can_be_pasted(tmp_path, capsys, text):
    (path := tmp_path / "map.txt").write_text(text, "utf-8")
    assert main(["generate", str(path)]) == 2
    [refusal] = capsys.readouterr().err.splitlines()
    assert main(["generate", str(path), *shlex.split(refusal.partition("guess is:")[2])]) == 0
    assert capsys.readouterr().out.split("\n")[1:-1] == ROOM


def test_legend_options_take_files_and_tables_and_a_later_one_wins(tmp_path, capsys):
    (tmp_path / "map.txt").write_text("SkD$G")
    (tmp_path / "signs.toml").write_text('$ = "coin"\nk = "urn"')
    options = [str(tmp_path / "signs.toml"), "k=key", 'D={ thing = "door", key = "key" }']
    assert main(["generate", str(tmp_path / "map.txt"), "--json", *(f"--legend={each}" for each in options)]) == 0
    things = json.loads(capsys.readouterr().out)["things"]
    assert [(thing["name"], thing["properties"]) for thing in things] == [
        ("key", {}),
        ("door", {"key": "key"}),
        ("coin", {}),
    ]


@pytest.mark.parametrize("option", ["W", "W=", "W={", "none.toml", "W={ key = 1 }"])
def test_a_bad_legend_option_gets_one_line(tmp_path, capsys, option):
    (tmp_path / "map.txt").write_text("S.G")
    assert main(["generate", str(tmp_path / "map.txt"), "--legend", option]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Cellar\n" + typed(), "left out line 1 as a title: 'Cellar'"),
        (typed("# AB"), "--legend A=start --legend B=goal"),
        ("#####\n#S.S#\n#####", "2 starts are marked, and the first counts: 1,1"),
        ("#####\n#S..#\n#####", "no goal is marked"),
        ("#.#\n#.#\n#.#\n#.#", "two gaps"),
        (typed("0111", ","), "inverted.*--legend 0=wall --legend 1=floor"),
        (typed("2000", ","), "no wall.*--legend 2=wall"),
        ("1,1,1,1\n1,0,2,1\n1,1,1,1", "--legend 2=goal"),
        (typed().replace("\n#...", "\n\n#..."), "blank line above line 4"),
    ],
)
def test_what_was_assumed_is_said(load, text, note):
    assert re.search(note, said(load(text)))


def test_a_plain_map_gets_no_note(load):
    assert not load(typed()).notes


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("S.urn.\n.####.\n.....G", "a.txt", "'u' has no meaning, nor have 'r', 'n'.*--legend"),
        ("# OUT #\n#.....#\n#######", "a.txt", "'O' has no meaning"),
        ("+--+--+\n|Sc   |\n+--+--+", "a.txt", "share one cell"),
        (typed() + "\n\n" + typed(), "a.txt", "several maps, from lines 1 and 6"),
        (typed() + "\nLevel two\n" + typed(), "a.txt", "several maps"),
        (typed("1000", ",") + "\n\n" + typed("1000", ","), "a.csv", "several maps"),
        ("a = [[1,0],[1,0]]\nb = [[0,1],[0,1]]", "a.py", "several arrays"),
        (b"PK\x03\x04\xff", "a.xlsx", "spreadsheet.*CSV"),
        ('{"__header__": {"fileType": "LDtk Project JSON"}}', "a.json", "LDtk.*Tiled"),
        ('<?xml version="1.0"?>\n<svg/>', "a.xml", "SVG.*PNG"),
        ("<html><body/></html>", "a.txt", "XML, but not a Tiled map"),
        ('{"name": "cellar"}', "a.json", "JSON of a kind that is not read"),
        ('[{"x": 1, "walls": [true, false]}]', "a.json", "JSON of a kind that is not read"),
        ('{"name": "cellar"', "a.json", "JSON is damaged"),
        pytest.param('{"a":' * 100 + "1" + "}" * 100, "a.json", "nested", id="deep"),
        pytest.param('{"a":' * 100_000, "a.json", "nested", id="deeper"),
    ],
)
def test_a_doubt_or_a_foreign_file_is_named(load, content, name, message):
    with pytest.raises(Scene3DError, match=message):
        load(content, name)


def test_one_page_dungeon(load):
    rects = [(0, 0, 1, 1), (1, -1, 3, 3), (4, 0, 1, 1), (5, 0, 2, 2)]
    dungeon = {
        "rects": [dict(zip("xywh", rect, strict=True), ending=rect[0] == 5) for rect in rects],
        "doors": [{"x": 0, "y": 0, "type": 3}, {"x": 4, "y": 0, "type": 4}],
        "columns": [{"x": 2, "y": 0}],
    }
    made = load(json.dumps(dungeon), "a.json")
    assert tile_rows(made) == ["~#####~~~", "##...####", "#.......#", "##...#..#", "~########"]
    assert made.things == [Thing("pillar", (2, 3), offset=(-0.5, 0, 0.5)), Thing("door", (2, 5), kind="portcullis")]
    assert (made.start, made.goal, [len(room.cells) for room in made.rooms]) == ((2, 1), (3, 7), [9, 4])
