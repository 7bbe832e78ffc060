"""One room on its own, as a kit's author would show it: from a corner, with the near walls cut away."""

from collections.abc import Iterable
from dataclasses import replace
from math import cos, radians

import numpy as np
from numpy.typing import NDArray

from scene3d.arguments import is_whole, shown
from scene3d.errors import Scene3DError
from scene3d.level import Level, Region, Tile
from scene3d.level.rooms import Room
from scene3d.level.tile import Mask, count_sides
from scene3d.placement import Batch, Layout
from scene3d.placement.backdrop import Backdrop, backdrop_of
from scene3d.placement.batch import only
from scene3d.placement.fixed import place_fixed
from scene3d.placement.furnishing import items_by_name, place_furniture
from scene3d.placement.room_masks import enclosed, far_edge, hidden_cells, holes, step_away, swept
from scene3d.placement.sides import OUTWARD, beside, diagonal_of
from scene3d.render.contents import Contents, cells_ahead, is_overhead, within
from scene3d.render.cut_edges import (
    depth_of,
    footings,
    is_land,
    keeps_stumps,
    plinth,
    plinth_depth,
    stubs,
    stumps,
)
from scene3d.render.cut_partitions import cut_partitions
from scene3d.render.daylight import over_the_shoulder, studio_light
from scene3d.render.light.exposure import bearable_light
from scene3d.render.mitres import with_mitres
from scene3d.render.thin_walls import AHEAD, has_thin_walls, is_a_panel, with_backs
from scene3d.themes.library import library_of
from scene3d.themes.prefab import BROOK_ENDS, Prefab
from scene3d.themes.theme import Theme

HEADINGS = 40.0, 130.0, 220.0, 310.0  # a little off the diagonal, so that rows of things do not hide each other
BEST_SIZE = 30  # cells; the furniture of a larger room is small in the picture
ROOMS_TRIED = 6
SCREEN_HEIGHT = 1.0  # of the eye's height: a higher piece hides much of the room, if it is also wide
SCREEN_WIDTH = 1.4  # of its own depth
AGAINST_A_WALL = 0.35  # cells
PAST_ITS_ENDS = 0.75, -0.75  # cells from a partition's middle
PROUD = 0.04  # cells that a door's frame stands before its wall, so that no slit shows at a corner
CORNER_OF_A_FRAME = 0.9  # of the way to its ends and to its top
RESTING = 0.04  # cells; a piece that is this near to what is under it stands on it


def choose_room(level: Level, theme: Theme, number: int | None) -> Room:
    """With no number, the fullest of those that suit a picture."""
    if not (count := len(level.rooms)):
        raise Scene3DError("this level has no rooms to show; the generators quest, rooms and bsp make some")
    if number is None:
        suited = sorted(level.rooms, key=lambda room: abs(len(room.cells) - BEST_SIZE))[:ROOMS_TRIED]
        return max(suited, key=lambda room: _fullness(level, theme, room))
    if not (is_whole(number) and 0 <= number < count):
        raise Scene3DError(f"room must be a whole number from 0 to {count - 1} in this level; got {shown(number)}")
    return level.rooms[number]


