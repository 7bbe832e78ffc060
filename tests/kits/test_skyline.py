"""What keeps a level from looking like boxes: tiers, turf, houses among cliffs, patterns and ceilings."""

import numpy as np
import pytest
from PIL import Image
from support.kits import HOUSE, TREE, WINDOW, painted, quest, whole
from support.levels import level as drawn
from support.themes import DOORWAY, PANEL, TILE, write_kit

import scene3d
from scene3d import load_theme
from scene3d.level import Region
from scene3d.themes import init_theme

BROWN, GREEN, GREY = (0.5, 0.2, 0.1), (0.1, 0.5, 0.1), (0.6, 0.65, 0.7)
ROOF = [((-2, 0, -2), (2, 0.6, 2)), ((-2, 0.6, -1), (2, 1.4, 1))]
TREES = {f"tree_{n}": [*TREE, ((-0.5, 5, -0.5), (0.5, 5.5 + n / 10, 0.5))] for n in range(3)}


def spans(batches, wanted):
    """For each cell, the lowest and the highest point of the wanted prefab that stands on it."""
    found = {}
    for batch in (batch for batch in batches if wanted(batch.prefab)):
        for cell, y in zip(batch.cells.tolist(), batch.positions[:, 1], strict=True):
            found[tuple(cell)] = tuple(y + batch.prefab.bounds[:, 1])
    return found


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    models = {"wall": PANEL, "wall_window": WINDOW, "floor": TILE, "roof": ROOF} | TREES
    return write_kit(tmp_path_factory.mktemp("kits") / "town", models)


def test_some_houses_have_an_upper_floor_and_every_roof_rests_on_what_is_under_it(town):
    theme = load_theme(town)
    batches = scene3d.place(quest(), theme)
    tiers = spans(batches, lambda prefab: prefab.on == "tier")
    roofs = spans(batches, lambda prefab: prefab.name == "roof" and prefab.role == "scenery")
    assert 0.25 < len(tiers) / len(roofs) < 0.75
    for cell, (foot, _) in roofs.items():
        assert foot == pytest.approx(tiers[cell][1] if cell in tiers else theme.wall_height, abs=0.15)
    assert [foot for foot, _ in tiers.values()] == pytest.approx([theme.wall_height] * len(tiers), abs=0.15)


def test_a_region_and_the_theme_that_init_writes_have_the_same_tiers(town, tmp_path):
    def roofs(theme, *region):
        return spans(scene3d.place(quest(), theme, *region), lambda prefab: prefab.name == "roof")

    whole, part = roofs(load_theme(town)), roofs(load_theme(town), Region(4, 5, 14, 17))
    assert len(set(part.values())) == 2 and part.items() <= whole.items()
    init_theme(tmp_path / "copy", town)
    assert roofs(load_theme(tmp_path / "copy")) == whole


def with_turf(kit, name):
    with (kit / f"{name}.mtl").open("a") as materials:
        materials.write("newmtl turf\nKd {} {} {}\n".format(*GREEN))
    with (kit / f"{name}.obj").open("a") as model:
        corners = "".join(f"v {x} 3.01 {z}\n" for x, z in ((-2, -0.25), (-2, 0.25), (2, 0.25), (2, -0.25)))
        model.write(f"\nusemtl turf\n{corners}f -4 -3 -2 -1\n")
    return kit


def test_cliffs_have_turf_on_their_edge_and_terraces_above(tmp_path):
    kit = write_kit(tmp_path / "kit", {"cliff": PANEL, "cliff_top": PANEL, "floor": TILE} | TREES)
    theme = load_theme(with_turf(painted(kit, {"cliff": BROWN, "cliff_top": BROWN, "floor": GREEN}), "cliff_top"))
    assert {wall.name for wall in theme.of_role("wall")} == {"cliff_top"}
    assert spans(scene3d.place(quest(), theme), lambda prefab: prefab.on == "tier")


