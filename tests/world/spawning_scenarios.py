"""Spawned models, their clips, and what a World's and a Player's settings do. test_spawning.py runs these."""

from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from pytest import approx
from support.figures import character
from support.levels import level
from support.offscreen import PLAIN, enter, picture, share_changed, step, tidy
from support.scenarios import run_checks
from support.themes import PANEL, TILE, write_kit, write_picture

# isort: split
from ursina import Entity, Text, Texture, Vec3, application, camera, color, destroy, duplicate, held_keys, scene
from ursina.shaders import ssao_shader

import scene3d
from scene3d.assets.skinning import Skin

HALL = level("""
    #########
    #S......#
    #######.#
    #G......#
    #########
""")
ROOM = level("####### #.....# #S....# #....G# #######")
SKINNED, JOINTED = (character(skinned).save(Path(f"{skinned}.glb")) for skinned in (True, False))
RED, GREEN, BLUE = range(3)


def where(channel, pixels):
    """The pixels that have hardly any other colour than this."""
    return pixels[..., channel] > 3 * np.delete(pixels, channel, axis=2).max(axis=2) + 30


def bounds(entity):
    return np.array([tuple(corner) for corner in entity.model.get_tight_bounds(scene)])


def check_an_enemy_that_looks_at_the_player_shows_its_face():
    world, player = enter(HALL)
    [enemy] = world.spawn(SKINNED, (1, 2), facing="east")
    assert tuple(enemy.forward) == approx((1, 0, 0), abs=1e-5)
    assert where(RED, picture()).sum() == 0 < where(BLUE, picture()).sum()
    enemy.look_at_xz(player)
    assert where(RED, picture()).sum() > 150


def check_a_clip_moves_pixels_of_its_own_copy_alone():
    for model in SKINNED, JOINTED:
        world, _ = enter(ROOM)
        left, right = (world.spawn(model, (2, 2), facing="west", offset=(0.5, 0, z))[0] for z in (0.7, -0.5))
        assert (left.clips, left.playing) == (["Wave", "Sit_Idle", "Idle"], "Idle")
        before = picture()
        left.play("Wave")
        after = picture(25)
        assert share_changed(before[:, :120], after[:, :120]) > 0.01
        assert share_changed(before[:, 120:], after[:, 120:]) == 0
        assert np.ptp(bounds(right), axis=0)[2] == approx(0.5, abs=0.01)
        tidy()


def check_a_clip_holds_its_end_or_loops_and_a_loop_is_not_restarted():
    world, _ = enter(HALL)
    [figure] = world.spawn(SKINNED, (1, 3), facing="west")
    figure.play("Wave", speed=2)
    ended = picture(16)
    assert figure.playing is None and share_changed(ended, picture(7)) == 0
    tops = []
    for _ in range(60):
        figure.play("Wave", loop=True, blend=0)
        step()
        tops.append(bounds(figure)[1, 1])
    assert tops[:25] == approx(tops[30:55], abs=1e-3) and np.ptp(tops) > 0.2 and figure.playing == "Wave"


def check_one_clip_blends_into_the_next_and_a_pause_stops_it():
    world, _ = enter(HALL)
    [figure] = world.spawn(SKINNED, (1, 3), facing="west")
    figure.play("Sit_Idle", blend=0.3)
    reaches = []  # upwards plus sideways, which changes wherever the arm is
    for _ in range(12):
        step()
        low, high = bounds(figure)
        reaches.append(high[1] + figure.z - low[2])
    assert len(set(np.round(reaches, 2))) > 5 and reaches[-1] == reaches[-2]
    figure.play("Wave", loop=True)
    before = picture(10)
    application.pause()
    assert share_changed(before, picture(10)) == 0


def check_a_figure_out_of_sight_is_not_posed_and_is_up_to_date_when_seen():
    world, player = enter(HALL)
    behind_a_wall, behind_the_player = world.spawn(SKINNED, [(3, 6), (1, 1)], facing="west")
    player.x += 6
    for figure in behind_a_wall, behind_the_player:
        figure.play("Wave")
    with mock.patch.object(Skin, "posed", autospec=True, side_effect=Skin.posed) as posed:
        step(40)
    assert not posed.called
    player.rotation_y = 270
    step()
    assert bounds(behind_the_player)[1, 1] > 2.2


