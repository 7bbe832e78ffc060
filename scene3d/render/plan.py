"""The level as one flat picture, for where it is too far away for models."""

from math import ceil

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath, SamplerState

from scene3d.color import to_srgb
from scene3d.level import Level, Region, Tile
from scene3d.placement import Layout
from scene3d.render.daylight import light_from_above
from scene3d.render.engine import set_draw_order
from scene3d.render.geometry import QUAD, blank_texture, fill_texture, make_node
from scene3d.render.sampling import average_colors
from scene3d.render.shaders import Uniforms, program
from scene3d.render.view import NOWHERE
from scene3d.themes.look import Look
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

DRAW_ORDER = 4  # after the nearest walls: see RoleFacts.draw_order
MOST_TEXELS = 2048  # across; a wider region is sampled
FLOOR_SHADES = np.array([[0.45], [1.0]])  # in shadow or in the sun, whichever stands out more from the walls

# A texel sums four cells' codes, which gives its place in the palette: walls + _FLOOR_CODE * floors.
_CELLS_A_TEXEL = 4
_FLOOR_CODE = _CELLS_A_TEXEL + 1
_CODES = np.zeros(len(Tile), np.uint8)
_CODES[[Tile.WALL, Tile.FLOOR]] = 1, _FLOOR_CODE


class Plan:
    def __init__(self, parent: NodePath) -> None:
        corners = np.array([(0, 1), (1, 1), (1, 0), (0, 0)])
        self._node = make_node(QUAD, vertex=[(u, 0, -v) for u, v in corners], texcoord=corners)
        self._node.reparent_to(parent)
        self._texture = blank_texture(1, mipmaps=True)
        self._texture.wrap_u = self._texture.wrap_v = SamplerState.WM_clamp
        self._node.set_texture(self._texture, 1)
        self._node.set_shader(program("plan"), 1)
        set_draw_order(self._node, "level", DRAW_ORDER)
        self._uniforms = Uniforms("hole", "texels")
        self._uniforms.bind(self._node)
        self._painted: tuple[Level, Theme, Look] | None = None
        self._region, self._stride = NOWHERE, 0

    def hide(self) -> None:
        self._node.hide()

    def show(
        self, level: Level, theme: Theme, look: Look, region: Region, hole: Region, anchor: NDArray[np.float64]
    ) -> None:
        """Draw `region` but for the hole in it."""
        layout, stride = Layout(level, theme), ceil(max(region.shape) / MOST_TEXELS)
        if self._painted != (level, theme, look) or stride != self._stride or not self._region.contains(region):
            self._painted, self._stride = (level, theme, look), stride
            self._region = region.grown(max(region.shape) // 4).clipped(level.region)
            codes = _codes(level.tiles[self._region.within(level.region)], stride)
            fill_texture(self._texture, _palette(theme, look).take(codes, axis=0))
            self._uniforms["texels"] = codes.shape[::-1]
            west, north = layout.from_grid(float(self._region.top), float(self._region.left))
            rows, cols = self._region.shape
            self._node.set_pos(west, 0, north)
            self._node.set_scale(cols * theme.cell_size, 1, rows * theme.cell_size)
        x, z = layout.from_grid(np.array([hole.bottom, hole.top]), np.array([hole.left, hole.right]))
        self._uniforms["hole"] = np.column_stack([x - anchor[0], z - anchor[2]]).ravel().tolist()
        self._node.show()


def _codes(tiles: NDArray[np.uint8], stride: int) -> NDArray[np.uint8]:
    """Where it samples, it takes 2 x 2 cells: single ones would hit only the walls of a maze, or only its rooms."""
    if stride == 1 or min(tiles.shape) == 1:
        return (_CODES * np.uint8(_CELLS_A_TEXEL))[tiles[::stride, ::stride]]
    halves = slice(None, -1, stride), slice(1, None, stride)
    return np.sum([_CODES[tiles[rows, cols]] for rows in halves for cols in halves], axis=0, dtype=np.uint8)


def _palette(theme: Theme, look: Look) -> NDArray[np.uint8]:
    """Premultiplied RGBA for each sum of codes."""
    light = light_from_above(look)
    wall = to_srgb(_top_color(theme.of_role("core") or theme.of_role("wall")) * light).clip(0, 1)
    floors = to_srgb(_top_color(theme.of_role("floor")) * light * FLOOR_SHADES).clip(0, 1)
    floor = floors[np.abs(floors - wall).sum(axis=1).argmax()]
    floor_count, wall_count = np.divmod(np.arange(_FLOOR_CODE**2)[:, None], _FLOOR_CODE)
    mixes = wall_count * np.append(wall, 1) + floor_count * np.append(floor, 1)
    return (mixes * 255 / _CELLS_A_TEXEL).clip(0, 255).astype(np.uint8)


def _top_color(prefabs: tuple[Prefab, ...]) -> NDArray[np.float32]:
    tops = [average_colors(prefab).top for prefab in prefabs]
    return np.average(tops, axis=0, weights=[prefab.weight for prefab in prefabs])
