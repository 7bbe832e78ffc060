"""The [supplies] table of theme.toml: plain barrels, crates and the like, in a kit's colours, for one that has none."""

from dataclasses import dataclass
from typing import NamedTuple

from scene3d.color import RGB


class Supply(NamedTuple):
    kind: str
    where: str = "anywhere"
    is_for_soldiers: bool = False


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
    "mug": Supply("tableware"),
    "jug": Supply("tableware"),
    "food_bread": Supply("tableware"),
    "rug": Supply("rug", "indoors"),
    "banner": Supply("hanging", "indoors"),
    "brazier": Supply("light"),
    "well": Supply("statue", "outdoors"),
    "tent": Supply("tent", "outdoors", is_for_soldiers=True),
    "target": Supply("appliance", "outdoors", is_for_soldiers=True),
    "spear_rack": Supply("shelf", is_for_soldiers=True),
}


@dataclass(frozen=True)
class Supplies:
    """Each colour is sRGB, and is that of the models' material of the same name."""

    pieces: tuple[str, ...] = tuple(SUPPLIES)
    wood: RGB = (0.69, 0.47, 0.31)
    metal: RGB = (0.4, 0.42, 0.48)
    stone: RGB = (0.62, 0.62, 0.65)
    cloth: RGB = (0.72, 0.26, 0.24)
    canvas: RGB = (0.88, 0.82, 0.7)
    straw: RGB = (0.9, 0.74, 0.36)
    water: RGB = (0.35, 0.6, 0.8)
