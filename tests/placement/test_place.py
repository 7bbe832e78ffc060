"""Where prefabs stand, and that chance depends only on the seed and the cell."""

from collections import Counter

import numpy as np
import pytest
from support.levels import level as drawn
from support.themes import CUBE, PANEL, TILE, TORCH, instances, write_kit

import scene3d
from scene3d import Level, Tile, load_theme, place

DRESSED = """
wall = [{model = "wall.obj", weight = 3}, {model = "shelf.obj"}]
floor = [{model = "floor.obj"}]
ceiling = [{model = "floor.obj"}]
prop = [
    {model = "torch.obj", on = "wall", chance = 0.3},
    {model = "barrel.obj", on = "wall", chance = 0.1, offset = [0, 0, 0]},
    {model = "chest.obj", on = "dead_end", chance = 1},
    {model = "bone.obj", on = "floor", chance = 0.2, rotate = "free"},
]
"""


@pytest.fixture(scope="module")
def classic():
    return load_theme("classic")


@pytest.fixture(scope="module")
def dressed(tmp_path_factory):
    shelf = [*PANEL, ((-1, 1.7, 0.25), (1, 2, 0.7))]
    models = {"wall": PANEL, "shelf": shelf, "floor": TILE, "torch": TORCH, "barrel": CUBE, "chest": CUBE, "bone": CUBE}
    return load_theme(write_kit(tmp_path_factory.mktemp("kit"), models, DRESSED))


@pytest.fixture(scope="module")
def maze():
    return scene3d.generate("prim", width=61, height=41, seed=4)


def batches(level, theme):
    return {batch.prefab.name: batch for batch in place(level, theme) if batch.role != "ceiling"}


def faced_cells(batch):
    turn = np.radians(batch.yaw)
    return batch.cells + np.rint(np.stack([np.cos(turn), -np.sin(turn)], axis=1)).astype(int)


def test_a_ten_by_ten_level_has_its_centres_from_minus_to_plus_four_and_a_half(classic):
    placed = place(scene3d.generate("prim", width=10, height=10, seed=1), classic)
    cells, positions = (np.concatenate([getattr(batch, name) for batch in placed]) for name in ("cells", "positions"))
    assert len(cells) == 100
    assert np.array_equal(positions, np.stack([cells[:, 1] - 4.5, np.zeros(100), 4.5 - cells[:, 0]], axis=1))


def test_walls_and_floors_stand_on_their_cells_and_nothing_on_empty_ones(classic):
    found = sorted((row, col, role) for role, _, row, col, *_ in instances(drawn("#.~ ~.#"), classic))
    assert found == [(0, 0, "wall"), (0, 1, "floor"), (1, 1, "floor"), (1, 2, "wall")]


def test_variants_follow_their_weights_and_take_every_quarter_turn(maze, dressed):
    placed = batches(maze, dressed)
    assert len(placed["wall"]) / len(placed["shelf"]) == pytest.approx(3, rel=0.12)
    turns = Counter(placed["floor"].yaw.tolist())
    assert set(turns) == {0, 90, 180, 270} and min(turns.values()) > 0.2 * len(placed["floor"])


def test_the_seed_decides_the_variants(classic):
    def variants(seed):
        return instances(Level(np.eye(8, dtype=np.uint8), seed=seed), classic)

    assert variants(1) == variants(1) != variants(2)


def test_parts_of_a_level_add_up_to_the_whole(maze, dressed):
    parts = [(-5, -5, 17, 30), (-5, 30, 17, 99), (17, 0, 41, 61), (50, 70, 60, 80)]
    found = [instances(maze, dressed, region) for region in parts]
    assert set().union(*found) == instances(maze, dressed)
    assert sum(map(len, found)) == len(instances(maze, dressed))


def test_editing_a_cell_changes_only_it_and_its_neighbours(dressed):
    level = scene3d.generate("prim", width=11, height=11, seed=4)
    before = instances(level, dressed)
    for cell in np.argwhere(level.tiles < 2)[::3].tolist():
        edited = level.with_tile(tuple(cell), Tile.FLOOR if level.tile(tuple(cell)) == Tile.WALL else Tile.WALL)
        changed = np.array([row[2:4] for row in before ^ instances(edited, dressed)])
        assert np.abs(changed - cell).sum(axis=1).max() <= 1


def test_ceilings_hang_over_the_floor_at_the_walls_height(maze, dressed):
    (ceiling,) = [batch for batch in place(maze, dressed) if batch.role == "ceiling"]
    assert np.array_equal(ceiling.cells, np.argwhere(maze.tiles == Tile.FLOOR))
    assert (ceiling.positions[:, 1] == 3).all()


def test_wall_props_face_the_floor_and_keep_off_decorated_panels(maze, dressed):
    placed = batches(maze, dressed)
    assert (maze.tiles[tuple(faced_cells(placed["torch"]).T)] == Tile.FLOOR).all()
    assert len(placed["torch"]) / len(placed["wall"]) == pytest.approx(0.3, rel=0.12)
    torches, shelves = (
        {*map(tuple, np.column_stack([placed[name].cells, placed[name].yaw]))} for name in ("torch", "shelf")
    )
    assert not torches & shelves


def test_floor_props_keep_off_the_start_the_goal_and_each_other(maze, dressed):
    placed = batches(maze, dressed)
    chests, bones, barrels = (
        {*map(tuple, cells.tolist())}
        for cells in (placed["chest"].cells, placed["bone"].cells, faced_cells(placed["barrel"]))
    )
    dead_ends = {*map(tuple, maze.dead_ends.tolist())}
    assert chests == dead_ends - barrels - {maze.start, maze.goal}
    assert not bones & (dead_ends | {maze.start, maze.goal}) and maze.goal not in barrels
    assert (maze.tiles[tuple(faced_cells(placed["chest"]).T)] == Tile.FLOOR).all()
    assert len(set(placed["bone"].yaw.tolist())) > 20
