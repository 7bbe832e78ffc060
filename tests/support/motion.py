"""Levels drawn as text, themes with next to no models, and an independent check of collision."""

import numpy as np

from scene3d import Theme
from scene3d.assets.mesh import Material, Mesh
from scene3d.placement import blocking_boxes
from scene3d.scene.autopilot import Autopilot
from scene3d.scene.body import Controls
from scene3d.themes.prefab import EAST, NORTH, SOUTH, WEST, Prefab, Structure


def bare_theme(cell_size=1.0, joined=False):
    shapes = 0, NORTH, NORTH | SOUTH, NORTH | EAST, NORTH | EAST | SOUTH, NORTH | EAST | SOUTH | WEST
    corners = np.array([(0, 0, 0), (0, 2 * cell_size, 0), (0.1, 0, 0)], np.float32)
    post = Mesh(corners, np.eye(3, dtype=np.float32), np.array([(0, 1, 2)], np.uint32), Material())
    pieces = tuple(
        Prefab("piece", "wall", (post,), structure=Structure("joined", arms=arms)) for arms in shapes if joined
    )
    pieces = pieces or (Prefab("block", "wall", (post,)),)
    return Theme("bare", cell_size, 2 * cell_size, pieces, wall_width=0.25 if joined else 1.0)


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
    storeys, pilot = body.scene.storeys, Autopilot(body)
    left = 3 + 3 * len(storeys.whole.solution) / body.speed
    while left > 0 and body.place != storeys.goal:
        seconds = frame_time(random)
        body.advance(pilot.steer, seconds)
        body.scene.advance(seconds)
        left -= seconds
    return body.place == storeys.goal


def roam(body, random, frames):
    """Random input with jumps, from the foot or the head of a flight. Gives a line for each rule that was broken."""
    building, theme = body.scene.storeys.whole, body.scene.theme
    flight = random.choice(building.flights)
    storey, *cell = random.choice([flight.walk[0], flight.walk[-1]])
    body.enter(body.scene.storeys[storey])
    body.teleport(*body.scene.layout.to_world(cell)[::2].tolist())
    body.heading = 90 * flight.side + 180 * (storey != flight.storey)
    states = []

    def steer():
        states.append((body.scene.number, body.x, body.y, body.z))
        return controls

    for _ in range(frames):
        controls = Controls(random.choice((-1, 1, 1, 1)), random.choice((-1, 0, 0, 1)), run=random.random() < 0.5)
        if random.random() < 0.3:
            body.footing.jump()
        body.advance(steer, frame_time(random))
        body.look(random.uniform(-50, 50), random.uniform(-40, 40))
    numbers, x, y, z = np.array(states).T
    for number, level in enumerate(building.storeys):
        points, heights = (
            np.column_stack([x, z])[numbers == number],
            y[numbers == number] / theme.storey_height - number,
        )
        if len(points) and gaps(level, theme, points).min() < body.radius - 1e-4:
            yield f"went into a wall on storey {number}"
        for point, height in zip(points.tolist(), heights.tolist(), strict=True):
            cell = body.scene.layout.to_cell(*point)
            is_open = building.flight_at((number, *cell)) or level.things.pits.at(cell) or level.links.holes.at(cell)
            if not is_open and not -1e-9 <= height * theme.storey_height <= max(
                theme.wall_height - theme.eye_height, 0
            ):
                yield f"passed a floor or a ceiling at {number},{cell}"
    if (
        not any(level.things.pits for level in building.storeys)
        and np.abs(np.diff(y)).max() > 0.2 * theme.storey_height
    ):
        yield "changed its height with a jolt"
