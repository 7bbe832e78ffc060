"""The [supplies] table of theme.toml: plain barrels, crates and the like, in a kit's colours, for one that has none."""

from typing import Literal, NamedTuple

from scene3d.color import RGB, parse_color

# kits/choosing/supplies.py says which kits get each.
Group = Literal[
    "olden", "indoors", "outdoors", "tables", "halls", "shelving", "racks", "vaults", "home", "mats", "crew", "streets"
]


class Supply(NamedTuple):
    kind: str
    group: Group = "olden"
    is_for_soldiers: bool = False
    is_for_all: bool = False  # even a kit that has pieces of its kind gets it
    models: tuple[str, ...] = ()  # if it has several; or else its one model has its name


MAT_TILES = "rug_centre", "rug_edge", "rug_corner"  # by the number of their sides that have a border

# Their models are in prefabs/supplies, one unit to a person's height.
SUPPLIES = {
    "barrel": Supply("container"),
    "barrel_small": Supply("container"),
    "keg": Supply("container"),
    "crate": Supply("container"),
    "crate_small": Supply("container"),
    "sacks": Supply("container"),
    "hay_bales": Supply("container", "outdoors"),
    "woodpile": Supply("container", "outdoors"),
    "chest": Supply("chest"),
    "table": Supply("table"),
    "stool": Supply("seat"),
    "mug": Supply("tableware", "tables"),
    "jug": Supply("tableware", "tables"),
    "food_bread": Supply("tableware", "tables"),
    "food_apples": Supply("tableware", "tables"),
    "rug": Supply("rug", "indoors"),
    "mat": Supply("rug", "mats", is_for_all=True, models=MAT_TILES),
    "dais": Supply("floor", "halls", is_for_all=True),
    "gold": Supply("treasure", "vaults", is_for_all=True, models=("gold_mound", "gold_mound_small")),
    "banner": Supply("hanging", "indoors"),
    "ladder": Supply("fixture", "indoors"),
    "bed_cot": Supply("bed", "indoors"),
    "bookcase": Supply("shelf", "shelving"),
    "store_shelves": Supply("shelf", "shelving"),
    "bed_bunk": Supply("bed", "crew"),
    "bed_berth": Supply("bed", "crew"),
    "locker": Supply("shelf", "crew", is_for_all=True),
    "table_mess": Supply("table", "crew"),
    "stool_mess": Supply("seat", "crew"),
    "holo_table": Supply("machine", "crew", is_for_all=True),
    "desk_console": Supply("desk", "crew"),
    "chair_desk": Supply("seat", "crew"),
    "bed_medical": Supply("bed", "crew"),
    "crop_trough": Supply("plant", "crew"),
    "screen_panel": Supply("hanging", "crew", is_for_all=True),
    "dais_pad": Supply("floor", "crew", is_for_all=True),
    "tree_sidewalk": Supply("tree", "streets"),
    "planter_sidewalk": Supply("plant", "streets"),
    "bench_sidewalk": Supply("sofa", "streets"),
    "parasol_sidewalk": Supply("stall", "streets"),
    "fountain_sidewalk": Supply("statue", "streets"),
    "picture_landscape": Supply("hanging", "home"),
    "picture_poster": Supply("hanging", "home"),
    "picture_still_life": Supply("hanging", "home"),
    "picture_seascape": Supply("hanging", "home"),
    "picture_triptych": Supply("hanging", "home"),
    "picture_clock": Supply("hanging", "home"),
    "potted_plant": Supply("plant", "home"),
    "lamp_wall": Supply("light", "home"),
    "brazier": Supply("light"),
    "well": Supply("statue", "outdoors"),
    "tent": Supply("tent", "outdoors", is_for_soldiers=True),
    "target": Supply("appliance", "outdoors", is_for_soldiers=True),
    "spear_rack": Supply("shelf", "racks", is_for_soldiers=True),
}
MODERN: tuple[Group, ...] = "crew", "streets"  # they would look wrong among barrels
USUAL_PIECES = tuple(name for name, supply in SUPPLIES.items() if supply.group not in MODERN)


class Supplies(NamedTuple):
    """Each colour is sRGB, and is that of the models' material of the same name."""

    pieces: tuple[str, ...] = USUAL_PIECES
    wood: RGB = parse_color("#b0784f", "wood")
    metal: RGB = parse_color("#666b7a", "metal")
    stone: RGB = parse_color("#9e9ea6", "stone")
    cloth: RGB = parse_color("#b8423d", "cloth")
    canvas: RGB = parse_color("#e0d1b3", "canvas")
    straw: RGB = parse_color("#e6bd5c", "straw")
    gold: RGB = parse_color("#e8a535", "gold")
    leaf: RGB = parse_color("#47a86e", "leaf")
    glow: RGB = parse_color("#ffe6a8", "glow")  # of a lamp's shade
    mat: RGB = parse_color("#782a2e", "mat")
    trim: RGB = parse_color("#d2aa55", "trim")  # of a mat
    water: RGB = parse_color("#5999cc", "water")

    @property
    def colors(self) -> dict[str, RGB]:
        return {name: color for name, color in self._asdict().items() if name != "pieces"}
