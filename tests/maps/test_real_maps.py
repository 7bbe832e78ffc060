import json

import pytest
from support.levels import said

from scene3d import Scene3DError, Tile, load_map


@pytest.mark.parametrize(
    ("name", "width", "height", "floor", "start", "goal", "steps"),
    [
        ("pictures/tiny.png", 10, 10, 43, (0, 3), (9, 7), 15),
        ("pictures/normal.png", 41, 41, 801, (0, 3), (40, 31), 308),
        ("pictures/braid200.png", 201, 201, 20692, (0, 97), (200, 185), 596),
        ("pictures/logo.png", 289, 289, 38922, (0, 99), (288, 151), 1788),
        ("micromouse/japan2019.txt", 33, 33, 530, (31, 1), (15, 15), 150),
        ("micromouse/apec2019.txt", 33, 33, 516, (31, 1), (15, 15), 210),
    ],
)
def test_maps_that_show_their_ends(real_data, name, width, height, floor, start, goal, steps):
    level = load_map(real_data / "maps" / name)
    assert (level.width, level.height, (level.tiles == Tile.FLOOR).sum()) == (width, height, floor)
    assert (level.start, level.goal, len(level.route) - 1) == (start, goal, steps)


@pytest.mark.parametrize(
    ("name", "width", "height", "floor"),
    [
        ("micromouse/minimaze.txt", 33, 33, 711),
        ("movingai/den312d.map", 65, 81, 2445),
        ("movingai/maze-32-32-2.map", 32, 32, 666),
        ("movingai/random-32-32-20.map", 32, 32, 819),
        ("movingai/room-64-64-8.map", 64, 64, 3232),
        ("movingai/Berlin_1_256.map", 256, 256, 47540),
    ],
)
def test_maps_without_marks_are_crossed_in_their_largest_region(real_data, name, width, height, floor):
    level = load_map(real_data / "maps" / name)
    assert (level.width, level.height, (level.tiles == Tile.FLOOR).sum()) == (width, height, floor)
    assert (level.distances(level.start) >= 0).sum() > floor / 2
    assert len(level.route) > width


def test_every_typed_map_gives_its_expected_result(real_data):
    folder = real_data / "typed-maps"
    results = json.loads((folder / "expected.json").read_text("utf-8"))
    assert results
    for name, expected in results.items():
        assert expected.keys() & {"message", "note", "rows"}, name
        if "message" in expected:
            with pytest.raises(Scene3DError, match=expected["message"]):
                load_map(folder / name)
        if "note" in expected:
            assert expected["note"] in said(load_map(folder / name)), name
        if rows := expected.get("rows"):
            made = load_map(folder / name, legend=expected.get("legend"))
            assert made.tiles.tolist() == [[max(".#~".find(sign), 0) for sign in row] for row in rows], name
            for sign, (row, col) in ("S", made.start), ("G", made.goal):
                assert sign not in "".join(rows) or rows[row][col] == sign, name
            assert all(thing in [[t.name, *t.cell] for t in made.things] for thing in expected.get("things", ())), name
