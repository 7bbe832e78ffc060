"""Fits all of a recipe's entries to one cell and one wall height."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from scene3d.assets.limits import MAX_TRIANGLES
from scene3d.errors import Scene3DError
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.doors import fit_door
from scene3d.themes.fitting.floors import fit_floors, slab_width
from scene3d.themes.fitting.pickups import SIZES, fit_pickup
from scene3d.themes.fitting.pillars import fit_pillars
from scene3d.themes.fitting.props import PropSpace, fit_prop, hangs_from_the_ceiling, rescaled
from scene3d.themes.fitting.scenery import fit_scenery
from scene3d.themes.fitting.shape import Shape
from scene3d.themes.fitting.stairs import fit_railing, fit_stairs
from scene3d.themes.fitting.walls import USUAL_CELL, WallSet, cell_for
from scene3d.themes.idle_keys import idle_key_notes
from scene3d.themes.library import passage_of
from scene3d.themes.prefab import Prefab, Role
from scene3d.themes.recipe import Recipe
from scene3d.themes.theme import Theme

LOWEST_CEILING = 0.6  # cells; on walls that were lowered beyond this, a ceiling would meet the player's head
MAX_THEME_TRIANGLES = 4 * MAX_TRIANGLES
_FOR_STOREYS: dict[Role, Callable[[Asset, Theme], Prefab]] = {"stairs": fit_stairs, "railing": fit_railing}


class _Sizes(NamedTuple):
    """In the recipe's own units."""

    cell: float
    height: float
    own_height: float  # that the theme was made for, before any option changed it
    kit_scale: float  # from its models' units
    unit: float  # to the world's

    @property
    def stretch(self) -> float:
        return self.height / self.own_height


def assemble(
    recipe: Recipe,
    assets: Sequence[Asset],
    replacements: Sequence[Asset],
    cell_size: float | None,
    wall_height: float | None,
) -> Theme:
    """Everything is fitted in the recipe's own units, in which its offsets are given, and then scaled as one."""
    _check_triangles(recipe, assets)
    assembly = _Assembly(recipe, assets, replacements)
    sizes = assembly.sizes(cell_size, wall_height)
    prefabs = assembly.walls_and_skyline(sizes)
    plain_wall = prefabs[0]
    prefabs += assembly.floors(sizes) + assembly.ceilings_and_props(sizes, plain_wall)
    shared = {entry.source for entry in recipe.entries if entry.could_furnish or entry.node}
    theme = Theme(
        recipe.name,
        cell_size or sizes.cell,
        wall_height or sizes.height * sizes.unit,
        tuple(rescaled(prefab, sizes.unit) for prefab in prefabs),
        recipe.look,
        recipe.description,
        wall_width=plain_wall.structure.thickness / sizes.cell if plain_wall.structure.fit == "joined" else 1.0,
        kit_scale=sizes.kit_scale * sizes.unit,
        furniture=recipe.furniture,
        person_height=recipe.person_height and recipe.person_height * sizes.unit,
        catalogue=recipe.catalogue,
        rules=recipe.rules,
        supplies=recipe.supplies,
        spoken_for=frozenset(entry.source for entry in recipe.entries) - shared,
    )
    theme = _with_single_roles(theme, assets, sizes)
    if assembly.are_walls_replaced:  # the theme file's keys were written for other walls
        return theme
    return replace(theme, notes=(*idle_key_notes(recipe, assets, theme), *_scale_notes(recipe, sizes)))


def _check_triangles(recipe: Recipe, assets: Sequence[Asset]) -> None:
    """Each entry is fitted to a copy of its model."""
    triangles = sum(asset.shape.triangle_count for asset in assets)
    if triangles > MAX_THEME_TRIANGLES:
        raise Scene3DError(
            f"{recipe.file or recipe.folder}: its entries come to {triangles:,} triangles; "
            f"the limit is {MAX_THEME_TRIANGLES:,}, so use fewer or simpler models"
        )


