"""Stairs, stairwells, slabs and pits, as they are placed and exported."""

import numpy as np
import pytest
from support.gltf import glb_json
from support.levels import level
from support.themes import distances, instances, world_triangles, write_kit, write_model

import scene3d
from scene3d import Building, Scene3DError, Thing, generate, load_theme
from scene3d.placement import Layout
from scene3d.placement.heights import Stairway
from scene3d.themes.roles import ROLES

HALL = """
    #########
    #S......#
    #.......#
    #......G#
    #########
"""
BUILT_IN = "classic", "dungeon", "hedge", "station"
UP, DOWN = np.array([0.0, 1, 0]), np.array([0.0, -1, 0])
KIT = {"wall": [((0, 0, 0), (4, 4, 0.5))], "floor": [((0, -0.2, 0), (4, 0, 4))]}
STEPS = [((0, 0, 0.5 * step), (3, 0.4 * (step + 1), 0.5 * (step + 1))) for step in range(6)]


def house(facing="east", foot=(2, 3), *above):
    return Building([level(HALL, things=[Thing("stairs", foot, facing, length=3)]), level(HALL, things=above)])


def over(building, theme, cell, height):
    return Layout(building.storeys[0], theme).to_world(cell) + np.array([0.013, height, 0.021])


def check_treads(building, theme):
    """What is drawn is within a step of where one walks, and nothing is in the way of a head."""
    way, triangles = Stairway(building.flights[0], building.storeys[0], theme), world_triangles(building, theme, ROLES)
    for along in np.linspace(0.03, 1.1, 14) * way.length:
        x, z = way.foot + along * np.array(way.ahead) + 0.01
        above = way.rise + theme.eye_height
        drawn = above - distances(triangles, np.array([x, above, z]), DOWN)[0]
        assert drawn == pytest.approx(way.height_at(x, z), abs=0.2 * theme.eye_height)
        assert min(distances(triangles, np.array([x, drawn + 0.1, z]), UP), default=np.inf) > theme.eye_height


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_themes_own_stairs_lie_where_one_walks(name):
    theme = load_theme(name, furniture=0)
    assert theme.of_role("stairs") and theme.of_role("railing")
    check_treads(house(), theme)
    check_treads(house("west", (2, 5)), theme)


@pytest.mark.parametrize("quarters", range(4))
def test_a_kits_stairs_are_found_turned_and_fitted(tmp_path, quarters):
    write_model(tmp_path / "stairs.obj", STEPS, quarters=quarters)
    theme = load_theme(write_kit(tmp_path, KIT))
    assert [prefab.source.name for prefab in theme.of_role("stairs")] == ["stairs.obj"]
    check_treads(house(), theme)


def test_a_theme_without_stairs_gets_plain_ones_and_theme_toml_can_name_some(tmp_path):
    check_treads(house(), load_theme(write_kit(tmp_path, KIT)))
    write_kit(tmp_path, {"odd": STEPS}, 'format = 2\n[stairs]\nmodel = "odd.obj"\n')
    assert "odd" in {batch.prefab.name for batch in scene3d.place(house(), tmp_path)}
    write_kit(tmp_path, {"odd": KIT["wall"]})
    with pytest.raises(Scene3DError, match=r"odd\.obj: has no steps"):
        load_theme(tmp_path)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_stairwell_is_railed_and_lined_and_the_storeys_meet(name):
    building, theme = house(), load_theme(name, furniture=0)
    assert len(instances(building, theme, role="railing")) == 7  # three cells on each side, and the foot's end
    triangles, gap = world_triangles(building, theme, ROLES), theme.storey_height - theme.wall_height
    for height in theme.wall_height + gap * np.array([0.02, 0.5, 0.9]):
        for way in np.array([(0.0, 0, 1), (0, 0, -1), (-1, 0, 0)]):
            assert distances(triangles, over(building, theme, (2, 3), height), way)[0] < 0.53 * theme.cell_size
        assert distances(triangles, over(building, theme, (2, -1), height), np.array([1.0, 0, 0]))[0] < theme.cell_size
    assert distances(triangles, over(building, theme, (1, 6), 0.5), UP)[0] < theme.storey_height - 0.5


