"""What is left out as hidden must really be hidden."""

import numpy as np
import pytest
from support.pictures import share_changed, whole_and_culled
from support.themes import CUBE, DOORWAY, FENCE, PANEL, TILE, TRIMMED_PANEL, write_kit

import scene3d
from scene3d.placement import Layout

pytestmark = pytest.mark.usefixtures("opengl")

KITS = {
    "panels": ({"wall": TRIMMED_PANEL, "floor": TILE}, None),
    "panels, some with a hole that shows the core": (
        {"plain": PANEL, "holed": DOORWAY},
        '[[wall]]\nmodel = "plain.obj"\nfit = "panel"\n[[wall]]\nmodel = "holed.obj"\nfit = "panel"',
    ),
    "pillars": (
        {"wall": PANEL, "post": [((-0.8, 0, -0.8), (0.8, 1, 0.8)), ((-0.5, 1, -0.3), (0.3, 3, 0.6))]},
        '[[wall]]\nmodel = "wall.obj"\n[[pillar]]\nmodel = "post.obj"',
    ),
    "fences": ({"wall/fence": FENCE, "floor/tile": TILE}, None),
    "towers and sheds": ({"wall/tower": [((-0.5, 0, -0.5), (0.5, 3, 0.5))], "wall/shed": CUBE}, None),
    "joined": (
        {"line": [((-2, 0, -0.5), (2, 4, 0.5))], "cross": [((-2, 0, -0.5), (2, 4, 0.5)), ((-0.5, 0, -2), (0.5, 4, 2))]},
        '[[wall]]\nmodel = "line.obj"\npiece = "straight"\n[[wall]]\nmodel = "cross.obj"\npiece = "crossing"',
    ),
}


def assert_culling_changes_nothing(theme, views=8):
    """Gives the share of the instances that was still drawn."""
    chance, drawn = np.random.default_rng(5), np.zeros(2)
    for name in "prim", "walker":
        level = scene3d.generate(name, width=17, height=15, seed=2)
        camera, layout = scene3d.Camera(level, theme, (240, 135), antialias=False), Layout(level, theme)
        for index, cell in enumerate(level.random_cells(views)):
            x, _, z = layout.to_world(cell) + chance.uniform(-0.3, 0.3, 3) * theme.cell_size
            y = chance.uniform(0.1, 1.8) * theme.wall_height if index % 3 == 0 else theme.eye_height
            where = {"position": (x, y, z), "heading": chance.uniform(0, 360), "pitch": chance.uniform(-25, 40)}
            pictures = []
            for culling in False, True:
                camera.stage.culling = culling
                pictures.append(camera.picture(**where).astype(int))
                drawn[int(culling)] += len(camera.stage.seen_cells())
            assert share_changed(*pictures) <= 0.001, (name, where)
    return drawn[1] / drawn[0]


@pytest.mark.parametrize("name", ["classic", "dungeon", "hedge", "station"])
def test_culling_spares_instances_and_changes_no_picture_of_a_built_in_theme(name):
    assert assert_culling_changes_nothing(scene3d.load_theme(name), views=30 if name == "classic" else 8) < 0.7


@pytest.mark.parametrize("name", KITS)
def test_culling_changes_no_picture_of_walls_that_are_thin_uneven_or_see_through(name, tmp_path):
    assert_culling_changes_nothing(scene3d.load_theme(write_kit(tmp_path, *KITS[name])))


def test_walls_that_stand_free_hide_and_railings_among_them_do_not(tmp_path):
    toml = '[[wall]]\nmodel = "wall.obj"\nfreestanding = true\nweight = 3\n[[wall]]\nmodel = "fence.obj"'
    theme = scene3d.load_theme(write_kit(tmp_path, {"wall": PANEL, "fence": FENCE}, toml))
    assert assert_culling_changes_nothing(theme, views=24) < 0.8


def test_closed_blocks_hide_and_narrow_ones_among_them_do_not(tmp_path):
    kiosk = [((-0.5, 0, -0.5), (0.5, 0.02, 0.5)), ((-0.3, 0, -0.3), (0.3, 1, 0.3))]
    toml = '[[wall]]\nmodel = "block.obj"\nweight = 6\n[[wall]]\nmodel = "kiosk.obj"\nfit = "block"'
    theme = scene3d.load_theme(write_kit(tmp_path, {"block": CUBE, "kiosk": kiosk}, toml))
    assert assert_culling_changes_nothing(theme, views=24) < 0.8


def house(height, half_width):
    """With enough window sills to be worth hiding."""
    sills = [
        ((x, y, 0.7), (x + 0.1, y + 0.05, 0.8)) for x in np.arange(-0.6, 0.6, 0.2) for y in np.arange(0.3, 1.5, 0.2)
    ]
    return [((-1, 0, -1), (1, 0.05, 1)), ((-half_width, 0, -0.7), (half_width, height, 0.7)), *sills]


def test_houses_hide_what_is_lower_behind_them_though_they_stand_apart(tmp_path):
    houses = {"low": house(1.6, 0.7), "wide": house(2.4, 0.95), "tall": house(3.5, 0.7)}
    toml = "".join(f'[[wall]]\nmodel = "{name}.obj"\nfit = "block"\nrotate = "facing"\n' for name in houses)
    assert assert_culling_changes_nothing(scene3d.load_theme(write_kit(tmp_path, houses, toml)), views=24) < 0.55


