"""What goes with panelled walls: windows, the fronts of houses, and pillars."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from scene3d.themes.fitting.panels import reach_into_corridor
from scene3d.themes.fitting.part import Part
from scene3d.themes.fitting.rays import cast, hiding, spread
from scene3d.themes.fitting.shape import X, Y, Z
from scene3d.themes.fitting.upright import THIN
from scene3d.themes.fitting.walls import is_panel
from scene3d.themes.kits.choosing.kit import Kit, alike, clash
from scene3d.themes.kits.choosing.walls import (
    DECORATED,
    MOST_DECORATION,
    MOST_VARIANTS,
    NOT_LOW,
    RHYTHM,
    facing_the_floor,
    has_opening,
    mismatch,
    wall_fault,
)
from scene3d.themes.recipe import Entry

HOUSEFRONT = {"window": (6, 4), "doorway": (11, 1)}  # the weight of each piece, and how many are used
# A pillar, in heights of the wall and widths of a cell.
PILLAR_HEIGHTS, SLENDER = (0.72, 1.6), 0.14


def choose_windows(kit: Kit, wall: Entry) -> Iterator[Entry]:
    """One that is shuttered is a decorated panel. Out of doors, railings take the whole length of such walls."""
    lead = kit.part(replace(wall, tile=(1, 1)))
    if not is_panel(lead):
        return
    parts = {
        piece: kit.part(kit.entry("wall", piece)) for piece in kit.of_kind("window") if "turning" not in piece.tags
    }
    fitting = kit.sifted(parts, lambda piece: mismatch(parts[piece], lead) or _window_fault(parts[piece].as_panel()))
    color = kit.survey(wall).color_from()
    fitting.sort(
        key=lambda piece: (
            bool(clash(piece.survey.color_from(), color)),
            abs(parts[piece].size[[X, Z]].min() - lead.size[[X, Z]].min()) > DECORATED * lead.width,
        )
    )
    for piece in fitting[:MOST_VARIANTS] if wall.tile == (1, 1) else ():
        entry = replace(facing_the_floor(kit, piece), every=RHYTHM)
        yield replace(entry, role="window") if _is_see_through(parts[piece].as_panel()) else entry
    if kit.is_outdoors and not fitting:
        railings = [piece for piece in kit.of_kind("fence") if piece.survey.height > NOT_LOW * lead.size[Y]]
        railings = [piece for piece in railings if not piece.tags and piece.survey.depth < THIN * piece.survey.length]
        railings = [piece for piece in railings if alike(piece.survey.length, lead.width) and piece.survey.gaps > 2]
        yield from (
            kit.entry("window", piece, every=1) for piece in sorted(railings, key=lambda p: -p.survey.height)[:1]
        )


def choose_housefronts(kit: Kit, walls: Sequence[Entry]) -> Iterator[Entry]:
    """Under a roof, windows and shut doors belong to the houses, and join the walls of their own colour."""
    for style, wall in {wall.style: wall for wall in reversed(walls) if not wall.every}.items():
        lead, color = kit.part(wall), kit.survey(wall).color_from()
        for kind, (weight, count) in HOUSEFRONT.items():
            parts = {piece: kit.part(kit.entry("wall", piece)) for piece in kit.of_kind(kind)}
            fitting = [piece for piece, part in parts.items() if not mismatch(part, lead)]
            fitting = [piece for piece in fitting if kind == "window" or not wall_fault(piece, parts[piece])]
            fitting.sort(key=lambda piece: float(np.linalg.norm(piece.survey.color_from() - color)))
            for piece in fitting[:count]:
                yield replace(facing_the_floor(kit, piece), style=style, weight=weight, glazed=kind == "window")


def _window_fault(panel: Part) -> str | None:
    return "sticks out too far into the corridor" if reach_into_corridor(panel) > MOST_DECORATION else None


def _is_see_through(panel: Part) -> bool:
    columns, rows = (spread(*panel.body[:, axis]) for axis in (X, Y))
    return has_opening(cast(hiding(panel.shape, Z, -1), Z, -1, columns, rows))


def choose_pillars(kit: Kit, walls: Sequence[Entry], height: float) -> list[Entry]:
    """For walls of this height in the kit's units: the plainest that is about as tall, and does not end in a point."""
    lead, color = kit.part(walls[0]), kit.survey(walls[0]).color_from()
    lowest, highest = np.multiply(PILLAR_HEIGHTS, height)
    pillars = [piece for piece in kit.of_kind("pillar") if lowest < piece.survey.height < highest]
    pillars = [piece for piece in pillars if piece.survey.is_square and piece.survey.outline[-4].mean() > 0.45]
    pillars.sort(key=lambda piece: kit.is_outdoors and clash(piece.survey.color_from(), color))
    pillars.sort(key=lambda piece: piece.survey.length < SLENDER * lead.width)
    return [kit.entry("pillar", piece) for piece in pillars[:1]]
