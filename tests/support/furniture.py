"""A kit of furniture made of boxes, and the faults that a furnished level can have.

The faults are found from batches and solids alone, as a user's program would see them.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from support.themes import write_kit

import scene3d
from scene3d.assets.geometry import rotated_points
from scene3d.level import Tile
from scene3d.level.search import label_regions
from scene3d.placement import Layout, blocking_boxes, wall_boxes
from scene3d.placement.furnishing import furniture_solids

GIRTH, WALL_RADIUS = 0.15, 0.3  # cells
STEPS = 16  # points across a cell


def on_legs(x, z, height):
    legs = [
        ((a - 0.04, 0, b - 0.04), (a + 0.04, height - 0.08, b + 0.04))
        for a in (-x + 0.1, x - 0.1)
        for b in (-z + 0.1, z - 0.1)
    ]
    return [((-x, height - 0.08, -z), (x, height, z)), *legs]


def block(x, height, z, lift=0.0):
    return [((-x, lift, -z), (x, lift + height, z))]


FURNITURE = {
    "table": on_legs(0.9, 0.5, 0.9),
    "chair": [*on_legs(0.25, 0.25, 0.5), ((-0.25, 0.5, -0.25), (0.25, 1.1, -0.18))],
    "bed": [*block(0.6, 0.5, 1.1), ((-0.6, 0.5, -1.1), (0.6, 1.0, -1.0))],
    "bookcase": [
        ((-0.7, 0, -0.25), (0.7, 2.0, -0.2)),
        *(((-0.7, y, -0.2), (0.7, y + 0.05, 0.25)) for y in (0.1, 0.8, 1.4)),
    ],
    "crate": block(0.6, 1.0, 0.6),
    "barrel": block(0.35, 0.9, 0.35),
    "chest": block(0.6, 0.7, 0.35),
    "kitchen_counter": block(0.5, 0.9, 0.35),
    "stove": block(0.45, 0.9, 0.35),
    "bathtub": block(0.9, 0.6, 0.45),
    "statue": [*block(0.5, 0.6, 0.5), *block(0.2, 1.8, 0.2, 0.6)],
    "pillar": block(0.3, 3.0, 0.3),
    "lamp_floor": [*block(0.05, 1.5, 0.05), *block(0.2, 0.3, 0.2, 1.5)],
    "plate": block(0.15, 0.04, 0.15),
    "book": block(0.1, 0.25, 0.08),
    "rug": block(1.5, 0.02, 1.1),
    "banner": [((-0.5, 1.0, 0), (0.5, 2.6, 0.08))],
    "tree": [*block(0.15, 2.0, 0.15), *block(0.8, 1.5, 0.8, 2.0)],
    "bush": block(0.3, 0.4, 0.3),
    "gravestone": block(0.35, 1.0, 0.1),
}
KINDS = {
    "chair": "seat",
    "bookcase": "shelf",
    "crate": "container",
    "barrel": "container",
    "kitchen_counter": "counter",
    "stove": "appliance",
    "bathtub": "bath",
    "lamp_floor": "light",
    "plate": "tableware",
    "book": "item",
    "banner": "hanging",
    "bush": "plant",
    "gravestone": "grave",
}
STRUCTURE = {
    "tile": block(1.5, 0.1, 1.5, -0.1),
    "cube": block(1.5, 3, 1.5),
    "panel": [*block(1.5, 3, 0.2), *block(1.5, 0.4, 0.35)],
    "straight": block(1.5, 3, 0.4),
    "post": block(0.4, 3, 0.4),
    "torch": [((-0.1, 0, 0), (0.1, 0.6, 0.3))],
}
WALLS = {
    "blocks": '{ model = "cube.obj", fit = "block" }',
    "panels": '{ model = "panel.obj", fit = "panel" }',
    "straights": '{ model = "straight.obj", piece = "straight" }',
    "joined": '{ model = "straight.obj", piece = "straight" }, { model = "post.obj", piece = "lone" }',
}


def rooms_table(use):
    """The end of a theme.toml that gives every kind of room this use, or one from a list of them."""
    kinds = "entrance", "last", "locked", "hall", "side", "passage"
    return "\n[rooms]\n" + "".join(f"{kind} = {use!r}\n" for kind in kinds)


def write_furnished_kit(folder, walls="blocks", tables="", models=FURNITURE, **kinds):
    """`tables` go at the end of its theme.toml, and `kinds` replace what that says of a model."""
    said = {name: f'"{KINDS.get(name, name)}"' for name in models} | kinds
    text = f"""
        format = 2
        cell_size = 3.0
        person_height = 1.8
        wall = [{WALLS[walls]}]
        floor = [{{ model = "tile.obj" }}]
        prop = [{{ model = "torch.obj", on = "wall", chance = 0.1 }}]
        [kinds]
        torch = "unused"
    """ + "".join(f"{name} = {kind}\n" for name, kind in said.items())
    used = {name: boxes for name, boxes in STRUCTURE.items() if f'"{name}.obj"' in text}
    return write_kit(folder, models | used, text + tables)


class Piece(NamedTuple):
    name: str
    cell: tuple
    position: np.ndarray
    yaw: float
    low: np.ndarray
    high: np.ndarray
    prefab: object

    @property
    def front(self):
        return -np.array([np.sin(np.radians(self.yaw)), 0, np.cos(np.radians(self.yaw))])


def pieces(level, theme, *roles):
    found = []
    for batch in scene3d.place(level, theme):
        if batch.role in (roles or ["furniture"]):
            corners = np.array([batch.positions_of(corner) for corner in product(*batch.prefab.bounds.T)])
            rows = zip(batch.cells.tolist(), batch.positions, batch.yaw, corners.min(0), corners.max(0), strict=True)
            found += [Piece(batch.prefab.name, tuple(cell), *rest, batch.prefab) for cell, *rest in rows]
    return found


def _boxes(found):
    return np.array([(piece.low, piece.high) for piece in found]).reshape(-1, 2, 3)


def _depths(boxes, box):
    """(n, 3): how far each overlaps this one on each axis."""
    return np.minimum(boxes[:, 1], box[1]) - np.maximum(boxes[:, 0], box[0])


def _is_on(upper, lower, slack):
    """Whether the middle of its base is on a face of the other's that looks up."""
    offset, turn = upper.position - lower.position, np.radians(lower.yaw)
    spot = offset[0] * np.cos(turn) - offset[2] * np.sin(turn), offset[0] * np.sin(turn) + offset[2] * np.cos(turn)
    corners = np.concatenate([mesh.positions[mesh.triangles] for mesh in lower.prefab.meshes])
    low, high, reach = corners.min(axis=1), corners.max(axis=1), (upper.high - upper.low)[::2].max() / 2
    is_under = ((low[:, ::2] - reach <= spot) & (high[:, ::2] + reach >= spot)).all(axis=1)
    return offset[1] > 0 and bool((is_under & (np.abs(high[:, 1] - offset[1]) < slack)).any())


