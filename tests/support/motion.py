"""Levels drawn as text, themes with next to no models, and an independent check of collision."""

import numpy as np

from scene3d import Theme
from scene3d.assets.mesh import Material, Mesh
from scene3d.placement import blocking_boxes
from scene3d.scene.autopilot import Autopilot
from scene3d.scene.body import Controls
from scene3d.themes.prefab import EAST, NORTH, SOUTH, WEST, Prefab


def bare_theme(cell_size=1.0, joined=False):
    shapes = 0, NORTH, NORTH | SOUTH, NORTH | EAST, NORTH | EAST | SOUTH, NORTH | EAST | SOUTH | WEST
    corners = np.array([(0, 0, 0), (0, 2 * cell_size, 0), (0.1, 0, 0)], np.float32)
    post = Mesh(corners, np.eye(3, dtype=np.float32), np.array([(0, 1, 2)], np.uint32), Material())
    pieces = tuple(Prefab("piece", "wall", (post,), fit="joined", arms=arms) for arms in shapes if joined)
    pieces = pieces or (Prefab("block", "wall", (post,)),)
    return Theme("bare", cell_size, 2 * cell_size, pieces, joint_width=0.25 * joined)


def gaps(level, theme, points):
    """From each (x, z) point to the nearest thing that blocks, in cells."""
    boxes, points = blocking_boxes(level, theme, level.region.grown(1)), np.array(points)[:, None]
    away = np.maximum(np.maximum(boxes[:, :2] - points, points - boxes[:, 2:]), 0)
    return np.linalg.norm(away, axis=2).min(axis=1) / theme.cell_size


def frame_time(random):
    """From 1 ms to 2 s."""
    return 0.001 * 2000 ** random.random()


def random_walk(body, random, frames):
    """Every point that the body and its eye go through under random input."""
    path, eyes = [], []
    for _ in range(frames):
        controls = Controls(*(random.choice((-1, 0, 1, 1)) for _ in range(3)), run=random.random() < 0.5)
        body.look(random.uniform(-90, 90), random.uniform(-40, 40))
        path += body.advance(lambda controls=controls: controls, frame_time(random))
        eyes.append(body.eye())
    return path, eyes


def autopilot_arrives(body, random):
    """Whether it gets to the goal, at random frame times, in three times the time that the route takes at speed."""
    level, pilot = body.scene.level, Autopilot(body)
    left = 3 + 3 * len(level.solution) / body.speed
    while left > 0 and body.cell != level.goal:
        seconds = frame_time(random)
        body.advance(pilot.steer, seconds)
        body.scene.advance(seconds)
        left -= seconds
    return body.cell == level.goal
