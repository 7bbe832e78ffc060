"""What is put together from a kit's parts: towers, tunnels, crags, corner houses, enclosures and bends."""

from itertools import product

import numpy as np
import pytest
from support.kits import HOUSE, TREE, painted, quest, write_curve
from support.levels import level as drawn
from support.themes import FENCE, PANEL, TILE, distances, instances, names, world_triangles, write_kit

import scene3d
from scene3d import Scene3DError, Tile, load_theme
from scene3d.level import Region
from scene3d.placement import Layout
from scene3d.render.diorama import Diorama
from scene3d.render.sampling import average_colors
from scene3d.themes import init_theme

ROOM = "####### #S....# #.....# #....G# #######"
# Enough to make a whole kit. They differ in height, as copies count as one piece.
TREES = {f"tree_{n}": [*TREE, ((-0.5, 5, -0.5), (0.5, 5.5 + n / 10, 0.5))] for n in range(14)}
ENGINES = {f"catapult_{n}": [((-3, 0, -1), (3, 2 + n / 10, 1))] for n in range(4)}
THIN_WALL = [((-2, 0, -0.15), (2, 3, 0.15))]


def block(half, height, foot=0):
    return (-half, foot, -half), (half, foot + height, half)


def kit_of(name, folder):
    models = {
        "castle": {
            "wall": [block(2, 4)],
            "tower_middle": [block(1.9, 3)],
            "tower_roof": [block(2, 0.5), block(1, 2, foot=0.5)],
        }
        | ENGINES,
        "base": {
            "house": (2 * np.array(HOUSE) * (1, 0.5, 1)).tolist(),
            "terrain_block": [block(2, 2)],
            "roof_panel": [block(1, 1.2)],
            "tunnel": [((-2, 0, -0.7), (2, 1.2, 0.7))],
        }
        | TREES,
        "city": {f"house_{n}": np.multiply(HOUSE, (2, 2 + n / 50, 2)).tolist() for n in range(3)} | {"pavement": TILE},
        "garden": {"wall": THIN_WALL, "fence": FENCE, "floor": TILE} | TREES,
    }[name]
    return write_kit(folder / name, models)


def heights(level, theme, place):
    """For each cell, the foot and the top of each piece of scenery with this `on`."""
    found = {}
    for batch in scene3d.place(level, theme):
        if batch.role == "scenery" and batch.prefab.on == place:
            for cell, y in zip(batch.cells.tolist(), batch.positions[:, 1], strict=True):
                found.setdefault(tuple(cell), []).append(tuple(y + batch.prefab.bounds[:, 1]))
    return found


@pytest.mark.parametrize("name", ["castle", "base", "city", "garden"])
def test_a_region_and_the_theme_that_init_writes_build_the_same(name, tmp_path):
    kit = kit_of(name, tmp_path)
    whole = instances(quest(), load_theme(kit))
    halves = [instances(quest(), load_theme(kit), part) for part in (Region(0, 0, 19, 11), Region(0, 11, 19, 25))]
    assert halves[0] | halves[1] == whole
    init_theme(tmp_path / "copy", kit)
    copy = load_theme(tmp_path / "copy")
    assert instances(quest(), copy) == whole and not [note for note in copy.notes if "no effect" in note]


def test_towers_of_one_and_two_storeys_are_stacked_without_a_gap(tmp_path):
    theme = load_theme(kit_of("castle", tmp_path))
    storeys, roofs = heights(quest(), theme, "storey"), heights(quest(), theme, "corner")
    assert storeys.keys() == roofs.keys() and {len(parts) for parts in storeys.values()} == {1, 2}
    for cell, roof in roofs.items():
        feet, tops = np.array(sorted(storeys[cell]) + roof).T
        assert feet == pytest.approx([theme.wall_height, *tops[:-1]], abs=0.1)


