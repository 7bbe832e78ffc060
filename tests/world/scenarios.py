"""A World inside somebody else's ursina program. test_world.py runs these."""

import runpy
import time
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from pytest import approx
from support.levels import level
from support.scenarios import run_checks
from support.themes import CUBE, write_model

import scene3d
from scene3d import Tile
from scene3d.game.window import open_app
from scene3d.placement.furnishing import furniture_solids

app = open_app((192, 108), offscreen=True)

import ursina  # noqa: E402 (the app is opened first)
from ursina import Entity, Vec3, camera, color, destroy, held_keys, mouse, raycast, scene, window  # noqa: E402
from ursina.prefabs.first_person_controller import FirstPersonController  # noqa: E402

from scene3d.game.screenshot import window_picture  # noqa: E402

OLD_TREASURE_HUNT = Path(__file__).parents[1] / "released" / "0.1" / "treasure_hunt.py"
TREASURE_HUNT = Path(__file__).parents[2] / "examples" / "treasure_hunt.py"
CLASSIC = scene3d.load_theme("classic")
STILL = replace(CLASSIC, look=replace(CLASSIC.look, clouds=0))
HALL = level("""
    #########
    #S......#
    #######.#
    #G......#
    #########
""")
LARGE = scene3d.Level(np.tile(HALL.tiles, (400, 200)), start=(1001, 901), goal=(1003, 901))

type(mouse).locked = False  # there is no window to hold it in
ursina.application.calculate_dt, time.dt = False, 1 / 60


def step(frames=1):
    for _ in range(frames):
        app.step()


def picture():
    step()
    return np.array(window_picture(), int)


def share_changed(before, after):
    return (np.abs(before - after).max(axis=2) > 12).mean()


def middle():
    return picture()[54, 96, :3]


def stand(world, cell=(1, 1), heading=90):
    camera.set_pos_hpr(world, tuple(world.layout.to_world(cell) + np.array([0, 0.8, 0])), (-heading, 0, 0))
    return world


def check_cells_and_positions_follow_the_world_as_it_is_moved_turned_and_scaled():
    world = scene3d.World(HALL, CLASSIC, parent=Entity(x=10), z=5, rotation_y=90, scale=2)
    assert tuple(world.cell_to_world((1, 1))) == approx((12, 0, 11), abs=1e-4)
    assert world.world_to_cell((12.9, 3, 11.9)) == (1, 1)
    assert (world.start_position, world.start_heading) == (world.cell_to_world((1, 1)), approx(180))


def check_it_looks_the_same_from_inside_wherever_it_stands():
    world = stand(scene3d.World(HALL, STILL))
    before = picture()
    world.position, world.rotation, world.scale = (40, -7, 13), (10, 37, 5), 3
    assert share_changed(before, picture()) > 0.5
    stand(world)
    assert share_changed(before, picture()) < 0.005


def check_it_can_be_disabled_and_destroyed_and_leaves_nothing_behind():
    camera.set_pos_hpr((-3, 0.8, 1), (-90, 0, 0))
    empty, tasks = picture(), len(app.taskMgr.getAllTasks())
    world = scene3d.World(HALL, CLASSIC)
    assert share_changed(empty, picture()) > 0.8
    world.enabled = False
    assert share_changed(empty, picture()) == 0
    assert not raycast((-3, 1, 1), (1, 0, 0)).hit
    world.enabled = True
    assert share_changed(empty, picture()) > 0.8
    [coin] = world.spawn(lambda cell: Entity(model="sphere"), (1, 2))
    glint = Entity(parent=coin)
    destroy(world)
    assert share_changed(empty, picture()) == 0
    assert coin.is_empty() and glint.is_empty() and len(app.taskMgr.getAllTasks()) == tasks


def check_a_destroyed_world_says_so():
    world = scene3d.World(HALL, CLASSIC)
    player = scene3d.Player(world)
    destroy(world)
    uses = (
        lambda: world.path((0, 0, 0), (1, 0, 0)),
        lambda: world.spawn(lambda cell: None, (1, 2)),
        lambda: world.start_position,
        lambda: scene3d.Light(world),
        lambda: scene3d.Player(world),
        player.jump,
    )
    for use in uses:
        with pytest.raises(scene3d.Scene3DError, match="was destroyed"):
            use()
    destroy(player)


