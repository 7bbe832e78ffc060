"""Walls: blocks, panels with their cores and windows, and joined pieces."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Tile
from scene3d.level.tile import Cells, Mask
from scene3d.placement.batch import Batch
from scene3d.placement.cell_hash import CellHash
from scene3d.placement.joints import place_joined
from scene3d.placement.patch import Indices, Patch, split_by_prefab
from scene3d.placement.sides import INNER, SOUTH_SIDE, STEPS, clockwise, diagonal_of, each_side, sides_with
from scene3d.themes.prefab import EAST, NORTH, SOUTH, WEST, Prefab, rotated_sides

FEWEST_HOUSES = 4  # for two sets of them, which take turns along a street


class Walls:
    """The walls of a patch. Floors, props and scenery ask it which wall stands where."""

    def __init__(self, patch: Patch) -> None:
        self.patch = patch
        self._walls = patch.theme.of_role("wall")
        self._windows = patch.theme.of_role("window")
        self.panels = [wall for wall in self._walls if wall.structure.fit == "panel"]
        self._outer_sides = patch.empty_sides  # and those towards a window, which is hollow
        self.is_window = np.zeros_like(patch.is_wall)
        if self._windows:
            ring = patch.with_ring(self._openings)
            self.is_window = ring[INNER]
            self._outer_sides = patch.empty_sides | sides_with(ring)
        self.is_plain = patch.is_wall & ~patch.overrides.has_wall & ~self.is_window  # the walls that the theme chooses
        self.cells = patch.cells(self.is_plain)
        self._hashes = CellHash(patch.level.seed, "wall", self.cells)
        rhythms = [wall.every if wall.structure.fit == "block" else 0 for wall in self._walls]
        self.rhythm = max(rhythms)  # a block comes once in so many cells along any wall; 0 if none does
        self._variants = self._pick_variants(np.array(rhythms))
        self.is_block_among_panels = np.zeros_like(patch.is_wall)
        if self.panels and self.rhythm > 1:
            top, left, bottom, right = patch.region.grown(1)
            diagonals = np.arange(top, bottom)[:, None] + np.arange(left, right)
            is_due = diagonals % self.rhythm == 0
            is_block = is_due & (patch.with_ring(patch.tiles) == Tile.WALL)
            self.is_block_among_panels = is_block[INNER]
            self._outer_sides = self._outer_sides | sides_with(is_block)  # it may be lower than they are

    def _pick_variants(self, rhythms: Indices) -> Indices:
        """For each of `cells`. A block with a rhythm comes once in so many cells along any wall."""
        for_corners = np.array([wall.on == "corner" for wall in self._walls])
        is_usual = rhythms == rhythms.min()
        usual = np.flatnonzero(is_usual & ~for_corners if (is_usual & ~for_corners).any() else is_usual)
        picked = usual[self.patch.pick([self._walls[number] for number in usual], self._hashes, self.cells)]
        are_houses = (self._walls[number].rotate == "facing" and not self._walls[number].style for number in usual)
        if len(usual) >= FEWEST_HOUSES and all(are_houses):
            for parity in 0, 1:  # so that no house has its twin next door
                half = np.isin(np.arange(len(self._walls)), usual[parity::2])
                np.copyto(picked, self._one_of(half), where=diagonal_of(self.cells) % 2 == parity)
        if for_corners.any():
            juts_out = (self.patch.corners & self.patch.floor_sides) > 0  # a corner with floor at its side
            np.copyto(picked, self._one_of(for_corners), where=juts_out[self.is_plain])
        for every in set(rhythms.tolist()) - {rhythms.min()}:
            np.copyto(picked, self._one_of(rhythms == every), where=diagonal_of(self.cells) % every == 0)
        return picked

    def are_recurring(self, cells: Cells) -> Mask:
        """Whether a wall on each of these cells would be the block that comes in a rhythm."""
        return diagonal_of(cells) % self.rhythm == 0 if self.rhythm > 1 else np.zeros(len(cells), bool)

    def _one_of(self, is_wanted: Mask) -> Indices:
        """For each of `cells`, one of these walls by weight."""
        numbers = np.flatnonzero(is_wanted)
        return numbers[self._hashes.by_weight([self._walls[number].weight for number in numbers])]

    @cached_property
    def on_floor(self) -> Mask:
        """The wall cells that leave some of their ground bare."""
        bare = self.is_window.copy()
        bare[self.is_plain] = np.array([wall.structure.on_floor for wall in self._walls])[self._variants]
        for (wall, *_), cells in self.patch.overrides.walls:
            bare[self.patch.at(cells)] = wall.structure.on_floor
        return bare

    def are_of_style(self, style: str) -> Mask:
        """The plain walls whose block has this style. Where no block has it, those that have none."""
        styles = [wall.scenery_style for wall in self._walls]
        matches = self.is_plain.copy()
        matches[self.is_plain] = np.equal(styles, style if style in styles else "")[self._variants]
        return matches

    def batches(self) -> Iterator[Batch]:
        patch, cells = self.patch, self.cells
        for (wall, *cores), picked in patch.overrides.walls:
            yield from self._picked_wall(wall, cores, picked)
        if patch.theme.has_joined_walls:
            yield from place_joined(patch, self._walls, cells, patch.wall_sides[self.is_plain], "wall")
            return
        for wall, own_cells, rotation in split_by_prefab(self._walls, self._variants, cells, self._hashes.rotation):
            if wall.structure.fit == "block":
                yield self.rotated(wall, own_cells, rotation)
        panelled = np.array([wall.structure.fit == "panel" for wall in self._walls])[self._variants]
        if self.panels:
            yield from self._on_faces(self.panels, cells[panelled], patch.floor_sides[self.is_plain][panelled])
        if self._windows:
            yield from self._on_faces(self._windows, patch.cells(self.is_window), self._window_sides()[self.is_window])
        yield from self._cores(panelled)

    def _window_sides(self) -> NDArray[Any]:
        """A window under a lid is repeated in the outer face, which would else have a gap. A railing stands alone."""
        patch = self.patch
        has_a_lid = any(core.structure.fit == "lid" for core in patch.theme.of_role("core"))
        return patch.floor_sides | patch.empty_sides if has_a_lid else patch.floor_sides

    def _cores(self, panelled: Mask) -> Iterator[Batch]:
        """`panelled` tells which of the plain walls have panels."""
        patch, cells = self.patch, self.cells
        for core in patch.theme.of_role("core"):
            if core.structure.is_link:  # one for each pair of neighbours
                yield from self._on_faces([core], cells, patch.wall_sides[self.is_plain] & (EAST | SOUTH))
            elif core.structure.fit == "lid":
                yield patch.centred(core, patch.cells(self.is_window))
            elif core.structure.fit == "panel":
                yield from self._on_faces([core], cells[panelled], self._outer_sides[self.is_plain][panelled])
            elif panelled.any():
                yield patch.centred(core, cells[panelled])

    def panel_picks(self, panels: Sequence[Prefab], cells: Cells, sides: Indices) -> Indices:
        """An index into `panels` for each face. Panels with `every` come halfway between props with the same."""
        faced = cells + STEPS[sides]  # a panel has the style of the floor before it

        def pick(numbers: list[int], purpose: str, hashed: Cells, hashed_sides: Indices) -> Indices:
            hashes = CellHash(self.patch.level.seed, purpose, hashed, hashed_sides)
            return np.take(numbers, self.patch.pick([panels[number] for number in numbers], hashes, faced))

        plain = [number for number, panel in enumerate(panels) if not panel.every]
        lines = cells * np.abs(STEPS[sides])  # the same all along a wall, so that it repeats one panel
        is_freestanding = any(panel.structure.is_freestanding for panel in panels)
        hashed = self._by_yard(faced, lines, sides) if is_freestanding else (cells, sides)
        picked = pick(plain or list(range(len(panels))), "panel", *hashed)
        for every in sorted({panel.every for panel in panels} - {0}):
            chosen = pick(
                [number for number, panel in enumerate(panels) if panel.every == every], "rhythm", lines, sides
            )
            styles = np.array([panel.style for panel in panels])
            is_staggered = self.patch.theme.has_ridged_roofs & (sides >= SOUTH_SIDE)  # or door would face door
            is_due = self.is_every_nth(cells, sides, every, (every // 2 + is_staggered) % every)
            np.copyto(picked, chosen, where=is_due & (styles[chosen] == styles[picked]))
        return picked

    def _by_yard(self, floors: Cells, lines: Cells, sides: Indices) -> tuple[Cells, Indices]:
        """What to hash for the faces towards these floors, so that a yard has one kind of wall all round."""
        rooms, index = self.patch.style_map.rooms
        numbers = index[self.patch.in_window(floors)]
        first_cells = np.array([*(room.cells[0] for room in rooms), (0, 0)])
        return np.where(numbers[:, None] < 0, lines, first_cells[numbers]), np.where(numbers < 0, sides, 0)

    def is_every_nth(self, cells: Cells, sides: Indices, every: int, remainder: int | Indices) -> Mask:
        """Which of these faces are every so many cells along their wall, and at neither of its ends."""
        along, tiles = STEPS[clockwise(sides)], self.patch.tiles
        is_due = (cells * np.abs(along)).sum(axis=1) % every == remainder
        for end in -1, 1:
            is_due &= tiles[self.patch.in_window(cells + end * along)] == Tile.WALL
        return is_due

    def holds_props(self, cells: Cells, sides: Indices) -> Mask:
        """Which of these faces have room for a prop."""
        holds = ~self._openings[self.patch.in_window(cells)] if self._windows else np.ones(len(cells), bool)
        if not all(panel.structure.holds_props for panel in self.panels):
            has_room = np.array([panel.structure.holds_props for panel in self.panels])
            holds &= has_room[self.panel_picks(self.panels, cells, sides)]
        return holds

    @cached_property
    def _openings(self) -> Mask:
        """For the patch and its margin: the wall cells that are left hollow, with a window on each floor's side.

        They are in a straight wall that is one cell thick, between floor and the outside or between two rooms.
        """
        patch, tiles = self.patch, self.patch.tiles
        every = self._windows[0].every or 1
        walls, floors = sides_with(tiles == Tile.WALL), sides_with(tiles == Tile.FLOOR)
        top, left, bottom, right = patch.window.grown(-1)
        is_due_row = np.arange(top, bottom)[:, None] % every == every // 2
        is_due_col = np.arange(left, right) % every == every // 2
        is_due = ((walls == EAST | WEST) & is_due_col) | ((walls == NORTH | SOUTH) & is_due_row)
        has_a_view = (np.bitwise_count(floors) == 1) | (np.bitwise_count(sides_with(patch.style_map.in_a_room)) == 2)
        is_picked = patch.level.styles.within(patch.window).where(lambda style: bool(style.wall)).mask(patch.window)
        return np.pad(is_due & has_a_view, 1) & (tiles == Tile.WALL) & ~is_picked

    def rotated(self, block: Prefab, cells: Cells, rotation: NDArray[np.float64]) -> Batch:
        """In the middle of these wall cells, and rotated as its `rotate` says."""
        if block.rotate == "facing":
            return self.facing_the_floor(block, cells, rotation)
        return self.patch.centred(block, cells, rotation)

    def facing_the_floor(self, block: Prefab, cells: Cells, rotation: NDArray[np.float64]) -> Batch:
        return self.patch.facing(block, cells, self._best_fronts(cells, rotation), 0.0)

    def _best_fronts(self, cells: Cells, rotation: NDArray[np.float64]) -> Indices:
        """For each cell, the side towards a room, or else towards any floor, or else outwards."""
        patch, here = self.patch, self.patch.at(cells)
        first_tried = np.floor(rotation * 4).astype(np.intp)  # which breaks ties
        tried = (np.arange(4) + first_tried[:, None]) % 4
        room_sides = sides_with(patch.with_ring(patch.style_map.in_a_room))
        score = np.zeros(tried.shape, np.intp)
        # Each counts for more than all those after it together.
        for points, sides in (4, room_sides), (2, patch.floor_sides), (1, self._outer_sides):
            score += points * ((sides[here][:, None] & (1 << tried)) > 0)
        return tried[np.arange(len(cells)), score.argmax(axis=1)]

    def _on_faces(self, panels: Sequence[Prefab], cells: Cells, open_sides: NDArray[Any]) -> Iterator[Batch]:
        owners, sides = each_side(open_sides)
        cells = cells.take(owners, axis=0)
        for panel, own_cells, faces in split_by_prefab(panels, self.panel_picks(panels, cells, sides), cells, sides):
            yield self.patch.facing(panel, own_cells, faces, self.patch.theme.cell_size / 2 - panel.structure.inset)

    def _picked_wall(self, wall: Prefab, cores: list[Prefab], cells: Cells) -> Iterator[Batch]:
        """A wall that the level picks for these cells. A core that is a panel goes on the faces that look outwards."""
        patch, here = self.patch, self.patch.at(cells)
        if wall.structure.fit == "panel":
            sides = patch.floor_sides[here]
            to_doors = sides_with(patch.level.things.doors.mask(patch.region.grown(1)))[here]
            yield from self._on_faces([wall], cells, sides & ~to_doors if self.panels else sides)
            if self.panels:  # the theme's own panel faces a doorway, so that no window looks into one
                yield from self._on_faces(self.panels, cells, to_doors)
        elif wall.structure.fit == "joined":
            joints = np.bitwise_count(patch.wall_sides[here] & wall.structure.arms)
            joints_if_rotated = np.bitwise_count(patch.wall_sides[here] & rotated_sides(wall.structure.arms, 1))
            yield Batch(wall, cells, patch.layout.to_world(cells), np.where(joints_if_rotated > joints, 90.0, 0.0))
        else:
            yield patch.centred(wall, cells)
        for core in cores:
            if core.structure.fit == "panel":
                yield from self._on_faces([core], cells, self._outer_sides[here])
            else:
                yield patch.centred(core, cells)
