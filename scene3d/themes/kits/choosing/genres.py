"""The sorts of place that a kit may be for, and what each gets where the kit itself has nothing."""

from typing import Literal, NamedTuple


class Genre(NamedTuple):
    name: str
    floor_pattern: str = "paving"  # for a blank floor that is neither earth nor wood
    wall_pattern: str | None = None  # for a blank panel whose name does not say masonry
    plain_door: Literal["planks", "barrier", "sheet"] = "planks"
    is_futuristic: bool = False  # doors slide, there is no air, and nothing grows
    needs_a_ceiling: bool = False
    has_round_corners: bool = True  # indoors, if the kit has a curved piece
    wall_top_shade: float | None = None  # the tops of its walls are grey, at this share of their faces' brightness
    supplies: tuple[str, ...] = ("mats",)  # the groups of plain supplies that any such kit may get
    mat: tuple[str, str] = ("#782a2e", "#d2aa55")  # the colours of a carpet or a marked bay, and of its border
    main_furniture: tuple[str, ...] = ("table", "seat", "shelf", "counter", "sofa")  # it has to show on the floor


OLDEN = Genre("dungeons, castles, villages and the wild")
CITY = Genre("streets with cars", "tiles", plain_door="barrier", mat=("#55585f", "#e8e8e4"))
HOME = Genre(
    "kitchens and bathrooms",
    "tiles",
    "wainscot",
    needs_a_ceiling=True,
    has_round_corners=False,
    supplies=("home", "mats"),
    wall_top_shade=0.74,
)
SHIP = Genre(
    "a spaceship",
    "tiles",
    plain_door="sheet",
    is_futuristic=True,
    wall_top_shade=1.0,
    mat=("#343944", "#f0b840"),
    main_furniture=("machine", "container"),
)
BASE = SHIP._replace(name="a base on another world", mat=("#73777f", "#f0b840"))