def check_two_worlds_keep_their_own_looks():
    camera.position, camera.rotation_x = (0, 40, 0), 90
    first = scene3d.World(HALL, CLASSIC, x=-6)
    alone = picture()
    scene3d.World(HALL, scene3d.load_theme("station", cell_size=1), x=6)
    both = picture()
    assert share_changed(alone[:, :96], both[:, :96]) == 0
    assert share_changed(alone[:, 96:], both[:, 96:]) > 0.02
    assert first.theme is CLASSIC


def check_it_leaves_the_hosts_camera_and_window_alone():
    def settings():
        return camera.get_transform(), camera.fov, camera.clip_plane_near, camera.clip_plane_far, tuple(window.color)

    before, events = settings(), set(app.getAllAccepting())
    scene3d.World(HALL, CLASSIC)
    step(2)
    assert (settings(), set(app.getAllAccepting())) == (before, events)


def check_an_orthographic_camera_and_a_distant_one_see_the_level():
    scene3d.World(HALL, CLASSIC)
    camera.position, camera.rotation_x, camera.fov = (0, 500, 0), 90, 1.5
    distant = picture()
    camera.orthographic, camera.fov = True, 1.5 * np.pi / 180 * 498 * 108 / 192
    flat = picture()
    assert flat.std() > 30
    assert np.abs(flat - distant).mean() < 8


def check_the_hosts_entities_show_in_front_of_walls_and_not_behind():
    world = stand(scene3d.World(HALL, STILL), heading=180)
    camera.clip_plane_near = 0.05
    box = Entity(model="cube", color=color.rgb(1, 0, 1), position=world.cell_to_world((3, 1)), y=0.8, scale=0.2)
    assert tuple(middle()) != (255, 0, 255)
    box.z = camera.z - 0.3
    assert tuple(middle()) == approx((255, 0, 255), abs=3)


def check_raycast_strikes_walls_and_floors_on_a_large_level():
    world = scene3d.World(LARGE, CLASSIC)
    eye = world.start_position + Vec3(0, 1, 0)
    wall, floor = raycast(eye, (1, 0, 0)), raycast(eye, (0, -1, 0))
    assert (wall.distance, floor.distance) == approx((6.5, 1), abs=1e-3)
    assert (world.hit_to_cell(wall), world.hit_to_cell(floor)) == ((1001, 908), (1001, 901))
    assert world.hit_to_cell(raycast(eye, (0, 1, 0))) is None
    stand(world)
    step()
    assert world.hit_to_cell(raycast(camera.world_position, (0, 0, 1))) == (0, 1)


def check_ursinas_own_controller_stands_on_the_floor_and_stops_at_the_wall():
    world = scene3d.World(LARGE, scene3d.load_theme("classic", cell_size=2))
    walker = FirstPersonController(position=world.start_position, rotation_y=world.start_heading)
    held_keys["w"] = 1
    step(200)
    held_keys["w"] = 0
    walker.ignore = walker.eternal = True  # ursina complains when it destroys one
    assert (world.world_to_cell(walker.position), walker.y) == ((1001, 907), approx(0, abs=0.01))


def check_a_ray_gives_the_same_answer_at_every_size_and_distance():
    tiles, chance = scene3d.generate("walker", width=41, height=41, seed=1).tiles, np.random.default_rng(1)
    origins = chance.uniform((-20, 0.1, -20), (20, 3, 20), (300, 3))
    rays = list(zip(origins, chance.normal(size=(300, 3)) * (1, 0.3, 1), strict=True))
    answers = []
    for margin in 0, 12, 1000:
        world = scene3d.World(scene3d.Level(np.pad(tiles, margin, constant_values=Tile.EMPTY)), CLASSIC)
        camera.position = 900, 1, 900
        step()
        answers.append([hit.distance if (hit := raycast(Vec3(*a), Vec3(*b))).hit else -1 for a, b in rays])
        destroy(world)
    assert answers[0] == approx(answers[1], abs=1e-3) and answers[0] == approx(answers[2], abs=1e-3)
    for (origin, direction), distance in zip(rays, answers[0], strict=True):
        points = origin + np.arange(0, 60, 0.002)[:, None] * direction / np.linalg.norm(direction)
        under = np.pad(tiles, 70, constant_values=Tile.EMPTY)[
            (90.5 - points[:, 2]).astype(int), (90.5 + points[:, 0]).astype(int)
        ]
        inside = (points[:, 1] > -1) & (points[:, 1] < np.choose(under, (0, 2, -9)))
        assert inside[0] or distance == approx(inside.argmax() * 0.002 if inside.any() else -1, abs=0.01)