def check_walls_hide_only_those_spawned_entities_that_cannot_be_seen():
    maze, chance = scene3d.generate("prim", width=15, height=15, seed=1, braid=0.5), np.random.default_rng(1)
    world, player = enter(maze, replace(PLAIN, look=replace(PLAIN.look, sight=40)))
    balls = world.spawn(lambda cell: Entity(model="sphere", color=color.red), maze.random_cells(60))
    balls[0].visible, balls[1].always_on_top, balls[2].y = False, True, 12
    balls[3].parent, balls[3].position = camera, (0.5, 0, 3)
    Entity(parent=balls[4], model="cube", y=9, scale=2)
    destroy(balls.pop())
    for cell in maze.random_cells(12, seed=2):
        player.position, player.rotation_y, world.culling = world.cell_to_world(cell), chance.uniform(0, 360), True
        for ball in balls[5:20]:
            ball.x += chance.uniform(-3, 3)
        culled, hidden = picture(), sum(ball.is_hidden(camera_mask()) for ball in balls)
        world.culling = False
        assert share_changed(culled, picture()) == 0 and hidden > 35
    assert [ball.visible for ball in balls] == [False] + [True] * 58


def check_an_entity_shows_in_the_frame_in_which_it_comes_out_from_behind_a_wall():
    world, _ = enter(HALL)
    [ball] = world.spawn(lambda cell: Entity(model="sphere", color=color.rgb(1, 0, 0)), (3, 3))
    for _ in range(3):
        assert where(RED, picture(3)).sum() == 0 and ball.is_hidden(camera_mask())
        ball.z += 6
        assert where(RED, picture()).sum() > 100
        ball.z -= 6


def check_a_hidden_entity_is_updated_for_as_long_as_its_world_is_enabled():
    (world, _), updates = enter(HALL), []
    world.spawn(lambda cell: Entity(model="sphere", update=lambda: updates.append(1)), (3, 3))
    for world.enabled in True, False, True:
        step(2)
    assert len(updates) == 4


def camera_mask():
    return application.base.cam.node().camera_mask


def check_a_name_a_facing_a_scale_and_an_offset():
    world, _ = enter(ROOM, "dungeon")
    [plain], [large] = world.spawn("barrel", (2, 3)), world.spawn("barrel", (2, 3), scale=2, offset=(0.25, 0.5, -1))
    assert tuple(plain.forward) == approx((0, 0, -1), abs=1e-5) and plain.clips == []
    assert np.ptp(bounds(large), axis=0) == approx(2 * np.ptp(bounds(plain), axis=0), abs=1e-4)
    assert tuple(large.position - plain.position) == approx((0.75, 1.5, -3))
    [box] = world.spawn(lambda cell: Entity(model="cube"), (2, 4), facing=90, scale=2)
    assert (box.rotation_y, box.scale_x, box.y) == approx((90, 2, 1))


def check_a_piece_of_the_kit_keeps_the_kits_scale_by_name_and_by_file():
    stairs = [((-2, 0, -3 + step), (2, 1 + step, 3)) for step in range(4)]
    kit = write_kit(Path("kit"), {"wall": PANEL, "floor": TILE, "stairs": stairs})
    world, _ = enter(ROOM, scene3d.load_theme(kit))
    for wanted in "stairs", kit / "stairs.obj":
        size = np.ptp(bounds(world.spawn(wanted, (2, 3))[0]), axis=0)
        assert sorted(size / world.theme.cell_size) == approx([1, 1, 1.5], abs=0.01)


def check_a_spawned_torch_hangs_on_the_wall_and_lights_it_as_the_themes_own_does():
    dungeon = scene3d.load_theme("dungeon", furniture=0)
    dungeon = replace(dungeon, look=replace(dungeon.look, flicker=0))
    nook = level("##### #S..# #G#.# #####")
    world, _ = enter(nook.with_cleared(np.argwhere(nook.tiles == 0)), dungeon)
    dark, torch = picture(), scene3d.Thing("torch", (1, 3), facing="west")
    world.add_thing(torch)
    own = picture()
    world.remove_thing(torch)
    [spawned] = world.spawn("torch", (1, 3), facing="west")
    allowed = 0.35 * np.abs(dark - own).mean()
    assert allowed > 1 and np.abs(picture() - own).mean() < allowed
    spawned.light.enabled = False
    assert share_changed(dark, picture()) < 0.01
    light = spawned.light
    destroy(spawned)
    assert light.is_empty()


def check_a_duplicate_looks_like_its_original_and_then_goes_its_own_way():
    world, player = enter(HALL)
    [figure] = world.spawn(SKINNED, (1, 3), facing="west", solid=True)
    for texture in Texture(write_picture(Path("red.png")).resolve()), None:
        figure.texture = texture
        figure.play("Wave")
        before = picture(60)
        twin = duplicate(figure)
        destroy(figure)
        assert np.array_equal(picture(), before) and twin.cell == (1, 3)
        figure = twin
    twin = duplicate(figure, x=figure.x - 3)
    twin.play("Wave", loop=True)
    assert share_changed(picture(), picture(8)) > 0 and figure.playing is None
    held_keys["w"] = 1
    step(60)
    assert world.start_position.x < player.x < twin.x
    twin.position = world.cell_to_world((3, 2))
    step()
    assert twin.is_hidden(camera_mask()) and not figure.is_hidden(camera_mask())


