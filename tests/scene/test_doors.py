from random import Random

import numpy as np
import pytest
from support.levels import level as drawn
from support.motion import autopilot_arrives, bare_theme, gaps, random_walk

import scene3d
from scene3d import Thing
from scene3d.scene.ball import Ball
from scene3d.scene.body import Controls
from scene3d.scene.scene import Scene
from scene3d.scene.walker import Walker
from scene3d.themes import builtin_themes

KINDS = pytest.mark.parametrize("kind", [Walker, Ball])
TWO_ROOMS = drawn("####### #..#..# #S...G# #..#..# #######")


def at_a_door(kind=Walker, joined=False, **properties):
    body = kind(Scene(TWO_ROOMS.with_things([Thing("door", (2, 3), **properties)]), bare_theme(2.0, joined)))
    return body, *body.scene.doors


def walk(body, seconds, forward=1):
    body.advance(lambda: Controls(forward=forward), seconds)
    body.scene.advance(seconds)


@KINDS
def test_a_door_opens_away_from_whoever_comes_up_without_slowing_them(kind):
    (body, door), free = at_a_door(kind), kind(Scene(TWO_ROOMS, bare_theme(2.0)))
    walk(body, 0.3, forward=0)
    assert not door.is_open
    for mover in body, free:
        walk(mover, 1.4)
    assert (door.is_open, door.openness, door.swing, body.x) == (True, 1, 1, pytest.approx(free.x)) and body.x > 0


@KINDS
@pytest.mark.parametrize("joined", [False, True])
def test_no_input_gets_past_a_locked_door(kind, joined):
    body, door = at_a_door(kind, joined, key="gold")
    path, _ = random_walk(body, Random(1), frames=400)
    assert -0.6 < max(x for x, _ in path) < 0 and not door.is_open


@KINDS
def test_a_door_waits_to_close_and_never_shuts_anybody_in(kind):
    body, door = at_a_door(kind, key="gold")
    door.open()
    body.teleport(0, 0)
    door.close()
    walk(body, 1, forward=0)
    assert door.is_open and (body.x, body.z) == (0, 0)
    walk(body, 2)
    assert not door.is_open and body.x > 2
    walk(body, 2, forward=-1)
    assert door.is_open and body.x < 0


def test_a_door_that_is_closed_beside_somebody_stays_shut_until_they_go_at_it():
    body, door = at_a_door()
    body.teleport(-1.2, 0)
    walk(body, 0.1, forward=0)
    assert door.is_open
    door.close()
    walk(body, 1, forward=0)
    assert door.is_shut
    walk(body, 0.1)
    assert door.is_open


@KINDS
def test_no_door_pushes_anybody_into_a_wall(kind):
    chance, theme = Random(2), bare_theme(2.0)
    for _ in range(60):
        body = kind(Scene(TWO_ROOMS, theme))
        body.teleport(chance.uniform(-1, 1), chance.uniform(-0.5, 0.5))
        body.scene.edit(TWO_ROOMS.with_things([Thing("door", (2, 3), key="gold")]))
        after_it_appeared = body.x, body.z
        other, _ = at_a_door(kind, key="gold")
        other.teleport(chance.uniform(-0.2, 0.2), chance.uniform(-1, 1))
        assert gaps(TWO_ROOMS, theme, [after_it_appeared, (other.x, other.z)]).min() > kind.radius - 1e-4
        assert abs(other.x) > 0.3


def test_keys_and_coins_are_picked_up_once_even_in_one_long_frame():
    things = [Thing("coin", (2, 2)), Thing("coin", (2, 2)), Thing("key", (2, 3)), Thing("coin", (1, 2))]
    body = Walker(Scene(TWO_ROOMS.with_things(things), bare_theme()))
    for forward in 1, -1:
        walk(body, 2, forward)
    assert (body.interactor.coins, body.interactor.keys, body.scene.taken) == (2, {"key"}, set(things[:3]))


@KINDS
@pytest.mark.parametrize("name", builtin_themes())
def test_the_autopilot_finishes_two_hundred_quests_over_all_themes_and_players(kind, name):
    theme, first = scene3d.load_theme(name), 50 * builtin_themes().index(name) + 25 * (kind is Ball)
    for seed in range(first, first + 25):
        body = kind(Scene(scene3d.generate("quest", width=17 + seed % 7, height=17, seed=seed, locks=seed % 4), theme))
        assert autopilot_arrives(body, Random(seed)), seed
        assert len(body.interactor.keys) == seed % 4


@KINDS
@pytest.mark.parametrize("options", [{"braid": 0.6}, {"corridor": 2}], ids=str)
def test_the_autopilot_fetches_keys_in_mazes_with_joined_walls_too(kind, options):
    for seed in range(4):
        level = scene3d.generate(width=17, height=17, seed=seed, locks=2, **options)
        assert autopilot_arrives(kind(Scene(level, bare_theme(joined=seed % 2))), Random(seed))


def test_the_autopilot_stands_still_where_the_key_is_missing():
    body, _ = at_a_door(key="gold")
    pilot = scene3d.scene.autopilot.Autopilot(body)
    assert np.allclose(pilot.steer(), 0)
    body.interactor.keys.add("gold")
    assert pilot.steer().forward > 0.5
