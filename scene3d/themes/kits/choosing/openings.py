"""What goes with panelled walls: windows, the fronts of houses, and pillars."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from scene3d.themes.entry import Entry
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.bends import find_curve
from scene3d.themes.fitting.rays import cast, hiding, spread
from scene3d.themes.fitting.shape import X, Y, Z
from scene3d.themes.fitting.upright import THIN
from scene3d.themes.fitting.walls import is_panel
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.cliffs import is_cliff
from scene3d.themes.kits.choosing.kit import ABOUT, Kit, alike, clash, first_of_each_style
from scene3d.themes.kits.choosing.walls import (
    DECORATED,
    MOST_VARIANTS,
    NOT_LOW,
    RHYTHM,
    facing_the_floor,
    has_opening,
    mismatch,
    reach_fault,
    wall_fault,
)

MOST_FRONTS = {"window": 4, "doorway": 1}  # of each kind
WINDOW_WEIGHT = 4  # beside a blank front's 1
PILLAR_HEIGHTS = 0.72, 1.6  # of the wall's
SLENDER = 0.14  # cells: a thinner pillar is the last choice
STOUT = 0.3  # likewise a thicker one, between thin walls that stand free
NECK_ROW, SOLID_NECK = -4, 0.45  # a row near the top of a pillar's outline: with less of it solid, it ends in a point
FEWEST_BARS = 3  # of a railing


def choose_windows(kit: Kit, wall: Entry) -> Iterator[Entry]:
    """One that is shuttered is a decorated panel."""
    lead = kit.asset(replace(wall, tile=(1, 1)))
    if not is_panel(lead):
        return
    assets = {
        piece: kit.asset(kit.entry("wall", piece)) for piece in kit.of_kind("window") if "turning" not in piece.tags
    }
    color = kit.measure(wall).color_from()

    def fault(piece: Piece) -> str | None:
        return mismatch(assets[piece], lead) or reach_fault(assets[piece].as_panel())

    def unlikeness(piece: Piece) -> tuple[bool, bool]:
        extra_depth = abs(assets[piece].size[[X, Z]].min() - lead.size[[X, Z]].min())
        return clash(piece.measured.color_from(), color), extra_depth > DECORATED * lead.width

    fitting = kit.without_faults(assets, fault)
    for piece in sorted(fitting, key=unlikeness)[:MOST_VARIANTS] if wall.tile == (1, 1) else ():
        entry = replace(facing_the_floor(kit, piece), every=RHYTHM)
        yield replace(entry, role="window") if _is_see_through(assets[piece].as_panel()) else entry


def as_enclosures(kit: Kit, walls: Sequence[Entry]) -> list[Entry]:
    """Thin garden walls that have a railing to match stand free, and the railing takes some sides of each style."""
    lead = kit.asset(replace(walls[0], tile=(1, 1)))
    is_garden_wall = kit.is_outdoors and is_panel(lead) and not kit.of_kind("window") and not is_cliff(kit, walls[0])
    railing = _railing(kit, lead) if is_garden_wall else None
    if railing is None:
        return list(walls)
    plain = [wall for wall in walls if not wall.every]
    railings = [
        kit.entry("wall", railing, style=style, tile=wall.tile, weight=wall.weight)
        for style, wall in reversed(first_of_each_style(plain).items())
    ]
    return [replace(plain[0], freestanding=True), *plain[1:], *railings]


def _railing(kit: Kit, wall: Asset) -> Piece | None:
    """The tallest fence of bars that could take the place of this wall."""
    fences = [piece for piece in kit.of_kind("fence") if piece.measured.height > NOT_LOW * wall.size[Y]]
    fences = [piece for piece in fences if not piece.tags and piece.measured.depth < THIN * piece.measured.length]
    fences = [
        piece for piece in fences if alike(piece.measured.length, wall.width) and piece.measured.gaps >= FEWEST_BARS
    ]
    return max(fences, key=lambda piece: piece.measured.height, default=None)


def choose_housefronts(kit: Kit, walls: Sequence[Entry]) -> Iterator[Entry]:
    """Under a roof, windows and shut doors belong to the houses, and join the walls of their own colour."""
    plain = [wall for wall in walls if not wall.every]
    for style, wall in first_of_each_style(plain).items():
        lead, color = kit.asset(wall), kit.measure(wall).color_from()
        for kind, count in MOST_FRONTS.items():
            assets = {piece: kit.asset(kit.entry("wall", piece)) for piece in kit.of_kind(kind)}
            fitting = [piece for piece, asset in assets.items() if not mismatch(asset, lead)]
            fitting = [piece for piece in fitting if kind == "window" or not wall_fault(piece, assets[piece])]
            fitting.sort(key=lambda piece: float(np.linalg.norm(piece.measured.color_from() - color)))
            for piece in fitting[:count]:
                front = replace(facing_the_floor(kit, piece), style=style)
                yield (
                    replace(front, weight=WINDOW_WEIGHT, glazed=True)
                    if kind == "window"
                    else replace(front, every=RHYTHM)
                )


def led_by_a_window(walls: Sequence[Entry], fronts: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """The commonest panel also faces out of the town, where a blank one would make its houses a prison wall."""
    window = next((front for front in reversed(fronts) if front.glazed and not front.style), None)
    if window is None:
        return list(walls), list(fronts)
    lead = replace(window, weight=WINDOW_WEIGHT + 1, color=walls[0].color)
    rare = [replace(wall, weight=1, every=0, color=None) for wall in walls]
    return [lead, *rare], [front for front in fronts if front is not window]


def _is_see_through(panel: Asset) -> bool:
    columns, rows = (spread(*panel.body[:, axis]) for axis in (X, Y))
    return has_opening(cast(hiding(panel.shape, Z, -1), Z, -1, columns, rows))


def choose_pillars(kit: Kit, walls: Sequence[Entry], height: float) -> list[Entry]:
    """For walls of this height in the kit's units: the plainest that is about as tall, and does not end in a point."""
    lead, color = kit.asset(walls[0]), kit.measure(walls[0]).color_from()
    lowest, highest = np.multiply(PILLAR_HEIGHTS, height)
    pillars = [piece for piece in kit.of_kind("pillar") if lowest < piece.measured.height < highest]
    pillars = [piece for piece in pillars if piece.measured.is_square and "monument" not in piece.tags]
    pillars = [piece for piece in pillars if piece.measured.outline[NECK_ROW].mean() > SOLID_NECK]
    pillars.sort(key=lambda piece: kit.is_outdoors and clash(piece.measured.color_from(), color))
    pillars.sort(key=lambda piece: walls[0].freestanding and piece.measured.length > STOUT * lead.width)
    pillars.sort(key=lambda piece: piece.measured.length < SLENDER * lead.width)
    return [kit.entry("pillar", piece) for piece in pillars[:1]]


def choose_bends(kit: Kit, wall: Entry) -> list[Entry]:
    """A curved corner of the plain wall's size and colour. A home keeps its corners square, for its furniture."""
    if kit.is_outdoors or not kit.genre.has_round_corners:
        return []
    lead, color = kit.asset(wall), kit.measure(wall).color_from()
    corners = [piece for piece in kit.of_kind("corner") if piece.measured.is_square]
    corners = [piece for piece in corners if alike(piece.measured.height, lead.size[Y], ABOUT)]
    corners = [piece for piece in corners if not clash(piece.measured.color_from(), color)]
    return [kit.entry("pillar", piece, fit="bend") for piece in corners if find_curve(piece.measured.model)][:1]
