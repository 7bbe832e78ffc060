"""What each role is. A new one is a row here, a fitter in fitting/, and its batches in placement/."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Role = Literal[
    "wall",
    "core",
    "floor",
    "ceiling",
    "prop",
    "doorway",
    "door",
    "key",
    "coin",
    "thing",
    "furniture",
    "destination",
    "ball",
]

_MODEL = "model", "texture", "fit", "up", "offset", "scale", "yaw"
_VARIANT = *_MODEL, "weight", "rotate"
_LIGHT = "light", "light_strength", "light_reach", "light_at", "flame"


class RoleFacts(NamedTuple):
    keys: tuple[str, ...] = ()  # of its tables in theme.toml; none for a role that only fitting gives
    help: str = ""  # above those tables
    is_single: bool = False  # one is used, so it is written [role] and not [[role]]
    occludes: bool = False  # nothing is seen through its cell, up to its `cover`
    stand_in_faces: int = 0  # of the plain box that is drawn for it from afar: 1 is the top, and 5 has the sides too
    draw_order: int = 9  # what hides most comes first; a wall's grows by up to 5 with its distance


ROLES: Mapping[Role, RoleFacts] = {
    "wall": RoleFacts(
        (*_VARIANT, "piece"),
        """Walls. weight: how common it is; 0 leaves it out. rotate: "quarter" or "none".
        fit: "block" fills its cell, "panel" stands on each face, "none" is used as it was made.
        piece: "straight", "corner", "t", "crossing", "end" or "lone", for walls that join up.""",
        occludes=True,
        stand_in_faces=5,
        draw_order=1,
    ),
    # It fills a wall cell behind its panels or, if it is a panel itself, stands on the faces that have no floor.
    "core": RoleFacts(occludes=True, stand_in_faces=5, draw_order=10),
    "floor": RoleFacts(_VARIANT, "Floors, with weight and rotate as for walls.", stand_in_faces=1),
    "ceiling": RoleFacts(_VARIANT, "Ceilings, with weight and rotate as for walls. With none, the sky is open."),
    "prop": RoleFacts(
        (*_VARIANT, "on", "chance", *_LIGHT),
        """Props. on: "floor", "wall" or "dead_end". chance: the share of those places that get one.
        light: a colour, with light_strength, light_reach (in cells) and light_at. flame = true adds a flame there.""",
        draw_order=0,
    ),
    "doorway": RoleFacts(_MODEL, "The frame of a door: a piece of wall with an opening.", is_single=True),
    "door": RoleFacts(
        (*_MODEL, "opens", "leaves"),
        """The leaf of a door. opens: "swing", "slide" or "lift". leaves = 2 mirrors it, to make a pair.""",
        is_single=True,
        draw_order=0,
    ),
    "key": RoleFacts(_MODEL, "A key. It is painted in the colour of its name.", is_single=True),
    "coin": RoleFacts(_MODEL, "A coin.", is_single=True),
    "thing": RoleFacts(draw_order=0),
    "furniture": RoleFacts(draw_order=0),
    "destination": RoleFacts(_MODEL, "The model that stands on the goal.", is_single=True),
    "ball": RoleFacts(_MODEL, "The model for `--player ball`.", is_single=True),
}
FILE_ROLES = tuple(role for role, facts in ROLES.items() if facts.keys)
