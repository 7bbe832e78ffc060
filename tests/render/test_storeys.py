"""Pictures of buildings."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from support.levels import stacked
from support.pictures import share_changed, whole_and_culled
from support.themes import TILE, write_kit

import scene3d
from scene3d.cli import main
from scene3d.placement import Layout
from scene3d.placement.heights import Stairway
from scene3d.render.building_replay import BuildingReplay
from scene3d.render.replay_clock import BuildingClock

pytestmark = pytest.mark.usefixtures("opengl")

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
SMALL = 200, 112


def poses_on_the_stairs(building, theme, chance):
    """Along each flight and off both of its ends, with the eye up to a jump's height; then some on each floor."""
    for flight in building.flights:
        stairway = Stairway(flight, building.storeys[0], theme)
        for along in chance.uniform(-1, flight.length + 1, 5) * theme.cell_size:
            x, z = np.add(stairway.foot, np.multiply(stairway.ahead, along)) + chance.uniform(-0.1, 0.1, 2)
            y = stairway.height_at(x, z) + theme.eye_height * chance.uniform(1, 1.3)
            heading = 90 * flight.side + chance.choice([0, 180]) + chance.uniform(-80, 80)
            yield {"position": (x, y, z), "heading": heading, "pitch": chance.uniform(-50, 50)}
    for number, level in enumerate(building.storeys):
        for x, _, z in Layout(level, theme).to_world(level.random_cells(3)):
            yield {"position": (x, z), "storey": number, "heading": chance.uniform(0, 360), "pitch": -15}


@pytest.mark.parametrize(("name", "generator"), [("classic", "walker"), ("dungeon", "prim"), ("hedge", "quest")])
def test_culling_changes_no_picture_on_the_stairs(name, generator):
    building, theme = scene3d.generate(generator, width=15, height=15, seed=3, storeys=3), scene3d.load_theme(name)
    camera = scene3d.Camera(building, theme, SMALL, antialias=False)
    for pose in poses_on_the_stairs(building, theme, np.random.default_rng(2)):
        assert share_changed(*whole_and_culled(camera, **pose)) <= 0.001, pose


@pytest.mark.parametrize("seed", [1, 2, 7, 8])
def test_culling_changes_no_picture_of_the_storeys_that_tower_over_a_yard(seed):
    building = scene3d.generate("quest", width=25, height=25, seed=seed, storeys=6)
    theme = scene3d.load_theme("classic")
    camera, chance = scene3d.Camera(building, theme, SMALL, antialias=False), np.random.default_rng(1)
    ground, first = (level.tiles for level in building.storeys[:2])
    yard, drawn = np.argwhere((ground == scene3d.Tile.FLOOR) & (first == scene3d.Tile.EMPTY)), set()
    for x, _, z in Layout(building.storeys[0], theme).to_world(chance.choice(yard, 25)):
        pose = {"position": (x, z), "heading": chance.uniform(0, 360), "pitch": chance.uniform(-70, 0)}
        assert share_changed(*whole_and_culled(camera, **pose)) <= 0.0003, pose
        drawn.add(len(camera.stack.drawn))
    assert min(drawn) < 4 < max(drawn)


def test_culling_changes_no_picture_over_the_edge_of_a_sloping_wall(tmp_path):
    slope = [((-2, 0.6 * step, -0.5), (2, 0.6 * step + 0.6, 0.7 - 0.22 * step)) for step in range(5)]
    theme = scene3d.load_theme(write_kit(tmp_path / "kit", {"wall": slope, "floor": TILE}))
    building = scene3d.generate("quest", width=25, height=25, seed=4, storeys=2)
    camera, chance = scene3d.Camera(building, theme, SMALL, antialias=False), np.random.default_rng(1)
    floor = np.argwhere(building.storeys[0].tiles == scene3d.Tile.FLOOR)
    for x, _, z in Layout(building.storeys[0], theme).to_world(chance.choice(floor, 40)):
        pose = {"position": (x, z), "heading": chance.uniform(0, 360), "pitch": -15, "storey": 0}
        assert share_changed(*whole_and_culled(camera, **pose)) <= 0.001, pose


def test_away_from_the_stairs_only_one_storey_is_made_and_drawn():
    building = scene3d.generate("prim", width=31, height=31, seed=4, storeys=10)
    camera = scene3d.Camera(building, "classic", SMALL, antialias=False)
    camera.picture()
    assert camera.stack.drawn == list(camera.stack.storeys.made) == [0]


@pytest.mark.parametrize(("storey", "cell", "heading", "pitch"), [(0, (2, 2), 90, -30), (1, (3, 6), 90, 55)])
def test_the_next_storey_is_seen_up_a_stairwell_and_down_a_pit(storey, cell, heading, pitch):
    building, theme = stacked(HALL, LOFT), scene3d.load_theme("classic")
    other = building.storeys[1 - storey].with_tile((3, 8) if storey else (2, 6), scene3d.Tile.WALL)
    where = {"position": Layout(other, theme).to_world(cell)[::2], "heading": heading, "pitch": pitch, "storey": storey}
    pictures = [
        scene3d.snapshot(each, theme, resolution=SMALL, **where)
        for each in (building, building.with_storey(1 - storey, other))
    ]
    assert share_changed(*pictures) > 0.01


def test_the_sun_reaches_only_what_is_open_to_it():
    theme = scene3d.load_theme("classic")
    terraced = stacked(HALL.replace("#S.>.", "#S>.."), "######~~~~ #G...#~~~~ #....#~~~~ #....#~~~~ ######~~~~")

    def sunlit(building, storey, cell):
        where = {"position": Layout(building.storeys[0], theme).to_world(cell)[::2], "pitch": 80, "storey": storey}
        themes = (replace(theme, look=replace(theme.look, sun_elevation=80, sun_strength=sun)) for sun in (0, 1))
        return share_changed(*(scene3d.snapshot(building, it, resolution=(64, 64), fov=30, **where) for it in themes))

    assert sunlit(stacked(HALL, LOFT), 0, (2, 7)) == 0
    assert sunlit(stacked(HALL, LOFT), 1, (2, 6)) > 0.9 and sunlit(terraced, 0, (2, 7)) > 0.9


def test_render_shows_one_storey_or_the_whole_building(tmp_path, capsys):
    def render(*words):
        level = "prim", "--size", "11x11", "--seed", "1", "--set", "storeys=3", "--theme", "classic"
        status = main(["render", *level, "--resolution", "120x90", "-o", str(tmp_path / "a.png"), *words])
        return status or np.array(Image.open(tmp_path / "a.png"))

    plans = [render("--view", "top", "--storey", number) for number in "012"]
    assert min(share_changed(plans[0], plans[1]), share_changed(plans[1], plans[2])) > 0.2
    assert share_changed(render("--view", "overview"), render("--view", "overview", "--storey", "0")) > 0.2
    assert render("--view", "top", "--storey", "3") and "from 0 to 2" in capsys.readouterr().err


def test_the_replay_builds_the_storeys_in_turn():
    building = scene3d.generate("prim", width=11, height=11, seed=1, storeys=3)
    camera, clock = scene3d.Camera(building, "classic", SMALL, antialias=False), BuildingClock(building)
    replay, shown = BuildingReplay(camera.stack, clock), []
    assert clock.total == sum(len(level.history) for level in building.storeys)
    for step in range(1, clock.total, 9):
        replay.show(clock.time_of(step))
        floors = [camera.stack[number].scene.level.tiles == 0 for number in range(camera.stack.highest + 1)]
        assert np.sum(floors) == step
        shown.append(len(floors))
    assert shown == sorted(shown) and set(shown) == {1, 2, 3}
