"""An armoury: weapons, armour and an anvil."""

from art.dungeon.decor import GOLD
from art.dungeon.furniture.pictures import DARK_OAK, IRON, RED, STEEL
from art.kit import Kit
from art.shapes import Patch, Patches, Shape, disc, join, lathe, sphere
from art.solids import block, drum, prism, rod, section, tube


def blade(length: float, width: float = 0.055) -> Shape:
    return lathe([(0.7 * width, 0), (width, 0.8 * length), (0, length)], 4).turned(y=45).scaled((1, 1, 0.35))


def sword(patch: Patch, steel: str = STEEL, hilt: str = GOLD) -> Shape:
    """It stands on its point."""
    guard = block(0.32, 0.05, 0.05).moved(y=0.95)
    handle = guard + tube([(0, 1, 0), (0, 1.17, 0), (0, 1.22, 0)], (0.025, 0.025, 0.05), 4)
    return blade(0.95).mirrored("y").moved(y=0.95).painted(patch, steel) + handle.painted(patch, hilt)


def polearm(patch: Patches, length: float, head: Shape) -> Shape:
    shaft = rod((0, 0, 0), (0, length, 0), 0.028).painted(patch["timber"])
    return shaft + head.moved(y=length).painted(patch["plain"], STEEL)


def axe_head() -> Shape:
    return prism([(0, -0.2), (0.1, -0.2), (0.2, -0.34), (0.27, -0.16), (0.22, 0.04), (0.1, -0.08), (0, -0.08)], 0.03)


def weapon_rack(patch: Patches) -> Shape:
    ends = (
        section([(-0.2, 0), (0.26, 0), (0.26, 0.16), (-0.04, 0.36), (-0.08, 1.45), (-0.2, 1.45)], 0.08)
        .moved(0.85)
        .paired()
    )
    rails = join(block(1.7, 0.1, 0.07).moved(0, y, -0.14) for y in (0.75, 1.25))
    rails += block(1.7, 0.1, 0.34).moved(0, 0.03, 0.04)
    weapons = [
        polearm(patch, 1.8, blade(0.34, 0.07)),
        polearm(patch, 1.75, blade(0.3) + axe_head()),
        sword(patch["plain"]),
        sword(patch["plain"], hilt=IRON),
        polearm(patch, 1.42, axe_head().paired().scaled(0.85)),
    ]
    row = join(
        weapon.turned(x=-6).moved(x, 0.12, 0.06)
        for weapon, x in zip(weapons, (-0.68, -0.46, -0.1, 0.24, 0.58), strict=True)
    )
    return (ends + rails).painted(patch["timber"], DARK_OAK) + row


def knight(patch: Patch, plate: str, cloth: str, trim: str) -> Shape:
    """Standing at rest, with his hands on a sword."""
    leg = tube([(0.14, 0.05, 0), (0.135, 0.3, -0.01), (0.13, 0.52, 0.02), (0.11, 0.9, 0)], (0.065, 0.09, 0.08, 0.12), 6)
    foot = section([(-0.09, 0), (0.22, 0), (0.18, 0.06), (-0.07, 0.14)], 0.14).moved(0.14)
    arm = tube([(0.28, 1.48, 0), (0.33, 1.2, 0.06), (0.07, 1.13, 0.25), (0, 1.13, 0.27)], (0.08, 0.075, 0.055, 0.07), 5)
    shoulder = sphere(0.135, 6, 3).scaled((1.1, 0.85, 1)).turned(z=-25).moved(0.28, 1.49)
    chest = lathe([(0.18, 1.06), (0.26, 1.36), (0.22, 1.54), (0.08, 1.6)], 8, smooth=True).scaled((1, 1, 0.76))
    helm = lathe([(0.1, 1.57), (0.14, 1.62), (0.14, 1.8), (0.09, 1.9), (0, 1.94)], 8).turned(y=22.5)
    skirt = lathe([(0, 0.74), (0.28, 0.72), (0.19, 1.06)], 8).scaled((1, 1, 0.76))
    cloak = prism([(-0.34, 0.3), (0, 0.24), (0.34, 0.3), (0.22, 1.54), (-0.22, 1.54)], 0.05).turned(x=5).moved(z=-0.3)
    plume = section([(0.06, 1.9), (0.02, 2.05), (-0.14, 2.06), (-0.26, 1.84), (-0.12, 1.9)], 0.05)
    belt = drum(0.2, 0.07).scaled((1, 1, 0.8)).moved(y=1.03) + block(0.035, 0.26, 0.03).moved(0, 1.61, 0.14)
    slit = (
        lathe([(0.145, 1.74), (0.145, 1.775)], 8)
        .turned(y=22.5)
        .scaled((0.98, 1, 0.8))
        .moved(z=0.032)
        .painted(patch, "#24242c")
    )
    body = ((leg + foot + arm + shoulder).paired() + chest + helm).painted(patch, plate)
    return (
        body
        + (skirt + cloak + plume).painted(patch, cloth)
        + belt.painted(patch, trim)
        + slit
        + sword(patch, plate, trim).moved(z=0.28)
    )


