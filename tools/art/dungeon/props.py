"""What hangs on the dungeon's walls and stands in its corners."""

import numpy as np
from numpy.random import RandomState

from art.dungeon import decor
from art.dungeon.building import HEIGHT
from art.dungeon.decor import GOLD, IRON
from art.kit import Kit
from art.shapes import Patches, Shape, box, disc, join, lathe, rock, sheet, slab, sphere, strewn

BONE, STONE, RUBBLE = "#fff4d8", "#8c8c88", "#b8b6ae"
FIRELIGHT, CANDLELIGHT = "#ffa848", "#ffb858"

# The props that caves have too, and the chance of each there.
IN_CAVES = {"crystals": 0.22, "rubble": 0.08, "bones": 0.03, "pebbles": 0.3, "brazier": 0.6, "treasure": 0.3}


def flame(patch: Patches, height: float, tongues: int = 0) -> Shape:
    drop = lathe([(0.1, 0), (0.24, 0.22), (0.15, 0.55), (0, 1)], 5).scaled(height)
    licks = [
        drop.scaled((0.5, 0.62 + 0.08 * index, 0.5)).turned(z=-14).moved(0.14 * height) for index in range(tongues)
    ]
    return join([drop, *(lick.turned(y=360 * i / tongues) for i, lick in enumerate(licks))]).painted(patch["flame"])


def torch(patch: Patches) -> Shape:
    handle = lathe([(0, -0.02), (0.03, 0), (0.055, 0.5)], 5).painted(patch["wood"])
    cup = lathe([(0.05, 0.44), (0.12, 0.54), (0.135, 0.64), (0, 0.6)], 6).painted(patch["plain"], IRON)
    mount = slab(0.16, 0.36, 0.11, 0.045) + lathe([(0.035, 0), (0.035, 0.26)], 4).turned(x=70).moved(z=0.06)
    stick = (handle + cup).turned(x=16).moved(0, 1.66, 0.22)
    return mount.moved(y=1.86).painted(patch["plain"], IRON) + stick + flame(patch, 0.52, 2).moved(0, 2.22, 0.39)


def banner(patch: Patches, color: str) -> Shape:
    across = np.linspace(-0.48, 0.48, 9)
    rows = [
        [(x, y + (abs(x) * 0.62 if y < 1 else 0), 0.16 + fold * np.cos(x * 19.6)) for x in across]
        for y, fold in ((0.95, 0.04), (2.0, 0.028), (2.88, 0.005))
    ]
    cloth = sheet(rows, smooth=True).projected((-0.48, 2.88, 0.48, 0.95)).painted(patch[color])
    rod = lathe([(0, -0.7), (0.06, -0.62), (0.028, -0.56), (0.028, 0.56), (0.06, 0.62), (0, 0.7)], 4)
    rod = rod.turned(z=90).moved(0, 2.88, 0.17).painted(patch["plain"], GOLD)
    return cloth.shaded(lambda x, y, z: np.interp(z, [0.12, 0.19], [0.5, 1])) + rod


def barrel(patch: Patches) -> Shape:
    staves = lathe([(0.29, 0), (0.37, 0.3), (0.37, 0.62), (0.29, 0.92)], 10, smooth=True).painted(patch["barrel"])
    rim = lathe([(0.29, 0.92), (0.25, 0.92), (0.25, 0.87)], 10).painted(patch["plain"], "#a87848")
    return (staves + rim + disc(0.26, 10).moved(y=0.88).painted(patch["wood"])).grounded()


def crates(patch: Patches) -> Shape:
    def crate(size: float, yaw: float) -> Shape:
        return box(size, size, size).turned(y=yaw).painted(patch["crate"])

    stack = crate(0.72, 4).moved(-0.4, 0, 0.46) + crate(0.52, -14).moved(0.34, 0, 0.42)
    return (stack + crate(0.48, 24).moved(-0.36, 0.72, 0.42)).grounded()


def arms(patch: Patches) -> Shape:
    blade = lathe([(0.06, -0.45), (0.06, 0.62), (0, 0.8)], 4).turned(y=45).scaled((1, 1, 0.3))
    hilt = box(0.3, 0.05, 0.05).moved(y=-0.5) + box(0.05, 0.24, 0.04).moved(y=-0.74)
    sword = blade.painted(patch["plain"], "#dfe6f2") + hilt.painted(patch["plain"], GOLD)
    shield = lathe([(0.4, -0.05), (0.4, 0), (0, 0.09)], 10).turned(x=90).projected((-0.4, 0.4, 0.4, -0.4))
    crossed = sword.turned(z=42) + sword.turned(z=-42).moved(z=0.01)
    return (crossed + shield.moved(z=0.07).painted(patch["shield"])).moved(0, 2.0, 0.13)


