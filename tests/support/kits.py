"""Pieces of made-up kits, and a level to build from them."""

import numpy as np
from support.models import obj
from support.themes import DOORWAY, write_kit

import scene3d

WINDOW = [*DOORWAY, ((-0.8, 0, -0.25), (0.8, 1, 0.25))]
TREE = [((-0.2, 0, -0.2), (0.2, 2, 0.2)), ((-1, 2, -1), (1, 5, 1))]
HOUSE = [((-1, 0, -1), (1, 2, 0.9)), *(((x, 1, 0.9), (x + 0.2, 1.4, 1)) for x in (-0.7, -0.1, 0.5))]
STEPS = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}


def painted(folder, colors):
    for name, color in colors.items():
        model = folder / f"{name}.obj"
        model.write_text(f"mtllib {name}.mtl\nusemtl paint\n" + model.read_text())
        model.with_suffix(".mtl").write_text("newmtl paint\nKd {} {} {}\n".format(*color))
    return folder


def quest(seed=1):
    return scene3d.generate("quest", width=25, height=19, seed=seed)


def write_curve(path, quarters):
    """A quarter of a tube, 4 wide and 3 high, that can be seen from both sides."""
    angles = np.linspace(0, np.pi / 2, 9) + quarters * np.pi / 2
    points = np.array([(4 * np.cos(angle), y, 4 * np.sin(angle)) for angle in angles for y in (0, 3)])
    faces = np.array([(n, n + 1, n + 2) for n in range(16)])
    path.write_bytes(obj(points, np.concatenate([faces, faces[:, ::-1]])))


def whole(folder, models):
    """With enough pieces to count as a whole kit. Its trees are green."""
    crates = {f"crate_{n}": [((-0.3, 0, -0.3), (0.3, 0.5 + n / 50, 0.3))] for n in range(16)}
    trees = [name for name in models if name.startswith("tree_")]
    return painted(write_kit(folder, models | crates), dict.fromkeys(trees, (0.1, 0.5, 0.1)))


def road(*sides):
    """A sunken way between raised verges. North is -z in a model file."""
    raised = {(row, col) for row in (-1, 0, 1) for col in (-1, 0, 1)} - {(0, 0), *(STEPS[side] for side in sides)}
    edges = {-1: (-2, -1), 0: (-1, 1), 1: (1, 2)}
    verges = [((edges[c][0], 0, edges[r][0]), (edges[c][1], 0.2, edges[r][1])) for r, c in sorted(raised)]
    return [((-2, -0.2, -2), (2, 0, 2)), *verges]


def road_pieces():
    ways = {"straight": ("north", "south"), "bend": ("south", "east"), "split": ("east", "south", "west")}
    return {f"road_{name}": road(*sides) for name, sides in (ways | {"crossing": STEPS}).items()}
