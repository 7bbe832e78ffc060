"""A plan of what has been explored, around the player. Nothing here looks at more than a window of the level."""

from collections.abc import Sequence
from math import floor

import numpy as np
from numpy.typing import NDArray
from panda3d.core import TextureStage
from PIL import Image

from scene3d.game.hud import cards
from scene3d.game.hud.screen import Screen
from scene3d.level import Cell, Level, Region, Tile
from scene3d.scene.body import Body

EXPLORED_STEPS = 4  # floor within so many steps counts as seen, and so does all that touches it
SMALL = 168, 23  # the plan's side in points, and the most cells across it
LARGE = 600, 151

UNSEEN, HINTED = len(Tile), len(Tile) + 1
PALETTE = np.array(  # by Tile, and then those two
    [(188, 196, 212, 255), (66, 74, 94, 255), (0, 0, 0, 0), (255, 255, 255, 10), (110, 225, 255, 255)], np.uint8
)


class Minimap:
    def __init__(self, level: Level) -> None:
        self.enlarged = False
        self.seen = np.zeros(level.region.shape, bool)  # only the parts that get written take memory
        self._explored_from: tuple[Level, Cell] | None = None

    def draw(self, screen: Screen, body: Body, hinted: Sequence[Cell]) -> None:
        level, cell = body.obstacles.level, body.cell
        self._explore(level, cell)
        points, most_cells = LARGE if self.enlarged else SMALL
        across = min(most_cells, max(level.region.shape))
        pitch = max(1, round(screen.painter.pixels(points) / across))  # whole pixels, so cells are even
        side = pitch * across
        anchor = (0.5, 0.5) if self.enlarged else (1.0, 0.0)
        frame = screen.dock("map frame", anchor, cards.frame, side)
        left, top, _ = frame.quad.get_pos(screen.root) + (frame.size[0] - side) // 2

        row, col = body.obstacles.layout.to_grid(body.x, body.z)
        first_row, first_col = _first(row, across, level.height), _first(col, across, level.width)
        region = Region(
            floor(first_row), floor(first_col), floor(first_row) + across + 1, floor(first_col) + across + 1
        )
        plan = screen.sprite("map")
        if plan.content != (content := (self, level, cell, region, side, hinted)):
            plan.content = content
            plan.load(Image.fromarray(self._pixels(level, region, hinted)))
            plan.quad.set_scale(side, side, 1)
            plan.quad.set_tex_scale(TextureStage.get_default(), across / (across + 1))
        scrolled = (round(first % 1 * pitch) / pitch / (across + 1) for first in (first_col, first_row))
        plan.quad.set_tex_offset(TextureStage.get_default(), *scrolled)
        plan.put(left, top)

        size = 24 if self.enlarged else 16
        marks = ("goal", cards.diamond, level.goal[0] + 0.5, level.goal[1] + 0.5), ("you", cards.arrow, row, col)
        for name, draw, mark_row, mark_col in marks:  # a goal that is off the plan shows at its edge
            x, y = (min(max(cells * pitch, 0), side) for cells in (mark_col - first_col, mark_row - first_row))
            screen.card(f"map {name}", draw, size, smooth=True).put(left + x, top + y, (0.5, 0.5))
        screen.shown["map you"].node.set_r(-body.heading)

    def _explore(self, level: Level, cell: Cell) -> None:
        if (level, cell) == self._explored_from:
            return
        self._explored_from = level, cell
        region = Region.around(cell, EXPLORED_STEPS + 1)
        is_floor = level.window(region) == Tile.FLOOR
        reached = np.zeros_like(is_floor)
        reached[EXPLORED_STEPS + 1, EXPLORED_STEPS + 1] = True
        for _ in range(EXPLORED_STEPS):
            reached |= (_spread(reached) | _spread(reached.T).T) & is_floor
        inside = region.clipped(level.region)
        self.seen[inside.within(level.region)] |= _spread(_spread(reached).T).T[inside.within(region)]

    def _pixels(self, level: Level, region: Region, hinted: Sequence[Cell]) -> NDArray[np.uint8]:
        inside = region.clipped(level.region)
        kinds = np.full(region.shape, Tile.EMPTY, np.uint8)
        kinds[inside.within(region)] = np.where(self.seen[inside.within(level.region)], level.window(inside), UNSEEN)
        for row, col in hinted:
            if region.top <= row < region.bottom and region.left <= col < region.right:
                kinds[row - region.top, col - region.left] = HINTED
        return PALETTE[kinds]


def _first(player: float, across: int, length: int) -> float:
    """Where the plan begins along one axis: the player is in the middle, as far as the level's edges allow."""
    return (length - across) / 2 if length <= across else min(max(player - across / 2, 0), length - across)


def _spread(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Grown by one row each way."""
    grown = mask.copy()
    grown[1:] |= mask[:-1]
    grown[:-1] |= mask[1:]
    return grown
