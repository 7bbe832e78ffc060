import shutil

import numpy as np
import pytest
import trimesh
from pytest import approx
from support.gltf import glb_json
from support.levels import level, typed
from support.themes import (
    CUBE,
    PANEL,
    TILE,
    TORCH,
    distances,
    instances,
    world_triangles,
    write_kit,
    write_model,
)

import scene3d
from scene3d import Scene3DError, Thing
from scene3d.cli import main
from scene3d.scene.paths import Paths
from scene3d.scene.scene import Scene
from scene3d.scene.solids import Solids

WINDOW = [((-2, 0, -0.25), (-1, 3, 0.25)), ((1, 0, -0.25), (2, 3, 0.25))]
WINDOW += [((-1, 0, -0.25), (1, 1, 0.25)), ((-1, 2, -0.25), (1, 3, 0.25))]
WIDE = [((-2, 0, -0.25), (-1.2, 3, 0.25)), ((1.2, 0, -0.25), (2, 3, 0.25)), ((-1.2, 2.5, -0.25), (1.2, 3, 0.25))]
KIT = {
    "wall": PANEL,
    "floor": TILE,
    "wall_window": WINDOW,
    "floor_grate": [((-2, -0.2, z), (2, 0.1, z + 0.3)) for z in (-1, -0.15, 0.7)],
    "table_long": [((-3, 0, -1), (3, 1, 1))],
    "chair": [((-0.4, 0, -0.4), (0.4, 0.5, 0.4)), ((-0.4, 0.5, -0.4), (0.4, 1.2, -0.3))],
    "torch": TORCH,
}
ROOMS = "#######\n#S.#..#\n#.TW.g#\n#..D.G#\n#######\n[legend]\n"
LEGEND = 'T = "table"\nW = { wall = "wall_window" }\ng = { floor = "floor_grate" }\nD = { thing = "door", key = "red" }'
YARD = level("##### #...# #...# #S.G# #####")


@pytest.fixture(params=["folder", "zip"])
def theme(request, tmp_path):
    kit = write_kit(tmp_path / "kit", KIT)
    return scene3d.load_theme(kit if request.param == "folder" else shutil.make_archive(tmp_path / "kit", "zip", kit))


def batch_of(made, theme, name):
    [batch] = [batch for batch in scene3d.place(made, theme) if batch.things and batch.things[0].name == name]
    return batch


def test_a_name_finds_a_kits_model_or_its_kind_at_the_kits_scale(theme):
    made = YARD.with_things([Thing("table", (2, 2)), Thing("CHAIR", (1, 1), "east", offset=(0.25, 0.1, -0.5), scale=2)])
    table, chair = batch_of(made, theme, "table"), batch_of(made, theme, "CHAIR")
    assert (table.role, table.prefab.source.name, table.prefab.size) == ("thing", "table_long.obj", (6, 1, 2))
    assert (chair.prefab.size, chair.positions.tolist()) == ((1.6, 2.4, 1.6), [[-3, 0.4, 2]])
    back = chair.positions_of(max(chair.prefab.meshes[0].positions.tolist(), key=lambda point: point[1]))
    assert back[0, 0] < -3.5


@pytest.mark.parametrize("quarters", range(4))
def test_a_chair_faces_as_it_is_told_however_it_was_modelled(tmp_path, quarters):
    write_model(write_kit(tmp_path, KIT) / "chair.obj", KIT["chair"], quarters=quarters)
    chair = batch_of(YARD.with_things([Thing("chair", (2, 2), "east")]), scene3d.load_theme(tmp_path), "chair")
    points = chair.prefab.meshes[0].positions
    assert chair.positions_of(points[points[:, 1] > 1].mean(axis=0))[0, ::2] == approx([-0.35, 0], abs=0.01)


