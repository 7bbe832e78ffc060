"""What is built from a whole kit: its doors, windows, pillars, styles, skyline and light."""

import json
import shutil

import numpy as np
import pytest
from support.gltf import Gltf
from support.kits import HOUSE, STEPS, WINDOW, painted, quest
from support.levels import level as drawn
from support.themes import (
    DOORWAY,
    FENCE,
    PANEL,
    TILE,
    TORCH,
    distances,
    instances,
    named,
    names,
    world_triangles,
    write_kit,
    write_model,
)

import scene3d
from scene3d import Tile, load_theme
from scene3d.cli import main
from scene3d.placement import Layout
from scene3d.themes import init_theme
from scene3d.themes.library import library_of

PILLAR = [((-0.4, 0, -0.4), (0.4, 3, 0.4))]
LEAF = [((-0.8, 0, -0.05), (0.8, 2.2, 0.05))]
PLANKS = [((x, -0.2, -2), (x + 0.9, 0.1 + 0.05 * (x % 2), 2)) for x in (-2, -1, 0, 1.1)]
TABLE = [((-1, 0.8, -0.5), (1, 0.9, 0.5)), ((-0.1, 0, -0.1), (0.1, 0.8, 0.1))]
INDOORS = {"wall": PANEL, "floor": TILE, "wall_window": WINDOW, "wall_doorway": DOORWAY, "door": LEAF}
INDOORS |= {"pillar": PILLAR, "torch_mounted": TORCH, "key": TORCH}


@pytest.fixture(scope="module")
def indoors(tmp_path_factory):
    return write_kit(tmp_path_factory.mktemp("indoors"), INDOORS)


def test_a_kits_own_door_and_key_are_the_levels(indoors):
    theme = load_theme(indoors)
    assert (theme.door.frame.name, [leaf.prefab.name for leaf in theme.door.leaves]) == ("wall_doorway", ["door"])
    assert library_of(theme).thing("key", None).source == indoors / "key.obj"


@pytest.mark.parametrize("seed", range(3))
def test_a_window_looks_outside_or_into_another_room(indoors, seed):
    level, theme = quest(seed), load_theme(indoors)
    triangles, windows = world_triangles(level, theme), instances(level, theme, role="window")
    assert len(windows) > 3
    for _, _, row, col, x, _, z, _ in windows:
        inwards = Layout(level, theme).to_world((row, col)) - (x, 0, z)
        inwards /= np.linalg.norm(inwards)
        assert not (distances(triangles, np.array([x, 1.6, z]), inwards) < theme.cell_size).any()


def test_a_window_in_an_outer_wall_has_both_its_faces(indoors):
    cells = [(row, col) for _, _, row, col, *_ in instances(quest(), load_theme(indoors), role="window")]
    assert {cells.count(cell) for cell in cells} == {2}


def test_torches_and_windows_come_in_a_rhythm_and_pillars_stand_at_corners(indoors):
    level, theme = drawn("#" * 13 + " #...........#" * 3 + " " + "#" * 13), load_theme(indoors)
    for role, cols in ("prop", [3, 6, 9]), ("window", [1, 1, 4, 4, 7, 7, 10, 10]):
        assert sorted(col for _, _, row, col, *_ in instances(level, theme, role=role) if row == 0) == cols
    corners = {(round(x / 4, 0), round(z / 4, 0)) for *_, x, _, z, _ in instances(level, theme, role="pillar")}
    assert corners == {(x, z) for x in (-6, 6) for z in (-2, 2)}


def test_floors_that_clash_change_from_room_to_room(tmp_path):
    kit = write_kit(tmp_path, {"wall": PANEL, "floor": TILE, "floor_wood": TILE})
    level, theme = quest(), load_theme(painted(kit, {"floor": (0.4, 0.4, 0.4), "floor_wood": (0.6, 0.2, 0)}))
    floors = {(row, col): name for _, name, row, col, *_ in instances(level, theme, role="floor")}
    by_room = {frozenset(floors[tuple(cell)] for cell in room.cells.tolist()) for room in level.rooms}
    assert by_room == {frozenset(["floor"]), frozenset(["floor_wood"])}


@pytest.mark.parametrize(("tile", "turns"), [(TILE, 4), (PLANKS, 1)])
def test_a_tile_is_turned_only_where_that_does_not_show(tmp_path, tile, turns):
    theme = load_theme(write_kit(tmp_path, {"wall": PANEL, "floor": tile}))
    assert len({yaw for *_, yaw in instances(quest(), theme, role="floor")}) == turns


