"""Stairs, jumps and pits."""

from itertools import pairwise
from random import Random

import numpy as np
import pytest
from support.levels import level, stacked
from support.motion import autopilot_arrives, bare_theme, roam

import scene3d
from scene3d import Thing
from scene3d.scene.ball import Ball
from scene3d.scene.body import Controls
from scene3d.scene.building_paths import BuildingPaths
from scene3d.scene.scene import Scene
from scene3d.scene.walker import Walker
from scene3d.themes.library import library_of

both_kinds = pytest.mark.parametrize("kind", [Walker, Ball])
THEME = bare_theme(2.0)
HALL = """
    ########
    #......#
    #S.>...#
    #......#
    ########
"""
LOFT = """
    ########
    #G.....#
    #......#
    #.....o#
    ########
"""
TOWER = stacked(HALL, LOFT)
TRENCH = level("####### #S....# #...G.# #######", things=[Thing("pit", (1, 3))])


def put(body, storey, cell, heading):
    body.enter(body.scene.storeys[storey])
    body.teleport(*body.scene.layout.to_world(cell)[::2].tolist())
    body.heading = heading
    return body


def walk(body, seconds, frame=1 / 60, forward=1):
    """The height of its feet and of its eye after each frame."""
    heights = []
    for _ in range(round(seconds / frame)):
        body.advance(lambda: Controls(forward), frame)
        heights.append((body.y, body.eye().position[1]))
    return np.array(heights).T


@both_kinds
def test_stairs_are_walked_up_and_down_without_a_jolt(kind):
    body = put(kind(Scene(TOWER, THEME)), 0, (2, 1), 90)
    feet, eyes = walk(body, 3)
    assert (body.place, feet[-1]) == ((1, 2, 6), THEME.storey_height) and (np.diff(feet) >= 0).all()
    assert np.abs(np.diff(eyes)).max() < 0.05 * THEME.storey_height
    feet, eyes = walk(put(body, 1, (2, 6), 270), 3)
    assert (body.place, feet[-1]) == ((0, 2, 1), 0) and (np.diff(feet) <= 0).all()
    assert np.abs(np.diff(eyes)).max() < 0.05 * THEME.storey_height


@pytest.mark.parametrize("frame", [1 / 60, 2.0])
@pytest.mark.parametrize(
    ("storey", "cell", "heading"), [(0, (1, 3), 180), (0, (2, 5), 270), (1, (2, 2), 90), (1, (3, 4), 0)]
)
def test_a_flight_is_closed_at_its_sides_behind_its_top_and_over_its_foot(storey, cell, heading, frame):
    body = put(Walker(Scene(TOWER, THEME)), storey, cell, heading)
    body.footing.jump()
    walk(body, 2, frame)
    assert (body.place, body.y) == ((storey, *cell), storey * THEME.storey_height)


@pytest.mark.parametrize("name", ["dungeon", "classic"])
def test_a_jump_comes_down_again_and_keeps_the_eye_under_ceilings_and_lintels(name):
    theme = scene3d.load_theme(name, wall_height=2.6 if name == "dungeon" else None, furniture=0)
    corridor = level("####### #S...G# #######", things=[Thing("door", (1, 3))])
    for cell, highest in ((1, 1), theme.wall_height), ((1, 3), library_of(theme).door().height):
        body = put(Walker(Scene(corridor, theme)), 0, cell, 90)
        body.footing.jump()
        feet, eyes = walk(body, 1, forward=0)
        assert feet[-1] == 0 and eyes.max() < highest
        assert name == "dungeon" or feet.max() > 0.3 * theme.eye_height


def test_a_jump_passes_no_shut_door():
    body = Walker(Scene(level("####### #S...G# #######", things=[Thing("door", (1, 3), key="gold")]), THEME))
    for _ in range(8):
        body.footing.jump()
        walk(body, 0.4)
    assert body.scene.layout.to_grid(body.x, body.z)[1] < 3.5


@both_kinds
@pytest.mark.parametrize("frame", [1 / 60, 2.0])
def test_one_falls_through_a_pit_to_the_storey_below(kind, frame):
    body = put(kind(Scene(TOWER, THEME)), 1, (3, 5), 90)
    _, eyes = walk(body, 4, frame)
    assert (body.place, body.y) == ((0, 3, 6), 0)
    assert frame > 1 or np.abs(np.diff(eyes)).max() < 0.1 * THEME.storey_height


def test_a_pit_in_the_bottom_puts_one_back_at_its_edge_and_can_be_jumped():
    body = put(Walker(Scene(TRENCH, THEME)), 0, (1, 2), 90)
    feet = np.concatenate([walk(body, 0.4)[0], walk(body, 1, forward=0)[0]])
    assert feet.min() < -0.5 * THEME.eye_height and (body.cell, body.y) == ((1, 2), 0)
    walk(body, 0.1)
    body.footing.jump()
    assert walk(body, 1.5)[0].min() == 0 and body.cell == (1, 5)