@pytest.mark.parametrize("solid", [True, False])
def test_a_solid_thing_is_in_the_way_until_it_is_removed(tmp_path, solid):
    made = YARD.with_things([Thing("chair", (3, 2), solid=solid)])
    scene = Scene(made, scene3d.load_theme(write_kit(tmp_path, KIT), furniture=0))
    for is_in_the_way in solid, False:
        assert (len(Paths(scene).between((-4, -4), (4, -4))) > 2) == is_in_the_way
        assert (Solids(scene).along((-4, 0.3, -4), (1, 0, 0))[:, 0, 0].min() < 0) == is_in_the_way
        scene.edit(YARD)


def test_with_no_facing_a_thing_has_its_back_to_a_wall(theme):
    made = YARD.with_things(Thing("chair", cell) for cell in [(1, 2), (2, 1), (2, 3), (3, 2)])
    chairs = batch_of(made, theme, "chair")
    assert np.linalg.norm(chairs.positions_of((0, 0, -4)), axis=1) == approx(0)


def test_a_picked_window_is_seen_through_and_a_grate_lies_in_the_floor(theme, tmp_path):
    made = typed(ROOMS + LEGEND, tmp_path)
    walls = world_triangles(made, theme)
    through, below = (distances(walls, np.array([-4, y, 0.1]), np.array([1.0, 0, 0]))[0] for y in (1.5, 0.5))
    assert (through, below) == approx((14, 2), abs=0.3)
    [grate] = [batch for batch in scene3d.place(made, theme, (2, 5, 3, 6)) if batch.role == "floor"]
    assert (grate.prefab.name, grate.prefab.bounds[1, 1], grate.prefab.size[::2]) == ("floor_grate", approx(0), (4, 4))
    assert grate.prefab.triangle_count >= 6 * 12


@pytest.mark.parametrize("drawn", ["##### #S.G# #####", "### #S# #.# #G# ###"])
@pytest.mark.parametrize("kit", ["panels", "blocks", "joined", "own frame", "dungeon", "hedge", "station", "classic"])
def test_a_shut_door_turns_to_fit_and_closes_the_passage(drawn, kit, tmp_path):
    kits = {
        "panels": (KIT, None),
        "blocks": ({"wall": [((-0.5, 0, -0.5), (0.5, 2, 0.5))]}, None),
        "joined": (KIT, 'wall = { model = "wall.obj", piece = "straight" }'),
        "own frame": ({**KIT, "arch": WIDE}, 'doorway = { model = "arch.obj" }'),
    }
    theme = scene3d.load_theme(write_kit(tmp_path, *kits[kit]) if kit in kits else kit)
    hall = level(drawn)
    made = hall.with_things([Thing("door", hall.route[1], facing="north")])
    triangles = world_triangles(made, theme, ("door",))
    ahead = np.array([1.0, 0, 0] if hall.width > 3 else [0, 0, 1.0])
    half = 0.85 if kit == "joined" else 0.49
    for aside in np.linspace(-half, half, 23) * theme.cell_size:
        for y in np.linspace(0.02, 0.97, 17) * theme.wall_height:
            origin = ahead[::-1] * aside - ahead * theme.cell_size + (0, y, 0)
            assert len(distances(triangles, origin, ahead)), (aside, y)


def test_theme_toml_names_the_door_the_key_and_the_coin(tmp_path):
    toml = 'door = { model = "chair.obj", opens = "slide", leaves = 2 }\nkey = { model = "torch.obj" }'
    theme = scene3d.load_theme(write_kit(tmp_path, KIT, toml + '\ncoin = { model = "table_long.obj" }'))
    made = level("###### #S..G# ######").with_things(
        [Thing("door", (1, 2)), Thing("key", (1, 3)), Thing("coin", (1, 4))]
    )
    sources = [batch.prefab.source and batch.prefab.source.stem for batch in scene3d.place(made, theme) if batch.things]
    assert sources == [None, "chair", "chair", "torch", "table_long"]
    with pytest.raises(Scene3DError, match=r"wall\.obj: has no opening"):
        scene3d.load_theme(write_kit(tmp_path, KIT, 'doorway = { model = "wall.obj" }'))