def test_an_outdoor_kit_has_land_and_a_skyline_of_one_season(outdoors, indoors):
    level, theme = quest(), load_theme(outdoors)
    assert theme.look.ground and not load_theme(indoors).look.ground
    assert names(theme, "scenery") == {"tree_oak", "tree_pine", "cliff"}
    feet = {tree.on: tree.bounds[0, 1] for tree in theme.of_role("scenery")}
    top = theme.wall_height
    assert feet == pytest.approx({"wall": top, "tier": top, "outside": 0}, abs=0.05 * theme.wall_height)
    assert {level.tile((row, col)) for _, _, row, col, *_ in instances(level, theme, role="scenery")} == {Tile.WALL}


def test_trees_on_the_ground_stand_behind_the_outer_walls_and_never_in_a_room(outdoors):
    level, theme = quest(), load_theme(outdoors)
    outside = [batch for batch in scene3d.place(level, theme) if batch.prefab.on == "outside"]
    x, _, z = np.concatenate([batch.positions for batch in outside]).T
    rows, cols = np.floor(Layout(level, theme).to_grid(x, z)).astype(int) + 3
    assert len(rows) > 20 and set(np.pad(level.tiles, 3, constant_values=Tile.EMPTY)[rows, cols]) == {Tile.EMPTY}


def test_a_block_has_a_house_or_a_fountain_that_faces_the_way_in(city):
    levels = (drawn("####### #...### #....SG #...### #######", seed=seed) for seed in range(12))
    found = [
        [(name, yaw) for _, name, *_, yaw in instances(level, load_theme(city), role="furniture")] for level in levels
    ]
    assert set(map(tuple, found)) == {(("house", 270),), (("fountain_sidewalk", 270),)}


@pytest.mark.parametrize(("wall", "is_closed"), [(PANEL, True), (FENCE, False)])
def test_an_arch_is_set_into_a_wall_unless_it_stands_in_a_fence(tmp_path, wall, is_closed):
    arch = [((-2, 0, -0.4), (-1, 2, 0.4)), ((1, 0, -0.4), (2, 2, 0.4)), ((-1.3, 2, -0.4), (1.3, 3, 0.4))]
    toml = '[[wall]]\nmodel = "wall.obj"\n[doorway]\nmodel = "arch.obj"\n'
    frame = load_theme(
        write_kit(tmp_path, {"wall": wall, "floor": TILE, "arch": arch}, "person_height = 1.6\n" + toml)
    ).door.frame
    triangles = np.concatenate([mesh.positions[mesh.triangles] for mesh in frame.meshes])
    corner, opening = (
        distances(triangles, np.array([x, y, -3]), np.array([0, 0, 1.0])) for x, y in ((1.8, 2.7), (0.9, 1.9))
    )
    assert bool(len(corner)) == is_closed and not len(opening)


@pytest.mark.parametrize("other", ["", 'style = "b"'])
def test_a_style_keeps_to_rooms_of_its_size(tmp_path, other):
    toml = '[[floor]]\nmodel = "tiles.obj"\nstyle = "a"\nlargest_room = 9\n[[floor]]\nmodel = "floor.obj"\n' + other
    level, theme = quest(), load_theme(write_kit(tmp_path, {"wall": PANEL, "floor": TILE, "tiles": TILE}, toml))
    tiled = (
        level.room_at((row, col)) for _, name, row, col, *_ in instances(level, theme, role="floor") if name == "tiles"
    )
    sizes = [len(room.cells) for room in tiled if room]
    assert sizes and max(sizes) <= 9 < max(len(room.cells) for room in level.rooms)


def test_a_street_is_shut_by_a_low_gate_of_bars(city):
    theme = load_theme(city)
    assert len(theme.door.leaves) == 2 and theme.door.cover < 0.3 * theme.eye_height
    assert 0.7 * theme.eye_height < theme.door.frame.size[1] < theme.eye_height


def test_a_window_leaves_no_notch_in_the_top_of_its_wall(indoors):
    level, theme = quest(), load_theme(indoors)
    triangles, windows = world_triangles(level, theme), instances(level, theme, role="window")
    assert windows
    for _, _, row, col, *_ in windows:
        above = Layout(level, theme).to_world((row, col)) + np.array([0.01, 2 * theme.wall_height, 0.02])
        assert distances(triangles, above, np.array([0, -1.0, 0]))[0] < 1.1 * theme.wall_height