def check_a_duplicate_of_a_torch_has_one_light_of_its_own():
    dungeon = scene3d.load_theme("dungeon", furniture=0)
    world, _ = enter(HALL, replace(dungeon, look=replace(dungeon.look, flicker=0)))
    [torch] = world.spawn("torch", (1, 3), facing="south")
    lit, twin = picture(), duplicate(torch)
    assert twin.children == [twin.light] and torch.children == [torch.light] != twin.children
    destroy(torch)
    assert share_changed(lit, picture()) < 0.002
    twin.light.enabled = False
    assert share_changed(lit, picture()) > 0.1


def check_a_spawned_entity_that_is_solid_can_be_duplicated():
    world, _ = enter(HALL)
    [crate] = world.spawn(lambda cell: Entity(model="cube"), (1, 3), solid=True)
    [twin] = world.spawn(lambda cell: duplicate(crate), (1, 2))
    assert twin.collider and twin.collider is not crate.collider and twin.y == approx(crate.y)


def check_spawned_text_has_its_colour_also_on_a_figure():
    world, _ = enter(HALL)
    world.spawn(lambda cell: Text("HELLO", color=color.rgb(1, 0, 0), scale=30, rotation_y=90, y=2.5), (1, 3))
    [holder] = world.spawn(lambda cell: Entity(), (1, 3))
    step()
    Text("HELLO", parent=holder, color=color.rgb(0, 1, 0), scale=30, rotation_y=90, y=1, origin=(0, 0))
    assert where(RED, picture()).sum() > 60 and where(GREEN, picture()).sum() > 60


def check_a_spawned_file_takes_a_texture_and_gives_it_back():
    world, _ = enter(HALL)
    [figure] = world.spawn(SKINNED, (1, 2), facing="east")
    before = picture()
    figure.texture = Texture(write_picture(Path("red.png")).resolve())
    assert where(RED, picture()).sum() > 0.9 * where(BLUE, before).sum() > 500
    figure.texture = None
    assert share_changed(before, picture()) == 0


def check_the_level_shows_through_what_is_faded_and_not_once_it_is_opaque_again():
    world, _ = enter(HALL)
    behind = picture(2)
    for made in SKINNED, lambda cell: Entity(model="cube", color=color.blue, scale=2):
        [thing] = world.spawn(made, (1, 2), facing="east")
        opaque = picture(2)
        covered = np.abs(opaque - behind).max(axis=2) > 40
        thing.alpha = 0.5
        off = np.median(np.abs(picture() - (behind + opaque) / 2)[covered])
        assert off < 8 and covered.sum() > 300, (off, covered.sum())
        thing.alpha = 1
        assert share_changed(opaque, picture()) == 0
        destroy(thing)


def check_a_negative_y_is_kept():
    world, _ = enter(HALL)
    heights = [world.spawn(lambda cell, y=y: Entity(model="cube", y=y), (1, 3))[0].y for y in (-0.3, 0, 2)]
    assert heights == approx([-0.3, 0.5, 2])


def check_a_players_speed_is_in_units_a_second_and_no_speed_passes_a_wall():
    world, player = enter(HALL, speed=1.5)
    held_keys["w"], start = 1, player.x
    step(30)
    assert (player.x - start, player.speed) == approx((1.5, 1.5), abs=1e-3)
    player.speed = 140
    step(5)
    assert world.world_to_cell(player.position) == (1, 7)


def check_a_keyword_can_be_set_later_or_says_why_not():
    world, player = enter(ROOM, scene3d.load_theme("hedge"))
    wide = picture()
    player.fov = 40
    narrow = picture()
    assert camera.fov == player.fov == 40 and share_changed(wide, narrow) > 0.3
    player.rotation_x = -60
    with_sky = picture()
    world.sky = False
    assert not world.sky and share_changed(with_sky, picture()) > 0.3
    for owner, name in (player, "fov"), (player, "mouse_speed"), (player, "kind"), (world, "sky"):
        with pytest.raises(scene3d.Scene3DError, match=name.replace("_", " ")):
            setattr(owner, name, "ball")


def check_only_the_last_player_gives_the_camera_back_and_only_once():
    camera.fov = 55
    world, first = enter(ROOM)
    second = scene3d.Player(world, fov=100)
    destroy(first), destroy(first)
    assert camera.fov == approx(100)
    destroy(second)
    assert camera.fov == approx(55)
    camera.fov = 70
    destroy(second)
    assert camera.fov == approx(70)