def test_props_give_way_to_things_and_to_bare_cells_and_rooms(tmp_path):
    def with_props(legend):
        made = typed(f"#########\n#S.a#...#\n#...#...#\n#......G#\n#########\n[legend]\na = {legend}", tmp_path)
        ahead = [
            batch.positions_of((0, 0, -0.1 * (batch.prefab.on == "wall")))
            for batch in scene3d.place(made, theme)
            if batch.role == "prop"
        ]
        return {(int(2.5 - z / 4), int(4.5 + x / 4)) for x, _, z in np.concatenate(ahead)}

    props = '{ model = "chair.obj", chance = 1 }, { model = "torch.obj", on = "wall", chance = 1 }'
    theme = scene3d.load_theme(write_kit(tmp_path / "kit", KIT, f"prop = [{props}]"))
    everywhere = with_props('"floor"')
    assert everywhere - with_props('"marker"') == everywhere - with_props("{ bare = true }") == {(1, 3)}
    assert everywhere - with_props('{ bare = "room" }') == {(row, col) for row in (1, 2, 3) for col in (1, 2, 3)}


def test_a_region_holds_what_the_whole_level_has_there(theme, tmp_path):
    for made in typed(ROOMS + LEGEND, tmp_path), scene3d.generate("quest", width=15, height=15, seed=1):
        parts = [instances(made, theme, region) for region in made.region.split(3)]
        assert set().union(*parts) == instances(made, theme) and sum(map(len, parts)) == len(instances(made, theme))


def test_a_map_finds_a_model_beside_it_and_none_outside_its_folder(tmp_path, capsys):
    write_model(tmp_path / "maps" / "art" / "idol.obj", CUBE)
    secret = write_model(tmp_path / "secret.obj", CUBE)
    legend = f"a = 'art/idol'\nb = '../secret.obj'\nc = '{secret}'\nd = 'guard'\nW = {{ wall = 'glass' }}"
    made = typed(f"SabcddGW\n[legend]\n{legend}", tmp_path / "maps")
    assert [batch.prefab.name for batch in scene3d.place(made, "classic") if batch.things] == ["idol"]
    assert main(["export", str(made.source), "--theme", "classic", "-o", str(tmp_path / "out.glb")]) == 0
    notes = capsys.readouterr().err
    assert '"guard", so 2 things are markers' in notes and "../secret.obj" in notes and 'no wall "glass"' in notes


def test_an_export_has_a_node_for_each_thing_and_hinged_leaves(theme, tmp_path):
    made = typed(ROOMS + LEGEND, tmp_path).with_things([Thing('a "guard"', (1, 4), "west", health=3, says=["halt"])])
    scene3d.export(made, theme, tmp_path / "level.glb")
    nodes = glb_json(tmp_path / "level.glb")["nodes"]
    by_name = {node["name"]: node for node in nodes}
    guard, door = by_name['a "guard"_r1_c4'], by_name["door_r3_c3"]
    assert (guard["extras"], guard["translation"], "mesh" in guard) == (
        {"health": 3, "says": ["halt"]},
        [4, 0, -4],
        False,
    )
    assert door["extras"] == {"key": "red"} and "mesh" in by_name["table_r2_c2"]
    assert {nodes[child]["name"] for child in by_name["thing"]["children"]} == {'a "guard"_r1_c4', "table_r2_c2"}
    [leaf] = (nodes[child] for child in door["children"])
    exported = trimesh.load(tmp_path / "level.glb", merge_primitives=True)
    matrix, geometry = exported.graph[leaf["name"]]
    corners = trimesh.transform_points(exported.geometry[geometry].vertices, matrix)
    assert abs(matrix[2, 3] - 4) == approx(np.ptp(corners[:, 2]) / 2, abs=0.05)  # its origin is on its edge
    assert corners[:, [0, 2]].mean(axis=0) == approx((0, 4), abs=0.1)