def gate(patch: Patches) -> Shape:
    angles = np.linspace(np.pi, 0, 7)

    def outline(radius: float, z: float) -> list[tuple[float, float, float]]:
        bow = [(radius * np.cos(angle), 1.6 + radius * np.sin(angle), z) for angle in angles]
        return [
            (-radius, 0, z),
            (-radius, 0.53, z),
            (-radius, 1.07, z),
            *bow,
            (radius, 1.07, z),
            (radius, 0.53, z),
            (radius, 0, z),
        ]

    frame = sheet([outline(0.58, 0.11), outline(0.61, 0.2), outline(0.82, 0.2), outline(0.88, 0)])
    bars = sheet([[(0, 0, 0.11)] * 13, outline(0.58, 0.11)]).projected((-0.58, 2.18, 0.58, 0))
    return frame.painted(patch["arch"]) + bars.painted(patch["gate"])


def skull(patch: Patches) -> Shape:
    head = lathe([(0.07, 0), (0.085, 0.07), (0.135, 0.12), (0.135, 0.21), (0.08, 0.28), (0, 0.29)], 6, smooth=True)
    return head.projected((-0.13, 0.29, 0.13, 0)).painted(patch["skull"])


def bones(patch: Patches, rng: RandomState) -> Shape:
    bone = lathe([(0, -0.26), (0.05, -0.22), (0.02, -0.15), (0.02, 0.15), (0.05, 0.22), (0, 0.26)], 4)
    heap = strewn(rng, [bone.turned(z=90).moved(y=0.04)] * 4, 0.5, 0.14).painted(patch["plain"], BONE)
    return (heap + skull(patch).turned(x=-18, y=20).moved(-0.2, 0.02, -0.08)).moved(z=0.45).grounded(0.6)


def rubble(patch: Patches, rng: RandomState, radii: list[float], across: float, deep: float) -> Shape:
    stones = [rock(rng, radius).grounded(0.6) for radius in radii]
    return strewn(rng, stones, across, deep).painted(patch["plain"], RUBBLE)


def crystals(patch: Patches, rng: RandomState) -> Shape:
    spike = lathe([(0.07, 0), (0.12, 0.72), (0, 1)], 5).painted(patch["crystal"])
    fan = ((1.0, 4, 0), (0.7, -26, 0.12), (0.62, 30, -0.12), (0.42, -50, 0.25), (0.36, 52, -0.25))
    cluster = join(spike.scaled(size).turned(x=rng.uniform(0, 22), z=lean).moved(x) for size, lean, x in fan)
    return (cluster + rubble(patch, rng, [0.22, 0.18, 0.15, 0.12], 0.45, 0.12)).moved(z=0.27)


def candle(patch: Patches, height: float) -> Shape:
    wax = lathe([(0.05, 0), (0.042, height), (0, height)], 5).painted(patch["plain"], "#fff0cc")
    return wax + lathe([(0, 0), (0.032, 0.05), (0, 0.17)], 3).moved(y=height).painted(patch["flame"])


def chandelier(patch: Patches) -> Shape:
    hoop = lathe([(0.5, 0.07), (0.5, 0), (0.58, 0), (0.58, 0.07), (0.5, 0.07)], 8)
    chains = lathe([(0.014, 0), (0.014, 1.03)], 3).turned(z=30).moved(0.52, 0.05).around(3)
    candles = candle(patch, 0.18).moved(0.52, 0.07).around(6)
    return ((hoop + chains).painted(patch["plain"], IRON) + candles).moved(y=HEIGHT - 0.94)


def treasure(patch: Patches) -> Shape:
    angles = np.linspace(0, np.pi, 5)

    def casing(left: float, right: float, radius: float) -> Shape:
        outline = [(0, radius), *zip(0.46 + 0.85 * radius * np.sin(angles), radius * np.cos(angles), strict=True)]
        return sheet([[(left, y, z), (right, y, z)] for y, z in outline])

    end = lathe([(0.32, 0), (0, 0)], 8).turned(y=22.5).turned(z=-90).scaled((1, 0.85, 1)).moved(0.54, 0.46)
    wood = casing(-0.55, 0.55, 0.32).projected((0, 0.55, 0.8, -0.55), "yx") + end.around(2) + box(1.09, 0.46, 0.62)
    straps = join(casing(x - 0.05, x + 0.05, 0.335) for x in (-0.51, 0.51)) + box(1.12, 0.05, 0.68).moved(y=0.43)
    metal = (straps + slab(0.18, 0.24, 0.06, 0.03).moved(0, 0.42, 0.32)).painted(patch["plain"], GOLD)
    heap = lathe([(0.42, 0), (0.2, 0.16), (0, 0.24)], 7, smooth=True).projected((-0.42, -0.42, 0.42, 0.42), "xz")
    coins = (heap.moved(0.7, 0, 0.25) + heap.scaled(0.7).moved(-0.55, 0, 0.42)).painted(patch["coins"])
    candles = candle(patch, 0.5).moved(-0.85) + candle(patch, 0.3).moved(-0.98, 0, 0.18)
    return ((wood.painted(patch["wood"]) + metal).grounded(0.55) + coins + candles).moved(z=-0.95)


