"""Programs that use Player and Game in an offscreen ursina app of their own. test_scenarios.py runs them."""

import gc
import threading
import time
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image
from pytest import approx
from support.levels import level as drawn
from support.motion import gaps
from support.scenarios import run_checks

import scene3d
from scene3d import Tile
from scene3d.game.options import Options
from scene3d.game.window import open_app
from scene3d.placement.furnishing import furniture_solids

app = open_app((160, 120), offscreen=True)

import ursina  # noqa: E402 (the app is opened first)
from ursina import Vec3, camera, destroy, held_keys  # noqa: E402

from scene3d.game.game import Game  # noqa: E402
from scene3d.game.screenshot import window_picture  # noqa: E402

CLASSIC = scene3d.load_theme("classic")
HALL = """
    #########
    #S..G...#
    #########
"""


def step(frames=1, seconds=1 / 30):
    ursina.application.calculate_dt, time.dt = False, seconds
    for _ in range(frames):
        app.step()


def step_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        step()


def enter(level=None, kind="walker", **keywords):
    world = scene3d.World(level or drawn(HALL), CLASSIC, **keywords)
    return world, scene3d.Player(world, kind)


def picture():
    step()
    return np.array(window_picture(), int)


def check_one_long_frame_across_the_destination_enters_it_once():
    world, player = enter()
    events = []
    world.destination.on_enter, world.destination.on_exit = lambda: events.append("in"), lambda: events.append("out")
    app.input("w", is_raw=True)
    step(1, seconds=2)
    assert world.world_to_cell(player.position) == (1, 5)
    assert events == ["in", "out"]
    assert world.scene.has_arrived


def check_arriving_plays_the_chime():
    world, player = enter()
    loaded, load = [], app.loader.load_sfx
    app.loader.load_sfx = lambda path: loaded.append(path) or load(path)
    player.position = world.cell_to_world(world.level.goal)
    step(3)
    del app.loader.load_sfx
    assert [path.exists() for path in loaded] == [True]


LOCKED = drawn("######### #..S...G# #########").with_things(
    [scene3d.Thing("key", (1, 1), key="red"), scene3d.Thing("coin", (1, 4)), scene3d.Thing("door", (1, 5), key="red")]
)


def check_a_player_hears_and_is_told_of_pickups_and_locks():
    (world, player), events = enter(LOCKED), []
    world.sounds.play, player.footsteps = events.append, False
    player.on_pick_up, player.on_locked = (
        (lambda thing: events.append(thing.cell)),
        lambda door: events.append(door.key),
    )
    held_keys["w"] = 1
    for player.rotation_y in 90, 270, 90:
        step(2, seconds=2)
    assert events == ["coin", (1, 4), "locked", "red", "key", (1, 1), "swing", "arrival"]
    assert (player.keys, player.coins, [thing.name for thing in world.things]) == ({"red"}, 1, ["door"])
    world.level = LOCKED
    assert (player.keys, player.coins, len(world.things), world.doors[0].is_open) == (set(), 0, 3, False)


def check_the_hint_fetches_the_key_and_the_minimap_shows_what_was_seen():
    game = Game(LOCKED, CLASSIC)
    game.input("h")
    step(2)
    assert game.walk.hint.way == ((1, 3), (1, 2), (1, 1)) and "map key 0" in game.screen.shown
    assert game.walk.minimap.seen[1].tolist() == [True] * 6 + [False] * 3
    pixels = np.frombuffer(game.screen.shown["map"].texture.get_ram_image_as("RGB"), np.uint8).reshape(-1, 3)
    assert (pixels == (255, 48, 48)).all(axis=1).sum() == 1
    game.player.position = game.world.cell_to_world((1, 1))
    step(2)
    assert game.walk.hint.way[-1] == LOCKED.goal and "map key 0" not in game.screen.shown
    assert game.screen.shown["inventory"].content[2:] == ((0, 1), ("red",))


