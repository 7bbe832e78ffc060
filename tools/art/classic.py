"""Plain cubes and tiles, whose variants and quarter turns are easy to tell apart."""

import numpy as np
from numpy.random import RandomState

from art import doorways, masonry, paint, pickups, surfaces
from art.kit import Kit
from art.paint import Array
from art.shapes import card, on_each_side, slab, tile
from art.solids import ball, block

SETTINGS = """
    description = "Plain cubes and tiles in daylight"
    cell_size = 1.0
    wall_height = 2.0
    furniture = 0

    # Corridors are twice as deep as they are wide, so the sun stands high and the shade is bright.
    [look]
    sun_elevation = 66.0
    sun_strength = 0.55
    ambient = "#e4ecff"
    bounce = "#e6d8c4"
    ambient_strength = 0.8
    occlusion = 0.5
    sight = 32.0
    sun_bearing = 160.0
"""

# Rows and columns of stones, their colours, and the colour of the inlay.
WALLS = {
    "brick": (16, 3, ["#b5583f", "#cf7a55", "#c0664a"], "#c8603f"),
    "sandstone": (8, 2, ["#d2b078", "#e4c994", "#d9b47e"], "#d19a2e"),
    "slate": (12, 2, ["#64819c", "#86a2b8", "#7590a5"], "#4f84b0"),
}
# The plan of the stones, and their colours.
FLOORS = {
    "grey": ("aab aac dec", ["#545861", "#666a72"]),
    "clay": ("aaab cdeb cfgg hhgg", ["#74503f", "#86604b"]),
    "green": ("aabb aacd efcg hhig", ["#455f54", "#587264"]),
}
LIMESTONE = ["#d4cbb8", "#dcd4c2"]
SIDE, TOP = (512, 256), (256, 256)


def wall_side(rng: RandomState, rows: int, columns: int, colors: list[str]) -> Array:
    stones = masonry.courses(rng, rows, columns, uneven=0.08)
    body, _ = masonry.stonework(rng, (448, 256), stones, colors, "#6f6258", bevel=3, joint=1.2, wear=0.45)
    band, _ = masonry.stonework(rng, (32, 256), masonry.courses(rng, 1, 2, 0), LIMESTONE, "#8f8472", bevel=3, wear=0.3)
    body = paint.shade(body, -0.3 * paint.step(14, 0, paint.pixels((448, 256))[1]))
    return np.concatenate([band, body, band * 0.82])


def diamond(image: Array, x: float, y: float, radius: float, color: str) -> Array:
    return paint.inlay(image, paint.strokes(image.shape[:2], [paint.star(x, y, [radius], 4)]), color)


def build_door(kit: Kit, rng: RandomState) -> None:
    images = {
        "wall": wall_side(rng, *WALLS["sandstone"][:3]),
        "coin": pickups.coin_face(paint.star(64, 64, [38, 16], 5)),
        "plain": surfaces.plain(rng, (128, 128)),
        "wood": surfaces.planks(rng, (256, 128), 1, ["#8a5630", "#b07a44", "#c89458"]),
    }
    patch = kit.atlas("door", (512, 512), images)
    opening = [(-0.33, 0), (-0.33, 1.3), (0.33, 1.3), (0.33, 0)]
    wall = doorways.wall(opening, 1, 2, 0.14).painted(patch["wall"])
    lid = tile(1, 0.14).moved(y=2).painted(patch["plain"], LIMESTONE[0])
    surround = doorways.surround(
        opening, [(0, 0), (0, 0.08), (0.015, 0.09), (0.05, 0.09), (0.06, 0.105), (0.085, 0.105), (0.085, 0.07)]
    )
    kit.add("doorway", "frame", wall + lid + surround.painted(patch["plain"], "#fff8e8").toplit())

    upper_panel = slab(0.2, 0.5, 0.014, 0.03).moved(0.135, 0.95, 0.012)
    panels = upper_panel + slab(0.2, 0.38, 0.014, 0.03).moved(0.135, 0.33, 0.012)
    rails = block(0.5, 0.14, 0.046) + block(0.5, 0.18, 0.046).moved(y=0.52) + block(0.5, 0.11, 0.046).moved(y=1.2)
    stiles = block(0.105, 1.31, 0.05).moved(0.2875).paired() + block(0.07, 1.3, 0.042)
    sunk = (block(0.6, 1.3, 0.024) + panels.paired().paired("z")).painted(patch["wood"], "#d8ccc0")
    knob = ball(0.028).moved(0.28, 0.61, 0.045).paired("z").painted(patch["plain"], "#ffd060")
    kit.add("door", "panelled", (sunk + (rails + stiles).painted(patch["wood"]) + knob).toplit(), opens="swing")
    kit.add("key", "key", pickups.key(patch["plain"], pickups.loop(0.19).moved(y=0.8)))
    kit.add("coin", "coin", pickups.coin(patch["coin"]))


def build(kit: Kit, rng: RandomState) -> None:
    for name, (rows, columns, colors, accent) in WALLS.items():
        side = wall_side(rng, rows, columns, colors)
        top, _ = masonry.stonework(rng, TOP, [(0, 0, 1, 1)], LIMESTONE, "#b5aa95", bevel=7, joint=1, wear=0.4)
        top = paint.mix(top, accent, 0.1)
        # The arrow on top points to the one side that has a plaque, which shows how the cube is turned.
        top = paint.inlay(top, paint.strokes(TOP, [[(128, 238), (84, 184), (128, 198), (172, 184)]]), accent)
        front = diamond(diamond(side, 128, 200, 46, LIMESTONE[0]), 128, 200, 26, accent)
        patch = kit.atlas(f"wall_{name}", (512, 1024), {"front": front, "side": side, "top": top})
        face = card(1, 2).moved(z=0.5)
        sides = on_each_side(face.painted(patch[label]) for label in ("front", "side", "side", "side"))
        lids = (tile(1).moved(y=2) + tile(1).turned(x=180)).painted(patch["top"])
        kit.add("wall", name, sides + lids, fit="block", rotate="quarter")

    for name, (plan, colors) in FLOORS.items():
        image, _ = masonry.stonework(rng, TOP, masonry.paving(plan), colors, "#33312f", bevel=3, joint=1.2, wear=0.45)
        patch = kit.atlas(f"floor_{name}", TOP, {"tile": diamond(image, 64, 64, 20, "#b9ad94")})
        kit.add("floor", name, tile(1).painted(patch["tile"]), fit="block", rotate="quarter")
    build_door(kit, rng)
