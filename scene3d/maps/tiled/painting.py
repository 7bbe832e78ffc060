"""A Tiled map's tile layers, laid over each other into one table of signs with its legend."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level.things import DOOR, PICKUPS
from scene3d.level.tile import EMPTY, FLOOR, WALL, Mask
from scene3d.maps.legends import as_options
from scene3d.maps.meanings import Legend, Meaning, read_meaning
from scene3d.maps.sign_table import SignTable, check_sign_count, rim
from scene3d.maps.tiled.layers import Layer, class_of, properties_of
from scene3d.maps.tiled.tilesets import Tilesets
from scene3d.maps.tiled.words import given_for, layer_role, mark_word, meaning_of, role_in

Numbers = NDArray[np.uint32]
_NO_TILE = "0"
_FULL = 0.95  # share of the cells that a layer covers, for it to be the ground
_WALLED = 0.9  # share of the rim that is one tile, in a layer that has an outer wall
_SKY = 0.1  # share of the top row that a platformer's ground stays below
_GROUNDED = 0.5  # share of the bottom row that it covers, and of the whole map that it does not
_OPEN = 0.3  # share of its inside that is other tiles


class Painted(NamedTuple):
    table: SignTable
    legend: dict[str, Meaning]


def paint(
    layers: list[tuple[Layer, Numbers]],
    shape: tuple[int, int],
    tilesets: Tilesets,
    legend: Legend,
    has_wall_objects: bool,
) -> Painted:
    """A tile's own meaning overrules its layer's. A wall stays, unless a tile above it has a meaning of its own."""
    layers = [(layer, numbers) for layer, numbers in layers if numbers.any()]
    used = [np.unique(numbers).tolist() for _, numbers in layers]
    own = {number: _tile_meaning(number, tilesets, legend) for numbers in used for number in numbers if number}
    check_sign_count(len(own))
    roles = [given_for(layer, legend) or _role_meaning(layer) for layer, _ in layers]
    says_wall = has_wall_objects or any(meaning and meaning.mark == WALL for meaning in (*own.values(), *roles))
    notes = _fill_in_roles(layers, roles, says_wall, own)
    for place, (layer, numbers) in enumerate(layers):
        is_settled = given_for(layer, legend) or any(map(own.get, used[place]))
        if roles[place] == Meaning() and not is_settled and _is_side_view(numbers):
            roles[place] = None if has_wall_objects else Meaning(WALL)
            advice = as_options({layer.name[:40]: "floor"})
            notes.append(f"{layer.name[:40]!r} looks like ground seen from the side; if it is floor, add {advice}")
    passable = {number for number in own if not own[number] and role_in(properties_of(tilesets.tile(number)))}
    for (layer, numbers), role, present in zip(layers, roles, used, strict=True):
        if role == Meaning(WALL) and not given_for(layer, legend) and passable >= set(present) - {0}:
            notes.append(f"the layer {layer.name[:40]!r} was read as wall, though none of its tiles is solid")
        # A layer of wall without a gap, or a lone one of floor, has both in it. Only their numbers tell them apart.
        is_mixed = present[0] > 0 if role == Meaning(WALL) else len(layers) == 1 and not says_wall
        is_mixed |= not says_wall and layer is layers[0][0] and _has_outer_wall(numbers, layers[1:])
        is_explained = given_for(layer, legend) or all(
            own[number] or number in passable for number in present if number
        )
        if is_mixed and len(present) > 1 and not is_explained:
            known = {str(number): meaning for number, meaning in own.items() if meaning} | {_NO_TILE: Meaning(EMPTY)}
            ranks = np.searchsorted(present, numbers).astype(np.uint16)
            return Painted(SignTable(ranks, list(map(str, present)), "numbers"), known)
    has_floor = any(role == Meaning() for role in roles)
    meanings = {legend.get(_NO_TILE, Meaning(EMPTY if has_floor else FLOOR)): 0}
    codes = np.zeros(shape, np.uint16)
    for (_, numbers), role, present in zip(layers, roles, used, strict=True):
        is_wall: Mask = np.array([meaning.mark == WALL for meaning in meanings])[codes]
        indices = np.searchsorted(present, numbers)
        # A tileset may say "not solid" of all its tiles, and then that says nothing.
        gaps = passable if role == Meaning(WALL) and not passable >= set(present) - {0} else set()
        tops = [Meaning() if number in gaps else (own[number] or role) if number else None for number in present]
        is_stated = np.array([bool(number and own[number]) for number in present])[indices]
        shows = np.array([top is not None for top in tops])[indices] & (is_stated | ~is_wall)
        pairs, places = np.unique(codes[shows].astype(np.int64) * len(tops) + indices[shows], return_inverse=True)
        below = list(meanings)
        stacked = (_stacked(below[pair // len(tops)], tops[pair % len(tops)] or Meaning()) for pair in pairs.tolist())
        new_codes = [meanings.setdefault(meaning, len(meanings)) for meaning in stacked]
        check_sign_count(len(meanings))
        codes[shows] = np.array(new_codes, np.uint16)[places]
    signs = {f"tile {code}": meaning for meaning, code in meanings.items()}
    return Painted(SignTable(codes, list(signs), "numbers", notes=tuple(notes)), signs)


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
        return Meaning(WALL) if role == "wall" else None  # one that is not solid opens no wall beneath it
    meaning = meaning_of("", properties)
    return meaning if meaning != Meaning() else Meaning(WALL) if _has_shape(tile) else None


def _has_shape(tile: Any) -> bool:
    return bool(tile.objects and tile.objects.tiled_objects)


def _role_meaning(layer: Layer) -> Meaning | None:
    role = layer_role(layer)
    return read_meaning(role) if role in ("wall", "floor") else None


def _fill_in_roles(
    layers: list[tuple[Layer, Numbers]], roles: list[Meaning | None], says_wall: bool, own: dict[int, Meaning | None]
) -> list[str]:
    """Of the layers whose names say nothing: a full one is floor, and others are wall if nothing else is."""
    taken: dict[str, dict[str, str]] = {"floor": {}, "wall": {}, "": {}}
    for place, (layer, numbers) in enumerate(layers):
        present = [number for number in np.unique(numbers).tolist() if number]
        if roles[place] or not present:
            continue
        has_walls = any((own[number] or Meaning()).mark == WALL for number in present)
        if place == 0 and np.count_nonzero(numbers) >= _FULL * numbers.size and layer_role(layer) is None:
            word = "floor"
        else:
            word = "" if says_wall or layer_role(layer) else "wall"
        roles[place] = read_meaning(word) if word else None
        if not has_walls and not all(own[number] for number in present):
            taken[word][layer.name] = word or "wall"
    notes = [
        f"guessed what the layers are: {as_options(guessed)}" for guessed in [taken["floor"] | taken["wall"]] if guessed
    ]
    if taken[""]:
        names = ", ".join(repr(name[:40]) for name in list(taken[""])[:8])
        notes.append(f"left out the layers {names}; if they block the way, add {as_options(taken[''])}")
    return notes


def _is_side_view(numbers: Numbers) -> bool:
    """Whether a layer is a platformer's ground: it lies along the bottom edge, with mostly sky above it."""
    top, bottom, whole = (np.mean(part > 0) for part in (numbers[0], numbers[-1], numbers))
    return bool(top < _SKY and bottom >= _GROUNDED > whole)


def _has_outer_wall(bottom: Numbers, above: list[tuple[Layer, Numbers]]) -> bool:
    """Whether one tile runs round a full bottom layer, and no layer above could be that wall instead."""
    if min(bottom.shape) < 3 or not bottom.all() or any(rim(numbers > 0).mean() > 0.5 for _, numbers in above):
        return False
    is_outer = bottom == np.median(rim(bottom))
    return bool(rim(is_outer).mean() >= _WALLED and (~is_outer[1:-1, 1:-1]).mean() >= _OPEN)


def _stacked(below: Meaning, top: Meaning) -> Meaning:
    """A thing stands on the floor that was painted beneath it."""
    if WALL in (below.mark, top.mark) or EMPTY in (below.mark, top.mark):
        return top
    style = top.style._replace(floor=top.style.floor or below.style.floor)
    return Meaning(max(below.mark, top.mark), (*below.specs, *top.specs), style)
