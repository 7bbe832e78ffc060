"""Which plain supplies a kit gets, and in which of its colours. Many kits have a castle, and nothing to put in it."""

import numpy as np

from scene3d.color import parse_color
from scene3d.themes.entry import Entry
from scene3d.themes.kits.choosing.kit import Kit, rgb
from scene3d.themes.kits.choosing.materials import cloth_color, leaf_color, wood_color
from scene3d.themes.kits.vocabulary import words_of
from scene3d.themes.supplies import SUPPLIES, Supplies

KERB = 0.76, 0.76, 0.79  # sRGB
METAL_SHADE, DARK_METAL = 0.5, 0.3  # the mean of its channels


def choose_supplies(kit: Kit, wall: Entry) -> Supplies:
    groups = _olden_groups(kit, wall) if kit.genre.supplies is None else list(kit.genre.supplies)
    if has_streets := kit.is_building(wall) and not kit.genre.is_futuristic:
        groups.append("streets")
    has_soldiers = any("arms" in piece.tags or piece.kind == "weapon" for piece in kit.catalogue.pieces)
    names = [name for name, supply in SUPPLIES.items() if supply.group in groups and _lacks(kit, name)]
    names = [name for name in names if has_soldiers or not SUPPLIES[name].is_for_soldiers]
    pillars = [] if kit.is_outdoors else kit.of_kind("pillar")
    stone = (pillars[0].measured if pillars else kit.measure(wall)).color_from()
    stone = np.array(KERB) if has_streets else stone
    wood = wood_color(kit)
    coins = [piece for piece in kit.of_kind("treasure", "coin") if "sack" not in piece.tags]
    gold = rgb(coins[0].measured.color_from()) if coins else None
    return Supplies(
        tuple(names),
        wood=wood or Supplies().wood,
        metal=rgb(stone + (DARK_METAL if kit.genre.is_futuristic else METAL_SHADE) - stone.mean()),
        stone=rgb(stone),
        gold=gold or Supplies().gold,
        cloth=(wood if kit.genre.is_futuristic else cloth_color(kit)) or Supplies().cloth,  # a ship's markings
        leaf=leaf_color(kit) or Supplies().leaf,
        glow=parse_color(kit.genre.glow, "glow"),
        mat=parse_color(kit.genre.mat, "mat"),
        trim=gold if gold and kit.genre.supplies is None else parse_color(kit.genre.mat_border, "trim"),
    )


def _olden_groups(kit: Kit, wall: Entry) -> list[str]:
    """A kit from the days of barrels gets them all only if its walls are built, and it has no container at all."""
    is_built = kit.is_built_wall(wall)
    is_empty = is_built and not kit.of_kind("container")
    has_wall_shelves = any("shelving" in piece.tags for piece in kit.of_kind("hanging"))
    has_bare_walls = is_built and not kit.is_outdoors and not has_wall_shelves
    groups = {
        "olden": is_empty,
        "outdoors": is_empty and kit.is_outdoors,
        "indoors": is_empty and not kit.is_outdoors,
        "tables": is_empty or kit.of_kind("table"),
        "halls": is_built,
        "shelving": has_bare_walls,
        "racks": is_empty or has_bare_walls,
        "vaults": is_built and not kit.is_outdoors,
        "mats": not kit.is_outdoors,  # a carpet does not belong in a yard
    }
    return [group for group, is_wanted in groups.items() if is_wanted]


def _lacks(kit: Kit, name: str) -> bool:
    """Whether it has nothing of that supply's kind. A cupboard is no picture, though both are hangings."""
    pieces = [] if SUPPLIES[name].is_for_all else kit.of_kind(SUPPLIES[name].kind)
    if SUPPLIES[name].group == "streets":  # some kits have their trees and fountains only on tiles
        pieces += [piece for piece in kit.of_kind("terrain") if words_of(name)[0] in piece.words]
    return not any("picture" in piece.tags for piece in pieces) if name.startswith("picture") else not pieces
