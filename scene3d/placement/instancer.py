"""Stands a theme's prefabs on a level's cells."""

from collections.abc import Iterator, Sequence
from itertools import starmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region, Tile
from scene3d.placement.batch import Batch, one_for_each_prefab
from scene3d.placement.dice import Dice
from scene3d.placement.joints import pieces_for
from scene3d.placement.layout import Layout
from scene3d.placement.sides import ALL_SIDES, FACING_YAW, OUTWARD, STEPS, each_side, opposite, sides_with
from scene3d.placement.things import place_things
from scene3d.placement.wishes import Wishes
from scene3d.themes.prefab import EAST, SOUTH, Prefab, Role, turned
from scene3d.themes.theme import Theme

Cells = NDArray[np.intp]  # (n, 2) row, col


def place_fixed(level: Level, theme: Theme, region: Region) -> list[Batch]:
    """All but the furniture, which has to keep clear of these."""
    part = region.clipped(level.region)
    site = _Site(level, theme, part)
    things = place_things(level, theme, part) if level.things else ()
    return one_for_each_prefab([*site.walls(), *site.floors(), *site.ceilings(), *site.props(), *things])


def _shares(prefabs: Sequence[Prefab], picked: NDArray[np.intp], *columns: NDArray[Any]) -> Iterator[tuple[Any, ...]]:
    """Each prefab that was picked at all, with its rows of each column."""
    for index, prefab in enumerate(prefabs):
        if len(rows := np.flatnonzero(picked == index)):
            yield prefab, *(column.take(rows, axis=0) for column in columns)


