"""Walls: blocks, panels with their cores and windows, and joined pieces."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Tile
from scene3d.placement.batch import Batch
from scene3d.placement.dice import Dice
from scene3d.placement.joints import place_joined
from scene3d.placement.sides import ALL_SIDES, STEPS, each_side, sides_with
from scene3d.placement.site import Cells, Indices, Mask, Site, shares
from scene3d.themes.prefab import EAST, NORTH, SOUTH, WEST, Prefab, turned


class Walls:
    def __init__(self, site: Site) -> None:
        self.site, self._walls = site, site.theme.of_role("wall")
        self._windows = site.theme.of_role("window")
        self.panels = [wall for wall in self._walls if wall.structure.fit == "panel"]
        self._outer_sides = ALL_SIDES & ~(site.floor_sides | site.wall_sides)
        self.is_window = np.zeros_like(site.is_wall)
        if self._windows:
            ring = self._openings[site.region.grown(1).within(site.window)]
            self.is_window, self._outer_sides = ring[1:-1, 1:-1], self._outer_sides | sides_with(ring)
        self.is_plain = site.is_wall & ~site.wishes.has_wall & ~self.is_window  # the walls that the theme chooses
        self.cells = site.cells(self.is_plain)
        self._dice = Dice(site.level.seed, "wall", self.cells)
        self._variants = site.pick(self._walls, self._dice, self.cells)

    @cached_property
    def on_floor(self) -> Mask:
        """The wall cells that leave some of their ground bare."""
        bare = self.is_window.copy()
        bare[self.is_plain] = np.array([wall.structure.on_floor for wall in self._walls])[self._variants]
        for (wall, *_), cells in self.site.wishes.walls:
            bare[self.site.at(cells)] = wall.structure.on_floor
        return bare

    def are_of_style(self, style: str) -> Mask:
        """The plain walls whose block has this style. Panels follow the floor before them, so any suits them."""
        styles, matches = [wall.style for wall in self._walls], self.is_plain.copy()
        if any(wall.style and wall.structure.fit == "block" for wall in self._walls):
            matches[self.is_plain] = np.equal(styles, style)[self._variants]
        return matches

    def batches(self) -> Iterator[Batch]:
        site, cells = self.site, self.cells
        for (wall, *cores), picked in site.wishes.walls:
            yield from self._picked_wall(wall, cores, picked)
        if site.theme.has_joined_walls:
            yield from place_joined(site, self._walls, cells, site.wall_sides[self.is_plain], "wall")
            return
        for wall, mine, turn in shares(self._walls, self._variants, cells, self._dice.turn):
            if wall.structure.fit == "block":
                yield self.fronting(wall, mine, turn) if wall.rotate == "facing" else site.centred(wall, mine, turn)
        panelled = np.array([wall.structure.fit == "panel" for wall in self._walls])[self._variants]
        if self.panels:
            yield from self._on_faces(self.panels, cells[panelled], site.floor_sides[self.is_plain][panelled])
        if self._windows:
            yield from self._on_faces(self._windows, site.cells(self.is_window), site.floor_sides[self.is_window])
        for core in site.theme.of_role("core"):
            if core.structure.is_link:  # one for each pair of neighbours
                yield from self._on_faces([core], cells, site.wall_sides[self.is_plain] & (EAST | SOUTH))
            elif core.structure.fit == "lid":
                yield site.centred(core, site.cells(self.is_window))
            elif core.structure.fit == "panel":
                yield from self._on_faces([core], cells[panelled], self._outer_sides[self.is_plain][panelled])
            elif panelled.any():
                yield site.centred(core, cells[panelled])

    def panel_picks(self, panels: Sequence[Prefab], cells: Cells, sides: Indices) -> Indices:
        """A panel with a rhythm takes the places halfway between those of a prop with the same rhythm."""
        site, seed, faced = self.site, self.site.level.seed, cells + STEPS[sides]
        plain = [number for number, panel in enumerate(panels) if not panel.every] or list(range(len(panels)))
        picked = np.take(plain, site.pick([panels[n] for n in plain], Dice(seed, "panel", cells, sides), faced))
        for every in sorted({panel.every for panel in panels} - {0}):
            some = [number for number, panel in enumerate(panels) if panel.every == every]
            lines = cells * np.abs(STEPS[sides])  # so that one wall repeats one panel
            chosen = np.take(some, site.pick([panels[n] for n in some], Dice(seed, "rhythm", lines, sides), faced))
            styles = np.array([panel.style for panel in panels])
            is_beat = self.on_the_beat(cells, sides, every, every // 2)
            np.copyto(picked, chosen, where=is_beat & (styles[chosen] == styles[picked]))
        return picked

    def on_the_beat(self, cells: Cells, sides: Indices, every: int, beat: int) -> Mask:
        """Which of these faces are every so many cells along their wall, and at neither of its ends."""
        along, tiles = STEPS[(sides + 1) % 4], self.site.tiles
        is_beat = (cells * np.abs(along)).sum(axis=1) % every == beat
        for end in -1, 1:
            is_beat &= tiles[self.site.in_window(cells + end * along)] == Tile.WALL
        return is_beat

    def holds_props(self, cells: Cells, sides: Indices) -> Mask:
        holds = ~self._openings[self.site.in_window(cells)] if self._windows else np.ones(len(cells), bool)
        if not all(panel.structure.holds_props for panel in self.panels):
            holds &= np.array([panel.structure.holds_props for panel in self.panels])[
                self.panel_picks(self.panels, cells, sides)
            ]
        return holds

    @cached_property
    def _openings(self) -> Mask:
        """For the site's window: the wall cells that are left hollow, with a window on each floor's side.

        They are in a straight wall that is one cell thick, between floor and the outside or between two rooms.
        """
        site, tiles, every = self.site, self.site.tiles, self._windows[0].every or 1
        walls, floors = sides_with(tiles == Tile.WALL), sides_with(tiles == Tile.FLOOR)
        rows, cols = (
            np.arange(first + 1, end - 1) % every == every // 2 for first, end in (site.window[::2], site.window[1::2])
        )
        is_beat = (walls == EAST | WEST) & cols | (walls == NORTH | SOUTH) & rows[:, None]
        has_a_view = (np.bitwise_count(floors) == 1) | (np.bitwise_count(sides_with(site.quarters.in_a_room)) == 2)
        is_picked = site.level.styles.within(site.window).where(lambda style: bool(style.wall)).mask(site.window)
        return np.pad(is_beat & has_a_view, 1) & (tiles == Tile.WALL) & ~is_picked

    def fronting(self, block: Prefab, cells: Cells, turn: NDArray[np.float64]) -> Batch:
        """With its front to a room rather than a doorway, to any floor, or else outwards."""
        site, here = self.site, self.site.at(cells)
        order = (np.arange(4) + np.floor(turn * 4).astype(np.intp)[:, None]) % 4
        room_sides = sides_with(site.quarters.in_a_room[site.region.grown(1).within(site.window)])
        ranked = self._outer_sides, site.floor_sides, room_sides
        merit = sum((sides[here][:, None] >> order & 1) << rank for rank, sides in enumerate(ranked))
        return site.facing(block, cells, order[np.arange(len(cells)), np.argmax(merit, axis=1)], 0.0)

    def _on_faces(self, panels: Sequence[Prefab], cells: Cells, open_sides: NDArray[Any]) -> Iterator[Batch]:
        owners, sides = each_side(open_sides)
        cells = cells.take(owners, axis=0)
        for panel, mine, faces in shares(panels, self.panel_picks(panels, cells, sides), cells, sides):
            yield self.site.facing(panel, mine, faces, self.site.theme.cell_size / 2 - panel.structure.inset)

    def _picked_wall(self, wall: Prefab, cores: list[Prefab], cells: Cells) -> Iterator[Batch]:
        """A panel also stands on the faces that look outwards, so that a window in an outer wall shows the sky."""
        site, here = self.site, self.site.at(cells)
        if wall.structure.fit == "panel":
            to_doors = sides_with(site.level.things.doors.mask(site.region.grown(1)))[here] * bool(self.panels)
            yield from self._on_faces([wall], cells, site.floor_sides[here] & ~to_doors)
            if self.panels:  # no window looks into a doorway
                yield from self._on_faces(self.panels, cells, to_doors)
        elif wall.structure.fit == "joined":
            along, across = (
                np.bitwise_count(site.wall_sides[here] & turned(wall.structure.arms, turn)) for turn in (0, 1)
            )
            yield Batch(wall, cells, site.layout.to_world(cells), 90.0 * (across > along))
        else:
            yield site.centred(wall, cells)
        for core in cores:
            if core.structure.fit == "panel":
                yield from self._on_faces([core], cells, self._outer_sides[here])
            else:
                yield site.centred(core, cells)
