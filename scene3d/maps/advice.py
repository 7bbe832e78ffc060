"""Notes and errors about a map whose signs may have been misread. Most offer a legend to paste."""

import re

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.level.search import label_regions
from scene3d.level.tile import EMPTY, FLOOR, WALL, Grid, Mask, count_sides, rim
from scene3d.maps.legends import as_options
from scene3d.maps.meanings import Legend
from scene3d.maps.sign_table import BLANK, SignTable

_OPEN_RIM = 0.9  # share of the rim that is floor, in a map that may be inverted
_TWO_WAY_SIGN = re.compile(r"-?\d+|true", re.IGNORECASE)  # some programs mean wall by these, and some floor
_OPEN_SIDES = 0.15  # share of the rim that may be floor, in a map that has an outer wall
_MIN_TILE_KINDS = 4  # numbers, in a layer that holds both wall and floor
_MIN_FLOOR = 0.1  # share of a map that its floor takes, at least
_SCATTERED = 0.75  # floor is in pieces if its largest piece has less than this share of it
_ONE_PIECE = 0.9  # walls are connected if their largest piece has this share of them
MIN_WALL = 0.2  # share of a map that its walls take, at least
EMPTY_DIGIT = "2"  # in our tables; other programs mean a goal or a kind of wall by it


def warnings_for(table: SignTable, tiles: Grid, legend: Legend, given: Legend) -> list[str]:
    """Notes if the map has no wall, may be inverted, or has holes where other programs put their ends."""
    counts = table.counts()

    def signs_of(mark: int) -> list[str]:
        return [sign for sign in counts if sign in legend and legend[sign].mark == mark and not legend[sign].specs]

    walls, floors, empties = signs_of(WALL), signs_of(FLOOR), signs_of(EMPTY)
    if not walls:
        likely = empties or [_likeliest_wall(table)]
        return [f"the level has no wall; to give it some, add {as_options(dict.fromkeys(likely, 'wall'))}"]
    notes = []
    if floors and given.keys().isdisjoint(walls + floors) and (doubt := _inversion_doubt(tiles, walls)):
        notes.append(f"{doubt}, add {as_options(dict.fromkeys(floors, 'wall') | dict.fromkeys(walls, 'floor'))}")
    if EMPTY_DIGIT in empties and EMPTY_DIGIT not in given and _has_holes(tiles):
        likely_word = "goal" if counts[EMPTY_DIGIT] == 1 else "wall"
        notes.append(f"2 was read as empty, a hole in the level; if it is not, add --legend 2={likely_word}")
    return notes


def glued_map_warnings(table: SignTable, tiles: Grid) -> list[str]:
    """Two closed maps with nothing between them have their outer walls back to back."""
    for axis, line in (1, "row"), (0, "column"):
        has_wall, with_floor = (tiles == WALL).any(axis=axis), np.flatnonzero((tiles == FLOOR).any(axis=axis))
        for gap in np.flatnonzero(np.diff(with_floor) > 2):
            first, end = int(with_floor[gap]) + 1, int(with_floor[gap + 1])
            if has_wall[first:end].all():
                middle = (first + end) // 2
                place = table.place((middle, 0) if line == "row" else (0, middle))
                return [
                    f"a double {line} of wall divides the floor into parts, at {place}; "
                    "if two maps meet there, give each a file"
                ]
    return []


def _likeliest_wall(table: SignTable) -> str:
    """Of the signs that are no lone marks, the one that keeps most to the rim."""
    counts, on_rim = table.counts(), np.bincount(rim(table.codes), minlength=len(table.signs))
    shares = {sign: on_rim[code] / counts[sign] for code, sign in enumerate(table.signs) if counts.get(sign, 0) > 1}
    if len(shares) < 2:
        return "SIGN"
    shares.pop(BLANK, None)
    return max(shares, key=shares.__getitem__)


def check_has_floor(table: SignTable, tiles: Grid, given: Legend) -> None:
    """A map of several signs that has no floor, or of many that has hardly any, uses one in its own way."""
    counts, share = table.counts(), (tiles == FLOOR).mean()
    is_painted = len(counts) >= _MIN_TILE_KINDS and not given and all(map(_TWO_WAY_SIGN.fullmatch, counts))
    if (share == 0 and len(counts) > 1) or (is_painted and share < _MIN_FLOOR):
        counts.pop(_likeliest_wall(table), None)
        advice = as_options({max(counts, key=counts.__getitem__): "floor"})
        raise Scene3DError(f"the map has little or no floor, as most signs mean wall or empty; our guess is: {advice}")


def _has_holes(tiles: Grid) -> bool:
    """Whether some empty cells lie inside the level. The outside reaches the edge, and touches no floor."""
    is_empty = tiles == EMPTY
    return not rim(is_empty).any() or bool(count_sides(tiles == FLOOR)[is_empty].any())


def _inversion_doubt(tiles: Grid, walls: list[str]) -> str | None:
    """Why wall and floor may be swapped. For a number that is always in doubt, unless it runs round the level."""
    if looks_inverted(tiles):
        return "the level looks inverted, with floor all round its walls; if so"
    if not all(map(_TWO_WAY_SIGN.fullmatch, walls)) or min(tiles.shape) < 3:
        return None
    if (rim(tiles) == FLOOR).mean() <= _OPEN_SIDES and (tiles == FLOOR).mean() >= _MIN_FLOOR:
        return None
    if _largest_share(tiles == FLOOR) < _SCATTERED and _largest_share(tiles == WALL) >= _ONE_PIECE:
        return "the level looks inverted, with its floor in pieces and its walls in one; if so"
    return f"{walls[0]} was read as wall; if it is the way"


def _largest_share(mask: Mask) -> float:
    sizes = label_regions(mask)[1][1:]
    return float(sizes.max() / sizes.sum()) if len(sizes) else 0.0


def looks_inverted(tiles: Grid) -> bool:
    """Whether floor runs round the edge, and the walls are connected as a level's floor would be."""
    if min(tiles.shape) < 3 or (rim(tiles) == FLOOR).mean() < _OPEN_RIM:
        return False
    return bool((tiles == WALL).mean() >= MIN_WALL and _largest_share(tiles == WALL) >= _ONE_PIECE)