class _Assembly:
    """A recipe's own assets, and the walls and floors that replace them or that it borrows."""

    def __init__(self, recipe: Recipe, assets: Sequence[Asset], replacements: Sequence[Asset]) -> None:
        self._recipe, self._assets = recipe, assets
        new_walls = [asset for asset in replacements if asset.entry.role == "wall"]
        self._new_floors = [asset for asset in replacements if asset.entry.role == "floor"]
        self._has_new_walls = bool(new_walls)
        self.are_walls_replaced = bool(self._own("wall") and new_walls)
        self._own_walls = WallSet(self._own("wall") or new_walls, is_height_set=bool(recipe.wall_height))
        self._walls = WallSet(new_walls, is_height_set=True) if self.are_walls_replaced else self._own_walls
        self._has_wall_model = bool(self._own("wall") and self._own_walls.lead)

    def _own(self, *roles: Role) -> list[Asset]:
        return [asset for asset in self._assets if asset.entry.role in roles]

    def sizes(self, cell_size: float | None, wall_height: float | None) -> _Sizes:
        """The arguments are the options, in world units."""
        kit_walls = self._own_walls if self._has_wall_model else None
        cell, kit_scale = _cell_and_scale(self._recipe, kit_walls, self._own("floor"))
        unit = (cell_size or cell) / cell
        own_height = self._recipe.wall_height or _tidy(self._own_walls.own_height(cell))
        if wall_height:
            height = wall_height / unit
        elif self._has_new_walls and self._walls.panels:
            height = _tidy(self._walls.own_height(cell))
        else:
            height = own_height
        return _Sizes(cell, height, own_height, kit_scale, unit)

    def walls_and_skyline(self, sizes: _Sizes) -> list[Prefab]:
        """The plain wall first. Windows and pillars are left out with the walls that they were made for."""
        windows, pillars = ([] if self.are_walls_replaced else self._own(role) for role in ("window", "pillar"))
        prefabs = self._walls.fit(sizes.cell, sizes.height, sizes.stretch, windows)
        prefabs += [fit_scenery(asset, prefabs, sizes.cell, sizes.kit_scale) for asset in self._own("scenery")]
        if pillars and not self._walls.is_joined:
            walls = [prefab for prefab in prefabs if prefab.role != "pillar"]
            return walls + fit_pillars(pillars, prefabs, sizes.cell, sizes.height, sizes.kit_scale)
        return prefabs

    def floors(self, sizes: _Sizes) -> list[Prefab]:
        if self._new_floors:
            return fit_floors(self._new_floors, sizes.cell)
        module = sizes.cell / sizes.kit_scale if self._has_wall_model else 0.0
        return fit_floors(self._own("floor"), sizes.cell, module)

    def ceilings_and_props(self, sizes: _Sizes, plain_wall: Prefab) -> list[Prefab]:
        lead = self._walls.lead
        are_made_for_the_wall = not self.are_walls_replaced and lead is not None and lead.is_as_authored
        behind = None if are_made_for_the_wall else _behind_its_face(plain_wall, sizes.cell)
        space = PropSpace(sizes.cell, sizes.own_height, sizes.kit_scale, sizes.stretch, behind)
        props = self._own("prop", "destination", "ball")
        if sizes.stretch < 1 and sizes.height < LOWEST_CEILING * sizes.cell:
            return [fit_prop(asset, space) for asset in props if not hangs_from_the_ceiling(asset, space)]
        ceilings = fit_floors(self._own("ceiling"), sizes.cell, stretch=sizes.stretch)
        return ceilings + [fit_prop(asset, space) for asset in props]


def _with_single_roles(theme: Theme, assets: Sequence[Asset], sizes: _Sizes) -> Theme:
    """The door, the pickups and the stairs, which are fitted to the rest of the theme."""
    first = {asset.entry.role: asset for asset in reversed(assets)}
    if "door" in first or "doorway" in first:
        passage = passage_of(theme)._replace(authored_scale=(sizes.unit, sizes.unit * sizes.stretch, sizes.unit))
        door = fit_door(first.get("doorway"), first.get("door"), passage)
        theme = replace(theme, prefabs=(*theme.prefabs, *door.prefabs), door=door)
    pickups = [fit_pickup(role, asset, theme.eye_height) for role, asset in first.items() if role in SIZES]
    stairs = [fit(first[role], theme) for role, fit in _FOR_STOREYS.items() if role in first]
    return replace(theme, prefabs=(*theme.prefabs, *pickups, *stairs))


def _scale_notes(recipe: Recipe, sizes: _Sizes) -> list[str]:
    if recipe.file and recipe.scale not in (1, sizes.kit_scale):
        return [f"{recipe.file.name}: scale has no effect: the models of the walls or floors set it; try cell_size"]
    return []


def _cell_and_scale(recipe: Recipe, walls: WallSet | None, floors: Sequence[Asset]) -> tuple[float, float]:
    """The cell's size, and the scale that takes the kit's pieces to it."""
    tiles = [asset for asset in floors if not asset.is_picture]
    lead = walls.lead if walls else next(iter(tiles), None)
    if lead is None or (lead.is_as_authored and recipe.cell_size):
        return recipe.cell_size or USUAL_CELL, recipe.scale
    module = _tidy(walls.module(lead) if walls else max(map(slab_width, tiles)))
    cell = recipe.cell_size or (module if lead.is_as_authored else cell_for(module))
    return cell, cell / module


def _tidy(length: float) -> float:
    """Without the noise of measuring single-precision triangles."""
    return float(f"{length:.6g}")


def _behind_its_face(wall: Prefab, cell: float) -> Shape:
    """The wall as a prop on it sees it: the face that props are placed on is at z = 0."""
    structure, shape = wall.structure, Shape(wall.meshes)
    if structure.fit == "joined":
        return shape.rotated(structure.yaw_along_x).moved((0, 0, structure.thickness / 2))
    return shape.moved((0, 0, structure.inset if structure.fit == "panel" else cell / 2))