def test_a_pit_that_is_dug_under_a_player_puts_it_beside_that():
    body = Walker(Scene(level("########## #S......G# ##########"), THEME))
    walk(body, 2)
    row, col = body.cell
    body.teleport(*body.scene.layout.to_world((row, col))[::2].tolist())
    body.scene.edit(body.scene.level.with_things([Thing("pit", (row, col))]))
    assert walk(body, 2, forward=0)[0].min() < 0 and (abs(body.cell[1] - col), body.y) == (1, 0)


@both_kinds
def test_the_autopilot_goes_round_pits_and_goes_on_after_a_fall(kind):
    assert autopilot_arrives(kind(Scene(TRENCH, THEME)), Random(1))
    assert autopilot_arrives(put(kind(Scene(TOWER, THEME)), 1, (3, 6), 0), Random(1))


def test_a_key_on_one_storey_opens_a_door_on_another():
    things = [(0, Thing("door", (1, 2), key="gold")), (1, Thing("key", (1, 8), key="gold"))]
    storeys = stacked("########## #G..S>...# ##########", "########## #####..SG# ##########", things=things).storeys
    body = Walker(Scene(scene3d.Building(storeys, goal=(0, 1, 1), start=(0, 1, 4)), THEME))
    assert autopilot_arrives(body, Random(0)) and body.interactor.keys == {"gold"}


@pytest.mark.parametrize(("seed", "generator"), list(enumerate(["prim", "quest", "caves", "walker"])))
def test_the_autopilot_finishes_buildings_and_random_input_passes_nothing(seed, generator):
    building = scene3d.generate(generator, width=17, height=17, seed=seed, storeys=2 + seed % 2)
    theme, kind = bare_theme(1.0 + seed, joined=seed == 2), (Walker, Ball)[seed % 2]
    assert autopilot_arrives(kind(Scene(building, theme)), Random(seed))
    assert not list(roam(kind(Scene(building, theme)), Random(seed), frames=60))


def test_random_input_among_pits_passes_nothing():
    holed = stacked(HALL.replace("#......#", "#o..o..#"), LOFT.replace("#......#", "#o....o#"))
    for seed in range(4):
        assert not list(roam((Walker, Ball)[seed % 2](Scene(holed, THEME)), Random(seed), frames=60))


def test_a_path_keeps_to_the_ground_of_floors_and_stairs_and_off_pits():
    storeys = Scene(TOWER, THEME).storeys
    (x, _, z), (end_x, _, end_z) = storeys[0].layout.to_world([(3, 6), (3, 1)]).tolist()
    way = BuildingPaths(storeys).between((x, 0, z), (end_x, THEME.storey_height, end_z))
    assert np.allclose(way[[0, -1]], [(x, 0, z), (end_x, THEME.storey_height, end_z)])
    for x, y, z in np.concatenate([np.linspace(a, b, 20) for a, b in pairwise(way)]).tolist():
        scene = storeys.scene_at(x, y, z)
        assert y == pytest.approx(scene.ground(x, z)) and not scene.terrain.is_hole(x, z)
        assert scene.obstacles.is_clear(x, z, Walker.size_in(scene)._replace(radius=0.4))


@pytest.mark.parametrize("max_steps", [None, 1, 3, 50])
@pytest.mark.parametrize("is_going_up", [True, False])
def test_a_chaser_that_asks_anew_at_each_step_gets_to_the_other_storey(is_going_up, max_steps):
    storeys = Scene(TOWER, THEME).storeys
    paths, ends = BuildingPaths(storeys), storeys[0].layout.to_world([(1, 5), (1, 1)])
    ends[1, 1] = THEME.storey_height
    here, there = ends if is_going_up else ends[::-1]
    for _ in range(120):
        a, b = tuple(here), tuple(there)
        way = paths.next_steps(a, b, max_steps) if max_steps else paths.between(a, b)
        if (gap := np.linalg.norm(step := way[1] - here)) > 0:
            here = here + step * min(0.3 / gap, 1)
    assert np.allclose(here, there)


def test_no_path_leads_past_a_locked_door_to_the_stairs():
    locked = stacked("######## #S..>..# ########", "######## #.....G# ########")
    locked = locked.with_storey(0, locked.storeys[0].with_things([Thing("door", (1, 2), key="gold")]))
    scene = Scene(locked, THEME)
    start, goal = scene.layout.to_world([(1, 1), (1, 6)]) + np.array([(0, 0, 0), (0, THEME.storey_height, 0)])
    assert BuildingPaths(scene.storeys).between(tuple(start), tuple(goal)) is None
    next(iter(scene.doors)).open()
    assert BuildingPaths(scene.storeys).between(tuple(start), tuple(goal)) is not None
