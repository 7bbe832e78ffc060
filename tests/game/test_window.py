"""Real key presses in a real window."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from support.window import playing

from scene3d.render.driver import NO_OPENGL

BEND = """\
#######
#S...##
####.##
####G##
#######
"""
ROOM = "\n".join(
    [
        "#" * 41,
        "#G" + "." * 38 + "#",
        *(f"#{'.' * 19}{mark}{'.' * 19}#" for mark in "." * 18 + "S" + "." * 19),
        "#" * 41,
    ]
)


def on_map(display, folder, text, *arguments):
    (folder / "map.txt").write_text(text)
    return playing(display, folder, "map.txt", "--theme", "classic", *arguments)


def test_keys_reach_the_destination_and_enter_goes_on(display, tmp_path):
    with on_map(display, tmp_path, BEND, "--seed", 3) as window:
        assert window.ask("body.cell, body.heading, sorted(hud)[0]") == [[1, 1], 90, "first keys"]
        window.hold("w", until="body.x > 1.1")
        assert not window.ask("game.world.scene.has_arrived")
        window.hold("d", until="'arrival' in hud")
        assert window.ask("game.world.scene.has_arrived, game.walk.result[1:3]") == [True, [5, 5]]
        assert window.printed[0].endswith("after 5 cells; the shortest way is 5\n")

        window.press("Return", until="game.world.level.seed == 4")
        assert window.ask("body.cell, game.world.scene.has_arrived, 'arrival' in hud") == [[1, 1], False, False]
        window.press("Escape", until="'pause' in hud")
        assert "scene3d play map.txt --seed 4 --theme classic" in window.ask("hud['pause'].content")
        window.press("n", until="game.world.level.seed == 5 and not game.paused")
        window.press("Escape", until="game.paused")
        window.xdotool("key", "q")
        assert window.ending() == (0, "")
    assert [path.name for path in tmp_path.iterdir()] == ["map.txt"]


def test_each_way_of_moving_and_looking(display, tmp_path):
    with on_map(display, tmp_path, ROOM, "--mouse-speed", 2, "--invert-look", "--fov", 100) as window:
        assert window.ask("body.heading, camera.fov") == [0, 100]
        for key, velocity in {
            "w": (0, 1),
            "s": (0, -1),
            "a": (-1, 0),
            "d": (1, 0),
            "Up": (0, 1),
            "Down": (0, -1),
        }.items():
            window.hold(key, until=f"body.velocity == tuple(body.speed * part for part in {velocity})")
        window.hold("shift+w", until="body.velocity[1] > 1.5 * body.speed")
        window.hold("Right", until="body.heading > 5")
        window.hold("Left", until="body.heading < -5")

        heading = window.ask("body.heading")
        for moves in 1, 2, 3:  # equal moves in a row are the ones that ursina's mouse.velocity drops
            window.xdotool("mousemove_relative", 25, 25)
            window.wait_for(f"abs(body.heading - {heading} - {6 * moves}) < 0.01")
        assert window.ask("body.pitch") == pytest.approx(-18, abs=0.01)

        window.press("Escape", until="game.paused and app.win.get_properties().mouse_mode == window.M_absolute")
        still = window.ask("body.x, body.z, body.heading, game.walk.seconds")
        window.xdotool("mousemove_relative", 30, 0)
        window.hold("w", until="held_keys['w']")
        assert window.ask("body.x, body.z, body.heading, game.walk.seconds") == still
        window.press("Escape", until="not game.paused and app.win.get_properties().cursor_hidden")
        window.frames(5)
        assert window.ask("body.heading") == still[2]

        window.xdotool("keydown", "w")
        window.wait_for("held_keys['w']")
        window.lose_focus()
        window.xdotool("keyup", "w")
        window.wait_for("game.paused and not mouse.locked and not held_keys['w']")


def test_map_hint_overview_theme_screenshot_and_resize(display, tmp_path):
    with on_map(display, tmp_path, BEND, "--player", "ball", "--mute") as window:
        assert window.ask("game.world.muted, game.player.kind") == [True, "ball"]
        small = window.ask("hud['map frame'].size[0]")
        window.press("m", until=f"hud['map frame'].size[0] > {2 * small}")
        window.press("m", until=f"hud['map frame'].size[0] == {small}")
        window.press("h", until="game.walk.hint.way == ((1, 1), (1, 2), (1, 3), (1, 4), (2, 4), (3, 4))")
        window.press("h", until="not game.walk.hint.way")

        window.press("Tab", until="'You' in hud and camera.y > 5 and not mouse.locked")
        window.hold("Left", until="camera.x < -0.5")
        window.xdotool("mousemove", "--window", window.id, 100, 100)
        window.xdotool("click", 4)
        window.wait_for("game.mode.zoom > 1")
        heading = window.ask("game.mode.heading")
        window.xdotool("mousedown", 1)
        window.wait_for("held_keys['left mouse']")
        window.xdotool("mousemove_relative", 40, 0)
        window.wait_for(f"game.mode.heading > {heading + 20}")
        window.xdotool("mouseup", 1)
        window.press("Tab", until="camera.y < 2 and camera.fov == 90 and mouse.locked")

        window.press("t", until="game.world.theme.name != 'classic'")
        assert window.ask("body.cell") == [1, 1]

        window.xdotool("windowsize", window.id, 700, 500)
        window.wait_for("game.screen.width == 700")
        left, width = window.ask("hud['map frame'].quad.get_x(game.screen.root), hud['map frame'].size[0]")
        assert 670 < left + width < 700
        for key, number in ("p", 1), ("F12", 2):
            window.press(key, until=f"'note' in hud and hud['note'].content[-1] == 'Saved scene3d-0-{number}.png'")
        with Image.open(tmp_path / "scene3d-0-1.png") as picture:
            assert picture.size == (700, 500)
            assert np.array(picture).std() > 10

        window.close()
        assert window.ending() == (0, "")


def test_a_teacher_can_stop_step_and_skip_the_replay(display, tmp_path):
    with playing(display, tmp_path, "--seed", 1, "--theme", "classic", "--replay", "--pace", 0.5) as window:
        window.wait_for("game.mode.step > 1")
        window.press("space", until="game.mode.stopped")
        step = window.ask("game.mode.step")
        window.press("Right", until=f"hud['steps'].content[-2:] == ({step + 1}, 199)")
        window.press("Left", until=f"game.mode.step == {step}")
        window.press("Left", until=f"(game.world.stage.scene.level.tiles == 0).sum() == {step - 1}")
        window.press("t", until="game.world.theme.name != 'classic'")
        window.press("space", until=f"game.mode.step >= {step}")
        window.press("Return", until="game.mode is game.walk")
        assert window.ask("body.cell == game.world.level.start, game.world.stage.wall_rise") == [True, 1]
        assert window.ask("len(game.world.level.history), game.walk.result") == [199, None]
        window.interrupt()
        assert window.ending() == (0, "")


def test_the_autopilot_arrives_full_screen_and_leaves_the_mouse_free(display, tmp_path):
    with on_map(display, tmp_path, BEND, "--autopilot", "--fullscreen") as window:
        window.wait_for("game.walk.result")
        assert window.ask("tuple(app.win.size), mouse.locked") == [[1280, 800], False]


@pytest.mark.linux_only("changes the layout of the X server's keyboard")
def test_keys_go_by_position_on_an_azerty_keyboard(display, tmp_path):
    if not shutil.which("setxkbmap"):
        pytest.skip("needs setxkbmap")
    subprocess.run(["xdotool", "key", "shift"], env=display, check=True)  # its keyboard is now the one that is changed
    subprocess.run(["setxkbmap", "fr"], env=display, check=True)
    try:
        with on_map(display, tmp_path, BEND) as window:
            window.hold("z", until="body.cell == (1, 2)")
            assert window.ask("[game.screen.painter.key_labels[key] for key in 'WASD']") == list("ZQSD")
    finally:
        subprocess.run(["setxkbmap", "us"], env=display, check=True)


LOCKED = """
#########
#k.Sc.DG#
#########
[legend]
c = "coin"
k = { thing = "key", key = "gold" }
D = { thing = "door", key = "gold" }
"""


def test_a_locked_door_holds_until_its_key_is_fetched(display, tmp_path):
    with on_map(display, tmp_path, LOCKED) as window:
        window.hold("w", until="'locked' in hud and body.x > 1.7 and body.velocity[0] < 0.01")
        assert window.ask("hud['locked'].content[2], game.world.doors[0].is_open, body.x < 2") == ["gold", False, True]
        window.hold("s", until="game.player.keys")
        window.hold("w", until="'arrival' in hud and game.walk.result.shortest")
        assert window.ask("game.world.doors[0].is_open, game.walk.result[2:]") == [True, [8, [1, 1]]]
        assert window.printed[0].endswith("with 1 of 1 coins; the shortest way is 8\n")


def point_at(window, row, share=0.5):
    """Moves the mouse that far along a row of the pause menu."""
    (left, top), (width, height) = window.ask(f"hud['{row}'].corner, hud['{row}'].size")
    for short in 2, 0:  # as a hand does; Windows may miss a single jump into a window that has just changed size
        window.xdotool("mousemove", "--window", window.id, round(left + share * width) - short, round(top + height / 2))
        window.frames(3)
    window.wait_for(f"game.menu.chosen.label == '{row}'")


def test_the_pause_menu_takes_clicks_drags_and_keys(display, tmp_path):
    with on_map(display, tmp_path, ROOM, "--mute") as window:
        window.press("Escape", until="'pause' in hud and app.win.get_properties().mouse_mode == window.M_absolute")
        point_at(window, "Field of view", 0.8)
        window.xdotool("click", 1)
        window.wait_for("camera.fov == 130")
        window.press("Left", until="camera.fov == 125")

        point_at(window, "Volume", 0.6)
        window.xdotool("mousedown", 1)
        window.wait_for("not game.world.muted and game.settings.volume == 0.5")
        window.xdotool("mousemove_relative", 80, 40)
        window.wait_for("game.settings.volume == 1")
        window.xdotool("mouseup", 1)
        window.wait_for("not held_keys['left mouse']")
        point_at(window, "Mouse speed", 0.8)
        window.xdotool("click", 1)
        window.wait_for("game.player.mouse_speed == 4")

        window.xdotool("mousemove", "--window", window.id, 2, 2)
        window.xdotool("click", 1)
        window.wait_for("not game.paused and app.win.get_properties().cursor_hidden")
        window.frames(5)
        window.xdotool("mousemove_relative", 25, 0)
        window.wait_for("abs(body.heading - 12) < 0.01")

        for size in (1280, 800), (320, 200):
            window.press("Escape", until="'pause' in hud and app.win.get_properties().mouse_mode == window.M_absolute")
            point_at(window, "Full screen")
            window.xdotool("click", 1)
            window.wait_for(f"(game.screen.width, game.screen.height) == {size}")
            window.frames(3)
            point_at(window, "Go on")
            window.xdotool("click", 1)
            window.wait_for("not game.paused")
            window.frames(5)
            assert window.ask("tuple(app.win.size), game.settings.fullscreen") == [list(size), size[0] == 1280]

        window.press("Escape", until="'pause' in hud")
        window.press("Up", until="game.menu.chosen.label == 'Quit'")
        window.xdotool("key", "Return")
        assert window.ending() == (0, "")


def test_the_pause_menu_names_the_theme_that_is_shown(display, tmp_path):
    with on_map(display, tmp_path, BEND) as window:
        window.press("t", until="game.world.theme.name == 'dungeon'")
        window.press("Escape", until="'pause' in hud")
        assert "scene3d play map.txt --theme dungeon" in window.ask("hud['pause'].content")


GAMES_AND_THEN_AN_APP = """
import gc, scene3d
from direct.task.TaskManagerGlobal import taskMgr
from panda3d.core import GraphicsStateGuardianBase

