"""Which plain supplies a kit gets, and in which of its colours. Many kits have a castle, and nothing to put in it."""

from scene3d.color import parse_color
from scene3d.themes.entry import Entry
from scene3d.themes.kits.choosing.genres import HOME, OLDEN
from scene3d.themes.kits.choosing.kit import Kit, rgb
from scene3d.themes.kits.choosing.materials import cloth_color, wood_color
from scene3d.themes.supplies import MAT_TILES, SUPPLIES, Supplies

METAL_SHADE = 0.5  # the mean of its channels


def choose_supplies(kit: Kit, wall: Entry) -> Supplies | None:
    places = _places(kit, wall)
    if not (kit.genre is OLDEN and kit.is_outdoors):  # a carpet does not belong in a yard
        places += ("mats",)
    has_soldiers = any("arms" in piece.tags or piece.kind == "weapon" for piece in kit.catalogue.pieces)
    names = [name for name, supply in SUPPLIES.items() if supply.where in places and _lacks(kit, name)]
    names = [name for name in names if has_soldiers or not SUPPLIES[name].is_for_soldiers]
    if not names:
        return None
    stone = kit.measure(wall).color_from()
    return Supplies(
        tuple(names),
        wood=wood_color(kit) or Supplies().wood,
        metal=rgb(stone + METAL_SHADE - stone.mean()),
        stone=rgb(stone),
        cloth=cloth_color(kit) or Supplies().cloth,
        mat=parse_color(kit.genre.mat[0], "mat"),
        trim=parse_color(kit.genre.mat[1], "trim"),
    )


def _places(kit: Kit, wall: Entry) -> tuple[str, ...]:
    """A kit from the days of barrels gets them all only if its walls are built, and it has no container at all."""
    piece = kit.piece(wall)
    is_built = piece is not None and piece.kind == "wall" and "natural" not in piece.tags
    if kit.genre is OLDEN and is_built and not kit.of_kind("container"):
        return "olden", "tables", "outdoors" if kit.is_outdoors else "indoors"
    if kit.genre is OLDEN and kit.of_kind("table"):
        return ("tables",)
    return ("home",) if kit.genre is HOME else ()


def _lacks(kit: Kit, name: str) -> bool:
    """Whether it has nothing of that supply's kind. A cupboard is no picture, though both are hangings."""
    pieces = [] if name in MAT_TILES else kit.of_kind(SUPPLIES[name].kind)
    return not any("picture" in piece.tags for piece in pieces) if name.startswith("picture") else not pieces