def test_engines_stand_clear_of_the_outer_walls(tmp_path):
    level, theme = drawn(" ".join(["#" * 40, "#S" + "." * 36 + "G#", "#" * 40])), load_theme(kit_of("castle", tmp_path))
    outside = [batch for batch in scene3d.place(level, theme) if batch.prefab.on == "outside"]
    corners = np.concatenate([batch.corners().reshape(-1, 3) for batch in outside]) / theme.cell_size
    assert ((np.abs(corners[:, 0]) > 20) | (np.abs(corners[:, 2]) > 1.5)).all()


def test_every_tunnel_runs_from_one_storey_to_another(tmp_path):
    theme = load_theme(kit_of("base", tmp_path))
    tunnels = {
        (row, col): yaw for _, name, row, col, *_, yaw in instances(quest(), theme, role="scenery") if name == "tunnel"
    }
    storeys = heights(quest(), theme, "storey")
    assert len(tunnels) > 10
    for (row, col), yaw in tunnels.items():
        down, right = (1, 0) if yaw % 180 else (0, 1)
        for neighbour in (row + down, col + right), (row - down, col - right):
            assert neighbour in storeys or tunnels.get(neighbour) == yaw


def test_a_diorama_has_no_tunnel_to_a_module_that_is_cut_away(tmp_path):
    theme, shown = load_theme(kit_of("base", tmp_path)), 0
    for room in quest().rooms:
        batches = Diorama(quest(), theme, room).fixed(quest().region)
        cells = {(it.prefab.on, *cell) for it in batches if it.role == "scenery" for cell in it.cells.tolist()}
        for _, row, col in (cell for cell in cells if cell[0] == "span"):
            ends = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
            assert sum((on, *end) in cells for on in ("span", "storey") for end in ends) >= 2
            shown += 1
    assert shown


def test_no_tunnel_ends_in_an_open_frame(tmp_path):
    legs = [((x - 0.2, 0, z - 0.2), (x + 0.2, 2, z + 0.2)) for x in (-1.7, 1.7) for z in (-1.7, 1.7)]
    kit = write_kit(kit_of("base", tmp_path), {"roof_frame": [*legs, block(1.9, 0.3, foot=2)]})
    placed = instances(quest(), load_theme(kit), role="scenery")
    tunnels = {(row, col): yaw for _, name, row, col, *_, yaw in placed if name == "tunnel"}
    lowest = {(row, col): name for _, name, row, col, *_ in sorted(placed, key=lambda it: -it[5]) if name != "tunnel"}
    assert tunnels and "roof_frame" in lowest.values()
    for (row, col), yaw in tunnels.items():
        down, right = (1, 0) if yaw % 180 else (0, 1)
        assert "roof_frame" not in (lowest.get((row + down, col + right)), lowest.get((row - down, col - right)))


@pytest.mark.parametrize(("name", "is_an_island"), [("base", True), ("castle", False)])
def test_a_diorama_between_cliffs_stands_on_them(tmp_path, name, is_an_island):
    theme = load_theme(kit_of(name, tmp_path))
    deepest = Diorama(quest(), theme, quest().rooms[0]).corners()[:, 1].min()
    assert (deepest < -0.45 * theme.cell_size) == is_an_island


def test_a_tint_multiplies_a_floors_colours(tmp_path):
    toml = '[[floor]]\nmodel = "floor.obj"\ntint = "#ff8000"\n'
    kit = painted(write_kit(tmp_path, {"wall": PANEL, "floor": TILE}, toml), {"floor": (0.5, 0.5, 0.5)})
    [floor] = load_theme(kit).of_role("floor")
    assert floor.meshes[0].material.color[:3] == pytest.approx((0.5, 0.108, 0), abs=0.01)


