"""What stops a Player, and the paths that go round it. test_solid.py runs these."""

from itertools import pairwise

import numpy as np
from pytest import approx
from support.levels import level
from support.motion import gaps
from support.offscreen import PLAIN, enter, step, tidy
from support.scenarios import run_checks

# isort: split
from ursina import Entity, Vec3, camera, destroy, held_keys, raycast

import scene3d
from scene3d.placement.furnishing import furniture_solids

HALL = level("######### #S.....G# #########")
ROOM = level("######### #.......# #S.....G# #.......# #########")
RING = level("""
    #########
    #S.....G#
    #.#####.#
    #.......#
    #########
""")
GIRTH = 0.15 * PLAIN.cell_size


def crate(cell=None, **keywords):
    return Entity(**{"model": "cube", "collider": "box", "scale": 2, "y": 1, **keywords})


def walk(player, seconds=4, frame=1 / 20):
    """East from the start. Gives the x that it reaches; the middle of the level is 0."""
    player.position, held_keys["w"] = player.world.start_position, 1
    for _ in range(round(seconds / frame)):
        player.advance(frame)
    held_keys["w"] = 0
    return player.x


def points_on(path):
    return np.concatenate([np.linspace(a, b, 60) for a, b in pairwise(path)])[:, ::2]


def check_each_kind_of_collider_stops_each_kind_of_player_at_any_frame_time():
    for kind in "walker", "ball":
        _, player = enter(HALL, kind=kind)
        for collider, frame in ("box", 2), ("sphere", 0.01), ("capsule", 0.3), ("mesh", 0.05):
            obstacle = crate(collider=collider, scale=(2, 1.5 if collider == "capsule" else 2, 2.6), y=0.8)
            assert -2.2 < walk(player, 6, frame) < -1, (kind, collider)
            obstacle.enabled = False
        assert walk(player) > 8
        tidy()


def check_solid_says_whether_it_stops_a_player_and_rays_meet_it_either_way():
    world, player = enter(HALL, scene3d.load_theme("dungeon", furniture=0))
    for made, solid, stops in (crate, None, True), (crate, False, False), ("crate", None, False), ("crate", True, True):
        [thing] = world.spawn(made, (1, 4), solid=solid, scale=1.2)
        assert (walk(player) < 0) == stops
        assert (raycast((-3, 0.5, 0), (1, 0, 0)).entity is thing) == (made is crate or stops)
        destroy(thing)


def check_a_characters_box_is_no_longer_on_the_side_of_its_sword():
    world, _ = enter(HALL)
    [guard] = world.spawn("bone_guard", (1, 4), solid=True)
    assert tuple(guard.collider.center.xz) == approx((0, 0), abs=1e-4)
    assert min(guard.collider.size) > 0.3 * guard.collider.size.y


def check_what_is_flat_or_overhead_or_carried_or_all_around_lets_it_be():
    _, player = enter(HALL)
    crate(scale=(3, 0.1, 3), y=0), crate(y=3.2), crate(scale=100), crate(parent=player, z=1), crate(parent=camera, z=1)
    crate(parent=camera.ui, y=0)
    assert walk(player) > 8


def check_it_passes_through_the_gap_in_a_mesh_and_slides_along_a_turned_box():
    _, player = enter(ROOM)
    gate = Entity()
    for z in -2.7, 2.7:
        crate(parent=gate, collider=None, z=z, scale=(1, 2, 4))
    gate.combine()
    gate.collider = "mesh"
    assert walk(player) > 8
    gate.z = 2
    assert walk(player) == approx(-0.5 - GIRTH, abs=0.01)
    destroy(gate)
    step()  # ursina 8 lets go of it a frame later
    crate(rotation_y=45, z=0.3)
    assert walk(player, 6) > 8 and player.z < -1.4


def check_a_moving_solid_pushes_it_but_never_into_a_wall():
    chance = np.random.default_rng(1)
    world, player = enter(HALL)
    for stride in 0.05, 0.3, 0.9:
        player.position, ram, places = (0, 0, 0), crate(x=-4, scale=(2, 2, 3)), []
        while ram.x < 14:
            ram.x, ram.z = ram.x + stride, chance.uniform(-0.1, 0.1)
            player.advance(1 / 30)
            places.append((player.x, player.z))
        assert max(x for x, _ in places) > 9 or stride > 0.5
        assert gaps(world.level, world.theme, places).min() > 0.299
        assert walk(player, 1) > -5
        destroy(ram)


def check_the_autopilot_goes_round_a_solid():
    world, player = enter(ROOM, autopilot=True)
    world.spawn(crate, (2, 4))
    for _ in range(200):
        player.advance(0.05)
    assert world.world_to_cell(player.position) == ROOM.goal


def check_a_path_is_straight_where_it_can_be_however_the_world_stands():
    world = scene3d.World(scene3d.Level(np.zeros((90, 70), int)), PLAIN, position=(5, 2, 1), rotation_y=30, scale=2)
    a, b = world.cell_to_world((1, 2)), world.cell_to_world((88, 41))
    assert world.path(a, b) == approx(np.array([a, b]), abs=1e-3)
    assert world.path(a, a) == approx(np.array([a, a]), abs=1e-3)
    assert world.path(a, world.cell_to_world((200, 0))) is None


