"""The dungeon's walls, floors and vault."""

import numpy as np
from numpy.random import RandomState

from art import masonry, paint
from art.kit import Kit
from art.masonry import Box
from art.paint import Array
from art.shapes import Patch, Shape, card, join, lathe, moulding, sheet, slab, tile

CELL, HEIGHT = 3.0, 3.6
HALF = CELL / 2
PLINTH, SPRING = 0.36, 2.5  # the heights between which the pilasters stand; the arches spring from the second
PIER, RIB = 0.27, 0.2  # half the width of a pilaster and of an arch

STONE = ["#7d7f86", "#98948d", "#8a8c8c", "#a39a8b", "#777c88"]
DRESSED = ["#a9a498", "#b8b0a0", "#a3a3a0"]
FLAGS = ["#5f5d60", "#736c66", "#676868", "#786e62"]
MOSS = ["#263d22", "#4d6b2c", "#8aa23f"]
MORTAR = "#2f2c33"
FACE = (512, 512)
FACE_BOX = (-HALF, HEIGHT, HALF, PLINTH)


def wall_face(rng: RandomState, stones: list[Box], damp: float, cracked: int) -> Array:
    image, inside = masonry.stonework(rng, FACE, stones, STONE, MORTAR, bevel=7, cracked=cracked)
    x, y = paint.pixels(FACE)
    streaks = paint.step(0.2, 2, paint.noise(rng, FACE, (70, 5)))
    image = paint.shade(image, -0.13 * streaks - 0.2 * paint.step(340, 512, y))
    image = paint.shade(image, -0.4 * paint.step(165, 220, abs(x - 256)) * paint.step(120, 190, y))  # pilasters' shade
    return masonry.overgrow(rng, image, inside, damp * (0.3 + 0.7 * paint.step(150, 512, y)), MOSS)


def dressed(rng: RandomState, size: tuple[int, int], stones: list[Box]) -> Array:
    return masonry.stonework(rng, size, stones, DRESSED, "#4a4548", bevel=5, joint=1.2, wear=0.7)[0]


def proud_stones(rng: RandomState, stones: list[Box], count: int) -> Shape:
    """A few of a face's painted stones, standing out of the wall."""
    clear = [stone for stone in stones if stone[0] > 0.09 and stone[2] < 0.91 and stone[1] > 0.2]
    parts = []
    for index in rng.permutation(len(clear))[:count]:
        (left, top), (right, bottom) = np.reshape(clear[index], (2, 2)) * (CELL, PLINTH - HEIGHT) + (-HALF, HEIGHT)
        stone = slab(right - left, top - bottom, rng.uniform(0.05, 0.1), 0.045)
        parts.append(stone.moved((left + right) / 2, (top + bottom) / 2, HALF))
    return join(parts)


def pilaster(patch: dict[str, Patch]) -> Shape:
    """It wraps a block's front right corner, and makes one pilaster with its neighbour's."""
    shaft = [(0.2, 0), (0.2, 0.46), (0.12, 0.56), (0.12, SPRING - 0.26), (0.24, SPRING - 0.12), (0.24, SPRING)]
    rings = []
    for out, y in [*shaft, (0, SPRING + 0.05)]:
        near, far = HALF - PIER - out / 2, HALF + out
        ring = [
            (near - 0.04, HALF),
            (near + 0.03, far),
            (HALF, far),
            (far, HALF),
            (far, near + 0.03),
            (HALF, near - 0.04),
        ]
        rings.append([(x, y, z) for x, z in ring])
    return sheet(rings).painted(patch["pier"])


def block(patch: dict[str, Patch], faces: list[Shape]) -> Shape:
    plinth = moulding(HALF, [(0.09, 0), (0.09, PLINTH - 0.07), (0, PLINTH)])
    trim = plinth.painted(patch["plinth"], "#c4c4cc") + pilaster(patch)
    top = tile(CELL).moved(y=HEIGHT).painted(patch["top"])
    return join([trim.around(4), *(face.turned(y=90 * turn) for turn, face in enumerate(faces)), top])