def check_shapes_meet_the_level_far_from_the_camera():
    world = scene3d.World(LARGE, CLASSIC)
    rat = Entity(model="cube", collider="box", scale=0.3, position=world.cell_to_world((1, 1)) + Vec3(0, 0.5, 0))
    assert not rat.intersects().hit
    rat.z += 0.5
    assert rat.intersects().entity is world
    assert ursina.boxcast(world.cell_to_world((1, 1)) + Vec3(0, 1, 0), Vec3(1, 0, 0), 9, 0.2).entity is world


def run_and_jump(world, seconds=1 / 60, turns=True):
    """Everywhere that ursina's controller goes, as rows of x, y and z."""
    walker, chance = FirstPersonController(position=world.start_position, rotation_y=90), np.random.default_rng(1)
    held_keys["w"], places = 1, []
    with mock.patch.object(time, "dt", seconds):
        for frame in range(260):
            if frame % 20 == 5 and turns:
                walker.rotation_y = chance.uniform(0, 360) * (frame > 100) + 90
                walker.jump()
            step()
            places.append(tuple(walker.position))
    held_keys["w"] = 0
    for sequence in list(ursina.application.sequences):
        sequence.kill()
    walker.ignore = walker.eternal = True
    return np.array(places)


def check_ursinas_own_controller_is_held_by_edges_walls_and_ceilings():
    leaky, bare_dungeon = level("####~# #S.... #..#.~ ##.###"), scene3d.load_theme("dungeon", furniture=0)
    for theme, seconds in (CLASSIC, 1 / 60), (CLASSIC, 0.4), (bare_dungeon, 1 / 30):
        world = scene3d.World(leaky, theme)
        places = run_and_jump(world, seconds)
        assert {leaky.tile(world.world_to_cell(place)) for place in places} == {Tile.FLOOR}
        assert (1, 5) in map(world.world_to_cell, places) and places[:, 1].min() >= 0
        assert places[:, 1].max() > 1 or seconds > 0.1, (theme.name, places.max(axis=0))
        assert not theme.of_role("ceiling") or places[:, 1].max() + 2 < theme.wall_height - 0.2
        from_above = [
            raycast(world.cell_to_world(cell) + Vec3(0, 9, 0), (0, -1, 0)) for cell in ((0, 0), (1, 1), (2, 5))
        ]
        assert [hit.hit and hit.world_point.y for hit in from_above] == approx([theme.wall_height, 0, False], abs=1e-4)
        assert raycast(world.start_position + Vec3(0, 1, 0), (0, 1, 0)).hit == bool(theme.of_role("ceiling"))
        destroy(world)


def check_furniture_stops_rays_and_ursinas_own_controller():
    quest, theme = scene3d.generate("quest", seed=3), scene3d.load_theme("dungeon", furniture=2)
    world, boxes = scene3d.World(quest, theme), furniture_solids(quest, theme, quest.region)
    for low, high in boxes[::5]:
        x, _, z = (low + high) / 2
        assert raycast((x, 9 * theme.wall_height, z), (0, -1, 0)).world_point.y > high[1] - 1e-3
    places = run_and_jump(world, 0.2)[:, None, ::2]
    gaps = np.linalg.norm(np.maximum(boxes[:, 0, ::2] - places, places - boxes[:, 1, ::2]).clip(0), axis=2)
    assert 0.11 < gaps.min() / theme.cell_size < 0.2


