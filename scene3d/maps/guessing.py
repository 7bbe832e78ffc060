"""The error for signs that have no meaning, with our guess at a legend for them."""

import re
from itertools import permutations

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.level.tile import EMPTY, FLOOR, WALL, count_sides, rim
from scene3d.maps.advice import EMPTY_DIGIT, MIN_WALL, looks_inverted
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
    has_empty_two = EMPTY_DIGIT in counts and EMPTY_DIGIT in legend and legend[EMPTY_DIGIT].mark == EMPTY
    if has_empty_two and counts[EMPTY_DIGIT] == 1 and any(sign.isdigit() for sign in single):
        single.insert(0, EMPTY_DIGIT)
    guesses |= _guess_ends(single, lacking)
    rest = [*unknown, EMPTY_DIGIT] if has_empty_two and any(map(str.isdigit, unknown)) else unknown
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
        common = [sign for sign in unknown if sign not in guesses and counts[sign] >= MIN_WALL * table.codes.size]
        guesses |= dict.fromkeys(common, "wall")
    return guesses


def _holds_wall_bits(table: SignTable) -> bool:
    """Whether its numbers are the walls of each room, for any order of the four bits."""
    values = {str(number): number for number in range(sum(WALL_BITS) + 1)}
    if not table.counts().keys() <= values.keys() or min(table.codes.shape) < 3:
        return False
    numbers = np.array([values.get(sign, 0) for sign in table.signs], np.uint8)[table.codes]
    return any(are_wall_bits(numbers, order) for order in permutations(WALL_BITS))