def check_a_path_goes_round_solids_or_the_other_way_or_is_none():
    world, _ = enter(RING)
    a, b = world.start_position, world.cell_to_world(RING.goal)
    world.spawn(crate, [RING.start, RING.goal])  # those who ask, and what they are after
    world.spawn(crate, (1, 3), solid=False)
    assert len(world.path(a, b)) == 2
    [small] = world.spawn(lambda cell: crate(scale=(1, 2, 0.6)), (1, 4), offset=(0, 0, 0.2))
    path = world.path(a, b)
    assert 2 < len(path) < 6 and path[:, 2].min() > 2, path
    assert np.hypot(*(np.abs(points_on(path) - (small.x, small.z)) - (0.5, 0.3)).clip(0).T).min() > 0.85 * GIRTH
    [large] = world.spawn(crate, (1, 5))
    path = world.path(a, b)
    assert path[:, 2].min() < -2 and gaps(RING, PLAIN, points_on(path)).min() > 0.25 and len(path) < 9
    world.spawn(crate, (3, 4))
    assert world.path(a, b) is None and world.path(a, b, ignore=[large]) is not None
    large.z += 30
    assert world.path(a, b)[:, 2].min() > 2


def check_a_path_passes_doors_but_not_while_they_are_locked():
    doors = [scene3d.Thing("door", (1, 4), key="gold"), scene3d.Thing("door", (3, 4))]
    world, _ = enter(RING.with_things(doors))
    a, b, door = world.start_position, world.cell_to_world(RING.goal), world.cell_to_world((1, 4))
    assert world.path(a, b)[:, 2].min() < -2
    assert len(world.path(a, door - Vec3(1, 0, 0))) == 2 and world.path(a, door + Vec3(1, 0, 0))[:, 2].min() < -2
    world.set_tile((3, 2), scene3d.Tile.WALL)
    assert world.path(a, b) is None
    world.doors[0].open()
    assert len(world.path(a, b)) == 2


def check_with_max_steps_a_near_chaser_gets_the_usual_way_and_a_far_one_its_first_steps():
    world, _ = enter(RING.with_things([scene3d.Thing("door", (1, 4), key="gold")]))
    a, b = world.start_position, world.cell_to_world(RING.goal)
    assert world.path(a, b, max_steps=10) == approx(world.path(a, b))
    corners = [world.world_to_cell(corner) for corner in world.path(a, b, max_steps=9)]
    assert corners == [(1, 1), (2, 1), (3, 1), (3, 7), (2, 7)]
    assert world.path(world.cell_to_world((2, 2)), b, max_steps=2) is None
    world.doors[0].open()
    assert [world.world_to_cell(corner) for corner in world.path(a, b, max_steps=3)] == [(1, 1), (1, 2), (1, 4)]


def check_a_chaser_that_asks_with_max_steps_keeps_off_the_walls_and_arrives():
    quest = scene3d.generate("quest", seed=3, locks=0)
    world = scene3d.World(quest, "dungeon")
    here, there, been = np.array(world.cell_to_world(quest.goal)), world.start_position, []
    while np.linalg.norm(here - there) > 0.5 and len(been) < 9 * len(quest.route):
        stride = world.path(here, there, max_steps=6)[1] - here
        been.append(here := here + stride * min(0.5 / np.linalg.norm(stride), 1))
    assert np.linalg.norm(here - there) <= 0.5 and gaps(quest, world.theme, np.array(been)[:, ::2]).min() > 0.2


def check_paths_through_crowded_rooms_touch_no_furniture():
    quest, theme = scene3d.generate("quest", seed=3, locks=0), scene3d.load_theme("dungeon", furniture=2)
    world, boxes = scene3d.World(quest, theme), furniture_solids(quest, theme, quest.region)[..., ::2]
    for cell in quest.random_cells(25):
        path = world.path(world.start_position, goal := world.cell_to_world(cell))
        points = points_on(path)
        away = np.maximum(boxes[:, 0] - points[:, None], points[:, None] - boxes[:, 1]).clip(0)
        assert np.linalg.norm(away[: len(points) - 60], axis=2).min(initial=9) > 0.08 * theme.cell_size
        assert np.linalg.norm(away, axis=2).min() > 0 and gaps(quest, theme, points).min() > 0.2
        assert np.linalg.norm(path[-1] - goal) < 1.5 * theme.cell_size
        # For a goal within furniture, the nearest free place may lie on the far side of a whole table.
        spare_cells = 1 if np.allclose(path[-1], goal) else 3
        longest = (1.3 * len(quest.path(quest.start, cell)) + spare_cells) * theme.cell_size
        assert np.linalg.norm(np.diff(path, axis=0), axis=1).sum() < longest


run_checks(globals(), tidy)
