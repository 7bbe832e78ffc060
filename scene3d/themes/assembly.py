"""Fits all of a recipe's entries to one cell and one wall height."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.doors import fit_door
from scene3d.themes.fitting.floors import fit_floors, slab_width
from scene3d.themes.fitting.pickups import SIZES, fit_pickup
from scene3d.themes.fitting.pillars import fit_pillar
from scene3d.themes.fitting.props import Clearance, fit_prop, hangs_from_the_ceiling, rescaled
from scene3d.themes.fitting.scenery import fit_scenery
from scene3d.themes.fitting.shape import Shape
from scene3d.themes.fitting.stairs import fit_railing, fit_stairs
from scene3d.themes.fitting.walls import USUAL_CELL, Walls, cell_for
from scene3d.themes.library import passage_of
from scene3d.themes.prefab import EAST, Prefab, Role
from scene3d.themes.recipe import Recipe
from scene3d.themes.theme import Theme

LOWEST_CEILING = 0.6  # cells; on walls that were lowered beyond this, a ceiling would meet the player's head
_FOR_STOREYS: dict[Role, Callable[[Asset, Theme], Prefab]] = {"stairs": fit_stairs, "railing": fit_railing}


def assemble(
    recipe: Recipe,
    assets: Sequence[Asset],
    replacements: Sequence[Asset],
    cell_size: float | None,
    wall_height: float | None,
) -> Theme:
    """Everything is fitted in the recipe's own units, in which its offsets are given, and then scaled as one."""

    def own(*roles: Role) -> list[Asset]:
        return [asset for asset in assets if asset.entry.role in roles]

    new_walls, new_floors = (
        [asset for asset in replacements if asset.entry.role == role] for role in ("wall", "floor")
    )
    own_walls = Walls(own("wall") or new_walls, is_height_set=bool(recipe.wall_height))
    walls = Walls(new_walls, is_height_set=True) if own("wall") and new_walls else own_walls
    kit_wall = own_walls.lead if own("wall") else None
    cell, kit_scale = _cell_and_scale(recipe, own_walls if kit_wall else None, own("floor"))
    unit = (cell_size or cell) / cell
    own_height = recipe.wall_height or _tidy(own_walls.own_height(cell))
    height = _tidy(walls.own_height(cell)) if walls.panels and new_walls else own_height
    height = wall_height / unit if wall_height else height
    stretch = height / own_height

    prefabs = walls.fit(cell, height, stretch, own("window") if walls is own_walls else ())
    prefabs += [fit_scenery(asset, prefabs, cell, kit_scale) for asset in own("scenery")]
    if own("pillar") and walls is own_walls:  # in place of any plain posts
        prefabs = [prefab for prefab in prefabs if prefab.role != "pillar"]
        prefabs += [fit_pillar(asset, cell, height, kit_scale) for asset in own("pillar")]
    is_as_authored = walls is own_walls and walls.lead is not None and walls.lead.is_as_authored
    plain_wall = None if is_as_authored else _behind_its_face(prefabs[0], cell)
    clearance = Clearance(cell, own_height, kit_scale, stretch, plain_wall)
    prefabs += fit_floors(new_floors, cell) or fit_floors(own("floor"), cell, cell / kit_scale if kit_wall else 0.0)
    props = own("prop", "destination", "ball")
    if stretch < 1 and height < LOWEST_CEILING * cell:
        props = [asset for asset in props if not hangs_from_the_ceiling(asset, clearance)]
    else:
        prefabs += fit_floors(own("ceiling"), cell, stretch=stretch)
    prefabs += [fit_prop(asset, clearance) for asset in props]
    theme = Theme(
        recipe.name,
        cell_size or cell,
        wall_height or height * unit,
        tuple(rescaled(prefab, unit) for prefab in prefabs),
        recipe.look,
        recipe.description,
        wall_width=prefabs[0].structure.thickness / cell if prefabs[0].structure.fit == "joined" else 1.0,
        kit_scale=kit_scale * unit,
        furniture=recipe.furniture,
        person_height=recipe.person_height and recipe.person_height * unit,
        catalogue=recipe.catalogue,
        rules=recipe.rules,
        spoken_for=frozenset(entry.source for entry in recipe.entries if not (entry.could_furnish or entry.node)),
    )
    first = {asset.entry.role: asset for asset in reversed(assets)}
    door = None
    if "door" in first or "doorway" in first:
        passage = passage_of(theme)._replace(authored_scale=(unit, unit * stretch, unit))
        door = fit_door(first.get("doorway"), first.get("door"), passage)
    pickups = [fit_pickup(role, asset, theme.eye_height) for role, asset in first.items() if role in SIZES]
    theme = replace(theme, prefabs=(*theme.prefabs, *(door.prefabs if door else ()), *pickups), door=door)
    stairs = [fit(first[role], theme) for role, fit in _FOR_STOREYS.items() if role in first]
    return replace(theme, prefabs=(*theme.prefabs, *stairs))


def _cell_and_scale(recipe: Recipe, walls: Walls | None, floors: Sequence[Asset]) -> tuple[float, float]:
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
    """The wall as a prop on it has it: with the face that props are placed on at z = 0."""
    face = {"block": cell / 2, "panel": wall.structure.inset, "joined": wall.structure.thickness / 2}[
        wall.structure.fit
    ]
    return (
        Shape(wall.meshes)
        .rotated(90 if wall.structure.fit == "joined" and not wall.structure.arms & EAST else 0)
        .moved((0, 0, face))
    )
