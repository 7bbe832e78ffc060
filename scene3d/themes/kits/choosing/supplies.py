"""Which plain supplies a kit gets, and in which of its colours. Many kits have a castle, and nothing to put in it."""



from scene3d.themes.entry import Entry
from scene3d.themes.kits.choosing.genres import OLDEN
from scene3d.themes.kits.choosing.kit import Kit, rgb
from scene3d.themes.kits.choosing.materials import cloth_color, wood_color
from scene3d.themes.supplies import SUPPLIES, Supplies

METAL_SHADE = 0.5  # the mean of its channels


def choose_supplies(kit: Kit, wall: Entry) -> Supplies | None:
    """For a kit of built walls, from the days of barrels, that has no container at all. It gets the kinds it lacks."""
    piece = kit.piece(wall)
    is_built = piece is not None and piece.kind == "wall" and "natural" not in piece.tags
    if kit.genre is not OLDEN or not is_built or kit.of_kind("container"):
        return None
    has_soldiers = any("arms" in piece.tags or piece.kind == "weapon" for piece in kit.catalogue.pieces)
    names = [name for name, supply in SUPPLIES.items() if not kit.of_kind(supply.kind)]
    names = [
        name for name in names if SUPPLIES[name].where in ("anywhere", "outdoors" if kit.is_outdoors else "indoors")
    ]
    names = [name for name in names if has_soldiers or not SUPPLIES[name].is_for_soldiers]
    stone = kit.measure(wall).color_from()
    return Supplies(
        tuple(names),
        wood=wood_color(kit) or Supplies().wood,
        metal=rgb(stone + METAL_SHADE - stone.mean()),
        stone=rgb(stone),
        cloth=cloth_color(kit) or Supplies().cloth,
    )
