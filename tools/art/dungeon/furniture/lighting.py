"""Candles and fires that stand in a room."""

from art.dungeon.decor import GOLD
from art.dungeon.furniture.pictures import DARK_OAK, IRON, STONE
from art.dungeon.props import CANDLELIGHT, FIRELIGHT, candle, flame
from art.kit import Kit
from art.shapes import Patches, Shape, join, lathe
from art.solids import block, prism, rod, tube


def candlestick(patch: Patches) -> Shape:
    stick = lathe([(0.1, 0), (0.09, 0.02), (0.025, 0.05), (0.04, 0.1), (0.02, 0.15), (0.075, 0.19), (0, 0.19)], 8)
    return stick.painted(patch["matte"], GOLD) + candle(patch, 0.24).scaled(0.75).moved(y=0.19)


def candelabra(patch: Patches) -> Shape:
    stem = lathe([(0.03, 0.2), (0.06, 0.3), (0.025, 0.4), (0.025, 0.9), (0.055, 0.96), (0.025, 1.02), (0.025, 1.6)], 5)
    feet = tube([(0.3, 0.02, 0), (0.2, 0.05, 0), (0.14, 0.2, 0), (0, 0.27, 0)], 0.025, 4).around(3)
    arms = tube([(0, 1.25, 0), (0.16, 1.22, 0), (0.27, 1.3, 0), (0.28, 1.45, 0)], 0.02, 4).around(4)
    lit = lathe([(0.02, -0.04), (0.085, 0), (0, 0)], 6).painted(patch["matte"], GOLD) + candle(patch, 0.22).scaled(0.9)
    return (stem + feet + arms).painted(patch["matte"], IRON) + lit.moved(y=1.62) + lit.moved(0.28, 1.47).around(4)


def brazier(patch: Patches) -> Shape:
    bowl = lathe([(0, 0.66), (0.3, 0.74), (0.42, 0.94), (0.46, 0.98), (0.38, 0.98)], 8)
    legs = tube(
        [(0.42, 0.02, 0), (0.3, 0.1, 0), (0.18, 0.45, 0), (0.4, 0.85, 0), (0.5, 1.12, 0)],
        (0.04, 0.035, 0.035, 0.035, 0.012),
        4,
    )
    hoop = lathe([(0, 0.42), (0.21, 0.42), (0.21, 0.48), (0, 0.48)], 8)
    coals = lathe([(0.39, 0.96), (0, 1.04)], 8).projected((-1, 0.9, 1, 1.2)).painted(patch["flame"])
    return (bowl + hoop + legs.around(4)).painted(patch["plain"], IRON) + coals + flame(patch, 0.7, 4).moved(y=0.98)


def fireplace(patch: Patches) -> Shape:
    mouth = [(-0.6, 0), (-0.6, 0.85), (-0.4, 1.1), (0, 1.2), (0.4, 1.1), (0.6, 0.85), (0.6, 0)]
    breast = prism([(-0.95, 0), *mouth, (0.95, 0), (0.95, 1.45), (-0.95, 1.45)], 0.6)
    chimney = block(1, 1.15, 0.46).moved(0, 2.45, -0.07)
    hood = prism([(-0.85, 1.55), (0.85, 1.55), (0.5, 2.45), (-0.5, 2.45)], 0.46).moved(z=-0.07) + chimney
    soot = block(1.3, 1.25, 0.06).moved(z=-0.265).painted(patch["ashlar"], "#6c5448")
    mantel = block(2.1, 0.14, 0.72, 0.03).moved(0, 1.44, 0.06).painted(patch["timber"], DARK_OAK)
    logs = join(rod((-0.36, y, z), (0.36, y, -z), 0.07, 5) for y, z in ((0.16, 0.12), (0.24, -0.1)))
    logs = logs.painted(patch["timber"], "#806860")
    fire = flame(patch, 0.75, 3).moved(y=0.2) + flame(patch, 0.45).moved(0.24, 0.2).paired()
    hearth = block(2.1, 0.1, 0.9, 0.03).moved(z=0.15).painted(patch["plain"], STONE)
    # Cast at a slant, the courses run round the corners.
    stack = (breast + hood).turned(y=45).projected((-0.9, 3.6, 0.9, 0)).turned(y=-45).painted(patch["ashlar"])
    return stack + soot + mantel + hearth + (logs + fire).moved(z=0.1)


def build(kit: Kit, patch: Patches) -> None:
    kit.furnish("light", "candle", candlestick(patch), light=CANDLELIGHT, light_strength=0.5, light_reach=1.2)
    kit.furnish("light", "candelabra", candelabra(patch), light=CANDLELIGHT, light_strength=0.9, light_reach=1.7)
    kit.furnish("light", "brazier_iron", brazier(patch), light=FIRELIGHT, light_strength=1.3, light_reach=1.9)
    kit.furnish("appliance", "fireplace", fireplace(patch), light=FIRELIGHT, light_strength=1.2, light_reach=1.9)
