"""Errors and notes about signs that are unknown or may have been misread. Each offers a legend to paste."""

import re
from itertools import permutations

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.level.search import label_regions
from scene3d.level.tile import EMPTY, FLOOR, WALL, Grid, Mask, count_sides, rim
from scene3d.maps.conventions import guessed_end, guessed_thing
from scene3d.maps.legends import as_options
from scene3d.maps.meanings import GOAL, START, Legend
from scene3d.maps.sign_table import BLANK, SignTable
from scene3d.maps.wall_bits import WALL_BITS, are_wall_bits

_MAX_LISTED = 40  # signs in one error
_LONGEST_SHOWN = 20  # characters of a sign
_OUTER_WALL = 0.3  # share of the rim, from which a sign is guessed to be wall
_MAX_PLAIN_SIGNS = 12  # with more unknown signs, a map is painted scenery, and its commonest tile is the ground
_RARE_CELLS, _RARE_SHARE = 3, 0.02  # a sign is rare if it stays within either
_OPEN_RIM = 0.9  # share of the rim that is floor, in a map that may be inverted
_TWO_WAY_SIGN = re.compile(r"-?\d+|true", re.IGNORECASE)  # some programs mean wall by these, and some floor
_OPEN_SIDES = 0.15  # share of the rim that may be floor, in a map that has an outer wall
_MIN_TILE_KINDS = 4  # numbers, in a layer that holds both wall and floor
_MIN_FLOOR = 0.1  # share of a map that its floor takes, at least
_SCATTERED = 0.75  # floor is in pieces if its largest piece has less than this share of it
_ONE_PIECE = 0.9  # walls are connected if their largest piece has this share of them
_MIN_WALL = 0.2  # share of a map that its walls take, at least


def unknown_signs(table: SignTable, unknown: list[str], legend: Legend) -> Scene3DError:
    if _holds_wall_bits(table):
        return Scene3DError(
            "its numbers seem to be bits for the four walls of each room, which no legend can say; "
            "save it with a cell for each wall, as 1 for wall and 0 for floor"
        )
    first, *others = (repr(sign[:_LONGEST_SHOWN]) for sign in unknown[:_MAX_LISTED])
    also = f", nor {'has' if len(others) == 1 else 'have'} {', '.join(others)}" if others else ""
    if len(unknown) > _MAX_LISTED:
        also += f" and {len(unknown) - _MAX_LISTED} more"
    guesses = _guess(table, unknown, legend)
    options = as_options({sign: word for sign, word in guesses.items() if len(sign) <= _LONGEST_SHOWN})
    return Scene3DError(
        f"{table.place(table.first_cell(unknown[0]))}: {first} has no meaning{also}; give each one, as wall, floor, "
        f"empty, start, goal or a thing's name. Our guess is: {options or '--legend SIGN=floor'}"
    )


def _guess(table: SignTable, unknown: list[str], legend: Legend) -> dict[str, str]:
    """A meaning for each unknown sign, from where it stands and how common it is."""
    counts = table.counts()
    known_marks = {legend[sign].mark for sign in counts if sign in legend}
    if BLANK in counts:
        known_marks.add(FLOOR)
    guesses = _guess_walls_and_floor(table, unknown, known_marks)

    # Signs that occur once may be the ends. Among higher numbers, 2 hardly means empty, so it is guessed anew.
    single = [sign for sign in unknown if sign not in guesses and counts[sign] == 1]
    lacking = [word for word, mark in (("start", START), ("goal", GOAL)) if mark not in known_marks]
    has_empty_two = "2" in counts and "2" in legend and legend["2"].mark == EMPTY
    if has_empty_two and counts["2"] == 1 and any(sign.isdigit() for sign in single):
        single.insert(0, "2")
    guesses |= _guess_ends(single, lacking)
    rest = [*unknown, "2"] if has_empty_two and any(map(str.isdigit, unknown)) else unknown
    guesses |= _guess_the_rest(table, [sign for sign in rest if sign not in guesses], guesses, legend)

    # Of just two signs, the known one may be the wall, although it usually means floor.
    is_wall = [guesses.get(sign) == "wall" for sign in table.signs]
    if len(counts) == 2 and len(unknown) == 1 and looks_inverted(np.array(is_wall, np.uint8)[table.codes]):
        return {sign: "floor" if sign in unknown else "wall" for sign in counts}
    return guesses


