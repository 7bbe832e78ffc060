"""From above, a theme with a backdrop shows its level as a scale model. A diorama keeps the feet of its near walls."""

from dataclasses import replace

import numpy as np
import pytest
from support.furniture import FURNITURE, block, write_furnished_kit
from support.kits import TREE, painted, quest, write_curve
from support.levels import level as drawn
from support.models import obj
from support.themes import FENCE, PANEL, TILE, TRIMMED_PANEL, distances, triangles_of, write_kit

import scene3d
from scene3d.assets.mesh import area_vectors
from scene3d.placement import Layout
from scene3d.render.contents import Contents
from scene3d.render.diorama import Diorama
from scene3d.render.scale_model import ScaleModel
from scene3d.themes.fitting.sections import sliced
from scene3d.themes.fitting.shape import Shape

RING = drawn("####### #S....# #.###.# #.###.# #.###.# #....G# #######")
ROOM = drawn("####### #S....# #.....# #....G# #######")
RED_WALLS, GREEN_BACKDROP = {"wall": (1, 0, 0)}, '[look]\nbackdrop = "#00c000"'
TREES = {f"tree_{n}": np.add(TREE, n / 9).tolist() for n in range(3)}
DOWN = np.array([0, -1.0, 0])


def kit(folder, wall=PANEL, more=None, toml=GREEN_BACKDROP):
    return painted(write_kit(folder, {"wall": wall, "floor": TILE} | (more or {}), toml), RED_WALLS)


def share_of_backdrop(picture):
    red, green, blue = picture.astype(int).transpose(2, 0, 1)
    return ((green > 60) & (red < 10) & (blue < 10)).mean()


def one_sided(prefab):
    meshes = (replace(mesh, material=replace(mesh.material, double_sided=False)) for mesh in prefab.meshes)
    return replace(prefab, meshes=tuple(meshes))


def shown_triangles(contents):
    return triangles_of(contents.fixed(contents.level.region))


def names_shown(contents):
    region = contents.level.region
    return {batch.prefab.name for batch in contents.fixed(region) + contents.furniture(region)}


def height_at(triangles, level, theme, row, col):
    """Of the highest surface at these grid coordinates, or None."""
    x, z = Layout(level, theme).from_grid(row, col)
    hits = distances(triangles, np.array([x, 100.0, z]), DOWN)
    return 100 - hits[0] if len(hits) else None


@pytest.mark.usefixtures("opengl")
def test_the_backdrop_shows_round_the_level_and_inside_its_walls_but_not_to_a_player(tmp_path):
    camera = scene3d.Camera(RING, kit(tmp_path), (200, 200))
    from_above = camera.picture("overview", pitch=89)
    assert share_of_backdrop(from_above[65:135, 65:135]) > 0.9 and share_of_backdrop(from_above[:2]) > 0.9
    assert share_of_backdrop(camera.picture("player", pitch=-30)) == 0


@pytest.mark.usefixtures("opengl")
def test_with_no_backdrop_or_in_a_building_the_walls_stay_whole(tmp_path):
    theme, plain = kit(tmp_path / "with"), kit(tmp_path / "without", toml="[look]\nbackdrop = false")
    building = scene3d.generate("bsp", width=15, height=15, seed=1, storeys=2)
    assert share_of_backdrop(scene3d.snapshot(building, theme, "overview", resolution=(100, 100))) == 0
    red, _, blue = scene3d.snapshot(RING, plain, "overview", pitch=89, resolution=(100, 100))[50, 34].tolist()
    assert red > blue + 20


def test_a_kit_keeps_its_own_light_and_land_beside_the_keys_that_are_stated(tmp_path):
    bare, stated = (
        scene3d.load_theme(kit(tmp_path / name, more=TREES, toml=toml)).look
        for name, toml in (("bare", None), ("stated", GREEN_BACKDROP))
    )
    assert bare.ground and stated.backdrop != bare.backdrop and replace(stated, backdrop=bare.backdrop) == bare


def test_a_wall_that_was_modelled_from_one_side_gets_a_back(tmp_path):
    folder = write_kit(tmp_path, {"floor": TILE}, f'{GREEN_BACKDROP}\n[[wall]]\nmodel = "wall.obj"\nfit = "panel"')
    corners = np.array([(-2, 0, 0), (2, 0, 0), (2, 3, 0.1), (-2, 3, 0.1)])
    (folder / "wall.obj").write_bytes(obj(corners, np.array([(0, 1, 2), (0, 2, 3)])))
    theme = scene3d.load_theme(folder)
    theme = replace(theme, prefabs=tuple(map(one_sided, theme.prefabs)))  # an open OBJ is drawn from both sides
    outside = Layout(ROOM, theme).to_world((-1, 3)) + np.array([0.1, 1, 0])
    hits = distances(shown_triangles(ScaleModel(ROOM, theme)), outside, np.array([0, 0, -1.0]))
    assert hits[0] / theme.cell_size == pytest.approx(1.5, abs=0.1)