def check_a_saved_map_changes_its_things_and_keeps_what_was_fetched():
    LOCKED.save("locked.txt")
    game = Game(scene3d.load_map("locked.txt"), CLASSIC)
    game.player.position = game.world.cell_to_world((1, 1))
    step(2)
    LOCKED.with_things([scene3d.Thing("coin", (1, 6))]).save("locked.txt")
    step_until(lambda: len(game.world.level.things) == 4)
    assert game.player.keys == {"red"} and [thing.name for thing in game.world.things] == ["coin", "door", "coin"]


def check_the_program_can_move_and_turn_the_player():
    world, player = enter()
    player.position, player.rotation_y = world.cell_to_world((1, 7)), 270
    step()
    assert tuple(camera.world_position) == approx((3, CLASSIC.eye_height, 0))
    assert tuple(camera.forward) == approx((-1, 0, 0), abs=1e-5)
    assert not world.scene.has_arrived


def check_a_callback_can_teleport_the_player():
    world, player = enter()
    world.add_trigger((1, 2), on_enter=lambda: setattr(player, "position", world.cell_to_world((1, 7))))
    held_keys["w"] = 1
    step(8)
    assert world.world_to_cell(camera.world_position) == (1, 7)
    assert not world.scene.has_arrived


def check_it_walks_in_a_world_that_is_moved_turned_and_scaled():
    world, player = enter(scene3d.generate(width=7, height=7, seed=1), position=(40, 3, -7), rotation_y=33, scale=2.5)
    assert tuple(player.position) == approx(tuple(world.start_position), abs=1e-4)
    player.autopilot = True
    step(12, seconds=1)
    world.x += 10
    step()
    assert world.world_to_cell(player.position) == world.level.goal
    assert camera.world_y == approx(3 + 2.5 * CLASSIC.eye_height)


def check_it_follows_edits_and_swaps():
    world, player = enter(kind="ball")
    player.position = world.cell_to_world((1, 6))
    step()
    world.theme = scene3d.load_theme("classic", cell_size=5)
    step()
    assert world.world_to_cell(player.position) == (1, 6)
    assert not world.scene.has_arrived
    world.set_tile((1, 6), Tile.WALL)
    step()
    assert world.world_to_cell(player.position) in [(1, 5), (1, 7)]
    world.level = drawn("G.. ..S")
    step()
    assert world.world_to_cell(player.position) == (1, 2)


def check_the_near_plane_stays_out_of_walls():
    for kind, fov, scale in product(("walker", "ball"), (30, 90, 160), (0.05, 3)):
        world, player = enter(kind=kind, scale=scale)
        player.position, camera.fov = world.start_position + Vec3(-0.45, 0, 0.45) * scale, fov
        for player.rotation_y in 0, 135, 300:
            step()
            corners = [
                world.get_relative_point(app.cam, corner) for corner in camera.perspective_lens.make_bounds().points
            ]
            nearest = sorted(corners, key=lambda corner: (corner - camera.get_pos(world)).length())[:4]
            assert gaps(world.level, CLASSIC, [(corner.x, corner.z) for corner in nearest]).min() > 0.1
        destroy(player)
        destroy(world)


def check_destroying_it_gives_the_camera_back():
    camera.position, camera.fov = (1, 2, 3), 55
    world, player = enter(kind="ball")
    step()
    destroy(player)
    step()
    assert (camera.position, camera.fov, world.destination.target) == (Vec3(1, 2, 3), 55, None)
    assert not world.find("**/ball")


def check_the_ball_rolls_the_way_it_goes():
    world, _ = enter(kind="ball")
    held_keys["w"] = 1
    step(4)
    assert world.get_relative_vector(world.find("**/spinner"), (0, 1, 0)).x > 0.2


def check_the_minimap_fills_in_and_shows_an_edit_in_the_next_frame():
    game = Game(drawn(f"{'#' * 15} #S{'.' * 11}G# {'#' * 15}"), CLASSIC)
    step()
    assert game.walk.minimap.seen[1].tolist() == [True] * 7 + [False] * 8
    before = bytes(game.screen.shown["map"].texture.get_ram_image())
    game.world.set_tile((1, 3), Tile.WALL)
    step()
    assert bytes(game.screen.shown["map"].texture.get_ram_image()) != before
    game.player.position = game.world.cell_to_world((1, 10))
    step()
    assert game.walk.minimap.seen.all()