def _is_underfoot(piece):
    return "rug" in piece.name.lower() or "dirtrow" in piece.name.lower()


def overlaps(level, theme):
    """With each other, or with what is fixed. A piece may stand on a rug, in soil, or on a board within another."""
    furniture, slack = pieces(level, theme), 0.004 * theme.cell_size
    everything = furniture + pieces(level, theme, "prop", "door", "thing", "pillar")
    boxes = _boxes(everything)
    return [
        (piece.name, other.name, piece.cell)
        for number, piece in enumerate(furniture)
        for index in np.flatnonzero((_depths(boxes, boxes[number]) > slack).all(axis=1))
        if index > number and (other := everything[index]) and _is_underfoot(piece) == _is_underfoot(other)
        if not (_is_on(piece, other, 6 * slack) or _is_on(other, piece, 6 * slack))
    ]


def in_walls(level, theme):
    """In the ground that they take up, or with a corner of their relief well inside its bounds."""
    walls, slack = blocking_boxes(level, theme, level.region.grown(1)).reshape(-1, 2, 2), 0.025 * theme.cell_size
    relief = pieces(level, theme, "wall", "window")
    boxes = _boxes(relief)

    def is_in_relief(piece):
        for index in np.flatnonzero((_depths(boxes, (piece.low, piece.high)) > slack).all(axis=1)):
            wall = relief[index]
            points = wall.position + rotated_points(
                np.concatenate([mesh.positions for mesh in wall.prefab.meshes]), wall.yaw
            )
            if ((points > piece.low + slack) & (points < piece.high - slack)).all(axis=1).any():
                return True
        return False

    return [
        (piece.name, piece.cell)
        for piece in pieces(level, theme)
        if (_depths(walls, (piece.low[::2], piece.high[::2])) > 0.001 * theme.cell_size).all(axis=1).any()
        or (is_in_relief(piece) and not piece.name.startswith(("partition", "doorcase")))  # they meet the wall's trim
    ]


