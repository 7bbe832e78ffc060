"""Tiled's maps, in and out."""

import base64
import gzip
import json
import os
import shutil
import subprocess
import sys
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest
import zstandard
from PIL import Image
from support.levels import facts, level, room_facts, rows, said, tile_rows
from support.memory import memory_for

from scene3d import Scene3DError, Thing, generate, load_map, load_theme
from scene3d.cli import main
from scene3d.themes.library import library_of

FLIPPED = 0xA0000000
WALLS = [5, 5, 5 | FLIPPED, 5, 0, 0, 0, 6, 5, 5, 5, 5]
ROWS = ["####", "...#", "####"]
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def tmx(*parts):
    return f'<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">{"".join(parts)}</map>'


def layer(numbers=WALLS, name="Walls", data=None, inside=""):
    data = data or f'<data encoding="csv">{",".join(map(str, numbers))}</data>'
    return f'<layer name="{name}" width="4" height="3">{inside}{data}</layer>'


def objects(*attributes, name="Things"):
    return f'<objectgroup name="{name}">{"".join(f"<object {each}/>" for each in attributes)}</objectgroup>'


def packed(compression, numbers=WALLS):
    return base64.b64encode(PACKERS[compression](np.array(numbers, "<u4").tobytes())).decode()


SOLID = '<properties><property name="collides" type="bool" value="true"/></properties>'
TILESET = f'<tileset firstgid="1"><tile id="4">{SOLID}</tile><tile id="5" class="wall"/></tileset>'
GROUND = [number or 1 for number in WALLS]


@pytest.mark.parametrize(
    "parts",
    [
        [layer()],
        *([layer(data=f'<data encoding="base64" compression="{way}">{packed(way)}</data>')] for way in PACKERS),
        [layer(data="<data>" + "".join(f'<tile gid="{number}"/>' for number in WALLS) + "</data>")],
        ['<tileset firstgid="1" source="missing.tsx"/>', layer(name="Tile Layer 1")],
        [layer([1] * 12, "Ground"), '<group name="Collision">', layer(name="a"), "</group>", layer([9] * 12, "Fog")],
        [layer([1] * 12, "one"), layer(name="two")],
        [layer(name="Trees", inside=SOLID), layer([0, 0, 0, 0, 7] + [0] * 7, "Flowers")],
        [TILESET, layer(GROUND, "Ground")],
        [objects(*(f'x="{x}" y="{y}" width="64" height="16"' for x, y in ((0, 0), (48, 16), (0, 32))), name="Solids")],
    ],
)
def test_walls_are_found_in_any_encoding_by_layer_class_or_property(load, parts):
    assert tile_rows(load(tmx(*parts), "a.tmx")) == ROWS


@pytest.mark.parametrize(
    "data", [{"data": WALLS}, {"data": packed("zlib"), "encoding": "base64", "compression": "zlib"}]
)
def test_an_infinite_json_map_is_cut_to_its_tiles(load, data):
    blank = data | {"data": packed("zlib", [0] * 12) if "encoding" in data else [0] * 12}
    chunks = [each | {"x": x, "y": -3, "width": 4, "height": 3} for x, each in ((-4, data), (0, blank))]
    things = {"type": "objectgroup", "objects": [{"name": "Player", "x": -40, "y": -24}]}
    walls = data | {"type": "tilelayer", "name": "Walls", "data": None, "chunks": chunks}
    made = load(json.dumps({"tilewidth": 16, "tileheight": 16, "layers": [walls, things]}), "a.tmj")
    assert (tile_rows(made), made.start) == (ROWS, (1, 1))


@pytest.mark.parametrize("name", ["Tile Layer 1", "Maze", "Ground"])
def test_where_only_numbers_differ_a_legend_is_asked_for(load, name):
    text = tmx(layer(GROUND, name), layer([0] * 12, "Unused"))
    with pytest.raises(Scene3DError, match=r"--legend 5=wall --legend 1=floor"):
        load(text, "a.tmx")
    assert tile_rows(load(text, "a.tmx", legend={1: "floor", 5: "wall", 6: "wall"})) == ROWS


def test_properties_that_are_meant_for_another_game_are_left_out_with_a_note(load):
    urn = '<object type="urn" x="1" y="17"><properties><property name="scale" value="big"/></properties></object>'
    made = load(tmx(layer(), f"<objectgroup>{urn}</objectgroup>"), "a.tmx")
    assert made.things == [Thing("urn", (1, 0))] and "properties of 'urn'" in made.notes[0]