def check_rotation_x_looks_down_and_leaves_the_player_upright():
    _, player = enter(HALL, rotation_x=30)
    player.rotation_y += 10
    step()
    assert (player.rotation_x, camera.world_rotation_x, player.forward.y) == approx((30, 30, 0), abs=1e-3)
    player.rotation = (-200, 90, 0)
    assert player.rotation_x == -85


def check_a_worlds_colour_tints_it_from_inside_and_from_afar():
    world, player = enter(ROOM, rotation_x=60)
    for _ in "inside", "afar":
        before = picture()
        world.color = color.rgb(1, 0, 0)
        assert where(RED, picture()).mean() > 0.002 >= where(RED, before).mean()
        world.color = color.white
        assert share_changed(before, picture()) == 0
        player.enabled, world.level = False, scene3d.generate("prim", width=301, height=301)
        camera.position, camera.rotation = (0, 900, 0), (90, 0, 0)


def check_the_destination_can_be_hidden_or_switched_off():
    world, player = enter(level("###### #S..G# ######"))
    arrivals, hidden = [], picture()
    world.destination.on_enter, world.destination.visible = lambda: arrivals.append(1), True
    assert share_changed(hidden, picture()) > 0.01
    world.destination.enabled = False
    assert share_changed(hidden, picture()) == 0
    player.position = world.cell_to_world(world.level.goal)
    step(2)
    assert arrivals == []
    world.destination.enabled = True
    step(2)
    assert arrivals == [1]


def check_a_callback_learns_its_cell_and_its_target():
    (world, player), told = enter(HALL), []
    rat = Entity(position=world.start_position)
    world.add_trigger([(1, 3), (1, 4), (1, 6)], rat, lambda cell, who: told.append((cell, who)), told.append)
    world.add_trigger((1, 1), on_enter=lambda target, kept=7: told.append((target, kept)))
    step()
    rat.position = world.cell_to_world((1, 6))
    step()
    assert told == [(player, 7), ((1, 3), rat), (1, 4), ((1, 6), rat)]


def check_a_trigger_follows_a_new_target():
    (world, _), entered = enter(HALL), []
    trigger = world.add_trigger((1, 5), on_enter=lambda target: entered.append(target))
    step()
    trigger.target = rat = Entity(position=world.cell_to_world((1, 5)))
    step()
    assert entered == [rat]


def check_ssao_does_not_burn_the_floor():
    enter(ROOM, "dungeon")
    before = picture()[110:].mean()
    camera.shader = ssao_shader
    after = picture(2)[110:].mean()
    camera.filter_manager.cleanup()
    assert 0.75 < after / before < 1.05


def check_wrong_arguments_are_refused():
    world, player = enter(HALL, "dungeon")
    [figure], here = world.spawn(SKINNED, (1, 3)), Vec3(0, 0, 0)
    for cause, call in [
        ('did you mean "barrel"', lambda: world.spawn("barel", (1, 2))),
        ("gone.glb", lambda: world.spawn("gone.glb", (1, 2))),
        ('did you mean "west"', lambda: world.spawn("barrel", (1, 2), facing="wst")),
        ("scale must", lambda: world.spawn("barrel", (1, 2), scale=0)),
        ("offset must", lambda: world.spawn("barrel", (1, 2), offset=1)),
        ("solid must", lambda: world.spawn("barrel", (1, 2), solid="yes")),
        ('did you mean "Wave"', lambda: figure.play("wav")),
        ("it has Wave, Sit_Idle, Idle", lambda: figure.play(3)),
        ("it has none", lambda: world.spawn("barrel", (1, 2))[0].play("Wave")),
        ("speed must", lambda: figure.play("Wave", speed=0)),
        ("speed must", lambda: setattr(player, "speed", -1)),
        ("enabled must", lambda: setattr(world.destination, "enabled", "no")),
        (r"\(cell, target\)", lambda: world.add_trigger((1, 1), on_enter=lambda a, b, c: None)),
        ("b must be", lambda: world.path(here, (1, 2))),
        ("ignore must", lambda: world.path(here, here, ignore=figure)),
    ]:
        with pytest.raises(scene3d.Scene3DError, match=cause):
            call()


def check_a_spawn_that_fails_part_of_the_way_leaves_nothing_behind():
    world, _ = enter(ROOM, "dungeon")
    before = list(world.children)
    with pytest.raises(scene3d.Scene3DError, match="nope"):
        world.spawn(lambda cell: "barrel" if cell == (1, 1) else "nope", [(1, 1), (1, 3)])
    assert list(world.children) == before


run_checks(globals(), tidy)
