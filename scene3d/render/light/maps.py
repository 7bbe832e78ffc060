"""The light textures. They wrap round, and a chunk of them is filled when it first comes into sight."""

from collections.abc import Iterable
from functools import partial
from itertools import product
from math import ceil
from typing import NamedTuple
from weakref import WeakSet

import numpy as np
from numpy.typing import NDArray
from panda3d.core import Texture

from scene3d.level import Cell, Level, Region
from scene3d.placement import Layout
from scene3d.render.contents import Contents
from scene3d.render.geometry import blank_texture, clear_texture, write_texels
from scene3d.render.light.bearings import Bearings, needs_bearings
from scene3d.render.light.glow import beacon_glow, has_lights, light_reach, prop_glow
from scene3d.render.light.moving import Lamp
from scene3d.render.light.moving_layer import MovingLayer
from scene3d.render.light.roofs import shadow_under
from scene3d.render.light.scenery_heights import scenery_heights
from scene3d.render.light.shade import enclosure, furniture_height, shadow_height, shadow_length
from scene3d.render.spare_time import Handover
from scene3d.render.squares import runs_in_rows
from scene3d.render.wall_map import wall_map_of
from scene3d.scene.doors import Door
from scene3d.scene.scene import Scene
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

CHUNK = 8  # cells across
FINEST = 8  # texels a cell
SMALLEST, LARGEST = 512, 1024  # texels across a map
ENCLOSURE, SHADOW_HEIGHT, BEACON_GLOW, FURNITURE_HEIGHT = range(4)  # the channels of the shade map

_ROW = 2**20  # more chunks than any level has in a row
_CORNERS = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])[:, None]


Pictures = list[tuple[Texture, NDArray[np.uint8]]]  # of one region, for each of the maps


class Chunk(NamedTuple):
    row: int
    col: int
    is_furnished: bool  # whether its furniture counts


