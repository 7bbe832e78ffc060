"""An ursina app with no window, for files of scenarios. Import it before ursina."""

import time
from dataclasses import replace

import numpy as np

import scene3d
from scene3d.game.window import open_app

app = open_app((240, 150), offscreen=True)

import ursina  # noqa: E402 (the app is opened first)

from scene3d.game.screenshot import window_picture  # noqa: E402

_CLASSIC = scene3d.load_theme("classic", cell_size=3, wall_height=4)
PLAIN = replace(_CLASSIC, look=replace(_CLASSIC.look, clouds=0), person_height=1.8, kit_scale=1)

type(ursina.mouse).locked = False  # there is no window to hold it in
ursina.application.calculate_dt = False


def step(frames=1, seconds=1 / 30):
    time.dt = seconds
    for _ in range(frames):
        app.step()


def picture(frames=1):
    step(frames)
    return np.array(window_picture(), int)[..., :3]


def share_changed(before, after):
    return (np.abs(before - after).max(axis=2) > 12).mean()


def enter(level, theme=PLAIN, **keywords):
    """A World with no beacon, and a Player who faces east."""
    world = scene3d.World(level, theme, muted=True)
    world.destination.visible = False
    return world, scene3d.Player(world, rotation_y=90, **keywords)


def tidy():
    ursina.held_keys.clear()
    ursina.application.resume()
    ursina.scene.clear()
    step()
