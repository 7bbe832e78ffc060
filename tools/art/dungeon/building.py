"""The dungeon's walls, floors and vault."""

from itertools import pairwise

import numpy as np
from numpy.random import RandomState

from art import masonry, paint
from art.kit import Kit
from art.masonry import Box
from art.paint import Array
from art.shapes import Patches, Shape, card, corner_post, join, lathe, moulding, on_each_side, sheet, slab, tile
from art.solids import polygon

CELL, HEIGHT = 3.0, 3.6
HALF = CELL / 2
PLINTH, SPRING = 0.36, 2.5  # how high the plinth is, and where the arches start
RIB = 0.18  # half the thickness of an arch

STONE = ["#6c767e", "#888a84", "#788282", "#948e7e", "#68747e"]
DRESSED = ["#8e908a", "#a29e90", "#8a9090"]
FLAGS = ["#6c6e6e", "#847e72", "#727674", "#8a806e"]
COPING = ["#bcbcb6", "#c6c4ba"]
MOSS = ["#22402c", "#426838", "#729a4c"]
MORTAR = "#282a30"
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


def pier(rng: RandomState) -> Array:
    """Across it run a pilaster's flank, front, corner, front and flank, a fifth each."""
    size = (448, 192)
    joints = (0, 0.075, 0.135, 0.29, 0.45, 0.61, 0.785, 1)
    image = dressed(rng, size, [(-0.1, top, 1.1, bottom) for top, bottom in pairwise(joints)])
    x, y = paint.pixels(size)
    aside = abs(x / size[1] - 0.5)
    edge = np.exp(-(((aside - 0.295) / 0.022) ** 2)) * (0.7 + 0.3 * paint.noise(rng, size, 6))
    flank = paint.step(0.3, 0.33, aside) * np.interp(aside, [0.3, 0.5], [0.14, 0.42])
    under_capital = np.interp(y / size[0], [0.07, 0.08, 0.14, 0.24], [0, 0.3, 0.3, 0])
    return paint.shade(image, 0.22 * edge - flank - under_capital)


def proud_stones(rng: RandomState, stones: list[Box], count: int) -> Shape:
    """A few of a face's painted stones, standing out of the wall."""
    clear = [stone for stone in stones if stone[0] > 0.09 and stone[2] < 0.91 and stone[1] > 0.2]
    parts = []
    for index in rng.permutation(len(clear))[:count]:
        (left, top), (right, bottom) = np.reshape(clear[index], (2, 2)) * (CELL, PLINTH - HEIGHT) + (-HALF, HEIGHT)
        stone = slab(right - left, top - bottom, rng.uniform(0.05, 0.1), 0.045)
        parts.append(stone.moved((left + right) / 2, (top + bottom) / 2, HALF))
    return join(parts)


def wall_block(patch: Patches, faces: list[Shape]) -> Shape:
    plinth = moulding(HALF, [(0.09, 0), (0.09, PLINTH - 0.07), (0, PLINTH)]).painted(patch["plinth"], "#c4c4cc")
    capital = [(0.12, SPRING - 0.26), (0.21, SPRING - 0.14), (0.21, SPRING), (0, SPRING + 0.05)]
    pilaster = corner_post(HALF, 0.4, [(0.21, 0), (0.12, 0.56), *capital]).painted(patch["pier"])
    # What stands out comes first, so that the pixels behind it are never shaded.
    return (pilaster + plinth).around(4) + on_each_side(faces) + tile(CELL).moved(y=HEIGHT).painted(patch["top"])