def check_ursinas_own_controller_may_walk_out_onto_the_programs_own_ground_and_be_teleported():
    world = scene3d.World(level("#### #S.G ####"), CLASSIC)
    Entity(model="cube", collider="box", scale=(200, 1, 200), y=-0.51)
    assert run_and_jump(world, turns=False)[-1, 0] > 15
    destroy(world)
    world = scene3d.World(HALL, CLASSIC)
    walker = FirstPersonController(position=world.start_position)
    step(2)
    walker.position = world.cell_to_world(HALL.goal)
    step(2)
    walker.ignore = walker.eternal = True
    assert world.world_to_cell(walker.position) == HALL.goal


def check_ursinas_own_controller_picks_up_a_key_and_opens_its_door():
    things = [
        scene3d.Thing("key", (1, 2), key="a"),
        *(scene3d.Thing("door", (1, n), key=k) for n, k in ((4, "a"), (6, "b"))),
    ]
    world = scene3d.World(HALL.with_things(things), "dungeon")
    assert world.world_to_cell(run_and_jump(world, turns=False)[-1]) == (1, 6)
    assert [door.is_open for door in world.doors] == [True, False]


def check_a_shut_door_stops_rays_and_things_can_be_added_and_removed():
    world = stand(scene3d.World(HALL, STILL))
    empty, door = picture(), scene3d.Thing("door", (1, 3))
    world.add_thing(door)
    assert share_changed(empty, picture()) > 0.03
    assert world.hit_to_cell(raycast(camera.world_position, (1, 0, 0))) == (1, 3)
    opened = []
    world.doors[0].on_open = lambda: opened.append(world.doors[0].is_open)
    world.doors[0].open()
    world.theme = "hedge"
    assert opened == [True] and world.doors[0].is_open
    assert world.hit_to_cell(raycast(world.start_position + Vec3(0, 1, 0), (1, 0, 0))) == (1, 8)
    world.theme = STILL
    world.remove_thing(door)
    assert (world.doors, world.things) == ([], []) and share_changed(empty, picture()) < 0.005


def check_set_tile_shows_by_the_next_frame_as_if_the_level_had_always_been_so():
    world = stand(scene3d.World(HALL, replace(STILL, look=replace(STILL.look, flicker=0))), (1, 2), 180)
    before = picture()
    world.set_tile((2, 2), Tile.FLOOR)
    assert raycast(camera.world_position, (0, 0, -1)).distance == approx(2.5)
    edited = picture()
    assert share_changed(before, edited) > 0.3
    assert (HALL.tiles[2, 2], len(HALL.route), len(world.level.route)) == (Tile.WALL, 15, 5)
    world.level, world.stage.time = scene3d.Level(world.level.tiles, HALL.start, HALL.goal), world.stage.time - time.dt
    assert share_changed(edited, picture()) == 0


def check_triggers_watch_any_entity():
    world, events = scene3d.World(HALL, CLASSIC, muted=True), []
    rat = Entity(position=world.start_position)
    world.add_trigger(np.s_[1:2, 3:5], rat, lambda: events.append("in"), lambda: events.append("out"))
    world.destination.target, world.destination.on_enter = rat, lambda: events.append("goal")
    for cell in HALL.route:
        rat.position = world.cell_to_world(cell)
        step(2)
    assert events == ["in", "out", "goal"]


def check_the_destination_changes_colour_on_entry():
    world = stand(scene3d.World(HALL, CLASSIC, muted=True), (3, 3), 270)
    red, green, _ = middle()
    assert red > green
    world.destination.target = Entity(position=world.cell_to_world(HALL.goal))
    red, green, _ = middle()
    assert green > red


def check_spawned_entities_are_centred_lit_and_fogged():
    foggy = replace(CLASSIC, look=replace(CLASSIC.look, fog=(1, 0, 0), sight=4))
    world = stand(scene3d.World(HALL, foggy))
    model = write_model(Path("crate.obj"), CUBE, unit=100, pivot=(300, -20, 7))
    for made in model, lambda cell: Entity(model="cube", origin=(2, 1, 0), scale=5):
        [crate] = world.spawn(made, [(1, 6)])
        low, high = crate.get_tight_bounds(scene)
        assert (low.y, (low.x + high.x) / 2, (low.z + high.z) / 2) == approx((0, 2, 1), abs=1e-4)
        assert 0.2 < high.x - low.x <= 1.001
        crate.y += 0.5
        assert tuple(middle()) == approx((255, 0, 0), abs=5)
        crate.x -= 4
        assert 60 < middle()[1] < 250
        destroy(crate)


