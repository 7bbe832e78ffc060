from math import cos, radians, sin, tan

import numpy as np
import pytest
from PIL import Image, ImageSequence
from support.levels import level as drawn

import scene3d
from scene3d import Scene3DError, Tile
from scene3d.placement import Layout
from scene3d.render.replay import Replay
from scene3d.render.replay_clock import ReplayClock
from scene3d.render.viewpoints import player_view

SIZE = 240
HEAD, BODY = (255, 0, 255), (0, 255, 0)


@pytest.fixture(scope="module")
def classic():
    return scene3d.load_theme("classic")


def replaying(level, theme):
    camera = scene3d.Camera(level, theme, (SIZE, SIZE), antialias=False)
    return camera, Replay(camera.stage, ReplayClock(level), head="magenta", body="lime")


def colours_of_cells(camera, replay, seconds, cells):
    """The pixel at the middle of each cell's floor."""
    replay.show(seconds)
    view = replay.viewpoint(seconds, 1.0, player_view(replay.level, camera.stage.scene.theme))
    x, y, z = (Layout(replay.level, camera.stage.scene.theme).to_world(cells) - view.position).T
    tilt = radians(view.pitch)
    depth = (z * cos(tilt) - y * sin(tilt)) * tan(radians(view.fov / 2))
    rows, cols = ((1 + part / depth) * SIZE / 2 for part in (-z * sin(tilt) - y * cos(tilt), x))
    return camera.shoot(view)[rows.astype(int), cols.astype(int)].astype(int)


def is_near(pixels, colour):
    return np.abs(pixels - colour).max(axis=-1) < 25


def frames_of(path):
    with Image.open(path) as film:
        return [np.array(frame.convert("RGB")).astype(int) for frame in ImageSequence.Iterator(film)]


@pytest.mark.parametrize("generator", ["prim", "walker"])
def test_the_head_and_body_colours_are_on_the_right_cells_in_any_order(opengl, classic, generator):
    level = scene3d.generate(generator, width=13, height=11, seed=4)
    camera, replay = replaying(level, classic)
    for step in 30, 1, 12:
        pixels = colours_of_cells(camera, replay, replay.clock.time_of(step), level.history)
        assert np.flatnonzero(is_near(pixels, HEAD)).tolist() == [step - 1]
        assert np.flatnonzero(is_near(pixels, BODY)).tolist() == list(range(step - 1))


def test_a_level_too_large_for_models_is_replayed_as_a_plan(opengl, classic):
    level = scene3d.generate("prim", width=801, height=201, seed=4)
    camera, replay = replaying(level, classic)
    pixels = colours_of_cells(camera, replay, replay.clock.time_of(len(level.history) // 2), level.history[::100])
    assert is_near(pixels[:200], BODY).mean() > 0.95
    assert is_near(pixels[-200:], BODY).mean() < 0.05


def test_a_dungeons_walls_rise_and_then_the_lone_ones_go(opengl, classic):
    level = next(level for seed in range(99) if len((level := scene3d.generate("walker", seed=seed)).removed_walls))
    camera, replay = replaying(level, classic)
    clock, stage, lone = replay.clock, camera.stage, tuple(level.removed_walls[0])
    replay.show(clock.time_of(clock.carved))
    assert Tile.WALL not in stage.scene.level.tiles
    replay.show(clock.time_of(clock.carved) + 0.6)
    half_risen = stage.wall_rise
    assert stage.scene.level.tile(lone) == Tile.WALL
    replay.show(clock.time_of(clock.carved + 1))
    assert stage.scene.level.tile(lone) == Tile.FLOOR
    assert 0 < half_risen < stage.wall_rise


def test_the_pace_is_a_tenth_of_a_second_unless_the_level_is_big_or_another_is_given():
    small, big = (scene3d.generate(width=side, height=side, seed=1) for side in (21, 101))
    assert [ReplayClock(small).step_at(seconds) for seconds in (0, 0.15, 1.05, 999)] == [1, 2, 11, 199]
    assert ReplayClock(big).built == pytest.approx(60)
    assert ReplayClock(big, pace=0.5).step_at(10.1) == 21


def test_the_carving_ends_in_the_players_view(opengl, classic, tmp_path):
    level = scene3d.generate(width=7, height=7, seed=2)
    scene3d.animate(level, classic, tmp_path / "a.GIF", "carve", resolution=(96, 72), head="magenta", body="lime")
    frames = frames_of(tmp_path / "a.GIF")
    bodies = [is_near(frame, BODY).sum() for frame in frames[: len(level.history)]]
    assert bodies[0] == 0 < bodies[5] < bodies[-1]
    assert np.abs(frames[-1] - scene3d.snapshot(level, classic, resolution=(96, 72))).mean() < 12


@pytest.mark.parametrize("player", ["walker", "ball"])
def test_a_walk_moves_in_every_frame(opengl, classic, tmp_path, player):
    level = drawn("##### #S..# ###G# #####")
    scene3d.animate(level, classic, tmp_path / "a.webp", "walk", resolution=(64, 48), player=player)
    frames = frames_of(tmp_path / "a.webp")
    assert len(frames) > 15
    assert np.abs(np.diff(frames, axis=0)).mean(axis=(1, 2, 3)).min() > 0.2


@pytest.mark.parametrize("view", ["walk", "carve"])
def test_a_big_level_gives_a_film_of_bounded_length(opengl, classic, tmp_path, monkeypatch, view):
    monkeypatch.setattr("scene3d.capture.animation.MOST_FRAMES", 70)
    level = scene3d.generate("backtracker", width=171, height=171, seed=1)
    scene3d.animate(level, classic, tmp_path / "a.gif", view, resolution=(32, 24), pace=1)
    assert 30 < len(frames_of(tmp_path / "a.gif")) <= 70


@pytest.mark.parametrize(
    ("name", "view", "options", "message"),
    [
        ("a.png", "walk", {}, "must end in .gif or .webp"),
        ("a.gif", "wlak", {}, 'did you mean "walk"'),
        ("missing/a.gif", "walk", {}, "does not exist"),
        ("a.gif", "walk", {"resolution": (4000, 3000)}, "at most 1920x1080"),
        ("a.gif", "walk", {}, "cannot be reached"),
        ("a.gif", "carve", {}, "only a generated level"),
    ],
)
def test_bad_requests_are_refused_and_write_nothing(opengl, classic, tmp_path, name, view, options, message):
    with pytest.raises(Scene3DError, match=message):
        scene3d.animate(drawn("S#G"), classic, tmp_path / name, view, **options)
    assert not list(tmp_path.iterdir())
