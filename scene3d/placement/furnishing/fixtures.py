"""What furniture has to keep clear of: all that is fixed, with room for doors to swing and for windows to be seen."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.geometry import rotated_points
from scene3d.level import Level, Region
from scene3d.placement.batch import Batch
from scene3d.placement.fixed import place_fixed
from scene3d.placement.footprint import wall_boxes
from scene3d.placement.layout import Layout
from scene3d.themes.furniture.inventory import Inventory
from scene3d.themes.prefab import EAST, NORTH, SOUTH, WEST, Prefab
from scene3d.themes.theme import Theme

SILL = 0.7  # of a person: furniture before a window stays below it
IN_VIEW = 0.3  # cells kept free before a window, a torch or a picture
IN_VIEW_OUTDOORS = 0.1  # before a house front, which is only scenery
HALF_A_DOOR, HALF_A_BROOK = 0.25, 0.38  # cells
DOORSTEP = 0.6  # cells before a house's door, which is only scenery
PROP_CLEARANCE = 0.02  # cells around a prop
BUMP = 0.25  # of a person: a floor tile with anything higher on it is not furnished
THROUGH_A_RUG = 0.05  # of a person: what is higher on a floor tile would poke through
MARGIN = 2  # cells from which something fixed may reach into a region

GridBoxes = NDArray[np.float64]  # (n, 6) in cells: left, top, right and bottom on the grid, and then low y and high y


class Fixtures:
    def __init__(self, level: Level, theme: Theme, inventory: Inventory, region: Region) -> None:
        batches = place_fixed(level, theme, region.grown(MARGIN))
        claims = [(batch, claim) for batch in batches for claim in _claims(batch, inventory)]
        counts = [len(batch) for batch, _ in claims]
        self.is_lit = np.repeat([batch.prefab.light is not None for batch, _ in claims], counts).astype(bool)
        self.boxes = _on_the_grid(claims, Layout(level, theme)) if claims else np.empty((0, 6))
        if theme.has_joined_walls:  # where a kit lacks a piece, another stands in with an arm too many
            self._add_walls(wall_boxes(level, theme, region.grown(MARGIN)), Layout(level, theme))
        if level.links.above:  # no tree grows through the next storey
            top, left, bottom, right = region.grown(MARGIN)
            self._add(np.array([(left, top, right, bottom, theme.wall_height / theme.cell_size, np.inf)]))
        self._walls = [batch for batch in batches if batch.prefab in inventory.plain_walls]
        self._roads = [batch.cells for batch in batches if batch.prefab in theme.roads]
        highest = (BUMP if inventory.is_outdoors else THROUGH_A_RUG) * inventory.person * inventory.cell
        self._rough = [
            batch.cells for batch in batches if batch.role == "floor" and batch.prefab.bounds[1, 1] > highest
        ]

    def _add_walls(self, walls: NDArray[np.float64], layout: Layout) -> None:
        west, south, east, north = walls.T
        top, left = layout.to_grid(west, north)
        bottom, right = layout.to_grid(east, south)
        self._add(np.stack(np.broadcast_arrays(left, top, right, bottom, 0, np.inf), axis=1).round(5))

    def _add(self, boxes: GridBoxes) -> None:
        self.boxes, self.is_lit = np.concatenate([self.boxes, boxes]), np.pad(self.is_lit, (0, len(boxes)))

    def walls_in(self, region: Region) -> list[Prefab]:
        """The plain ones, which furniture stands against."""
        return [batch.prefab for batch in self._walls if region.holds(batch.cells).any()]

    def roads_in(self, region: Region) -> list[list[int]]:
        return [cell for cells in self._roads for cell in cells[region.holds(cells)].tolist()]

    def rough_in(self, region: Region) -> list[list[int]]:
        """The cells with stones or weeds on their floor."""
        return [cell for cells in self._rough for cell in cells[region.holds(cells)].tolist()]


def _on_the_grid(claims: list[tuple[Batch, NDArray[np.float64]]], layout: Layout) -> GridBoxes:
    """The bounding box of each claim, for each instance of its batch."""
    low, high = np.repeat([claim for _, claim in claims], [len(batch) for batch, _ in claims], axis=0).swapaxes(0, 1)
    positions, yaw = (np.concatenate([getattr(batch, name) for batch, _ in claims]) for name in ("positions", "yaw"))
    middles, half = positions + rotated_points((low + high) / 2, yaw), (high - low) / 2
    reach = np.abs(rotated_points(half * (1, 1, 0), yaw)) + np.abs(rotated_points(half * (0, 0, 1), yaw))
    (west, under, south), (east, over, north) = (middles - reach).T, (middles + reach).T
    (top, left), (bottom, right) = layout.to_grid(west, north), layout.to_grid(east, south)
    return np.stack([left, top, right, bottom, under / layout.cell_size, over / layout.cell_size], axis=1).round(5)


def _claims(batch: Batch, inventory: Inventory) -> Iterator[NDArray[np.float64]]:
    """The space that a fixed piece needs, as (2, 3) boxes in the prefab's own coordinates."""
    prefab, cell = batch.prefab, inventory.cell
    bounds = prefab.bounds.astype(float)
    if prefab in inventory.house_doors:
        yield np.array([(-HALF_A_DOOR, 0, -DOORSTEP), (HALF_A_DOOR, inventory.person, 0)]) * cell
    if prefab.role == "floor" and prefab.on == "brook":
        arms = (NORTH, EAST, SOUTH, WEST)
        north, east, south, west = (0.5 if prefab.structure.arms & arm else HALF_A_BROOK for arm in arms)
        yield np.array([(-west, 0, -south), (east, inventory.person, north)]) * cell
    if prefab.role in ("ceiling", "slab") or prefab in inventory.plain_walls:
        return
    if prefab.role == "floor":
        if bounds[1, 1] > BUMP * inventory.person * cell:
            yield bounds
    elif batch.leaf and batch.leaf.swing:
        sweep = np.abs(bounds[:, ::2]).max() + PROP_CLEARANCE * cell
        yield np.array([(-sweep, 0, -sweep), (sweep, bounds[1, 1], sweep)])
    elif prefab.role in ("wall", "window"):
        is_panel = prefab.structure.fit == "panel"
        yield from _decoration(prefab, inventory) if is_panel else [bounds]
        in_view = IN_VIEW_OUTDOORS if inventory.is_outdoors else IN_VIEW
        before = in_view * cell * np.array([(0.5, 0, -1), (-0.5, 0, 0)] if is_panel else [(-1, 0, -1), (1, 0, 1)])
        yield np.maximum(bounds + before, (-np.inf, SILL * inventory.person * cell, -np.inf))
    elif prefab.role in ("core", "pillar", "scenery"):
        yield bounds
    elif prefab.on == "dead_end":
        yield np.array([(-cell / 2, 0, -cell / 2), (cell / 2, bounds[1, 1], cell / 2)])
    else:
        bounds += np.array([[-PROP_CLEARANCE], [PROP_CLEARANCE]]) * cell
        if prefab.on == "wall" and bounds[0, 1] > 0:
            bounds[0, 2] -= IN_VIEW * cell
        yield bounds


def _decoration(panel: Prefab, inventory: Inventory) -> Iterator[NDArray[np.float64]]:
    """What it has beyond a plain wall, such as a buttress."""
    depths = inventory.depths(panel)
    if depths is not None and (part := inventory.relief(inventory.plain_walls).exceeded_by(depths)):
        half, low, high, out = part
        yield np.array([(-half, low, -out), (half, high, 0)]) * inventory.cell - (0, 0, panel.structure.inset)