@pytest.mark.parametrize("name", ["dungeon", "hedge"])
def test_a_pit_is_a_hole_down_to_the_next_floor_or_into_the_dark(name):
    theme, pit = load_theme(name, furniture=0), Thing("pit", (1, 6))
    building, lone = house("east", (2, 3), pit), level(HALL, things=[pit])
    eye = over(building, theme, pit.cell, 1)
    depth = distances(world_triangles(building, theme, ROLES), eye + UP * theme.storey_height, DOWN)[0]
    assert depth == pytest.approx(1 + theme.storey_height, abs=0.1)
    assert distances(world_triangles(lone, theme, ROLES), eye, DOWN)[0] > 1 + theme.cell_size


def test_the_ceiling_goes_on_over_empty_cells_that_can_be_seen():
    gallery = level("~####### ~#S~~~G# ~#.....# ~#######")
    ceilings = {row[2:4] for row in instances(gallery, "dungeon", role="ceiling")}
    assert {(1, 3), (1, 4), (1, 5)} <= ceilings and (1, 0) not in ceilings


@pytest.mark.parametrize("name", ["dungeon", "hedge"])
def test_a_region_holds_what_the_whole_has_and_furniture_keeps_clear(name):
    building, theme = generate("quest", seed=3, storeys=3), load_theme(name, furniture=2)
    quarters = [(top, left, top + 13, left + 16) for top in (0, 13) for left in (0, 16)]
    assert set().union(*(instances(building, theme, part) for part in quarters)) == instances(building, theme)
    kept = {place for flight in building.flights for place in flight.walk}
    kept |= {(flight.storey + 1, *cell) for flight in building.flights for cell in flight.cells}
    furniture = [batch for batch in scene3d.place(building, theme) if batch.role == "furniture"]
    assert {batch.storey for batch in furniture} == {0, 1, 2}
    for batch in furniture:
        assert kept.isdisjoint((batch.storey, *cell) for cell in batch.cells.tolist())
        top = (batch.positions[:, 1] + batch.prefab.bounds[1, 1]).max()
        assert batch.storey == 2 or top < (batch.storey + 1) * theme.storey_height


def test_scenery_stands_only_on_the_top_storey(tmp_path):
    toml = 'format = 2\n[[scenery]]\nmodel = "tower.obj"\non = "wall"\nchance = 1\n'
    theme = load_theme(write_kit(tmp_path, KIT | {"tower": [((0, 0, 0), (2, 6, 2))]}, toml))
    assert {batch.storey for batch in scene3d.place(house(), theme) if batch.role == "scenery"} == {1}


def test_an_export_has_a_group_for_each_storey_and_a_ramp_for_godot(tmp_path):
    building, theme = house("east", (2, 3), Thing("door", (1, 1))), load_theme("classic")
    scene3d.export(building, theme, tmp_path / "house.glb", target="godot")
    root = glb_json(tmp_path / "house.glb")
    nodes = root["nodes"]
    tops = {nodes[index]["name"]: nodes[index] for index in root["scenes"][0]["nodes"]}
    assert list(tops) == ["start", "goal", "storey_0", "storey_1"]
    assert tops["goal"]["translation"][1] == tops["storey_1"]["translation"][1] == theme.storey_height
    children = [index for node in nodes for index in node.get("children", ())]
    assert sorted(root["scenes"][0]["nodes"] + children) == list(range(len(nodes)))
    groups = [{nodes[index]["name"]: nodes[index] for index in tops[f"storey_{n}"]["children"]} for n in (0, 1)]
    assert [len(storey["floor"]["children"]) for storey in groups] == [21, 18]
    assert nodes[groups[1]["door"]["children"][0]]["name"] == "door_r1_c1"
    [ramp] = root["meshes"][groups[0]["stairs_0-colonly"]["mesh"]]["primitives"]
    bounds = root["accessors"][ramp["attributes"]["POSITION"]]
    assert (
        bounds["max"][1] == pytest.approx(theme.storey_height)
        and bounds["max"][1] < bounds["max"][0] - bounds["min"][0]
    )
