"""From a generator and its options to a Level: frame, carve, modify, enclose."""

from typing import Any

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.generators.braid import braid
from scene3d.generators.draft import Draft
from scene3d.generators.frame import Frame, even_spans, lattice_spans
from scene3d.generators.generator import Generator
from scene3d.generators.locks import doors_for_rooms, lay_locks
from scene3d.generators.mask import allowed_cells, cut_to_shape
from scene3d.generators.rewards import scatter_coins
from scene3d.level import Cell, Level, Tile
from scene3d.level.carving import Carving
from scene3d.level.things import Things
from scene3d.level.tile import EMPTY, FLOOR, WALL, Grid, Mask, count_around, count_sides


def generate_level(
    generator: Generator,
    shape: tuple[int, int],
    seed: int,
    given: dict[str, Cell],
    settings: dict[str, Any],
    failed_tries: int = 0,
) -> Level:
    """`given` holds the "start" and the "goal" that were asked for, and `settings` every option's value."""
    frame = _frame(generator, shape, settings, given)
    draft_ends = {end: frame.to_draft(cell) for end, cell in given.items()}
    draft = Draft(frame.shape, seed, generator.lattice, **draft_ends)
    draft.is_storey, draft.wasted_cells = settings["storeys"] > 1, failed_tries * draft.grid.size
    allowed = allowed_cells(draft, settings["mask"]) if settings["mask"] else None
    if allowed is not None and generator.keeps_to_mask:
        draft.confine(allowed)
    generator.carve(draft, **{option.name: settings[option.name] for option in generator.own_options})
    if allowed is not None:
        cut_to_shape(draft, allowed)
    if settings.get("braid"):
        braid(draft, settings["braid"])

    tiles = frame.stretch(np.minimum(draft.grid, WALL, out=draft.grid))  # RIM becomes wall
    order = frame.stretch_order(draft.order)
    if generator.before == Tile.EMPTY:
        tiles[_far_from_floor(tiles)] = EMPTY
    elif allowed is not None:
        tiles[_far_from_floor(tiles) & (frame.stretch(allowed.view(np.uint8)) == 0)] = EMPTY
    removed = _remove_lone_walls(tiles) if settings.get("remove_lone_walls") else np.empty(0, np.int32)
    carving = Carving(np.concatenate([order, removed]) if len(removed) else order, generator.before, len(removed))
    if generator.sets_ends:
        start, goal = draft.start, draft.goal
    else:
        ends = _ends(generator, given, origin=divmod(int(order[0]), shape[1]))
        start, goal = ends.get("start"), ends.get("goal")
    level = Level(
        tiles,
        start,
        goal,
        seed,
        things=Things(draft.things),
        styles=draft.styles,
        rooms=frame.stretch_rooms(draft.rooms),
        carving=carving,
        notes=tuple(draft.notes),
    )
    return with_added_things(level, draft, {option.name: settings[option.name] for option in generator.modifiers})


def with_added_things(level: Level, draft: Draft, modifiers: dict[str, Any], will_retry: bool = False) -> Level:
    """Apply the modifiers that add things. They come last, and change no tile."""
    if modifiers.get("locks"):
        level = level.with_generated_things(lay_locks(level, modifiers["locks"], will_retry))
    if modifiers.get("hang_doors"):
        level = level.with_generated_things(doors_for_rooms(level))
    if modifiers.get("coins"):
        level = level.with_generated_things(scatter_coins(level, draft, modifiers["coins"]))
    return level


def _frame(generator: Generator, shape: tuple[int, int], settings: dict[str, Any], given: dict[str, Cell]) -> Frame:
    corridor, border = settings.get("corridor", 1), settings.get("border", True)
    widest = min(shape) - 2 if border else min(shape)
    if corridor > widest:
        raise Scene3DError(f"corridor must be at most {widest} on a {shape[1]}x{shape[0]} level; got {corridor}")
    if not generator.lattice:
        return Frame(*(even_spans(length, corridor) for length in shape))
    rows, cols = ([cell[axis] for cell in given.values()] for axis in (0, 1))
    return Frame(lattice_spans(shape[0], corridor, border, rows), lattice_spans(shape[1], corridor, border, cols))


def _far_from_floor(tiles: Grid) -> Mask:
    """The cells that touch no floor, at a side or a corner."""
    return count_around(tiles == FLOOR) == 0


def _remove_lone_walls(tiles: Grid) -> np.ndarray:
    """Turn walls with floor on all four sides into floor, and return their indices."""
    lone = (tiles == WALL) & (count_sides(tiles == FLOOR) == 4)
    tiles[lone] = FLOOR
    return np.flatnonzero(lone).astype(np.int32)


def _ends(generator: Generator, given: dict[str, Cell], origin: Cell) -> dict[str, Cell]:
    """The ends that are known without a search. The Level finds the other when it is first read."""
    if not given:
        return {generator.origin or "goal": origin}
    if generator.origin and origin not in given.values():
        return {generator.origin: origin, **given}
    return given
