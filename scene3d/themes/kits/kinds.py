"""The kinds of piece. Their words are in vocabulary.toml, and their shapes in shapes.toml."""

from collections.abc import Mapping
from typing import NamedTuple


class Kind(NamedTuple):
    group: str
    is_solid: bool = False  # as furniture, unless it is small
    height: float = 0.0  # of its top or its main surface, as a share of a person's; 0 where that varies too much

    # On the floor.
    gap: float = 0.06  # persons' heights to its neighbours along a wall
    is_seating: bool = False  # it needs legroom, and a place is laid before it
    needs_its_twin: bool = False  # one of a pair would look like a mistake
    is_wild: bool = False  # a tall one keeps to the corners of a small room
    is_filler: bool = False  # even a low one keeps out of the way in from a door
    may_be_the_focus: bool = False  # a huge one may fill the view from a doorway
    lies_lengthwise: bool = False  # in the centre of a room, where others face the door
    faces_the_door: bool = False  # in rows, so that whoever comes in sees faces
    lines_streets: bool = False  # where there is a road, it may fill the view
    parks_on_roads: bool = False  # with its back to a wall
    frontage: float = 1.0  # how much it matters that a diorama shows its front
    mixes_colors: bool = False  # a room does not keep to one colour of it

    # On top of another piece.
    is_plentiful: bool = False  # a top may have several alike
    stacks: bool = False  # a little askew, on any other kind that does
    is_centred: bool = False  # it stands on the middle of the very top

    # Under other pieces.
    has_boards: bool = False  # things also stand inside it, and in line with it
    has_a_high_top: bool = False  # things stand on it even out of a person's reach


STRUCTURE, FURNITURE, SMALL_THINGS, NATURE = "structure", "furniture", "small things", "plants and rocks"
KINDS: Mapping[str, Kind] = {
    "ceiling": Kind(STRUCTURE),
    "road": Kind(STRUCTURE),
    "floor": Kind(STRUCTURE, frontage=6),  # a dais
    "stairs": Kind(STRUCTURE),
    "doorway": Kind(STRUCTURE),
    "fence": Kind(STRUCTURE, is_solid=True),
    "window": Kind(STRUCTURE),
    "wall": Kind(STRUCTURE),
    "corner": Kind(STRUCTURE),
    "pillar": Kind(STRUCTURE, is_solid=True, frontage=0),
    "door": Kind(STRUCTURE, height=1.45),
    "roof": Kind(STRUCTURE, is_centred=True),
    "attachment": Kind(STRUCTURE),
    "building": Kind(
        STRUCTURE, is_solid=True, needs_its_twin=True, lines_streets=True, mixes_colors=True, has_a_high_top=True
    ),
    "terrain": Kind(STRUCTURE, has_a_high_top=True),
    "tunnel": Kind(STRUCTURE, lies_lengthwise=True),
    "table": Kind(FURNITURE, is_solid=True, height=0.5, lies_lengthwise=True),
    "desk": Kind(FURNITURE, is_solid=True, height=0.5),
    "seat": Kind(FURNITURE, is_solid=True, is_seating=True),
    "sofa": Kind(FURNITURE, is_solid=True, is_seating=True),
    "bed": Kind(FURNITURE, is_solid=True, frontage=4),
    "shelf": Kind(FURNITURE, is_solid=True, has_boards=True),
    "counter": Kind(FURNITURE, is_solid=True, height=0.55, frontage=2),
    "appliance": Kind(FURNITURE, is_solid=True, frontage=2),
    "bath": Kind(FURNITURE, is_solid=True),
    "container": Kind(
        FURNITURE, is_solid=True, is_filler=True, frontage=0.5, mixes_colors=True, is_plentiful=True, stacks=True
    ),
    "chest": Kind(FURNITURE, is_solid=True, stacks=True),
    "statue": Kind(FURNITURE, is_solid=True, needs_its_twin=True, may_be_the_focus=True, frontage=3),
    "grave": Kind(FURNITURE, is_solid=True),
    "machine": Kind(FURNITURE, is_solid=True, frontage=2, is_centred=True),
    "tent": Kind(FURNITURE, is_solid=True, height=1.3),
    "stall": Kind(FURNITURE, is_solid=True, mixes_colors=True),
    "rug": Kind(FURNITURE),
    "fixture": Kind(FURNITURE, is_solid=True),
    "weapon": Kind(FURNITURE, is_solid=True, may_be_the_focus=True, is_plentiful=True, is_centred=True),
    "light": Kind("lights", is_solid=True),
    "hanging": Kind("hangings", has_boards=True),
    "tree": Kind(NATURE, is_solid=True, is_wild=True, frontage=0),
    "plant": Kind(NATURE, frontage=0, mixes_colors=True),
    "rock": Kind(NATURE, is_solid=True, is_wild=True, frontage=0),
    "tableware": Kind(SMALL_THINGS, mixes_colors=True, is_plentiful=True),
    "item": Kind(SMALL_THINGS),
    "key": Kind(SMALL_THINGS),
    "coin": Kind(SMALL_THINGS, is_plentiful=True),
    "treasure": Kind(SMALL_THINGS, is_plentiful=True),
    "vehicle": Kind(
        "vehicles", is_solid=True, gap=0.8, lines_streets=True, parks_on_roads=True, mixes_colors=True, is_centred=True
    ),
    "character": Kind("characters", is_solid=True, height=1.0, faces_the_door=True, frontage=5),
    "unused": Kind("of no use"),
}
