"""What holds of furniture whatever the kit, the generator and the seed."""

import gc
import subprocess
import sys
import weakref
from itertools import cycle

import numpy as np
import pytest
from support.furniture import FURNITURE, cut_off, faults, pieces, write_furnished_kit
from support.levels import level as drawn
from support.themes import instances, write_kit

import scene3d
from scene3d import Thing, Tile
from scene3d.level import Region
from scene3d.placement import Layout
from scene3d.placement.furnishing import furniture_solids

GENERATORS = "quest", "prim", "caves", "bsp", "rooms", "walker"
OUT_OF_DOORS = '[look]\nground = "#406030"\n'
REAL_KITS = [
    "Mini Arena",
    "kaykit-city",
    "kaykit-dungeon",
    "kaykit-restaurant",
    "kaykit-space-base",
    "kenney-castle",
    "kenney-furniture",
    "kenney-graveyard",
    "kenney-modular-dungeon",
    "kenney-nature",
    "kenney-tower-defense",
    "kenney-town",
    "quaternius-dungeon",
    "quaternius-sci-fi",
]


@pytest.fixture(scope="module")
def theme(tmp_path_factory):
    return scene3d.load_theme(write_furnished_kit(tmp_path_factory.mktemp("kit")))


def assert_sound(theme, seed, generators=GENERATORS):
    for generator in generators:
        level = scene3d.generate(generator, width=23, height=19, seed=seed)
        assert pieces(level, theme), generator
        assert faults(level, theme) == {}, generator


@pytest.mark.parametrize("walls", ["blocks", "panels", "joined", "straights"])
@pytest.mark.parametrize(
    ("amount", "look"), [(1, ""), (3, ""), (2, OUT_OF_DOORS)], ids=["usual", "crowded", "outdoors"]
)
def test_nothing_overlaps_floats_is_in_a_wall_or_bars_the_way(tmp_path, walls, amount, look):
    assert_sound(scene3d.load_theme(write_furnished_kit(tmp_path, walls, look), furniture=amount), seed=amount)


@pytest.mark.parametrize("name", ["dungeon", "hedge", "station"])
def test_the_built_in_themes_are_sound(name):
    assert_sound(scene3d.load_theme(name, furniture=2), seed=4, generators=GENERATORS[:3])


@pytest.mark.parametrize("kit", REAL_KITS)
def test_real_kits_are_sound(real_data, kit):
    assert_sound(scene3d.load_theme(real_data / "kits" / kit), seed=5, generators=GENERATORS[:3])


