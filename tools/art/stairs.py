"""Each theme's flight of stairs, and the railing round its stairwell. A flight climbs away from the front."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from art import masonry, paint, surfaces
from art.dungeon import building
from art.dungeon.decor import IRON, OAK
from art.hedge.doors import BRICK, LIME
from art.kit import Kit
from art.shapes import Patches, Shape, card, join, lathe
from art.solids import ball, block, polygon, rod, section
from art.station.plating import DARK, DECK, ORANGE, STEEL, WHITE, hazard, plate, scuffed

SEED = 11
RAIL = 1.0  # the height of a handrail
SIDE, TREAD, RISER, SMALL = (384, 512), (64, 512), (64, 512), (128, 128)  # the sizes of the pictures
BALUSTER = [(0.055, 0), (0.035, 0.08), (0.085, 0.26), (0.035, 0.58), (0.055, 0.7)]  # radius, y


class Flight(NamedTuple):
    """Close to the size that its theme fits it to, so that it is hardly stretched."""

    width: float
    rise: float
    run: float
    steps: int


Fence = Callable[[Patches, float, float], Shape]  # for a length along z, and a rise to the back


def steps(patch: Patches, flight: Flight) -> Shape:
    """Treads with a nose on risers, between two side walls, with a back."""
    width, rise, run, count = flight
    high, deep, board = rise / count, run / count, 0.25 * rise / count
    parts, outline = [], [(-run / 2, 0.0), (run / 2, 0.0)]
    for number in range(count):
        front, top = run / 2 - number * deep, (number + 1) * high
        nose = 0.12 * deep if number else 0
        tread = block(width, board, deep + nose, 0.2 * board).moved(0, top - board, front - (deep - nose) / 2)
        tread = tread.projected((-width / 2, front - deep, width / 2, front + nose), "xz").painted(patch["tread"])
        riser = card(width - 0.02, high - board).moved(0, top - high, front).painted(patch["riser"])
        riser = riser.shaded(lambda x, y, z, foot=top - high: np.interp(y, [foot, foot + high], [0.95, 0.55]))
        parts.append((tread + riser).mirrored() if number % 2 else tread + riser)
        outline += [(front, top - board), (front - deep, top - board)]
    side = polygon(outline).projected((-run / 2, rise, run / 2, 0)).turned(y=-90).moved(0.01 - width / 2).paired()
    back = card(width - 0.02, rise - board).projected((-run / 2, rise, run / 2, 0)).turned(y=180).moved(z=-run / 2)
    return join(parts) + (side + back).painted(patch["side"])


def band(length: float, rise: float, margin: float, low: float, high: float, width: float) -> Shape:
    """Along the slope, between two heights above it. It stops `margin` short of each end, where a post stands."""
    inner = length - 2 * margin
    half, inner_rise = inner / 2, rise * inner / length
    outline = [(half, low), (half, high), (-half, inner_rise + high), (-half, inner_rise + low)]
    return section(outline, width, 0.12 * width).moved(y=(rise - inner_rise) / 2)


def along(shape: Shape, length: float, rise: float, gap: float, margin: float) -> Shape:
    """Copies that stand on the slope, about `gap` apart, the first and the last `margin` from its ends."""
    reach = length / 2 - margin
    places = np.linspace(-reach, reach, max(round(2 * reach / gap), 1) + 1)
    return join(shape.moved(0, rise * (0.5 - z / length), z) for z in places)


def iron_fence(patch: Patches, length: float, rise: float) -> Shape:
    strip = partial(band, length, rise, 0.1)
    lift = 0.3 if rise else 0  # beside steps, the kerb has to rise above them
    post = block(0.2, RAIL + 0.1, 0.2, 0.025) + ball(0.085).moved(y=RAIL + 0.17)
    stone = along(post, length, rise, 3, 0.1) + strip(0, 0.12 + lift, 0.15)
    bars = along(rod((0, 0.1, 0), (0, RAIL - 0.08, 0), 0.02), length, rise, 0.27, 0.38)
    rail = strip(RAIL - 0.1, RAIL, 0.11)
    return stone.painted(patch["plain"], "#a4a49c") + bars.painted(patch["plain"], IRON) + rail.painted(patch["wood"])


def stone_fence(patch: Patches, length: float, rise: float) -> Shape:
    strip = partial(band, length, rise, 0.11)
    lift = 0.16 if rise else 0
    post = block(0.22, RAIL + 0.14, 0.22, 0.025) + ball(0.1).moved(y=RAIL + 0.22)
    frame = along(post, length, rise, 3, 0.11) + strip(0, 0.16 + lift, 0.17) + strip(RAIL - 0.13, RAIL, 0.19)
    baluster = lathe(BALUSTER, 6).scaled((1, 1.12 - lift / 0.7, 1)).moved(y=0.12 + lift)
    return (frame + along(baluster, length, rise, 0.36, 0.42)).painted(patch["plain"], "#ece2cc")


def steel_fence(patch: Patches, length: float, rise: float) -> Shape:
    strip = partial(band, length, rise, 0.06)
    lift = 0.28 if rise else 0
    frame = along(block(0.14, RAIL + 0.04, 0.12, 0.02), length, rise, 1.5, 0.06) + strip(0, 0.14 + lift, 0.12)
    rails = strip(RAIL - 0.09, RAIL, 0.11).painted(patch["plain"], ORANGE)
    rails += strip(0.5 + lift / 2, 0.56 + lift / 2, 0.05).painted(patch["plain"], STEEL)
    return frame.painted(patch["plain"], WHITE) + rails + strip(RAIL - 0.125, RAIL - 0.09, 0.06).painted(patch["glow"])


def small_fence(patch: Patches, length: float, rise: float) -> Shape:
    return stone_fence(patch, 1.8 * length, 1.8 * rise).scaled(1 / 1.8).scaled((0.6, 1, 1))


def stone_pictures(
    rng: RandomState, wall: list[str], mortar: str, slabs: list[str], rows: int
) -> dict[str, np.ndarray]:
    def laid(size: tuple[int, int], rows: int, columns: int, colors: list[str], bevel: float) -> np.ndarray:
        stones = masonry.courses(rng, rows, columns, 0.26)
        return masonry.stonework(rng, size, stones, colors, mortar, bevel=bevel, joint=1.2, wear=0.7)[0]

    return {
        "side": laid(SIDE, rows, 3 * rows // 4, wall, 4),
        "tread": laid(TREAD, 1, 3, slabs, 3),
        "riser": laid(RISER, 1, 5, wall, 5),
        "plain": surfaces.plain(rng, SMALL),
        "wood": surfaces.timber(rng, SMALL, OAK),
    }


def steel_pictures(rng: RandomState) -> dict[str, np.ndarray]:
    side = paint.fill(SIDE, DARK)
    for top, left in np.ndindex(3, 4):
        box = left * 128 + 2, top * 128 + 2, left * 128 + 126, top * 128 + 126
        side = plate(side, box, STEEL if top == 2 else WHITE, 6, bolts=True)
    tread = plate(plate(paint.fill(TREAD, STEEL), (24, 6, 488, 44), DECK, 4, -2), (0, 50, 512, 64), hazard(TREAD), 0)
    riser = plate(paint.fill(RISER, DECK), (40, 16, 472, 48), DARK, 6, -2)
    images = {name: scuffed(rng, image) for name, image in {"side": side, "tread": tread, "riser": riser}.items()}
    return images | {"plain": surfaces.plain(rng, SMALL)}


def build(kit: Kit) -> None:
    rng, glow = RandomState(SEED), {}
    fence: Fence
    if kit.name == "dungeon":
        flight, fence = Flight(3, 4.19, 6, 16), iron_fence
        images = stone_pictures(rng, building.STONE, building.MORTAR, building.DRESSED, 10)
    elif kit.name == "hedge":
        flight, fence = Flight(3, 3.3, 6, 14), stone_fence
        images = stone_pictures(rng, BRICK, LIME, ["#d8ceb8", "#e4dac4", "#ccc4b4"], 16)
    elif kit.name == "station":
        flight, fence, images = Flight(3, 3.44, 6, 14), steel_fence, steel_pictures(rng)
        glow = kit.atlas("stair_light", (64, 64), {"glow": paint.fill((64, 64), "#58e0ff")}, glows=True)
    else:
        flight, fence = Flight(1, 2.08, 3, 15), small_fence
        images = stone_pictures(rng, ["#d2b078", "#e4c994", "#d9b47e"], "#6f6258", ["#d4cbb8", "#dcd4c2"], 10)
    patch = kit.atlas("stairs", (512, 640), images) | glow
    banister = fence(patch, flight.run, flight.rise)
    banisters = banister.moved(flight.width / 2 + 0.002 - banister.positions[..., 0].max()).paired()
    kit.add("stairs", "flight", (steps(patch, flight) + banisters).toplit())
    kit.add("railing", "railing", fence(patch, flight.width, 0).turned(y=90).toplit())
