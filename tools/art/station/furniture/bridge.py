"""A bridge: its consoles, screens and seats."""

from art.kit import Kit
from art.shapes import Patches, Shape, join, lathe, sphere
from art.solids import block, cushion, prism, ring, rod, section
from art.station.furniture.pictures import PALE, decal
from art.station.plating import DARK, DECK, ORANGE, STEEL, TEAL

TOP, SEAT = 0.9, 0.5  # the heights of a table and of a seat
CYAN = "#50d8ff"


def monitor(patch: Patches, picture: str, width: float, height: float) -> Shape:
    """It stands on the origin."""
    casing = block(width, height, 0.07, 0.02).painted(patch["plain"], DECK)
    return casing + decal(patch[picture], width - 0.09, height - 0.09).moved(0, height / 2, 0.035)


def console(patch: Patches) -> Shape:
    outline = [(-0.4, 0), (0.2, 0), (0.1, 0.6), (0.42, 0.76), (0.42, 0.84), (-0.14, 1.04), (-0.4, 1.04)]
    body = section(outline, 2.1).painted(patch["panel"])
    cheeks = (
        section([(-0.4, 0), (0.36, 0), (0.24, 0.55), (0.47, 0.72), (0.47, 0.88), (-0.14, 1.1), (-0.4, 1.1)], 0.12, 0.02)
        .moved(1.08)
        .paired()
    )
    keys = join(
        decal(patch[name], width, 0.42).moved(x)
        for name, width, x in (("keys", 0.6, -0.69), ("screen", 0.72, 0), ("keys", 0.6, 0.69))
    )
    wing = monitor(patch, "screen", 0.62, 0.44).turned(y=-20).moved(0.8, 1.08, -0.2)
    screens = monitor(patch, "chart", 0.98, 0.64).moved(0, 1.04, -0.3) + wing.paired()
    under = (
        decal(patch["cyan"], 1.9, 0.04).moved(0, 0.8, 0.42)
        + decal(patch["cupboard"], 0.6, 0.5).turned(x=-9.5).moved(0.5, 0.3, 0.15).paired()
    )
    return body + cheeks.painted(patch["plain"], ORANGE) + keys.turned(x=-70.3).moved(0, 0.94, 0.14) + screens + under


def holo_projector(patch: Patches) -> Shape:
    foot = lathe([(0.7, 0), (0.66, 0.12), (0.42, 0.26), (0.42, 0.56), (0.9, 0.74)], 8).painted(patch["plain"], DECK)
    rim = lathe([(0.9, 0.74), (0.94, 0.86), (0.88, 0.92), (0.74, 0.92), (0.72, 0.88)], 8).painted(patch["plain"], PALE)
    glass = lathe([(0.73, 0.89), (0, 0.89)], 8).projected((-0.75, -0.85, 0.75, 0.85), "xz").painted(patch["chart"])
    band = lathe([(0.43, 0.36), (0.43, 0.46)], 8).painted(patch["cyan"])
    planet = sphere(0.3, 12, 7).painted(patch["globe"]) + ring(0.48, 0.014, 16, 3).turned(x=90).painted(patch["amber"])
    return foot + rim + glass + band + planet.turned(x=14, z=18).moved(y=1.4)


def chair(patch: Patches, color: str, back_height: float) -> Shape:
    foot = lathe([(0.3, 0), (0.28, 0.04), (0.06, 0.1), (0.05, 0.36), (0.16, 0.38)], 8).painted(patch["plain"], STEEL)
    outline = [
        (-0.2, 0),
        (0.2, 0),
        (0.28, 0.45 * back_height),
        (0.17, back_height),
        (-0.17, back_height),
        (-0.28, 0.45 * back_height),
    ]
    pad = prism(outline, 0.08, 0.03).scaled((0.86, 0.88, 1)).moved(0, 0.05, 0.05).painted(patch["padding"], color)
    spine = block(0.12, 0.8 * back_height, 0.05, 0.015).moved(0, -0.03, -0.04).painted(patch["plain"], color)
    back = (prism(outline, 0.06, 0.015).painted(patch["matte"], PALE) + pad + spine).turned(x=-10).moved(0, 0.42, -0.26)
    seat = block(0.56, 0.06, 0.54, 0.02).moved(y=0.37).painted(patch["plain"], PALE)
    seat += cushion(0.5, 0.09, 0.5).moved(0, SEAT - 0.09, 0.02).painted(patch["padding"], color)
    return foot + back + seat


