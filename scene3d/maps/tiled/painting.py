"""A Tiled map's tile layers, laid over each other into one table of signs with its legend."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level.cell_table import CellTable
from scene3d.level.things import DOOR, PICKUPS
from scene3d.level.tile import EMPTY, FLOOR, WALL, Mask, cells_of, rim
from scene3d.maps.legends import as_options
from scene3d.maps.meanings import PLAIN_FLOOR, PLAIN_WALL, Legend, Meaning, read_meaning
from scene3d.maps.sign_table import SignTable, check_sign_count
from scene3d.maps.tiled.layers import Layer, class_of, properties_of
from scene3d.maps.tiled.tilesets import Tilesets
from scene3d.maps.tiled.words import layer_role, legend_meaning, mark_word, meaning_of, role_in

Numbers = NDArray[np.uint32]
TileMeanings = dict[int, Meaning | None]  # by a tile's number; None if the tile says nothing itself
_NO_TILE = "0"
_FULL = 0.95  # share of the cells that a layer covers, for it to be the ground
_NEARLY_FULL = 0.75  # share from which a layer of wall may hold the floor too
_MIN_FLOOR = 0.1  # share of such a layer that its floor's tile has at least
_WALLED = 0.9  # share of the rim that is one tile, in a layer that has an outer wall
_OPEN = 0.3  # share of that layer's inside that is other tiles
_SKY = 0.1  # a platformer's ground covers less than this share of the top row
_GROUNDED = 0.5  # it covers this share of the bottom row, and less of the whole map


class Painted(NamedTuple):
    table: SignTable
    legend: dict[str, Meaning]
    things: tuple[CellTable[Meaning], ...] = ()  # from the bottom up


@dataclass
class _TileLayer:
    layer: Layer
    numbers: Numbers
    present: list[int]  # its distinct numbers in order, with 0 if it has a gap
    is_in_legend: bool
    meaning: Meaning | None  # of its tiles that have none of their own; None leaves them out

    @property
    def tiles(self) -> set[int]:
        return set(self.present) - {0}


def paint(
    grids: list[tuple[Layer, Numbers]],
    shape: tuple[int, int],
    tilesets: Tilesets,
    legend: Legend,
    has_wall_objects: bool,
) -> Painted:
    """A tile's own meaning overrules its layer's. A wall stays, unless a tile above it has a meaning of its own."""
    layers = [_tile_layer(layer, numbers, legend) for layer, numbers in grids if numbers.any()]
    own = {number: _tile_meaning(number, tilesets, legend) for each in layers for number in each.present if number}
    check_sign_count(len(own))
    not_solid = {number for number in own if not own[number] and role_in(properties_of(tilesets.tile(number)))}
    meanings = [*own.values(), *(each.meaning for each in layers)]
    has_walls = has_wall_objects or any(meaning and meaning.mark == WALL for meaning in meanings)
    notes = _guess_layers(layers, own, has_walls) + _find_side_views(layers, own, has_wall_objects)
    notes += _several_walls_note(layers)
    for each in layers:
        if each.is_in_legend:
            continue
        if each.meaning == PLAIN_WALL and each.tiles <= not_solid:
            notes.append(f"the layer {each.layer.name[:40]!r} was read as wall, though none of its tiles is solid")
        notes += _solid_rock_note(each, own)
        is_explained = all(own[number] or number in not_solid for number in each.tiles)
        if not is_explained and _holds_wall_and_floor(each, layers, has_walls):
            return _by_number(each, own)
    has_floor_layer = any(each.meaning == PLAIN_FLOOR for each in layers)
    background = legend.get(_NO_TILE, Meaning(EMPTY if has_floor_layer else FLOOR))
    codes, signs, things = _laid_over(layers, shape, background, own, not_solid)
    return Painted(SignTable(codes, list(signs), "numbers", notes=tuple(notes)), signs, things)


def _tile_layer(layer: Layer, numbers: Numbers, legend: Legend) -> _TileLayer:
    given, role = legend_meaning(layer, legend), layer_role(layer)
    by_role = read_meaning(role) if role in ("wall", "floor") else None
    return _TileLayer(layer, numbers, np.unique(numbers).tolist(), given is not None, given or by_role)


def _holds_wall_and_floor(each: _TileLayer, layers: list[_TileLayer], has_walls: bool) -> bool:
    """A layer of wall without a gap does, and so does the ground of a map that has no other walls."""
    if len(each.present) < 2:
        return False
    if not has_walls and each is layers[0] and _has_outer_wall(each.numbers, layers[1:]):
        return True
    if each.meaning == PLAIN_WALL:
        return 0 not in each.present
    return len(layers) == 1 and not has_walls


def _by_number(each: _TileLayer, own: TileMeanings) -> Painted:
    """The layer's numbers as signs, so that the user is asked for a legend."""
    known = {str(number): meaning for number, meaning in own.items() if meaning} | {_NO_TILE: Meaning(EMPTY)}
    codes = np.searchsorted(each.present, each.numbers).astype(np.uint16)
    return Painted(SignTable(codes, list(map(str, each.present)), "numbers"), known)


