"""Makes the pictures of docs/own-models.md, from a small kit that is as untidy as downloaded ones are."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import trimesh
from PIL import Image

import scene3d
from scene3d.capture.sheet import contact_sheet
from scene3d.color import parse_color, to_linear

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
PLASTER, STONE, DARK, WOOD = "#e3cfae", "#a39d96", "#6b6670", "#8a5a3b"
MOSS, CLOTH, GOLD = "#6f9c4a", "#b8352f", "#e8b84a"

# What one gets by standing each model on its cell as it comes.
AS_THEY_COME = """
cell_size = 4
wall_height = 3.2
wall = [{model = "Wall.glb", fit = "none", weight = 3}, {model = "Wall_Timber.glb", fit = "none"}]
floor = [{model = "Floor.glb", fit = "none", rotate = "quarter"}]
"""


def block(color, low, high):
    return color, trimesh.creation.box(bounds=[low, high])


def wall_body():
    return [
        block(PLASTER, (0, 0.5, -0.25), (4, 2.8, 0.25)),
        block(STONE, (0, 0, -0.4), (4, 0.5, 0.4)),
        block(DARK, (0, 2.8, -0.42), (4, 3.2, 0.42)),
    ]


def flagstones(rng, colors):
    stones = [
        block(rng.choice(colors), (x + 0.04, 0.3, z + 0.04), (x + 0.96, 0.4, z + 0.96))
        for x in range(4)
        for z in range(4)
    ]
    return [block(DARK, (0, 0, 0), (4, 0.35, 4)), *stones]


def kit():
    """Pivots are at a corner, the floor is thick, and the walls are panels."""
    rng = np.random.default_rng(3)
    spots = (0.5, 0.8), (0.9, 1.1), (2.9, 2.0), (2.5, 2.3), (3.1, 0.9)
    bricks = [block(STONE, (x, y, 0.2), (x + 0.6, y + 0.24, 0.31)) for x, y in spots]
    posts = [block(WOOD, (x, 0.5, 0.2), (x + 0.26, 2.8, 0.36)) for x in (0.4, 1.87, 3.34)]
    greys = STONE, "#b0aaa0", "#99948f"
    hoops = [(DARK, trimesh.creation.cylinder(0.62, segment=[(0, y, 0), (0, y + 0.1, 0)])) for y in (0.25, 1.05)]
    return {
        "Wall": wall_body() + bricks,
        "Wall_Timber": [*wall_body(), *posts, block(WOOD, (0.4, 1.6, 0.2), (3.6, 1.82, 0.33))],
        "Wall_Doorway": [block(PLASTER, (x, 0, -0.25), (x + 1.2, 3.2, 0.25)) for x in (0, 2.8)],
        "Floor": flagstones(rng, greys),
        "Floor_Mossy": flagstones(rng, (*greys, *greys, MOSS)),
        "Torch": [
            block(DARK, (-0.1, 0.1, 0), (0.1, 0.25, 0.3)),
            block(WOOD, (-0.05, 0, 0.2), (0.05, 0.6, 0.3)),
            block(DARK, (-0.11, 0.55, 0.14), (0.11, 0.62, 0.36)),
        ],
        "Banner": [block(CLOTH, (-0.5, 0, 0), (0.5, 1.8, 0.03)), block(GOLD, (-0.6, 1.75, 0), (0.6, 1.85, 0.08))],
        "Barrel": [(WOOD, trimesh.creation.cylinder(0.6, segment=[(0, 0, 0), (0, 1.4, 0)])), *hoops],
    }


def save_model(parts, path):
    for color, mesh in parts:
        linear = [*to_linear(parse_color(str(color), "colour")).tolist(), 1.0]
        mesh.visual = trimesh.visual.TextureVisuals(
            material=trimesh.visual.material.PBRMaterial(baseColorFactor=linear)
        )
    trimesh.Scene([mesh for _, mesh in parts]).export(path, include_normals=False)


def two_views(theme):
    level = scene3d.generate("prim", width=9, height=7, seed=3)
    camera = scene3d.Camera(level, theme, (560, 350))
    above = camera.picture("overview", heading=25, pitch=45)
    return np.hstack([camera.picture("player"), above])


def main():
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, parts in kit().items():
            save_model(parts, folder / f"{name}.glb")
        (folder / "before.toml").write_text(AS_THEY_COME)
        before, after = scene3d.load_theme(folder / "before.toml"), scene3d.load_theme(folder)
    for name, pixels in ("before", two_views(before)), ("after", two_views(after)), ("sheet", contact_sheet(after)):
        Image.fromarray(pixels).save(IMAGES / f"models-{name}.jpg", quality=88)


if __name__ == "__main__":
    main()