def test_a_house_has_windows_to_the_outside_and_no_door_faces_another(tmp_path):
    door = [*PANEL, ((-0.6, 0, 0.25), (0.6, 2, 0.3))]
    models = {"wall": PANEL, "wall_window": WINDOW, "wall_door": door, "floor": TILE, "roof": ROOF} | TREES
    theme, level = load_theme(whole(tmp_path / "town", models)), scene3d.generate("prim", width=31, height=31, seed=2)
    assert "wall_window outside" in {core.name for core in theme.of_role("core")}
    [doors] = [
        batch for batch in scene3d.place(level, theme) if (batch.role, batch.prefab.name) == ("wall", "wall_door")
    ]
    doorsteps = doors.positions_of((0, 0, -theme.cell_size / 2))[:, ::2] / theme.cell_size
    facing = {(*step, yaw) for step, yaw in zip(doorsteps.round().tolist(), doors.yaw.tolist(), strict=True)}
    assert len(facing) > 30 and not any((x, z, (yaw + 180) % 360) in facing for x, z, yaw in facing)


def test_a_brightly_coloured_ceiling_is_rare_in_every_room(tmp_path):
    pipes = [*TILE, ((-2, -0.4, -0.5), (2, -0.2, 0.5))]
    kit = write_kit(tmp_path / "kit", {"wall": PANEL, "floor": TILE, "ceiling": TILE, "ceiling_pipes": pipes})
    theme = load_theme(painted(kit, {"ceiling": GREY, "ceiling_pipes": (0.9, 0.4, 0.0)}))
    counts = {it.prefab.name: len(it) for it in scene3d.place(quest(), theme) if it.role == "ceiling"}
    assert 0 < counts["ceiling_pipes"] < counts["ceiling"] / 4


def test_a_built_wall_keeps_its_one_height(tmp_path):
    theme = load_theme(write_kit(tmp_path / "kit", {"wall": PANEL, "floor": TILE} | TREES))
    assert {prefab.on for prefab in theme.of_role("scenery")} == {"wall", "outside"}


def test_houses_are_set_into_walls_of_land(tmp_path):
    kit = write_kit(tmp_path / "kit", {"house": HOUSE, "terrain_block": [((-1, 0, -1), (1, 1, 1))]} | TREES)
    batches = [batch for batch in scene3d.place(quest(), load_theme(kit)) if batch.role == "wall"]
    walls = {tuple(cell): batch.prefab.name for batch in batches for cell in batch.cells.tolist()}
    pairs = [{name, walls[row, col + 1]} for (row, col), name in walls.items() if (row, col + 1) in walls]
    assert {"house", "terrain_block"} in pairs and {"terrain_block"} in pairs and {"house"} not in pairs


def home(folder, stoves):
    """They differ in height, as copies count as one piece."""
    models = {f"stove_{n}": [((-0.5, 0, -0.5), (0.5, 1 + n / 50, 0.5))] for n in range(stoves)}
    return painted(write_kit(folder, {"wall": PANEL, "floor": TILE} | models), {"floor": BROWN})


def test_a_home_gets_a_ceiling_and_planks_but_a_few_models_stay_as_they_were_made(tmp_path):
    large, small = load_theme(home(tmp_path / "large", 16)), load_theme(home(tmp_path / "small", 2))
    assert large.of_role("ceiling") and not small.of_role("ceiling")
    assert "given a pattern of planks" in large.of_role("floor")[0].corrections
    assert all(mesh.material.texture is None for prefab in small.prefabs for mesh in prefab.meshes)