def _laid_over(
    layers: list[_TileLayer], shape: tuple[int, int], background: Meaning, own: TileMeanings, not_solid: set[int]
) -> tuple[NDArray[np.uint16], dict[str, Meaning], tuple[CellTable[Meaning], ...]]:
    """A code for each cell, the meaning of each code, and the things, with the layers painted from the bottom up.

    The things are kept out of the codes, or a tall pile of them would be copied once for every layer.
    """
    code_of = {background._replace(specs=()): 0}
    codes = np.zeros(shape, np.uint16)
    things = [_things_of([background], codes, np.ones(shape, bool))]
    last_cleared = np.zeros(shape, np.uint16)  # the highest layer that put wall or empty on the cell
    for layer_number, each in enumerate(layers, 1):
        # A tileset may say "not solid" of all its tiles, and then that says nothing.
        gaps = not_solid if each.meaning == PLAIN_WALL and not each.tiles <= not_solid else set()
        meaning_of_tile = {
            number: PLAIN_FLOOR if number in gaps else own[number] or each.meaning for number in each.tiles
        }
        tops = [meaning_of_tile.get(number) for number in each.present]
        indices = np.searchsorted(each.present, each.numbers)
        has_own_meaning = np.array([own.get(number) is not None for number in each.present])[indices]
        is_wall: Mask = np.array([meaning.mark == WALL for meaning in code_of])[codes]
        shows = np.array([top is not None for top in tops])[indices] & (has_own_meaning | ~is_wall)
        meanings = [top or PLAIN_FLOOR for top in tops]
        things.append(_things_of(meanings, indices, shows))
        clears = np.array([meaning.mark in (WALL, EMPTY) for meaning in meanings])
        last_cleared[shows & clears[indices]] = layer_number
        codes[shows] = _stacked_codes(code_of, codes[shows], meanings, indices[shows])
    kept = tuple(
        table.take(last_cleared[tuple(table.cells.T)] <= layer_number) for layer_number, table in enumerate(things)
    )
    return codes, {f"tile {code}": meaning for meaning, code in code_of.items()}, kept


def _stacked_codes(
    code_of: dict[Meaning, int], codes: NDArray[np.uint16], tops: list[Meaning], indices: np.ndarray
) -> NDArray[np.uint16]:
    """The codes of cells after `tops[indices]` is painted on them. New meanings are added to `code_of`."""
    # Each distinct pair of what is below and what is on top is combined once.
    pairs, pair_of_cell = np.unique(codes.astype(np.int64) * len(tops) + indices, return_inverse=True)
    belows, new_codes = list(code_of), []
    for pair in pairs.tolist():
        below, top = divmod(pair, len(tops))
        new_codes.append(code_of.setdefault(_stacked(belows[below], tops[top]), len(code_of)))
    check_sign_count(len(code_of))
    return np.array(new_codes, np.uint16)[pair_of_cell]


def _things_of(meanings: list[Meaning], indices: np.ndarray, shows: Mask) -> CellTable[Meaning]:
    """The things of one layer, in which `indices` picks each cell's meaning."""
    chosen = shows & np.array([bool(meaning.specs) for meaning in meanings])[indices]
    return CellTable(cells_of(chosen), indices[chosen], [Meaning(specs=meaning.specs) for meaning in meanings])


def _tile_meaning(number: int, tilesets: Tilesets, legend: Legend) -> Meaning | None:
    tile = tilesets.tile(number)
    name, properties = class_of(tile), properties_of(tile)
    name = name or next((word for word in (DOOR, *PICKUPS) if str(properties.get(word)).lower() == "true"), "")
    for sign in str(number), name:
        if sign in legend:
            return legend[sign]
    if mark_word(name) or name.lower() in (DOOR, *PICKUPS) or "thing" in properties:
        return meaning_of(name, properties)
    if role := role_in(properties):
        return PLAIN_WALL if role == "wall" else None  # one that is not solid opens no wall beneath it
    meaning = meaning_of("", properties)
    if meaning != PLAIN_FLOOR:
        return meaning
    return PLAIN_WALL if _has_shape(tile) else None


def _has_shape(tile: Any) -> bool:
    return bool(tile.objects and tile.objects.tiled_objects)


