"""How large a person is in a kit, and so how large its cells and walls have to be."""

import numpy as np

from scene3d.themes.kits.choosing.kit import Kit, alike
from scene3d.themes.kits.kinds import KINDS

CAR = 0.85  # its height, in persons
USUAL_PERSON = 0.5  # cells, where nothing in the kit tells
PERSONS = 0.28, 0.8  # cells: a shorter one sees only feet, and a taller one fills the corridor
SLAB = 0.3  # cells: a wall that is lower says nothing of people, and is raised
LOWEST_WALL, LOWEST_OUTDOORS = 1.4, 1.15  # persons; behind a lower wall there is more of the skyline to see


def person_height(kit: Kit) -> float | None:
    """In the kit's units: the median of what each kind implies."""
    implied = []
    for kind, share in [*((kind, facts.height) for kind, facts in KINDS.items()), ("vehicle", CAR * kit.has_cars)]:
        pieces = [piece for piece in kit.catalogue.of_kind(kind) if not piece.tags & {"low_table", "laid"}]
        if share and pieces:
            heights = [piece.survey.surface if share < CAR else piece.survey.height for piece in pieces[:8]]
            implied.append(float(np.median(heights)) / share)
    return float(np.median(implied)) if implied else None


def modules_a_cell(kit: Kit, module: float, person: float | None) -> int:
    """Two, where a door or a person needs them."""
    doorways = kit.of_kind("doorway")
    is_door_wide = bool(doorways) and all(alike(piece.survey.length, 2 * module, 0.15) for piece in doorways)
    return 2 if is_door_wide or (person and person > 1.05 * PERSONS[1] * module) else 1
