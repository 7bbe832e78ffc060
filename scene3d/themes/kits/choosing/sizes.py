"""How large a person is in a kit, and so how high its walls have to be."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scene3d.themes.fitting.shape import Y
from scene3d.themes.fitting.walls import cell_for
from scene3d.themes.kits.choosing.basics import Basics
from scene3d.themes.kits.choosing.kit import Kit
from scene3d.themes.kits.kinds import KINDS
from scene3d.themes.recipe import Recipe

MOST_SAMPLED = 8  # pieces of each kind
# In persons.
CAR_HEIGHT = 0.85
LOW_FURNITURE = 0.85  # a lower kind, such as a table, is measured to its main surface and not to its highest point
PLAIN_WALL, PLAIN_CLIFF = 1.7, 1.2  # for a kit that has no wall
LOWEST_WALL, LOWEST_OUTDOORS = 1.4, 1.15  # behind a lower wall there is more of the skyline to see
# In cells.
USUAL_PERSON = 0.5  # where nothing in the kit tells
AMONG_HOUSES = 0.33  # the same, where a cell is a whole house
SHORTEST_PERSON, TALLEST_PERSON = 0.28, 0.8  # a shorter one sees only feet, and a taller one fills the corridor
SLAB = 0.3  # a wall that is lower says nothing of people, and is raised


class Sizes(NamedTuple):
    """In the kit's units."""

    cell: float
    height: float
    person: float
    is_cell_from_a_model: bool  # so fitting will find it again, and the recipe need not state it
    states_height: bool
    states_person: bool


def person_height(kit: Kit) -> float | None:
    """In the kit's units: the median of what each kind of furniture implies. None if it has no such furniture."""
    shares = [(kind, facts.height) for kind, facts in KINDS.items() if facts.height]
    if kit.has_cars:
        shares.append(("vehicle", CAR_HEIGHT))
    implied = []
    for kind, share in shares:
        pieces = [piece for piece in kit.catalogue.of_kind(kind) if not piece.tags & {"low_table", "laid"}]
        if pieces:
            heights = [
                it.measured.surface if share < LOW_FURNITURE else it.measured.height for it in pieces[:MOST_SAMPLED]
            ]
            implied.append(float(np.median(heights)) / share)
    return float(np.median(implied)) if implied else None


def choose_sizes(recipe: Recipe, kit: Kit, basics: Basics, person: float | None) -> Sizes:
    """Walls are raised if a person could look over them. The user's own are raised only if furniture gives a scale."""
    cell = basics.cell
    may_resize = person is not None or not recipe.of_role("wall")
    own_height = 0.0
    if basics.has_wall_model:
        own_height = max(kit.asset(wall).size[Y] for wall in basics.walls if wall.model and not wall.every)
    if person is None and kit.is_building(basics.walls[0]):
        person = AMONG_HOUSES * cell
    if person is None and own_height > SLAB * cell:
        person = min(USUAL_PERSON * cell, own_height / LOWEST_WALL)
    person = float(np.clip(person or USUAL_PERSON * cell, SHORTEST_PERSON * cell, TALLEST_PERSON * cell))
    lowest = LOWEST_OUTDOORS if kit.is_outdoors else LOWEST_WALL
    plain_height = PLAIN_CLIFF if basics.walls[0].rugged else PLAIN_WALL
    height = max(own_height or plain_height * person, lowest * person)
    return Sizes(
        cell,
        height,
        person,
        is_cell_from_a_model=basics.has_wall_model or basics.floors[0].model is not None,
        states_height=may_resize and height > 1.001 * own_height,
        states_person=may_resize,
    )


def with_sizes(recipe: Recipe, kit: Kit, sizes: Sizes) -> Recipe:
    """States in the recipe, in world units, the sizes that it lacks and that fitting would not find by itself."""
    scale = (recipe.cell_size or cell_for(sizes.cell)) / sizes.cell
    keeps_its_scale = sizes.is_cell_from_a_model or recipe.scale != 1
    if keeps_its_scale and not sizes.is_cell_from_a_model:
        scale = recipe.scale

    def stated(length: float, is_needed: bool) -> float | None:
        return float(f"{length * scale:.4g}") if is_needed else None

    return replace(
        recipe,
        cell_size=recipe.cell_size or stated(sizes.cell, not sizes.is_cell_from_a_model and bool(kit.catalogue.pieces)),
        wall_height=recipe.wall_height or stated(sizes.height, sizes.states_height),
        person_height=recipe.person_height or stated(sizes.person, sizes.states_person),
        scale=recipe.scale if keeps_its_scale else float(f"{scale:.3g}"),
    )
