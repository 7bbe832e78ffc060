"""A plan of what has been explored, around the player. Nothing here looks at more than a window of the level."""

from collections.abc import Sequence
from math import floor

import numpy as np
from numpy.typing import NDArray
from panda3d.core import TextureStage
from PIL import Image

from scene3d.game.hud import cards
from scene3d.game.hud.screen import Screen
from scene3d.level import Cell, Level, Region, Thing, Tile
from scene3d.scene.body import Body
from scene3d.scene.scene import Scene

EXPLORED_STEPS = 4  # floor within so many steps counts as seen, and so does all that touches it
SMALL = 168, 23  # the plan's side in points, and the most cells across it
LARGE = 600, 151

UNSEEN, HINTED = len(Tile), len(Tile) + 1
PALETTE = np.array(  # by Tile, and then those two
    [(188, 196, 212, 255), (66, 74, 94, 255), (0, 0, 0, 0), (255, 255, 255, 10), (110, 225, 255, 255)], np.uint8
)

DOOR, OPEN_DOOR = (150, 104, 66, 255), (205, 184, 160, 255)  # a locked one has its key's colour


class Minimap:
    def __init__(self, level: Level) -> None:
        self.enlarged = False
        self.seen = np.zeros(level.region.shape, bool)  # only the parts that get written take memory
        self._explored_from: tuple[object, ...] = ()
        self._keys: list[tuple[Cell, str]] = []  # those that were seen and still lie on the plan

    def draw(self, screen: Screen, body: Body, hinted: Sequence[Cell]) -> None:
        level, cell = body.scene.level, body.cell
        self._explore(body.scene, cell)
        points, most_cells = LARGE if self.enlarged else SMALL
        across = min(most_cells, max(level.region.shape))
        pitch = max(1, round(screen.painter.pixels(points) / across))  # whole pixels, so cells are even
        side = pitch * across
        anchor = (0.5, 0.5) if self.enlarged else (1.0, 0.0)
        frame = screen.dock("map frame", anchor, cards.frame, side)
        left, top, _ = frame.quad.get_pos(screen.root) + (frame.size[0] - side) // 2

        row, col = body.scene.layout.to_grid(body.x, body.z)
        first_row, first_col = _first(row, across, level.height), _first(col, across, level.width)
        region = Region(
            floor(first_row), floor(first_col), floor(first_row) + across + 1, floor(first_col) + across + 1
        )
        plan = screen.sprite("map")
        if plan.content != (content := (self, level, cell, region, side, hinted, self._explored_from)):
            plan.content = content
            plan.load(Image.fromarray(self._pixels(body.scene, region, hinted)))
            self._keys = self._keys_in(body.scene, region)
            plan.quad.set_scale(side, side, 1)
            plan.quad.set_tex_scale(TextureStage.get_default(), across / (across + 1))
        scrolled = (round(first % 1 * pitch) / pitch / (across + 1) for first in (first_col, first_row))
        plan.quad.set_tex_offset(TextureStage.get_default(), *scrolled)
        plan.put(left, top)

        size = 24 if self.enlarged else 16
        for number, ((key_row, key_col), name) in enumerate(self._keys):
            x, y = (key_col + 0.5 - first_col) * pitch, (key_row + 0.5 - first_row) * pitch
            if 0 <= x <= side and 0 <= y <= side:
                screen.card(f"map key {number}", cards.key_icon, name, size, smooth=True).put(
                    left + x, top + y, (0.5, 0.5)
                )
        marks = ("goal", cards.diamond, level.goal[0] + 0.5, level.goal[1] + 0.5), ("you", cards.arrow, row, col)
        for name, draw, mark_row, mark_col in marks:  # a goal that is off the plan shows at its edge
            x, y = (min(max(cells * pitch, 0), side) for cells in (mark_col - first_col, mark_row - first_row))
            screen.card(f"map {name}", draw, size, smooth=True).put(left + x, top + y, (0.5, 0.5))
        screen.shown["map you"].node.set_r(-body.heading)

    def _explore(self, scene: Scene, cell: Cell) -> None:
        """A shut door is seen, and what is behind it is not."""
        level = scene.level
        if (
            state := (level, cell, len(scene.taken), *sorted(door.cell for door in scene.doors.moving))
        ) == self._explored_from:
            return
        self._explored_from = state
        region = Region.around(cell, EXPLORED_STEPS + 1)
        is_floor = level.window(region) == Tile.FLOOR
        for door in scene.doors.within(region):
            is_floor[door.cell[0] - region.top, door.cell[1] - region.left] = door.is_open
        reached = np.zeros_like(is_floor)
        reached[EXPLORED_STEPS + 1, EXPLORED_STEPS + 1] = True
        for door in scene.doors.within(Region.around(cell)):
            if not door.is_open:  # it stands on one side of the leaves, and has seen that side
                return
        for _ in range(EXPLORED_STEPS):
            reached |= (_spread(reached) | _spread(reached.T).T) & is_floor
        inside = region.clipped(level.region)
        self.seen[inside.within(level.region)] |= _spread(_spread(reached).T).T[inside.within(region)]

    def _keys_in(self, scene: Scene, region: Region) -> list[tuple[Cell, str]]:
        lying = (Thing.of(*entry) for entry in scene.level.things.pickups.within(region).where(lambda sort: sort.key))
        return [(key.cell, str(key.sort.key)) for key in lying if self.seen[key.cell] and key not in scene.taken]

    def _pixels(self, scene: Scene, region: Region, hinted: Sequence[Cell]) -> NDArray[np.uint8]:
        level = scene.level
        inside = region.clipped(level.region)
        kinds = np.full(region.shape, Tile.EMPTY, np.uint8)
        kinds[inside.within(region)] = np.where(self.seen[inside.within(level.region)], level.window(inside), UNSEEN)
        for row, col in hinted:
            if region.top <= row < region.bottom and region.left <= col < region.right:
                kinds[row - region.top, col - region.left] = HINTED
        pixels = PALETTE[kinds]
        for (row, col), door in level.things.doors.within(region):
            if self.seen[row, col] and (door.key or (row, col) not in hinted):
                color = OPEN_DOOR if scene.doors.is_open((row, col)) else cards.color_of(door.key) if door.key else DOOR
                pixels[row - region.top, col - region.left] = color
        return pixels


def _first(player: float, across: int, length: int) -> float:
    """Where the plan begins along one axis: the player is in the middle, as far as the level's edges allow."""
    return (length - across) / 2 if length <= across else min(max(player - across / 2, 0), length - across)


def _spread(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Grown by one row each way."""
    grown = mask.copy()
    grown[1:] |= mask[:-1]
    grown[:-1] |= mask[1:]
    return grown
