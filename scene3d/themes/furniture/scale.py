"""How large a kit's furniture is made. All of it has the kit's own scale, but for what would fit nowhere."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.look import Look

PLATFORMS = "floor", "terrain"  # the kinds of decks, scaffolds and pads
LOWEST_DECK = 0.09  # persons; a lower one is a tile

# In cells.
A_HAIR_OVER = 1.01
ABOUT_A_CELL = 0.9, 1.1
DECK = 0.76  # indoors; one that filled its cell would fit by no wall
TURRET = 0.7  # of their size, for towers and their guns; one that filled its cell would fit beside no cliff
LARGEST_IN_A_VILLAGE = {"tree": 1.35, "statue": 1.15, "light": 1.2, "vehicle": 1.1, "stall": 1.0}  # by kind


class Scale(NamedTuple):
    """What a kit's pieces are fitted to."""

    kit: float  # from the kit's units to the world's
    cell: float
    person: float  # in cells
    wall: float  # its height, in cells
    look: Look
    is_a_city: bool  # where trees would else grow out of the paving
    is_a_village: bool  # its yards are small, and most are paved
    is_open_country: bool  # it has roads and no houses
    back: Callable[[], int]  # the side on which the kit's models have their backs
    shown_as: Callable[[Path], Path]

    def for_piece(self, piece: Piece) -> "Scale":
        return self._replace(kit=self.kit * self._shrinking(piece))

    def _shrinking(self, piece: Piece) -> float:
        length, height = (size * self.kit / self.cell for size in (piece.measured.length, piece.measured.height))
        if piece.kind == "building" and 1 < length < A_HAIR_OVER:  # or no two could stand side by side
            return 1 / length
        is_a_deck = piece.kind in PLATFORMS and "dais" not in piece.tags and height > LOWEST_DECK * self.person
        if is_a_deck and self.look.ground is None and ABOUT_A_CELL[0] < length < ABOUT_A_CELL[1]:
            return DECK / length
        is_a_turret = piece.kind == "weapon" or (piece.kind == "building" and "tower" in piece.tags)
        if self.is_open_country and is_a_turret and length < ABOUT_A_CELL[1]:
            return TURRET
        if self.is_a_village and piece.kind in LARGEST_IN_A_VILLAGE:
            return min(LARGEST_IN_A_VILLAGE[piece.kind] / max(length, height), 1.0)
        return 1.0
