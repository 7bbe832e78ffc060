"""A large room is parted into bays, each with a use of its own."""

import numpy as np
import pytest
from support.furniture import block, faults, pieces, rooms_table, write_furnished_kit
from support.levels import level as drawn
from support.themes import write_kit

import scene3d
from scene3d.render.diorama import Diorama

HALL = "########## #......### #......### #......### #.......SG #......### ##########"
SUITE = """
[uses.suite]
zones = ["sleeping", "washing"]
partitions = true
[uses.sleeping]
holds = { bed = 1, banners = 9 }
weight = 0
[uses.washing]
holds = { tub = 1 }
weight = 0
""" + rooms_table("suite")


@pytest.fixture(scope="module")
def theme(tmp_path_factory):
    return scene3d.load_theme(write_furnished_kit(tmp_path_factory.mktemp("kit"), "panels", SUITE))


def named(level, theme, name):
    return [piece for piece in pieces(level, theme) if piece.name == name and level.room_at(piece.cell)]


@pytest.mark.parametrize("seed", range(4))
def test_a_solid_wall_with_one_gap_stands_between_the_bays(theme, seed):
    level = drawn(HALL, seed=seed)
    walls, [bed], baths = (named(level, theme, name) for name in ("partition", "bed", "bathtub"))
    [x] = {wall.position[0] for wall in walls}
    assert len(walls) == 4 and {np.sign(bath.position[0] - x) for bath in baths} == {np.sign(x - bed.position[0])}
    assert all(wall.prefab.is_solid and wall.high[1] == pytest.approx(theme.wall_height, abs=0.02) for wall in walls)


@pytest.mark.parametrize("generator", ["quest", "bsp", "rooms"])
def test_every_bay_can_be_reached_and_nothing_is_in_a_partition(theme, generator):
    level = scene3d.generate(generator, width=31, height=25, seed=2)
    assert named(level, theme, "partition") and faults(level, theme) == {}


@pytest.mark.parametrize("seed", range(4))
def test_no_partition_parts_a_nook_into_two_slots(theme, seed):
    level = drawn("########## ###..##### #......### #.......SG #......### #......### ##########", seed=seed)
    walls = named(level, theme, "partition")
    assert walls and all(wall.cell[0] > 1 for wall in walls)


def test_a_partition_looks_the_same_from_both_sides(theme):
    [partition] = {piece.prefab for piece in named(drawn(HALL), theme, "partition")}
    points = np.concatenate([mesh.positions for mesh in partition.meshes]).round(3)
    assert set(map(tuple, points)) == set(map(tuple, points * (-1, 1, -1)))


def test_a_diorama_shows_partitions_cut_down_and_sloping_up_to_the_far_wall(theme):
    level = drawn(HALL)
    shown = Diorama(level, theme, level.rooms[0], heading=40).furniture(level.region)
    walls = [batch for batch in shown if batch.prefab.name == "partition"]
    low, sloping = sorted(walls, key=lambda batch: batch.prefab.size[1])
    assert 0.3 * theme.wall_height < low.prefab.size[1] < theme.eye_height and len(low) == 3
    points = np.concatenate([mesh.positions for mesh in sloping.prefab.meshes])
    [[_, top, north]] = sloping.positions_of(points[points[:, 1].argmax()])
    assert top > 0.9 * theme.wall_height and north == pytest.approx(2.5 * theme.cell_size, abs=0.05)


@pytest.mark.parametrize("seed", range(4))
def test_a_closet_is_walled_off_in_a_corner_that_has_no_door(tmp_path, seed):
    tables = SUITE.replace("[uses.washing]", "[uses.washing]\ncloset = true")
    theme, level = scene3d.load_theme(write_furnished_kit(tmp_path, "panels", tables)), drawn(HALL, seed=seed)
    [bath], [bed], walls = (named(level, theme, name) for name in ("bathtub", "bed", "partition"))
    assert len(walls) == 3 and all(np.abs(it.position - bath.position).max() < 2 * theme.cell_size for it in walls)
    door = [piece for piece in pieces(level, theme) if piece.name.startswith("doorcase")]
    assert len(door) == 3 and min(part.high[1] for part in door) > theme.person_height
    assert np.abs(np.subtract(bed.cell, bath.cell)).max() > 1 and faults(level, theme) == {}


