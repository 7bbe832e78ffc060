"""What `play` does before there is a window."""

import os
import shlex
import subprocess
import sys

import pytest
from support.levels import level as drawn
from support.motion import bare_theme

import scene3d
from scene3d import Scene3DError
from scene3d.game.watcher import Watcher


@pytest.mark.linux_only("only X11 can be without a display")
@pytest.mark.parametrize("display_name", ["", "no display"])
def test_with_no_display_one_line_gives_the_render_command(display_name, tmp_path):
    command = [sys.executable, "-m", "scene3d", "walker", "--seed", "5", "--theme", "classic"]
    environment = {**os.environ, "DISPLAY": display_name}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert shlex.split(line.partition("run: ")[2])[:7] == ["scene3d", "render", *command[3:]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"player": "car"}, "choose from walker, ball"),
        ({"fov": 500}, "fov must be a number from 20 to 150"),
        ({"mouse_speed": float("nan")}, "mouse speed"),
        ({"window_size": (0, 10)}, "window size"),
        ({"head": "reddish"}, "head must be a colour"),
        ({"pace": -1}, "pace must be"),
        ({"muted": True}, 'did you mean "mute"'),
        ({"replay": True}, "only a generated level"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(Scene3DError, match=message):
        scene3d.play(drawn("SG"), bare_theme(), **options)


def test_a_bare_grid_is_refused():
    with pytest.raises(Scene3DError, match="must be a Level"):
        scene3d.play([[0, 0]], "classic")


WITHOUT_A_WINDOW = """
import pytest, scene3d, ursina

app = ursina.Ursina(window_type="none")
world = scene3d.World(scene3d.generate(width=7, height=7, seed=1), "classic")
with pytest.raises(scene3d.Scene3DError, match="needs a World"):
    scene3d.Player(world.level)
player = scene3d.Player(world, autopilot=True)
for _ in range(10):
    player.advance(2)
    app.step()
assert world.destination.inside
ursina.destroy(player)
"""


def test_a_player_walks_in_an_app_that_has_no_window(tmp_path):
    done = subprocess.run([sys.executable, "-c", WITHOUT_A_WINDOW], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture
def looks(monkeypatch):
    monkeypatch.setattr("scene3d.game.watcher.INTERVAL", 0)
    return lambda watcher: [watcher.saved() for _ in range(3)]


def test_a_save_is_reported_once_when_the_file_has_settled(tmp_path, looks):
    path = tmp_path / "map.txt"
    path.write_text("a")
    watcher = Watcher([path])
    assert looks(watcher) == [False, False, False]
    path.write_text("bb")
    assert looks(watcher) == [False, True, False]


def test_saving_by_renaming_is_seen_even_with_the_same_size_and_time(tmp_path, looks):
    path, draft = tmp_path / "map.txt", tmp_path / "draft"
    for file in path, draft:
        file.write_text("a")
        os.utime(file, (5, 5))
    watcher = Watcher([path])
    draft.replace(path)
    assert any(looks(watcher))


def test_a_save_during_a_reload_is_not_missed(tmp_path, looks):
    path = tmp_path / "map.txt"
    path.write_text("a")
    earlier = Watcher([path])
    path.write_text("bb")
    assert any(looks(Watcher([path], earlier)))
