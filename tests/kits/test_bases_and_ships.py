"""A base gets roads and linked modules, and a ship gets what its crew needs."""

import numpy as np
import pytest
from support.furniture import block, faults, pieces
from support.kits import HOUSE, painted, quest, whole
from support.levels import level as drawn
from support.themes import PANEL, TILE, write_kit

import scene3d
from scene3d import load_theme
from scene3d.themes import init_theme
from scene3d.themes.fitting.colors import triangle_colors
from scene3d.themes.fitting.rays import first_hits
from scene3d.themes.fitting.shape import Shape

MACHINES = {f"generator_{n}": block(0.2, 0.3 + n / 20, 0.2) for n in range(3)} | {"console": block(0.3, 1.6, 0.2)}
BASE = {"house": HOUSE, "terrain_block": block(1, 1, 1), "tunnel": block(1, 0.6, 0.4), "truck": block(0.5, 0.6, 0.25)}
BASE |= {f"rover_{n}": block(0.5, 0.6 + n / 50, 0.25) for n in range(6)}
ROAD = '[[wall]]\ncolor = "grey"\n[[floor]]\ncolor = "red"\n[[floor]]\ncolor = "red"\npaving = "blue"\n'


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return whole(tmp_path_factory.mktemp("kits") / "base", BASE | MACHINES)


def seen_from_above(prefab, x, z):
    shape = Shape(prefab.meshes)
    _, [[triangle]] = first_hits(shape.corners, 1, 1, np.array([x]), np.array([z]))
    return triangle_colors(shape)[triangle]


@pytest.mark.parametrize("joins", [["north"], ["north", "south"], ["south", "west"], ["north", "east", "west"]])
def test_paving_leaves_a_tile_by_the_sides_that_it_joins_and_by_no_other(tmp_path, joins):
    theme = load_theme(write_kit(tmp_path, {}, f"format = 2\n{ROAD}joins = {joins}"))
    [road], edge = theme.roads, 0.49 * theme.cell_size
    edges = {"north": (0.01, edge), "east": (edge, 0.01), "south": (0.01, -edge), "west": (-edge, 0.01)}
    assert {side for side, point in edges.items() if seen_from_above(road, *point).argmax() == 2} == set(joins)


def test_paving_with_no_joins_gets_a_note(tmp_path):
    [note] = load_theme(write_kit(tmp_path, {}, f"format = 2\n{ROAD}")).notes
    assert "paving" in note and "joins" in note


def test_a_tint_darkens_a_roads_verges_and_not_the_road(tmp_path):
    kit = painted(write_kit(tmp_path, {"ground": TILE, "lane": block(0.8, 0.15, 2)}), {"ground": (0, 0.8, 0)})
    with (kit / "ground.mtl").open("a") as materials:
        materials.write("newmtl water\nKd 0 0 0.8\n")
    with (kit / "ground.obj").open("a") as model:
        corners = "".join(f"v {x} 0.11 {z}\n" for x, z in ((-1, -2), (-1, 2), (1, 2), (1, -2)))
        model.write(f"\nusemtl water\n{corners}f -4 -3 -2 -1\n")
    entry = 'model = "ground.obj"\njoins = ["north", "south"]\ntint = "#808080"'
    (kit / "theme.toml").write_text(f'format = 2\n[[wall]]\ncolor = "grey"\n[[floor]]\n{entry}')
    theme = load_theme(kit)
    [road] = theme.roads
    assert seen_from_above(road, 0.01, 0.02)[2] == pytest.approx(0.8)
    assert seen_from_above(road, 0.45 * theme.cell_size, 0.02)[1] == pytest.approx(0.8 * 0.216, abs=0.01)


def test_a_base_with_trucks_gets_roads_from_door_to_door_and_init_writes_them_down(base, tmp_path):
    def paved(theme):
        batches = (batch for batch in scene3d.place(quest(), theme) if "paved" in batch.prefab.corrections)
        return {tuple(cell) for batch in batches for cell in batch.cells.tolist()}

    roads = paved(load_theme(base))
    assert all(tuple(doorway) in roads for room in quest().rooms for doorway in room.doorways.tolist())
    init_theme(tmp_path / "copy", base)
    assert paved(load_theme(tmp_path / "copy")) == roads


def test_its_modules_stand_in_pairs_with_a_tunnel_between_them(base):
    theme = load_theme(base)
    pairs = [piece.prefab for piece in pieces(quest(), theme) if piece.name == "house linked"]
    assert pairs and pairs[0].size[0] > 2 * pairs[0].size[2] and faults(quest(), theme) == {}


@pytest.mark.parametrize("seed", range(3))
def test_a_ship_of_nothing_but_machines_gets_bunks_and_tables_that_stand_soundly(tmp_path, seed):
    ship = {"wall": PANEL, "floor": TILE, "ceiling": TILE, "teleporter": block(0.5, 1, 0.5)} | MACHINES
    theme = load_theme(whole(tmp_path / "ship", ship))
    names = {piece.name for piece in pieces(quest(seed), theme)}
    assert {"bed_bunk", "table_mess"} <= names and "barrel" not in names and faults(quest(seed), theme) == {}


@pytest.mark.parametrize("seed", range(6))
def test_nothing_tall_stands_in_the_cell_before_the_start(tmp_path, seed):
    lamp = [*block(0.1, 2.6, 0.1), *block(0.4, 0.4, 0.4, 2.6)]
    tables = "format = 2\nperson_height = 2\n[passages.side]\nlast = { lamp_posts = 3 }"
    theme = load_theme(write_kit(tmp_path, {"wall": PANEL, "floor": TILE, "lamp_post": lamp}, tables))
    level = drawn("############ #S........G# ############", seed=seed)
    cells = {piece.cell for piece in pieces(level, theme) if piece.name == "lamp_post"}
    assert len(cells) >= 4 and (1, 2) not in cells


def test_no_gap_is_left_between_a_low_wall_and_the_storey_above(base):
    theme, building = load_theme(base), scene3d.generate("quest", seed=3, storeys=2)
    ground, upper = building.storeys
    tops = np.zeros(ground.tiles.shape)
    batches = [batch for batch in scene3d.place(building, theme) if batch.storey == 0]
    for batch in sorted(batches, key=lambda batch: batch.prefab.name == "pier"):
        here, (low, high) = tuple(batch.cells.T), batch.positions[:, 1] + batch.prefab.bounds[:, 1, None]
        if batch.role == "wall" or batch.prefab.name == "pier":
            tops[here] = np.where(low <= tops[here] + 0.01, high, tops[here])
    carrying = (ground.tiles == scene3d.Tile.WALL) & (upper.tiles != scene3d.Tile.EMPTY)
    assert min(wall.size[1] for wall in theme.of_role("wall")) < 0.9 * theme.wall_height
    assert tops[carrying].min() > 0.95 * theme.wall_height
