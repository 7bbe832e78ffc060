"""Maps of several storeys: typed, saved and loaded again."""

import json
from textwrap import dedent

import pytest

from scene3d import Building, Level, Scene3DError, generate, load_map
from scene3d.cli import main

GROUND = """
    #######
    #S.<<.#
    #T....#
    #######
"""
FIRST = """
    #######
    #G....#
    #T....#
    #######
"""


@pytest.fixture
def typed(tmp_path):
    def load(*parts, **keywords):
        (tmp_path / "house.txt").write_text("\n".join(dedent(part).strip("\n") for part in parts) + "\n", "utf-8")
        return load_map(tmp_path / "house.txt", **keywords)

    return load


def essence(building):
    storeys = [
        (it.tiles.tolist(), list(it.things), it.seed, [(room.kind, room.cells.tolist()) for room in it.rooms])
        for it in building.storeys
    ]
    return storeys, building.flights, building.start, building.goal


@pytest.mark.parametrize(
    "parts",
    [
        ("storey 0", GROUND, "storey 1", FIRST),
        ("[Storey 2]", FIRST, "", "[Storey 1]", GROUND),
        (GROUND, "", FIRST),
    ],
)
def test_storeys_are_typed_one_under_another_and_share_a_legend(typed, parts):
    house = typed(*parts, "[legend]", 'T = "barrel"')
    [flight] = house.flights
    assert (flight.cells, flight.landing) == ([(1, 3), (1, 4)], (1, 5))
    assert (house.start, house.goal) == ((0, 1, 1), (1, 1, 1))
    assert [[thing.name for thing in storey.things.at((2, 1))] for storey in house.storeys] == [["barrel"]] * 2
    assert house.solution[-1].tolist() == [1, 1, 1]


def test_an_error_names_the_storey_and_the_line(typed):
    with pytest.raises(Scene3DError, match=r"house.txt: .*stairs at 1,3 on storey 0 lead into a wall at .* storey 1"):
        typed("storey 0", GROUND, "storey 1", FIRST.replace("....#", ".####"), legend={"T": "table"})
    with pytest.raises(Scene3DError, match=r"storey 1: .*line 8"):
        typed("storey 0", GROUND, "storey 1", FIRST.replace("G..", "G.\N{SNOWMAN}"), legend={"T": "table"})
    with pytest.raises(Scene3DError, match="same number"):
        typed("storey 1", GROUND, "storey 1", FIRST)


def test_one_heading_is_one_level(typed):
    assert isinstance(typed("storey 0", FIRST, legend={"T": "table"}), Level)


@pytest.mark.parametrize("ending", [".txt", ".json", ".tmx"])
@pytest.mark.parametrize("name", ["quest", "prim", "caves"])
def test_a_building_is_saved_and_loaded_whole(tmp_path, name, ending):
    building = generate(name, seed=5, storeys=3)
    building.save(tmp_path / f"tower{ending}", route=ending != ".tmx")
    loaded = load_map(tmp_path / f"tower{ending}")
    assert isinstance(loaded, Building) and not loaded.notes
    assert essence(loaded) == essence(building)
    assert essence(load_map(loaded.source, seed=loaded.seed)) == essence(building)


def test_a_format_for_one_storey_is_refused(tmp_path):
    with pytest.raises(Scene3DError, match="only one storey"):
        generate(seed=1, storeys=2).save(tmp_path / "tower.png")
    assert not list(tmp_path.iterdir())


def test_generate_reports_on_a_building(capsys):
    assert main(["generate", "quest", "--seed", "7", "--set", "storeys=3", "--json"]) == 0
    report, building = json.loads(capsys.readouterr().out), generate("quest", seed=7, storeys=3)
    assert (report["goal"], report["solution_length"]) == (list(building.goal), len(building.solution) - 1)
    assert [flight["storey"] for flight in report["stairs"]] == [0, 1]
    assert [len(storey["things"]) for storey in report["storeys"]] == [len(it.things) for it in building.storeys]


ROOM = "#######\n#.....#\n#.....#\n#######\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{ROOM}\nstorey 1\n{ROOM}", "the first map has no heading"),
        (f'[legend]\nT = "table"\nstorey 0\n{ROOM}storey 1\n{ROOM}', "put it below the rows"),
        (f"{ROOM}\n{ROOM}", 'a heading such as "storey 0"'),
    ],
)
def test_a_missing_heading_is_asked_for(tmp_path, text, message):
    (tmp_path / "house.txt").write_text(text)
    with pytest.raises(Scene3DError, match=message):
        load_map(tmp_path / "house.txt")


def test_hundreds_of_flights_on_one_storey_are_refused(load):
    lane = ".<..." * 30 + "\n" + "." * 150 + "\n"
    with pytest.raises(Scene3DError, match="storey 0 has over 200 flights"):
        load("storey 0\n" + lane * 8 + "storey 1\n" + lane.replace("<", ".") * 8)


def test_a_legends_sign_is_noted_only_if_no_storey_has_it(load):
    text = f"storey 0{GROUND}storey 1{FIRST.replace('T', 'U')}"
    [note] = load(text, legend={"T": "table", "U": "urn", "V": "vase"}).notes
    assert "the map has no 'V', which" in note
