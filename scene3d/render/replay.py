"""The generator at work, seen from above, and the flight down to the player."""

from math import ceil, radians, sin

import numpy as np
from numpy.typing import NDArray
from panda3d.core import CardMaker, NodePath, SamplerState, Texture, TextureStage

from scene3d.color import parse_color
from scene3d.level import Level, Tile
from scene3d.placement import Layout
from scene3d.render.contents import Unfurnished
from scene3d.render.geometry import overlay
from scene3d.render.replay_clock import ReplayClock, ease
from scene3d.render.stage import Stage
from scene3d.render.view import direction
from scene3d.render.viewpoints import Viewpoint, outline, overview
from scene3d.scene.scene import Scene

HEAD, BODY = "#ff4a3d", "#3fb6f0"
PITCH = 74.0
LOW_WALLS = 0.3  # cells: walls are kept this low, so that they hide no floor
LIFT = 0.04  # cells: the colours lie this far above the floor
MOST_MODELLED = 160 * 160  # cells; in a larger level they are specks, and a plan in flat colours stands in
MOST_TEXELS = 768  # along a side of that plan
SMALLEST_HEAD = 1 / 160  # of the level's longer side
BOARD = (0.62, 0.65, 0.71)  # where there is nothing yet
UPPER_BOARD = 0.7  # its opacity over another storey
OVERHEAD, DAYLIGHT_ENDS = 0.6, 0.85  # shares of the flight: the camera is over the player; the theme's light returns
RISE_SPEED, FADE_SPEED = 2, 2.5  # times the flight's: the walls grow to their full height, and the colours fade
NEVER = np.iinfo(np.int32).max


class Replay:
    """Takes over a stage until `close`. Any moment can be shown, in any order."""

    def __init__(self, stage: Stage, clock: ReplayClock, head: str = HEAD, body: str = BODY) -> None:
        self.stage, self.clock = stage, clock
        self._finished, self.level = stage.scene, stage.scene.level
        self._staged = self.level
        assert self.level.history is not None  # ReplayClock has checked it
        self._history = self.level.history
        head_color, body_color = parse_color(head, "head"), parse_color(body, "body")
        self._modelled = self.level.width * self.level.height <= MOST_MODELLED
        self._stride = ceil(max(self.level.region.shape) / MOST_TEXELS)
        self._carved_at = _carving_steps(self._history, self.level.region.shape, self._stride)
        self._colors = (np.array([(*body_color, 0), (*body_color, 1)]) * 255).round().astype(np.uint8)
        self._shown: tuple[int, bool] | None = None

        self._overlay = overlay(stage.root, "replay")
        self._overlay.set_depth_test(self._modelled)
        self._texture = Texture("replay")
        self._texture.setup_2d_texture(*self._carved_at.shape[::-1], Texture.T_unsigned_byte, Texture.F_rgba8)
        self._texture.wrap_u = self._texture.wrap_v = SamplerState.WM_clamp
        self._texture.magfilter = SamplerState.FT_nearest
        self._board, self._body, self._head = (_square(self._overlay, order) for order in range(3))
        self._board.set_color(*BOARD, UPPER_BOARD if self.level.links.below else 1.0)
        if self._modelled:
            _add_grid_lines(self.level, self._board, self._body)
        self._body.set_texture(self._texture)
        self._head.set_color(*head_color, 1)

    def show(self, seconds: float) -> None:
        stage, clock = self.stage, self.clock
        step, risen, flown = clock.step_at(seconds), clock.risen(seconds), clock.flown(seconds)
        if (step, risen > 0) != self._shown:
            self._shown = step, risen > 0
            self._texture.set_ram_image_as(self._colors[(self._carved_at <= step).view(np.uint8)].tobytes(), "RGBA")
            if self._modelled:
                self._staged = self._level_at(step, has_walls=risen > 0)
        theme = self._finished.theme
        if (stage.scene.level, stage.scene.theme) != (self._staged, theme):
            stage.scene = self._finished if self._staged is self.level else Scene(self._staged, theme)
            stage.show(None if self._staged is self.level else Unfurnished(self._staged, theme))
        low = min(1.0, LOW_WALLS * theme.cell_size / theme.wall_height)
        stage.wall_rise = risen * (low + (1 - low) * ease(flown * RISE_SPEED))
        stage.daylight = flown < DAYLIGHT_ENDS
        stage.beacon.visible = seconds >= clock.built
        self._overlay.set_alpha_scale(1 - ease(flown * FADE_SPEED))

        self._place_overlay(step)

    def _place_overlay(self, step: int) -> None:
        theme = self._finished.theme
        layout, size = Layout(self.level, theme), theme.cell_size
        rows, cols = self._carved_at.shape
        extent = layout.from_grid(0.0, 0.0), cols * self._stride * size, rows * self._stride * size
        _place_square(self._board, *extent, -LIFT * size)
        _place_square(self._body, *extent, LIFT * size)
        side = max(1.0, SMALLEST_HEAD * max(self.level.region.shape))
        row, col = (self._history[step - 1] + 0.5 - side / 2).tolist()
        _place_square(self._head, layout.from_grid(row, col), side * size, side * size, LIFT * size)

    def viewpoint(self, seconds: float, aspect: float, player: Viewpoint, top_floor: float = 0.0) -> Viewpoint:
        whole = outline(self.level, self._finished.theme, is_whole=True)
        whole = np.concatenate([whole, whole + np.array([0, top_floor, 0])])
        above, flown = overview(whole, aspect, 0.0, PITCH), self.clock.flown(seconds)
        return _flight(above, player, flown, self._finished.theme.cell_size) if flown else above

    def close(self) -> None:
        self._overlay.remove_node()
        self.stage.scene = self._finished
        self.stage.wall_rise, self.stage.daylight, self.stage.beacon.visible = 1.0, False, True

    def _level_at(self, step: int, has_walls: bool) -> Level:
        if has_walls and step == self.clock.total:
            return self.level
        is_solid = has_walls & (self.level.tiles != Tile.EMPTY)
        tiles = np.where(self._carved_at <= step, Tile.FLOOR, np.where(is_solid, Tile.WALL, Tile.EMPTY))
        row, col = self._history[0].tolist()
        return Level(tiles, (row, col), (row, col), self.level.seed)