def suit_of_armour(patch: Patches) -> Shape:
    plinth = block(0.8, 0.12, 0.76, 0.03).painted(patch["boards"], DARK_OAK)
    return plinth + knight(patch["matte"], "#b4bed0", RED, GOLD).moved(y=0.12)


def anvil(patch: Patches) -> Shape:
    outline = [
        (-0.24, 0),
        (0.24, 0),
        (0.1, 0.12),
        (0.12, 0.22),
        (0.36, 0.3),
        (0.36, 0.38),
        (-0.24, 0.38),
        (-0.24, 0.25),
        (-0.1, 0.12),
    ]
    horn = tube([(-0.22, 0.3, 0), (-0.4, 0.32, 0), (-0.56, 0.36, 0)], (0.085, 0.06, 0.008), 6)
    iron = prism(outline, 0.22, 0.02) + horn
    hammer = rod((0.1, 0.93, 0), (0.3, 0.9, 0.3), 0.018).painted(patch["timber"])
    hammer += block(0.17, 0.08, 0.08).turned(y=34).moved(0.1, 0.88).painted(patch["plain"], STEEL)
    stump = lathe([(0.42, 0), (0.35, 0.12), (0.34, 0.5)], 9).painted(patch["boards"], DARK_OAK)
    stump += disc(0.34, 9).moved(y=0.5).painted(patch["timber"])
    return stump + iron.moved(y=0.5).painted(patch["plain"], "#7c8494") + hammer


def shield_and_axes(patch: Patches) -> Shape:
    axe = polearm(patch, 1.3, axe_head()).moved(y=-0.6).turned(z=-40)
    shield = (
        lathe([(0, -0.06), (0.38, -0.06), (0.38, 0), (0, 0.08)], 12).turned(x=90).projected((-0.38, 0.38, 0.38, -0.38))
    )
    return (axe.paired().moved(z=0.028) + shield.moved(z=0.09).painted(patch["shield"])).moved(y=1.95)


def tapestry(patch: Patches) -> Shape:
    cloth = block(1.9, 1.27, 0.02).projected((-0.95, 1.27, 0.95, 0)).moved(0, 1.2, 0.13).painted(patch["rug"])
    pole = rod((-1.08, 2.5, 0.14), (1.08, 2.5, 0.14), 0.035, 6) + block(0.06, 0.12, 0.18).moved(1, 2.44, 0.09).paired()
    tassels = join(
        lathe([(0, 1.04), (0.04, 1.08), (0, 1.22)], 4).moved(0.225 * index, 0, 0.13) for index in range(-4, 5)
    )
    return cloth + pole.painted(patch["timber"], DARK_OAK) + tassels.painted(patch["matte"], GOLD)


def build(kit: Kit, patch: Patches) -> None:
    kit.furnish("shelf", "weapon_rack", weapon_rack(patch))
    kit.furnish("statue", "suit_of_armour", suit_of_armour(patch))
    kit.furnish("appliance", "anvil", anvil(patch))
    kit.furnish("hanging", "shield_and_axes", shield_and_axes(patch))
    kit.furnish("hanging", "tapestry", tapestry(patch))