class _Site:
    """One region of a level, while it is being built."""

    def __init__(self, level: Level, theme: Theme, region: Region) -> None:
        self.level, self.theme, self.region = level, theme, region
        self.layout = Layout(level, theme)
        tiles = level.window(region.grown(1))
        self.is_wall, self.is_floor = tiles[1:-1, 1:-1] == Tile.WALL, tiles[1:-1, 1:-1] == Tile.FLOOR
        self.wall_sides, self.floor_sides = sides_with(tiles == Tile.WALL), sides_with(tiles == Tile.FLOOR)

        self.outer_sides = ALL_SIDES & ~(self.floor_sides | self.wall_sides)
        self.wishes = Wishes(level, theme, region)
        self.is_wall &= ~self.wishes.has_wall  # from here on, the walls that the theme chooses
        walls = theme.of_role("wall")
        self.wall_props = [prop for prop in theme.of_role("prop") if prop.on == "wall"]
        self.wall_cells = self._cells(self.is_wall)
        self.wall_dice = Dice(level.seed, "wall", self.wall_cells)
        self.variants = self.wall_dice.by_weight([wall.weight for wall in walls])
        self.is_ground = self.is_floor.copy()
        self.is_ground[self.is_wall] = np.array([wall.on_floor for wall in walls])[self.variants]
        for (wall, *_), cells in self.wishes.walls:
            self.is_ground[self._at(cells)] = wall.on_floor

    def walls(self) -> Iterator[Batch]:
        for (wall, *cores), cells in self.wishes.walls:
            yield from self._picked_wall(wall, cores, cells)
        walls, cells = self.theme.of_role("wall"), self.wall_cells
        if self.theme.joint_width:
            yield from self._joined(walls, cells)
            return
        for wall, mine, turn in _shares(walls, self.variants, cells, self.wall_dice.turn):
            if wall.fit == "block":
                yield self._centred(wall, mine, turn)
        panelled = np.array([wall.fit == "panel" for wall in walls])[self.variants]
        if panels := [wall for wall in walls if wall.fit == "panel"]:
            yield from self._panels(panels, cells[panelled], self.floor_sides[self.is_wall][panelled])
        for core in self.theme.of_role("core"):
            if core.is_link:  # one for each pair of neighbours
                yield from self._panels([core], cells, self.wall_sides[self.is_wall] & (EAST | SOUTH))
            elif core.fit == "panel":
                outer_sides = self.outer_sides[self.is_wall]
                yield from self._panels([core], cells[panelled], outer_sides[panelled])
            elif panelled.any():
                yield self._centred(core, cells[panelled], np.zeros(panelled.sum()))

    def floors(self) -> Iterator[Batch]:
        yield from self._variants("floor", self._cells(self.is_ground & ~self.wishes.has_floor))
        for floor, cells in self.wishes.floors:
            yield self._centred(floor, cells, Dice(self.level.seed, "floor", cells).turn)

    def ceilings(self) -> Iterator[Batch]:
        for batch in self._variants("ceiling", self._cells(self.is_ground)):
            batch.positions[:, 1] = self.theme.wall_height
            yield batch

    def props(self) -> Iterator[Batch]:
        props = self.theme.of_role("prop")
        if not props:
            return
        yield from self._wall_props()
        is_free = self.is_floor & ~self.wishes.is_kept_clear[1:-1, 1:-1]
        for cell in self.level.start, self.level.goal:
            is_free[Region.around(cell).clipped(self.region).within(self.region)] = False
        is_dead_end = is_free & (np.bitwise_count(self.floor_sides) == 1)
        yield from self._floor_props([prop for prop in props if prop.on == "floor"], is_free & ~is_dead_end)
        yield from self._dead_end_props([prop for prop in props if prop.on == "dead_end"], is_dead_end)

    def _cells(self, mask: NDArray[np.bool_]) -> Cells:
        return np.stack(np.divmod(np.flatnonzero(mask), max(mask.shape[1], 1)), axis=1) + self.region[:2]

    def _at(self, cells: Cells) -> tuple[NDArray[np.intp], ...]:
        """An index into this region's arrays."""
        return tuple((cells - self.region[:2]).T)

    def _picked_wall(self, wall: Prefab, cores: list[Prefab], cells: Cells) -> Iterator[Batch]:
        """A panel also stands on the faces that look outwards, so that a window in an outer wall shows the sky."""
        here = self._at(cells)
        if wall.fit == "panel":
            plain = [panel for panel in self.theme.of_role("wall") if panel.fit == "panel"]
            to_doors = sides_with(self.level.things.doors.mask(self.region.grown(1)))[here] * bool(plain)
            yield from self._panels([wall], cells, self.floor_sides[here] & ~to_doors)
            yield from self._panels(plain, cells, to_doors) if plain else ()  # no window looks into a doorway
        elif wall.fit == "joined":
            along, across = (np.bitwise_count(self.wall_sides[here] & turned(wall.arms, turn)) for turn in (0, 1))
            yield Batch(wall, cells, self.layout.to_world(cells), 90.0 * (across > along))
        else:
            yield self._centred(wall, cells, np.zeros(len(cells)))
        for core in cores:
            if core.fit == "panel":
                yield from self._panels([core], cells, self.outer_sides[here])
            else:
                yield self._centred(core, cells, np.zeros(len(cells)))

    def _centred(self, prefab: Prefab, cells: Cells, turn: NDArray[np.float64]) -> Batch:
        yaw = np.floor(turn * 4) * 90 if prefab.rotate == "quarter" else turn * (360 if prefab.rotate == "free" else 0)
        return Batch(prefab, cells, self.layout.to_world(cells), yaw)

    def _facing(self, prefab: Prefab, cells: Cells, sides: NDArray[np.intp], ahead: float) -> Batch:
        """With its front to a side of each cell, and `ahead` of the cell's centre in that direction."""
        return Batch(
            prefab, cells, self.layout.to_world(cells) + (OUTWARD * ahead).take(sides, axis=0), FACING_YAW[sides]
        )

    def _variants(self, role: Role, cells: Cells) -> Iterator[Batch]:
        if prefabs := self.theme.of_role(role):
            dice = Dice(self.level.seed, role, cells)
            picked = dice.by_weight([prefab.weight for prefab in prefabs])
            yield from starmap(self._centred, _shares(prefabs, picked, cells, dice.turn))

    def _panels(self, panels: list[Prefab], cells: Cells, open_sides: NDArray[Any]) -> Iterator[Batch]:
        owners, sides = each_side(open_sides)
        cells = cells.take(owners, axis=0)
        for panel, mine, faces in _shares(panels, self._panel_picks(panels, cells, sides), cells, sides):
            yield self._facing(panel, mine, faces, self.theme.cell_size / 2 - panel.inset)

    def _panel_picks(self, panels: list[Prefab], cells: Cells, sides: NDArray[np.intp]) -> NDArray[np.intp]:
        return Dice(self.level.seed, "panel", cells, sides).by_weight([panel.weight for panel in panels])

    def _wall_prop_picks(self, cells: Cells, sides: NDArray[np.intp]) -> NDArray[np.intp]:
        """For each face of a wall cell, an index into the walls' props, or one past the end."""
        picked = Dice(self.level.seed, "wall prop", cells, sides).by_chance([prop.chance for prop in self.wall_props])
        panels = [wall for wall in self.theme.of_role("wall") if wall.fit == "panel"]
        if not all(panel.holds_props for panel in panels):
            has_room = np.array([panel.holds_props for panel in panels])[self._panel_picks(panels, cells, sides)]
            picked[~has_room] = len(self.wall_props)
        return picked

    def _stands(self, picked: NDArray[np.intp]) -> NDArray[np.bool_]:
        """Whether each of these props of the walls stands on the floor, as a barrel does."""
        stands = [prop.bounds[0, 1] < 0.05 * self.theme.wall_height for prop in self.wall_props]
        return np.array([*stands, False])[picked]

    def _joined(self, walls: tuple[Prefab, ...], cells: Cells) -> Iterator[Batch]:
        neighbours = self.wall_sides[self.is_wall]
        picked, yaw = np.zeros(len(cells), np.intp), np.zeros(len(cells))
        for mask in np.flatnonzero(np.bincount(neighbours)).tolist():
            alike, pieces = np.flatnonzero(neighbours == mask), pieces_for(walls, mask)
            choice = Dice(self.level.seed, "wall", cells.take(alike, axis=0)).by_weight(
                [wall.weight for wall, _ in pieces]
            )
            picked[alike] = np.array([walls.index(wall) for wall, _ in pieces])[choice]
            yaw[alike] = np.array([90.0 * quarters for _, quarters in pieces])[choice]
        for wall, mine, turn in _shares(walls, picked, cells, yaw):
            yield Batch(wall, mine, self.layout.to_world(mine), turn)

    def _wall_props(self) -> Iterator[Batch]:
        """They belong to the wall cell that holds them."""
        if not self.wall_props:
            return
        faces = self.floor_sides[self.is_wall]
        if self.theme.joint_width:  # a post alone is too narrow: it takes an arm on each side
            faces &= turned(self.wall_sides[self.is_wall], 1) & turned(self.wall_sides[self.is_wall], 3)
        faces &= ~sides_with(self.wishes.is_kept_clear)[self.is_wall]
        faces[self.wishes.is_kept_clear[1:-1, 1:-1][self.is_wall]] = 0
        owners, sides = each_side(faces)
        cells = self.wall_cells.take(owners, axis=0)
        picked = self._wall_prop_picks(cells, sides)
        standing = np.flatnonzero(self._stands(picked))
        on_the_goal = (cells[standing] + STEPS[sides[standing]] == self.level.goal).all(axis=1)
        picked[standing[on_the_goal]] = len(self.wall_props)
        ahead = self.theme.cell_size * (self.theme.joint_width or 1.0) / 2
        for prop, mine, faced in _shares(self.wall_props, picked, cells, sides):
            yield self._facing(prop, mine, faced, ahead)

    def _floor_props(self, props: list[Prefab], places: NDArray[np.bool_]) -> Iterator[Batch]:
        if not props:
            return
        cells = self._cells(places)
        dice = Dice(self.level.seed, "floor prop", cells)
        picked = dice.by_chance([prop.chance for prop in props])
        yield from starmap(self._centred, _shares(props, picked, cells, dice.turn))

    def _dead_end_props(self, props: list[Prefab], places: NDArray[np.bool_]) -> Iterator[Batch]:
        if not props:
            return
        cells, (_, openings) = self._cells(places), each_side(self.floor_sides[places])
        picked = Dice(self.level.seed, "dead end prop", cells).by_chance([prop.chance for prop in props])
        if self.wall_props:  # the dead end gives way, as the walls cannot know of it without looking two cells far
            owners, sides = each_side(self.wall_sides[places])
            picked[owners[self._stands(self._wall_prop_picks(cells[owners] + STEPS[sides], opposite(sides)))]] = len(
                props
            )
        for prop, mine, faced in _shares(props, picked, cells, openings):
            yield self._facing(prop, mine, faced, 0.0)
