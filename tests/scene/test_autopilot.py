from random import Random

import pytest
from support.levels import level as drawn
from support.motion import autopilot_arrives, bare_theme

import scene3d
from scene3d import Tile
from scene3d.generators import GENERATORS
from scene3d.scene.autopilot import Autopilot
from scene3d.scene.kinds import KINDS
from scene3d.scene.scene import Scene
from scene3d.scene.walker import Walker

LOOP = """
    #######
    #S...G#
    #.###.#
    #.....#
    #######
"""


def fly(pilot, seconds):
    for _ in range(seconds * 10):
        pilot.body.advance(pilot.steer, 0.1)


@pytest.mark.parametrize("kind", KINDS.values())
@pytest.mark.parametrize("generator", GENERATORS)
def test_it_finishes_every_generators_levels(generator, kind):
    for seed in range(2):
        level = scene3d.generate(generator, width=21, height=19, seed=seed)
        assert autopilot_arrives(kind(Scene(level, bare_theme(1.0 + seed, joined=seed == 1))), Random(seed))


@pytest.mark.parametrize("kind", KINDS.values())
def test_it_takes_the_shortest_way_and_stays_on_the_goal(kind):
    level = scene3d.generate("prim", width=11, height=11, seed=5)
    pilot = Autopilot(kind(Scene(level, bare_theme())))
    fly(pilot, 30)
    assert pilot.body.cell == level.goal
    assert pilot.body.walked == len(level.route) - 1


def test_it_goes_round_a_wall_that_appears_on_its_way():
    level, theme = drawn(LOOP), bare_theme()
    pilot = Autopilot(Walker(Scene(level, theme)))
    pilot.body.advance(pilot.steer, 0.1)
    pilot.body.scene.edit(level.with_tile((1, 4), Tile.WALL), theme)
    fly(pilot, 12)
    assert pilot.body.cell == level.goal


def test_it_finds_its_way_again_after_being_moved():
    level = drawn(LOOP)
    pilot = Autopilot(Walker(Scene(level, bare_theme())))
    fly(pilot, 1)
    pilot.body.teleport(0, -1)
    fly(pilot, 5)
    assert pilot.body.cell == level.goal


def test_it_waits_until_a_way_opens():
    level, theme = drawn("S.#G"), bare_theme()
    pilot = Autopilot(Walker(Scene(level, theme)))
    fly(pilot, 2)
    assert pilot.body.cell == level.start
    pilot.body.scene.edit(level.with_tile((0, 2), Tile.FLOOR), theme)
    fly(pilot, 3)
    assert pilot.body.cell == level.goal
