"""The minimap's picture: what has been explored, around the player. It looks at no more than a window of the level."""

from collections.abc import Iterable, Sequence
from math import floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d.core import TextureStage
from PIL import Image

from scene3d.game.hud import cards
from scene3d.game.hud.explored import Explored
from scene3d.game.hud.painter import Color
from scene3d.game.hud.screen import CENTRE, Pair, Screen
from scene3d.level import Cell, Region, Thing, Tile
from scene3d.scene.body import Body
from scene3d.scene.scene import Scene

SMALL_POINTS, SMALL_CELLS = 168.0, 23  # the panel's side, and the most cells across it
LARGE_POINTS, LARGE_CELLS = 600.0, 151
SMALL_ICON, LARGE_ICON = 16, 24  # points
DOT = 0.6  # of an icon

UNSEEN, HINTED = len(Tile), len(Tile) + 1
_COLORS = {
    Tile.FLOOR: (188, 196, 212, 255),
    Tile.WALL: (66, 74, 94, 255),
    Tile.EMPTY: (0, 0, 0, 0),
    UNSEEN: (255, 255, 255, 10),
    HINTED: (110, 225, 255, 255),
}
PALETTE = np.array([_COLORS[kind] for kind in sorted(_COLORS)], np.uint8)
DOOR, OPEN_DOOR = (150, 104, 66, 255), (205, 184, 160, 255)  # a locked one has its key's colour
STAIRS, PIT = (120, 190, 150, 255), (14, 15, 20, 255)


class Dot(NamedTuple):
    """One of the program's own entities."""

    place: Pair  # row and column, with their fractions
    color: Color
    size: float  # 1 is the usual
    always: bool  # it also shows on cells that were not explored, and at the edge when it is off the panel


class _Window(NamedTuple):
    """The part of the level that is shown, and where that lies on the screen."""

    first_row: float
    first_col: float
    across: int  # cells
    cell_pixels: int  # pixels for each cell: a whole number, so that cells are even
    left: float
    top: float

    def holds(self, place: Pair) -> bool:
        return 0 <= place[0] - self.first_row <= self.across and 0 <= place[1] - self.first_col <= self.across

    def pixel(self, place: Pair) -> Pair:
        """A place that is off the panel comes to its edge."""
        down = min(max(place[0] - self.first_row, 0), self.across)
        right = min(max(place[1] - self.first_col, 0), self.across)
        return self.left + right * self.cell_pixels, self.top + down * self.cell_pixels