def test_capped_walls_show_slabs_from_above_and_nothing_else_changes(opengl, tmp_path):
    plain, capped = (
        scene3d.Camera(drawn(ROOM), write_kit(tmp_path / name, {"wall": PANEL, "floor": TILE}, toml), (280, 200))
        for name, toml in (("a", '[[wall]]\nmodel = "wall.obj"'), ("b", '[[wall]]\nmodel = "wall.obj"\ncapped = true'))
    )
    along_the_wall = np.s_[20, 45:235]
    assert np.ptp(plain.picture("top")[along_the_wall]) + 15 < np.ptp(capped.picture("top")[along_the_wall])
    assert np.abs(plain.picture().astype(int) - capped.picture()).mean() < 0.05


def test_a_doorway_that_is_only_a_colour_is_a_plain_frame_of_it(tmp_path):
    theme = load_theme(write_kit(tmp_path, {"wall": PANEL, "floor": TILE}, '[doorway]\ncolor = "#ff0000"'))
    level = drawn("##### #S.G# #####").with_things([scene3d.Thing("door", (1, 2))])
    colors = [
        mesh.material.color for it in scene3d.place(level, theme) if it.role == "door" for mesh in it.prefab.meshes
    ]
    assert (1, 0, 0, 1) in colors and not theme.notes


def test_a_ceiling_with_little_underside_is_turned_over(tmp_path):
    corners = "v -2 0 -2\nv -2 0 2\nv 2 0 2\nv 2 0 -2\nv -1 -0.1 -1\nv -1 -0.1 1\nv 1 -0.1 1\nv 1 -0.1 -1\n"
    kit = write_kit(tmp_path, {"wall": PANEL, "floor": TILE}, '[[ceiling]]\nmodel = "plate.obj"')
    (kit / "plate.obj").write_text(corners + "f 1 2 3 4\nf 8 7 6 5\n")
    [ceiling] = load_theme(kit).of_role("ceiling")
    assert "turned over" in ceiling.corrections


def test_a_copied_front_does_not_rise_over_the_lower_half_of_a_house(tmp_path):
    windows = [((x, y, 2), (x + 0.3, y + 0.5, 2.1)) for x in (-1.6, -1, -0.4) for y in (1, 3, 5)]
    house = [((-2, 0, -2), (0, 6, 2)), ((0, 0, -2), (2, 3, 2)), *windows]
    toml = '[[wall]]\nmodel = "house.obj"\nall_round = true\non = "corner"\n[[wall]]\nmodel = "house.obj"'
    fronted, plain = load_theme(write_kit(tmp_path, {"house": house, "floor": TILE}, toml)).of_role("wall")
    x, y, _ = np.concatenate([mesh.positions[mesh.triangles].mean(axis=1) for mesh in fronted.meshes]).T
    assert fronted.triangle_count > plain.triangle_count and y[x > 0.3].max() < 3.3


def test_a_castle_stands_in_a_meadow_and_has_lawns(tmp_path):
    theme = load_theme(kit_of("castle", tmp_path))
    lawns = [floor for floor in theme.of_role("floor") if np.argmax(floor.meshes[0].material.color[:3]) == 1]
    assert np.argmax(theme.look.ground) == 1 and lawns and all(lawn.style for lawn in lawns)


def test_a_brook_runs_from_wall_to_wall_whatever_the_region(tmp_path):
    toml = '[[floor]]\nmodel = "floor.obj"\n[[floor]]\nmodel = "river.obj"\non = "brook"\nchance = 1'
    theme = load_theme(write_kit(tmp_path, {"wall": PANEL, "floor": TILE, "river": TILE}, toml))
    floors = instances(quest(), theme, role="floor")
    halves = [instances(quest(), theme, part, "floor") for part in (Region(0, 0, 19, 11), Region(0, 11, 19, 25))]
    brooks = {(row, col): yaw % 180 for _, name, row, col, *_, yaw in floors if name == "river"}
    assert halves[0] | halves[1] == floors and len(floors) == (quest().tiles == Tile.FLOOR).sum() and len(brooks) > 8
    for (row, col), yaw in brooks.items():
        down, right = (1, 0) if yaw % 180 else (0, 1)
        for neighbour in (row + down, col + right), (row - down, col - right):
            assert brooks.get(neighbour) == yaw or quest().tile(neighbour) == Tile.WALL


