"""What makes panelled walls a town: roofs and chimneys on them, windmills, and gardens between the houses."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from scene3d.color import RGB
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.shape import Floats
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.kit import (
    LOWEST_ROCK,
    LOWEST_ROOF,
    LOWEST_TREE,
    ROUGHLY,
    Kit,
    alike,
    clash,
    first_of_each_style,
    no_wider_than,
    rgb,
    scenery_sized,
    sharing_a_chance,
)
from scene3d.themes.kits.choosing.materials import leaf_color, wood_color

GARDENS, MILLS, TOWERS = "gardens", "mills", "towers"  # their styles
CHIMNEYS = 0.3  # of the ridged roofs
CORNER_TOWERS = 0.25  # of the corners
GARDEN_RHYTHM = 5  # cells of wall
WIDEST_IN_A_GARDEN = 0.8  # cells
GARDEN_WALL_SHADE = 0.9  # of the rocks' colour
GARDEN_WALL, TURF = (1.0, 0.62, 1.0), (0.86, 0.04, 0.86)  # scales: of a whole wall cell, and of a cube
SHRUB = 1.3, 1.5, 1.3  # its scale
EVEN = 0.02  # of its height: between a roof and its mirror image


def choose_gardens(kit: Kit, wall: Entry, cell: float, lawn: RGB | None) -> list[Entry]:
    """Raised beds with trees and shrubs, which part a town's houses from each other."""
    trees = scenery_sized(kit, "tree", LOWEST_TREE, cell)
    if not (trees and lawn):
        return []
    plants = sharing_a_chance(kit, trees, 1.0, on="wall", style=GARDENS, rotate="free")
    rocks, leaves = scenery_sized(kit, "rock", LOWEST_ROCK, cell), leaf_color(kit) or lawn
    stone = rgb(GARDEN_WALL_SHADE * (rocks[0].measured if rocks else kit.measure(wall)).color_from())
    return [
        Entry("wall", color=stone, pattern="masonry", style=GARDENS, every=GARDEN_RHYTHM, scale=GARDEN_WALL),
        Entry("scenery", color=lawn, style=GARDENS, on="tier", chance=1.0, scale=TURF),
        Entry("scenery", color=leaves, style=GARDENS, on="verge", chance=1.0, scale=SHRUB),
        *no_wider_than(kit, plants, WIDEST_IN_A_GARDEN * cell),
    ]


def on_stone_ground_floors(kit: Kit, walls: list[Entry], fronts: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Without the styles of wall that have the colour of the kit's wood. Carts and stalls would be lost before them."""
    wood = wood_color(kit)
    plain = first_of_each_style(walls)
    wooden = {style for style, wall in plain.items() if wood and not clash(kit.measure(wall).color_from(), wood, 2)}
    if not wooden or "" in wooden:
        return walls, fronts
    return [wall for wall in walls if not wall.style], [front for front in fronts if not front.style]


def whole_roofs(kit: Kit, cell: float) -> list[Piece]:
    """Those that cover a cell by themselves. With panels for walls, they make houses."""
    roofs = [
        piece for piece in scenery_sized(kit, "roof", LOWEST_ROOF, cell) if alike(piece.measured.depth, cell, ROUGHLY)
    ]
    roofs = [piece for piece in roofs if kit.is_outdoors and not piece.tags & {"tower", "special"}]
    return [piece for piece in roofs if _is_symmetric(piece, np.flipud) and _is_symmetric(piece, np.fliplr)]


def _is_symmetric(roof: Piece, change: Callable[[Floats], Floats]) -> bool:
    """Whether its heights stay the same when they are mirrored or rotated by `change`."""
    top = np.nan_to_num(roof.measured.top)
    return bool(np.abs(top - change(top)).mean() < EVEN * roof.measured.height)


def _is_pointed(roof: Piece) -> bool:
    return _is_symmetric(roof, np.rot90)


def choose_roofs(kit: Kit, roofs: Sequence[Piece]) -> list[Entry]:
    """Their ridges run along the walls."""
    ridges = [piece for piece in roofs if not _is_pointed(piece)] or roofs
    entries = []
    for piece in ridges:
        top = np.nan_to_num(piece.measured.top)
        front = "east" if top[[0, -1]].mean() > top[:, [0, -1]].mean() else "south"
        entries += sharing_a_chance(kit, [piece], 1 / len(ridges), on="wall", rotate="facing", front=front)
    chimneys = [piece for piece in kit.of_kind("attachment") if "chimney" in piece.tags and "storey" not in piece.tags]
    return entries + sharing_a_chance(kit, chimneys[:1], CHIMNEYS, on="roof")


def choose_corner_towers(kit: Kit, roofs: Sequence[Piece], upper_floors: Sequence[Entry]) -> list[Entry]:
    """Pointed roofs stand a storey above the houses. Level with them, they would leave a notch beside each ridge."""
    points = list(filter(_is_pointed, roofs))
    if not (points and upper_floors):
        return []
    storey = replace(upper_floors[-1], on="storey", chance=1.0, style=TOWERS)
    return [*sharing_a_chance(kit, points, CORNER_TOWERS, on="corner", style=TOWERS), storey]


def choose_mills(kit: Kit, roofs: Sequence[Piece], upper_floors: Sequence[Entry]) -> list[Entry]:
    """Towers of house fronts under the highest pointed roof, for a kit that has sails and no mill."""
    sails = [piece for piece in kit.of_kind("attachment") if "sails" in piece.tags]
    points = list(filter(_is_pointed, roofs))
    if not (sails and points and upper_floors):
        return []
    spire = max(points, key=lambda piece: piece.measured.height)
    return [
        kit.entry("scenery", spire, on="landmark", chance=1.0, style=MILLS, rotate="none"),
        kit.entry("scenery", sails[0], on="front", chance=1.0, style=MILLS),
        replace(upper_floors[0], on="storey", chance=1.0, style=MILLS),
    ]
