"""A library: its bookcases, desk and books."""

from art.dungeon.decor import GOLD
from art.dungeon.furniture.dining import TOP
from art.dungeon.furniture.pictures import BLUE, DARK_OAK, GREEN, LINEN, PLUM, RED, TAN
from art.dungeon.props import skull
from art.kit import Kit
from art.shapes import Patches, Shape, box, join, lathe, slab
from art.solids import at_corners, block, drum, prism

SPINE, SHELF = 0.075, 0.48  # a book's thickness, and the step from one shelf to the next


def books(patch: Patches, left: float, runs: list[tuple[int, int, float]]) -> Shape:
    """A row that starts at x = left. A run is a set of one height: (first of the picture's 16, how many, height)."""
    parts = []
    for first, count, height in runs:
        run = box(count * SPINE, height, 0.1 + height / 2).moved((first + count / 2) * SPINE)
        parts.append(run.projected((0, height, 16 * SPINE, 0)).moved(left - first * SPINE))
        left += count * SPINE
    return join(parts).painted(patch["spines"])


def case(patch: Patches, width: float, shelves: int) -> Shape:
    height = 0.16 + shelves * SHELF
    back = block(width, height, 0.03).moved(z=-0.195).painted(patch["boards"], "#847878")
    boards = join(block(width, 0.05, 0.38).moved(y=0.11 + SHELF * index) for index in range(1, shelves))
    frame = block(0.08, height, 0.43).moved(width / 2, 0, 0.004).paired() + block(width, 0.16, 0.4)
    cornice = block(width + 0.18, 0.11, 0.48, 0.03).moved(0, height - 0.04, 0.03)
    return back + (boards + cornice).painted(patch["timber"]) + frame.painted(patch["timber"], DARK_OAK)


def shelved(rows: list[Shape]) -> Shape:
    return join(row.moved(0, 0.16 + SHELF * index, 0.02) for index, row in enumerate(rows))


def bookcase(patch: Patches) -> Shape:
    rows = [
        books(patch, -0.75, [(0, 6, 0.38), (9, 5, 0.33), (3, 3, 0.37), (12, 4, 0.3), (7, 2, 0.35)]),
        books(patch, -0.75, [(8, 4, 0.3), (2, 5, 0.35), (13, 3, 0.28)]) + book_stack(patch).scaled(0.9).moved(0.48),
        skull(patch).scaled(0.85).moved(-0.55) + books(patch, -0.3, [(5, 3, 0.34), (10, 6, 0.29), (0, 5, 0.36)]),
        books(patch, -0.75, [(11, 5, 0.33), (4, 4, 0.27), (1, 6, 0.32)])
        + books(patch, 0, [(9, 1, 0.32)]).turned(z=22).moved(0.5),
    ]
    return case(patch, 1.6, 4) + shelved(rows)


def bookcase_low(patch: Patches) -> Shape:
    rows = [
        books(patch, -0.6, [(4, 5, 0.36), (12, 4, 0.31), (0, 3, 0.37), (8, 4, 0.33)]),
        books(patch, -0.6, [(10, 4, 0.28), (1, 4, 0.34)]) + potions(patch).moved(0.32),
    ]
    return case(patch, 1.3, 2) + shelved(rows)


def desk(patch: Patches) -> Shape:
    leg = lathe([(0.04, 0), (0.075, 0.4), (0.045, 0.5), (0.075, 0.6)], 6)
    frame = at_corners(leg, 0.7, 0.3) + block(1.54, 0.24, 0.72).moved(y=0.59)
    knob = slab(0.09, 0.04, 0.06, 0.012).painted(patch["plain"], GOLD)
    drawer = slab(0.46, 0.17, 0.03, 0.015).boxed().painted(patch["timber"]) + knob
    top = block(1.68, 0.07, 0.84, 0.02).moved(y=TOP - 0.07).painted(patch["boards"])
    return top + frame.painted(patch["timber"], DARK_OAK) + join(drawer.moved(x, 0.71, 0.36) for x in (-0.5, 0, 0.5))


def book_stack(patch: Patches) -> Shape:
    def book(color: str) -> Shape:
        cover = [
            (0.13, 0),
            (0.13, 0.014),
            (-0.115, 0.014),
            (-0.115, 0.061),
            (0.13, 0.061),
            (0.13, 0.075),
            (-0.13, 0.075),
            (-0.13, 0),
        ]
        pages = box(0.23, 0.05, 0.315).moved(y=0.012).painted(patch["matte"], LINEN)
        return prism(cover, 0.34).painted(patch["matte"], color) + pages

    stack = ((RED, 1.1, 86), (BLUE, 1, 104), (TAN, 0.88, 70))
    return join(
        book(color).scaled((size, 1, size)).turned(y=yaw).moved(y=0.075 * index)
        for index, (color, size, yaw) in enumerate(stack)
    )


def book_open(patch: Patches) -> Shape:
    leaves = prism([(0, 0.015), (0.23, 0.015), (0.21, 0.045), (0.06, 0.065), (0, 0.04)], 0.32).paired()
    leaves = leaves.projected((-0.23, -0.16, 0.23, 0.16), "xz").painted(patch["pages"])
    ink = lathe([(0.045, 0), (0.04, 0.05), (0.02, 0.07), (0, 0.07)], 6).painted(patch["matte"], "#343850")
    quill = (
        prism([(0, 0), (0.03, 0.12), (0.02, 0.22), (-0.01, 0.28), (-0.022, 0.14)], 0.006).turned(z=-16).moved(y=0.05)
    )
    return (
        block(0.5, 0.018, 0.35).painted(patch["plain"], PLUM)
        + leaves
        + (ink + quill.painted(patch["matte"])).moved(0.33, 0, -0.08)
    )


def potions(patch: Patches) -> Shape:
    flask = lathe([(0.04, 0), (0.075, 0.06), (0.06, 0.12), (0.02, 0.16), (0.024, 0.21)], 6, smooth=True)
    cork = drum(0.022, 0.04, 4).moved(y=0.2).painted(patch["timber"])
    kinds = (("#e04060", (1, 1, 1), -0.13, 0.02), ("#48b8f0", (0.7, 1.35, 0.7), 0, -0.05), (GREEN, 0.8, 0.11, 0.04))
    return join(
        (flask.painted(patch["matte"], color) + cork).scaled(size).moved(x, 0, z) for color, size, x, z in kinds
    )


def build(kit: Kit, patch: Patches) -> None:
    kit.furnish("shelf", "bookcase", bookcase(patch))
    kit.furnish("shelf", "bookcase_low", bookcase_low(patch))
    kit.furnish("desk", "desk", desk(patch))
    kit.furnish("item", "book_stack", book_stack(patch))
    kit.furnish("item", "book_open", book_open(patch))
    kit.furnish("item", "potions", potions(patch))