def test_with_a_bend_a_brook_winds_from_a_waterfall_to_a_culvert(tmp_path):
    toml = '[[floor]]\nmodel = "floor.obj"\n[[floor]]\nmodel = "river.obj"\non = "brook"\nchance = 1\n'
    toml += '[[floor]]\nmodel = "bend.obj"\non = "brook"\njoins = ["north", "east"]\n'
    toml += "".join(f'[[prop]]\ncolor = "blue"\non = "{end}"\nchance = 1\n' for end in ("brook", "outfall"))
    theme = load_theme(write_kit(tmp_path, {"wall": PANEL} | dict.fromkeys(("floor", "river", "bend"), TILE), toml))
    arms = {"river": (90, 270), "bend": (0, 90)}
    steps = {0: (-1, 0), 90: (0, 1), 180: (1, 0), 270: (0, -1)}
    water = {(row, col): (name, yaw) for _, name, row, col, *_, yaw in instances(quest(), theme) if name in arms}
    ways = {
        (cell, tuple(np.add(cell, steps[(arm + yaw) % 360])))
        for cell, (name, yaw) in water.items()
        for arm in arms[name]
    }
    ends = sorted((cell, to) for cell, to in ways if (to, cell) not in ways)
    props = [batch for batch in scene3d.place(quest(), theme) if batch.role == "prop"]
    backed = [
        (tuple(cell), tuple(cell + steps[yaw % 360]))
        for it in props
        for cell, yaw in zip(it.cells, it.yaw, strict=True)
    ]
    assert "bend" in {name for name, _ in water.values()} and len(props[0]) == len(props[1]) > 2
    assert sorted(backed) == ends and all(quest().tile(wall) == Tile.WALL for _, wall in ends)


def test_a_narrowed_road_keeps_the_size_of_its_tile(tmp_path):
    road = [*TILE, ((-1, 0, -2), (1, 0.15, 2))]
    toml = '[[floor]]\nmodel = "floor.obj"\n[[floor]]\nmodel = "road.obj"\njoins = ["north", "south"]\nnarrowed = 0.5'
    [prefab] = load_theme(write_kit(tmp_path, {"wall": PANEL, "floor": TILE, "road": road}, toml)).roads
    x, y, z = np.concatenate([mesh.positions for mesh in prefab.meshes]).T
    is_the_road = y > y.max() - 0.01
    assert (np.ptp(x), np.ptp(x[is_the_road]), np.ptp(z[is_the_road])) == pytest.approx((4, 1, 4))


@pytest.mark.parametrize(("name", "is_narrowed"), [("kenney-nature", True), ("kenney-city", False)])
def test_only_earth_roads_between_cliffs_are_narrowed(real_data, name, is_narrowed):
    assert {"narrowed" in road.corrections for road in load_theme(real_data / "kits" / name).roads} == {is_narrowed}


def test_a_paved_way_crosses_a_lawn_from_gate_to_gate(tmp_path):
    toml = '[[floor]]\nmodel = "paving.obj"\n[[floor]]\nmodel = "lawn.obj"\nstyle = "a"\n[look]\nground = "green"'
    theme = load_theme(write_kit(tmp_path, {"wall": PANEL, "paving": TILE, "lawn": TILE}, toml))
    yard = drawn("######### ###...### S.......G ###...### #########")
    lawn = {(row, col) for _, name, row, col, *_ in instances(yard, theme) if name == "lawn"}
    assert {(row, col) for row, col in lawn if yard.room_at((row, col))} == set(product((1, 3), (3, 4, 5)))


