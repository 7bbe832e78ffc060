"""The walls: one plain piece, and the variants and styles that go with it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scene3d.themes.entry import Entry
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.facades import BACK, blank_sides, can_stand_free
from scene3d.themes.fitting.measure import share_hit
from scene3d.themes.fitting.panels import reach_into_corridor
from scene3d.themes.fitting.rays import view
from scene3d.themes.fitting.shape import Floats, X, Y, Z
from scene3d.themes.fitting.upright import shows_its_back
from scene3d.themes.fitting.walls import is_panel
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.kit import ABOUT, CLOSE, ROUGHLY, Kit, alike, clash, special_fault, style_name
from scene3d.themes.kits.vocabulary import oddness
from scene3d.themes.prefab import SIDE_NAMES

MOST_VARIANTS, MOST_BUILDINGS, MOST_STYLES = 6, 12, 3
HOUSES = "houses"  # the style that ties scenery to houses among cliffs
RHYTHM = 3  # cells from one window, decorated panel or torch to the next
HOUSE_RHYTHM = 4  # likewise, for houses among cliffs
FEWEST_IN_A_ROW = 3  # models of houses; fewer are most likely the user's own
PLAIN_WEIGHT = 7  # beside a worn piece's 1
# In widths of the piece.
LOWEST, TALL = 0.3, 0.5
THINNEST_SLAB = 0.15  # that can be raised into a wall
SHALLOWEST_BLOCK = 0.6
MOST_DECORATION = 0.17  # on a panel; a player's radius is more
DECORATED = 0.02  # a panel that stands out so much more than the plain one
BUSY, ANOTHER_TINGE = 3, 0.2  # and one with so many times its triangles, in colours of their own

# Shares of a piece's bounds.
SOLID_SIDE = 0.7  # of a block's side: with less, it has an opening
FILLED_PLAN = 0.65  # of a block's plan: with less, it does not fill a cell
FULL_PLAN = 0.95
MOSTLY_LEVEL, ALL_LEVEL = 0.6, 0.9  # of its top
LARGEST_HOLES, LARGEST_CRACKS = 0.03, 0.2  # of a panel's front: with more, it has an opening

SAME_HEIGHT = 0.12  # how far a variant's may differ from the plain wall's
TOP_ROWS = 2  # of the rays, which may pass over a wall beside its finials
NARROW = 0.7  # of the kit's module
NOT_LOW = 0.75  # of the tallest plain wall's height
RELIEF = 0.01  # of a block's width: how far its top differs when it is turned, if it has a direction
USUAL_FRONT = 1.3  # another side is the front only with so many times the detail of glTF's own


class Source(NamedTuple):
    """Kinds of pieces that walls can be made of, and what rules one out."""

    kinds: tuple[str, ...]
    fault: Callable[[Piece, Asset], str | None]
    takes_odd_pieces: bool = False  # narrow or special ones, if there are no others
    suits_a_home: bool = False  # which is better off with a plain wall than with a fence or a shed


def wall_fault(piece: Piece, asset: Asset) -> str | None:
    if asset.size[Y] < LOWEST * asset.width:
        return "is too low for a wall"
    if not is_panel(asset):
        is_open = min(piece.measured.outline.mean(), piece.measured.end_outline.mean()) < SOLID_SIDE
        return "has an opening" if is_open else _plan_fault(piece, asset)
    panel = asset.as_panel()
    if has_opening(view(panel.shape, Z, -1, panel.body)):
        return "has an opening"
    return reach_fault(panel)


def reach_fault(panel: Asset) -> str | None:
    return "sticks out too far into the corridor" if reach_into_corridor(panel) > MOST_DECORATION else None


def _plan_fault(piece: Piece, asset: Asset) -> str | None:
    is_deep = asset.size[[X, Z]].min() >= SHALLOWEST_BLOCK * asset.width
    return None if is_deep and share_hit(view(asset.shape, Y, 1, asset.body)) >= FILLED_PLAN else "does not fill a cell"


def _house_fault(piece: Piece, asset: Asset) -> str | None:
    if "tower" in piece.tags:
        return "is a tower, or part of one"
    return "is too low for a wall" if asset.size[Y] < LOWEST * asset.width else _plan_fault(piece, asset)


def _block_fault(piece: Piece, asset: Asset) -> str | None:
    return wall_fault(piece, asset) or (None if piece.measured.flat_share > MOSTLY_LEVEL else "has no level top")


def _slab_fault(piece: Piece, asset: Asset) -> str | None:
    is_slab = asset.is_square and asset.size[Y] > THINNEST_SLAB * asset.width and piece.measured.flat_share > ALL_LEVEL
    return None if is_slab else "is too thin to raise into a wall"


def _tall_wall_fault(piece: Piece, asset: Asset) -> str | None:
    return "is lower than other walls or blocks" if asset.size[Y] < TALL * asset.width else wall_fault(piece, asset)


def _fence_fault(piece: Piece, asset: Asset) -> str | None:
    return None if is_panel(asset) and "gate" not in piece.tags else "is no straight run of fence"


# From the surest to the last resort.
SOURCES = (
    Source(("wall",), _tall_wall_fault, takes_odd_pieces=True, suits_a_home=True),
    Source(("building",), _house_fault, takes_odd_pieces=True),
    Source(("terrain",), _block_fault),
    Source(("wall",), wall_fault, takes_odd_pieces=True, suits_a_home=True),
    Source(("fence",), _fence_fault),
    Source(("wall",), lambda piece, asset: None, takes_odd_pieces=True),
    Source(("floor", "terrain"), _slab_fault),
)


def choose_walls(kit: Kit) -> list[Entry]:
    """From the first source that has any."""
    for source in SOURCES:
        if (source.suits_a_home or not kit.genre.is_a_home) and (usable := _usable(kit, source)):
            if source.kinds == ("building",):
                houses, cliffs = _buildings(kit, list(usable)), _cliffs(kit)
                if cliffs:
                    return [*cliffs, *(replace(house, style=HOUSES, every=HOUSE_RHYTHM) for house in houses)]
                return houses
            return _family(kit, usable)
    return []


def _usable(kit: Kit, source: Source) -> dict[Piece, Asset]:
    def odd_fault(piece: Piece) -> str | None:
        return special_fault(piece) or ("is too narrow" if piece.measured.length < NARROW * kit.module else None)

    def outdoor_fault(piece: Piece) -> str | None:
        return "belongs out of doors" if kit.genre.is_a_home and piece.tags & {"hedge", "natural"} else None

    candidates = kit.without_faults(kit.of_kind(*source.kinds), outdoor_fault)
    pieces = kit.without_faults(candidates, odd_fault)
    if not pieces and source.takes_odd_pieces:
        pieces = candidates
    assets = {piece: kit.asset(kit.entry("wall", piece)) for piece in pieces}
    return {
        piece: assets[piece] for piece in kit.without_faults(pieces, lambda piece: source.fault(piece, assets[piece]))
    }


def _buildings(kit: Kit, pieces: list[Piece]) -> list[Entry]:
    whole = [piece for piece in pieces if alike(piece.measured.length, kit.module, ROUGHLY)] or pieces
    plain = [piece for piece in whole if oddness(piece.words) <= oddness(whole[0].words) + 1][:MOST_BUILDINGS]
    plain = [piece for piece in plain if "storage" not in piece.tags] or plain
    if kit.of_kind("roof"):  # what stands on them needs them all to be as high
        plain = [piece for piece in plain if alike(piece.measured.surface, plain[0].measured.surface, CLOSE)]
    return [kit.entry("wall", piece, rotate="facing", front=_front(plain)) for piece in plain]


def with_corner_houses(kit: Kit, walls: Sequence[Entry]) -> list[Entry]:
    """Houses with blank sides were made to stand in a row, so at corners they get a front to each street.

    One with a blank back gets a front there in a row too, as most walls have a street behind them too.
    """
    houses = [wall for wall in walls if kit.is_building(wall) and not wall.every]
    blank = {house: blank_sides(kit.asset(house).shape) for house in houses}
    if len(houses) < FEWEST_IN_A_ROW or not any(blank.values()):
        return list(walls)
    in_rows = [replace(wall, all_round=BACK in blank.get(wall, ())) for wall in walls]
    for_corners = [house for house in houses if can_stand_free(kit.asset(house).shape)] or houses
    return in_rows + [replace(house, on="corner", all_round=True) for house in for_corners]


def _cliffs(kit: Kit) -> list[Entry]:
    """A block of the land, which then makes most of the walls, with houses set into them."""
    blocks = [
        piece for piece in kit.of_kind("terrain") if piece.measured.plan_share > FULL_PLAN and piece.measured.is_square
    ]
    blocks = [piece for piece in blocks if not _block_fault(piece, kit.asset(kit.entry("wall", piece)))]
    blocks = [piece for piece in blocks if piece.measured.flat_share > ALL_LEVEL]
    return [kit.entry("wall", piece) for piece in sorted(blocks, key=lambda p: p.measured.height)[:1]]


def _front(pieces: Sequence[Piece]) -> str:
    """The side of these houses that has the most detail."""

    def detail(name: str) -> float:
        triangles = sum(piece.measured.detail_by_side[SIDE_NAMES[name]] for piece in pieces)
        return triangles * USUAL_FRONT if name == "south" else triangles

    return max(SIDE_NAMES, key=detail)


def _family(kit: Kit, assets: dict[Piece, Asset]) -> list[Entry]:
    """Pieces of the plain one's size. A panel of another colour is a style for rooms, and a block is left out."""
    lead = _lead(kit, assets)
    by_color: dict[Piece, list[Piece]] = {lead: []}  # under the first piece of each colour
    for piece in kit.without_faults(assets, lambda piece: mismatch(assets[piece], assets[lead])):
        matches = (first for first in by_color if not clash(first.measured.color_from(), piece.measured.color_from()))
        by_color.setdefault(next(matches, piece), []).append(piece)
    entries = _variants(kit, lead, by_color.pop(lead), assets)
    for pieces in by_color.values():
        kit.pass_over(pieces, "its colour clashes with the plain wall's")
    others = [first for first in by_color if oddness(first.words) <= oddness(lead.words) + 1]
    if others and is_panel(assets[lead]):
        for number, first in enumerate([lead, *others[:MOST_STYLES]], start=1):
            variants = _variants(kit, first, by_color.get(first, [first]), assets)
            entries += [replace(entry, style=style_name(number)) for entry in variants]
    return entries


