"""What to tell the user of signs that are unknown, or that may have been misread: always with a legend to paste."""

import re
from itertools import permutations

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.level.search import label_regions
from scene3d.level.tile import EMPTY, FLOOR, WALL, Grid, Mask, count_sides
from scene3d.maps.conventions import guessed_thing
from scene3d.maps.legends import as_options
from scene3d.maps.meanings import Legend
from scene3d.maps.sign_table import BLANK, SignTable, rim
from scene3d.maps.sketch import GOAL, START

_MOST_LISTED = 40
_OUTER_WALL = 0.3  # share of the rim, from which a sign is guessed to be wall
_SCENERY = 12  # with more unknown signs it is a painted scene, whose commonest tile is its ground
_OPEN_RIM = 0.9  # share of the rim that is floor, in a map that may be inverted
_SCATTERED = 0.75  # share of the floor that its largest piece stays below
_SIDE_BITS = 1, 2, 4, 8
_LEAST_SHAPES = 5  # different numbers, for bits not to agree by chance
_ONE_PIECE, _LEAST_WALL = 0.9, 0.2  # shares: of the walls that hang together, and of the map that they take


def unknown_signs(table: SignTable, unknown: list[str], legend: Legend) -> Scene3DError:
    if _holds_side_bits(table):
        return Scene3DError(
            "its numbers seem to be bits for the four walls of each room, which no legend can say; "
            "save it with a cell for each wall, as 1 for wall and 0 for floor"
        )
    first, *others = (repr(sign[:20]) for sign in unknown[:_MOST_LISTED])
    also = f", nor {'has' if len(others) == 1 else 'have'} {', '.join(others)}" if others else ""
    also += f" and {len(unknown) - _MOST_LISTED} more" * (len(unknown) > _MOST_LISTED)
    options = as_options({sign: word for sign, word in _guess(table, unknown, legend).items() if len(sign) <= 20})
    return Scene3DError(
        f"{table.place(table.first_cell(unknown[0]))}: {first} has no meaning{also}; give each one, as wall, floor, "
        f"empty, start, goal or a thing's name. Our guess is: {options or '--legend SIGN=floor'}"
    )


def _guess(table: SignTable, unknown: list[str], legend: Legend) -> dict[str, str]:
    counts, edge = table.counts(), rim(table.codes)
    on_rim = dict(zip(table.signs, np.bincount(edge, minlength=len(table.signs)) / len(edge), strict=True))
    marks = {legend[sign].mark for sign in counts if sign in legend} | ({FLOOR} if BLANK in counts else set())
    guesses = {sign: "wall" for sign in unknown if on_rim[sign] >= _OUTER_WALL}
    if FLOOR not in marks and len(unknown) > _SCENERY:
        guesses[max(unknown, key=counts.__getitem__)] = "floor"
    elif FLOOR not in marks and (inner := [sign for sign in unknown if sign not in guesses]):
        guesses[max(inner, key=counts.__getitem__)] = "floor"
    if WALL not in marks and "wall" not in guesses.values() and len(unknown) <= _SCENERY:
        many = [sign for sign in unknown if sign not in guesses and counts[sign] >= _LEAST_WALL * table.codes.size]
        guesses |= dict.fromkeys(many, "wall")
    single = [sign for sign in unknown if sign not in guesses and counts[sign] == 1]
    lacking = [word for word, mark in (("start", START), ("goal", GOAL)) if mark not in marks]
    if counts.get("2") == 1 and "2" not in unknown and any(sign.isdigit() for sign in single):
        single.insert(0, "2")
    if len(single) == len(lacking):
        guesses |= zip(single, lacking, strict=True)
    for sign in unknown:
        guesses.setdefault(sign, "wall" if re.fullmatch(r"-?\d+", sign) else guessed_thing(sign))
    if "2" in counts and "2" not in guesses and any(sign.isdigit() for sign in unknown):
        guesses["2"] = "wall"  # among higher numbers it hardly means empty
    is_wall = [guesses.get(sign) == "wall" for sign in table.signs]
    if len(counts) == 2 and len(unknown) == 1 and looks_inverted(np.array(is_wall, np.uint8)[table.codes]):
        return {sign: "floor" if sign in unknown else "wall" for sign in counts}
    return guesses


def _holds_side_bits(table: SignTable) -> bool:
    """Whether each number agrees with its neighbours on the walls between them, for some order of the bits."""
    values = {str(number): number for number in range(sum(_SIDE_BITS) + 1)}
    present = table.counts().keys()
    if len(present) < _LEAST_SHAPES or not present <= values.keys() or min(table.codes.shape) < 3:
        return False
    numbers = np.array([values.get(sign, 0) for sign in table.signs], np.uint8)[table.codes]
    has = {bit: numbers & bit > 0 for bit in _SIDE_BITS}
    return any(
        (has[east][:, :-1] == has[west][:, 1:]).all() and (has[south][:-1] == has[north][1:]).all()
        for north, east, south, west in permutations(_SIDE_BITS)
    )


def doubts(table: SignTable, tiles: Grid, legend: Legend, given: Legend) -> list[str]:
    """Of a map that has no wall, looks inverted, or has holes where other programs keep their ends."""
    counts = table.counts()

    def signs_of(mark: int) -> list[str]:
        return [sign for sign in counts if sign in legend and legend[sign].mark == mark and not legend[sign].specs]

    walls, floors, empties = signs_of(WALL), signs_of(FLOOR), signs_of(EMPTY)
    if not walls:
        likely = empties or sorted(floors, key=counts.__getitem__)[: len(floors) + (BLANK in counts) > 1]
        return [f"the level has no wall; to give it some, add {as_options(dict.fromkeys(likely or ['SIGN'], 'wall'))}"]
    if floors and given.keys().isdisjoint(walls + floors) and (why := _why_inverted(tiles, walls)):
        swapped = as_options(dict.fromkeys(floors, "wall") | dict.fromkeys(walls, "floor"))
        return [f"the level looks inverted, with {why}; if so, add {swapped}"]
    if "2" in empties and "2" not in given and _has_holes(tiles):
        likely_word = "goal" if counts["2"] == 1 else "wall"
        return [f"2 was read as empty, a hole in the level; if it is not, add --legend 2={likely_word}"]
    return []


def _has_holes(tiles: Grid) -> bool:
    """What lies outside a level reaches the edge, and has a wall between it and the floor."""
    is_empty = tiles == EMPTY
    return not rim(is_empty).any() or bool(count_sides(tiles == FLOOR)[is_empty].any())


def _why_inverted(tiles: Grid, walls: list[str]) -> str:
    """Programs disagree on whether 1 is wall, so there less evidence will do."""
    if looks_inverted(tiles):
        return "floor all round its walls"
    if walls != ["1"] or min(tiles.shape) < 3 or (rim(tiles) == WALL).mean() >= _OPEN_RIM:
        return ""
    is_scattered = _largest_share(tiles == FLOOR) < _SCATTERED and _largest_share(tiles == WALL) >= _ONE_PIECE
    return "its floor in pieces and its walls in one" * is_scattered


def _largest_share(mask: Mask) -> float:
    sizes = label_regions(mask)[1][1:]
    return float(sizes.max() / sizes.sum()) if len(sizes) else 0.0


def looks_inverted(tiles: Grid) -> bool:
    """Floor runs round the edge, and the walls hang together as a level's floor would."""
    if min(tiles.shape) < 3 or (rim(tiles) == FLOOR).mean() < _OPEN_RIM:
        return False
    return bool((tiles == WALL).mean() >= _LEAST_WALL and _largest_share(tiles == WALL) >= _ONE_PIECE)