def test_a_floor_goes_under_the_walls_that_it_differs_from(tmp_path):
    grey, brown = (0.4, 0.4, 0.4), (0.6, 0.2, 0)
    kit = write_kit(tmp_path, {"wall": PANEL, "floor": TILE, "wall_wood": PANEL, "floor_wood": TILE})
    theme = load_theme(painted(kit, {"wall": grey, "floor": grey, "wall_wood": brown, "floor_wood": brown}))
    floors = {floor.style: floor.name for floor in theme.of_role("floor")}
    pairs = {(wall.name, floors[wall.style]) for wall in theme.of_role("wall") if wall.style}
    assert pairs == {("wall", "floor_wood"), ("wall_wood", "floor")}


def test_buildings_face_the_floor(tmp_path):
    write_model(tmp_path / "house.obj", HOUSE, quarters=1)
    level, theme = scene3d.generate("prim", width=11, height=11, seed=1), load_theme(tmp_path)
    points = np.concatenate([mesh.positions for mesh in named(theme, "house").meshes])
    assert (points[:, 2] < -0.5).sum() > 2 * (points[:, 2] > 0.5).sum()
    houses = instances(level, theme, role="wall")
    assert houses
    for _, _, row, col, *_, yaw in houses:
        floors = [step for step in STEPS.values() if level.tile((row + step[0], col + step[1])) == Tile.FLOOR]
        assert not floors or list(STEPS.values())[int(yaw / 90 + 2) % 4] in floors


def test_a_kit_of_furniture_gets_plain_rooms_in_its_own_colours(tmp_path):
    theme = load_theme(painted(write_kit(tmp_path, {"table": TABLE}), {"table": (0.6, 0.05, 0.05)}))
    for role in "wall", "floor":
        red, green, blue, _ = theme.of_role(role)[0].meshes[0].material.color
        assert red > 1.2 * max(green, blue)
    assert 0.45 < 0.9 / theme.eye_height < 0.6  # the table comes to the hip
    assert instances(quest(), theme, role="furniture")


def test_a_kit_in_one_file_is_split_and_a_copy_is_one_piece(tmp_path):
    file = Gltf()
    nodes = {"Wall": PANEL, "Wall.001": PANEL, "Floor": TILE, "Pillar": PILLAR, "Table": TABLE}
    for number, (name, boxes) in enumerate(nodes.items()):
        [mesh] = scene3d.assets.ModelReader().model(write_model(tmp_path / "parts" / "a.obj", boxes))
        file.part(
            mesh.positions * np.float32([1, 1, -1]),
            mesh.triangles,
            node={"name": name, "translation": [9 * number, 0, 0]},
        )
    (tmp_path / "kit").mkdir()
    path = file.save(tmp_path / "kit" / "all.glb")
    for theme in load_theme(path), load_theme(path.parent):
        assert sorted(piece.name for piece in theme.catalogue.pieces) == ["Floor", "Pillar", "Table", "Wall"]
        assert (names(theme, "wall"), names(theme, "floor"), theme.cell_size) == ({"Wall"}, {"Floor"}, 4)
    init_theme(tmp_path / "mine", path.parent)
    assert instances(quest(), load_theme(tmp_path / "mine")) == instances(quest(), load_theme(path))