def _guess_layers(layers: list[_TileLayer], own: TileMeanings, has_walls: bool) -> list[str]:
    """Give a meaning to the layers whose names say nothing, and return the notes.

    A full bottom layer is floor. Others are wall if nothing else is, and are otherwise left out.
    """
    guessed: dict[str, str] = {}
    left_out: dict[str, str] = {}
    for each in layers:
        if each.meaning:
            continue
        word = None
        if layer_role(each.layer) is None:
            if each is layers[0] and np.count_nonzero(each.numbers) >= _FULL * each.numbers.size:
                word = "floor"
            elif not has_walls:
                word = "wall"
        each.meaning = read_meaning(word) if word else None
        stated = [own[number] for number in each.tiles]
        if all(stated) or any(meaning and meaning.mark == WALL for meaning in stated):
            continue  # its tiles speak for themselves
        if word:
            guessed[each.layer.name] = word
        else:
            left_out[each.layer.name] = "wall"
    notes = []
    if guessed:
        notes.append(f"guessed what the layers are: {as_options(guessed)}")
    if left_out:
        names = ", ".join(repr(name[:40]) for name in list(left_out)[:8])
        notes.append(f"left out the layers {names}; if they block the way, add {as_options(left_out)}")
    return notes


def _solid_rock_note(each: _TileLayer, own: TileMeanings) -> list[str]:
    """In a layer of wall that leaves little room, a common tile other than the outer wall's may be the floor."""
    if each.meaning != PLAIN_WALL or np.count_nonzero(each.numbers) < _NEARLY_FULL * each.numbers.size:
        return []
    counts = dict(zip(each.present, np.unique(each.numbers, return_counts=True)[1].tolist(), strict=True))
    outer = Counter(rim(each.numbers).tolist()).most_common(1)[0][0]
    inner = max((number for number in each.tiles - {outer} if not own[number]), key=counts.__getitem__, default=0)
    if not outer or not inner or counts[inner] < _MIN_FLOOR * each.numbers.size:
        return []
    advice = as_options({str(outer): "wall", str(inner): "floor"})
    return [f"the layer {each.layer.name[:40]!r} makes nearly every cell wall; if it holds the floor too, add {advice}"]


def _several_walls_note(layers: list[_TileLayer]) -> list[str]:
    """Beside a layer of collisions, one called Walls may be only their picture, and cover some floor."""
    walls = [each.layer for each in layers if not each.is_in_legend and layer_role(each.layer) == "wall"]
    names = list(dict.fromkeys(layer.name[:40] for layer in walls))
    if len(names) < 2:
        return []
    has_floor_layer = any(each.meaning == PLAIN_FLOOR for each in layers)  # without one, the gaps must stay floor
    advice = as_options(dict.fromkeys(names[:1] if has_floor_layer else [names[0], _NO_TILE], "floor"))
    listed = ", ".join(map(repr, names[:8]))
    return [f"the layers {listed} were all read as wall; if one is only a picture, add its name, as in {advice}"]


def _find_side_views(layers: list[_TileLayer], own: TileMeanings, has_wall_objects: bool) -> list[str]:
    """Turn a layer of floor into wall if it is a platformer's ground, and return the notes."""
    notes = []
    for each in layers:
        is_settled = each.is_in_legend or any(own[number] for number in each.tiles)
        if each.meaning == PLAIN_FLOOR and not is_settled and _is_side_view(each.numbers):
            each.meaning = None if has_wall_objects else PLAIN_WALL
            name = each.layer.name[:40]
            notes.append(
                f"{name!r} looks like ground seen from the side; if it is floor, add {as_options({name: 'floor'})}"
            )
    return notes


def _is_side_view(numbers: Numbers) -> bool:
    """Whether a layer is a platformer's ground: it lies along the bottom edge, with mostly sky above it."""
    top, bottom, whole = (np.mean(part > 0) for part in (numbers[0], numbers[-1], numbers))
    return bool(top < _SKY and bottom >= _GROUNDED and whole < _GROUNDED)


def _has_outer_wall(bottom: Numbers, above: list[_TileLayer]) -> bool:
    """Whether one tile runs round a full bottom layer, and no layer above could be that wall instead."""
    if min(bottom.shape) < 3 or not bottom.all() or any(rim(each.numbers > 0).mean() > 0.5 for each in above):
        return False
    is_outer = bottom == np.median(rim(bottom))
    return bool(rim(is_outer).mean() >= _WALLED and (~is_outer[1:-1, 1:-1]).mean() >= _OPEN)


def _stacked(below: Meaning, top: Meaning) -> Meaning:
    """The cell without its things. It keeps the floor that was painted beneath."""
    if WALL in (below.mark, top.mark) or EMPTY in (below.mark, top.mark):
        return top._replace(specs=())
    style = top.style._replace(floor=top.style.floor or below.style.floor)
    return Meaning(max(below.mark, top.mark), style=style)