class MapPanel:
    def __init__(self, body: Body) -> None:
        self.enlarged, self.reveal, self.shows_goal = False, False, True
        self.points, self.cells = SMALL_POINTS, SMALL_CELLS  # while it is not enlarged
        self.centre: Pair | None = None  # in pixels; None is the top right corner
        self._body = body
        self._storeys: dict[int, Explored] = {}
        self._keys: list[tuple[Pair, str]] = []  # those that were seen and still lie on the panel

    @property
    def _scene(self) -> Scene:
        return self._body.scene

    @property
    def _explored(self) -> Explored:
        """Of the storey that the player is on."""
        scene = self._scene
        if scene.number not in self._storeys or self._storeys[scene.number].scene is not scene:
            self._storeys[scene.number] = Explored(scene)
        return self._storeys[scene.number]

    @property
    def seen(self) -> NDArray[np.bool_]:
        return np.broadcast_to(True, self._explored.seen.shape) if self.reveal else self._explored.seen

    def explore(self) -> None:
        self._explored.look_from(self._body.cell)

    def draw(self, screen: Screen, hinted: Sequence[Cell] = (), dots: Iterable[Dot] = ()) -> None:
        self.explore()
        player = self._scene.layout.to_grid(self._body.x, self._body.z)
        window = self._draw_frame(screen, player)
        self._draw_cells(screen, window, hinted)
        size = LARGE_ICON if self.enlarged else SMALL_ICON
        icons: list[tuple[str, Pair, tuple]] = [
            (f"map key {number}", place, (cards.key_icon, name, size))
            for number, (place, name) in enumerate(self._keys)
            if window.holds(place)
        ]
        icons += self._stairs(window, size)
        if self.shows_goal and self._scene.has_goal:
            icons.append(("map goal", _middle(self._scene.level.goal), (cards.diamond, size)))
        shown = (dot for dot in dots if dot.always or (window.holds(dot.place) and self._has_seen(dot.place)))
        for number, dot in enumerate(shown):
            icons.append((f"map dot {number}", dot.place, (cards.dot, dot.color, DOT * dot.size * size)))
        for name, place, card in [*icons, ("map you", player, (cards.arrow, size))]:
            screen.card(name, *card, smooth=True).put(*window.pixel(place), CENTRE)
        screen.shown["map you"].node.set_r(-self._body.heading)

    def _stairs(self, window: _Window, size: float) -> list[tuple[str, Pair, tuple]]:
        links, icons = self._scene.level.links, []
        for way, flights in ("up", links.up.values), ("down", links.wells.values):
            for number, flight in enumerate(flights):
                place = _middle(((flight.foot[0] + flight.head[0]) / 2, (flight.foot[1] + flight.head[1]) / 2))
                if window.holds(place) and any(map(self._has_seen, flight.cells)):
                    icons.append((f"map stairs {way} {number}", place, (cards.stairs, way == "up", size)))
        return icons

    def _has_seen(self, place: Pair) -> bool:
        level = self._scene.level
        row, col = floor(place[0]), floor(place[1])
        return 0 <= row < level.height and 0 <= col < level.width and bool(self.reveal or self.seen[row, col])

    def _draw_frame(self, screen: Screen, player: Pair) -> _Window:
        level = self._scene.level
        points, most_cells = (LARGE_POINTS, LARGE_CELLS) if self.enlarged else (self.points, self.cells)
        across = min(most_cells, max(level.region.shape))
        cell_pixels = max(1, round(screen.painter.pixels(points) / across))
        side = cell_pixels * across
        if self.centre and not self.enlarged:
            frame = screen.card("map frame", cards.frame, side)
            frame.put(*self.centre, CENTRE)
        else:
            frame = screen.dock("map frame", CENTRE if self.enlarged else (1.0, 0.0), cards.frame, side)
        left, top = (edge + (frame.size[0] - side) // 2 for edge in frame.corner)
        if len(self._scene.storeys) > 1:
            name = screen.card("map storey", cards.storey, self._scene.number, len(self._scene.storeys))
            name.put(left + side / 2, frame.corner[1] + frame.size[1] + screen.painter.pixels(4), (0.5, 0))
        first_row, first_col = _first(player[0], across, level.height), _first(player[1], across, level.width)
        return _Window(first_row, first_col, across, cell_pixels, left, top)

    def _draw_cells(self, screen: Screen, window: _Window, hinted: Sequence[Cell]) -> None:
        """The picture has a pixel for each cell, and one row and column to spare, across which it scrolls."""
        top, left = floor(window.first_row), floor(window.first_col)
        across, cell_pixels = window.across, window.cell_pixels
        region = Region(top, left, top + across + 1, left + across + 1)
        cells = screen.sprite("map")
        if cells.content != (content := (self, region, cell_pixels, hinted, self.reveal, self._explored.state)):
            cells.content = content
            cells.load(Image.fromarray(self._pixels(region, hinted)))
            self._keys = self._keys_in(region)
            cells.quad.set_scale(cell_pixels * across, cell_pixels * across, 1)
            cells.quad.set_tex_scale(TextureStage.get_default(), across / (across + 1))
        scrolled = (
            round(first % 1 * cell_pixels) / cell_pixels / (across + 1)
            for first in (window.first_col, window.first_row)
        )
        cells.quad.set_tex_offset(TextureStage.get_default(), *scrolled)
        cells.put(window.left, window.top)

    def _keys_in(self, region: Region) -> list[tuple[Pair, str]]:
        pickups, taken = self._scene.level.things.pickups, self._scene.taken
        keys = (Thing.of(*entry) for entry in pickups.within(region).where(lambda spec: spec.key))
        return [(_middle(key.cell), str(key.spec.key)) for key in keys if self.seen[key.cell] and key not in taken]

    def _pixels(self, region: Region, hinted: Sequence[Cell]) -> NDArray[np.uint8]:
        level, doors, seen = self._scene.level, self._scene.doors, self.seen
        inside = region.clipped(level.region)
        kinds = np.full(region.shape, Tile.EMPTY, np.uint8)
        kinds[inside.within(region)] = np.where(seen[inside.within(level.region)], level.window(inside), UNSEEN)
        for row, col in hinted:
            if region.top <= row < region.bottom and region.left <= col < region.right:
                kinds[row - region.top, col - region.left] = HINTED
        pixels = PALETTE[kinds]
        for table, color in (level.links.up, STAIRS), (level.links.wells, STAIRS), (level.things.pits, PIT):
            if len(table):
                pixels[table.mask(region) & (kinds == Tile.FLOOR)] = color
        for (row, col), door in level.things.doors.within(region):
            if seen[row, col] and (door.key or (row, col) not in hinted):
                shut_color = cards.color_of(door.key) if door.key else DOOR
                color = OPEN_DOOR if doors.is_open((row, col)) else shut_color
                pixels[row - region.top, col - region.left] = color
        return pixels


def _middle(cell: Pair) -> Pair:
    return cell[0] + 0.5, cell[1] + 0.5


def _first(player: float, across: int, length: int) -> float:
    """Where the panel begins along one axis: the player is in the middle, as far as the level's edges allow."""
    return (length - across) / 2 if length <= across else min(max(player - across / 2, 0), length - across)
