"""The sorts of place that a kit may be for, and what each gets where the kit itself has nothing."""

from typing import Literal, NamedTuple

from scene3d.color import RGB


class Genre(NamedTuple):
    name: str
    floor_pattern: str = "paving"  # for a blank floor that is neither earth nor wood
    wall_pattern: str | None = None  # for a blank panel whose name does not say masonry
    plain_wall: RGB = 0.6, 0.61, 0.63  # indoors, if the kit has no wall
    plain_wall_pattern: str = "masonry"
    plain_door: Literal["planks", "panels", "barrier", "sheet"] = "planks"
    has_steel_doorways: bool = False  # if the kit has no frame; one in the colour of the cliffs would be a shed's
    is_futuristic: bool = False  # doors slide, and there is no air
    is_barren: bool = False  # its buildings get no meadow around them
    needs_a_ceiling: bool = False
    is_a_home: bool = False  # its light is warm, and only a built wall will do for it
    has_round_corners: bool = True  # indoors, if the kit has a curved piece
    has_decks: bool = False  # each room has one plain, dark plate, on which the tops of the machines show
    tile_color: RGB | None = None  # of a third of the rooms, if the kit's only floor hides its furniture
    has_tracks: bool = False  # plain roads, if the kit has vehicles and no road
    wall_top_shade: float | None = None  # the tops of its walls are grey, at this share of their faces' brightness
    supplies: tuple[str, ...] | None = ("mats",)  # the groups of plain supplies; None where they depend on the kit
    mat: str = "#782a2e"  # the colour of a carpet or a marked bay
    mat_border: str = "#d2aa55"
    glow: str = "#ffe6a8"  # of plain lamps and screens
    main_furniture: tuple[str, ...] = ("table", "seat", "shelf", "counter", "sofa")  # it has to show on the floor


OLDEN = Genre("dungeons, castles, villages and the wild", supplies=None)
CITY = Genre("streets with cars", floor_pattern="tiles", plain_door="barrier", mat="#55585f", mat_border="#e8e8e4")
HOME = Genre(
    "kitchens, bathrooms and living rooms",
    plain_wall=(0.97, 0.95, 0.9),
    plain_wall_pattern="wainscot",
    floor_pattern="tiles",
    wall_pattern="wainscot",
    plain_door="panels",
    needs_a_ceiling=True,
    is_a_home=True,
    has_round_corners=False,
    tile_color=(0.76, 0.8, 0.82),
    wall_top_shade=0.74,
    supplies=("home", "mats"),
)
SHIP = Genre(
    "a spaceship",
    plain_wall=(0.5, 0.56, 0.64),
    plain_wall_pattern="tiles",
    needs_a_ceiling=True,
    floor_pattern="tiles",
    plain_door="sheet",
    is_futuristic=True,
    has_decks=True,
    supplies=("crew", "mats"),
    wall_top_shade=1.0,
    mat="#343944",
    mat_border="#9aa3b5",
    glow="#58d8ff",
    main_furniture=("machine", "container"),
)
BASE = SHIP._replace(
    name="a base on another world",
    has_steel_doorways=True,
    is_barren=True,
    needs_a_ceiling=False,
    has_decks=False,
    supplies=("mats",),
    has_tracks=True,
    mat="#73777f",
    mat_border="#f0b840",
)
