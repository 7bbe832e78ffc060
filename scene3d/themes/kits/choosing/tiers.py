"""Upper floors for some of a town's houses, and terraces for some stretches of cliff, so that the skyline steps."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

from scene3d.color import is_green
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.shape import Y
from scene3d.themes.fitting.solids import UP
from scene3d.themes.kits.choosing.cliffs import is_cliff, other_rock, turfed_faces
from scene3d.themes.kits.choosing.kit import Kit
from scene3d.themes.kits.choosing.walls import facing_the_floor
from scene3d.themes.prefab import Rotate

UPPER_FLOORS, TERRACES = 0.34, 0.34  # the share of the walls that get one
MOST_TIERS = 4
TERRACE_HEIGHTS = 0.24, 0.34, 0.46, 0.6  # of the height of their faces
SHEER = 0.33  # a face that is deeper, beside its length, slopes and makes spikes at corners
HILL, KNOLL = 0.42, 0.8  # of a cell: the height and the width of a block of land on another
TERRACE_LENGTH = 0.92  # of a cell, or its corners would overhang when it stands askew
LEDGE = 0.64  # of a cell: the depth of a terrace, which leaves a ledge before it


def choose_upper_floors(kit: Kit, housefronts: Sequence[Entry]) -> list[Entry]:
    """Panels with windows: those with the fewest triangles, as they are seen from far over the roofs."""
    windows = {entry.model: entry for entry in housefronts if entry.glazed}.values()
    lightest = sorted(windows, key=lambda entry: kit.measure(entry).triangles)
    return _as_tiers(lightest[:MOST_TIERS], UPPER_FLOORS)


def choose_terraces(kit: Kit, walls: Sequence[Entry]) -> list[Entry]:
    """For walls of rock, in a second rock if the kit has one. A built wall keeps its one height."""
    if is_cliff(kit, walls[0]):
        turfed = turfed_faces(kit, other_rock(kit, walls[0]))
        sheer = [face for face in turfed if face.measured.depth < SHEER * face.measured.length]
        faces = [facing_the_floor(kit, face) for face in sheer] or walls[:1]
        terraces = [
            replace(face, color=walls[0].color, scale=(TERRACE_LENGTH, height, LEDGE))
            for face, height in zip(cycle(faces), TERRACE_HEIGHTS)
        ]
        return _as_tiers(terraces, TERRACES, "free")
    # Turf on turf looks like a cake.
    is_bare = not (kit.of_kind("rock") or walls[0].turf or is_green(kit.measure(walls[0]).color_from(UP)))
    if walls[0].rugged and is_bare:
        height = HILL * kit.asset(walls[0]).width / kit.asset(walls[0]).size[Y]
        return _as_tiers([replace(walls[0], scale=(KNOLL, round(height, 3), KNOLL))], TERRACES)
    return []


def _as_tiers(walls: Sequence[Entry], chance: float, rotate: Rotate | None = None) -> list[Entry]:
    share = round(chance / max(len(walls), 1), 4)
    return [
        replace(wall, role="scenery", on="tier", chance=share, style="", weight=1.0, every=0, rotate=rotate)
        for wall in walls
    ]