gc.disable()
themes = []
for seed in range(4):
    taskMgr.add(lambda task: base.userExit(), "quit", sort=60)
    scene3d.play(scene3d.generate(seed=seed), "classic", window_size=(64, 64))
    themes.append(sum(isinstance(each, scene3d.Theme) for each in gc.get_objects()))
print(themes[-1] - themes[1], GraphicsStateGuardianBase.get_num_gsgs())

from ursina import Entity, Ursina, application, camera, color, window
app = Ursina(size=(80, 60))
window.fps_counter.enabled = window.exit_button.visible = False
scene3d.Player(scene3d.World(scene3d.generate(seed=1), "classic"))
Entity(parent=camera.ui, model="quad", scale=0.2, color=color.rgb(1, 0, 1))
for _ in range(3):
    app.step()
pixels = bytes(app.win.get_screenshot().get_ram_image_as("RGB"))
has_interface, has_level = pixels.count(bytes([255, 0, 255])) > 50, len(set(pixels)) > 100
print(tuple(app.win.size), has_interface, has_level, application.asset_folder.name)
"""


def test_games_leave_nothing_behind_and_the_program_can_then_make_its_own_app(display, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "game.py").write_text(GAMES_AND_THEN_AN_APP)
    done = subprocess.run([sys.executable, tmp_path / "mine" / "game.py"], env=display, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["0 1", "(80, 60) True True mine"], done.stderr


TWO_GAMES = """
import scene3d
from scene3d.game.window import open_app

