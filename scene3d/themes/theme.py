"""A loaded theme: fitted prefabs, their sizes and their light."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from scene3d.arguments import check_choice
from scene3d.themes.doors import DoorModel
from scene3d.themes.furniture.rules import Rules
from scene3d.themes.kits.catalogue import Catalogue
from scene3d.themes.look import Look
from scene3d.themes.prefab import OVER_THE_RIDGE, STOREY_SHARES, Prefab, Role
from scene3d.themes.roles import ROLES
from scene3d.themes.supplies import Supplies

EYE_LEVEL = 0.92  # of a person's height
SLAB = 0.08  # cells: the least thickness of what lies between two storeys
FLOOR_MARGIN = 1.05  # of a floor's thickness, which the slab must hold
FURNITURE_HEIGHT = 1.25  # of the walls': the tallest indoors. Statues and trees may be twice that.
TREE_HEIGHT = 4  # cells
EYE_SHARE, EYE_HEIGHTS = 0.55, (0.3, 0.85)  # where no person's height is known: of the lowest wall, and in cells
_STANDING = "window", "pillar", "doorway"


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    cell_size: float
    wall_height: float
    prefabs: tuple[Prefab, ...] = field(repr=False)
    look: Look = field(default_factory=Look, repr=False)
    description: str = ""
    wall_width: float = 1.0  # as a share of a cell: the posts and arms of joined walls are thinner than their cells
    kit_scale: float = 1.0  # from the units of its models to the world's
    furniture: float = 0.0  # how much: 0 leaves rooms bare, and 2 crowds them
    person_height: float | None = None  # that its furniture is made for
    catalogue: Catalogue | None = field(default=None, repr=False)  # of the models in its folder, in their own units
    rules: Rules | None = field(default=None, repr=False)  # what theme.toml adds to the usual furniture rules
    supplies: Supplies | None = field(default=None, repr=False)  # plain furniture, besides its own
    spoken_for: frozenset[Path] = field(default=frozenset(), repr=False)  # the models that are not to be furniture
    door: DoorModel | None = field(default=None, repr=False)  # its own; its library makes a plain one for any other
    notes: tuple[str, ...] = ()  # what the user should be told: a role that fell back, a texture that is missing
    passed_over: tuple[tuple[str, str], ...] = field(default=(), repr=False)  # a kit's unused files, and why
    sources: tuple[Path, ...] = field(default=(), repr=False)  # the files and folders whose change calls for a reload
    files: tuple[Path, ...] = field(default=(), repr=False)  # the models and pictures that it holds or read, or its zip
    export_notes: tuple[str, ...] = field(default=(), repr=False)  # to know before passing it on: where files came from
    reload: Callable[[], "Theme"] | None = field(default=None, repr=False)  # loads it again, with the same options

    @property
    def most_rise(self) -> float:
        """How far above the walls a tier and storeys can lift the scenery."""

        def highest(place: str) -> float:
            return max((prefab.structure.rise for prefab in self.prefabs if prefab.on == place), default=0.0)

        has_chimneys = any(prefab.on == "roof" for prefab in self.prefabs)
        return highest("tier") + len(STOREY_SHARES) * highest("storey") + has_chimneys * OVER_THE_RIDGE * self.cell_size

    def of_role(self, role: Role) -> tuple[Prefab, ...]:
        check_choice(role, "role", ROLES)
        return tuple(prefab for prefab in self.prefabs if prefab.role == role)

    @cached_property
    def roads(self) -> tuple[Prefab, ...]:
        return tuple(floor for floor in self.of_role("floor") if floor.structure.arms and floor.on != "brook")

    @cached_property
    def brook_tiles(self) -> tuple[Prefab, ...]:
        return tuple(floor for floor in self.of_role("floor") if floor.on == "brook")

    @cached_property
    def has_houses(self) -> bool:
        """Whether its streets are lined with them. The modules of a base only come now and then."""
        return any(wall.rotate == "facing" and not wall.every for wall in self.of_role("wall"))

    @cached_property
    def has_ridged_roofs(self) -> bool:
        return any(scenery.rotate == "facing" and scenery.on == "wall" for scenery in self.of_role("scenery"))

    @cached_property
    def has_joined_roads(self) -> bool:
        """Tiles with straights and bends, as opposed to loose stones that fill their cells."""
        return any(road.structure.arms.bit_count() < 4 for road in self.roads)

    @cached_property
    def has_joined_walls(self) -> bool:
        """Thin walls that run from the middle of one cell to the middle of the next."""
        return any(wall.structure.fit == "joined" for wall in self.of_role("wall"))

    @property
    def wall_recess(self) -> float:
        """How far a wall's face is behind the edge of its cell, as a share of a cell."""
        return (1 - self.wall_width) / 2

    @cached_property
    def tallest_furniture(self) -> float:
        """No furniture reaches higher, so culling can tell what walls hide before a room is furnished."""
        indoors = FURNITURE_HEIGHT * self.wall_height
        if self.look.ground is not None:
            return max(2 * indoors, TREE_HEIGHT * self.cell_size)
        statues = self.catalogue.of_kind("statue") if self.catalogue and not self.of_role("ceiling") else ()
        return min(max([indoors, *(1.001 * self.kit_scale * it.measured.height for it in statues)]), 2 * indoors)

    @cached_property
    def headroom(self) -> float:
        """From a floor to the underside of the storey above, which clears the highest wall and ceiling."""
        tops = [float(it.bounds[1, 1]) for it in self.prefabs if ROLES[it.role].occludes or it.role in _STANDING]
        vaults = [self.wall_height + float(ceiling.bounds[1, 1]) for ceiling in self.of_role("ceiling")]
        return round(max([self.wall_height, *tops, *vaults]), 4)

    @cached_property
    def storey_height(self) -> float:
        """From one floor to the next."""
        depths = [-FLOOR_MARGIN * float(floor.bounds[0, 1]) for floor in self.of_role("floor")]
        return round(self.headroom + max([SLAB * self.cell_size, *depths]), 4)

    @cached_property
    def eye_height(self) -> float:
        """A person's, or else well below the top of the lowest wall, unless that is too low to look like a wall."""
        if self.person_height:
            return EYE_LEVEL * self.person_height
        lowest = min([self.wall_height, *(float(wall.bounds[1, 1]) for wall in self.of_role("wall"))])
        least, most = EYE_HEIGHTS
        return min(max(EYE_SHARE * lowest, least * self.cell_size), most * self.cell_size)
