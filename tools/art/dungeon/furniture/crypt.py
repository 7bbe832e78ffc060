"""A crypt: its tombs, altar and pillars. A grave's head is at its back."""

from art.dungeon import props
from art.dungeon.beams import BEAM, BOLSTER, DROP
from art.dungeon.building import HEIGHT
from art.dungeon.decor import GOLD
from art.dungeon.furniture.armoury import knight, sword
from art.dungeon.furniture.pictures import DARK_OAK, IRON, LINEN, STONE
from art.kit import Kit
from art.shapes import Patches, Shape, box, card, join, lathe, sphere
from art.solids import block, prism, ring


def tomb_chest(patch: Patches, width: float, height: float, depth: float) -> Shape:
    """Arcaded on every side, under a flat slab."""

    def side(length: float, out: float, arches: int) -> Shape:
        face = card(length, height - 0.3).projected((-length / 2, height - 0.3, length * (5 / arches - 0.5), 0))
        return face.moved(0, 0.16, out / 2).around(2)

    sides = side(width, depth, round(width * 2.3)) + side(depth, width, round(depth * 2.3)).turned(y=90)
    base = block(width + 0.2, 0.17, depth + 0.2, 0.04)
    slabs = base + block(width + 0.16, 0.15, depth + 0.16, 0.04).moved(y=height - 0.15)
    return sides.painted(patch["arcade"], STONE) + slabs.painted(patch["plain"], STONE)


def sarcophagus(patch: Patches) -> Shape:
    lid = prism([(-0.42, 0), (0.42, 0), (0.26, 0.14), (-0.26, 0.14)], 1.95, 0.03).boxed().moved(y=0.84)
    relief = sword(patch["plain"], "#f0ece0", GOLD).scaled(1.3).turned(x=-90).moved(0, 0.99, 0.8)
    return tomb_chest(patch, 0.9, 0.85, 2.1) + lid.painted(patch["plain"], STONE) + relief


def coffin(patch: Patches) -> Shape:
    outline = [(-0.22, -1), (0.22, -1), (0.4, 0.45), (0.24, 1), (-0.24, 1), (-0.4, 0.45)]
    body = prism(outline, 0.4).turned(x=-90).moved(y=0.2).boxed().painted(patch["boards"], DARK_OAK)
    lid = prism(outline, 0.12, 0.04).scaled((1.1, 1.04, 1)).turned(x=-90).moved(y=0.43).painted(patch["boards"])
    bars = block(0.07, 0.02, 0.8).moved(0, 0.49, -0.25) + block(0.38, 0.024, 0.07).moved(0, 0.49, -0.42)
    cross = bars.painted(patch["plain"], GOLD)
    handles = join(ring(0.07, 0.014, 6, 3).turned(y=83).moved(x, 0.22, z) for x, z in ((0.385, -0.22), (0.29, 0.55)))
    return body + lid + cross + handles.paired().painted(patch["matte"], IRON)


def altar(patch: Patches) -> Shape:
    cloth = box(0.6, 0.55, 0.94).moved(y=0.46).painted(patch["red_quilt"])
    sun = (
        ring(0.2, 0.035, 10).moved(y=0.5)
        + block(0.06, 0.82, 0.06)
        + block(0.6, 0.06, 0.056).moved(y=0.47)
        + lathe([(0.15, 0), (0.04, 0.1)], 6)
    )
    bowl = lathe([(0.06, 0), (0.15, 0.1), (0.12, 0.1), (0, 0.04)], 7).moved(0.6, 1.0)
    return (
        tomb_chest(patch, 1.7, 1.0, 0.75)
        + cloth
        + (sun.moved(0, 1.01, -0.2) + bowl.paired()).painted(patch["matte"], GOLD)
    )


def statue_knight(patch: Patches) -> Shape:
    figure = knight(patch["matte"], "#acaca6", "#8c8e8c", "#9c9c96").scaled(1.05)
    return tomb_chest(patch, 0.8, 0.7, 0.8) + figure.moved(y=0.7)


def pillar(patch: Patches) -> Shape:
    """Its capital bears the ceiling's bolsters, and a post runs on through them to the height of the walls."""
    top = HEIGHT - DROP - BOLSTER
    end = block(0.86, 0.26, 0.86, 0.04) + lathe([(0.42, 0.26), (0.43, 0.36), (0.32, 0.5)], 8)
    ends = end + end.mirrored("y").moved(y=top) + block(BEAM, HEIGHT - top, BEAM).moved(y=top)
    shaft = lathe([(0.33, 0.48), (0.31, top - 0.48)], 8)
    return ends.painted(patch["plain"], "#b0b0a8") + shaft.painted(patch["shaft"])


def skull(patch: Patches) -> Shape:
    """The prop's face is cast right through its head, so the back is covered."""
    back = sphere(0.145, 7, 4).scaled((1, 1, 0.9)).moved(0, 0.15, -0.045).painted(patch["matte"], "#e8dec0")
    return props.skull(patch) + back


def skulls(patch: Patches) -> Shape:
    bone = (
        lathe([(0, -0.24), (0.045, -0.2), (0.02, -0.14), (0.02, 0.14), (0.045, 0.2), (0, 0.24)], 4)
        .turned(z=90)
        .moved(y=0.035)
    )
    heads = skull(patch).turned(y=-20).moved(-0.13) + skull(patch).scaled(0.85).turned(y=30).moved(0.14, 0, 0.02)
    bones = bone.turned(y=14).moved(z=0.22) + bone.turned(y=-24).moved(0.02, 0.02, 0.24)
    return heads + bones.painted(patch["matte"], LINEN)


def build(kit: Kit, patch: Patches) -> None:
    kit.furnish("grave", "sarcophagus", sarcophagus(patch))
    kit.furnish("grave", "coffin", coffin(patch))
    kit.furnish("statue", "altar_stone", altar(patch))
    kit.furnish("statue", "statue_knight", statue_knight(patch))
    kit.furnish("pillar", "pillar", pillar(patch))
    kit.furnish("item", "skulls", skulls(patch))
