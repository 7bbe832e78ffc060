"""The Minimap in a program's own ursina app. test_parts.py runs these."""

import time

import numpy as np
import pytest
from support.levels import level as drawn
from support.scenarios import run_checks

import scene3d
from scene3d.game.window import open_app

app = open_app((1120, 720), offscreen=True)

import ursina  # noqa: E402 (the app is opened first)
from ursina import Entity, camera, color, destroy, held_keys  # noqa: E402

from scene3d.game.screenshot import window_picture  # noqa: E402

CLASSIC = scene3d.load_theme("classic")
HALL = f"{'#' * 21} #S{'.' * 17}G# {'#' * 21}"
MAP_FLOOR, GREEN = (188, 196, 212), (0, 255, 0)
CELL = 8  # pixels on the map of that hall


def step(frames=1, seconds=1 / 30):
    ursina.application.calculate_dt, time.dt = False, seconds
    for _ in range(frames):
        app.step()


def enter(level=None, **keywords):
    world = scene3d.World(level or drawn(HALL), CLASSIC, **keywords)
    return world, scene3d.Player(world)


def pixels_of(rgb):
    """(n, 2) x and y."""
    step()
    return np.argwhere((np.array(window_picture()) == rgb).all(axis=2))[:, ::-1]


def check_a_minimap_fills_in_keeps_through_edits_and_forgets_with_a_new_level():
    world, player = enter()
    minimap = scene3d.Minimap(player)
    first = pixels_of(MAP_FLOOR)
    assert first[:, 0].min() > 900 and first[:, 1].max() < 220
    minimap.enabled = False
    player.position = world.cell_to_world((1, 11))
    assert not len(pixels_of(MAP_FLOOR))
    player.position, minimap.enabled = world.start_position, True
    world.set_tile((0, 0), scene3d.Tile.EMPTY)
    assert len(pixels_of(MAP_FLOOR)) == len(first) + 10 * CELL**2
    world.level = drawn(HALL)
    assert len(pixels_of(MAP_FLOOR)) == len(first)
    minimap.reveal, minimap.goal = True, False
    assert len(pixels_of(MAP_FLOOR)) == len(first) + 13 * CELL**2


def check_a_mark_follows_its_entity_in_a_world_that_is_moved_and_turned():
    world, player = enter(position=(30, 2, 5), rotation_y=40, scale=2)
    minimap, enemy = scene3d.Minimap(player), Entity(position=world.cell_to_world((1, 3)))
    minimap.mark(enemy, color.green)
    before = pixels_of(GREEN).mean(axis=0)
    enemy.position = world.cell_to_world((1, 5))
    assert (pixels_of(GREEN).mean(axis=0) - before).tolist() == [2 * CELL, 0]
    enemy.position = world.cell_to_world((1, 15))
    assert not len(pixels_of(GREEN))
    minimap.mark([enemy], "#00ff00", always=True)
    assert len(pixels_of(GREEN))
    enemy.enabled = False
    assert not len(pixels_of(GREEN))
    enemy.enabled = True
    minimap.unmark(enemy)
    assert not len(pixels_of(GREEN))
    minimap.mark(enemy, "lime", always=True)
    destroy(enemy)
    assert not len(pixels_of(GREEN))


def check_a_minimap_is_placed_scaled_covered_and_destroyed_like_any_part_of_the_interface():
    _, player = enter()
    regions = app.win.get_num_display_regions()
    minimap = scene3d.Minimap(player, reveal=True, goal=False, position=(-0.25, -0.25), scale=21 * 12 / 720)
    right, bottom = pixels_of(MAP_FLOOR).max(axis=0) + 1
    assert (right, bottom) == (560 - 180 + 9.5 * 12, 360 + 180 + 6)
    app.input("m", is_raw=True)
    assert minimap.enlarged and np.ptp(pixels_of(MAP_FLOOR)[:, 0]) > 500
    cover = Entity(parent=camera.ui, model="quad", scale=2, color=color.black)
    assert not len(pixels_of(MAP_FLOOR))
    destroy(cover)
    destroy(player)
    assert not len(pixels_of(MAP_FLOOR))
    destroy(minimap)
    step()
    assert app.win.get_num_display_regions() == regions


def check_a_minimap_refuses_nonsense():
    world, player = enter()
    minimap = scene3d.Minimap(player)
    for attempt, words in [
        (lambda: scene3d.Minimap(world), "needs a Player"),
        (lambda: scene3d.Minimap(player, cells=1), "from 3 to 151"),
        (lambda: minimap.mark((1, 2)), "marks an Entity"),
        (lambda: minimap.mark(player, "reddish"), "must be a colour"),
        (lambda: minimap.mark(player, size=-1), "size must be"),
    ]:
        with pytest.raises(scene3d.Scene3DError, match=words):
            attempt()


def tidy():
    held_keys.clear()
    for entity in list(ursina.scene.entities):
        if not entity.is_empty():
            destroy(entity)
    step()


run_checks(globals(), tidy)