@pytest.mark.parametrize("name", ["kenney-nature", "kenney-tower-defense"])
def test_a_kit_with_rivers_has_brooks_with_nothing_in_them(real_data, name):
    theme = load_theme(real_data / "kits" / name)
    batches = scene3d.place(quest(), theme)
    furniture = np.concatenate([batch.positions for batch in batches if batch.role == "furniture"])
    water = np.concatenate([it.positions for it in batches if it.prefab.on == "brook" and it.role == "floor"])
    assert np.abs(furniture[:, None] - water)[..., ::2].max(axis=2).min() > 0.35 * theme.cell_size


def test_a_waterfall_stands_in_a_brook_with_its_back_to_a_wall(tmp_path):
    toml = '[[floor]]\nmodel = "floor.obj"\n[[floor]]\nmodel = "river.obj"\non = "brook"\nchance = 1\n'
    toml += '[[prop]]\nmodel = "fall.obj"\non = "brook"\nchance = 1'
    theme = load_theme(write_kit(tmp_path, {"wall": PANEL, "floor": TILE, "river": TILE, "fall": THIN_WALL}, toml))
    found = {(name, row, col): yaw for _, name, row, col, *_, yaw in instances(quest(), theme)}
    falls = {(row, col): yaw for (name, row, col), yaw in found.items() if name == "fall"}
    assert len(falls) > 2
    for (row, col), yaw in falls.items():
        down, right = {0: (1, 0), 90: (0, -1), 180: (-1, 0), 270: (0, 1)}[yaw]
        assert ("river", row + down, col + right) in found and quest().tile((row - down, col - right)) == Tile.WALL


def test_a_spring_lies_over_each_waterfall_and_nothing_else_stands_there(tmp_path):
    toml = '[[floor]]\nmodel = "floor.obj"\n[[floor]]\nmodel = "river.obj"\non = "brook"\nchance = 1\n'
    toml += '[[prop]]\ncolor = "blue"\non = "brook"\nchance = 1\n[[scenery]]\nmodel = "tree.obj"\nchance = 1\n'
    toml += '[[scenery]]\ncolor = "blue"\non = "spring"\nchance = 1'
    theme = load_theme(write_kit(tmp_path, {"wall": PANEL, "floor": TILE, "river": TILE, "tree": TREE}, toml))
    level, behind = quest(), {0: (-1, 0), 90: (0, 1), 180: (1, 0), 270: (0, -1)}
    found = instances(level, theme, role="scenery")
    falls = instances(level, theme, role="prop")
    heads = {tuple(np.add((row, col), behind[yaw]).tolist()) for _, _, row, col, *_, yaw in falls}
    assert len(heads) > 2 and {(row, col) for _, name, row, col, *_ in found if name != "tree"} == heads
    assert heads.isdisjoint((row, col) for _, name, row, col, *_ in found if name == "tree")
    assert found == set().union(*(instances(level, theme, part, "scenery") for part in level.region.split(4)))
    [spring] = [prefab for prefab in theme.of_role("scenery") if prefab.on == "spring"]
    assert spring.size[1] < 0.3 * theme.cell_size and spring.bounds[1, 1] > theme.wall_height


def test_a_tower_defence_kit_has_towers_in_its_rooms(real_data):
    level = scene3d.generate("quest", width=61, height=41, seed=1)
    batches = scene3d.place(level, real_data / "kits" / "kenney-tower-defense")
    towers = sum(len(it) for it in batches if it.role == "furniture" and "sample" in it.prefab.name)
    assert towers > len(level.rooms) / 6


def test_graves_keep_off_the_paths(real_data):
    level, theme = scene3d.generate("quest", seed=84), load_theme(real_data / "kits" / "kenney-graveyard")
    batches = scene3d.place(level, theme)
    paths = np.concatenate(
        [
            it.positions[[bool(level.room_at(tuple(c))) for c in it.cells.tolist()]]
            for it in batches
            if it.prefab in theme.roads
        ]
    )
    graves = np.concatenate([it.positions for it in batches if it.role == "furniture" and "grave" in it.prefab.name])
    assert len(paths) > 10 and np.abs(graves[:, None] - paths)[..., ::2].max(axis=2).min() > 0.45 * theme.cell_size