def test_a_round_corner_is_round_from_outside_too(tmp_path):
    write_curve(write_kit(tmp_path, {"wall": PANEL, "floor": TILE}) / "wall_corner.obj", 0)
    theme = scene3d.load_theme(tmp_path)
    triangles = shown_triangles(ScaleModel(ROOM, theme))
    beside_the_corner, further_along = (height_at(triangles, ROOM, theme, 0.95, col) for col in (1.1, 1.6))
    assert height_at(triangles, ROOM, theme, 1.02, 1.03) is None  # nor does the floor stick out
    assert beside_the_corner is None and further_along == pytest.approx(theme.wall_height, rel=0.02)


def test_an_outdoor_level_is_an_island_whichever_part_is_placed(tmp_path):
    level, theme = quest(), scene3d.load_theme(kit(tmp_path, more=TREES))
    model = ScaleModel(level, theme)

    def rows(*regions):
        batches = (batch for region in regions for batch in model.fixed(region))
        return sorted((it.prefab.on, it.role, *place) for it in batches for place in it.positions.tolist())

    whole = rows(level.region)
    assert whole == rows(level.region._replace(right=11), level.region._replace(left=11))
    assert "slab" in {role for _, role, *_ in whole}


def test_an_island_has_the_trees_that_stand_inland_and_no_others(tmp_path):
    level, theme = quest(), scene3d.load_theme(kit(tmp_path, more=TREES))
    shown = ScaleModel(level, theme).fixed(level.region)
    ground = triangles_of(batch for batch in shown if batch.role == "floor")
    trees = [place for batch in shown if batch.prefab.on == "outside" for place in batch.positions]
    assert 0 < len(trees) < sum(len(batch) for batch in scene3d.place(level, theme) if batch.prefab.on == "outside")
    assert all(len(distances(ground, tree - DOWN, DOWN)) for tree in trees)
    assert len({batch.prefab for batch in shown}) == len(shown)  # a second batch of one would not be drawn


def test_an_island_keeps_its_inland_rock_and_has_land_in_a_gap_but_not_in_a_bay(tmp_path):
    theme = scene3d.load_theme(kit(tmp_path, more=TREES))

    def height_in_the_middle(*emptied):
        tiles = RING.tiles.copy()
        for cell in emptied:
            tiles[cell] = scene3d.Tile.EMPTY
        level = scene3d.Level(tiles, RING.start, RING.goal)
        shown = ScaleModel(level, theme).fixed(level.region)
        return height_at(triangles_of(batch for batch in shown if batch.role != "scenery"), level, theme, 3.53, 3.54)

    assert height_in_the_middle() == pytest.approx(theme.wall_height, rel=0.05)
    assert height_in_the_middle((3, 3)) == pytest.approx(0, abs=0.01)
    assert height_in_the_middle((3, 3), (3, 2), (3, 1), (3, 0)) is None


def test_the_near_walls_of_a_diorama_are_their_own_feet_and_are_closed_on_top(tmp_path):
    theme = scene3d.load_theme(kit(tmp_path, TRIMMED_PANEL))
    triangles = shown_triangles(Diorama(ROOM, theme, ROOM.rooms[0], heading=40))
    far, near, trim = (height_at(triangles, ROOM, theme, row, 3.4) for row in (0.94, 4.06, 3.97))
    assert far == pytest.approx(theme.wall_height, rel=0.02) and 0.1 < trim < near < theme.eye_height / 2


def test_a_near_panel_with_a_shelf_leaves_the_foot_of_the_plain_one(tmp_path):
    walls = '[[wall]]\nmodel = "wall.obj"\n[[wall]]\nmodel = "shelved.obj"\nevery = 2'
    theme = scene3d.load_theme(kit(tmp_path, more={"shelved": [*PANEL, *block(1, 0.2, 0.7, 0.1)]}, toml=walls))
    assert "shelved" in {batch.prefab.name for batch in scene3d.place(ROOM, theme)}
    feet = [batch.prefab for batch in Diorama(ROOM, theme, ROOM.rooms[0], heading=40).fixed(ROOM.region)]
    depths = [foot.size[2] for foot in feet if foot.name == "cut wall" and foot.bounds[1, 1] > 0]
    assert len(depths) > 1 and depths == pytest.approx([theme.of_role("wall")[0].size[2]] * len(depths))


def test_a_near_railing_is_lowered_and_loses_no_part(tmp_path):
    theme = scene3d.load_theme(kit(tmp_path, FENCE, toml='[[wall]]\nmodel = "wall.obj"\nfit = "panel"'))
    shown = Diorama(ROOM, theme, ROOM.rooms[0], heading=40).fixed(ROOM.region)
    tallest = max((batch.prefab for batch in shown if batch.prefab.name == "cut wall"), key=lambda it: it.bounds[1, 1])
    assert 0.3 < tallest.bounds[1, 1] / theme.eye_height < 0.5
    assert tallest.triangle_count == theme.of_role("wall")[0].triangle_count


