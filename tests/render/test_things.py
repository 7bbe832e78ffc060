"""Doors, keys and coins in real pictures."""

import numpy as np
import pytest
from support.levels import level
from support.pictures import share_changed, whole_and_culled
from support.themes import PANEL, TILE, TORCH, write_kit

import scene3d
from scene3d import Thing
from scene3d.render.viewpoints import top_view

pytestmark = pytest.mark.usefixtures("opengl")
HALL = level("######### #S......# #######G# #########")


def count_of(color, picture):
    channel = "rgb".index(color[0])
    others = np.delete(picture.astype(int), channel, axis=2).max(axis=2)
    return int((picture[..., channel] > 1.6 * others + 40).sum())


@pytest.mark.parametrize("theme", ["classic", "dungeon", "station"])
@pytest.mark.parametrize("name", ["door", "key"])
def test_a_lock_and_its_key_show_their_colour(theme, name):
    pictures = {
        key: scene3d.snapshot(HALL.with_things([Thing(name, (1, 2), key=key)]), theme, resolution=(240, 180))
        for key in ("blue", "green")
    }
    for color, other in ("blue", "green"), ("green", "blue"):
        assert count_of(color, pictures[color]) > count_of(color, pictures[other]) + 10


def test_a_shut_door_stops_torchlight_and_sight(tmp_path):
    toml = "[look]\nsun_strength = 0\nambient_strength = 0.05\nflicker = 0\n"
    toml += '[[prop]]\nmodel = "torch.obj"\nchance = 0\nlight = "white"\nlight_reach = 5'
    theme = scene3d.load_theme(write_kit(tmp_path, {"wall": PANEL, "floor": TILE, "torch": TORCH}, toml))
    camera = scene3d.Camera(HALL.with_things([Thing("door", (1, 3)), Thing("torch", (1, 4))]), theme, (64, 48))
    scene, seen = camera.stage.scene, []
    [door] = scene.doors
    for act in door.close, door.open, door.close:
        act()
        scene.advance(1)
        light = camera.picture(position=(-7, 2), pitch=90).mean()
        camera.picture()
        seen.append((light, camera.stage.seen_cells()[:, 1].max()))
    assert seen[0] == seen[2] and seen[1][0] > 2 * seen[0][0] and seen[0][1] < 6 < seen[1][1]


@pytest.mark.parametrize("theme", ["classic", "dungeon", "hedge", "station"])
def test_culling_changes_no_picture_whether_doors_are_shut_open_or_moving(theme):
    made, chance = scene3d.generate("quest", width=17, height=17, seed=1, doors=1), np.random.default_rng(2)
    camera = scene3d.Camera(made, theme, (160, 90), antialias=False)
    scene = camera.stage.scene
    doors = list(scene.doors)
    for _ in range(24):
        door = doors[chance.integers(len(doors))]
        (door.open if chance.random() < 0.4 else door.close)()
        scene.advance(chance.choice([0.1, 1]))
        x, _, z = scene.layout.to_world(door.cell) + chance.uniform(-1.5, 1.5, 3) * scene.theme.cell_size
        where = {"position": (x, z), "heading": chance.uniform(0, 360)}
        assert share_changed(*whole_and_culled(camera, **where)) <= 0.001, where


def test_the_light_after_doors_have_moved_is_that_of_a_level_that_began_so():
    made, theme = scene3d.generate("quest", width=25, height=21, seed=3, doors=1), scene3d.load_theme("hedge")
    pictures = []
    for is_lit_before in True, False:
        camera = scene3d.Camera(made, theme, (300, 252), antialias=False)
        from_above, scene = top_view(made, theme, 25 / 21), camera.stage.scene
        if is_lit_before:
            pictures.append(camera.shoot(from_above))
        for door in scene.doors:
            door.open()
        scene.advance(1)
        pictures.append(camera.shoot(from_above))
    shut, relit, fresh = pictures
    assert (relit == fresh).all() and (relit != shut).any()
