"""A laboratory: its tanks and instruments."""

from art.kit import Kit
from art.shapes import Patches, Shape, join, lathe, sheet
from art.solids import arc, block, drum, prism, rod, section, tube
from art.station.furniture.pictures import PALE, decal
from art.station.plating import DARK, DECK, ORANGE, STEEL


def tank(patch: Patches) -> Shape:
    lid = lathe([(0, 1.95), (0.52, 1.95), (0.56, 2.14), (0.3, 2.3), (0, 2.3)], 12)
    ends = lathe([(0.62, 0), (0.62, 0.36), (0.52, 0.55), (0.44, 0.55)], 12) + lid
    half = arc(0.45, 180, 0, 6)
    glass = sheet([[(x, y, z) for x, z, _ in half] for y in (0.55, 1.95)]).around(2).painted(patch["specimen"])
    struts = block(0.07, 1.45, 0.12).moved(0.48, 0.52).paired().painted(patch["plain"], DECK)
    hose = (
        tube([(0.2, 2.26, 0), (0.45, 2.38, 0), (0.66, 2.2, 0), (0.66, 0.5, 0), (0.56, 0.3, 0)], 0.045)
        .paired()
        .painted(patch["matte"], ORANGE)
    )
    return (
        ends.painted(patch["plain"], PALE) + glass + struts + hose + decal(patch["keys"], 0.3, 0.12).moved(0, 0.22, 0.6)
    )


def pod(patch: Patches) -> Shape:
    outline = [(-0.32, 0), (0.32, 0), (0.52, 0.5), (0.52, 1.85), (0.3, 2.2), (-0.3, 2.2), (-0.52, 1.85), (-0.52, 0.5)]
    seal = prism(outline, 0.1, 0.03).scaled((0.82, 0.88, 1)).moved(0, 0.14, 0.26).painted(patch["plain"], DECK)
    glass = (
        prism(outline, 0.2, 0.09)
        .scaled((0.7, 0.8, 1))
        .moved(0, 0.23, 0.3)
        .projected((-0.36, 2.0, 0.36, 0.22))
        .painted(patch["sleeper"])
    )
    clamps = (
        join(block(0.14, 0.22, 0.34, 0.03).moved(0.5, y, 0.14) for y in (0.62, 1.5))
        .paired()
        .painted(patch["plain"], ORANGE)
    )
    capsule = (
        (prism(outline, 0.5, 0.08).painted(patch["matte"], PALE) + seal + glass + clamps)
        .turned(x=-10)
        .moved(0, 0.16, 0.16)
    )
    side = [(-0.52, 0), (0.52, 0), (0.48, 0.2), (-0.1, 0.24), (-0.3, 1.9), (-0.52, 1.9)]
    stand = section(side, 0.86, 0.03).painted(patch["plain"], DECK)
    return capsule + stand


def microscope(patch: Patches) -> Shape:
    arm = tube([(0, 0.03, -0.09), (0, 0.2, -0.12), (0, 0.32, -0.06), (0, 0.34, 0.02)], 0.03, 4)
    barrel = tube(
        [(0, 0.19, 0.06), (0, 0.24, 0.05), (0, 0.38, 0), (0, 0.39, 0), (0, 0.48, -0.035)],
        (0.015, 0.04, 0.04, 0.022, 0.026),
        6,
    )
    dark = barrel + block(0.16, 0.02, 0.18).moved(0, 0.12, 0.01)
    knobs = rod((-0.06, 0.2, -0.115), (0.06, 0.2, -0.115), 0.03, 6).painted(patch["matte"], ORANGE)
    slide = decal(patch["green"], 0.07, 0.07).turned(x=-90).moved(0, 0.14, 0.05)
    return (
        (block(0.22, 0.05, 0.28, 0.018) + arm).painted(patch["matte"], PALE)
        + dark.painted(patch["matte"], DECK)
        + knobs
        + slide
    )


def flasks(patch: Patches) -> Shape:
    neck = lathe([(0.055, 0.1), (0.025, 0.17), (0.03, 0.26), (0, 0.26)], 7).painted(patch["matte"], "#c8e8f8")
    flask = lathe([(0.09, 0), (0.095, 0.02), (0.055, 0.1)], 7).painted(patch["green"]) + neck
    vials = join(
        drum(0.02, 0.16, 5).moved(x, 0.02).painted(patch[color])
        + drum(0.024, 0.03, 5).moved(x, 0.18).painted(patch["matte"], DARK)
        for color, x in (("pink", -0.07), ("amber", 0), ("cyan", 0.07))
    )
    rack = block(0.24, 0.07, 0.08).painted(patch["plain"], STEEL)
    return flask.moved(-0.14, 0, 0.04) + (rack + vials).moved(0.1, 0, -0.03)


def build(kit: Kit, patch: Patches) -> None:
    kit.furnish("machine", "tank_specimen", tank(patch), light="#40ff98", light_strength=0.45, light_reach=1.4)
    kit.furnish("machine", "pod_cryo", pod(patch), light="#80d8ff", light_strength=0.35, light_reach=1.1)
    kit.furnish("item", "microscope", microscope(patch))
    kit.furnish("item", "flasks", flasks(patch))
