"""Furniture in real pictures: its shadows, its lamps, and what is left out as hidden."""

import gc
import weakref
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from support.themes import write_picture

import scene3d
from scene3d.placement import Layout
from scene3d.placement.furnishing import furniture_solids
from scene3d.render.viewpoints import top_view
from scene3d.themes.look import Look

pytestmark = pytest.mark.usefixtures("opengl")

WHITE, BLACK = (1, 1, 1), (0, 0, 0)
EVEN = Look(sun=WHITE, ambient=WHITE, bounce=WHITE, sun_strength=0, ambient_strength=0.4, beacon=BLACK, lamp_strength=0)
PIXELS = 32  # a cell
QUEST = scene3d.generate("quest", width=25, height=21, seed=1)

theme_named = cache(scene3d.load_theme)


@pytest.fixture(scope="module")
def pale(tmp_path_factory):
    """The dungeon's furniture, in plain pale rooms with no torches and no ceiling."""
    paper = [write_picture(tmp_path_factory.mktemp("pale") / "paper.png", color="#e0e0e0")]
    theme = scene3d.load_theme("dungeon", wall=paper, floor=paper, furniture=2)
    return replace(theme, prefabs=theme.of_role("wall") + theme.of_role("floor"))


def brightness_at(theme, points):
    """From straight above, at each (x, z)."""
    camera = scene3d.Camera(QUEST, theme, (QUEST.width * PIXELS, QUEST.height * PIXELS), antialias=False)
    picture = camera.shoot(top_view(QUEST, theme, QUEST.width / QUEST.height)).mean(axis=2)
    rows, cols = Layout(QUEST, theme).to_grid(*np.transpose(points))
    return picture[(rows * PIXELS).astype(int), (cols * PIXELS).astype(int)]


def beside_pieces(theme, side, cells):
    """Points on the floor, so far to the east (1) or the west (-1) of each solid piece that has room there."""
    boxes = furniture_solids(QUEST, theme, QUEST.region)
    boxes = boxes[np.ptp(boxes, axis=1)[:, ::2].min(axis=1) > 0.2 * theme.cell_size]  # a chair's legs shade little
    points = np.column_stack(
        [boxes[:, (1 + side) // 2, 0] + side * cells * theme.cell_size, boxes[..., 2].mean(axis=1)]
    )
    is_covered = ((boxes[:, 0, ::2] < points[:, None]) & (points[:, None] < boxes[:, 1, ::2])).all(axis=2).any(axis=1)
    is_floor = [QUEST.tile(Layout(QUEST, theme).to_cell(x, z)) == scene3d.Tile.FLOOR for x, z in points]
    return points[is_floor & ~is_covered]


def share_of_bare(theme, points):
    return np.median(brightness_at(theme, points) / brightness_at(replace(theme, furniture=0), points))


def test_the_floor_is_dark_at_the_foot_of_a_piece_and_not_farther_out(pale):
    theme = replace(pale, look=EVEN)
    assert share_of_bare(theme, beside_pieces(theme, 1, 0.03)) < 0.95
    assert share_of_bare(theme, beside_pieces(theme, 1, 0.5)) > 0.99


def test_shadows_fall_away_from_the_sun(pale):
    theme = replace(pale, look=replace(EVEN, sun_strength=0.6, sun_bearing=90, sun_elevation=50, occlusion=0))

    def in_the_sun(points):
        bare = brightness_at(replace(theme, furniture=0), points)
        return points[bare > 0.97 * bare.max()]  # a wall's shadow gets no darker

    east, west = (share_of_bare(theme, in_the_sun(beside_pieces(theme, side, 0.08))) for side in (1, -1))
    assert west < 0.9 and east > 0.98


def lamps(theme):
    return np.concatenate([b.positions[:, ::2] for b in scene3d.place(QUEST, theme) if b.prefab.light])


def test_lamps_light_the_floor_around_them(pale):
    theme = replace(pale, look=replace(EVEN, ambient_strength=0.05, lamp_strength=1))
    around = lamps(theme)[:, None] + 0.3 * theme.cell_size * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
    lit, bare = (brightness_at(it, around.reshape(-1, 2)) for it in (theme, replace(theme, furniture=0)))
    assert np.median((lit / bare).reshape(-1, 4).max(axis=1)) > 1.5


def test_many_lamps_do_not_burn_out_a_pale_room(pale):
    theme = replace(pale, look=Look(lamp=WHITE, lamp_strength=3, clouds=0))
    camera = scene3d.Camera(QUEST, theme, (160, 90), antialias=False)
    camera.stage.beacon.visible = False
    for x, z in lamps(theme)[::3]:
        picture = camera.picture(position=(x, 3 * theme.wall_height, z), pitch=90)
        assert (picture.max(axis=2) >= 254).mean() < 0.01


def assert_culling_changes_nothing(level, theme, views):
    """The camera that culls has never seen more than it had to."""
    chance, layout = np.random.default_rng(level.seed), Layout(level, theme)
    whole, culled = (scene3d.Camera(level, theme, (240, 135), antialias=False) for _ in range(2))
    whole.stage.culling = False
    for cell in level.random_cells(views):
        x, _, z = layout.to_world(cell)
        where = {"position": (x, z), "heading": chance.uniform(0, 360), "pitch": chance.uniform(-25, 40)}
        for camera in whole, culled:  # both, so that they round alike where two faces lie in one plane
            camera.stage.on_change(None)
        difference = np.abs(whole.picture(**where).astype(int) - culled.picture(**where)).max(axis=2)
        assert (difference > 2).mean() <= 0.001, (theme.name, where)


@pytest.mark.parametrize("generator", ["quest", "caves"])
@pytest.mark.parametrize("name", ["dungeon", "hedge", "station"])
def test_culling_changes_no_picture(name, generator):
    assert_culling_changes_nothing(scene3d.generate(generator, width=27, height=23, seed=4), theme_named(name), 10)


def test_culling_changes_no_picture_of_a_real_kit(real_data):
    for seed, kit in enumerate(sorted((real_data / "kits").iterdir())):
        assert_culling_changes_nothing(scene3d.generate("quest", seed=seed), scene3d.load_theme(kit), 4)


def test_a_picture_furnishes_only_the_rooms_that_are_near(monkeypatch):
    from scene3d.placement.furnishing import cache

    furnished, furnish = [], cache.furnish_section
    monkeypatch.setattr(cache, "furnish_section", lambda *arguments: furnished.append(1) or furnish(*arguments))
    level = scene3d.generate("quest", width=151, height=151, seed=2)
    scene3d.snapshot(level, theme_named("dungeon"), resolution=(64, 36))
    assert 0 < len(furnished) < 25


def test_drawing_keeps_no_picture_of_a_theme_that_was_dropped():
    theme = scene3d.load_theme("dungeon")
    scene3d.snapshot(QUEST, theme, "room", resolution=(64, 48))
    meshes = (mesh for piece in theme.catalogue.pieces for mesh in piece.measured.model.meshes)
    pictures = weakref.WeakSet(mesh.material.texture.picture for mesh in meshes if mesh.material.texture)
    assert pictures
    del theme
    gc.collect()
    assert not pictures
