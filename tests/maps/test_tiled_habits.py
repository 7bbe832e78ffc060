"""Tiled maps whose layers and tiles could be misread."""

import json

import pytest
from support.levels import said, tile_rows

from scene3d import Scene3DError

ROOM = ["#####", "#...#", "#...#", "#####"]
GROUND = "11111 11111 11111 11111"
WALLS = "22222 20002 20002 22222"
SPOT = "00000 00300 00000 00000"


def layer(name, rows):
    return {"type": "tilelayer", "name": name, "width": 5, "height": 4, "data": list(map(int, rows.replace(" ", "")))}


def tiled(*layers, passable=()):
    tiles = [{"id": number - 1, "properties": [{"name": "collides", "value": False}]} for number in passable]
    size = {"width": 5, "height": 4, "tilewidth": 10, "tileheight": 10}
    return json.dumps(size | {"layers": layers, "tilesets": [{"firstgid": 1, "tiles": tiles}]})


@pytest.mark.parametrize(
    ("name", "row"), [("NoCollision", "#...#"), ("non-solid", "#...#"), ("not walkable", "#.#.#"), ("Solid", "#.#.#")]
)
def test_a_denial_in_a_layers_name_counts(load, name, row):
    assert tile_rows(load(tiled(layer("Walls", WALLS), layer(name, SPOT))))[1] == row


def test_a_tile_that_does_not_collide_overrules_its_layer(load):
    assert tile_rows(load(tiled(layer("Walls", "22222 20302 20002 22222"), passable=[3]))) == ROOM


def test_a_tile_that_does_not_collide_opens_no_wall_beneath_it(load):
    assert tile_rows(load(tiled(layer("Walls", WALLS), layer("Ivy", "33000 00000 00000 00000"), passable=[3]))) == ROOM


def test_a_wall_layer_in_which_no_tile_collides_stays_wall_with_a_note(load):
    level = load(tiled(layer("Walls", WALLS), passable=[2]))
    assert tile_rows(level) == ROOM
    assert "none of its tiles is solid" in level.notes[0]


@pytest.mark.parametrize(
    ("points", "rows"),
    [
        ([(15, 15), (15, 25), (35, 25)], [".....", ".#...", ".###.", "....."]),
        ([(0, 0), (50, 0), (50, 40), (0, 40), (0, 0)], ROOM),
        ([(50, 0), (50, 20)], ["....#", "....#", ".....", "....."]),
    ],
)
def test_a_polyline_keeps_every_leg(load, points, rows):
    line = {"x": 0, "y": 0, "polyline": [{"x": x, "y": y} for x, y in points]}
    shapes = {"type": "objectgroup", "name": "Collisions", "objects": [line]}
    assert tile_rows(load(tiled(layer("Ground", GROUND), shapes))) == rows


def test_a_triangle_with_two_equal_sides_is_no_rectangle(load):
    triangle = {"x": 0, "y": 0, "polygon": [{"x": x, "y": y} for x, y in ((0, 0), (40, 0), (0, 40))]}
    rows = tile_rows(
        load(tiled(layer("Ground", GROUND), {"type": "objectgroup", "name": "Walls", "objects": [triangle]}))
    )
    assert rows[0][0] == "#" and rows[3][3] == "."


def test_a_bottom_layer_with_an_outer_wall_asks_for_a_legend(load):
    text = tiled(layer("background", WALLS.replace("0", "1")), layer("items", SPOT))
    with pytest.raises(Scene3DError, match="--legend 2=wall --legend 1=floor"):
        load(text)
    assert tile_rows(load(text, legend={2: "wall", 1: "floor"})) == ROOM


def test_a_platformers_ground_is_wall_with_a_note(load):
    text = tiled(layer("Ground", "00000 00000 00100 11111"), layer("Coins", SPOT))
    level = load(text)
    assert tile_rows(level) == [".....", ".....", "..#..", "#####"]
    assert "--legend Ground=floor" in said(level)
    assert tile_rows(load(text, legend={"Ground": "floor", 1: "floor", 3: "coin"}))[3] == "....."


def test_a_passable_layer_is_floor(load):
    assert tile_rows(load(tiled(layer("Passable", "00000 01110 01110 00000"), layer("Main", WALLS)))) == ROOM


def test_a_tile_with_the_switch_door_is_a_door(load):
    document = json.loads(tiled(layer("Walls", "22322 20002 20002 22222")))
    document["tilesets"][0]["tiles"] = [{"id": 2, "properties": [{"name": "door", "value": "true"}]}]
    assert [(thing.name, thing.cell) for thing in load(json.dumps(document)).things] == [("door", (0, 2))]


def test_a_misspelt_name_in_the_legend_gets_a_note(load):
    level = load(
        tiled(layer("Walls", WALLS), layer("Water", SPOT)), legend={"Watr": "wall", "Walls": "wall", 2: "wall"}
    )
    assert any("the map has no 'Watr', which" in note for note in level.notes)


def test_several_layers_of_wall_get_a_legend_that_leaves_one_out(load):
    text = tiled(layer("Walls", "22222 22222 20002 22222"), layer("Collision", WALLS))
    assert "--legend Walls=floor --legend 0=floor" in said(load(text))
    assert tile_rows(load(text, legend={"Walls": "floor", 0: "floor"})) == ROOM


@pytest.mark.parametrize(
    ("layers", "why"),
    [
        ([layer("Walls", WALLS)] * 4001, "4,001 layers; the limit is 4000"),
        ([layer("a" * 1001, WALLS)], "over 1000 characters"),
        ([layer("Walls", WALLS) | {"properties": [{"name": str(n)} for n in range(1001)]}], "over 1000 properties"),
    ],
)
def test_what_would_be_read_over_and_over_has_a_limit(load, layers, why):
    with pytest.raises(Scene3DError, match=why):
        load(tiled(*layers))


@pytest.mark.parametrize("name", ["Tile Layer 1", "Walls"])
def test_a_nearly_full_layer_gets_the_legend_that_opens_its_floor(load, name):
    text = tiled(layer(name, "11111 15501 10551 11111"))
    assert "--legend 1=wall --legend 5=floor" in said(load(text))
    level = load(text, legend={1: "wall", 5: "floor"})
    assert tile_rows(level) == ROOM
    assert "--legend" not in said(level)


def test_things_pile_up_across_layers_until_a_wall_covers_them(load):
    def spots(first, second):
        return layer("Items", f"00000 0{first}0{second}0 00000 00000")

    layers = layer("Walls", WALLS), spots(3, 3), spots(4, 5), spots(3, 6), spots(0, 4)
    level = load(tiled(*layers), legend={3: "coin", 4: "key", 5: "wall", 6: "floor"})
    assert [(thing.name, thing.cell[1]) for thing in level.things] == [("coin", 1), ("key", 1), ("coin", 1), ("key", 3)]