def test_objects_become_things_ends_and_kinds_of_room(load):
    listed = objects(
        'type="spawn" x="1" y="1"',
        'name="Exit" x="48" y="32" width="16" height="16"',
        'type="chair" gid="9" x="16" y="16" width="16" height="16" rotation="90"',
        'type="room" name="library" x="0" y="0" width="64" height="48"',
        'name="ghost" x="900" y="0"',
    )
    made = load(tmx(listed), "a.tmx")
    assert (made.start, made.goal, made.things) == ((0, 0), (2, 3), [Thing("chair", (1, 1), "west")])
    assert made.rooms[0].kind == "library" and "'ghost'" in said(made)


def test_a_door_opens_the_wall_that_it_is_dropped_on(load):
    assert tile_rows(load(tmx(layer(), objects('type="door" x="56" y="24"')), "a.tmx"))[1] == "...."


def test_tilesets_and_templates_are_read_only_inside_the_maps_folder(tmp_path):
    (tmp_path / "maps").mkdir()
    for folder in tmp_path, tmp_path / "maps":
        (folder / "set.tsx").write_text('<tileset><tile id="5" type="floor"/></tileset>')
        (folder / "a.tx").write_text('<template><object type="urn"/></template>')
    for prefix, row, name in ("", "....", "urn"), ("../", "...#", "a"), (f"{tmp_path}/", "...#", "a"):
        parts = (
            f'<tileset firstgid="1" source="{prefix}set.tsx"/>',
            layer(),
            objects(f'template="{prefix}a.tx" x="1" y="17"'),
        )
        (tmp_path / "maps/a.tmx").write_text(tmx(*parts), "utf-8")
        made = load_map(tmp_path / "maps/a.tmx")
        assert (tile_rows(made)[1], made.things[0].name, "outside" in made.notes[0]) == (row, name, bool(prefix))


@pytest.mark.parametrize(
    "template",
    [
        '<template><tileset firstgid="1" source="set.tsj"/><object gid="2" name="a" rotation="90"/></template>',
        '{"tileset": {"firstgid": 1, "source": "set.tsj"}, "object": {"gid": 2, "name": "a", "rotation": 90}}',
    ],
    ids=["XML", "JSON"],
)
def test_an_object_takes_its_tile_from_a_template_of_either_form(load, tmp_path, template):
    (tmp_path / "a.tx").write_text(template)
    (tmp_path / "set.tsj").write_text('{"tiles": {"1": {"type": "urn"}}, "tileproperties": {"1": {"lit": true}}}')
    parts = '<tileset firstgid="20" source="set.tsj"/>', layer(), objects('template="a.tx" name="b" x="16" y="16"')
    [thing] = load(tmx(*parts), "a.tmx").things
    assert (thing.name, thing.cell, thing.facing, thing.properties) == (
        "urn",
        (1, 1),
        "west",
        {"lit": True, "name": "b"},
    )


def test_what_only_says_how_a_map_looks_cannot_stop_it(load):
    tileset = '<tileset firstgid="1"><image source="a.png"/><wangsets><wangset name="old"/></wangsets></tileset>'
    color = '<properties><property name="tint" type="color" value=""/></properties>'
    unpainted = layer(name="New", data='<data encoding="csv"/>')
    assert tile_rows(load(tmx(tileset, '<imagelayer name="Sky"/>', layer(inside=color), unpainted), "a.tmx")) == ROWS


def test_other_maps_load_without_the_library_for_tiled(tmp_path):
    program = "import sys, scene3d; scene3d.generate().save('a.tmx'); scene3d.load_map('a.txt'); print(*sys.modules)"
    (tmp_path / "a.txt").write_text("S.G")
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).split()
    assert "scene3d.maps.formats" in loaded and "pytiled_parser" not in loaded


