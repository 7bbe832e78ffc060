"""What is prepared in spare time changes no picture, and spares the frames that work."""

import threading
from itertools import count, islice

import numpy as np
import pytest

import scene3d
from scene3d.capture.gl_thread import on_gl_thread
from scene3d.level import Region
from scene3d.placement import Layout
from scene3d.placement.furnishing import cache, place_furniture
from scene3d.render import spare_time, stack
from scene3d.render.foresight import soonest_seen
from scene3d.render.surroundings import Surroundings
from scene3d.scene.scene import Scene

THEME = scene3d.load_theme("dungeon")


def quest():
    return scene3d.generate("quest", width=61, height=21, seed=3)


@pytest.fixture
def clock(monkeypatch):
    """It goes on by a millisecond whenever it is read."""
    ticks = count()
    monkeypatch.setattr(spare_time, "perf_counter", lambda: next(ticks) / 1000)
    return ticks


@on_gl_thread
def look_ahead(camera, frames):
    """A step in each."""
    for handover in filter(None, islice(camera.stack.look_ahead(), frames)):
        handover()


def picture_at(camera, cell, heading=90):
    scene = camera.stage.scene
    x, _, z = Layout(scene.level, scene.theme).to_world(cell).tolist()
    return camera.picture(position=(x, z), heading=heading).astype(int)


def calls_of(monkeypatch, owner, name):
    calls, plain = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: calls.append(arguments) or plain(*arguments))
    return calls


@pytest.mark.parametrize(("frame_ms", "steps"), [(1, 1), (5000, 4)])
def test_a_longer_frame_spares_more_time_up_to_a_limit(clock, frame_ms, steps):
    time, taken = spare_time.SpareTime(), []
    for _ in range(frame_ms - 1):
        next(clock)
    time.begin(taken.append(number) for number in range(100))
    time.finish()
    assert abs(len(taken) - steps) <= 1


def test_steps_run_on_another_thread_and_their_handovers_on_this_one():
    time, threads = spare_time.SpareTime(), {}

    def steps():
        threads["step"] = threading.current_thread()
        yield lambda: threads.update(handover=threading.current_thread())

    time.begin(steps())
    assert "handover" not in threads
    time.finish()
    assert threads["step"] is not threading.current_thread() is threads["handover"]


def test_an_error_in_a_step_is_raised_in_the_frame():
    time = spare_time.SpareTime()
    time.begin(1 / 0 for _ in range(1))
    with pytest.raises(ZeroDivisionError):
        time.finish()


def test_what_a_window_shows_is_foreseen_before_what_lies_round_a_corner_and_what_walls_hide_is_not():
    rows = ["#############", "#S.#.......##", "#.###########", "#...G#.....##", "#############"]
    level = scene3d.Level([[sign == "#" for sign in row] for row in rows], (1, 1), (3, 4))
    scene = Scene(level, THEME)
    seen = [tuple(cell) for cell in soonest_seen(scene, (1, 1), 20, [np.array([(1, 3)])]).tolist()]
    assert seen.index((1, 10)) < seen.index((3, 4))
    assert (3, 8) not in seen


def test_a_room_that_was_left_half_furnished_comes_out_the_same():
    level, fresh = quest(), quest()
    steps = cache.furniture_cache(level, THEME).prepare(level.region)
    for _ in range(3):
        next(steps)
    interrupted = place_furniture(level, THEME, level.region)
    list(steps)
    expected = [batch.positions.tolist() for batch in place_furniture(fresh, THEME, fresh.region)]
    for batches in interrupted, place_furniture(level, THEME, level.region):
        assert [batch.positions.tolist() for batch in batches] == expected


@pytest.mark.usefixtures("opengl")
def test_on_a_graphics_card_no_frame_of_a_slow_walk_places_or_furnishes(monkeypatch):
    monkeypatch.setattr(stack, "is_software", lambda: False)
    level = quest()
    camera = scene3d.Camera(level, THEME, (32, 18), antialias=False)
    picture_at(camera, level.route[0])
    placed, furnished = calls_of(monkeypatch, Surroundings, "__init__"), calls_of(monkeypatch, cache, "furnish_section")
    for before, cell in zip(level.route[:40], level.route[1:], strict=False):
        picture_at(camera, before)
        look_ahead(camera, 100_000)
        done_ahead = len(placed), len(furnished)
        for heading in 0, 120, 240:
            picture_at(camera, cell, heading)
        assert (len(placed), len(furnished)) == done_ahead
    assert placed and furnished


@pytest.mark.usefixtures("opengl")
def test_looking_ahead_changes_no_picture_though_doors_open_meanwhile():
    level = quest()
    cameras = ahead, plain = [scene3d.Camera(level, THEME, (96, 54), antialias=False) for _ in range(2)]
    for number, cell in enumerate(level.route[:60]):
        picture_at(ahead, cell)
        assert np.mean(np.abs(picture_at(ahead, cell) - picture_at(plain, cell)) > 8) < 0.002
        look_ahead(ahead, 10)
        for scene in (camera.stage.scene for camera in cameras):
            for door in scene.doors.within(Region.around(tuple(cell.tolist()), 5)):
                (door.open if number % 2 else door.close)()
            scene.advance(5)
        look_ahead(ahead, 10)


@pytest.mark.usefixtures("opengl")
def test_settling_in_furnishes_what_a_first_turn_on_the_spot_shows(monkeypatch):
    furnished = calls_of(monkeypatch, cache, "furnish_section")
    while_turning = []
    for settles_in in False, True:
        level = scene3d.generate("quest", seed=1, doors=0)
        camera = scene3d.Camera(level, THEME, (32, 18), antialias=False)
        picture_at(camera, level.start, 0)
        if settles_in:
            on_gl_thread(camera.stack.settle_in)()
        before = len(furnished)
        for heading in 90, 180, 270:
            picture_at(camera, level.start, heading)
        while_turning.append(len(furnished) - before)
    assert while_turning[0] > while_turning[1] == 0