def brazier(patch: Patches) -> Shape:
    stand = lathe([(0.42, 0), (0.42, 0.14), (0.22, 0.26), (0.18, 0.72), (0.28, 0.82)], 6).painted(patch["plain"], STONE)
    bowl = lathe([(0.2, 0.8), (0.46, 1.0), (0.5, 1.14), (0.42, 1.14), (0, 1.0)], 8).painted(patch["plain"], IRON)
    return ((stand + bowl).grounded() + flame(patch, 0.85, 4).moved(y=1.02)).moved(z=-0.88)


def altar(patch: Patches) -> Shape:
    table = box(1.7, 0.14, 0.8) + box(1.4, 0.7, 0.56).moved(y=0.14) + box(1.7, 0.16, 0.76).moved(y=0.84)
    runner = sheet([[(-0.28, y, z), (0.28, y, z)] for y, z in ((0.3, 0.39), (1.01, 0.39), (1.01, -0.1))])
    runner = runner.projected((-0.28, 1.05, 0.28, 0.12)).painted(patch["red"])
    candles = join(
        candle(patch, h).moved(x, 1, z) for h, x, z in ((0.4, -0.6, -0.1), (0.22, -0.45, 0.1), (0.32, 0.58, 0))
    )
    return (table.painted(patch["plain"], STONE).grounded() + runner + candles + skull(patch).moved(y=1)).moved(z=-0.95)


def build(kit: Kit, rng: RandomState) -> None:
    patch = decor.patches(kit, rng)
    fire = {"light": FIRELIGHT, "light_strength": 1.3, "light_reach": 1.9}
    candlelight = {"light": CANDLELIGHT, "light_strength": 0.55, "light_reach": 1.4}
    cold = {"light": "#40d8ff", "light_strength": 0.7, "light_reach": 1.5}
    barrels = barrel(patch).moved(-0.35, 0, 0.46) + barrel(patch).scaled(0.78).turned(y=70).moved(0.34, 0, 0.4)
    fallen = rubble(patch, rng, [0.3, 0.24, 0.2, 0.15, 0.12, 0.1, 0.08], 0.7, 0.14).moved(z=0.32)

    def add(name: str, shape: Shape, on: str, chance: float, **keys: object) -> None:
        kit.add("prop", name, shape.sculpted(), on=on, chance=chance, **keys)
        if name in IN_CAVES:
            kit.add_table("prop", f"prop/{name}.glb", on=on, chance=IN_CAVES[name], style="cave", **keys)

    add("torch", torch(patch), "wall", 0.17, **fire)
    add("banner_red", banner(patch, "red"), "wall", 0.06)
    add("banner_blue", banner(patch, "blue"), "wall", 0.04)
    add("arms", arms(patch), "wall", 0.04)
    add("gate", gate(patch), "wall", 0.04)
    add("barrels", barrels, "wall", 0.04)
    add("crates", crates(patch), "wall", 0.035)
    add("bones", bones(patch, rng), "wall", 0.035)
    add("rubble", fallen, "wall", 0.055)
    add("crystals", crystals(patch, rng), "wall", 0.03, **cold)
    add("pebbles", rubble(patch, rng, [0.1, 0.08, 0.06, 0.05, 0.05], 0.9, 0.9), "floor", 0.2, rotate="free")
    add("chandelier", chandelier(patch), "floor", 0.06, **fire | {"light_strength": 1.0})
    add("treasure", treasure(patch), "dead_end", 0.33, **candlelight)
    add("altar", altar(patch), "dead_end", 0.27, **candlelight)
    add("brazier", brazier(patch), "dead_end", 0.35, **fire)

    steps = lathe([(1.22, 0), (1.18, 0.05), (1.05, 0.05), (1.02, 0.1)], 8).painted(patch["plain"], STONE)
    kit.add("destination", "seal", steps + disc(1.02, 8).moved(y=0.1).painted(patch["seal"]))
    kit.add("ball", "orb", sphere(0.5, 16, 10).painted(patch["orb"]))
