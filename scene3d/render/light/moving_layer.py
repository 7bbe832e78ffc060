"""Adds the pools of moving lights to the light maps, and takes them off again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray
from panda3d.core import Texture

from scene3d.level import Region
from scene3d.render.contents import Contents
from scene3d.render.geometry import read_texels, write_texels
from scene3d.render.light.bearings import with_lamp_added
from scene3d.render.light.glow import from_texels, to_texels
from scene3d.render.light.moving import NUDGE, Lamp, Pool, pool_of
from scene3d.render.wall_map import STOPS_LIGHT, WallMap, wall_map_of
from scene3d.scene.scene import Scene

SQUARE = 4  # cells that a lamp can move before the walls around it are mapped again


class MovingLayer:
    def __init__(self, glow: Texture, bearings: Texture) -> None:
        self._glow, self._bearings = glow, bearings
        self._pools: dict[Lamp, Pool | None] = {}
        self._wall_maps: dict[Region, WallMap] = {}
        self._laid: dict[Lamp, Region] = {}  # each with the texels that it was added to
        self._under: list[tuple[Texture, Region, NDArray[np.uint8]]] = []

    def forget(self) -> None:
        """Call it when a wall or a door has changed, or before the maps change their size."""
        self._show({})
        self._pools, self._wall_maps = {}, {}

    @contextmanager
    def lifted(self) -> Iterator[None]:
        """Takes the moving lights off for a while, so that the fixed ones can be written."""
        laid = self._laid
        self._show({})
        yield
        self._show(laid)

    def lay(self, lamps: Sequence[Lamp], scene: Scene, contents: Contents, window: Region, texels: int) -> None:
        """Adds these lamps and no others, on the cells of `window`. A lamp that has not changed costs nothing."""
        regions = {lamp: _around(lamp, scene) for lamp in lamps}
        self._wall_maps = {
            region: self._wall_maps.get(region) or wall_map_of(scene, contents, region, texels, STOPS_LIGHT)
            for region in regions.values()
        }
        self._pools = {lamp: pool for lamp, pool in self._pools.items() if lamp in regions}
        for lamp, region in regions.items():
            if lamp not in self._pools:
                x, _, z = lamp.position
                self._pools[lamp] = pool_of(lamp, scene.layout.to_grid(x, z), self._wall_maps[region], contents.theme)
        self._show({lamp: pool.texels.clipped(window.scaled(texels)) for lamp in lamps if (pool := self._pools[lamp])})

    def _show(self, parts: dict[Lamp, Region]) -> None:
        if parts == self._laid:
            return
        for texture, part, pixels in reversed(self._under):
            write_texels(texture, part.top, part.left, pixels)
        self._laid, self._under = parts, []
        for lamp, part in parts.items():
            if not part.is_empty and (pool := self._pools[lamp]):
                self._add(pool, part)

    def _add(self, pool: Pool, part: Region) -> None:
        rows, cols = part.within(pool.texels)
        light, before = pool.light[:, rows, cols], from_texels(self._save(self._glow, part))
        write_texels(self._glow, part.top, part.left, to_texels(before + light))
        if self._bearings.x_size == self._glow.x_size:  # it is one texel until a material needs it
            added = light[:3].sum(axis=0)
            share = added / (added + before[:3].sum(axis=0) + 1e-9)
            mixed = with_lamp_added(self._save(self._bearings, part), pool.east[cols], pool.north[rows], share)
            write_texels(self._bearings, part.top, part.left, mixed)

    def _save(self, texture: Texture, part: Region) -> NDArray[np.uint8]:
        """Reads these texels, and keeps them to be put back when the lamp moves."""
        pixels = read_texels(texture, part.top, part.left, part.shape)
        self._under.append((texture, part, pixels))
        return pixels


def _around(lamp: Lamp, scene: Scene) -> Region:
    row, col = scene.layout.to_grid(*lamp.position[::2])
    square = Region.around((floor(row / SQUARE), floor(col / SQUARE))).scaled(SQUARE)
    return square.grown(ceil(lamp.reach + NUDGE) + 2)