app = open_app((64, 64))
app.close_window(app.win, keepCamera=True)
for seed in 1, 2:
    app.taskMgr.add(lambda task: app.input("escape") or app.input("q", is_raw=True), "quit")
    scene3d.play(scene3d.generate(seed=seed), scene3d.load_theme("classic"))
    print(app.win)
"""


def test_play_closes_its_window_and_can_be_called_again(display, tmp_path):
    done = subprocess.run([sys.executable, "-c", TWO_GAMES], cwd=tmp_path, env=display, capture_output=True, timeout=60)
    assert (done.stdout.split(), done.stderr) == ([b"None", b"None"], b"")


SAMPLES = """
from scene3d.game import window

window.is_software, window.may_have_graphics_card = lambda: {}, lambda: True
print(window.open_app((64, 64)).win.get_fb_properties().multisamples)
"""


@pytest.mark.parametrize(("is_software", "samples"), [(True, 0), (False, 4)])
def test_only_a_graphics_card_gets_multisampling(display, tmp_path, is_software, samples):
    command = [sys.executable, "-c", SAMPLES.format(is_software)]
    assert int(subprocess.check_output(command, cwd=tmp_path, env=display)) == samples


LEAVES = """
import numpy as np
import scene3d
from scene3d.game import window
from scene3d.render import surfaces

