"""The Minimap, footsteps and the gamepad, in an offscreen ursina app. test_parts.py runs these."""

import time
from types import SimpleNamespace

import numpy as np
import pytest
from panda3d.core import InputDevice
from support.levels import level as drawn
from support.scenarios import run_checks

import scene3d
from scene3d.game.window import open_app

app = open_app((1120, 720), offscreen=True)

import ursina  # noqa: E402 (the app is opened first)
from ursina import Entity, camera, color, destroy, held_keys  # noqa: E402

from scene3d.fonts import MONO, SANS, drawable  # noqa: E402
from scene3d.game.game import Game  # noqa: E402
from scene3d.game.hud.painter import Painter  # noqa: E402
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


FIELD = scene3d.Level(np.zeros((41, 41), np.uint8), (20, 20), (0, 0))


def heard_while(keys, frames):
    """The file and the volume of each sound."""
    heard = []
    app.loader.load_sfx = lambda path: SimpleNamespace(
        set_volume=lambda volume: heard.append((path.get_basename(), volume)), play=lambda: path.exists() or 1 / 0
    )
    held_keys.update(keys)
    step(frames, seconds=0.1)
    held_keys.clear()
    del app.loader.load_sfx
    return heard


def check_footsteps_go_by_the_ground_that_is_covered():
    world, player = enter(FIELD)
    walking, running = heard_while({"w": 1}, 20), heard_while({"s": 1, "shift": 1}, 20)
    assert len(walking) == len(set(walking)) == 4 and len(running) in (7, 8)
    assert not heard_while({}, 5)
    player.position, player.rotation_y = world.cell_to_world((20, 40.2)), 90
    assert not heard_while({"w": 1}, 10)
    world.muted = True
    assert not heard_while({"s": 1}, 10)
    destroy(player)
    world.muted = False
    for keywords in {"kind": "ball"}, {"footsteps": False}:
        player = scene3d.Player(world, **keywords)
        assert not heard_while({"w": 1}, 10)
        destroy(player)


def push(seconds=0.5, **axes):
    """As `push(left_stick_y=1)`. This is where ursina puts a real one's."""
    held_keys.update({f"gamepad {name.replace('_', ' ')}": value for name, value in axes.items()})
    step(1, seconds)
    held_keys.clear()


def tap(*buttons):
    for button in buttons:
        app.input(f"gamepad {button}")
        step()
        app.input(f"gamepad {button} up")
        step()


def check_a_gamepad_walks_runs_and_looks_in_a_programs_own_app():
    _, player = enter(FIELD)
    player.rotation_y = 0

    def move(**axes):
        before = player.position
        push(**axes)
        return (player.position - before).xz

    full = move(left_stick_y=1).y
    assert full > 1 and move(left_stick_x=0.15, right_stick_x=0.15) == (0, 0) and player.rotation_y == 0
    assert tuple(move(left_stick_x=-0.6)) == pytest.approx((-full / 2, 0), abs=1e-4)
    assert move(left_stick_y=1, left_trigger=1).y == pytest.approx(1.8 * full)
    assert move(dpad_down=1).y == pytest.approx(-full)
    push(right_stick_x=1)
    assert player.rotation_y == pytest.approx(100)
    push(right_stick_y=1)
    assert camera.forward.y > 0.8
    player.invert_look = True
    push(right_stick_y=1)
    assert camera.forward.y == pytest.approx(0, abs=1e-4)
    player.ignore_input = True
    assert move(left_stick_y=1, right_stick_x=1) == (0, 0) and player.rotation_y == pytest.approx(100)


def check_a_gamepad_works_the_game_and_its_menu():
    game = Game(FIELD, CLASSIC)
    tap("y", "x", "back")
    assert game.walk.minimap.enlarged and game.walk.hinting
    heading = game.mode.heading
    push(right_stick_x=1, left_stick_y=1)
    assert game.mode.heading != heading and game.mode.zoom > 1
    held_keys["gamepad left stick y"] = 1
    tap("back", "start")
    step(2, seconds=1)
    assert game.paused and game.menu.chosen.label == "Go on"
    held_keys.clear()
    tap("dpad down", "dpad right", "dpad right")
    push(0.01, left_stick_y=-1)
    held_keys["gamepad left stick x"] = 1
    step(20, seconds=0.1)
    held_keys.clear()
    tap("dpad down", *["dpad left"] * 10, "dpad down", "a", "b")
    assert (game.paused, game.player.mouse_speed, camera.fov, game.player.invert_look) == (False, 1.2, 130, True)
    assert {volume for _, volume in heard_while({"gamepad left stick y": 1}, 10)} == {0.25}
    tap("start", "dpad up", "a")
    assert not game.running


def check_a_gamepad_may_be_plugged_in_and_pulled_out_while_the_game_runs():
    """Panda3D cannot make a device, so this one is a stand-in. The rest of the way is ursina's own."""
    axes = {InputDevice.Axis.left_y: 1.0}
    pad = SimpleNamespace(
        device_class=InputDevice.DeviceClass.gamepad, findAxis=lambda axis: SimpleNamespace(value=axes.get(axis, 0.0))
    )
    game, devices = Game(FIELD, CLASSIC), app.devices
    app.attachInputDevice = lambda device, prefix: None
    app.devices = SimpleNamespace(get_devices=lambda kind: [pad], update=lambda: None)
    app.messenger.send("connect-device", [pad])
    step(3)
    assert any(game.player.body.velocity)
    app.devices = devices
    app.messenger.send("disconnect-device", [pad])
    step(2)
    assert not any(game.player.body.velocity)
    app.messenger.send("gamepad-start")
    assert game.paused


def check_the_hud_tells_apart_names_in_any_script():
    """Letters that a font lacks would all be drawn as the same box."""
    painter = Painter(1.0, {}, {})
    for face in SANS, MONO:
        names = "ключ", "меч!", "мечи", "ξξ", "ψψ", "金色", "銀色", "ทอง", "งิน", "ǘ", "ǒ"
        assert len({painter.text(name, face=face).tobytes() for name in names}) == len(names)
    assert drawable("ключ χρυσό cle\u0301") == "ключ χρυσό clé"
    assert drawable("\U00013000") == "<13000>"  # a hieroglyph


def tidy():
    held_keys.clear()
    for entity in list(ursina.scene.entities):
        if not entity.is_empty():
            destroy(entity)
    step()


run_checks(globals(), tidy)