def test_a_dioramas_far_walls_end_in_whole_pillars(tmp_path):
    toml = '[[wall]]\nmodel = "wall.obj"\n[[pillar]]\nmodel = "post.obj"'
    theme = scene3d.load_theme(kit(tmp_path, more={"post": [((-0.6, 0, -0.6), (0.6, 3, 0.6))]}, toml=toml))
    shown = Diorama(ROOM, theme, ROOM.rooms[0], heading=40).fixed(ROOM.region)
    assert sum(len(batch) for batch in shown if batch.role == "pillar") == 3


def test_in_a_cave_a_diorama_has_no_furniture_beyond_its_floor(tmp_path):
    level, theme = (
        scene3d.generate("caves", width=41, height=31, seed=3),
        scene3d.load_theme(write_furnished_kit(tmp_path, "blocks")),
    )
    shown = set()
    for room in level.rooms:
        diorama = Diorama(level, theme, room)
        floors = {tuple(cell) for it in diorama.fixed(level.region) if it.role == "floor" for cell in it.cells.tolist()}
        furnished = {tuple(cell) for it in diorama.furniture(level.region) for cell in it.cells.tolist()}
        assert furnished <= floors
        shown |= furnished
    assert shown


@pytest.mark.parametrize("axis", range(3))
def test_the_two_sides_of_a_slice_add_up_to_the_whole(axis):
    shape = Shape(scene3d.load_theme("dungeon").of_role("wall")[0].meshes)
    limit = shape.bounds[0, axis] + 0.37 * shape.size[axis]
    low, high = (sliced(shape, axis, limit, side) for side in (-1, 1))
    assert low.bounds[1, axis] == pytest.approx(limit, abs=1e-4) == high.bounds[0, axis]
    whole, *parts = (area_vectors(each.corners).clip(0).sum(axis=0) for each in (shape, low, high))
    assert np.allclose(sum(parts), whole, rtol=1e-4)


def test_a_wall_that_stands_alone_keeps_its_top(tmp_path):
    level, theme = drawn("##### #S..# #.#.# #..G# #####"), scene3d.load_theme(kit(tmp_path))
    assert height_at(shown_triangles(ScaleModel(level, theme)), level, theme, 2.45, 2.5) > 0.9 * theme.wall_height


def test_no_lamp_hangs_in_the_air_where_the_ceiling_is_taken_away(tmp_path):
    models, ceiling = FURNITURE | {"lamp_ceiling": block(0.4, 0.3, 0.4)}, '[[ceiling]]\ncolor = "white"'
    with_a_lamp = write_furnished_kit(tmp_path, tables=ceiling, models=models, lamp_ceiling='"light"')
    for theme, lamp in (scene3d.load_theme("dungeon"), "chandelier"), (scene3d.load_theme(with_a_lamp), "lamp_ceiling"):
        inside, from_above = (names_shown(view(quest(), theme)) for view in (Contents, ScaleModel))
        assert lamp in inside - from_above


@pytest.mark.usefixtures("opengl")
def test_the_picture_of_an_island_has_room_for_its_plinth(tmp_path):
    picture = scene3d.snapshot(drawn("#### #SG# ####"), kit(tmp_path, more=TREES), "overview", resolution=(320, 180))
    assert share_of_backdrop(picture[-1:]) == 1


@pytest.mark.parametrize("more", [{}, TREES], ids=["indoors", "outdoors"])
def test_a_second_look_draws_the_same_prefabs_so_that_no_models_pile_up(tmp_path, more):
    write_curve(write_kit(tmp_path, {"wall": PANEL, "floor": TILE} | more) / "wall_corner.obj", 0)
    theme = scene3d.load_theme(tmp_path)
    for view in lambda: ScaleModel(ROOM, theme), lambda: Diorama(ROOM, theme, ROOM.rooms[0]):
        first, second = ({batch.prefab for batch in view().fixed(ROOM.region)} for _ in range(2))
        assert first == second and first - set(theme.prefabs)


@pytest.mark.parametrize(("column", "is_shown"), [(1, False), (2, True)])
def test_a_diorama_shows_a_gate_only_between_two_walls(tmp_path, column, is_shown):
    theme, way = scene3d.load_theme(kit(tmp_path, more=TREES)), ("#" * column + ".").ljust(6, "#")
    level = drawn(f"{way.replace('.', 'G')} {way} #....# #.S..# #....# ######")
    level = level.with_things([scene3d.Thing("door", (1, column))])
    batches = Diorama(level, theme, level.room_at((3, 2)), heading=40).fixed(level.region)
    assert any(batch.role == "door" and len(batch) for batch in batches) == is_shown