def vault(patch: Patches) -> Shape:
    """Half an arch along each edge of the cell. Where no pilaster takes their feet, they end in a pendant."""
    angles = np.linspace(np.pi, 0, 9)
    inner, foot = HALF - RIB, SPRING - HEIGHT
    curve = np.stack([inner * np.cos(angles), foot + 0.8 * np.sin(angles)], axis=1)
    rim = np.stack([(inner * 1.18 * np.cos(angles)).clip(-inner, inner), foot * (1 - np.sin(angles))], axis=1)
    ring = sheet([np.c_[curve, np.full(9, -inner)], np.c_[rim, np.full(9, -inner)]])
    soffit = sheet([np.c_[curve, np.full(9, -HALF)], np.c_[curve, np.full(9, -inner)]])
    left = sheet([np.c_[rim[1:5], np.full(4, -inner)], [(-inner, 0, -inner)] * 4])
    right = sheet([np.c_[rim[4:8], np.full(4, -inner)], [(inner, 0, -inner)] * 4])
    spandrels = (left + right).projected((-HALF, 0, HALF, -CELL)).painted(patch["roof"])
    pendant = lathe([(0, foot - 0.16), (RIB * 2**0.5, foot)], 4).moved(HALF, 0, HALF).painted(patch["arch"], "#b4b4bc")
    # Seen only from a room that has another ceiling.
    back = polygon([(-HALF, foot), *curve, (HALF, foot), (HALF, 0), (-HALF, 0)]).moved(z=HALF)
    back = back.projected((-HALF, 0, HALF, -CELL)).painted(patch["roof"])
    arches = ring.painted(patch["arch"]) + soffit.painted(patch["arch"], "#b4b4bc") + spandrels + pendant + back
    return arches.around(4) + tile(2 * inner).turned(x=180).painted(patch["roof"])


def build_walls(kit: Kit, rng: RandomState) -> None:
    layouts = {name: masonry.courses(rng, 8, 4, 0.26) for name in ("plain", "cracked", "mossy")}
    top, _ = masonry.stonework(rng, (320, 320), masonry.paving("aab cdd cdd"), COPING, "#7c7c7c", bevel=4, joint=1)
    images = {
        "plain": wall_face(rng, layouts["plain"], damp=0.3, cracked=3),
        "cracked": wall_face(rng, layouts["cracked"], damp=0.45, cracked=14),
        "mossy": wall_face(rng, layouts["mossy"], damp=0.85, cracked=4),
        "pier": pier(rng),
        "top": top,
        "plinth": dressed(rng, (64, 512), masonry.courses(rng, 1, 4)),
    }
    patch = kit.atlas("walls", (1024, 1024), images)

    def face(name: str) -> Shape:
        flat = proud_stones(rng, layouts[name], 2) + card(CELL, HEIGHT - PLINTH).moved(y=PLINTH, z=HALF)
        return flat.projected(FACE_BOX).painted(patch[name])

    for name, weight, faces in (
        ("ashlar", 4, ("plain", "plain", "cracked", "plain")),
        ("cracked", 3, ("cracked", "plain", "cracked", "mossy")),
        ("mossy", 2, ("mossy", "mossy", "cracked", "mossy")),
    ):
        kit.add("wall", name, wall_block(patch, [face(label) for label in faces]), weight=weight, rotate="quarter")


def flagstones(rng: RandomState, plan: str, damp: float, cracked: int) -> Array:
    image, inside = masonry.stonework(rng, FACE, masonry.paving(plan), FLAGS, "#26232a", bevel=6, cracked=cracked)
    return masonry.overgrow(rng, image, inside, damp * paint.step(0, 90, paint.from_edge(FACE)), MOSS)


def build(kit: Kit, rng: RandomState) -> None:
    build_walls(kit, rng)
    floors = {
        "flags": flagstones(rng, "aabbcc aadeef ggdeef gghhii jkkllm jkknnm", 0.25, 3),
        "slabs": flagstones(rng, "aaabbc aaabbd effggd effggh iijkkh iijkkl", 0.3, 6),
        "broken": flagstones(rng, "abbccd aeefgd heeiij hkllmj nnllop nnqqrp", 0.4, 18),
        "overgrown": flagstones(rng, "aabccd aabeed ffgeeh ijjkkh ijjlmm nnolmm", 0.66, 6),
    }
    for (name, patch), weight in zip(kit.atlas("floors", (1024, 1024), floors).items(), (4, 4, 2, 2), strict=True):
        kit.add("floor", name, tile(CELL).painted(patch), weight=weight, rotate="quarter")

    roof, _ = masonry.stonework(
        rng, (448, 448), masonry.courses(rng, 9, 5), STONE, MORTAR, bevel=5, joint=1.4, wear=0.8
    )
    arch = dressed(rng, (64, 512), masonry.courses(rng, 1, 8, uneven=0))
    kit.add("ceiling", "vault", vault(kit.atlas("vault", (512, 512), {"arch": arch, "roof": roof * 0.72})))