def check_it_says_which_prefab_stands_on_a_cell():
    world = scene3d.World(HALL, CLASSIC)
    for batch in scene3d.place(HALL, CLASSIC):
        assert world.prefabs_at(batch.cells[0]) == [batch.prefab]


def check_a_snapshot_can_be_taken_beside_the_running_app():
    stand(scene3d.World(HALL, STILL))
    before = picture()
    assert scene3d.snapshot(HALL, CLASSIC, "top", resolution=(90, 50)).std() > 30
    assert share_changed(before, picture()) < 0.005


def check_walls_hide_only_what_cannot_be_seen_however_the_world_stands():
    maze, chance = scene3d.generate("prim", width=15, height=15, seed=1, braid=0.5), np.random.default_rng(1)
    world = scene3d.World(maze, STILL)
    for cell in maze.random_cells(8):
        world.rotation, world.scale = tuple(chance.uniform(0, 360, 3)), chance.uniform(1, 3)
        stand(world, cell, chance.uniform(0, 360)).culling = True
        culled, cells_drawn = picture(), len(world.stage.seen_cells())
        world.culling = False
        assert share_changed(culled, picture()) <= 0.001
        assert cells_drawn <= len(world.stage.seen_cells())


def check_collision_can_be_switched_off_and_on():
    world = scene3d.World(HALL, CLASSIC, collision=False)
    for collision in False, True, False, True:
        assert raycast((-3, 1, 1), (1, 0, 0)).hit == world.collision == collision
        world.collision = not collision


def check_a_distant_camera_can_aim_at_the_plan_of_a_large_level():
    world = scene3d.World(LARGE, CLASSIC)
    camera.position = world.cell_to_world((301, 301)) + Vec3(0, 900, -300)
    camera.look_at(world.cell_to_world((301, 301)))
    step()
    assert world.hit_to_cell(raycast(camera.world_position, camera.forward)) in [(301, 301), (302, 301)]


def check_a_trigger_that_a_callback_removes_does_not_fire():
    world, events = scene3d.World(HALL, CLASSIC), []
    rat = Entity(position=world.start_position)
    first = world.add_trigger(HALL.start, rat, lambda: world.triggers.remove(second))
    second = world.add_trigger(HALL.start, rat, lambda: events.append("fired"))
    step()
    assert (events, list(world.triggers)) == ([], [world.destination, first])


def check_a_spawned_entitys_children_are_fogged_unless_it_is_unlit():
    world = stand(scene3d.World(HALL, replace(CLASSIC, look=replace(CLASSIC.look, fog=(1, 0, 0), sight=4))))
    for unlit, expected in (False, (255, 0, 0)), (True, (0, 0, 255)):
        [holder] = world.spawn(lambda cell, unlit=unlit: Entity(unlit=unlit), (1, 6))
        Entity(parent=holder, model="cube", color=color.rgb(0, 0, 1), y=0.8)
        assert tuple(middle()) == approx(expected, abs=5)
        holder.enabled = False


def check_a_spawned_entity_keeps_the_scale_of_its_texture():
    world, pictures = stand(scene3d.World(HALL, STILL)), []
    for scale in 1, 3:
        [box] = world.spawn(lambda cell, n=scale: Entity(model="cube", texture="brick", texture_scale=(n, n)), (1, 3))
        pictures.append(picture())
        destroy(box)
    assert share_changed(*pictures) > 0.02


def check_a_new_theme_keeps_spawned_entities_on_their_cells_and_leaves_carried_ones_alone():
    world = scene3d.World(HALL, CLASSIC)
    lying, carried = world.spawn(lambda cell: Entity(model="cube", scale=0.5), [(1, 2), (1, 3)])
    carried.world_parent = camera
    held = carried.get_transform()
    world.theme = scene3d.load_theme("classic", cell_size=3)
    assert tuple(lying.position) == approx(tuple(world.cell_to_world((1, 2)) + Vec3(0, 0.75, 0)))
    assert (lying.scale_x, carried.get_transform()) == (approx(1.5), held)


