"""Light, on real pictures of white walls and floors."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from support.levels import level
from support.themes import write_picture

import scene3d
from scene3d.render.viewpoints import top_view
from scene3d.themes.look import Look
from scene3d.themes.prefab import Light

pytestmark = pytest.mark.usefixtures("opengl")

WHITE, BLACK = (1, 1, 1), (0, 0, 0)
EVEN = Look(sun=WHITE, ambient=WHITE, bounce=WHITE, sun_strength=0, ambient_strength=0.3, occlusion=0, beacon=BLACK)
PIXELS = 20  # a cell
PILLAR = level("""
    S......
    .......
    .......
    ...#...
    .......
    .......
    ......G
""")


@pytest.fixture
def white(tmp_path):
    paper = [write_picture(tmp_path / "white.png", color="white")]
    return scene3d.load_theme("classic", wall=paper, floor=paper)


def from_above(level, theme):
    """A function from grid coordinates to the brightness there."""
    camera = scene3d.Camera(level, theme, (level.width * PIXELS, level.height * PIXELS))
    picture = camera.shoot(top_view(level, theme, level.width / level.height))
    return lambda row, col: int(picture[int(row * PIXELS), int(col * PIXELS), 0])


def with_lamps(theme, on, **light):
    """A dark theme with a lamp on every dead end, or on every wall's face."""
    speck = theme.of_role("floor")[0]
    meshes = tuple(replace(mesh, positions=mesh.positions / 100) for mesh in speck.meshes)
    lamp = replace(speck, role="prop", meshes=meshes, on=on, chance=1, light=Light(WHITE, (0, 0.7, -0.1), **light))
    return replace(theme, prefabs=(*theme.prefabs, lamp), look=replace(EVEN, ambient_strength=0))


def test_half_the_light_is_not_half_the_pixel_value(white):
    assert from_above(PILLAR, replace(white, look=replace(EVEN, ambient_strength=0.5)))(1.5, 1.5) in range(175, 205)


@pytest.mark.parametrize(("bearing", "shaded"), [(0, (4.8, 3.5)), (90, (3.5, 2.2)), (225, (2.5, 4.5))])
def test_a_wall_casts_its_shadow_away_from_the_sun(white, bearing, shaded):
    sunny = replace(EVEN, sun_strength=0.6, sun_bearing=bearing, sun_elevation=50)
    light = from_above(PILLAR, replace(white, look=sunny))
    assert light(*shaded) < light(*np.subtract(7, shaded)) - 50
    assert light(3.5, 3.5) == light(0.5, 6.5)


def test_the_floor_darkens_towards_a_wall_and_most_in_a_corner(white):
    room = level("##### #...# #...# #S.G# #####")
    light = from_above(room, replace(white, look=replace(EVEN, occlusion=0.7)))
    assert light(1.1, 1.1) + 10 < light(1.1, 2.5) < light(2.5, 2.5) - 15


def test_a_torch_does_not_light_the_far_side_of_its_wall(white):
    two_halls = level("""
        #######
        #....S#
        #######
        #.....#
        #....G#
        #######
    """)
    theme = with_lamps(white, "dead_end", reach=5)
    light = from_above(two_halls, theme)
    assert light(1.5, 1.9) > 150 and light(1.5, 3.5) > 40
    assert {light(row, col) for row in np.arange(3, 5, 0.1) for col in np.arange(1, 4, 0.1)} == {0}
    far_face = scene3d.snapshot(two_halls, theme, resolution=(20, 20), position=(-2, -0.5), heading=0)
    assert far_face.max() == 0


def test_light_does_not_slip_between_walls_that_touch_at_a_corner(white):
    pinch = level("""
        ##S###
        ##.###
        ###..#
        ###.G#
    """)
    light = from_above(pinch, with_lamps(white, "dead_end", reach=5))
    assert light(1.5, 2.5) > 150
    assert {light(2.3, 3.3), light(2.5, 3.5), light(2.9, 3.9)} == {0}


def test_any_number_of_lights_shine(white):
    maze = scene3d.generate("prim", width=41, height=41, seed=1)
    light = from_above(maze, with_lamps(white, "wall", reach=1))
    beside_a_wall = [cell for cell in maze.dead_ends.tolist() if tuple(cell) != maze.goal]
    assert len(beside_a_wall) > 100
    assert min(light(row + 0.5, col + 0.5) for row, col in beside_a_wall) > 100


def test_a_fine_texture_does_not_shimmer_in_the_distance(tmp_path):
    Image.fromarray(np.indices((256, 256)).sum(axis=0) % 2 == 1).save(tmp_path / "checks.png")
    theme = replace(scene3d.load_theme("classic", floor=[tmp_path / "checks.png"]), look=replace(EVEN, fog_start=0.9))
    field = scene3d.Level(np.zeros((41, 41)), (20, 20), (0, 0))
    floor = scene3d.Camera(field, theme, (80, 80), antialias=False).picture()[50:60]
    assert floor.mean() > 30 and floor.std() < 2


@pytest.mark.parametrize("has_line", [False, True])
def test_a_smooth_texture_keeps_a_line_that_is_one_texel_wide(tmp_path, has_line):
    """Smooth textures are drawn as vertex colours, which must not swallow any detail."""
    ramp = np.tile(np.linspace(100, 220, 64).astype(np.uint8), (64, 1))
    ramp[:, 7] *= not has_line
    Image.fromarray(ramp).save(tmp_path / "ramp.png")
    theme = scene3d.load_theme("classic", floor=[tmp_path / "ramp.png"])
    [floor] = theme.of_role("floor")
    meshes = tuple(replace(mesh, uvs=mesh.uvs * 0.98 + 0.01) for mesh in floor.meshes)
    theme = replace(theme, prefabs=(replace(floor, meshes=meshes, rotate="none"), *theme.of_role("wall")), look=EVEN)
    field = level("S.... ..... ..... ..... ....G")
    picture = scene3d.Camera(field, theme, (640, 640)).shoot(top_view(field, theme, 1))
    across = picture[320, 260:380, 0].astype(int)
    assert across[-1] - across[0] > 40
    assert (np.diff(across).min() < -10) == has_line