def test_a_pattern_shows_and_keeps_the_colour(opengl, tmp_path):
    kit = home(tmp_path / "kit", 0)

    def floor(line):
        (kit / "theme.toml").write_text(f'[[wall]]\nmodel = "wall.obj"\n[[floor]]\nmodel = "floor.obj"\n{line}')
        camera = scene3d.Camera(scene3d.Level(np.zeros((9, 9), bool)), load_theme(kit), (160, 120))
        return camera.picture(position=(0, 0), pitch=80)[30:90, 40:120].reshape(-1, 3)

    plain, planks = floor(""), floor('pattern = "planks"')
    assert planks.mean(axis=0) == pytest.approx(plain.mean(axis=0), rel=0.03)
    assert planks[:, 0].std() > plain[:, 0].std() + 1.5


@pytest.mark.parametrize("size", [(48, 32), (32, 48), (64, 32), (40, 32)])
def test_a_picture_of_any_shape_repeats_whole_on_a_floor(tmp_path, size):
    Image.new("RGB", size, "red").save(tmp_path / "boards.png")
    [floor] = load_theme("classic", floor=tmp_path / "boards.png").of_role("floor")
    repeats = np.ptp(floor.meshes[0].uvs, axis=0)
    assert repeats == pytest.approx(np.rint(repeats)) and repeats.min() == pytest.approx(1)


def named(batches, name):
    return [
        (tuple(cell), yaw)
        for it in batches
        if it.prefab.name == name
        for cell, yaw in zip(it.cells.tolist(), it.yaw, strict=True)
    ]


def placed(batches):
    return {(it.prefab.name, *position) for it in batches for position in it.positions.round(3).tolist()}


def test_gardens_part_a_towns_houses_and_the_houses_have_walls_towards_them(tmp_path):
    kit = whole(tmp_path / "town", {"wall": PANEL, "wall_window": WINDOW, "floor": TILE, "roof": ROOF} | TREES)
    theme, level = load_theme(kit), scene3d.generate("prim", width=21, height=15, seed=2)
    batches = scene3d.place(level, theme)
    gardens = spans(batches, lambda prefab: prefab.role == "wall" and prefab.style == "gardens")
    roofs = spans(batches, lambda prefab: prefab.name == "roof" and prefab.role == "scenery")
    assert gardens and not gardens.keys() & roofs.keys()
    assert len(gardens) + len(roofs) == (level.tiles == scene3d.Tile.WALL).sum()
    assert all(theme.eye_height < top < theme.wall_height for _, top in gardens.values())
    side_walls = named(batches, "wall_window outside")
    east_of_a_garden = [(row, col + 1) for row, col in gardens if (row, col + 1) in roofs]
    assert east_of_a_garden and all((house, 90) in side_walls for house in east_of_a_garden)
    init_theme(tmp_path / "copy", kit)
    copy = load_theme(tmp_path / "copy")
    assert not copy.notes and placed(scene3d.place(level, copy)) == placed(batches)


def test_turfed_walls_get_plain_shrubs_if_the_kit_has_only_trees(tmp_path):
    kit = painted(whole(tmp_path / "arena", {"wall": PANEL, "floor": TILE} | TREES), dict.fromkeys(TREES, GREEN))
    theme, level = load_theme(kit), scene3d.generate("prim", width=21, height=15, seed=2)
    shrubs = spans(scene3d.place(level, theme), lambda prefab: prefab.on == "verge")
    assert len(shrubs) > 30 and all(level.tile(cell) == scene3d.Tile.WALL for cell in shrubs)
    assert all(low < theme.wall_height < high < 1.3 * theme.wall_height for low, high in shrubs.values())
    init_theme(tmp_path / "copy", kit)
    copy = load_theme(tmp_path / "copy")
    assert not copy.notes and placed(scene3d.place(level, copy)) == placed(scene3d.place(level, theme))


@pytest.fixture(scope="module")
def gorge(tmp_path_factory):
    railings = [((x, 0.2, -2), (x + 0.2, 1, 2)) for x in (-2, 1.8)]
    bushes = {f"bush_{n}": [((-0.4, 0, -0.4), (0.4, 0.6 + n / 20, 0.4))] for n in range(6)}
    models = {"wall": PANEL, "floor": TILE, "bridge": [((-2, 0, -2), (2, 0.2, 2)), *railings]} | TREES | bushes
    return load_theme(painted(whole(tmp_path_factory.mktemp("kits") / "gorge", models), {"floor": GREEN}))