def chair_captain(patch: Patches) -> Shape:
    outline = [(-0.28, 0.36), (0.05, 0.36), (0.36, 0.66), (0.36, 0.73), (-0.28, 0.73)]
    arm = section(outline, 0.14, 0.02).painted(patch["plain"], PALE)
    arm += decal(patch["keys"], 0.3, 0.09).turned(x=-90, y=90).moved(0, 0.73, 0.16)
    headrest = cushion(0.34, 0.2, 0.14).turned(x=-10).moved(0, 1.2, -0.35).painted(patch["matte"], DARK)
    return chair(patch, ORANGE, 0.92) + arm.moved(0.35).paired() + headrest


def server_rack(patch: Patches) -> Shape:
    plinth = block(0.85, 0.12, 0.6).painted(patch["plain"], DARK)
    body = block(0.95, 2.05, 0.7, 0.05).moved(y=0.1).painted(patch["plain"], DECK) + plinth
    rails = block(0.09, 2.0, 0.12, 0.025).moved(0.42, 0.12, 0.34).paired().painted(patch["plain"], PALE)
    flanks = decal(patch["locker"], 0.56, 1.85).turned(y=90).moved(0.475, 1.12).paired()
    face = decal(patch["servers"], 0.74, 1.3).moved(y=1.38) + decal(patch["cupboard"], 0.74, 0.5).moved(y=0.44)
    return body + rails + flanks + face.moved(z=0.35)


def wall_screen(patch: Patches) -> Shape:
    chart = decal(patch["chart"], 1.76, 0.98).moved(z=0.16)
    casing = block(2.0, 1.2, 0.16, 0.04).moved(0, -0.6, 0.08).painted(patch["plain"], DECK) + chart
    clamps = block(0.12, 0.5, 0.2, 0.03).moved(0.98, -0.25, 0.1).paired().painted(patch["plain"], ORANGE)
    return (casing + clamps).moved(y=1.9)


def laptop(patch: Patches) -> Shape:
    keys = decal(patch["keys"], 0.42, 0.18).turned(x=-90).moved(0, 0.035, 0.02)
    base = block(0.48, 0.035, 0.34, 0.012).painted(patch["plain"], STEEL) + keys
    return base + monitor(patch, "screen", 0.8, 0.55).scaled(0.6).turned(x=-15).moved(0, 0.03, -0.15)


def lamp_floor(patch: Patches) -> Shape:
    foot = lathe([(0.28, 0), (0.26, 0.1), (0.12, 0.24), (0.12, 0.5), (0, 0.5)], 6)
    ends = foot + lathe([(0, 1.8), (0.12, 1.8), (0.16, 1.9), (0.1, 1.98), (0, 1.98)], 6)
    cage = rod((0.12, 0.4, 0), (0.12, 1.85, 0), 0.018).around(3).painted(patch["plain"], DECK)
    return ends.painted(patch["plain"], PALE) + cage + lathe([(0.085, 0.5), (0.085, 1.8)], 6).painted(patch["cyan"])


def build(kit: Kit, patch: Patches) -> None:
    kit.furnish("machine", "console_helm", console(patch), light="#40b8ff", light_strength=0.4, light_reach=1.2)
    kit.furnish("machine", "holo_projector", holo_projector(patch), light=CYAN, light_strength=0.5, light_reach=1.5)
    kit.furnish("machine", "server_rack", server_rack(patch))
    kit.furnish("seat", "chair_captain", chair_captain(patch))
    kit.furnish("seat", "chair_swivel", chair(patch, TEAL, 0.66))
    kit.furnish("hanging", "screen_wall", wall_screen(patch), light="#40b8ff", light_strength=0.4, light_reach=1.2)
    kit.furnish("item", "laptop", laptop(patch))
    kit.furnish("light", "lamp_floor", lamp_floor(patch), light="#a8e8ff", light_strength=0.75, light_reach=1.9)