def check_the_hint_draws_arrows_from_where_the_player_stands():
    game = Game(drawn(HALL), CLASSIC)
    game.player.position, game.player.rotation_y = game.world.cell_to_world((1, 7)), 270
    game.screen.root.hide()
    plain = picture()
    game.input("h")
    assert (np.abs(picture() - plain).sum(axis=2)[70:] > 60).sum() > 10
    assert game.walk.hint.way == ((1, 7), (1, 6), (1, 5), (1, 4))
    game.world.set_tile((1, 5), Tile.WALL)
    step()
    assert "No way" in game.screen.shown["hint"].content[-1]


def check_the_hints_arrows_lie_clear_of_furniture():
    quest, theme = scene3d.generate("quest", seed=3), scene3d.load_theme("dungeon", furniture=2)
    game, boxes = Game(quest, theme), furniture_solids(quest, theme, quest.region)[..., ::2]
    game.input("h")

    def any_in_furniture(points):
        return ((boxes[:, 0] < points[:, None]) & (points[:, None] < boxes[:, 1])).all(axis=2).any()

    assert any_in_furniture(game.world.layout.to_world(quest.solution)[:, ::2])
    for cell in quest.solution[::9]:
        game.player.position = game.world.cell_to_world(cell)
        step(2)
        arrows = [tuple(arrow.get_pos()) for arrow in game.walk.hint.node.children if not arrow.is_hidden()]
        assert not any_in_furniture(np.reshape(arrows, (-1, 3))[:, ::2])
        assert arrows or len(game.walk.hint.way) < 2


def check_no_frame_searches_the_level_or_paints_more_than_a_window_of_it():
    game = Game(scene3d.Level(np.zeros((3000, 3000), np.uint8), (1500, 1500), (0, 0)), CLASSIC)
    game.input("m")
    held_keys["w"] = 1
    step(3, seconds=0.5)
    assert "route" not in vars(game.world.level)
    assert max(game.screen.shown["map"].size) < 200


def check_frames_go_on_while_the_hint_and_the_arrival_card_search_a_large_level():
    may_finish = threading.Event()

    class Slow(scene3d.Level):
        def distances(self, cell):
            assert may_finish.wait(30)
            return super().distances(cell)

        @property
        def route(self):
            assert may_finish.wait(30)
            return super().route

    game = Game(Slow(np.zeros((120, 120), np.uint8), (5, 5), (5, 8)), CLASSIC)
    game.input("h")
    step()
    assert "Looking" in game.screen.shown["hint"].content[-1]
    game.player.position = game.world.cell_to_world((5, 8))
    step(2)
    assert "arrival" in game.screen.shown
    assert game.walk.result.shortest is None
    may_finish.set()
    step_until(lambda: game.walk.result.shortest == 3 and game.walk.hint.way == ((5, 8),))


def check_a_walker_who_arrives_sees_the_ring_change_colour_and_the_view_keep_its_own():
    world, player = enter(drawn("##### #S.G# #####"))
    for player.rotation_y in 0, 90, 180, 270:
        player.position, changed = world.cell_to_world(world.level.goal), []
        for player.body.pitch in 0, 60:
            arrived = picture()
            world.scene.has_arrived = False
            changed.append((np.abs(picture() - arrived).sum(axis=2) > 60).mean())
            world.scene.has_arrived = True
        assert changed[0] < 0.02 and changed[1] > 0.1, changed


def check_a_saved_map_is_reloaded_and_a_broken_one_is_reported():
    path = Path("map.txt")
    path.write_text("#######\n#S...G#\n#######\n")
    game = Game(scene3d.load_map(path), CLASSIC)
    game.player.position = game.world.cell_to_world((1, 3))
    path.write_text("#########\n#S..?..G#\n#########\n")
    step_until(lambda: "problem" in game.screen.shown)
    assert "map.txt" in game.screen.shown["problem"].content[-1]
    assert game.world.level.width == 7
    path.write_text("##########\n#S......G#\n##########\n")
    step_until(lambda: game.world.level.width == 10)
    assert game.world.world_to_cell(game.player.position) == (1, 3)
    assert "problem" not in game.screen.shown