class LightMaps:
    def __init__(self) -> None:
        self.shade, self.glow, self.bearings = (blank_texture(1) for _ in range(3))
        self._has_bearings = self._has_glow = False
        self._layer = MovingLayer(self.glow, self.bearings)
        self.texels = FINEST
        self.roofs: tuple[Level, ...] = ()  # the storeys that keep the sun off; after a change, call `forget`
        self._chunks = 0  # across a map
        self._held: dict[Cell, Chunk] = {}  # by slot: a row and a column of chunks in the maps
        self._in_sight: list[Chunk] = []
        self._around_doors: set[Region] = set()  # where the light is out of date
        self._ajar: WeakSet[Door] = WeakSet()  # the doors that the light was last let through

    def expect(self, prefabs: Iterable[Prefab]) -> None:
        """Call it before these are drawn. The map of bearings is made only once something reads it."""
        if not self._has_bearings and needs_bearings(prefabs):
            self._has_bearings, self._chunks = True, 0  # so that the maps are made anew

    def forget(self, theme: Theme, changed: Cell | None = None) -> None:
        """Drop all light, or only the light that depends on one cell."""
        self._layer.forget()
        if changed is None:
            self._held, self._around_doors = {}, set()
            return
        top, left, bottom, right = (edge // CHUNK for edge in Region.around(changed, _margin(theme) + 1))
        self._held = {
            slot: chunk
            for slot, chunk in self._held.items()
            if not (top <= chunk.row <= bottom and left <= chunk.col <= right)
        }

    def follow(self, door: Door, theme: Theme) -> None:
        """Light passes a door unless it is shut."""
        was_shut = door not in self._ajar
        if door.is_shut != was_shut:
            self._ajar ^= {door}
            self._layer.forget()
            self._around_doors.add(Region.around(door.cell, _margin(theme)))

    def cover(
        self, scene: Scene, contents: Contents, region: Region, cells: NDArray[np.intp], furnished: Region
    ) -> None:
        """Light these (n, 2) cells of the region, with furniture in the part `furnished`."""
        self._fit(max(region.shape) + 4)
        places = _chunks_around(cells)
        is_bare, is_whole = furnished.is_empty, furnished == region
        self._in_sight = [Chunk(*place, not is_bare and (is_whole or _touches(place, furnished))) for place in places]
        self._follow_doors(scene, contents)
        missing = [chunk for chunk in self._in_sight if self._held.get(self._slot(chunk)) != chunk]
        for is_furnished in {chunk.is_furnished for chunk in missing}:
            # Neighbours in a row are lit together, since they share most of their margins.
            for row, col, count in runs_in_rows(chunk[:2] for chunk in missing if chunk.is_furnished == is_furnished):
                self._fill(scene, contents, [Chunk(row, col + step, is_furnished) for step in range(count)])

    def shine(self, lamps: list[Lamp], scene: Scene, contents: Contents, region: Region) -> None:
        """Add these moving lights and no others. Call it after `cover`, with the same region."""
        spare = self._chunks * CHUNK - max(region.shape)  # farther out, the maps would wrap round into the region
        self._layer.lay(lamps, scene, contents, region.grown(spare // 2), self.texels)

    def prepare(self, scene: Scene, contents: Contents, cells: Region) -> Handover | None:
        """Lights the chunk of these cells, with its furniture, unless its slot is taken by one that is in sight."""
        chunk = Chunk(cells.top // CHUNK, cells.left // CHUNK, is_furnished=True)
        if not self._chunks:  # the maps are about to be made anew
            return None
        slot = self._slot(chunk)
        if self._held.get(slot) == chunk or slot in map(self._slot, self._in_sight):
            return None
        return partial(self._hold, self._pictures(scene, contents, cells, is_furnished=True), cells, [chunk])

    def mapping(self, layout: Layout, anchor: NDArray[np.float64]) -> tuple[float, float, float, float]:
        """The scale and offset that take x and z, measured from `anchor`, to texture coordinates."""
        across = self._chunks * CHUNK
        row, col = layout.to_grid(float(anchor[0]), float(anchor[2]))
        scale = 1 / (across * layout.cell_size)
        return scale, -scale, col / across % 1, row / across % 1

    def probe(self, theme: Theme) -> tuple[float, float]:
        """How far out from a surface the shaders read the shade map, and the glow map."""
        texel = theme.cell_size / self.texels
        return 0.75 * texel, texel if theme.has_joined_walls else max(texel, theme.cell_size / 4)

    def _fit(self, cells: int) -> None:
        """A wider view gets larger maps, and then coarser ones."""
        next_power_of_two = 2 ** ceil(cells / CHUNK).bit_length()
        chunks = max(next_power_of_two, SMALLEST // FINEST // CHUNK)
        texels = min(FINEST, LARGEST // (chunks * CHUNK))
        if chunks > self._chunks or texels != self.texels:
            self._layer.forget()
            self._chunks, self.texels, self._held = chunks, texels, {}
            side = chunks * CHUNK * texels
            for texture in (self.shade, self.glow, self.bearings) if self._has_bearings else (self.shade, self.glow):
                clear_texture(texture, side, side)

    def _slot(self, chunk: Chunk) -> Cell:
        return chunk.row % self._chunks, chunk.col % self._chunks

    def _follow_doors(self, scene: Scene, contents: Contents) -> None:
        """Only the cells around a door are lit again, and not the whole of each chunk that they touch."""
        regions, self._around_doors = self._around_doors, set()
        for region, is_furnished in product(regions, (False, True)):
            held = [
                chunk
                for chunk in self._held.values()
                if chunk.is_furnished == is_furnished and _touches(chunk[:2], region)
            ]
            if held:
                self._write(self._pictures(scene, contents, region, is_furnished), region, held)

    def _fill(self, scene: Scene, contents: Contents, run: list[Chunk]) -> None:
        top, left, is_furnished = run[0]
        region = Region(top, left, top + 1, left + len(run)).scaled(CHUNK)
        self._hold(self._pictures(scene, contents, region, is_furnished), region, run)

    def _hold(self, pictures: Pictures, region: Region, chunks: list[Chunk]) -> None:
        self._write(pictures, region, chunks)
        self._held |= {self._slot(chunk): chunk for chunk in chunks}

    def _pictures(self, scene: Scene, contents: Contents, region: Region, is_furnished: bool) -> Pictures:
        level, theme = contents.shown, contents.theme
        around = region.grown(_margin(theme))
        walls = wall_map_of(scene, contents, around, self.texels)
        inner = region.scaled(self.texels).within(around.scaled(self.texels))
        shade = np.zeros((*region.scaled(self.texels).shape, 4), np.uint8)
        shade[..., ENCLOSURE] = enclosure(walls.solid, self.texels)[inner]
        scenery = _scenery_heights(contents, region, around, self.texels)
        if self.roofs:
            shadow = shadow_under(self.roofs, walls.opaque, scenery, around, self.texels, theme)
        else:
            shadow = shadow_height(walls.opaque, scenery, self.texels, theme)
        shade[..., SHADOW_HEIGHT] = shadow[inner]
        shade[..., BEACON_GLOW] = beacon_glow(level, walls, region)
        if is_furnished:
            shade[..., FURNITURE_HEIGHT] = furniture_height(contents, walls.solid, around, region, self.texels)[inner]
        pictures = [(self.shade, shade)]
        self._has_glow |= has_lights(theme)  # after a theme with lights, one without has to wipe them
        if self._has_glow:
            bearings = Bearings(shade.shape[:2], self.texels) if self._has_bearings else None
            pictures.append((self.glow, prop_glow(contents, walls, region, bearings, is_furnished)))
            if bearings:
                pictures.append((self.bearings, bearings.picture()))
        return pictures

    def _write(self, pictures: Pictures, region: Region, chunks: list[Chunk]) -> None:
        """The part of the region's pictures that lies in each of these chunks."""
        with self._layer.lifted():
            for chunk, (texture, picture) in product(chunks, pictures):
                part = _cells_of(chunk[:2]).clipped(region).scaled(self.texels)
                write_texels(texture, part.top, part.left, picture[part.within(region.scaled(self.texels))])


def _scenery_heights(contents: Contents, lit: Region, around: Region, texels: int) -> NDArray[np.float32] | None:
    theme = contents.theme
    if not (theme.look.shadows and theme.of_role("scenery")):
        return None
    batches = contents.fixed_covering(lit.grown(light_reach(theme)))  # the same as for its lamps
    return scenery_heights(batches, Layout(contents.level, theme), theme, around, texels)


def _chunks_around(cells: NDArray[np.intp]) -> list[Cell]:
    """In reading order: those that hold these cells or a neighbour of one, since a model may reach into that."""
    rows, cols = (cells + _CORNERS).T // CHUNK + 1  # + 1, so that none is negative
    numbers = np.sort(rows * _ROW + cols, axis=None)
    is_new = numbers[1:] != numbers[:-1]  # np.unique is several times slower
    distinct = numbers[:1].tolist() + numbers[1:][is_new].tolist()
    return [(number // _ROW - 1, number % _ROW - 1) for number in distinct]


def _cells_of(chunk: Cell) -> Region:
    return Region.around(chunk).scaled(CHUNK)


def _touches(chunk: Cell, region: Region) -> bool:
    return not _cells_of(chunk).clipped(region).is_empty


def _margin(theme: Theme) -> int:
    """The cells around a spot whose walls and lights bear on it."""
    return max(ceil(shadow_length(theme)) + 1, light_reach(theme))