def test_a_link_does_not_lead_out_of_the_maps_folder(tmp_path, link):
    (tmp_path / "maps").mkdir()
    (tmp_path / "set.tsx").write_text('<tileset><tile id="5" type="floor"/></tileset>')
    link(tmp_path / "maps/set.tsx", "../set.tsx")
    (tmp_path / "maps/a.tmx").write_text(tmx('<tileset firstgid="1" source="set.tsx"/>', layer()))
    assert tile_rows(load_map(tmp_path / "maps/a.tmx")) == ROWS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE map [<!ENTITY a "b">]>' + tmx(layer(name="&a;")), "entities"),
        (tmx("<group>" * 99, "</group>" * 99), "nested"),
        (tmx(layer(WALLS[1:])), "does not hold the 12 tiles"),
        (tmx(layer()).replace('"4"', '"90000"').replace('"3"', '"90000"'), "the limit"),
        (tmx(layer()).replace("orthogonal", "hexagonal"), "hexagonal"),
        (tmx(layer(), objects('name="a" x="nan" y="0"')), "damaged"),
    ],
    ids=lambda value: value[:20],
)  # fmt: skip
def test_a_bad_tiled_map_is_refused(load, text, message):
    with pytest.raises(Scene3DError, match=message):
        load(text, "a.tmx")


@pytest.mark.parametrize("way", ["zlib", "gzip", "zstd"])
def test_a_layer_does_not_unpack_past_its_size(load, way):
    data = packed(way, np.zeros(2**23, np.uint32))

    def refuse():
        with pytest.raises(Scene3DError, match="12 tiles"):
            load(tmx(layer(data=f'<data encoding="base64" compression="{way}">{data}</data>')), "a.tmx")

    most, _ = memory_for(refuse)
    assert most < 2**23


def furnished(load):
    return load(
        "scene3d map format 2, seed 9223372036854775807\n##W###~\n#S.T.#~\n#b,rk##\n#..G.D.\n#######\n[legend]\n"
        'W = { wall = "a<b" }\n"," = { floor = "grate" }\nb = { bare = true }\nr = { room = "den" }\n'
        'k = [{ thing = "key", key = "&" }, { thing = "start", facing = "south" }]\nD = { thing = "door", key = "&" }\n'
        'T = { thing = "urn", facing = "east", offset = [0.1, 0, 0], scale = 2, lit = true, n = [1], say = "\\u0001" }'
    )


def test_a_saved_map_loads_as_the_same_level(load, tmp_path):
    for made in furnished(load), generate("quest", seed=3), generate("bsp", seed=1), level("S.~ #.G"):
        made.save(tmp_path / "a.tmx")
        again = load_map(tmp_path / "a.tmx")
        assert (facts(again), room_facts(again), again.notes) == (facts(made), room_facts(made), ())


def test_the_tileset_replaces_no_picture_of_the_users(tmp_path):
    Image.new("1", (1, 1)).save(tmp_path / "a.tileset.png")
    with pytest.raises(Scene3DError, match="would be replaced"):
        level("S.G").save(tmp_path / "a.tmx")
    assert not (tmp_path / "a.tmx").exists()


def test_each_tile_of_a_theme_has_a_picture_and_a_name_that_finds_its_model(tmp_path, opengl, capsys):
    assert main(["generate", "--seed", "1", "-o", str(tmp_path / "a.tmx"), "--theme", "classic"]) == 0
    assert "give the same --theme" in capsys.readouterr().err
    library, atlas = library_of(load_theme("classic")), Image.open(tmp_path / "a.tileset.png")
    walls = ElementTree.parse(tmp_path / "a.tmx").findall("tileset/tile/properties/property[@name='wall']/../..")
    assert len(walls) > 1
    for tile in walls:
        y, x = (96 * place for place in divmod(int(tile.get("id")), 8))
        assert library.wall(tile.find("properties/property").get("value"), None)
        assert len(atlas.crop((x, y, x + 96, y + 60)).getcolors(9999)) > 100


@pytest.mark.linux_only("runs Tiled itself")
def test_tiled_reads_what_we_write_and_we_read_what_it_writes(load, tmp_path):
    if not shutil.which("tiled"):
        pytest.skip("needs Tiled")
    (made := furnished(load)).save(tmp_path / "a.tmx")
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": str(tmp_path)}
    for form, name in ("tmx", "b.tmx"), ("json", "b.tmj"):
        subprocess.run(["tiled", "--export-map", form, "a.tmx", name], cwd=tmp_path, env=environment, check=True)
        again = load_map(tmp_path / name)
        assert (facts(again), rows(again)) == (facts(made), rows(made))