def test_an_upper_floor_hides_nothing_where_one_sees_through_under_it(tmp_path):
    arch = [((-1, 0, -1), (-0.7, 2, 1)), ((0.7, 0, -1), (1, 2, 1)), ((-1, 1.8, -1), (1, 2, 1))]
    toml = (
        '[[wall]]\nmodel = "house.obj"\nfit = "block"\nrotate = "facing"\n[[wall]]\nmodel = "arch.obj"\nfit = "none"\n'
    )
    toml += 'rotate = "facing"\n[[scenery]]\nmodel = "cube.obj"\non = "tier"\nchance = 0.8'
    theme = scene3d.load_theme(write_kit(tmp_path, {"house": house(2, 0.95), "arch": arch, "cube": CUBE}, toml))
    assert assert_culling_changes_nothing(theme, views=24) < 0.9


def test_an_eye_so_close_to_a_wall_that_it_sees_through_it():
    level, theme = scene3d.generate("prim", width=15, height=15, seed=2), scene3d.load_theme("classic")
    camera = scene3d.Camera(level, theme, (120, 68), antialias=False)
    for cell in level.dead_ends[:8]:
        x, _, z = Layout(level, theme).to_world(cell)
        assert np.array_equal(*whole_and_culled(camera, position=(x + 0.45, z), heading=50, fov=100))


def test_an_eye_in_the_part_of_a_hedge_that_bulges_out_of_its_cell():
    level, theme = scene3d.generate("prim", width=21, height=21, seed=2), scene3d.load_theme("hedge")
    camera = scene3d.Camera(level, theme, (160, 90), antialias=False)
    in_the_bulge = 8.03 * theme.cell_size, 6.57 * theme.cell_size
    assert np.array_equal(*whole_and_culled(camera, position=in_the_bulge, heading=96))


@pytest.mark.parametrize("sun_elevation", [25, 60])
def test_shadows_and_the_beacon_reach_as_far_over_an_open_floor(sun_elevation, tmp_path):
    toml = f'[[wall]]\nmodel = "wall.obj"\n[look]\nsun_elevation = {sun_elevation}'
    theme = scene3d.load_theme(write_kit(tmp_path, {"wall": CUBE}, toml))
    tiles = np.pad(np.zeros((19, 19), int), 1, constant_values=1)
    tiles[8, 8] = 1
    camera = scene3d.Camera(scene3d.Level(tiles, (10, 10), (13, 11)), theme, (240, 135), antialias=False)
    for heading in range(0, 360, 60):
        assert share_changed(*whole_and_culled(camera, position=(0, 0), heading=heading, pitch=15), tolerance=1) == 0


def hall_behind(folder, opening):
    """Two rooms with that model between them, as their windows and as their doorway."""
    toml = '[[window]]\nmodel = "opening.obj"\nevery = 2\n[doorway]\nmodel = "opening.obj"'
    theme = scene3d.load_theme(write_kit(folder, {"wall/wall": PANEL, "floor/tile": TILE, "opening": opening}, toml))
    tiles = np.pad(np.zeros((11, 9), int), 1, constant_values=1)
    tiles[4, :] = 1
    tiles[4, 6] = 0
    return scene3d.Camera(scene3d.Level(tiles, things=[scene3d.Thing("door", (4, 6))]), theme, (240, 135))


def test_jambs_hide_what_is_behind_them_and_nothing_else(tmp_path):
    def opening(width):
        return [
            ((-2, 0, -0.25), (-width, 3, 0.25)),
            ((width, 0, -0.25), (2, 3, 0.25)),
            ((-2, 2.2, -0.25), (2, 3, 0.25)),
        ]

    drawn = {}
    for width in 0.8, 1.7:
        camera, rng = hall_behind(tmp_path / str(width), opening(width)), np.random.default_rng(3)
        scene, drawn[width] = camera.stage.scene, 0
        for door in scene.doors:
            door.open()
        scene.advance(1)
        for _ in range(16):
            x, _, z = scene.layout.to_world(rng.uniform((1, 1), (3.3, 9)))
            where = {"position": (x, z), "heading": rng.uniform(100, 260)}
            assert share_changed(*whole_and_culled(camera, **where)) <= 0.0002, (width, where)
            drawn[width] += len(camera.stage.seen_cells())
    assert drawn[0.8] < 0.9 * drawn[1.7]


def test_culling_changes_no_picture_of_a_real_kit(real_data):
    for kit in sorted((real_data / "kits").iterdir()):
        assert_culling_changes_nothing(scene3d.load_theme(kit), views=4)


def test_what_is_drawn_in_a_maze_does_not_grow_with_the_level():
    level = scene3d.generate("prim", width=301, height=301, seed=1, start=(151, 151), goal=(1, 1))
    camera = scene3d.Camera(level, scene3d.load_theme("classic"), (160, 90))
    camera.picture()
    assert 3 < len(camera.stage.seen_cells()) < 100
