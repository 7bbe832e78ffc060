"""The station's lamps, machines and cargo."""

import numpy as np
from numpy.random import RandomState

from art import paint, surfaces
from art.kit import Kit
from art.paint import Array
from art.shapes import Patches, Shape, box, card, disc, join, lathe, slab, sphere
from art.station.plating import DARK, DECK, ORANGE, STEEL, TEAL, WHITE, cargo_side, hazard, scuffed


def lamp(patch: Patches, color: str) -> Shape:
    housing = slab(1.5, 0.26, 0.14, 0.04).painted(patch["plain"], DECK)
    return (housing + slab(1.3, 0.15, 0.06, 0.02).moved(z=0.14).painted(patch[color])).moved(y=2.45)


def monitor(patch: Patches) -> Shape:
    casing = slab(1.5, 0.96, 0.2, 0.06).painted(patch["plain"], DECK)
    return (casing + card(1.3, 0.66).moved(0, -0.33, 0.21).painted(patch["screen"])).moved(y=1.75)


def cargo(patch: Patches) -> Shape:
    def crate(size: float, yaw: float, name: str) -> Shape:
        return box(size, size, size).turned(y=yaw).painted(patch[name])

    stack = crate(0.7, 0, "orange").moved(-0.4, 0, 0.52) + crate(0.56, -12, "teal").moved(0.36, 0, 0.52)
    return (stack + crate(0.48, 18, "teal").moved(-0.38, 0.7, 0.48)).grounded(0.55)


def canisters(patch: Patches) -> Shape:
    shell = lathe(
        [(0.2, 0), (0.2, 0.5), (0.17, 0.52), (0.17, 0.72), (0.2, 0.74), (0.2, 0.95), (0.08, 1.08), (0, 1.08)], 7
    )
    band = lathe([(0.18, 0.52), (0.18, 0.72)], 7).painted(patch["green"])
    canister = shell.painted(patch["plain"], STEEL).sculpted() + band
    return canister.moved(-0.24, 0, 0.42) + canister.moved(0.22, 0, 0.45)


def reactor(patch: Patches) -> Shape:
    base = lathe([(0.62, 0), (0.62, 0.3), (0.42, 0.55), (0, 0.55)], 8)
    cap = lathe([(0, 2.1), (0.42, 2.1), (0.58, 2.3), (0.58, 2.5), (0, 2.65)], 8)
    hoops = join(lathe([(0.26, y - 0.05), (0.4, y), (0.26, y + 0.05)], 8) for y in (0.95, 1.7))
    struts = box(0.08, 1.7, 0.08).moved(0.44, 0.45).turned(y=45).around(4).painted(patch["plain"], ORANGE)
    core = lathe([(0.27, 0.55), (0.27, 2.1)], 8).painted(patch["pink"])
    return ((base + cap + hoops).painted(patch["plain"], DECK).sculpted() + struts + core).moved(z=-0.72)


def console(patch: Patches) -> Shape:
    body = box(1.3, 0.85, 0.45).painted(patch["plain"], STEEL).grounded()
    screen = card(1.3, 0.48).turned(x=-90).moved(0, 0.11, 0.24).painted(patch["screen"])
    desk = box(1.6, 0.1, 0.66).painted(patch["plain"], DECK) + screen
    orbit = lathe([(0.52, 0), (0.42, 0), (0.52, 0.01)], 12).painted(patch["amber"])
    globe = sphere(0.3, 10, 6).painted(patch["cyan"]) + orbit
    return (body + desk.turned(x=24).moved(y=0.88) + globe.turned(x=22, z=18).moved(y=1.65)).moved(z=-0.92)


def pictures(rng: RandomState) -> dict[str, Array]:
    small, large = (128, 128), (256, 256)
    x, y = paint.pixels(large)
    radius = np.hypot(x - 128, y - 128)
    pad = paint.inlay(hazard(large), paint.step(106, 105, radius), DECK)
    pad = paint.inlay(pad, paint.step(4, 3, np.minimum(abs(radius - 82), abs(radius - 30))), WHITE, 1)
    towards = abs(paint.directions((128, 256))).max(axis=-1)
    drone = paint.inlay(paint.fill((128, 256), "#f4c028"), paint.step(0.84, 0.85, towards), DARK, 1)
    images = {"pad": pad, "drone": paint.inlay(drone, paint.step(0.94, 0.95, towards), "#5cf0ff", -2)}
    images |= {"orange": cargo_side(128, ORANGE, margin=9), "teal": cargo_side(128, TEAL, margin=9)}
    return {name: scuffed(rng, image) for name, image in images.items()} | {"plain": surfaces.plain(rng, small)}


def build(kit: Kit, rng: RandomState, lights: Patches) -> None:
    patch = lights | kit.atlas("props", (512, 512), pictures(rng))

    def light(color: str, strength: float, reach: float) -> dict[str, object]:
        return {"light": color, "light_strength": strength, "light_reach": reach}

    for name, color, chance in (("cyan", "#50d8ff", 0.08), ("pink", "#ff50a0", 0.05), ("amber", "#ffa040", 0.05)):
        kit.add("prop", f"lamp_{name}", lamp(patch, name), on="wall", chance=chance, **light(color, 0.75, 1.9))
    kit.add("prop", "monitor", monitor(patch), on="wall", chance=0.07, **light("#40b8ff", 0.4, 1.2))
    kit.add("prop", "cargo", cargo(patch), on="wall", chance=0.06)
    kit.add("prop", "canisters", canisters(patch), on="wall", chance=0.04, **light("#40ff98", 0.28, 1.1))
    kit.add("prop", "reactor", reactor(patch), on="dead_end", chance=0.42, **light("#ff48b8", 0.8, 2.2))
    kit.add("prop", "console", console(patch), on="dead_end", chance=0.42, **light("#50d8ff", 0.5, 1.6))

    rim = lathe([(1.18, 0), (1.06, 0.09)], 12).painted(patch["plain"], STEEL)
    kit.add("destination", "pad", rim + disc(1.06, 12).moved(y=0.09).painted(patch["pad"]))
    kit.add("ball", "drone", sphere(0.5, 16, 10).painted(patch["drone"]))