def vault(patch: dict[str, Patch]) -> Shape:
    """Half an arch along each edge of the cell. Where no pilaster takes their feet, they end in a pendant."""
    angles = np.linspace(np.pi, 0, 9)
    inner, foot = HALF - RIB, SPRING - HEIGHT
    curve = np.stack([inner * np.cos(angles), foot + 0.78 * np.sin(angles)], axis=1)
    rim = np.stack([(inner * 1.18 * np.cos(angles)).clip(-inner, inner), foot + 1.08 * np.sin(angles)], axis=1)
    ring = sheet([np.c_[curve, np.full(9, -inner)], np.c_[rim, np.full(9, -inner)]])
    soffit = sheet([np.c_[curve, np.full(9, -HALF)], np.c_[curve, np.full(9, -inner)]])
    corner = sheet([np.c_[rim[1:5], np.full(4, -inner)], [(-inner, 0, -inner)] * 4])
    other = sheet([np.c_[rim[4:8], np.full(4, -inner)], [(inner, 0, -inner)] * 4])
    spandrels = (corner + other).projected((-HALF, 0, HALF, -CELL)).painted(patch["roof"], "#b0b0b8")
    pendant = lathe([(0, foot - 0.16), (RIB * 2**0.5, foot)], 4).moved(HALF, 0, HALF).painted(patch["arch"])
    arches = (ring + soffit).painted(patch["arch"]) + spandrels + pendant
    return arches.around(4) + tile(2 * inner).turned(x=180).painted(patch["roof"])


def build_walls(kit: Kit, rng: RandomState) -> None:
    layouts = {name: masonry.courses(rng, 8, 4, 0.26) for name in ("plain", "cracked", "mossy")}
    patch = kit.atlas(
        "walls",
        (1024, 1024),
        {
            "plain": wall_face(rng, layouts["plain"], damp=0.3, cracked=3),
            "cracked": wall_face(rng, layouts["cracked"], damp=0.45, cracked=14),
            "mossy": wall_face(rng, layouts["mossy"], damp=0.85, cracked=4),
            "pier": dressed(
                rng,
                (448, 192),
                [(0, a, 1, b) for a, b in ((0, 0.19), (0.19, 0.39), (0.39, 0.58), (0.58, 0.79), (0.79, 1))],
            ),
            "top": dressed(rng, (320, 320), masonry.paving("aabc ddbc effg ehhg")) * 1.15,
            "plinth": dressed(rng, (64, 512), masonry.courses(rng, 1, 4)),
        },
    )

    def face(name: str, proud: int) -> Shape:
        flat = card(CELL, HEIGHT - PLINTH).moved(y=PLINTH, z=HALF) + proud_stones(rng, layouts[name], proud)
        return flat.projected(FACE_BOX).painted(patch[name])

    for name, weight, faces in (
        ("ashlar", 4, ("plain", "plain", "cracked", "plain")),
        ("cracked", 3, ("cracked", "plain", "cracked", "mossy")),
        ("mossy", 2, ("mossy", "mossy", "cracked", "mossy")),
    ):
        kit.add("wall", name, block(patch, [face(label, 3) for label in faces]), weight=weight, rotate="quarter")


def flagstones(rng: RandomState, plan: str, damp: float, cracked: int) -> Array:
    image, inside = masonry.stonework(rng, FACE, masonry.paving(plan), FLAGS, "#26232a", bevel=6, cracked=cracked)
    x, y = paint.pixels(FACE)
    return masonry.overgrow(rng, image, inside, damp * paint.step(0, 90, paint.inside_box(x, y, (0, 0, *FACE))), MOSS)


def build(kit: Kit, rng: RandomState) -> None:
    build_walls(kit, rng)
    floors = {
        "flags": flagstones(rng, "aabbcc aadeef ggdeef gghhii jkkllm jkknnm", 0.25, 3),
        "slabs": flagstones(rng, "aaabbc aaabbd effggd effggh iijkkh iijkkl", 0.3, 6),
        "broken": flagstones(rng, "abbccd aeefgd heeiij hkllmj nnllop nnqqrp", 0.4, 18),
        "mossy": flagstones(rng, "aabccd aabeed ffgeeh ijjkkh ijjlmm nnolmm", 0.66, 6),
    }
    for (name, patch), weight in zip(kit.atlas("floors", (1024, 1024), floors).items(), (4, 4, 2, 2), strict=True):
        kit.add("floor", name, tile(CELL).painted(patch), weight=weight, rotate="quarter")

    roof, _ = masonry.stonework(rng, (256, 256), masonry.courses(rng, 9, 5), STONE, MORTAR, bevel=3, joint=1, wear=0.6)
    arch = dressed(rng, (64, 512), [(index / 8, 0, (index + 1) / 8, 1) for index in range(8)])
    kit.add("ceiling", "vault", vault(kit.atlas("vault", (512, 512), {"arch": arch, "roof": roof * 0.8})))