def _guess_the_rest(table: SignTable, signs: list[str], guesses: dict[str, str], legend: Legend) -> dict[str, str]:
    """Numbers are walls and other signs things, but a rare sign among floor is a thing in either case."""
    floors = {BLANK, *(sign for sign, word in guesses.items() if word != "wall")}
    floors |= {sign for sign, meaning in legend.items() if meaning.mark not in (WALL, EMPTY)}
    lone = _rare_among_floor(table, floors)
    numbers = {sign for sign in signs if re.fullmatch(r"-?\d+", sign)}
    if not numbers <= lone:  # the map numbers its kinds of wall, as a raycaster's does, so a lone one is a pillar
        lone -= numbers
    words = {sign: "wall" if sign in numbers else guessed_thing(sign) for sign in signs}
    return {sign: "marker" if word == "wall" and sign in lone else word for sign, word in words.items()}


def _rare_among_floor(table: SignTable, floors: set[str]) -> set[str]:
    """The rare signs that stand as things do: within the rim, beside floor or each other, and never two in a line."""
    codes, counts = table.codes, table.counts()
    most = max(_RARE_CELLS, _RARE_SHARE * codes.size)
    is_rare = np.array([counts.get(sign, 0) <= most for sign in table.signs])
    is_open = is_rare | [sign in floors for sign in table.signs]
    is_rare[rim(codes)] = False
    is_rare[codes[count_sides(is_open[codes]) == 0]] = False
    for lines in codes, codes.T:
        is_rare[lines[1:][lines[1:] == lines[:-1]]] = False
    return {table.signs[code] for code in np.flatnonzero(is_rare).tolist()}


def _guess_ends(single: list[str], lacking: list[str]) -> dict[str, str]:
    """By what the signs usually stand for, or else in reading order, if there is just one for each end."""
    sign_of = {end: sign for sign in reversed(single) if (end := guessed_end(sign)) in lacking}
    other_signs = [sign for sign in single if sign not in sign_of.values()]
    other_ends = [end for end in lacking if end not in sign_of]
    if len(other_signs) == len(other_ends):
        sign_of |= zip(other_ends, other_signs, strict=True)
    return {sign: str(end) for end, sign in sign_of.items()}


def _guess_walls_and_floor(table: SignTable, unknown: list[str], known_marks: set[int]) -> dict[str, str]:
    """What lines the rim is wall, and the commonest other sign is floor."""
    counts, edge = table.counts(), rim(table.codes)
    share_of_rim = dict(zip(table.signs, np.bincount(edge, minlength=len(table.signs)) / len(edge), strict=True))
    guesses = {
        sign: "floor" if guessed_thing(sign) == "floor" and FLOOR not in known_marks else "wall"
        for sign in unknown
        if share_of_rim[sign] >= _OUTER_WALL
    }
    named = [sign for sign in unknown if guessed_thing(sign) == "wall" and counts[sign] > 1]
    if named and WALL not in known_marks:  # a W is wall, even in a map that has no outer one
        guesses = dict.fromkeys(named, "wall")
    is_scenery = len(unknown) > _MAX_PLAIN_SIGNS
    could_be_floor = [sign for sign in unknown if counts[sign] > 1 and (is_scenery or sign not in guesses)]
    if FLOOR not in known_marks and "floor" not in guesses.values() and could_be_floor:
        guesses[max(could_be_floor, key=lambda sign: counts[sign])] = "floor"
    if WALL not in known_marks and "wall" not in guesses.values() and not is_scenery:
        common = [sign for sign in unknown if sign not in guesses and counts[sign] >= _MIN_WALL * table.codes.size]
        guesses |= dict.fromkeys(common, "wall")
    return guesses


def _holds_wall_bits(table: SignTable) -> bool:
    """Whether its numbers are the walls of each room, for any order of the four bits."""
    values = {str(number): number for number in range(sum(WALL_BITS) + 1)}
    if not table.counts().keys() <= values.keys() or min(table.codes.shape) < 3:
        return False
    numbers = np.array([values.get(sign, 0) for sign in table.signs], np.uint8)[table.codes]
    return any(are_wall_bits(numbers, order) for order in permutations(WALL_BITS))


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
    if "2" in empties and "2" not in given and _has_holes(tiles):
        likely_word = "goal" if counts["2"] == 1 else "wall"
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
    return bool((tiles == WALL).mean() >= _MIN_WALL and _largest_share(tiles == WALL) >= _ONE_PIECE)
