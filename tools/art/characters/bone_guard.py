"""A skeleton with a horned helmet, a sword and a shield. It faces +z, so its left is +x."""

import numpy as np
from numpy.random import RandomState

from art import paint
from art.kit import Kit
from art.puppets import Joint
from art.shapes import Patches, Shape, disc, join, lathe, sheet, sphere
from art.solids import ball, block, both_sides, cushion, prism, ring, rod, tube

HIP, KNEE, WAIST, NECK = (0.11, 0.84, 0), (0.12, 0.47, 0.01), (0, 0.92, -0.02), (0, 1.42, 0)
SHOULDER, ELBOW, HAND = (0.27, 1.33, 0), (0.3, 1.07, 0), (0.3, 0.8, 0)
SKULL = np.array([0, 1.62, 0.02])
HOLLOW, BRASS, LEATHER = "#16121c", "#e8b45a", "#6a4630"


def patches(kit: Kit, rng: RandomState) -> Patches:
    size = (128, 128)
    x, y = paint.pixels(size)
    bone = paint.ramp(0.6 + 0.13 * paint.clouds(rng, size, 14), ["#a8946c", "#e2d6b4", "#f8f2dc"])
    iron = paint.shade(paint.fill(size, "#8994a6"), 0.1 * paint.facets(rng, size, 30))
    iron = paint.mix(iron, "#9a5a34", 0.8 * paint.step(0.7, 1.4, paint.clouds(rng, size, 9)))
    cloth = paint.shade(paint.gradient(size, ["#b42e2a", "#6c1820"]), 0.1 * paint.noise(rng, size, (24, 3)))
    wood = paint.shade(paint.fill(size, "#8a5c36"), 0.1 * paint.noise(rng, size, (20, 1)))
    wood = paint.mix(wood, "#a82a26", ((x < 64) == (y < 64)) * paint.step(-1.5, -1, paint.clouds(rng, size, 5)))
    wood = paint.emboss(paint.mix(wood, "#2a1a12", x % 21.3 < 1.6), 1.5 * (x % 21.3 > 2))
    pictures = {"bone": bone, "iron": iron, "cloth": cloth, "wood": wood, "plain": paint.fill(size, "white")}
    patch = kit.atlas("bone_guard", (256, 384), pictures)
    return patch | kit.atlas("ember", (64, 64), {"ember": paint.gradient((64, 64), ["#ffe88a", "#ff7a1e"])}, glows=True)


def long_bone(start: tuple[float, ...], end: tuple[float, ...], radius: float) -> Shape:
    """Slim in the middle, and knobbed at both ends."""
    fractions = np.array([0.02, 0.1, 0.26, 0.5, 0.74, 0.9, 0.98])[:, None]
    return tube(start + fractions * np.subtract(end, start), radius * np.array([1.1, 1.6, 1, 0.85, 1, 1.55, 1.1]), 6)


def head(patch: Patches) -> Shape:
    cranium = sphere(0.165, 10, 7).scaled((1, 0.98, 1.04))
    cheeks = cushion(0.09, 0.065, 0.12).turned(y=-20, z=14).moved(0.088, -0.115, 0.1).paired()
    muzzle = cushion(0.15, 0.09, 0.14).moved(0, -0.15, 0.1)
    brow = block(0.125, 0.034, 0.06, 0.012).turned(z=20, y=22).moved(0.072, 0.022, 0.148).paired()
    socket = sphere(0.053, 8, 4).scaled((1.05, 0.95, 0.45)).turned(y=24).moved(0.068, -0.015, 0.147).paired()
    nose = prism([(-0.023, 0), (0.023, 0), (0, 0.052)], 0.02).moved(0, -0.1, 0.167)
    eyes = ball(0.02).moved(0.068, -0.012, 0.167).paired()
    bones = (cranium + cheeks + muzzle + brow + teeth(-0.178)).painted(patch["bone"])
    face = bones + (socket + nose).painted(patch["plain"], HOLLOW) + eyes.painted(patch["ember"])
    return (face + helmet(patch)).moved(*SKULL)


def teeth(y: float) -> Shape:
    return join(
        block(0.021, 0.034, 0.018).moved(0, y, 0.075).turned(y=yaw).moved(z=0.085) for yaw in range(-50, 51, 20)
    )