window.is_software, window.may_have_graphics_card = lambda: False, lambda: True
app = window.open_app((200, 200))
import ursina
from panda3d.core import FrameBufferProperties, Texture

picture, wanted = Texture(), FrameBufferProperties()  # llvmpipe gives only one of a window's own samples back
wanted.rgb_color, wanted.depth_bits, wanted.multisamples = True, 24, 4
buffer = app.win.make_texture_buffer("", 256, 256, picture, True, wanted)
buffer.make_display_region().camera = app.cam

def before(grey):
    buffer.clear_color = grey, grey, grey, 1
    app.step()
    return np.frombuffer(picture.get_ram_image_as("G"), np.uint8).astype(int)

for surfaces.is_multisampled in surfaces.is_multisampled, lambda: False:
    world = scene3d.World(scene3d.generate(seed=1), scene3d.load_theme("hedge", furniture=0), sky=False)
    ursina.camera.position = world.start_position + (0, world.theme.eye_height, 0)
    ursina.camera.rotation_y, ursina.camera.fov = world.start_heading, 100
    background = before(1) - before(0)
    print(np.count_nonzero((background > 30) & (background < 225)))
    ursina.destroy(world)
"""


def test_multisampling_smooths_the_edges_of_leaves_too(display, tmp_path):
    printed = subprocess.check_output([sys.executable, "-c", LEAVES], cwd=tmp_path, env=display)
    smooth, jagged = map(int, printed.split())
    assert smooth > 3 * jagged


OWN_PROGRAM = """
import scene3d, ursina

app = ursina.Ursina(size=(64, 64), development_mode=False, fullscreen=False)
player = scene3d.Player(scene3d.World(scene3d.generate(seed=1), scene3d.load_theme("classic")))
for key, is_captured in ("space", True), ("escape", False), ("left mouse down", True):
    app.input(key)
    app.step()
    assert ursina.mouse.locked is is_captured, key
app.win.move_pointer(0, 32, 32)
for _ in range(6):
    app.step()
heading = player.body.heading
for _ in range(3):
    app.win.move_pointer(0, 42, 32)
    app.step()
    app.step()
assert abs(player.body.heading - heading - 3.6) < 0.01, player.body.heading - heading
for switch, is_captured in (ursina.application.pause, False), (ursina.application.resume, True):
    switch()
    app.step()
    assert ursina.mouse.locked is is_captured
ursina.destroy(player)
assert not ursina.mouse.locked
"""


def test_in_somebody_elses_window_a_player_looks_with_the_mouse_and_esc_or_a_pause_frees_it(display, tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", OWN_PROGRAM], cwd=tmp_path, env=display, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.linux_only("starts an X server that has no OpenGL")
def test_a_display_without_opengl_gets_one_line_on_what_to_install(display, tmp_path):
    command = ["Xvfb", "-displayfd", "1", "-extension", "GLX", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        environment = {**display, "DISPLAY": f":{server.stdout.readline().strip()}"}
        try:
            play = [sys.executable, "-m", "scene3d", "--theme", "classic"]
            done = subprocess.run(play, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=60)
        finally:
            server.terminate()
    assert (done.returncode, done.stdout, done.stderr) == (1, "", f"scene3d: {NO_OPENGL}\n")


def test_stairs_a_jump_and_the_overviews_storeys_with_real_keys(display, tmp_path):
    (tmp_path / "tower.txt").write_text("storey 0\n#######\n#S.<<.#\n#######\n\nstorey 1\n#######\n#....G#\n#######\n")
    with playing(display, tmp_path, "tower.txt", "--theme", "classic") as window:
        window.hold("space", until="game.player.y > 0")
        window.wait_for("game.player.y == 0")
        window.hold("w", until="game.world.scene.has_arrived")
        assert window.ask("game.player.storey, body.y == game.world.theme.storey_height") == [1, True]
        window.press("Tab", until="game.world.stack.top == 1")
        window.press("q", until="game.world.stack.drawn == [0]")
        window.press("Prior", until="game.world.stack.top == 1")
        window.interrupt()
        assert window.ending()[0] == 0