def test_an_empty_rack_gets_the_kits_weapons(tmp_path):
    rack = [((x, 0, -0.3), (x + 0.1, 1, 0.3)) for x in (-0.8, 0.7)] + [((-0.8, 0.8, -0.05), (0.8, 0.9, 0.05))]
    models = {"wall": PANEL, "floor": TILE, "weapon_rack": rack, "spear": [block(0.04, 1.6)]}
    toml = '[kinds]\nweapon_rack = "shelf"\nspear = "item"\n'
    racks = [it for it in scene3d.place(quest(), write_kit(tmp_path, models, toml)) if it.prefab.name == "weapon_rack"]
    assert racks[0].prefab.triangle_count == 6 * 12 and racks[0].prefab.size[1] == pytest.approx(1.6)


def test_cars_stand_on_the_road(real_data):
    batches = scene3d.place(quest(), real_data / "kits" / "kaykit-city")
    roads = {tuple(cell) for it in batches if it.prefab.name.startswith("road") for cell in it.cells.tolist()}
    cars = [tuple(cell) for it in batches if it.prefab.name.startswith("car_") for cell in it.cells.tolist()]
    assert len(cars) > 10 and np.mean([cell in roads for cell in cars]) > 0.7


def test_crags_face_outwards_and_stay_within_a_players_radius(tmp_path):
    toml = '[[wall]]\nmodel = "land.obj"\nrugged = true\n'
    theme = load_theme(write_kit(tmp_path, {"land": [block(1, 2)], "floor": TILE}, toml))
    triangles = world_triangles(drawn(ROOM), theme)
    rays = [((x, y, 0), (0, 0, 1)) for x in np.linspace(-3.1, 3.1, 12) for y in (0.1, 0.9, 1.6)]
    reach = 1.5 - np.array([distances(triangles, *map(np.array, ray))[0] for ray in rays]) / theme.cell_size
    assert reach.min() > 0 and reach.max() < 0.15 and reach.std() > 0.01


def test_crags_take_the_walls_colour_and_leave_its_top_as_it_is(tmp_path):
    toml = '[[wall]]\nmodel = "land.obj"\nrugged = true\ncolor = "#0000ff"\n'
    theme = load_theme(painted(write_kit(tmp_path, {"land": [block(1, 2)], "floor": TILE}, toml), {"land": (1, 0, 0)}))
    top, side = average_colors(theme.of_role("wall")[0])
    assert theme.notes == () and top[0] > 0.9 and side[2] > 0.3


def test_a_house_shows_windows_to_every_street(tmp_path):
    level, theme = scene3d.generate("prim", width=11, height=11, seed=1), load_theme(kit_of("city", tmp_path))
    triangles, layout = world_triangles(level, theme, ["wall"]), Layout(level, theme)
    for floor in np.argwhere(level.tiles == Tile.FLOOR):
        for step in (0, 1), (1, 0), (0, -1), (-1, 0):
            if level.tile(tuple((floor + step).tolist())) == Tile.WALL:
                eye, ahead = layout.to_world(floor), np.array([step[1], 0, -step[0]], float)
                at_a_window, below = (distances(triangles, eye + np.array([0.01, y, 0.01]), ahead)[0] for y in (2.4, 1))
                assert at_a_window < below - 0.05


