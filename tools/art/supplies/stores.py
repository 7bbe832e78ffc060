"""Barrels, crates and the like."""

from art.shapes import Shape, disc, join, lathe
from art.solids import arc, at_corners, block, prism, rod, section
from art.supplies.parts import SIDES, capped, made_of, metal, wood


def barrel() -> Shape:
    staves = wood(lathe([(0.17, 0), (0.215, 0.17), (0.215, 0.37), (0.17, 0.54), (0.145, 0.54), (0.145, 0.52)], SIDES))
    ends = wood(disc(0.15, SIDES).moved(y=0.52) + disc(0.17, SIDES).mirrored("y"), 0.6)
    hoop = lathe([(0.19, 0.09), (0.207, 0.09), (0.222, 0.15), (0.2, 0.15)], SIDES)
    return staves + ends + metal(hoop + hoop.mirrored("y").moved(y=0.54))


def keg() -> Shape:
    cask = barrel().scaled(1.25).moved(y=-0.34).turned(x=90).moved(y=0.38)
    cradle = prism([(-0.29, 0), (0.29, 0), (0.25, 0.22), (0.12, 0.13), (-0.12, 0.13), (-0.25, 0.22)], 0.07)
    return cask + wood(cradle.moved(z=0.17).paired("z"), 0.5) + metal(rod((0, 0.3, 0.3), (0, 0.3, 0.39), 0.025))


def crate() -> Shape:
    rails = block(0.32, 0.07, 0.05).moved(z=0.205)
    brace = block(0.06, 0.46, 0.03).moved(y=-0.23).turned(z=45).moved(0, 0.23, 0.205)
    frame = at_corners(block(0.07, 0.46, 0.07), 0.195, 0.195) + (rails + rails.moved(y=0.39) + brace).around(4)
    return wood(block(0.4, 0.445, 0.4), 0.55) + wood(frame)


def sacks() -> Shape:
    outline = [(0.1, 0), (0.16, 0.06), (0.155, 0.22), (0.1, 0.31), (0.04, 0.35), (0.08, 0.41), (0, 0.39)]
    bag = made_of("canvas", lathe(outline, 7)) + wood(capped(0.052, 0.025, 6).moved(y=0.335), 0.4)
    return (
        bag.moved(-0.13, 0, -0.07)
        + bag.scaled(0.86).turned(y=30).moved(0.15, 0, -0.08)
        + bag.scaled(0.72).moved(0.03, 0, 0.16)
    )


def hay_bales() -> Shape:
    twine = wood(block(0.025, 0.25, 0.312, 0.03).moved(0.13).paired(), 0.45)
    bale = made_of("straw", block(0.5, 0.24, 0.3, 0.035)) + twine
    return bale.moved(z=0.16).paired("z") + bale.turned(y=78).moved(y=0.24)


def woodpile() -> Shape:
    bark = wood(lathe([(0.075, -0.22), (0.075, 0.22)], 6), 0.45)
    log = (bark + made_of("canvas", disc(0.075, 6).moved(y=0.22).paired("y"))).turned(x=90)
    logs = (
        log.moved(0.15 * (place - (3 - row) / 2), 0.07 + 0.125 * row, 0.015 * (-1) ** place)
        for row in range(3)
        for place in range(4 - row)
    )
    return join(logs) + wood(at_corners(block(0.04, 0.36, 0.04), 0.32, 0.13))


def chest() -> Shape:
    dome = arc(1, 0, 180, 4)[:, :2]
    body = block(0.52, 0.24, 0.34) + section(dome * (0.17, 0.13), 0.52).moved(y=0.24)
    strap = block(0.06, 0.24, 0.365) + section(dome * (0.183, 0.145), 0.06).moved(y=0.24)
    return (
        wood(body, 0.8)
        + metal(strap.moved(0.19).paired())
        + made_of("straw", block(0.08, 0.1, 0.03).moved(0, 0.18, 0.18))
    )


def ladder() -> Shape:
    rungs = join(block(0.3, 0.035, 0.035).moved(y=0.17 * number) for number in range(1, 9))
    return wood(block(0.045, 1.55, 0.045).moved(0.16).paired() + rungs, 0.7).turned(x=-9)
