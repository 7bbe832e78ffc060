from math import cos, dist, radians, sin
from random import Random

import numpy as np
import pytest
from support.levels import level as drawn
from support.motion import bare_theme, gaps, random_walk

import scene3d
from scene3d import Scene3DError, Tile
from scene3d.scene.ball import Ball
from scene3d.scene.body import Controls
from scene3d.scene.kinds import KINDS, body_type
from scene3d.scene.scene import Scene
from scene3d.scene.walker import Walker

both_kinds = pytest.mark.parametrize("kind", KINDS.values())

HALL = """
    ##########
    #S......G#
    ##########
"""


def hold(body, seconds, frame=1 / 60, **controls):
    for _ in range(round(seconds / frame)):
        body.advance(lambda: Controls(**controls), frame)


def test_a_walker_starts_in_the_middle_of_the_start_facing_down_the_corridor():
    walker = Walker(Scene(drawn(HALL), bare_theme(2.0)))
    assert (walker.x, walker.z, walker.heading) == (-7, 0, 90)


def test_from_a_dead_end_start_the_balls_camera_sees_the_horizon():
    ball = Ball(Scene(drawn(HALL), bare_theme(2.0)))
    assert (ball.cell, ball.heading) == ((1, 1), 90)
    assert ball.eye().pitch < 25


@both_kinds
@pytest.mark.parametrize("joined", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_random_input_at_random_frame_times_never_touches_a_wall(kind, joined, seed):
    level = scene3d.generate(("prim", "walker")[seed % 2], width=13, height=11, seed=seed)
    theme = bare_theme((0.01, 1.0, 4.0, 100.0)[seed], joined)
    path, eyes = random_walk(kind(Scene(level, theme)), Random(seed), frames=150)
    assert gaps(level, theme, path).min() > kind.radius - 1e-4
    assert max(map(dist, path, path[1:])) < kind.radius * theme.cell_size
    assert gaps(level, theme, [eye.position[::2] for eye in eyes]).min() * theme.cell_size > eyes[0].clearance


@pytest.mark.parametrize("frame", [0.001, 1 / 60, 0.5, 2.0])
def test_the_distance_walked_does_not_depend_on_the_frame_time(frame):
    walker = Walker(Scene(drawn(HALL), bare_theme()))
    hold(walker, 2, frame, forward=1)
    assert walker.x == pytest.approx(-3.5 + 2 * Walker.speed)
    assert walker.walked == 4


def test_running_is_faster_and_walking_slantwise_is_not():
    def covered(**controls):
        walker = Walker(Scene(scene3d.Level(np.zeros((21, 21), int), (10, 10), (0, 0)), bare_theme()))
        hold(walker, 1, **controls)
        return dist((walker.x, walker.z), (0, 0))

    assert covered(forward=1, run=True) > 1.5 * covered(forward=1)
    assert covered(forward=1, right=1) == pytest.approx(covered(forward=1))


def test_a_walker_slides_along_a_wall_without_catching_on_its_seams():
    level = drawn("""
        ##~#~##~##
        #S......G#
        ##########
    """)
    walker = Walker(Scene(level, bare_theme()))
    walker.heading = 45
    hold(walker, 3, forward=1)
    assert walker.x == pytest.approx(-3.5 + 3 * Walker.speed * sin(radians(45)))


def test_a_walker_that_clips_a_corner_slides_round_it():
    level = drawn("""
        ######
        #.####
        #S..G#
        ######
    """)
    walker = Walker(Scene(level, bare_theme()))
    walker.teleport(walker.x, walker.z + 0.4)
    walker.heading = 90
    hold(walker, 2, forward=1)
    assert walker.cell == level.goal


@both_kinds
def test_nobody_slips_between_walls_that_touch_at_a_corner_or_leaves_the_level(kind):
    body = kind(Scene(drawn("S# #G"), bare_theme()))
    for body.heading in range(0, 360, 45):
        hold(body, 2, frame=2, forward=1, run=True)
        assert body.cell == (0, 0)


@both_kinds
def test_a_wall_that_appears_on_a_body_pushes_it_to_the_nearest_floor(kind):
    level, theme = drawn(HALL), bare_theme()
    body = kind(Scene(level, theme))
    body.teleport(0.7, 0)
    body.scene.edit(level.with_tile((1, 5), Tile.WALL), theme)
    assert (body.x, body.z) == pytest.approx((1 + kind.radius, 0))


def test_a_jump_out_of_the_level_lands_on_its_nearest_floor():
    walker = Walker(Scene(drawn(HALL), bare_theme()))
    walker.teleport(1e6, 300)
    assert walker.cell == (1, 8)


def test_a_new_cell_size_keeps_the_place_on_the_grid():
    level = drawn(HALL)
    walker = Walker(Scene(level, bare_theme()))
    walker.teleport(1.25, 0.1)
    walker.scene.edit(level, bare_theme(4.0))
    assert (walker.x, walker.z) == pytest.approx((5, 0.4))


def test_a_ball_rolls_on_and_bounces_where_a_walker_stops():
    walker, ball = (kind(Scene(drawn(HALL), bare_theme())) for kind in (Walker, Ball))
    for body in walker, ball:
        hold(body, 1, forward=1)
    stops = walker.x, ball.x
    for body in walker, ball:
        hold(body, 1)
    assert walker.x == stops[0]
    assert ball.x > stops[1] + 0.5
    for _ in range(600):
        if ball.velocity[0] <= 0:
            break
        hold(ball, 1 / 60, forward=1)
    assert ball.velocity[0] < -0.5


@pytest.mark.parametrize("joined", [False, True])
def test_no_wall_comes_between_the_ball_and_its_camera(joined):
    level, theme, random = scene3d.generate("prim", width=9, height=9, seed=2), bare_theme(3.0, joined), Random(1)
    ball, booms = Ball(Scene(level, theme)), []
    for _ in range(200):
        _, (eye,) = random_walk(ball, random, frames=1)
        x, height, z = eye.position
        booms.append(dist((x, z), (ball.x, ball.z)))
        assert gaps(level, theme, np.linspace((x, z), (ball.x, ball.z), 20)).min() > 0.1
        assert height < theme.wall_height
        ahead = sin(radians(eye.heading)) * booms[-1], cos(radians(eye.heading)) * booms[-1]
        assert (x + ahead[0], z + ahead[1]) == pytest.approx((ball.x, ball.z))
    assert max(booms) > theme.cell_size


def test_an_unknown_kind_gets_a_suggestion():
    with pytest.raises(Scene3DError, match='did you mean "ball"'):
        body_type("bal")
