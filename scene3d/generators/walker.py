"""A dungeon dug by random walkers."""

import math

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.generators.draft import RIM, Draft
from scene3d.generators.generator import COMMON, REMOVE_LONE_WALLS, Generator
from scene3d.generators.options import Option
from scene3d.level import Tile
from scene3d.level.kernel import COMPILE_ABOVE, YIELD_EVERY, Array, Kernel, KernelRun, dig
from scene3d.level.rng import CERTAIN, random_below, threshold
from scene3d.level.tile import WALL, Mask, cells_of

# A walk that has not finished after this many steps for each cell has settings under which it practically never will.
_STEPS_PER_CELL = 400
_SPARE_STEPS = 2_000_000
_CROSSINGS = 20  # of the longer side, which a random walk crosses in about its length squared
_QUICK_STEPS = 400_000  # that plain Python takes in about the time that loading the machine code does


def carve(draft: Draft, *, fill: float, destroy: float, turn: float, spawn: float, max_walkers: int) -> None:
    rock = draft.grid == WALL
    cells, inside = draft.grid.size, np.count_nonzero(rock)
    is_masked = inside < (draft.height - 2) * (draft.width - 2)
    full_fill = inside - 1 if is_masked else cells  # - 1, so that a fill of 1 is just possible
    wanted = math.floor(round(fill * full_fill, 6)) + 1  # rounded, as 0.29 * 100 is just under 29
    if wanted > inside:
        most = (100 * inside - 1) // cells / 100  # rounded down to two decimals, and below the rock's share
        raise Scene3DError(
            f"fill must be at most {most} on a {draft.width}x{draft.height} level, as the edge stays wall; got {fill}"
        )
    walkers_get_replaced = threshold(spawn) > 0 and threshold(destroy) > 0 and max_walkers > 1
    if threshold(turn) == 0 and not walkers_get_replaced:
        raise Scene3DError("turn must be above 0 unless walkers both spawn and die, or they stay stuck at the edge")
    chances = threshold(destroy), threshold(turn), threshold(spawn)
    steps_to_cross = _CROSSINGS * max(draft.grid.shape) ** 2  # it matters on a long, thin level
    max_steps = _STEPS_PER_CELL * cells + _SPARE_STEPS + steps_to_cross
    seed_state = draft.rng.copy()

    def reaches_fill(most_steps: int, expected_steps: int) -> bool:
        places, headings = np.full(max_walkers, _center(rock)), np.zeros(max_walkers, np.int64)
        dug = draft.run(_walk, places, headings, *chances, wanted, most_steps, total=wanted, steps=expected_steps)
        return dug >= wanted

    # How long a walk takes is not known beforehand. One that turns out long is begun again, as machine code.
    if cells <= COMPILE_ABOVE and reaches_fill(_QUICK_STEPS, expected_steps=0):
        return
    draft.clear()
    draft.rng[:] = seed_state
    if not reaches_fill(max_steps, expected_steps=max_steps):
        raise Scene3DError(f"the walkers cannot reach fill {fill} with turn {turn}; lower fill, or bring turn to 0.5")


def _center(rock: Mask) -> int:
    """The index of the middle cell, or of the nearest that a mask leaves."""
    height, width = rock.shape
    middle = np.array([height // 2, width // 2])
    cells = middle[None] if rock[tuple(middle)] else cells_of(rock)
    row, col = cells[np.abs(cells - middle).sum(axis=1).argmin()].tolist()
    return row * width + col


@Kernel
def _walk(
    grid: Array,
    log: Array,
    width: int,
    rng: Array,
    places: Array,
    headings: Array,
    destroy: int,
    turn: int,
    spawn: int,
    wanted: int,
    max_steps: int,
) -> KernelRun:
    steps = (-width, 1, width, -1)
    headings[0] = random_below(rng, 4)
    alive, walked = 1, 0
    while walked < max_steps:
        for walker in range(alive):
            if grid[places[walker]] == WALL:
                dig(grid, log, places[walker])
        if log[0] >= wanted:
            break
        for walker in range(alive):
            if alive > 1 and random_below(rng, CERTAIN) < destroy:
                alive -= 1
                places[walker], headings[walker] = places[alive], headings[alive]
                break
        for walker in range(alive):
            if random_below(rng, CERTAIN) < turn:
                headings[walker] = random_below(rng, 4)
            if alive < len(places) and random_below(rng, CERTAIN) < spawn:
                places[alive], headings[alive] = places[walker], random_below(rng, 4)
                alive += 1
        for walker in range(alive):
            ahead = places[walker] + steps[headings[walker]]
            if grid[ahead] != RIM:
                places[walker] = ahead
        walked += alive
        if walked % YIELD_EVERY < alive:
            yield log[0]
    yield log[0]


WALKER = Generator(
    "a dungeon dug by walkers that set out from the centre",
    carve,
    (
        Option("fill", 0.4, "digging stops once more than this share of all cells, or of a mask, is floor"),
        Option("destroy", 0.05, "chance that a walker dies; at most one does in a round, and never the last"),
        Option("turn", 0.5, "chance in each round that a walker takes a random direction"),
        Option("spawn", 0.05, "chance in each round that a walker spawns another"),
        Option("max_walkers", 10, "most walkers at a time", low=1),
    ),
    modifiers=(REMOVE_LONE_WALLS, *COMMON),
    size=(30, 30),
    lattice=False,
    before=Tile.EMPTY,
    keeps_to_mask=True,
    origin="start",
)
