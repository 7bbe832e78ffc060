"""A cargo hold: its crates, racks and plant."""

from art.kit import Kit
from art.shapes import Patches, Shape, box, join, lathe
from art.solids import at_corners, block, drum, prism, rod, tube
from art.station.decks import HEIGHT
from art.station.furniture.pictures import PALE, decal
from art.station.plating import DECK, ORANGE, STEEL, TEAL


def crate(patch: Patches, side: str, width: float, height: float, depth: float) -> Shape:
    """Its corners are level with its top, so that it stacks."""
    guard = block(0.16, height, 0.16, 0.035).painted(patch["plain"], STEEL)
    guards = at_corners(guard, width / 2 - 0.08, depth / 2 - 0.08)
    return box(width - 0.06, height - 0.005, depth - 0.06).painted(patch[side]) + guards


def fuel_drum(patch: Patches) -> Shape:
    hoop = lathe([(0.34, 0), (0.38, 0.02), (0.38, 0.08), (0.34, 0.1)], 10)
    lid = lathe([(0.34, 1.05), (0.31, 1.01), (0, 1.01)], 10) + drum(0.06, 0.04, 6).moved(0.16, 1.01)
    shell = lathe([(0.35, 0.05), (0.35, 1.0)], 10, smooth=True).painted(patch["matte"], PALE)
    return (
        shell
        + (hoop + hoop.moved(y=0.95) + lid).painted(patch["plain"], DECK)
        + lathe([(0.356, 0.42), (0.356, 0.68)], 10).painted(patch["hazard"])
    )


def shelf_cargo(patch: Patches) -> Shape:
    frame = at_corners(block(0.08, 2.1, 0.08), 0.92, 0.3) + rod((0.92, 0.2, -0.3), (0.92, 1.4, 0.3), 0.02).paired()
    boards = join(block(1.88, 0.06, 0.64).moved(y=y) for y in (0.12, 0.8, 1.45, 2.02)).painted(patch["panel"])
    loads = (
        ("teal", 1.0, 0.5, -0.35, 0.18),
        ("orange", 0.5, 0.5, 0.52, 0.18),
        ("orange", 0.45, 0.45, -0.55, 0.86),
        ("cupboard", 0.5, 0.34, 0, 0.86),
        ("teal", 0.8, 0.4, 0.4, 1.51),
        ("panel", 0.36, 0.26, -0.4, 1.51),
    )
    boxes = join(box(width, height, 0.48).moved(x, y).painted(patch[side]) for side, width, height, x, y in loads)
    return frame.painted(patch["plain"], "#f4c028") + boards + boxes + fuel_drum(patch).scaled(0.48).moved(0.58, 0.86)


def generator(patch: Patches) -> Shape:
    housing = lathe([(0.36, 0.24), (0.5, 0.3), (0.5, 0.7), (0.36, 0.86), (0, 0.86)], 8).painted(patch["plain"], PALE)
    collar = lathe([(0.5, 0.42), (0.53, 0.44), (0.53, 0.56), (0.5, 0.58)], 8).painted(patch["plain"], ORANGE)
    coil = lathe([(0.3, 0.06), (0.44, 0.09), (0.3, 0.12)], 8).painted(patch["plain"], DECK)
    rotor = (housing + collar + coil).paired("y") + lathe([(0.35, -0.26), (0.35, 0.26)], 8).painted(patch["pink"])
    cradle = prism([(-0.5, 0.14), (0.5, 0.14), (0.36, 0.55), (-0.36, 0.55)], 0.26).turned(y=90).moved(0.5).paired()
    pipe = (
        tube([(0.6, 1.2, 0), (0.56, 1.44, 0), (0.42, 1.52, 0), (0, 1.52, 0)], 0.06, 6)
        .paired()
        .painted(patch["matte"], TEAL)
    )
    bed = (
        block(1.9, 0.16, 1.1, 0.03).painted(patch["plain"], DECK)
        + decal(patch["hazard"], 0.88, 0.09).moved(0.45, 0.08, 0.55).paired()
    )
    return bed + cradle.painted(patch["plain"], STEEL) + rotor.turned(z=90).moved(y=0.82) + pipe


def pillar(patch: Patches) -> Shape:
    """As high as the walls."""
    collar = lathe([(0.31, 0.68), (0.31, 0.84), (0.26, 0.86)], 8).painted(patch["plain"], ORANGE)
    end = lathe([(0, 0), (0.48, 0), (0.48, 0.3), (0.3, 0.7)], 8).painted(patch["plain"], STEEL) + collar
    shaft = lathe([(0.28, 0.8), (0.28, HEIGHT - 0.8)], 8).painted(patch["plain"], PALE)
    return (
        end
        + end.mirrored("y").moved(y=HEIGHT)
        + shaft
        + decal(patch["cyan"], 1.2, 0.08).turned(z=90).moved(0, HEIGHT / 2, 0.26).around(4)
    )


def build(kit: Kit, patch: Patches) -> None:
    kit.furnish("container", "crate_orange", crate(patch, "orange", 0.9, 0.9, 0.9))
    kit.furnish("container", "crate_long", crate(patch, "teal", 1.6, 0.8, 0.9))
    kit.furnish("container", "fuel_drum", fuel_drum(patch))
    kit.furnish("shelf", "shelf_cargo", shelf_cargo(patch))
    kit.furnish("machine", "generator", generator(patch), light="#ff48b8", light_strength=0.5, light_reach=1.4)
    kit.furnish("pillar", "pillar", pillar(patch))
