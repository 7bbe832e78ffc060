"""A building in a World. test_storeys.py runs them."""

from itertools import pairwise

import numpy as np
import pytest
from support.levels import level, stacked
from support.offscreen import PLAIN, app, enter, picture, share_changed, step, tidy
from support.scenarios import run_checks
from ursina import Entity, Vec3, camera, color, destroy, held_keys, raycast, scene
from ursina.prefabs.first_person_controller import FirstPersonController

import scene3d
from scene3d.game.game import Game
from scene3d.game.options import Options

HALL = """
    ##########
    #........#
    #S.>.....#
    #........#
    ##########
"""
LOFT = """
    ##########
    #G.......#
    #........#
    #......o.#
    ##########
"""
TOWER, RISE = stacked(HALL, LOFT), PLAIN.storey_height


def hold(key, frames, seconds=1 / 30):
    held_keys[key] = 1
    step(frames, seconds)
    held_keys[key] = 0


def retire(controller):
    """ursina complains when it destroys one, or its parts."""
    controller.ignore = controller.eternal = True
    camera.parent = scene


def check_a_player_climbs_and_sets_off_only_its_own_storeys_triggers():
    (world, player), events = enter(TOWER), []
    for storey in world.storeys:
        storey.add_trigger((2, 6), on_enter=lambda storey=storey: events.append(storey.number))
    hold("w", 3, seconds=1.0)
    assert (player.storey, events) == (1, [1]) and np.isclose(player.y, RISE)
    assert np.isclose(camera.world_y, RISE + PLAIN.eye_height)
    player.position = world.cell_to_world(TOWER.goal[1:])
    assert player.storey == 0
    step()
    assert not world.scene.has_arrived
    player.position = world.storeys[1].cell_to_world(TOWER.goal[1:])
    step()
    assert world.scene.has_arrived


def check_space_and_a_gamepads_button_jump_unless_the_program_wants_them():
    _, player = enter(TOWER.storeys[0].with_tile((1, 1), scene3d.Tile.WALL))
    for key, player.jumps in ("space", True), ("gamepad b", True), ("space", False):
        app.input(key, True)
        step(9)
        assert (player.y > 0.3 * PLAIN.eye_height) == player.jumps
        step(15)
        assert player.y == 0


def check_each_storey_has_the_worlds_methods():
    world, player = enter(TOWER)
    upstairs = world.storeys[1]
    assert world.level is TOWER and upstairs.level is TOWER.storeys[1]
    [crate] = upstairs.spawn(lambda cell: Entity(model="cube", scale=2), (1, 3), solid=True)
    assert np.isclose(crate.y, RISE + 1) and world.storey_at(crate.position) == 1
    for storey, passes in (world, True), (upstairs, False):
        player.position = storey.cell_to_world((1, 1))
        hold("w", 40)
        assert (player.x > crate.x) == passes
    upstairs.set_tile((1, 8), scene3d.Tile.WALL)
    upstairs.add_thing(scene3d.Thing("coin", (3, 1)))
    assert [it.tile((1, 8)) for it in world.level.storeys] == [scene3d.Tile.FLOOR, scene3d.Tile.WALL]
    assert "coin" in [thing.name for thing in upstairs.things] and "coin" not in [it.name for it in world.things]
    world.theme = scene3d.load_theme("classic")
    step()
    assert player.storey == world.storey_at(crate.position) == 1 and np.isclose(player.y, world.theme.storey_height)
    world.level = scene3d.generate(width=9, height=9)
    step()
    assert (len(world.storeys), player.storey, player.y) == (1, 0, 0)


def check_a_path_leads_up_the_stairs_of_a_world_that_was_moved():
    world = scene3d.World(TOWER, PLAIN, position=(40, 5, 0), rotation_y=30)
    way = world.path(world.start_position, world.storeys[1].cell_to_world((1, 1)))
    assert np.allclose(way[[0, -1], 1], (5, 5 + RISE))
    for a, b in pairwise(way):
        middle = Vec3(*(a + b) / 2)
        assert abs(raycast(middle + Vec3(0, 1, 0), (0, -1, 0)).distance - 1) < 0.1


def check_rays_meet_the_floors_of_every_storey_and_pass_through_holes():
    world = scene3d.World(TOWER, PLAIN)
    for cell, height in ((2, 7), RISE), ((3, 7), 0):
        hit = raycast(world.storeys[1].cell_to_world(cell) + Vec3(0, 1, 0), (0, -1, 0))
        assert np.isclose(hit.world_point.y, height, atol=1e-3) and world.hit_to_cell(hit) == cell
    assert np.isclose(raycast(world.cell_to_world((2, 7)) + Vec3(0, 1, 0), (0, 1, 0)).world_point.y, PLAIN.wall_height)