class Diorama(Contents):
    def __init__(self, level: Level, theme: Theme, room: Room, heading: float | None = None) -> None:
        """With no heading, it looks at the room's backdrop or, in a large room, from where least is hidden."""
        super().__init__(level, theme)
        self._layout, self._window = Layout(level, theme), room.bounds.grown(3)
        self._inside, tiles = room.mask(self._window), level.window(self._window)
        self._items = items_by_name(level, theme)
        around = room.bounds.grown(1).clipped(level.region)
        ring = swept(self._inside, (-1, 0, 1), (-1, 0, 1))
        furniture = [only(batch, self._at(ring, batch.cells)) for batch in place_furniture(level, theme, around)]
        fixed = place_fixed(level, theme, around)
        self.heading = self._best_heading(furniture, backdrop_of(room)) if heading is None else heading

        self._choose_cells(tiles, ring, *step_away(self.heading))
        furniture = [part for batch in furniture for part in self._cut_low(batch)]
        has_ground = self._ground | (tiles == Tile.WALL)  # in a cave, the floor goes on round the room
        self._furniture = self._supported([only(batch, self._at(has_ground, batch.cells)) for batch in furniture])
        kept = np.full(level.region.shape, Tile.EMPTY, np.uint8)
        part = np.select([self._walls, self._floors], [Tile.WALL, Tile.FLOOR], Tile.EMPTY)
        kept[around.within(level.region)] = part[around.within(self._window)]
        row, col = room.cells[0].tolist()
        self.has_beam = False  # it would outshine the room
        self.has_goal = bool((room.cells == level.goal).all(axis=1).any())
        self.shown = Level(kept, (row, col), level.goal if self.has_goal else (row, col))
        if has_thin_walls(theme):  # a corner is round only between two walls that stay
            fixed = with_backs(self.shown, theme, fixed, around)
        self._fixed = [self._in_line(only(batch, self._stays(batch))) for batch in fixed]
        self._fixed += self._cut_faces(around)
        if is_land(theme):
            self._fixed = with_mitres(self._layout, self._window, self._walls, self._fixed)
        is_cut_away = ring & (tiles == Tile.WALL) & ~self._walls
        self._fixed += stubs(self._layout, theme, self._window, self._inside, is_cut_away)
        self._fixed += self._near_panels(fixed, is_cut_away)
        self._fixed += plinth(self._layout, theme, self._window, self._fixed)
        self.daylight = studio_light(over_the_shoulder(self.daylight, self.heading), bearable_light(theme))
        self.backdrop_height = -plinth_depth(theme) if theme.look.backdrop else None
        self.theme = replace(theme, look=self.daylight)

    def _best_heading(self, furniture: list[Batch], backdrop: Backdrop) -> float:
        sights = [(batch, self._items[batch.prefab.name].traits.frontage) for batch in furniture]
        headings = [way for way in HEADINGS if all(cos(radians(way - wall)) > 0 for wall in backdrop)] or HEADINGS
        return max(headings, key=lambda way: (-hidden_cells(self._inside, way), _fronts_shown(sights, way)))

    def _choose_cells(self, tiles: NDArray[np.uint8], ring: Mask, down: int, right: int) -> None:
        """Which walls, doors and floors are kept. The far side of the room is a step `down` and `right`."""
        theme, is_wall, is_floor = self.theme, tiles == Tile.WALL, tiles == Tile.FLOOR
        is_far = far_edge(self._inside, down, right)
        self._pillars = enclosed(self._inside) & ring & is_wall
        self._walls = (is_far & is_wall) | self._pillars
        doors = is_far & self.level.things.doors.mask(self._window)
        is_thin = has_thin_walls(theme) or theme.of_role("wall")[0].structure.is_freestanding
        gaps = is_far & is_floor & (count_sides(self._walls) == 2)
        doors &= gaps | is_thin  # at the end of a side, a gate would stand alone like a stage set
        # Thin walls have the doors moved up into line with them, as a doorway's own sides would stick out behind.
        self._moved_doors = doors & is_thin
        self._floors = self._inside | ((doors | gaps) & (not is_thin))
        self._floors |= holes(self._floors | self._walls) & is_floor & ~is_far
        self._walls |= holes(self._floors | self._walls) & is_wall
        # The cells whose floor tiles are drawn. Under a lid, the floor behind a window is not.
        self._ground = self._floors | gaps  # without the gaps, a way out would look like a hole
        if not any(core.structure.fit == "lid" for core in theme.of_role("core")):
            self._ground |= ring if theme.has_joined_walls else self._walls

    def fixed(self, region: Region) -> list[Batch]:
        return within(self._fixed, region)

    def furniture(self, region: Region) -> list[Batch]:
        return within(self._furniture, region)

    def corners(self) -> NDArray[np.float64]:
        """(n, 3) of the boxes of all that it shows."""
        return np.concatenate([batch.corners().reshape(-1, 3) for batch in self._fixed + self._furniture])

    def _in_line(self, batch: Batch) -> Batch:
        if batch.role != "door" or not len(batch):
            return batch
        to_the_wall = (0.5 + PROUD) * self.theme.cell_size - _half_thickness(library_of(self.theme).door().frame)
        to_the_room = beside(self._inside, self._window, batch.cells) @ OUTWARD
        shifts = to_the_room * self._at(self._moved_doors, batch.cells)[:, None] * to_the_wall
        return replace(batch, positions=batch.positions + shifts)

    def _near_panels(self, fixed: list[Batch], is_cut_away: Mask) -> list[Batch]:
        """The stumps of those that are cut away, and the footings of all that are thin."""
        if not keeps_stumps(theme := self.theme):
            return []
        has_a_core = self._pillars if has_thin_walls(theme) else self._walls
        thickness = depth_of(theme.of_role("wall")[0])
        batches = footings(
            self._layout, theme, self._window, self._inside, (is_cut_away | self._walls) & ~has_a_core, thickness
        )
        for batch in fixed:
            if is_a_panel(batch.prefab):
                is_of_the_room = self._at(self._inside, cells_ahead(batch, self._layout, AHEAD))
                batches += stumps(only(batch, is_of_the_room & ~self._stays(batch)), theme)
            elif batch.role == "pillar":
                batches += stumps(only(batch, self._touches(self._inside, batch) & ~self._stays(batch)), theme)
        return batches

    def _touches(self, mask: Mask, pillars: Batch) -> Mask:
        """Each pillar stands between four cells."""
        return self._at(swept(mask, (0, 1), (0, 1)), cells_ahead(pillars, self._layout, 0.0, shift=0.5))

    def _cut_faces(self, region: Region) -> list[Batch]:
        """Where walls stay whole, the panel that faces the outside closes them at the cuts."""
        cores = [batch for batch in self._fixed if batch.role == "core" and batch.prefab.structure.fit == "block"]
        has_core = np.zeros_like(self._walls)
        for core in cores:
            has_core[self._window.at(core.cells)] = True
        faces = [batch for batch in place_fixed(self.shown, self.theme, region) if batch.role == "core"]
        return [
            only(batch, self._at(has_core & ~self._pillars, batch.cells))
            for batch in faces
            if batch.prefab.structure.fit == "panel" and not batch.prefab.structure.is_link
        ]

    def _is_carried_at_both_ends(self, span: Batch) -> Mask:
        """A tunnel to a module that is cut away would lead nowhere."""
        every = max(wall.every for wall in self.theme.of_role("wall"))
        steps = np.where(span.yaw[:, None] % 180 == 0, (0, 1), (1, 0))
        starts = span.cells - (diagonal_of(span.cells) % every)[:, None] * steps
        last = np.add(self._window[2:], -1)
        ends = (cells.clip(self._window[:2], last) for cells in (starts, starts + every * steps))
        return np.logical_and(*(self._at(self._walls, cells) for cells in ends))

    def _stays(self, batch: Batch) -> Mask:
        """Which of its instances are not cut away."""
        on_a_wall, on_a_pillar = self._at(self._walls, batch.cells), self._at(self._pillars, batch.cells)
        if batch.role == "ceiling":
            return np.zeros(len(batch), bool)
        if batch.role == "slab":  # round a pit or a stairwell; the plinth takes the place of the storey's own edge
            return self._at(self._inside, batch.cells) & (batch.positions[:, 1] <= 0)
        if batch.role == "door":
            return self._at(self._floors | self._moved_doors, batch.cells)
        if batch.role == "floor":
            return self._at(self._ground, batch.cells)
        carries_scenery = self.theme.of_role("scenery") and batch.prefab.structure.fit == "block"
        if batch.role == "core" and carries_scenery:
            return on_a_wall
        if batch.prefab.on == "span":
            return on_a_wall & self._is_carried_at_both_ends(batch)
        if batch.prefab.on == "spring":  # one that feeds another room would seem to lead nowhere
            return on_a_wall & self._at(self._inside, cells_ahead(batch, self._layout, 1))
        if batch.role == "scenery":
            return on_a_wall & ~on_a_pillar & (batch.prefab.on != "outside")
        if batch.prefab.structure.is_link:  # it lies between two walls
            return on_a_wall & self._at(self._walls, cells_ahead(batch, self._layout, 0.5))
        if batch.role == "core":  # without them, a wall is as thin as its panels
            return on_a_pillar
        if batch.role == "pillar":
            ends_a_wall = self._touches(self._walls, batch) & (batch.prefab.structure.fit != "bend")
            return (on_a_wall | ends_a_wall) & self._touches(self._inside, batch)
        if batch.prefab.structure.fit == "panel" or batch.prefab.on == "wall":
            faces_us = _facing(batch, self.heading) > 0  # from behind, only its trim may be drawn
            has_floor = self._at(self._floors, cells_ahead(batch, self._layout, AHEAD))
            return has_floor & self._backs_on_a_wall(batch) & (faces_us | on_a_pillar)
        if batch.prefab.on in BROOK_ENDS:
            return self._at(self._floors, batch.cells) & self._at(self._walls, cells_ahead(batch, self._layout, -1))
        return on_a_wall | (self._at(self._floors, batch.cells) & (not is_overhead(batch, self.theme)))

    def _supported(self, furniture: list[Batch]) -> list[Batch]:
        """Without what hung on a wall that is cut away or would show only its tall back there, and what was on it."""
        if not furniture:
            return []
        corners, slack = np.concatenate([batch.corners() for batch in furniture]), RESTING * self.theme.cell_size
        low, high = corners.min(axis=1), corners.max(axis=1)
        stays = np.concatenate([self._is_at_a_far_wall(batch) for batch in furniture])
        stays |= np.concatenate([(batch.positions[:, 1] == 0) & ~self._hides_the_room(batch) for batch in furniture])
        hangs = np.concatenate([np.full(len(batch), self._items[batch.prefab.name].hangs) for batch in furniture])
        for piece in (piece for piece in low[:, 1].argsort().tolist() if not hangs[piece]):
            foot = (low[piece] + high[piece]) / 2
            foot[1] = low[piece, 1]
            stays[piece] |= (stays & ((low <= foot) & (high + slack >= foot)).all(axis=1)).any()
        ends = np.cumsum([len(batch) for batch in furniture])
        return [only(batch, mine) for batch, mine in zip(furniture, np.split(stays, ends[:-1]), strict=True)]

    def _is_at_a_far_wall(self, batch: Batch) -> Mask:
        """On the side that is shown. A thin wall has no panel on its other side."""
        return self._backs_on_a_wall(batch) & self._at(self._inside, batch.cells) & (_facing(batch, self.heading) > 0)

    def _hides_the_room(self, batch: Batch) -> Mask:
        width, height, depth = batch.prefab.size
        is_a_screen = height > SCREEN_HEIGHT * self.theme.eye_height and width > SCREEN_WIDTH * depth
        behind = cells_ahead(batch, self._layout, -depth / 2 / self.theme.cell_size - AGAINST_A_WALL)
        return is_a_screen & (_facing(batch, self.heading) < 0) & ~self._at(self._inside, behind)

    def _cut_low(self, batch: Batch) -> Iterable[Batch]:
        """If it is of partitions, which would hide what is behind them."""
        if not batch.prefab.is_partition:
            return [batch]
        right, left = (self._at(self._walls, cells_ahead(batch, self._layout, AHEAD / 2, end)) for end in PAST_ITS_ENDS)
        return cut_partitions(batch, self.theme, rises=right.astype(int) - left)

    def _backs_on_a_wall(self, batch: Batch) -> Mask:
        return self._at(self._walls, cells_ahead(batch, self._layout, AHEAD - 1))

    def _at(self, mask: Mask, cells: NDArray[np.intp]) -> Mask:
        return mask[self._window.at(cells)]