def test_garden_walls_stand_free_and_keep_to_one_kind_along_a_side(tmp_path):
    level, theme = quest(), load_theme(kit_of("garden", tmp_path))
    assert not theme.of_role("core") and names(theme, "wall") == {"wall", "fence"}
    sides = {}
    for _, name, row, col, *_, yaw in instances(level, theme, role="wall"):
        down, right = round(np.cos(np.radians(yaw))), -round(np.sin(np.radians(yaw)))
        yard = level.room_at((row + down, col + right))
        stretch = ("yard", *yard.cells[0]) if yard else ("lane", col if yaw % 180 else row)
        sides.setdefault((yaw, *stretch), set()).add(name)
    assert set(map(frozenset, sides.values())) == {frozenset({"wall"}), frozenset({"fence"})}
    trees = [tree for tree in theme.of_role("scenery") if tree.on == "wall"]
    assert trees and all(tree.bounds[0, 1] < 0.01 and max(tree.size[::2]) < theme.cell_size for tree in trees)


@pytest.mark.parametrize("quarters", range(4))
def test_a_curved_corner_rounds_off_each_corner_of_a_room(tmp_path, quarters):
    kit = write_kit(tmp_path, {"wall": PANEL, "floor": TILE})
    write_curve(kit / "wall_corner.obj", quarters)
    level, theme = drawn(ROOM), load_theme(kit)
    triangles = world_triangles(level, theme, ["wall", "pillar"])
    for row, down in (1, -1), (3, 1):
        for col, right in (1, -1), (5, 1):
            eye = Layout(level, theme).to_world((row, col)) + np.array([0, 1.5, 0])
            towards_the_corner = np.array([right, 0, -1.05 * down]) / np.hypot(1, 1.05)
            assert distances(triangles, eye, towards_the_corner)[0] == pytest.approx(theme.cell_size / 2, rel=0.03)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('[[pillar]]\nmodel = "post.obj"\nfit = "bend"', "is no quarter circle"),
        ('[[pillar]]\nmodel = "sheet.obj"', "lies flat"),
        ('[[wall]]\nmodel = "sheet.obj"\nfit = "none"\nrugged = true', "cannot be rugged"),
    ],
)
def test_a_model_that_cannot_be_what_its_entry_says_is_refused(tmp_path, table, cause):
    models = {"wall": PANEL, "post": [block(0.5, 3)], "sheet": [block(1, 0)]}
    with pytest.raises(Scene3DError, match=cause):
        load_theme(write_kit(tmp_path, models, f'[[wall]]\nmodel = "wall.obj"\n{table}'))


def test_a_column_that_the_walls_would_hide_stands_only_at_outer_corners(tmp_path):
    capped = [*PANEL, ((-2, 2.6, -0.5), (2, 3, 0.5))]
    kit = write_kit(tmp_path, {"wall": capped, "floor": TILE, "pillar": [block(0.8, 3)]})
    level = drawn("####### #S....# #..#..# #....G# #######")
    assert len(instances(level, load_theme(kit), role="pillar")) == 8
    painted(kit, {"pillar": (0.9, 0.1, 0.1)})
    assert {(row, col) for _, _, row, col, *_ in instances(level, load_theme(kit), role="pillar")} == {(2, 3)}


def test_every_corner_of_a_castles_yard_has_a_tower(tmp_path):
    level, theme = drawn("####### #S....# #.....# #....G# #######"), load_theme(kit_of("castle", tmp_path))
    assert set(heights(level, theme, "corner")) == {(0, 0), (0, 6), (4, 0), (4, 6)}


@pytest.mark.parametrize("storey", [0, 1])
def test_a_diorama_of_a_storey_has_no_slab_over_it_or_behind_its_thin_walls(tmp_path, storey):
    theme = load_theme(write_kit(tmp_path, {"wall": PANEL, "floor": TILE}))
    level = scene3d.generate("quest", seed=3, storeys=2).storeys[storey]
    shown = 0
    for room in level.rooms:
        slabs = [it for it in Diorama(level, theme, room).fixed(level.region) if it.role == "slab"]
        for slab in (it for it in slabs if it.prefab.name != "plinth"):
            assert room.bounds.holds(slab.cells).all() and (slab.positions[:, 1] <= 0).all()
            shown += 1
    assert bool(shown) == (storey == 1)  # only the upper floor has a stairwell to line