def test_a_room_too_large_for_one_go_is_sound(theme):
    level = scene3d.Level(np.pad(np.zeros((23, 40), int), 1, constant_values=1), start=(1, 1), goal=(23, 40))
    assert len({(row // 8, col // 8) for row, col in (piece.cell for piece in pieces(level, theme))}) > 10
    assert faults(level, theme) == {}


def test_the_check_for_reach_can_fail(theme, monkeypatch):
    level = drawn("""
        #####
        #S.G#
        #####
    """)
    across = np.array([[(-0.1, 0, -1.0), (0.1, 1, 1.0)]])
    monkeypatch.setattr("support.furniture.furniture_solids", lambda *_: across)
    assert [1, 3] in cut_off(level, theme)


@pytest.mark.parametrize("generator", ["quest", "prim", "caves"])
def test_a_region_holds_what_the_whole_level_has_there(theme, generator):
    whole = instances(scene3d.generate(generator, width=75, height=41, seed=2), theme, role="furniture")
    again = scene3d.generate(generator, width=75, height=41, seed=2)  # so that nothing is remembered
    assert whole
    for region in reversed(list(again.region.split(13))):
        expected = {row for row in whole if region.contains(Region.around(row[2:4]))}
        assert instances(again, theme, region, "furniture") == expected


def test_a_large_level_is_the_same_in_one_piece(theme):
    level, region = scene3d.generate("prim", width=201, height=201, seed=1), Region(90, 20, 131, 70)
    whole = {row for row in instances(level, theme, role="furniture") if region.contains(Region.around(row[2:4]))}
    assert whole and whole == instances(level, theme, region, "furniture")


@pytest.mark.parametrize("walls", ["blocks", "joined"])
def test_a_cell_has_every_solid_that_reaches_into_it(tmp_path, walls):
    theme = scene3d.load_theme(write_furnished_kit(tmp_path, walls))
    level = scene3d.generate("quest", width=21, height=17, seed=3)
    every, half = furniture_solids(level, theme, level.region), theme.cell_size / 2
    assert len(every) == sum(piece.prefab.is_solid for piece in pieces(level, theme)) > 0
    for cell in np.ndindex(level.height, level.width):
        middle = Layout(level, theme).to_world(cell)[::2]
        reaching = every[((every[:, 1, ::2] > middle - half) & (every[:, 0, ::2] < middle + half)).all(axis=1)]
        assert sorted(furniture_solids(level, theme, Region.around(cell)).tolist()) == sorted(reaching.tolist())


def test_an_edit_leaves_distant_furniture_as_it_was(theme):
    level = scene3d.generate("bsp", width=61, height=31, seed=1)
    corner = min(tuple(room.cells[0].tolist()) for room in level.rooms if room.bounds.left < 5)
    edited, far = level.with_tile(corner, Tile.WALL), Region(0, 30, 31, 61)
    assert instances(edited, theme, role="furniture") != instances(level, theme, role="furniture")
    assert instances(edited, theme, far, "furniture") == instances(level, theme, far, "furniture") != set()


def test_furniture_gives_way_to_things(theme):
    level = scene3d.generate("bsp", width=31, height=21, seed=1)
    cells = sorted({piece.cell for piece in pieces(level, theme)})[::3]
    crowded = level.with_things(Thing(name, cell) for name, cell in zip(cycle(["coin", "crate"]), cells))
    left = {piece.cell for piece in pieces(crowded, theme)}
    assert cells and left and left.isdisjoint(cells)
    assert faults(crowded, theme) == {}


def test_no_piece_stands_where_a_door_swings():
    level, theme = scene3d.generate("quest", seed=1), scene3d.load_theme("dungeon", furniture=3)
    low, high = (np.array([getattr(piece, end)[::2] for piece in pieces(level, theme)]) for end in ("low", "high"))
    leaves = [batch for batch in scene3d.place(level, theme) if batch.leaf]
    assert leaves
    for batch in leaves:
        for hinge in batch.positions[:, ::2]:
            gaps = np.linalg.norm(np.maximum(low - hinge, hinge - high).clip(0), axis=1)
            assert gaps.min() > np.abs(batch.prefab.bounds[:, 0]).max()


def test_the_seed_alone_decides(tmp_path):
    program = f"""
import scene3d
for batch in scene3d.place(scene3d.generate("quest", seed=9), {str(write_furnished_kit(tmp_path))!r}):
    print(batch.role, batch.prefab.name, batch.positions.tolist(), batch.yaw.tolist())"""
    first, second = (subprocess.check_output([sys.executable, "-R", "-c", program], text=True) for _ in range(2))
    assert "furniture" in first and first == second


ROAD_AND_BROOK = """floor = [
    { model = "tile.obj" }, { model = "tile.obj", joins = ["north", "south"] }, { model = "tile.obj", on = "brook" }
]"""


@pytest.mark.parametrize("floors", ['floor = [{ model = "tile.obj" }]', ROAD_AND_BROOK])
def test_what_is_remembered_keeps_neither_a_level_nor_a_theme_alive(tmp_path, floors):
    file = write_furnished_kit(tmp_path) / "theme.toml"
    file.write_text(file.read_text().replace('floor = [{ model = "tile.obj" }]', floors))
    level, theme = scene3d.generate("quest", seed=1), scene3d.load_theme(tmp_path)
    assert pieces(level, theme)
    references = weakref.ref(level), weakref.ref(theme)
    del level, theme
    gc.collect()
    assert [reference() for reference in references] == [None, None]


def test_a_kit_with_small_floor_tiles_and_no_wall_gets_cells_that_suit_its_furniture(tmp_path):
    tile = [((-0.5, -0.05, -0.5), (0.5, 0, 0.5))]
    theme = scene3d.load_theme(write_kit(tmp_path, {"floor": tile} | {it: FURNITURE[it] for it in ("table", "chair")}))
    [table] = {piece.prefab for piece in pieces(scene3d.generate("quest", seed=1), theme) if piece.name == "table"}
    assert 0.4 < table.size[1] / theme.person_height < 0.6


def test_a_large_lamp_under_the_ceiling_blocks_nobody(tmp_path):
    models = FURNITURE | {"lamp_ceiling": [((-0.6, 0, -0.6), (0.6, 0.7, 0.6))]}
    kit = write_furnished_kit(tmp_path, models=models, lamp_ceiling='"light"')
    (kit / "ceiling").mkdir()
    (kit / "ceiling" / "slab.obj").write_bytes((kit / "tile.obj").read_bytes())
    level, theme = scene3d.generate("quest", width=21, height=17, seed=1), scene3d.load_theme(kit)
    assert any(piece.name == "lamp_ceiling" for piece in pieces(level, theme)) and faults(level, theme) == {}