def check_a_saved_legend_is_reloaded():
    path, legend = Path("map.txt"), Path("legend.toml")
    path.write_text("#######\n#S.?.G#\n#######\n")
    legend.write_text('"?" = "floor"')
    game = Game(scene3d.load_map(path, legend=legend), CLASSIC)
    legend.write_text('"?" = "coin"')
    step_until(lambda: [thing.name for thing in game.world.level.things] == ["coin"])


def check_a_saved_texture_is_reloaded_and_a_half_written_one_is_reported():
    path = Path("wall & é.png")
    Image.new("RGB", (8, 8), "red").save(path)
    game = Game(drawn("### #S# #G# ###"), scene3d.load_theme("classic", wall=[path]))
    assert picture()[40, 5].argmax() == 0
    path.write_bytes(path.read_bytes()[:30])
    step_until(lambda: "problem" in game.screen.shown)
    assert path.name in game.screen.shown["problem"].content[-1]
    assert picture()[60, 5].argmax() == 0
    Image.new("RGB", (8, 8), "blue").save(path)
    step_until(lambda: "problem" not in game.screen.shown)
    assert picture()[60, 5].argmax() == 2


def check_a_file_dropped_into_a_theme_adds_a_variant_once_it_is_whole():
    Path("kit/wall").mkdir(parents=True)
    Image.new("RGB", (8, 8), "red").save("kit/wall/red.png")
    game = Game(drawn(HALL), scene3d.load_theme("kit"))
    first = game.world.theme
    Path("kit/wall/blue.png").write_bytes(b"\x89PNG")
    step_until(lambda: "problem" in game.screen.shown or game.world.theme is not first)
    Image.new("RGB", (8, 8), "blue").save("kit/wall/blue.png")
    step_until(lambda: len(game.world.theme.of_role("wall")) == 2)


def check_t_steps_through_every_theme_and_back():
    game = Game(drawn(HALL), CLASSIC, Options(named_theme=lambda name: replace(CLASSIC, name=name)))
    names = []
    for _ in scene3d.themes.builtin_themes():
        game.input("t")
        names.append(game.world.theme.name)
    assert sorted(names) == sorted(scene3d.themes.builtin_themes())
    assert game.world.theme is CLASSIC


def check_t_reaches_the_built_in_theme_that_a_kit_shares_its_name_with():
    kit = replace(CLASSIC, name="dungeon", sources=())
    game = Game(drawn(HALL), kit, Options(named_theme=lambda name: replace(CLASSIC, name=f"built-in {name}")))
    names = []
    for _ in range(5):
        game.input("t")
        names.append(game.world.theme.name)
    assert "built-in dungeon" in names and names[-1] == "dungeon"


def check_new_levels_and_swaps_leave_nothing_behind():
    options = Options(player="ball", replay=True, named_theme=lambda name: replace(CLASSIC, name=name))
    game, counts = Game(scene3d.generate(width=9, height=9, seed=0), CLASSIC, options), []
    for _ in range(3):
        for key in ("t", "enter", "enter", "h", "tab", "escape", "n") * 4:
            game.input(key)
            step()
        gc.collect()
        kept = [thing for thing in gc.get_objects() if type(thing) in (scene3d.Level, scene3d.Theme)]
        counts.append((len(kept), len(ursina.scene.find_all_matches("**/hint")), len(app.taskMgr.getTasks())))
        del kept
    assert game.world.level.seed == 12
    assert counts[1] == counts[2]


def check_play_borrows_the_programs_app_and_gives_it_back():
    keys = iter(["m", "escape", "q"])
    ursina.Entity(update=lambda: app.input(next(keys, "space"), is_raw=True))
    regions = app.win.get_num_display_regions()
    scene3d.play(drawn(HALL), CLASSIC)
    step()
    assert app.win.get_num_display_regions() == regions
    assert not [entity for entity in ursina.scene.entities if isinstance(entity, Game | scene3d.World)]


def tidy():
    held_keys.clear()
    for entity in list(ursina.scene.entities):
        if not entity.is_empty():
            destroy(entity)
    step()


run_checks(globals(), tidy)
