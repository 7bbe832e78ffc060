"""What a theme is to be made of, before any model is fitted: read from theme.toml, or inferred from a kit."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from scene3d.themes.entry import Correction, Entry
from scene3d.themes.furniture.rules import Rules
from scene3d.themes.kits.catalogue import Catalogue
from scene3d.themes.look import Look
from scene3d.themes.prefab import Role
from scene3d.themes.supplies import Supplies


@dataclass(frozen=True)
class Recipe:
    name: str
    folder: Path
    entries: tuple[Entry, ...] = ()
    description: str = ""
    cell_size: float | None = None
    wall_height: float | None = None
    scale: float = 1.0  # of its models, where no wall or floor among them says
    person_height: float | None = None
    has_srgb_colors: bool = False  # its materials hold sRGB numbers where their format calls for linear ones
    look: Look = field(default_factory=Look)
    stated_look: Mapping[str, Any] = field(default_factory=dict)  # the keys of [look]; a bare kit decides the rest
    furniture: float = 1.0  # how much
    rules: Rules | None = None  # for its furniture
    supplies: Supplies | None = None
    stated_supplies: Mapping[str, Any] = field(default_factory=dict)  # the keys of [supplies]; a kit decides the rest
    kinds: Mapping[str, Correction] = field(default_factory=dict)  # by a model's name or path, in lower case
    up: Literal["y", "z"] | None = None  # of the models that no entry names
    catalogue: Catalogue | None = None  # of the models in its folder
    file: Path | None = None  # its theme.toml
    notes: tuple[str, ...] = ()
    passed_over: tuple[tuple[Path, str], ...] = ()  # a model, and why it is not used
    sources: tuple[Path, ...] = ()  # the theme file and the folders that were listed
    files: tuple[Path, ...] = ()  # the models and pictures in its folder

    def in_use(self) -> list[Entry]:
        """Its entries, and one for each model that may furnish it."""
        entries = [entry for entry in self.entries if entry.weight]
        if self.catalogue and self.furniture:
            entries += [self.catalogue.entry("furniture", piece) for piece in self.catalogue.pieces]
        return entries

    def of_role(self, role: Role) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.role == role)