def in_the_air(level, theme):
    """What is not on the floor, on another piece, under the ceiling, or with its back to a wall."""
    furniture, slack = pieces(level, theme), 0.025 * theme.cell_size
    boxes, walls = _boxes(furniture), wall_boxes(level, theme, level.region).reshape(-1, 2, 2)
    partitions = _boxes([piece for piece in furniture if piece.name == "partition"])[:, :, ::2]

    def is_held(piece):
        if abs(piece.low[1]) < 1e-4 or (theme.of_role("ceiling") and abs(piece.high[1] - theme.wall_height) < slack):
            return True
        behind = (piece.position - piece.front * (piece.prefab.bounds[1, 2] + 0.2 * theme.cell_size))[::2]
        if piece.yaw % 90 == 0 and (_depths(walls, (behind, behind)) >= 0).all(axis=1).any():
            return piece.high[1] < theme.wall_height + slack or is_borne(piece)
        back = (piece.position - piece.front * (piece.prefab.bounds[1, 2] + slack))[::2]
        return (_depths(partitions, (back, back)) >= 0).all(axis=1).any() or is_borne(piece)

    def is_borne(piece):
        near = np.flatnonzero((_depths(boxes, (piece.low, piece.high)) > -slack).all(axis=1))
        return any(_is_on(piece, furniture[index], slack) for index in near)

    return [(piece.name, piece.cell) for piece in furniture if not is_held(piece)]


def cut_off(level, theme):
    """The cells with no furniture whose middles a player can no longer walk to from the start."""
    layout, cell = Layout(level, theme), theme.cell_size
    x, z = layout.from_grid(np.arange(level.height * STEPS + 1) / STEPS, np.arange(level.width * STEPS + 1) / STEPS)
    is_free = np.ones((len(z), len(x)), bool)
    walls = blocking_boxes(level, theme, level.region.grown(1))
    solids = furniture_solids(level, theme, level.region)[:, :, ::2].reshape(-1, 4)
    for boxes, radius in (walls, WALL_RADIUS * cell), (solids, GIRTH * cell):
        for left, front, right, back in boxes:
            aside, ahead = np.maximum(left - x, x - right).clip(0), np.maximum(front - z, z - back).clip(0)
            near = np.ix_(ahead < radius, aside < radius)
            is_free[near] &= np.hypot(ahead[near[0]], aside[near[1]]) >= radius
    regions = label_regions(is_free)[0][STEPS // 2 :: STEPS, STEPS // 2 :: STEPS]
    is_due = level.tiles == Tile.FLOOR
    for piece in pieces(level, theme):
        is_due[piece.cell] &= piece.low[1] > 0 or not piece.prefab.is_solid
    for left, front, right, back in solids[np.prod(solids[:, 2:] - solids[:, :2], axis=1) > cell**2]:
        (top, bottom), (first, last) = layout.to_grid(np.array([left, right]), np.array([back, front]))
        is_due[int(top) : int(np.ceil(bottom)), int(first) : int(np.ceil(last))] = False  # a fountain is on several
    for due in level.start, level.goal, *(thing.cell for thing in level.things):
        is_due[due] = True
    for room in level.rooms:
        is_due[tuple(room.doorways.T)] = True
    is_due &= level.distances(level.start) >= 0
    return np.argwhere(is_due & ((regions != regions[level.start]) | (regions == 0))).tolist()


def faults(level, theme):
    found = {check.__name__: check(level, theme) for check in (overlaps, in_walls, in_the_air, cut_off)}
    return {name: cases[:5] for name, cases in found.items() if cases}