def test_a_bridge_crosses_a_corridor_from_wall_to_wall_between_its_railings(gorge):
    level = scene3d.generate("prim", width=31, height=31, seed=1)
    batches = scene3d.place(level, gorge)
    [bridge] = {batch.prefab for batch in batches if batch.prefab.on == "bridge"}
    tops = np.concatenate([mesh.positions for mesh in bridge.meshes])
    tops = tops[tops[:, 1] > bridge.bounds[1, 1] - 0.01]
    assert np.abs(tops[:, 2]).min() > 0.2 * gorge.cell_size and bridge.size[0] > gorge.cell_size
    assert bridge.bounds[0, 1] > gorge.eye_height
    trees = spans(batches, lambda prefab: prefab.on == "wall" and prefab.role == "scenery")
    bridges = named(batches, "bridge")
    assert bridges and trees
    for (row, col), yaw in bridges:
        ends = [(row + step, col) if yaw % 180 else (row, col + step) for step in (-1, 1)]
        assert [level.tile(end) for end in ends] == [scene3d.Tile.WALL] * 2 and not trees.keys() & set(ends)


@pytest.mark.parametrize("seed", range(4))
def test_a_region_has_the_bridges_undergrowth_and_outskirts_of_the_whole(gorge, seed):
    level = scene3d.generate("prim", width=31, height=21, seed=seed)
    parts = [Region(0, 0, 9 + seed, 31), Region(9 + seed, 0, 21, 14 + seed), Region(9 + seed, 14 + seed, 21, 31)]
    batches = scene3d.place(level, gorge)
    assert {"verge", "outside"} <= {batch.prefab.on for batch in batches}
    assert set().union(*(placed(scene3d.place(level, gorge, part)) for part in parts)) == placed(batches)


def test_a_blank_lawn_gets_tufts_that_are_walked_over_and_stay_on_their_tile(gorge):
    tufted = [floor for floor in gorge.of_role("floor") if "given tufts of grass" in floor.corrections]
    assert len(tufted) == 3
    for floor in tufted:
        assert 0 < floor.bounds[1, 1] < 0.2 * gorge.eye_height
        assert np.abs(floor.bounds[:, ::2]).max() == pytest.approx(gorge.cell_size / 2, rel=0.01)


def test_a_dungeon_with_no_lamp_gets_plain_torches(tmp_path):
    kit = write_kit(tmp_path / "kit", {"wall": PANEL, "floor": TILE, "wall_doorway": DOORWAY})
    [torch] = load_theme(kit).of_role("prop")
    assert torch.light and torch.on == "wall" and "flame added" in torch.corrections
    init_theme(tmp_path / "copy", kit)
    [copy] = load_theme(tmp_path / "copy").of_role("prop")
    assert (copy.size, load_theme(tmp_path / "copy").notes) == (torch.size, ())


def test_half_of_a_wide_arch_is_no_door_frame_and_a_leaf_keeps_clear_of_the_wall(tmp_path):
    lintel = ((-2, 2.5, -0.25), (2, 3, 0.25))
    jambs = [((x, 0, -0.25), (x + width, 2.5, 0.25)) for x, width in ((-2, 0.8), (-2, 0.15), (1.85, 0.15))]
    models = {"wall": PANEL, "floor": TILE, "doorway": [lintel, jambs[0]], "doorway_wide": [lintel, *jambs[1:]]}
    theme = load_theme(write_kit(tmp_path / "kit", models))
    [leaf] = theme.door.leaves
    free_edge = leaf.hinge[0] + leaf.prefab.size[0] * np.cos(np.radians(leaf.swing))
    assert theme.door.frame.name == "doorway_wide" and free_edge > -0.36 * theme.cell_size