def _lead(kit: Kit, assets: dict[Piece, Asset]) -> Piece:
    """The plain wall: plain by name, a module wide, of full height, and in the colour that most of the kit has."""
    first = next(iter(assets))
    plainest = [piece for piece in assets if oddness(piece.words) <= oddness(first.words) + 1]
    plainest = [piece for piece in plainest if alike(assets[piece].width, kit.module, ABOUT)] or plainest
    tallest = max(assets[piece].size[Y] for piece in plainest)
    plainest = [piece for piece in plainest if assets[piece].size[Y] > NOT_LOW * tallest]
    rivals = [piece for piece in plainest if piece.words and oddness(piece.words) == oddness(plainest[0].words)]
    best = max(rivals or plainest[:1], key=lambda piece: round(_color_share(kit, piece), 1))
    alike_in_color = [piece for piece in rivals if not clash(piece.measured.color_from(), best.measured.color_from())]
    return next((piece for piece in alike_in_color if BUSY * piece.measured.triangles < best.measured.triangles), best)


def _color_share(kit: Kit, wall: Piece) -> float:
    """The share of the kit that has its colour."""
    return float(np.mean([not clash(color, wall.measured.color_from()) for color in kit.colors]))


def _variants(kit: Kit, lead: Piece, pieces: list[Piece], assets: dict[Piece, Asset]) -> list[Entry]:
    entries = []
    for piece in sorted(pieces, key=lambda piece: piece is not lead)[:MOST_VARIANTS]:
        entry = facing_the_floor(kit, piece)
        if is_panel(assets[piece]) and "worn" not in piece.tags and not _is_plain(piece, lead, assets):
            entries.append(replace(entry, every=RHYTHM))
        elif piece is lead:
            entries.append(replace(entry, weight=PLAIN_WEIGHT + 1))
        else:
            is_common = any(piece.words) and oddness(piece.words) <= oddness(lead.words)
            entries.append(replace(entry, weight=PLAIN_WEIGHT if is_common else 1))
    return entries