def helmet(patch: Patches) -> Shape:
    dome = lathe([(0.182, 0), (0.172, 0.06), (0.125, 0.125), (0.05, 0.16), (0, 0.165)], 10, smooth=True)
    band = lathe([(0.17, -0.012), (0.196, -0.012), (0.196, 0.028), (0.17, 0.034)], 10)
    studs = ball(0.013).moved(0, 0.008, 0.19).around(10) + lathe([(0.03, 0.155), (0, 0.225)], 5)
    curve = [(0.15, 0.06, 0), (0.235, 0.075, 0.01), (0.295, 0.13, 0.03), (0.31, 0.2, 0.06), (0.285, 0.265, 0.09)]
    horns = tube(curve, [0.05, 0.046, 0.036, 0.022, 0.003], 6).grounded(0.35).paired()
    worn = dome.painted(patch["iron"]) + band.painted(patch["iron"], "#a0a0a8") + horns.painted(patch["bone"])
    return (worn + studs.painted(patch["plain"], BRASS)).turned(x=-12).moved(0, 0.05, -0.005)


def jaw(patch: Patches) -> Shape:
    half = [(0.105, -0.11, 0), (0.095, -0.2, 0.04), (0.06, -0.228, 0.125), (0, -0.235, 0.155)]
    bow = tube([*half, *((-x, y, z) for x, y, z in half[-2::-1])], 0.025, 5)
    throat = ball(0.07).moved(0, -0.17, 0.06).painted(patch["plain"], HOLLOW)
    return ((bow + teeth(-0.222).moved(z=-0.004)).painted(patch["bone"]) + throat).moved(*SKULL)


def chest(patch: Patches) -> Shape:
    def rib(y: float, width: float, reach: float) -> Shape:
        angles = np.radians(np.linspace(0, reach, 7))
        return tube(np.c_[width * np.sin(angles), y - 0.022 * angles, 0.02 - 0.7 * width * np.cos(angles)], 0.019, 4)

    ribs = join(rib(*each) for each in ((1.33, 0.17, 172), (1.265, 0.195, 172), (1.2, 0.19, 165), (1.135, 0.16, 135)))
    spine = join(cushion(0.07, 0.05, 0.07).moved(0, y, -0.05) for y in np.arange(0.92, 1.5, 0.058))
    breastbone = block(0.05, 0.17, 0.03, 0.01).moved(0, 1.13, 0.15)
    bones = (ribs + rod((0.02, 1.33, 0.12), SHOULDER, 0.02, 5)).paired() + spine + breastbone
    hollow = sphere(0.13, 7, 4).scaled((1.15, 0.95, 0.7)).moved(0, 1.22, 0.02).painted(patch["plain"], HOLLOW)
    scarf = ring(0.115, 0.04, 8, 5).turned(x=104).scaled((1.15, 1, 1)).moved(0, 1.38, 0)
    cape = rag(0.3, 0.5, 0.68, 7).turned(x=-7).turned(y=180).moved(0, 1.39, -0.115)
    return bones.painted(patch["bone"]) + hollow + (scarf + cape).painted(patch["cloth"])


def rag(top: float, bottom: float, length: float, strips: int) -> Shape:
    """It hangs from the origin in folds, and ends in tatters."""
    across, odd = np.linspace(-0.5, 0.5, strips), np.arange(strips) % 2
    rows = [
        np.c_[across * (top + (bottom - top) * down), -length * down * (1 - 0.22 * down * (1 - odd)), 0.03 * down * odd]
        for down in (1, 0.6, 0)
    ]
    return both_sides(sheet(rows), 0.55)


def hips(patch: Patches) -> Shape:
    pelvis = cushion(0.14, 0.15, 0.13).turned(z=-22).moved(0.06, 0.81, -0.01).paired().painted(patch["bone"])
    belt = lathe([(0.15, 0), (0.175, 0), (0.17, 0.06), (0.14, 0.06)], 8).scaled((1.05, 1, 0.68)).moved(y=0.845)
    buckle = block(0.075, 0.08, 0.025, 0.01).moved(0, 0.835, 0.115).painted(patch["plain"], BRASS)
    apron = rag(0.17, 0.15, 0.33, 5).turned(x=-8).moved(0, 0.85, 0.105).around(2).painted(patch["cloth"])
    return pelvis + belt.painted(patch["bone"], LEATHER) + buckle + apron