def test_a_flats_bathroom_is_tiled_over_its_boards(real_data):
    theme = scene3d.load_theme(real_data / "kits" / "kenney-furniture")
    level = scene3d.generate("quest", width=61, height=51, seed=1)
    found = pieces(level, theme)
    tiled = {piece.cell for piece in found if piece.name == "tiling"}
    in_flats = [it for it in found if it.name.startswith("toilet") and len(level.room_at(it.cell).cells) > 12]
    assert len(in_flats) > 2 and all(toilet.cell in tiled for toilet in in_flats)


def test_walls_that_are_blocks_make_no_partitions(tmp_path):
    theme = scene3d.load_theme(write_furnished_kit(tmp_path, "blocks", SUITE))
    assert named(drawn(HALL), theme, "bed") and not named(drawn(HALL), theme, "partition")


def test_a_wall_with_a_deep_skirt_makes_no_partitions(tmp_path):
    kit = write_furnished_kit(tmp_path, "panels", SUITE)
    write_kit(kit, {"panel": [*block(1.5, 3, 0.1), *block(1.5, 0.8, 1.2)]})
    theme = scene3d.load_theme(kit)
    assert named(drawn(HALL), theme, "bed") and not named(drawn(HALL), theme, "partition")


@pytest.mark.parametrize(("key", "value"), [("partitions", "true"), ("bay_cells", "[4, 6]")])
def test_keys_of_bays_with_nothing_to_part_get_a_note(tmp_path, key, value):
    tables = f"[uses.suite]\nholds = {{ bed = 1 }}\n{key} = {value}"
    [note] = scene3d.load_theme(write_furnished_kit(tmp_path, "panels", tables)).notes
    assert f"{key} in [uses.suite] has no effect" in note


@pytest.mark.parametrize("value", ["0", "[0, 10]", "[9, 4]", '"six"'])
def test_a_bay_of_no_sensible_size_is_refused(tmp_path, value):
    kit = write_furnished_kit(tmp_path, "panels", SUITE.replace("partitions =", f"bay_cells = {value}\npartitions ="))
    with pytest.raises(scene3d.Scene3DError, match="bay_cells"):
        scene3d.load_theme(kit)


def test_a_diorama_shows_nothing_that_hangs_on_the_back_of_a_wall(tmp_path):
    tables = "[uses.hall]\nholds = { banners = 40 }" + rooms_table("hall")
    theme = scene3d.load_theme(write_furnished_kit(tmp_path, "panels", tables))
    level = drawn("########## #..##..### #..##..### #......### #.......SG #......### ##########")
    assert any(banner.yaw == 270 and banner.cell[1] == 5 for banner in named(level, theme, "banner"))
    shown = Diorama(level, theme, level.rooms[0], heading=40).furniture(level.region)
    assert {yaw % 360 for it in shown if it.prefab.name == "banner" for yaw in it.yaw} == {0, 90}


@pytest.mark.parametrize(("partitions", "has_a_bed"), [("true", True), ("false", False)])
def test_a_private_zone_is_furnished_only_behind_a_partition(tmp_path, partitions, has_a_bed):
    tables = SUITE.replace("[uses.sleeping]", "[uses.sleeping]\nprivate = true")
    tables = tables.replace("partitions = true", f"partitions = {partitions}")
    theme, level = scene3d.load_theme(write_furnished_kit(tmp_path, "panels", tables)), drawn(HALL)
    assert named(level, theme, "bathtub") and bool(named(level, theme, "bed")) == has_a_bed


@pytest.mark.parametrize(("cells", "has_a_bed"), [(5, True), (9, False)])
def test_a_zone_that_finds_too_little_unbroken_wall_leaves_its_bay_to_another(tmp_path, cells, has_a_bed):
    tables = SUITE.replace("[uses.sleeping]", f"[uses.sleeping]\nunbroken_wall = {cells}")
    theme, level = scene3d.load_theme(write_furnished_kit(tmp_path, "panels", tables)), drawn(HALL)
    assert (len(named(level, theme, "bed")), len(named(level, theme, "bathtub"))) == (has_a_bed, 2 - has_a_bed)
