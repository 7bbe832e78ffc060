"""The kinds of piece. Their words are in vocabulary.toml, and their shapes in shapes.toml."""

from collections.abc import Mapping
from typing import NamedTuple


class Kind(NamedTuple):
    group: str
    is_solid: bool = False  # as furniture, unless it is small
    height: float = 0.0  # of its top or its main surface, as a share of a person's; 0 where that varies too much


STRUCTURE, FURNITURE, SMALL_THINGS, NATURE = "structure", "furniture", "small things", "plants and rocks"
KINDS: Mapping[str, Kind] = {
    "ceiling": Kind(STRUCTURE),
    "road": Kind(STRUCTURE),
    "floor": Kind(STRUCTURE),
    "stairs": Kind(STRUCTURE),
    "doorway": Kind(STRUCTURE),
    "fence": Kind(STRUCTURE, is_solid=True),
    "window": Kind(STRUCTURE),
    "wall": Kind(STRUCTURE),
    "corner": Kind(STRUCTURE),
    "pillar": Kind(STRUCTURE, is_solid=True),
    "door": Kind(STRUCTURE, height=1.45),
    "roof": Kind(STRUCTURE),
    "attachment": Kind(STRUCTURE),
    "building": Kind(STRUCTURE, is_solid=True),
    "terrain": Kind(STRUCTURE),
    "tunnel": Kind(STRUCTURE),
    "table": Kind(FURNITURE, is_solid=True, height=0.5),
    "desk": Kind(FURNITURE, is_solid=True, height=0.5),
    "seat": Kind(FURNITURE, is_solid=True),
    "sofa": Kind(FURNITURE, is_solid=True),
    "bed": Kind(FURNITURE, is_solid=True),
    "shelf": Kind(FURNITURE, is_solid=True),
    "counter": Kind(FURNITURE, is_solid=True, height=0.55),
    "appliance": Kind(FURNITURE, is_solid=True),
    "bath": Kind(FURNITURE, is_solid=True),
    "container": Kind(FURNITURE, is_solid=True),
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
    "hanging": Kind("hangings"),
    "tree": Kind(NATURE, is_solid=True),
    "plant": Kind(NATURE),
    "rock": Kind(NATURE, is_solid=True),
    "tableware": Kind(SMALL_THINGS),
    "item": Kind(SMALL_THINGS),
    "key": Kind(SMALL_THINGS),
    "coin": Kind(SMALL_THINGS),
    "treasure": Kind(SMALL_THINGS),
    "vehicle": Kind("vehicles", is_solid=True),
    "character": Kind("characters", is_solid=True, height=1.0),
    "unused": Kind("of no use"),
}
