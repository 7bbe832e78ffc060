"""Signs within the outer wall that may not mean what they usually do, as their place in the map shows."""

from collections import Counter

import numpy as np

from scene3d.level.search import count_regions, label_regions
from scene3d.level.tile import EMPTY, FLOOR, WALL, Grid, Mask, count_sides, rim
from scene3d.maps.blanks import between
from scene3d.maps.conventions import other_meaning
from scene3d.maps.ends import openings
from scene3d.maps.legends import as_options
from scene3d.maps.meanings import GOAL, PLAIN_FLOOR, PLAIN_WALL, ROUTE, START, Legend
from scene3d.maps.sign_table import BLANK, SignTable
from scene3d.maps.sketch import Sketch

_STAR, _NO_TILE = "*", "-1"
_MAX_ON_RIM = 2  # cells: a solution runs through the two gaps in the outer wall
_BLANK_FLOOR = 0.05  # share of the floor that is blank, for another sign on it to be in doubt
_MIN_BUILT = 0.5  # share of a map that a building takes, as against a house in a field


def reinterpret(table: SignTable, marks: Grid, settled: Legend) -> list[str]:
    """Change `marks` where a sign clearly has another meaning, and return a note. Signs in `settled` stay."""
    counts = table.counts()
    if _STAR in counts and _STAR not in settled:
        line = _solution(table.mask(_STAR), marks)
        if line is not None:
            marks[line & (marks != START) & (marks != GOAL)] = ROUTE
            return [f"the stars were taken for a drawn solution; if they are wall, add {as_options({_STAR: 'wall'})}"]
    if _NO_TILE in counts and settled.keys().isdisjoint(counts) and (floors := _enclosed_codes(table, marks)):
        marks[table.mask(_NO_TILE)] = EMPTY
        marks[np.isin(table.codes, floors)] = FLOOR
        read = {_NO_TILE: "empty"} | {table.signs[code]: "floor" for code in floors}
        return [f"as -1 lies only outside the walls, that was changed to {as_options(read)}"]
    return []


def second_sign_warnings(table: SignTable, tiles: Grid, legend: Legend, settled: Legend) -> list[str]:
    """A map seldom has two signs for one tile, so the second may be meant as something else."""
    counts, notes = table.counts(), []
    if not (tiles == WALL).any():  # that has a note of its own
        return []
    for word, plain in ("wall", PLAIN_WALL), ("floor", PLAIN_FLOOR):
        signs = [sign for sign in counts if legend.get(sign, PLAIN_FLOOR) == plain]
        if len(signs) < 2 or settled.keys() >= set(signs):
            continue
        # The outer wall shows which sign is really wall. Blanks outside the level are no floor.
        codes = rim(table.codes) if word == "wall" else table.codes[tiles == FLOOR]
        uses = Counter({sign: int((codes == table.signs.index(sign)).sum()) for sign in signs})
        are_blanks_common = uses[BLANK] > 0 and uses[BLANK] >= _BLANK_FLOOR * uses.total()
        main = BLANK if are_blanks_common else max(signs, key=uses.__getitem__)
        others = [sign for sign in signs if sign not in (main, BLANK) and sign not in settled]
        others = [sign for sign in others if (tiles[table.mask(sign)] == plain.mark).all()]
        if others:
            notes.append(
                f"{', '.join(map(repr, others))} {'was' if len(others) == 1 else 'were'} read as {word}, though {word} "
                f"has another sign too; if that is wrong, give the meaning, as in "
                f"{as_options({sign: other_meaning(sign) for sign in others})}"
            )
    return notes


def entrance_warnings(table: SignTable, sketch: Sketch, settled: Legend) -> list[str]:
    """In a map with no start, E may stand for the entrance, and not for the exit."""
    signs = [sign for sign in table.counts() if sign in ("E", "e") and sign not in settled]
    if not signs or len(sketch.starts):
        return []
    return [f"{signs[0]!r} was read as the goal; if it is the entrance, add {as_options({signs[0]: 'start'})}"]


def _is_inner(own: Mask, walls: Mask) -> bool:
    """Whether the outer wall is drawn with another sign."""
    return bool(rim(own).sum() <= _MAX_ON_RIM and rim(walls & ~own).sum() > _MAX_ON_RIM)


def _solution(stars: Mask, marks: Grid) -> Mask | None:
    """The cells of a drawn solution, if the stars join the two ends: as one line, or as the only way between them."""
    walls = marks == WALL
    if not walls[stars].all() or not _is_inner(stars, walls) or stars.sum() < 2:
        return None
    ends = (marks == START) | (marks == GOAL)
    if not ends.any():
        for gap in openings((walls & ~stars).astype(np.uint8)):
            ends[gap] = True
    line = stars | ends
    if ends.sum() != 2 or count_regions(line) != 1:
        return None
    start_region, goal_region = label_regions(~walls | ends)[0][ends]
    tips = line & (count_sides(line) == 1)
    return line if start_region != goal_region or (tips == ends).all() else None


def _enclosed_codes(table: SignTable, marks: Grid) -> list[int]:
    """In a layer that holds one whole building, the codes that never face the outside: its floor."""
    built = ~table.mask(_NO_TILE)
    if built.mean() < _MIN_BUILT or ((marks == WALL) != built).any() or count_regions(built) != 1:
        return []
    if (~built & between(built, 0) & between(built, 1)).any():
        return []
    inner = np.setdiff1d(table.codes[built], table.codes[built & (count_sides(built) < 4)])
    return inner.tolist()
