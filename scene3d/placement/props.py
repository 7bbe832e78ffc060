"""Props: on the walls' faces, on floors, and in dead ends."""

from collections.abc import Iterator
from itertools import starmap

import numpy as np

from scene3d.level import Region
from scene3d.placement.batch import Batch
from scene3d.placement.dice import Dice
from scene3d.placement.quarters import CAVE, is_cave
from scene3d.placement.sides import STEPS, each_side, opposite, sides_with
from scene3d.placement.site import Cells, Indices, Mask, shares
from scene3d.placement.walls import Walls
from scene3d.themes.prefab import Prefab, turned


class Props:
    def __init__(self, walls: Walls) -> None:
        self._walls, self._site = walls, walls.site
        props = self._site.theme.of_role("prop")
        for_caves = [prop for prop in props if prop.style == CAVE]
        self._props = for_caves if for_caves and is_cave(self._site.level) else [p for p in props if p.style != CAVE]
        self._hung = self._placed_on("wall")

    def batches(self) -> Iterator[Batch]:
        site = self._site
        if not self._props:
            return
        if self._hung:
            yield from self._on_walls()
        is_free = site.is_floor & ~site.wishes.is_kept_clear[1:-1, 1:-1]
        for cell in site.level.start, site.level.goal:
            is_free[Region.around(cell).clipped(site.region).within(site.region)] = False
        is_dead_end = is_free & (np.bitwise_count(site.floor_sides) == 1)
        if props := self._placed_on("floor"):
            yield from self._on_floors(props, is_free & ~is_dead_end)
        if props := self._placed_on("dead_end"):
            yield from self._in_dead_ends(props, is_dead_end)

    def _placed_on(self, place: str) -> list[Prefab]:
        return [prop for prop in self._props if prop.on == place]

    def _wall_picks(self, cells: Cells, sides: Indices) -> Indices:
        """For each face of a wall cell, an index into the walls' props, or one past the end."""
        dice = Dice(self._site.level.seed, "wall prop", cells, sides)
        picked = dice.by_chance([prop.chance * (not prop.every) for prop in self._hung])
        for number, prop in enumerate(self._hung):
            if prop.every:
                picked[self._walls.on_the_beat(cells, sides, prop.every, 0) & (dice.turn < prop.chance)] = number
        picked[~self._walls.holds_props(cells, sides)] = len(self._hung)
        return picked

    def _stands(self, picked: Indices) -> Mask:
        """Whether each of these props of the walls stands on the floor, as a barrel does."""
        stands = [prop.bounds[0, 1] < 0.05 * self._site.theme.wall_height for prop in self._hung]
        return np.array([*stands, False])[picked]

    def _on_walls(self) -> Iterator[Batch]:
        """They belong to the wall cell that holds them."""
        site, is_plain = self._site, self._walls.is_plain
        faces = site.floor_sides[is_plain]
        if site.theme.has_joined_walls:  # a post alone is too narrow: it takes an arm on each side
            faces &= turned(site.wall_sides[is_plain], 1) & turned(site.wall_sides[is_plain], 3)
        faces &= ~sides_with(site.wishes.has_bare_walls)[is_plain]
        faces[site.wishes.is_kept_clear[1:-1, 1:-1][is_plain]] = 0
        owners, sides = each_side(faces)
        cells = self._walls.cells.take(owners, axis=0)
        picked = self._wall_picks(cells, sides)
        standing = np.flatnonzero(self._stands(picked))
        floors = cells[standing] + STEPS[sides[standing]]
        is_in_the_way = (floors == site.level.goal).all(axis=1) | site.wishes.is_kept_clear[site.at(floors + 1)]
        picked[standing[is_in_the_way]] = len(self._hung)
        ahead = site.theme.cell_size * site.theme.wall_width / 2
        for prop, mine, faced in shares(self._hung, picked, cells, sides):
            yield site.facing(prop, mine, faced, ahead)

    def _on_floors(self, props: list[Prefab], places: Mask) -> Iterator[Batch]:
        cells = self._site.cells(places)
        dice = Dice(self._site.level.seed, "floor prop", cells)
        picked = dice.by_chance([prop.chance for prop in props])
        return starmap(self._site.centred, shares(props, picked, cells, dice.turn))

    def _in_dead_ends(self, props: list[Prefab], places: Mask) -> Iterator[Batch]:
        site = self._site
        cells, (_, openings) = site.cells(places), each_side(site.floor_sides[places])
        picked = Dice(site.level.seed, "dead end prop", cells).by_chance([prop.chance for prop in props])
        if self._hung:  # the dead end gives way, as the walls cannot know of it without looking two cells far
            owners, sides = each_side(site.wall_sides[places])
            picked[owners[self._stands(self._wall_picks(cells[owners] + STEPS[sides], opposite(sides)))]] = len(props)
        for prop, mine, faced in shares(props, picked, cells, openings):
            yield site.facing(prop, mine, faced, 0.0)
