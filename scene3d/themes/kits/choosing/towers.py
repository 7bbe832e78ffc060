"""Towers that are put together from storeys: on ramparts, and on the modules of a base, with tunnels between them."""

from collections.abc import Sequence

from scene3d.themes.entry import Entry
from scene3d.themes.fitting.solids import UP
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.kit import ROUGHLY, Kit, alike, clash, no_wider_than, sharing_a_chance
from scene3d.themes.kits.choosing.walls import HOUSES

# In cells.
STOREY_HEIGHTS = 0.4, 1.4
STOREY_WIDTH = 0.35  # how far it may be from one
SPIRE = 0.5  # a top that is higher has a roof

SPIRES = 0.85  # of the towers
LEVEL_TOP = 0.4  # of its bounds on the ground, for another storey to stand on it
AT_THE_TOP = 0.9  # of its height
TUNNELS, STACKED_HOUSES = 1.0, 0.4  # the share of their places that they take
SLENDER_TUNNEL = 0.6  # its width over its length


def choose_towers(kit: Kit, cell: float, chance: float) -> list[Entry]:
    """For the corners. Round tops go on round storeys, and square ones on square."""
    parts = [piece for piece in kit.of_kind("roof", "building") if "tower" in piece.tags]
    parts = [piece for piece in parts if "turning" not in piece.tags and piece.measured.is_square]
    parts = [piece for piece in parts if alike(piece.measured.length, cell, STOREY_WIDTH)]
    by_shape = {}
    for shape in "square", "round":
        own = [piece for piece in parts if _shape_of(piece) == shape]
        tops, storeys = [piece for piece in own if piece.kind == "roof"], _storeys(own, cell)
        if tops and storeys:
            by_shape[shape] = tops, storeys
    entries, left = [], 1.0
    for shape, (tops, storeys) in by_shape.items():
        share = chance * len(storeys) / sum(len(each) for _, each in by_shape.values())
        keys = {"style": f"{shape} towers", "rotate": "quarter"}
        spires = [top for top in tops if top.measured.height > SPIRE * cell]
        flat = [top for top in tops if top not in spires]
        of_spires = SPIRES if spires and flat else float(bool(spires))
        entries += sharing_a_chance(kit, spires, of_spires * share / left, on="corner", **keys)
        entries += sharing_a_chance(kit, flat, (1 - of_spires) * share / left, on="corner", **keys)
        entries += sharing_a_chance(kit, storeys, 1.0, on="storey", **keys)
        left -= share  # the next shape has only the corners that are still free
    return entries


def _shape_of(piece: Piece) -> str:
    """By its corners, as a part may be a hollow ring."""
    return "square" if piece.measured.corner_share > 0.5 else "round"


def _storeys(parts: Sequence[Piece], cell: float) -> list[Piece]:
    """A ground floor is used higher up only if there is nothing else."""
    lowest, highest = (share * cell for share in STOREY_HEIGHTS)
    storeys = [piece for piece in parts if piece.kind == "building" and lowest < piece.measured.height < highest]
    storeys = [piece for piece in storeys if "upper" in piece.tags or _has_a_level_top(piece)]
    has_upper_ones = any("upper" in piece.tags for piece in storeys)
    return [piece for piece in storeys if "upper" in piece.tags or not (has_upper_ones and "storey" in piece.tags)]


def _has_a_level_top(piece: Piece) -> bool:
    return piece.measured.flat_share > LEVEL_TOP and piece.measured.surface > AT_THE_TOP * piece.measured.height


def _tunnels(kit: Kit, cliff: Entry, cell: float) -> list[Piece]:
    """The straight ones of about a cell's length that would not be lost against the cliffs."""
    tunnels = [piece for piece in kit.of_kind("tunnel") if alike(piece.measured.length, cell, ROUGHLY)]
    tunnels = [piece for piece in tunnels if piece.measured.depth < SLENDER_TUNNEL * piece.measured.length]
    ground = kit.measure(cliff).color_from(UP)
    return [piece for piece in tunnels if clash(piece.measured.color_from(UP), ground, 2)] or tunnels


def choose_upper_modules(kit: Kit, houses: Sequence[Entry], cliff: Entry, cell: float) -> list[Entry]:
    """For houses that are set into cliffs. If tunnels run between them, each needs a storey for those to end in."""
    modules = [piece for piece in map(kit.piece, houses) if piece and _has_a_level_top(piece)]
    frames = [piece for piece in kit.of_kind("roof") if is_a_frame(piece, cell)]
    tunnels = _tunnels(kit, cliff, cell) if modules else []
    families = [family for family in (modules, frames) if family]
    chance = (1.0 if tunnels else STACKED_HOUSES) / max(len(families), 1)
    storeys = [it for family in families for it in sharing_a_chance(kit, family, chance, on="storey", style=HOUSES)]
    return no_wider_than(kit, storeys, cell) + sharing_a_chance(kit, tunnels, TUNNELS, on="span")


def is_a_frame(roof: Piece, cell: float) -> bool:
    """Whether it was made to carry another storey."""
    is_tall = roof.measured.height > STOREY_HEIGHTS[0] * cell
    return is_tall and _has_a_level_top(roof) and alike(roof.measured.length, cell, ROUGHLY)