def _is_plain(piece: Piece, lead: Piece, assets: dict[Piece, Asset]) -> bool:
    stands_out = assets[piece].shape.size[[X, Z]].min() - assets[lead].shape.size[[X, Z]].min()
    is_painted = clash(piece.measured.color_from(), lead.measured.color_from(), ANOTHER_TINGE)
    is_busy = is_painted and piece.measured.triangles > BUSY * lead.measured.triangles
    return stands_out < DECORATED * assets[lead].width and not is_busy and oddness(piece.words) <= oddness(lead.words)


def mismatch(asset: Asset, lead: Asset) -> str | None:
    if is_panel(asset) != is_panel(lead):
        return "is another kind of wall than the plain one"
    is_alike = alike(asset.width, lead.width) and alike(asset.size[Y], lead.size[Y], SAME_HEIGHT)
    return None if is_alike else "has another size than the plain wall"


def has_opening(front: Floats) -> bool:
    """`front` has the depths of a panel. Cracks between loose bricks do not count: the core shows in them as mortar."""
    is_open = np.isnan(front[:-TOP_ROWS])
    is_hole = is_open[1:, 1:] & is_open[1:, :-1] & is_open[:-1, 1:] & is_open[:-1, :-1]
    return bool(is_open.mean() > (LARGEST_HOLES if is_hole.any() else LARGEST_CRACKS))


def facing_the_floor(kit: Kit, piece: Piece) -> Entry:
    """A panel that is blank on one side alone has its back there. A block with a direction runs along its wall."""
    entry = kit.entry("wall", piece)
    asset = kit.asset(entry)
    if entry.yaw:
        return entry
    if not is_panel(asset):
        top = np.nan_to_num(piece.measured.top)
        if np.abs(top - np.rot90(top)).mean() < RELIEF * piece.measured.length:
            return entry
        runs_north = top[[0, -1]].mean() < top[:, [0, -1]].mean()  # its parapets are to the east and the west
        return replace(entry, rotate="facing", front="east" if runs_north else "south")
    axis, other_side = (Z, "north") if asset.size[Z] < asset.size[X] else (X, "east")
    return replace(entry, front=other_side) if shows_its_back(asset.shape, axis) else entry