def _half_thickness(frame: Prefab) -> float:
    """Of the wall at its upper corners. Its arch or its casing may be much thicker."""
    x, y, z = np.concatenate([mesh.positions for mesh in frame.meshes]).T
    is_at_a_corner = (np.abs(x) > CORNER_OF_A_FRAME * np.abs(x).max()) & (y > CORNER_OF_A_FRAME * y.max())
    return float(np.abs(z[is_at_a_corner] if is_at_a_corner.any() else z).max())


def _fullness(level: Level, theme: Theme, room: Room) -> float:
    """A room counts for less the further it is from a rectangle."""
    kinds = len(place_furniture(level, theme, room.bounds))
    return (1 + kinds) * (len(room.cells) / float(np.prod(room.bounds.shape))) ** 2


def _facing(batch: Batch, heading: float) -> NDArray[np.float64]:
    """For each instance, from 1 with its front to the camera to -1 with its back to it."""
    return np.cos(np.radians(batch.yaw - heading))


def _fronts_shown(sights: list[tuple[Batch, float]], heading: float) -> float:
    """Each comes with its frontage. Tall and wide pieces count most, as their backs would hide the room."""
    return sum(
        frontage * batch.prefab.size[0] * batch.prefab.size[1] * float(_facing(batch, heading).sum())
        for batch, frontage in sights
    )