def test_one_line_corrects_a_kind_and_a_mistyped_name_is_told(indoors, tmp_path, capsys):
    shutil.copytree(indoors, tmp_path / "kit")
    (tmp_path / "kit" / "theme.toml").write_text('[kinds]\nPillar = "statue"\npilar = "unused"\n')
    assert main(["theme", "show", str(tmp_path / "kit"), "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert {"name": "pillar", "file": "pillar.obj", "kind": "statue", "reason": "theme.toml says so"} in shown[
        "catalogue"
    ]
    assert {"wall", "window", "door"} <= (
        roles := {prefab["role"] for prefab in shown["prefabs"]}
    ) and "pillar" not in roles
    assert shown["notes"] == ['[kinds] names "pilar", which is no model here; did you mean "pillar"?']


@pytest.mark.parametrize("kit", ["indoors", "outdoors"])
def test_a_region_holds_what_the_whole_level_has_there(request, kit):
    level, theme, dice = quest(4), load_theme(request.getfixturevalue(kit)), np.random.default_rng(1)
    whole = instances(level, theme)
    for top, left in dice.integers(-2, 17, (25, 2)).tolist():
        inside = {row for row in whole if top <= row[2] < top + 3 and left <= row[3] < left + 4}
        assert instances(level, theme, (top, left, top + 3, left + 4)) == inside


def test_a_white_kit_does_not_burn_out_and_a_dark_one_is_not_murky(opengl, tmp_path):
    for shade in 1.0, 0.05:
        kit = painted(write_kit(tmp_path / str(shade), INDOORS), dict.fromkeys(INDOORS, (shade,) * 3))
        camera = scene3d.Camera(drawn("####### #.....# #.....# #######"), load_theme(kit), (160, 120))
        pixels = np.array([camera.picture(heading=heading, pitch=15)[40:] for heading in range(0, 360, 60)])
        assert (pixels.max(axis=3) >= 254).mean() < 0.01 and pixels.mean() > 0.75 * 255 * shade ** (1 / 2.2)


@pytest.mark.parametrize(
    "name",
    ["kaykit-dungeon", "kenney-town", "kenney-graveyard", "quaternius-dungeon", "kaykit-city", "kaykit-space-base"],
)
def test_the_theme_that_init_writes_gives_the_same_pictures(opengl, real_data, tmp_path, name):
    init_theme(tmp_path / name, real_data / "kits" / name)
    bare, written = (
        scene3d.snapshot(quest(), top / name, "overview", resolution=(480, 320))
        for top in (real_data / "kits", tmp_path)
    )
    assert np.array_equal(bare, written)


@pytest.mark.parametrize("unit", [1, 100, 1000])
def test_furniture_in_any_unit_furnishes(tmp_path, unit):
    write_model(tmp_path / "kit" / "table.obj", TABLE, unit=unit)
    init_theme(tmp_path / "mine", tmp_path / "kit")
    for theme in load_theme(tmp_path / "kit"), load_theme(tmp_path / "mine"):
        [tables] = [batch for batch in scene3d.place(quest(), theme) if batch.role == "furniture"]
        assert 0.45 < tables.prefab.size[1] / theme.eye_height < 0.6


def test_a_stated_scale_holds_for_a_kit_of_furniture(tmp_path):
    theme = load_theme(write_kit(tmp_path / "kit", {"table": TABLE}, "format = 2\nscale = 3"))
    [tables] = [batch for batch in scene3d.place(quest(), theme) if batch.role == "furniture"]
    assert tables.prefab.size[1] == pytest.approx(3 * 0.9) and 0.45 < tables.prefab.size[1] / theme.eye_height < 0.6


def test_a_beginning_that_all_names_share_says_nothing(tmp_path):
    plain, prefixed = ({f"{prefix}{name}": boxes for name, boxes in INDOORS.items()} for prefix in ("", "WallPack_"))
    kinds = [
        [p.kind for p in load_theme(write_kit(tmp_path / min(kit), kit)).catalogue.pieces] for kit in (plain, prefixed)
    ]
    assert kinds[0] == kinds[1] and len(set(kinds[0])) == len(INDOORS)


def test_an_arrangement_of_ones_own_finds_a_reserved_piece(tmp_path):
    rules = '[arrangements.a]\nmain = "bed"\n[uses.u]\nholds = { a = 4 }\n[rooms]\nentrance = ["u"]\n'
    level, kit = quest(), {"wall": PANEL, "floor": TILE, "bed": [((-0.6, 0, -1), (0.6, 0.6, 1))]}
    placed = instances(level, load_theme(write_kit(tmp_path, kit, rules)), role="furniture")
    assert any(level.room_at((row, col)) is level.room_at(level.start) for _, _, row, col, *_ in placed)


@pytest.mark.parametrize(("generator", "red"), [("UniGLTF-1.27", 0.216), ("another exporter", 128 / 255)])
def test_colours_are_taken_as_srgb_only_from_an_exporter_that_writes_them_so(tmp_path, generator, red):
    [mesh] = scene3d.assets.ModelReader().model(write_model(tmp_path / "a.obj", PANEL))
    file = Gltf().part(mesh.positions * np.float32([1, 1, -1]), mesh.triangles)
    file.json["asset"]["generator"] = generator
    file.json["materials"] = [{"pbrMetallicRoughness": {"baseColorFactor": [128 / 255, 77 / 255, 30 / 255, 1]}}]
    file.json["meshes"][0]["primitives"][0]["material"] = 0
    (tmp_path / "kit").mkdir()
    file.save(tmp_path / "kit" / "wall.glb")
    assert named(load_theme(tmp_path / "kit"), "wall").meshes[0].material.color[0] == pytest.approx(red, abs=0.002)


def test_the_goals_glow_does_not_burn_out_a_pale_room(opengl, tmp_path):
    kit = painted(
        write_kit(tmp_path, {"wall": PANEL, "floor": TILE}), dict.fromkeys(("wall", "floor"), (0.9, 0.9, 0.9))
    )
    pixels = scene3d.snapshot(drawn("###### #....# #S..G# #....# ######"), load_theme(kit), resolution=(320, 200))
    beside_the_beam = np.hstack([pixels[:, :130], pixels[:, 190:]])
    assert (beside_the_beam.max(axis=2) >= 254).mean() < 0.005
