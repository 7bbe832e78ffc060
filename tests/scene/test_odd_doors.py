"""Doors that do not stand across a straight way."""

import numpy as np
import pytest
from support.levels import level as drawn
from support.levels import typed
from support.themes import CUBE, write_model

import scene3d
from scene3d import Scene3DError, Thing
from scene3d.scene.autopilot import Autopilot
from scene3d.scene.ball import Ball
from scene3d.scene.body import Controls
from scene3d.scene.scene import Scene
from scene3d.scene.walker import Walker

PLACES = {
    "bend": ("##### #S..# ###.# ###G# #####", [(1, 3)]),
    "junction": ("###### #S...# ###.## ###G## ######", [(1, 3)]),
    "diagonal": ("###### #S...# #....# #...G# ######", [(1, 3), (2, 2), (3, 1)]),
    "corner": ("####### #S....# #.....# #.....# #....G# #######", [(2, 3), (2, 4), (2, 5), (3, 3), (4, 3)]),
    "goal": ("###### #S..G# ######", [(1, 4)]),
}


def scene_with_doors(place, theme, **lock):
    rows, cells = PLACES[place]
    return Scene(drawn(rows).with_things([Thing("door", cell, **lock) for cell in cells]), scene3d.load_theme(theme))


@pytest.mark.parametrize("kind", [Walker, Ball])
@pytest.mark.parametrize("theme", ["classic", "dungeon"])
@pytest.mark.parametrize("place", PLACES)
def test_the_autopilot_gets_through(place, theme, kind):
    scene = scene_with_doors(place, theme)
    body = kind(scene)
    pilot = Autopilot(body)
    for _ in range(150):
        body.advance(pilot.steer, 0.1)
        scene.advance(0.1)
    assert body.cell == scene.level.goal


@pytest.mark.parametrize("place", PLACES)
def test_nobody_gets_past_without_the_key(place):
    scene, dice = scene_with_doors(place, "classic", key="gold"), np.random.default_rng(1)
    body, visited = Walker(scene), set()
    for body.heading in dice.uniform(60, 210, 150) + 180 * (np.arange(150) % 5 == 0):
        body.advance(lambda: Controls(forward=1, run=True), 0.3)
        visited.add(body.cell)
    assert len(visited) > 1 and scene.level.goal not in visited


def test_a_door_is_one_in_any_letter_case_and_a_mistyped_lock_is_refused(tmp_path):
    rows = "#####\n#SDG#\n#####\n\n# the signs\n[legend]\n"
    assert typed(rows + 'D = "Door"', tmp_path).things[0].name == "door"
    with pytest.raises(Scene3DError, match='"lock" does not lock a door'):
        typed(rows + 'D = { thing = "door", lock = "gold" }', tmp_path)


def test_a_quests_own_room_brings_the_model_that_lies_beside_it(tmp_path):
    typed('.....\n..T..\n.....\n[legend]\nT = "idol"', tmp_path, "room.txt")
    model = write_model(tmp_path / "idol.obj", CUBE)
    level = scene3d.generate("quest", seed=1, rooms=[tmp_path / "room.txt"])
    assert model in {batch.prefab.source for batch in scene3d.place(level, "classic")}
