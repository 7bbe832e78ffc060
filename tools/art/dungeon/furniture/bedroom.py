"""A bedchamber: its beds, wardrobe and rugs. A bed's head is at its back."""

from art.dungeon.decor import GOLD
from art.dungeon.furniture.dining import panelled
from art.dungeon.furniture.pictures import DARK_OAK, LINEN, RED
from art.kit import Kit
from art.shapes import Patches, Shape, join, lathe
from art.solids import at_corners, ball, block, cushion, drum, prism

LENGTH = 2.2


def bedstead(patch: Patches, width: float, quilt: str, pillows: list[float]) -> Shape:
    half = width / 2

    def board(height: float) -> Shape:
        return prism(
            [
                (-half, 0.22),
                (half, 0.22),
                (half, height),
                (0.4 * half, height + 0.14),
                (-0.4 * half, height + 0.14),
                (-half, height),
            ],
            0.06,
        )

    wood = board(0.98).moved(z=-LENGTH / 2) + board(0.6).moved(z=LENGTH / 2)
    rails = block(width, 0.16, LENGTH).moved(y=0.2).painted(patch["timber"], DARK_OAK)
    mattress = cushion(width - 0.06, 0.22, LENGTH - 0.08).moved(y=0.32)
    linen = mattress + block(width + 0.07, 0.3, 0.22, 0.06).moved(0, 0.31, -0.36)
    linen += join(cushion(0.62, 0.16, 0.4).turned(x=16).moved(x, 0.53, -0.84) for x in pillows)
    cover = block(width + 0.04, 0.32, 1.44, 0.07).moved(0, 0.27, 0.33).painted(patch[quilt])
    return wood.painted(patch["wood"]) + rails + linen.painted(patch["cloth"], LINEN) + cover


def bed_single(patch: Patches) -> Shape:
    posts = join(
        block(0.1, y, 0.1).moved(0.55, 0, z) + ball(0.07).moved(0.55, y + 0.05, z)
        for y, z in ((1.08, -LENGTH / 2), (0.7, LENGTH / 2))
    )
    return bedstead(patch, 1.1, "blue_quilt", [0]) + posts.paired().painted(patch["timber"], DARK_OAK)


def bed_canopy(patch: Patches) -> Shape:
    """The canopy covers only its head, so that the bed is still seen from above."""
    post = lathe([(0.08, 0), (0.08, 0.7), (0.045, 0.8), (0.075, 1.0), (0.045, 2.2), (0, 2.32)], 5)
    rails = block(0.07, 0.09, LENGTH).moved(0.85, 2.08).paired() + block(1.7, 0.09, 0.07).moved(0, 2.08, LENGTH / 2)
    scallops = [(0.92 - 0.184 * index, 1.88 + 0.1 * (1 - index % 2)) for index in range(11)]
    valance = prism([(-0.92, 2.19), (0.92, 2.19), *scallops], 0.03).moved(z=-0.36)
    canopy = valance + block(1.83, 0.2, 0.8).moved(0, 2.0, -0.77)
    drape = (
        prism([(-1.06, 0.5), (-0.84, 0.5), (-0.92, 1.1), (-0.62, 1.5), (-0.4, 2.0), (-1.06, 2.0)], 0.07, 0.025)
        .turned(y=-90)
        .moved(0.86)
    )
    hangings = (canopy + drape.paired() + block(1.64, 1.1, 0.02).moved(0, 0.9, -1.15)).painted(patch["cloth"], RED)
    braid = block(1.86, 0.04, 0.85).moved(0, 2.1, -0.755).painted(patch["cloth"], GOLD)
    frame = (at_corners(post, 0.85, LENGTH / 2) + rails).painted(patch["timber"], DARK_OAK)
    return bedstead(patch, 1.7, "red_quilt", [-0.38, 0.38]) + frame + hangings + braid


def wardrobe(patch: Patches) -> Shape:
    trim = block(1.4, 0.16, 0.66, 0.025).moved(z=0.03) + block(1.46, 0.14, 0.7, 0.04).moved(0, 2.04, 0.05)
    door = panelled(patch, 0.58, 1.36).moved(0.3, 1.32, 0.3) + panelled(patch, 0.58, 0.4).moved(0.3, 0.41, 0.3)
    doors = door.paired()
    return (
        block(1.3, 2.0, 0.6).moved(y=0.1).painted(patch["boards"], DARK_OAK)
        + trim.painted(patch["timber"], DARK_OAK)
        + doors
    )


def build(kit: Kit, patch: Patches) -> None:
    kit.furnish("bed", "bed_single", bed_single(patch))
    kit.furnish("bed", "bed_canopy", bed_canopy(patch))
    kit.furnish("shelf", "wardrobe", wardrobe(patch))
    kit.furnish("rug", "rug_red", block(3.6, 0.02, 2.4).projected((-1.8, -1.2, 1.8, 1.2), "xz").painted(patch["rug"]))
    kit.furnish(
        "rug", "rug_round", drum(1.2, 0.02, 24).projected((-1.2, -1.2, 1.2, 1.2), "xz").painted(patch["round_rug"])
    )
