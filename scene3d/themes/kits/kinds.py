"""The kinds of piece. Their words are in vocabulary.toml, and their shapes in shapes.py."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from scene3d.themes.kits import shapes
from scene3d.themes.kits.survey import Survey

Test = Callable[[Survey, float], bool]


class Kind(NamedTuple):
    group: str
    looks: str = ""  # what `shape` tests, in words
    shape: Test | None = None  # decides where a name says nothing; the first kind in the table that fits has it
    could_be: Test | None = None  # a name counts only for a model that passes this
    is_solid: bool = False  # as furniture, unless it is small
    height: float = 0.0  # of its top or its main surface, as a share of a person's; 0 where that varies too much


STRUCTURE, FURNITURE, SMALL_THINGS, NATURE = "structure", "furniture", "small things", "plants and rocks"
KINDS: Mapping[str, Kind] = {
    "ceiling": Kind(STRUCTURE, "a tile that faces down", shapes.is_ceiling, shapes.could_be_floor),
    "road": Kind(STRUCTURE, "a tile that a way runs across", shapes.is_road, shapes.could_be_floor),
    "floor": Kind(STRUCTURE, "a flat tile", shapes.is_floor, shapes.could_be_floor),
    "stairs": Kind(STRUCTURE, "rises in steps", shapes.is_stairs),
    "doorway": Kind(STRUCTURE, "a wall with an opening down to the ground", shapes.is_doorway),
    "fence": Kind(STRUCTURE, "a low or open panel", shapes.is_fence, is_solid=True),
    "window": Kind(STRUCTURE, "a wall with a hole", shapes.is_window),
    "wall": Kind(STRUCTURE, "a closed panel", shapes.is_wall, shapes.could_be_wall),
    "corner": Kind(STRUCTURE, "walls that meet", shapes.is_corner),
    "pillar": Kind(STRUCTURE, "tall and slender", shapes.is_pillar, is_solid=True),
    "door": Kind(STRUCTURE, "a thin, upright leaf", shapes.is_door, height=1.45),
    "roof": Kind(STRUCTURE, "slopes up to a ridge or a point", shapes.is_roof),
    "building": Kind(STRUCTURE, "a tall, detailed block", shapes.is_building, shapes.could_be_building, True),
    "terrain": Kind(STRUCTURE, "fills a square of the grid", shapes.is_terrain, shapes.could_be_building),
    "table": Kind(FURNITURE, "a flat top on legs", shapes.is_table, is_solid=True, height=0.5),
    "desk": Kind(FURNITURE, is_solid=True, height=0.5),
    "seat": Kind(FURNITURE, "a seat with a back", shapes.is_seat, is_solid=True),
    "sofa": Kind(FURNITURE, is_solid=True),
    "bed": Kind(FURNITURE, is_solid=True),
    "shelf": Kind(FURNITURE, is_solid=True),
    "counter": Kind(FURNITURE, is_solid=True, height=0.55),
    "appliance": Kind(FURNITURE, is_solid=True),
    "bath": Kind(FURNITURE, is_solid=True),
    "container": Kind(FURNITURE, "a closed box or barrel", shapes.is_container, is_solid=True),
    "chest": Kind(FURNITURE, is_solid=True),
    "statue": Kind(FURNITURE, is_solid=True),
    "grave": Kind(FURNITURE, is_solid=True),
    "machine": Kind(FURNITURE, is_solid=True),
    "tent": Kind(FURNITURE, is_solid=True),
    "stall": Kind(FURNITURE, is_solid=True),
    "rug": Kind(FURNITURE),
    "fixture": Kind(FURNITURE, is_solid=True),
    "weapon": Kind(FURNITURE, is_solid=True),
    "light": Kind("lights", is_solid=True),
    "hanging": Kind("hangings", "flat, and made to hang above the ground", shapes.is_hanging),
    "tree": Kind(NATURE, "a crown on a trunk", shapes.is_tree, is_solid=True),
    "plant": Kind(NATURE),
    "rock": Kind(NATURE, "a rough lump", shapes.is_rock, is_solid=True),
    "tableware": Kind(SMALL_THINGS),
    "item": Kind(SMALL_THINGS, "small", shapes.is_small),
    "key": Kind(SMALL_THINGS),
    "coin": Kind(SMALL_THINGS),
    "treasure": Kind(SMALL_THINGS),
    "vehicle": Kind("vehicles", is_solid=True),
    "character": Kind("characters", is_solid=True, height=1.0),
    "unused": Kind("of no use"),
}
