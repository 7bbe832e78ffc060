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


def test_a_diorama_shows_a_partition_cut_down(theme):
    level = drawn(HALL)
    shown = Diorama(level, theme, level.rooms[0]).furniture(level.region)
    [height] = [batch.prefab.size[1] for batch in shown if batch.prefab.name == "partition"]
    assert 0.3 * theme.wall_height < height < theme.eye_height


def test_walls_that_are_blocks_make_no_partitions(tmp_path):
    theme = scene3d.load_theme(write_furnished_kit(tmp_path, "blocks", SUITE))
    assert named(drawn(HALL), theme, "bed") and not named(drawn(HALL), theme, "partition")


def test_a_wall_with_a_deep_skirt_makes_no_partitions(tmp_path):
    kit = write_furnished_kit(tmp_path, "panels", SUITE)
    write_kit(kit, {"panel": [*block(1.5, 3, 0.1), *block(1.5, 0.8, 1.2)]})
    theme = scene3d.load_theme(kit)
    assert named(drawn(HALL), theme, "bed") and not named(drawn(HALL), theme, "partition")


def test_partitions_with_nothing_to_part_get_a_note(tmp_path):
    tables = "[uses.suite]\nholds = { bed = 1 }\npartitions = true"
    [note] = scene3d.load_theme(write_furnished_kit(tmp_path, "panels", tables)).notes
    assert "partitions in [uses.suite] has no effect" in note


@pytest.mark.parametrize(("partitions", "has_a_bed"), [("true", True), ("false", False)])
def test_a_private_zone_is_furnished_only_behind_a_partition(tmp_path, partitions, has_a_bed):
    tables = SUITE.replace("[uses.sleeping]", "[uses.sleeping]\nprivate = true")
    tables = tables.replace("partitions = true", f"partitions = {partitions}")
    theme, level = scene3d.load_theme(write_furnished_kit(tmp_path, "panels", tables)), drawn(HALL)
    assert named(level, theme, "bathtub") and bool(named(level, theme, "bed")) == has_a_bed