def check_ursinas_controller_climbs_comes_down_and_falls():
    world = scene3d.World(TOWER, PLAIN)
    controller = FirstPersonController(position=world.start_position, rotation_y=90)
    for seconds in 1 / 60, 0.25:
        for controller.rotation_y, end in (90, RISE), (270, 0):
            heights = []
            for _ in range(round(3.2 / seconds)):
                hold("w", 1, seconds)
                heights.append(controller.y)
            climbs = np.diff(heights) * (1 if end else -1)
            assert abs(heights[-1] - end) < 0.01 and climbs.min() > -0.01 and climbs.max() < 5 * seconds, heights
    controller.position, controller.rotation_y = world.storeys[1].cell_to_world((3, 6)), 90
    step()
    hold("w", 60)
    step(30)
    retire(controller)
    assert abs(controller.y) < 0.01 and world.world_to_cell(controller.position)[1] >= 7


def check_ursinas_controller_never_hangs_on_the_far_edge_of_a_pit():
    narrow = scene3d.load_theme("classic")
    world = scene3d.World(TOWER, narrow)
    controller = FirstPersonController(rotation_y=270)
    for seconds in 1 / 60, 1 / 15:
        controller.position = world.storeys[1].cell_to_world((3, 8))
        step()
        hold("w", round(1.5 / seconds), seconds)
        assert abs(controller.y) < 0.01, (seconds, controller.position)
    retire(controller)


def check_flights_are_not_added_or_removed_in_play():
    world = scene3d.World(TOWER, PLAIN)
    with pytest.raises(scene3d.Scene3DError, match="a new Building"):
        world.add_thing(scene3d.Thing("stairs", (1, 3), "east"))
    with pytest.raises(scene3d.Scene3DError, match="a new Building"):
        world.remove_thing(world.things[0])


def check_a_flight_is_shut_only_at_its_ends():
    (flight,), wall = TOWER.flights, scene3d.Tile.WALL
    world = scene3d.World(TOWER, PLAIN)
    for storey, end in zip(world.storeys, (flight.approach, flight.landing), strict=True):
        with pytest.raises(scene3d.Scene3DError, match="must stay free"):
            storey.set_tile(flight.foot, wall)
        with pytest.raises(scene3d.Scene3DError, match="must stay free"):
            storey.add_thing(scene3d.Thing("pit", flight.foot))
        storey.set_tile(end, wall)
        assert world.level.solution is None
        assert world.path(world.start_position, world.storeys[1].cell_to_world((1, 1))) is None
        storey.set_tile(end, scene3d.Tile.FLOOR)


def check_ursinas_controller_takes_stairs_that_are_steep_and_low():
    steep = level("####### #S....# #######", things=[scene3d.Thing("stairs", (1, 2), "east", length=1)])
    world = scene3d.World(scene3d.Building([steep, level("####### #...SG# #######")]), "classic")
    controller = FirstPersonController(position=world.start_position, speed=2)
    for controller.rotation_y, end in (90, world.theme.storey_height), (270, 0):
        hold("w", 60)
        assert abs(controller.y - end) < 0.01
    retire(controller)


def check_a_light_does_not_shine_through_a_floor_and_a_spawned_thing_is_lit_by_its_own_storey():
    world, player = enter(TOWER)
    player.position, player.rotation_x = world.storeys[1].cell_to_world((1, 6)), 25
    [box] = world.spawn(lambda cell: Entity(model="cube", color=color.gray), (1, 7))
    box.y += RISE
    lamp = scene3d.Light(world, position=world.cell_to_world((1, 7)) + Vec3(-1, 3, 0), color="red", enabled=False)
    dark = picture(2)
    lamp.enabled = True
    assert share_changed(dark, picture()) == 0
    lamp.y += RISE - 2
    on_the_box = np.s_[70:80, 115:125, 0]
    assert picture()[on_the_box].mean() > dark[on_the_box].mean() + 20


def check_the_map_the_hint_and_the_overview_follow_the_storey():
    game = Game(TOWER, PLAIN, Options(mute=True))
    game.input("h")
    step(2)
    assert game.walk.hint.way == ((2, 1), (2, 2), (2, 3), (2, 4))
    assert "map stairs up 0" in game.screen.shown and "map goal" not in game.screen.shown
    assert max(arrow.get_y() for arrow in game.walk.hint.node.children if not arrow.is_hidden()) > RISE / 2
    hold("w", 2, seconds=1.0)
    assert game.player.storey == 1 and game.walk.hint.way[-1] == (1, 1)
    assert {"map stairs down 0", "map goal"} <= set(game.screen.shown)
    game.input("tab")
    whole = picture()
    assert "Goal" in game.screen.shown
    game.input("q")
    assert share_changed(whole, picture()) > 0.05 and game.world.stack.drawn == [0] and "Goal" not in game.screen.shown
    game.input("tab")
    step(2)
    assert game.world.stack.drawn[0] == 1
    destroy(game)


run_checks(globals(), tidy)
