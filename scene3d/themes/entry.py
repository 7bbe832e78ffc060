"""What theme.toml says of one model."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from scene3d.assets import PICTURE_ENDINGS
from scene3d.color import RGB
from scene3d.themes.prefab import Place, Role, Rotate

Vector = tuple[float, float, float]


@dataclass(frozen=True)
class Entry:
    """One table of theme.toml, with a field for each key. What is None is left to fitting."""

    role: Role
    model: Path | None = None
    node: tuple[str, ...] = ()
    texture: Path | None = None
    color: RGB | None = None
    tint: RGB | None = None
    pattern: str | None = None
    tufts: int = 0
    weight: float = 1.0
    style: str = ""
    largest_room: int = 0
    every: int = 0
    rotate: Rotate | None = None
    fit: Literal["block", "panel", "bend", "none"] | None = None
    tile: tuple[int, int] = (1, 1)
    glazed: bool = False
    rugged: bool = False
    turf: RGB | None = None
    all_round: bool = False
    capped: bool = False
    freestanding: bool = False
    piece: str | None = None
    joins: tuple[str, ...] = ()
    paving: RGB | None = None
    narrowed: float = 1.0
    up: Literal["y", "z"] | None = None
    front: str | None = None  # None is the south, unless its shape says otherwise
    offset: Vector | None = None
    scale: Vector = (1.0, 1.0, 1.0)
    yaw: float = 0.0
    on: Place = "floor"
    chance: float = 0.1
    light: RGB | None = None
    light_strength: float = 1.0
    light_reach: float = 3.0
    light_at: Vector | None = None
    flame: bool = False
    opens: Literal["swing", "slide", "lift"] = "swing"
    leaves: int = 1
    made_of: Literal["planks", "panels", "sheet", "barrier"] = "sheet"  # a door that is only a colour
    place: str = field(default="", compare=False)  # no key, but where theme.toml has it, such as "[[wall]] 2"

    @classmethod
    def of_file(cls, role: Role, path: Path) -> "Entry":
        return cls(role, texture=path) if path.suffix.lower() in PICTURE_ENDINGS else cls(role, model=path)

    @property
    def could_furnish(self) -> bool:
        """Whether its model may also stand in rooms, as a tree on the skyline may."""
        is_house = self.role == "wall" and self.rotate == "facing"
        is_standing = self.role == "scenery" and self.on in ("wall", "corner", "outside", "verge", "span")
        is_column = self.role == "pillar" and self.fit != "bend"
        is_shared = is_house or is_column or is_standing or (self.role == "prop" and self.on == "wall")
        return is_shared and self.fit != "none"

    @property
    def paths(self) -> tuple[Path, ...]:
        return tuple(path for path in (self.model, self.texture) if path)

    @property
    def plain_color(self) -> RGB | None:
        """Its colour, if it names no file and so has its shape made for it."""
        return None if self.paths else self.color

    @property
    def is_a_plain_panel(self) -> bool:
        return self.plain_color is not None and (self.role == "window" or self.fit == "panel")

    @property
    def source(self) -> Path:
        """Its file, or a name in place of one."""
        return self.model or self.texture or Path(f"plain {self.role}")


class Correction(NamedTuple):
    """What [kinds] says of one model."""

    kind: str | None = None
    yaw: float = 0.0