SPIRE = [((-2, 0, -2), (2, 0.6, 2)), ((-1, 0.6, -1), (1, 3, 1))]
SAILS = [((-5, 4.5, -0.3), (5, 5.5, 0)), ((-0.5, 0, -0.3), (0.5, 10, 0)), ((-0.3, 4.7, -1.2), (0.3, 5.3, 0))]


@pytest.fixture(scope="module")
def village(tmp_path_factory):
    models = {"wall": PANEL, "wall_window": WINDOW, "floor": TILE, "roof": ROOF, "roof_point": SPIRE} | TREES
    models |= {"windmill": SAILS, "chimney": [((-0.4, 0, -0.4), (0.4, 3, 0.4))]}
    return load_theme(whole(tmp_path_factory.mktemp("kits") / "village", models))


def test_chimneys_rise_through_some_of_the_roofs(village):
    batches = scene3d.place(quest(), village)
    chimneys, roofs = (spans(batches, lambda it, name=name: it.name == name) for name in ("chimney", "roof"))
    assert 0.1 < len(chimneys) / len(roofs) < 0.5
    assert all(foot < roofs[cell][1] < top for cell, (foot, top) in chimneys.items())


def test_a_mill_stands_on_top_of_its_house_though_the_garden_walls_are_lower(village):
    assert any(wall.size[1] < 0.7 * village.wall_height for wall in village.of_role("wall"))
    [storey] = [prefab for prefab in village.of_role("scenery") if (prefab.on, prefab.style) == ("storey", "mills")]
    assert storey.bounds[0, 1] == pytest.approx(village.wall_height, rel=0.05)


def test_each_district_has_one_windmill_whose_sails_turn_over_open_floor(village):
    level = scene3d.generate("quest", width=39, height=39, seed=2)
    mills = spans(scene3d.place(level, village), lambda prefab: prefab.on == "front")
    assert sorted((row // 20, col // 20) for row, col in mills) == [(0, 0), (0, 1), (1, 0), (1, 1)]
    for (row, col), (lowest, _) in mills.items():
        assert lowest > village.wall_height and (level.tiles[row + 1, col - 1 : col + 2] == scene3d.Tile.FLOOR).all()
    parts = (scene3d.place(level, village, region) for region in level.region.split(7))
    assert mills == {cell: span for part in parts for cell, span in spans(part, lambda it: it.on == "front").items()}


def test_roofs_cross_where_two_ridges_meet_and_nowhere_along_a_straight_wall(tmp_path):
    theme = load_theme(write_kit(tmp_path / "kit", {"wall": PANEL, "floor": TILE, "roof": ROOF} | TREES))
    level = drawn("####### #S....# #.....# #....G# #######")
    roofs = named(scene3d.place(level, theme), "roof")
    axes = {cell: sorted(yaw % 180 for at, yaw in roofs if at == cell) for cell, _ in roofs}
    assert all(axes[corner] == [0, 90] for corner in [(0, 0), (0, 6), (4, 0), (4, 6)])
    assert all(axes[0, col] == [0] for col in range(1, 6)) and all(axes[row, 0] == [90] for row in range(1, 4))
    parts = [roof for region in level.region.split(3) for roof in named(scene3d.place(level, theme, region), "roof")]
    assert sorted(parts) == sorted(roofs)


def test_a_pointed_roof_stands_a_storey_above_the_houses(village):
    spires = spans(scene3d.place(quest(), village), lambda it: it.on == "corner")
    assert spires and all(foot > 1.8 * village.wall_height for foot, _ in spires.values())


def test_a_tree_in_a_villages_yard_is_small_and_stands_in_a_bed(village):
    batches = scene3d.place(quest(), village)
    trees = [batch.prefab for batch in batches if batch.role == "furniture" and batch.prefab.name in TREES]
    assert trees and all("given a bed" in tree.corrections for tree in trees)
    assert max(tree.size[1] for tree in trees) <= 1.351 * village.cell_size
