"""Whatever is passed to a public function, it does what was asked or raises Scene3DError with one line."""

import numpy as np
import pytest

import scene3d
from scene3d import Level, Scene3DError, Thing
from scene3d.errors import MachineError
from scene3d.themes import init_theme

LEVEL = scene3d.generate(width=7, height=7, seed=1)
THEME = scene3d.load_theme("classic")
NEVER_RIGHT = [object(), b"\xff", "wrong\0", float("nan"), (1.5, "a", None, 4, 5), {"a": 1}, np.full((3, 3), -7.5), 1j]
SOMETIMES_RIGHT = [None, "", "x", -1, 2**70, 1.5, True, (), (1,), (1.5, 2), (-1, 99), (1, 2, 3), [[1], [1, 2]], print]
# Each function with arguments that are right.
CALLS = [
    (scene3d.generate, {"name": "quest", "width": 15, "height": 15, "seed": 1, "start": None, "goal": None}),
    (scene3d.generate, {"name": "quest", "locks": 1, "loops": 0.5, "coins": 1, "rooms": None, "mask": None}),
    (Level, {"grid": [[0, 0]], "start": (0, 0), "goal": (0, 1), "seed": 1, "things": []}),
    (
        lambda name, cell, **rest: Thing(name, cell, **rest),
        {"name": "a", "cell": (1, 1), "facing": None, "scale": 1, "offset": (0, 0, 0)},
    ),
    (scene3d.load_map, {"path": "map.txt", "start": None, "goal": None, "seed": None}),
    (scene3d.load_theme, {"name_or_path": "classic", "wall": (), "floor": (), "cell_size": 1, "wall_height": 1}),
    (scene3d.place, {"level": LEVEL, "theme": THEME, "region": None}),
    (scene3d.export, {"level": LEVEL, "theme": THEME, "path": "out.glb", "target": None}),
    (scene3d.snapshot, {"level": LEVEL, "theme": THEME, "view": "top", "resolution": (8, 8), "culling": True}),
    (
        scene3d.snapshot,
        {"level": LEVEL, "theme": THEME, "resolution": (8, 8), "position": None, "heading": 0, "pitch": 0, "fov": 9},
    ),
    (scene3d.Camera, {"level": LEVEL, "theme": THEME, "resolution": (8, 8), "antialias": False}),
    (LEVEL.tile, {"cell": (1, 1)}),
    (LEVEL.room_at, {"cell": (1, 1)}),
    (LEVEL.distances, {"cell": (1, 1)}),
    (LEVEL.path, {"a": (1, 1), "b": (1, 1)}),
    (LEVEL.with_tile, {"cell": (1, 1), "tile": 1}),
    (LEVEL.with_things, {"things": []}),
    (LEVEL.random_cells, {"count": 1, "seed": 1}),
    (LEVEL.text, {"route": False}),
    (LEVEL.save, {"path": "out.txt", "route": False}),
    (THEME.of_role, {"role": "wall"}),
]
# These would take long, or open a window, if their arguments were accepted.
ONLY_REFUSALS = [
    (scene3d.animate, {"level": LEVEL, "theme": THEME, "path": "a.gif", "view": "walk", "resolution": (8, 8)}),
    (scene3d.animate, {"level": LEVEL, "theme": THEME, "path": "a.gif", "player": "ball", "pace": 1, "head": "red"}),
    (scene3d.play, {"level": LEVEL, "theme": THEME, "player": "ball", "autopilot": True, "fov": 90, "mute": True}),
    (scene3d.play, {"window_size": None, "next_level": print, "mouse_speed": 1, "body": "red", "replay": False}),
    (init_theme, {"folder": "new", "source": "classic"}),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    LEVEL.save("map.txt")


def refusal(function, arguments):
    try:
        function(**arguments)
    except Scene3DError as error:
        assert len(str(error).splitlines()) == 1
        assert not isinstance(error, MachineError), "the arguments were accepted, and only the machine refused"
        return error
    return None


@pytest.mark.parametrize(("function", "right"), CALLS + ONLY_REFUSALS, ids=lambda value: getattr(value, "__name__", ""))
def test_nonsense_is_refused(function, right, opengl):
    accepted = [
        (name, wrong) for name in right for wrong in NEVER_RIGHT if not refusal(function, right | {name: wrong})
    ]
    assert not accepted


@pytest.mark.parametrize(("function", "right"), CALLS, ids=lambda value: getattr(value, "__name__", ""))
def test_no_argument_raises_another_error(function, right, opengl):
    assert refusal(function, right) is None
    assert [name for name in right for odd in SOMETIMES_RIGHT if refusal(function, right | {name: odd})]


def test_near_misses_are_named():
    assert 'did you mean "wall"' in str(refusal(THEME.of_role, {"role": "walls"}))
    assert "four whole numbers" in str(refusal(scene3d.place, {"level": LEVEL, "theme": THEME, "region": (1,)}))


def test_a_tilde_is_the_home_folder_in_every_path(tmp_path, monkeypatch, opengl):
    (home := tmp_path / "home").mkdir()
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(home))
    LEVEL.save("~/map.png")
    scene3d.export(scene3d.load_map("~/map.png"), THEME, "~/level.glb")
    scene3d.generate(mask="~/map.png")
    scene3d.animate(LEVEL, THEME, "~/walk.gif", resolution=(8, 8))
    assert sorted(path.name for path in home.iterdir()) == ["level.glb", "map.png", "walk.gif"]