def _carving_steps(history: NDArray[np.integer], shape: tuple[int, int], stride: int) -> NDArray[np.int32]:
    """For each square of `stride` cells, the step that first carves in it."""
    steps = np.full((ceil(shape[0] / stride), ceil(shape[1] / stride)), NEVER, np.int32)
    skip = max(1, stride**2 // 16)  # a large square is found by a sample of its cells
    rows, cols = (history[::skip] // stride).T
    np.minimum.at(steps.reshape(-1), rows * steps.shape[1] + cols, np.arange(len(rows), dtype=np.int32) * skip + 1)
    return steps


def _flight(above: Viewpoint, player: Viewpoint, flown: float, cell_size: float) -> Viewpoint:
    """It swings to straight over the player and only then drops, so that it passes through no wall."""

    def between(start: float, end: float, share: float) -> float:
        return start + (end - start) * ease(share)

    reach = above.position[1] / sin(radians(above.pitch))
    focus = np.array(above.position) + direction(above.heading, above.pitch) * reach
    focus += (np.array(player.position) - focus) * ease(flown / OVERHEAD)
    reach = (reach + cell_size) * (cell_size / (reach + cell_size)) ** ease(flown) - cell_size  # an even zoom
    shortest_rotation = (player.heading - above.heading + 180) % 360 - 180
    heading = between(above.heading, above.heading + shortest_rotation, flown)
    dive = between(above.pitch, 90.0, flown / OVERHEAD)
    x, y, z = (focus - direction(heading, dive) * reach).tolist()
    pitch = between(dive, player.pitch, (flown - OVERHEAD) / (1 - OVERHEAD))
    return Viewpoint((x, y, z), heading, pitch, between(above.fov, player.fov, flown), None)


def _square(parent: NodePath, order: int) -> NodePath:
    """Flat on the ground from its north-west corner, which has the first row and column of a texture."""
    card = CardMaker("square")
    card.set_frame((0, 0, 0), (1, 0, 0), (1, 0, -1), (0, 0, -1))
    square = parent.attach_new_node(card.generate())
    square.set_bin("fixed", order)
    return square


def _add_grid_lines(level: Level, *squares: NodePath) -> None:
    """Faint lines between the cells, so that they can be counted."""
    shades = np.pad(np.full((14, 14), 255, np.uint8), 1, constant_values=205)
    lines, layer = Texture("lines"), TextureStage("lines")
    lines.setup_2d_texture(*shades.shape, Texture.T_unsigned_byte, Texture.F_luminance)
    lines.set_ram_image(shades.tobytes())
    lines.minfilter = SamplerState.FT_linear_mipmap_linear
    for square in squares:
        square.set_texture(layer, lines)
        square.set_tex_scale(layer, level.width, level.height)


def _place_square(square: NodePath, corner: tuple[float, float], width: float, depth: float, y: float) -> None:
    square.set_pos(corner[0], y, corner[1])
    square.set_scale(width, 1, depth)