def check_a_theme_may_be_given_by_name():
    world = scene3d.World(HALL, "classic")
    world.theme = "station"
    assert world.theme.name == "station"


def check_wrong_arguments_are_refused_and_do_no_harm():
    world = stand(scene3d.World(HALL, STILL))
    before = picture()
    for cause, call, *arguments in [
        ("must be a Level", scene3d.World, HALL.tiles),
        ("must be a Level", setattr, world, "level", HALL.tiles),
        ("theme must be", setattr, world, "theme", 3),
        ("row, col", world.cell_to_world, (1, 2, 3)),
        ("x, y, z", world.world_to_cell, camera),
        ("x, y, z", world.world_to_cell, (np.nan, 0, 0)),
        ("raycast", world.hit_to_cell, Vec3(1, 2, 3)),
        ("whole numbers", world.prefabs_at, (1.5, 1)),
        ("outside the level", world.spawn, Entity, [(9, 0)]),
        ("a function", world.spawn, Entity(), (1, 1)),
        ("must return", world.spawn, list, (1, 1)),
        ("must be an Entity", world.add_trigger, (1, 1), print),
        ("on_enter", world.add_trigger, (1, 1), None, "out"),
        ("on_exit", setattr, world.destination, "on_exit", 3),
        ("outside the level", world.add_trigger, (1, 99)),
        ("outside the level", world.add_trigger, np.s_[50:60, 0:3]),
        ("expected a Thing", world.add_thing, "coin"),
        ("in a wall", world.add_thing, scene3d.Thing("coin", (0, 0))),
        ("not in the level", world.remove_thing, scene3d.Thing("coin", (1, 1))),
        ("True or False", setattr, world, "culling", "no"),
    ]:
        with pytest.raises(scene3d.Scene3DError, match=cause):
            call(*arguments)
    assert share_changed(before, picture()) < 0.005


def check_the_treasure_hunt_is_won_with_the_key():
    assert len(TREASURE_HUNT.read_text("utf-8").splitlines()) < 60
    game = Hunt(TREASURE_HUNT)
    game.walk_to(game.maze.route[-3])
    game.walk_to(game.maze.goal, frames=10)
    assert game.banner.text == "Locked. Find the gold key"
    for cell in game.hideouts[-1], game.maze.goal:
        game.walk_to(cell)
    assert game.banner.text == f"Out, with {game.player.coins} coins!" and game.player.coins > 0


def check_the_treasure_hunt_of_the_first_release_is_won_with_the_key_and_lost_by_waiting():
    game = Hunt(OLD_TREASURE_HUNT)
    assert game.world.level.route is None
    game.walk_to(game.doorstep)
    assert game.banner.text.startswith("Locked")
    for cell in game.key.cell, game.doorstep, game.level.goal:
        game.walk_to(cell)
    assert game.banner.text == f"Out, with {game.bag['coins']} coins!" and game.bag["coins"] > 0
    tidy()
    game = Hunt(OLD_TREASURE_HUNT)
    for _ in range(400):
        game.step()
    assert game.banner.text == "The ghost got you"


class Hunt:
    """The example, played with the W key and a turn of the head."""

    def __init__(self, program):
        with mock.patch.object(type(app), "run"):
            vars(self).update(runpy.run_path(str(program)))

    def step(self):
        with mock.patch.object(time, "dt", 0.1):
            self.update()
            self.player.update()

    def walk_to(self, cell, frames=400):
        world, player = self.world, self.player
        held_keys["w"] = 1
        for _ in range(frames):
            here, haunted = (world.world_to_cell(entity.position) for entity in (player, self.ghost))
            if here == tuple(cell) and player.enabled:
                player.look_at_xz(world.cell_to_world(cell))
                self.step()
            if here == tuple(cell) or not player.enabled:
                break
            way = world.level.with_tile(haunted, Tile.WALL).path(here, cell)
            player.look_at_xz(world.cell_to_world((world.level.path(here, cell) if way is None else way)[1]))
            self.step()
        held_keys["w"] = 0


def tidy():
    camera.parent, camera.orthographic = scene, False
    scene.clear()
    camera.clear_transform()
    camera.fov = 80
    step()


tidy()
run_checks(globals(), tidy)