def upper_arm(patch: Patches) -> Shape:
    plate = lathe([(0.09, 0.005), (0.115, 0), (0.1, 0.05), (0.055, 0.09), (0, 0.1)], 8).painted(patch["iron"])
    spike = lathe([(0.026, 0.09), (0, 0.17)], 5).painted(patch["plain"], BRASS)
    return long_bone(SHOULDER, ELBOW, 0.029).painted(patch["bone"]) + (plate + spike).turned(z=-32).moved(*SHOULDER)


def forearm(patch: Patches) -> Shape:
    x, y, _ = HAND
    fingers = join(cushion(0.085, 0.075, 0.026).moved(x, y - 0.045, z) for z in (-0.04, -0.013, 0.014, 0.041))
    bracer = lathe([(0, 0), (0.042, 0), (0.054, 0.11), (0, 0.11)], 7).moved(x, y + 0.04)
    return (long_bone(ELBOW, HAND, 0.026) + fingers).painted(patch["bone"]) + bracer.painted(patch["bone"], LEATHER)


def shin(patch: Patches) -> Shape:
    x = KNEE[0]
    bones = long_bone(KNEE, (x, 0.1, 0), 0.03) + ball(0.05).moved(*KNEE).moved(z=0.015)
    boot = lathe([(0.058, 0.06), (0.052, 0.17), (0.078, 0.2), (0.074, 0.25), (0, 0.22)], 7).moved(x)
    foot = cushion(0.125, 0.095, 0.26).moved(x, 0, 0.05)
    toe = cushion(0.132, 0.085, 0.1).moved(x, 0, 0.14).painted(patch["iron"])
    return bones.painted(patch["bone"]) + (boot + foot).painted(patch["bone"], LEATHER) + toe


def sword(patch: Patches) -> Shape:
    notch = [(0.052, 0.36), (0.03, 0.385), (0.054, 0.41)]
    blade = prism([(-0.042, 0.08), (0.042, 0.08), *notch, (0.06, 0.6), (0, 0.73), (-0.06, 0.6)], 0.03, 0.013)
    hilt = block(0.22, 0.036, 0.05, 0.012).moved(y=0.06) + ball(0.034).moved(y=-0.1)
    grip = rod((0, -0.09, 0), (0, 0.07, 0), 0.02, 6).painted(patch["bone"], LEATHER)
    return (blade.painted(patch["iron"]) + hilt.painted(patch["plain"], BRASS) + grip).turned(y=55).turned(x=90)


def shield(patch: Patches) -> Shape:
    boards = disc(0.24, 12).moved(y=0.02).painted(patch["wood"])
    rim = lathe([(0.225, -0.015), (0.26, -0.015), (0.26, 0.025), (0.225, 0.035), (0.225, 0.02)], 12)
    boss = lathe([(0.075, 0.02), (0.062, 0.06), (0.03, 0.082), (0, 0.088)], 8, smooth=True)
    studs = ball(0.013).moved(0, 0.032, 0.234).around(6).painted(patch["plain"], BRASS)
    return (both_sides(boards, 0.5) + (rim + boss).painted(patch["iron"]) + studs).turned(x=180).moved(y=-0.065)


def joints(patch: Patches) -> list[Joint]:
    left = [
        Joint("upper_arm.L", "chest", SHOULDER, upper_arm(patch)),
        Joint("forearm.L", "upper_arm.L", ELBOW, forearm(patch)),
        Joint("thigh.L", "hips", HIP, long_bone(HIP, KNEE, 0.034).painted(patch["bone"])),
        Joint("shin.L", "thigh.L", KNEE, shin(patch)),
    ]
    right = [
        Joint(name.replace(".L", ".R"), str(parent).replace(".L", ".R"), (-x, y, z), shape.mirrored())
        for name, parent, (x, y, z), shape in left
    ]
    right_hand = (-HAND[0], *HAND[1:])
    whole = [
        Joint("hips", None, (0, HIP[1], 0), hips(patch)),
        Joint("chest", "hips", WAIST, chest(patch)),
        Joint("head", "chest", NECK, head(patch)),
        Joint("jaw", "head", (0, 1.51, 0.02), jaw(patch)),
        *left,
        *right,
        Joint("sword", "forearm.R", right_hand, sword(patch).moved(*right_hand)),
        Joint("shield", "forearm.L", HAND, shield(patch).moved(*HAND)),
    ]
    # The shield is modelled facing the ground, so `toplit` would darken its front.
    return [joint if joint.name == "shield" else joint._replace(shape=joint.shape.toplit()) for joint in whole]
