"""What each role is. A new one is a row here, a fitter in fitting/, and its batches in placement/."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Role = Literal[
    "wall",
    "core",
    "window",
    "pillar",
    "scenery",
    "floor",
    "ceiling",
    "prop",
    "doorway",
    "door",
    "stairs",
    "railing",
    "slab",
    "key",
    "coin",
    "thing",
    "furniture",
    "destination",
    "ball",
]

_MODEL = "model", "node", "texture", "fit", "up", "front", "offset", "scale", "yaw"
_VARIANT = *_MODEL, "weight", "rotate"
_SURFACE = *_VARIANT, "color", "tint", "tile", "style", "pattern"
_LIGHT = "light", "light_strength", "light_reach", "light_at", "flame"


class RoleFacts(NamedTuple):
    keys: tuple[str, ...] = ()  # of its tables in theme.toml; none for a role that only fitting gives
    help: str = ""  # above those tables
    is_single: bool = False  # one is used, so it is written [role] and not [[role]]
    use: str = "one"  # how it is placed, where no key of its own says so
    occludes: bool = False  # nothing is seen through its cell, up to its `cover`
    stand_in_faces: int = 0  # of the plain box that is drawn for it from afar: 1 is the top, and 5 has the sides too
    is_free_standing: bool = False  # it is shaded as an object, and not as a part of the walls and floors
    draw_order: int = 9  # what hides most comes first; a wall's grows by up to 5 with its distance


ROLES: Mapping[Role, RoleFacts] = {
    "wall": RoleFacts(
        (*_SURFACE, "piece", "every", "on", "glazed", "rugged", "turf", "all_round", "capped", "freestanding"),
        """Walls. weight: how common it is; 0 leaves it out. rotate: "quarter", "none" or "facing".
        fit: "block" fills its cell, "panel" stands on each face, "none" is used as it was made.
        piece: "straight", "corner", "t", "crossing", "end" or "lone", for walls that join up.
        style: those of one name go together, a room at a time. every: it comes once in so many cells.
        pattern: "masonry" or "wainscot", drawn faintly in its own colours.
        For blocks: on = "corner" keeps it for the corners, rugged gives it crags, of its `color` if it has one,
        turf is the colour of its top if it has no model, and all_round copies its front to its blank sides.
        For panels: capped lays slabs on top, and freestanding leaves the ground behind them open.""",
        occludes=True,
        stand_in_faces=5,
        draw_order=1,
    ),
    # It fills a wall cell behind its panels or, if it is a panel itself, stands on the faces that have no floor.
    "core": RoleFacts(use="with the walls", occludes=True, stand_in_faces=5, draw_order=10),
    "window": RoleFacts(
        (*_MODEL, "weight", "tile", "every", "pattern", "color", "style"),
        """Windows, for walls that are panels. They stand where there is something to see.
        With a color and no model, it is a plain one.""",
        stand_in_faces=5,
    ),
    "pillar": RoleFacts(
        (*_MODEL, "weight", "style"),
        """Pillars, at the walls' corners. fit = "bend" is a curved wall that rounds off the corners of rooms.""",
        use="at corners",
        draw_order=0,
    ),
    "scenery": RoleFacts(
        (*_MODEL, "rotate", "on", "chance", "style", "glazed", "rugged", "color"),
        """Trees, towers and roofs. on: "wall" or "corner" for the walls' tops, or "outside" for the land behind.
        on = "tier" makes some stretches of wall higher, with a panel or a block. The rest then stands on that.
        on = "storey" goes once or twice under the scenery of its style. on = "span" links blocks that have `every`.
        on = "verge" is small, and grows along the edges of the walls' tops. on = "bridge" crosses a corridor.
        on = "landmark" stands once in 20x20 cells, on a wall that faces south and on two storeys of its style.
        on = "roof" rises through the ridged roofs of its style, and on = "front" hangs before its landmarks.
        on = "spring" lies on the wall at the head of a brook. With a color and no model, it is a plain pool.""",
        is_free_standing=True,
    ),
    "floor": RoleFacts(
        (*_SURFACE, "tufts", "largest_room", "joins", "paving", "narrowed", "on", "chance"),
        """Floors, with weight, rotate and style as for walls. A road has joins = ["north", "south"] or the like.
        pattern: "paving", "earth", "planks" or "tiles", drawn faintly in the floor's own colour.
        tint: a colour that its own are multiplied by. tufts: so many tufts of grass or pebbles stand on it.
        paving: with `joins`, a plain road of this colour is laid on it. narrowed: its own road is so much as wide.
        largest_room: no room of more cells gets its style.
        on = "brook" runs from west to east, along one side of a room. It has a chance in each room.
        Another such tile with joins = ["north", "east"] is its bend.""",
        stand_in_faces=1,
    ),
    "ceiling": RoleFacts(_SURFACE, "Ceilings, with weight, rotate and style as for walls. With none, the sky is open."),
    "prop": RoleFacts(
        (*_VARIANT, "color", "on", "chance", "every", "style", *_LIGHT),
        """Props. on: "floor", "wall", "dead_end", or "brook" and "outfall" for the two ends of a brook.
        chance: the share of those places that get one.
        light: a colour, with light_strength, light_reach (in cells) and light_at. flame = true adds a flame there.
        With a color and no model, it is a plain torch, waterfall or culvert.""",
        draw_order=0,
    ),
    "doorway": RoleFacts(
        (*_MODEL, "tile", "color"), "The frame of a door: a piece of wall with an opening.", is_single=True
    ),
    "door": RoleFacts(
        (*_MODEL, "color", "opens", "leaves", "made_of"),
        """The leaf of a door. opens: "swing", "slide" or "lift". leaves = 2 mirrors it, to make a pair.""",
        use="in doorways",
        is_single=True,
        draw_order=0,
    ),
    "stairs": RoleFacts(
        _MODEL,
        "One straight flight. It is turned, stretched to the next storey and, if it has few steps, repeated.",
        use="between storeys",
        is_free_standing=True,
        is_single=True,
        draw_order=0,
    ),
    "railing": RoleFacts(
        _MODEL, "A cell's length of railing.", use="round stairwells", is_free_standing=True, is_single=True
    ),
    "slab": RoleFacts(use="under the floor"),
    "key": RoleFacts(_MODEL, "A key. It is painted in the colour of its name.", is_single=True),
    "coin": RoleFacts(_MODEL, "A coin.", is_single=True),
    "thing": RoleFacts(use="by its name", is_free_standing=True, draw_order=0),
    "furniture": RoleFacts(use="in rooms", is_free_standing=True, draw_order=0),
    "destination": RoleFacts(_MODEL, "The model that stands on the goal.", is_single=True),
    "ball": RoleFacts(_MODEL, "The model for `--player ball`.", is_single=True),
}
FILE_ROLES = tuple(role for role, facts in ROLES.items() if facts.keys)
