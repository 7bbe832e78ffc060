"""Props: on the walls' faces, on floors, and in dead ends."""

from collections.abc import Iterator

import numpy as np

from scene3d.level.tile import Cells, Mask
from scene3d.placement.batch import Batch
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.patch import Indices, split_by_prefab
from scene3d.placement.sides import INNER, STEPS, each_side, opposite, sides_with
from scene3d.placement.style_map import CAVE, is_cave
from scene3d.placement.walls import Walls
from scene3d.themes.prefab import Prefab, rotated_sides

STANDING = 0.05  # of the wall's height: a prop on a wall that begins lower stands on the floor


class Props:
    def __init__(self, walls: Walls) -> None:
        self._walls, self._patch = walls, walls.patch
        props = self._patch.theme.of_role("prop")
        for_caves = [prop for prop in props if prop.style == CAVE]
        others = [prop for prop in props if prop.style != CAVE]
        self._props = for_caves if for_caves and is_cave(self._patch.level) else others
        self._wall_props = self._placed_on("wall")

    def batches(self) -> Iterator[Batch]:
        patch = self._patch
        if not self._props:
            return
        if self._wall_props:
            yield from self._on_walls()
        is_free = patch.is_floor & ~patch.overrides.is_kept_clear[INNER]
        for cell in patch.level.start, patch.level.goal:
            is_free[patch.region.at_cell(cell)] = False
        is_dead_end = is_free & (np.bitwise_count(patch.floor_sides) == 1)
        if props := self._placed_on("floor"):
            yield from self._on_floors(props, is_free & ~is_dead_end)
        if props := self._placed_on("dead_end"):
            yield from self._in_dead_ends(props, is_dead_end)

    def _placed_on(self, place: str) -> list[Prefab]:
        return [prop for prop in self._props if prop.on == place]

    def _wall_picks(self, cells: Cells, sides: Indices) -> Indices:
        """For each face of a wall cell, an index into the walls' props, or their number if it gets none."""
        hashes = CellHash(self._patch.level.seed, "wall prop", cells, sides)
        picked = hashes.by_chance([0 if prop.every else prop.chance for prop in self._wall_props])
        for number, prop in enumerate(self._wall_props):
            if prop.every:
                is_due = self._walls.is_every_nth(cells, sides, prop.every, 0)
                picked[is_due & (hashes.rotation < prop.chance)] = number
        picked[~self._walls.holds_props(cells, sides)] = len(self._wall_props)
        return picked

    def _stands(self, picked: Indices) -> Mask:
        """Whether each of these props of the walls stands on the floor, as a barrel does."""
        stands = [prop.bounds[0, 1] < STANDING * self._patch.theme.wall_height for prop in self._wall_props]
        return np.array([*stands, False])[picked]

    def _on_walls(self) -> Iterator[Batch]:
        """They belong to the wall cell that holds them."""
        patch, is_plain = self._patch, self._walls.is_plain
        faces = patch.floor_sides[is_plain]
        if patch.theme.has_joined_walls:  # a post alone is too narrow: it takes an arm on each side
            faces &= rotated_sides(patch.wall_sides[is_plain], 1) & rotated_sides(patch.wall_sides[is_plain], 3)
        faces &= ~sides_with(patch.overrides.has_bare_walls)[is_plain]
        faces[patch.overrides.is_kept_clear[INNER][is_plain]] = 0
        owners, sides = each_side(faces)
        cells = self._walls.cells.take(owners, axis=0)
        picked = self._wall_picks(cells, sides)
        standing = np.flatnonzero(self._stands(picked))
        floors = cells[standing] + STEPS[sides[standing]]
        is_kept_clear = patch.overrides.is_kept_clear[patch.at(floors + 1)]  # that mask begins one cell sooner
        is_in_the_way = is_kept_clear | (floors == patch.level.goal).all(axis=1)
        picked[standing[is_in_the_way]] = len(self._wall_props)
        ahead = patch.theme.cell_size * patch.theme.wall_width / 2
        for prop, own_cells, faced in split_by_prefab(self._wall_props, picked, cells, sides):
            yield patch.facing(prop, own_cells, faced, ahead)

    def _on_floors(self, props: list[Prefab], places: Mask) -> Iterator[Batch]:
        cells = self._patch.cells(places)
        hashes = CellHash(self._patch.level.seed, "floor prop", cells)
        picked = hashes.by_chance([prop.chance for prop in props])
        for prop, own_cells, rotation in split_by_prefab(props, picked, cells, hashes.rotation):
            yield self._patch.centred(prop, own_cells, rotation)

    def _in_dead_ends(self, props: list[Prefab], places: Mask) -> Iterator[Batch]:
        patch = self._patch
        cells = patch.cells(places)
        _, openings = each_side(patch.floor_sides[places])
        picked = CellHash(patch.level.seed, "dead end prop", cells).by_chance([prop.chance for prop in props])
        if self._wall_props:  # a dead end gets no prop if one of its walls has one that stands on the floor
            owners, sides = each_side(patch.wall_sides[places])
            on_walls = self._wall_picks(cells[owners] + STEPS[sides], opposite(sides))
            picked[owners[self._stands(on_walls)]] = len(props)
        for prop, own_cells, faced in split_by_prefab(props, picked, cells, openings):
            yield patch.facing(prop, own_cells, faced, 0.0)
