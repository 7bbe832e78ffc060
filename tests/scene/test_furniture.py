"""Furniture is solid, and nobody is held by it."""

from functools import cache
from math import atan2, degrees
from random import Random

import numpy as np
import pytest
from support.levels import level as drawn
from support.motion import autopilot_arrives, random_walk

import scene3d
from scene3d.placement.furnishing import furniture_solids
from scene3d.scene.blockers import Blocker
from scene3d.scene.body import Controls
from scene3d.scene.kinds import KINDS
from scene3d.scene.route_line import RouteLine
from scene3d.scene.scene import Scene
from scene3d.scene.walker import Walker

THEMES = "dungeon", "hedge", "station"


@cache
def crowded(name):
    return scene3d.load_theme(name, furniture=2)


def furnished(name="dungeon", generator="quest", seed=1):
    return Scene(scene3d.generate(generator, width=25, height=21, seed=seed), crowded(name))


def solids(scene):
    return furniture_solids(scene.level, scene.theme, scene.level.region)[..., ::2]


def gaps(scene, points):
    """From each (x, z) point to the nearest solid piece, in cells."""
    boxes, points = solids(scene), np.array(points)[:, None]
    away = np.maximum(np.maximum(boxes[:, 0] - points, points - boxes[:, 1]), 0)
    return np.linalg.norm(away, axis=2).min(axis=1) / scene.theme.cell_size


@pytest.mark.parametrize("kind", KINDS.values())
@pytest.mark.parametrize("name", THEMES)
def test_no_input_gets_into_a_piece(name, kind):
    scene = furnished(name)
    path, _ = random_walk(kind(scene), Random(2), frames=200)
    assert gaps(scene, path).min() == pytest.approx(kind.furniture_radius, abs=0.001)


def test_a_body_that_is_put_down_in_a_piece_stands_clear_of_it():
    body = Walker(scene := furnished())
    for centre in solids(scene).mean(axis=1).tolist():
        body.teleport(*centre)
        assert gaps(scene, [(body.x, body.z)])[0] > 0.99 * body.furniture_radius


def test_walking_squarely_into_a_small_piece_takes_one_round_it():
    passed = []
    for seed in range(3):
        body, size = Walker(scene := furnished("hedge", seed=seed)), crowded("hedge").cell_size
        for low, high in solids(scene):
            (x, z), reach = (low + high) / 2, (high - low).max() / 2 + 0.3 * size
            ring = [(x + reach * np.sin(turn), z + reach * np.cos(turn)) for turn in np.arange(16) * np.pi / 8]
            if (high - low).max() < 0.4 * size and all(scene.obstacles.is_clear(*spot, body.size) for spot in ring):
                body.teleport(x, z - reach)
                body.heading = degrees(atan2(x - body.x, z - body.z))
                passed.append(max(z for _, z in body.advance(lambda: Controls(forward=1), 1.0)) > z)
    assert len(passed) > 3 and all(passed)


@pytest.mark.parametrize("name", THEMES)
def test_the_way_goes_round_what_stands_on_the_route(name):
    scene = furnished(name)
    way, route = RouteLine(Walker(scene), scene.level.solution), scene.level.solution
    points = [scene.layout.from_grid(*way.at(length)) for length in np.arange(0, 2 * len(route), 0.05)]
    assert gaps(scene, scene.layout.to_world(route)[:, ::2]).min() < Walker.furniture_radius
    assert gaps(scene, points).min() > 0.07
    assert scene.layout.to_cell(*points[-1]) == scene.level.goal


@pytest.mark.parametrize("kind", KINDS.values())
@pytest.mark.parametrize("generator", ["quest", "bsp", "caves", "prim"])
def test_the_autopilot_finishes(generator, kind):
    for seed, name in enumerate(THEMES):
        assert autopilot_arrives(kind(furnished(name, generator, seed)), Random(seed))


def test_the_autopilot_finishes_in_real_kits(real_data):
    for seed, kit in enumerate(sorted((real_data / "kits").iterdir())):
        scene = Scene(scene3d.generate("quest", seed=seed), scene3d.load_theme(kit))
        assert autopilot_arrives(Walker(scene), Random(seed)), kit.name


def test_furniture_gives_way_to_what_is_spawned():
    scene = Scene(scene3d.generate("prim", width=21, height=15, seed=3), scene3d.load_theme("dungeon"))
    dead_ends = {(row, col) for row, col in scene.level.dead_ends.tolist()}

    def furnished():
        batches = [batch for batch in scene3d.place(scene.level, scene.theme) if batch.role == "furniture"]
        return {(row, col) for batch in batches for row, col in batch.cells.tolist()}

    assert furnished() & dead_ends
    scene.clear_furniture(sorted(dead_ends))
    assert furnished() and not furnished() & dead_ends


@pytest.mark.parametrize("kind", KINDS.values())
def test_the_autopilot_squeezes_through_a_gap_that_is_only_just_wide_enough(kind):
    scene = Scene(drawn("####### #.....# #S...G# #.....# #######"), scene3d.load_theme("classic"))
    body, cell = kind(scene), scene.theme.cell_size
    half_gap, middle = body.size.door_radius + 0.003 * cell, 0.83 * cell
    fence = [Blocker(end, [(0, middle + end * half_gap), (0, 2 * end * cell)]) for end in (-1, 1)]
    scene.blockers.within = lambda *_: fence
    assert autopilot_arrives(body, Random(1))
