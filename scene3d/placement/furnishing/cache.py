"""Caches the furniture that was worked out lately, for as long as its level and its theme live."""

from collections.abc import Callable, Generator, Iterator
from functools import lru_cache, partial
from itertools import product
from math import ceil
from typing import NamedTuple
from weakref import WeakKeyDictionary, proxy, ref

from scene3d.level import Cell, Level, Region
from scene3d.placement.furnishing.arrays import FurnitureArrays
from scene3d.placement.furnishing.fixtures import Fixtures
from scene3d.placement.furnishing.passages import dress_passages
from scene3d.placement.furnishing.rooms import LONGEST_SECTION, furnish_section, sections
from scene3d.placement.furnishing.templates import Templates
from scene3d.placement.furnishing.uses import choose_use, deal_uses, first_cell
from scene3d.placement.style_map import StyleMap, is_cave
from scene3d.themes.furniture.inventory import Inventory
from scene3d.themes.theme import Theme

CHUNK = 32  # cells across
MOST_CHUNKS = 64
MOST_SECTIONS = 1024
MOST_USES = 8192


class Chunk(NamedTuple):
    fixtures: Fixtures  # also those of the room sections that begin in it
    passages: FurnitureArrays
    sections: list[tuple[Cell, Region]]  # that reach into it, each with its room's first cell


class LevelCache:
    """One level in one theme. A room is keyed by its first cell, because a Room would keep its level alive."""

    def __init__(self, level: Level, theme: Theme, inventory: Inventory, templates: Templates) -> None:
        self._level, self._theme, self.inventory, self._templates = ref(level), ref(theme), inventory, templates
        weak_self = proxy(self)  # in a cycle, it would hold a dropped theme's textures until the next collection
        self.use_at = lru_cache(MOST_USES)(partial(LevelCache._use_at, weak_self))
        self._dealt = lru_cache(MOST_CHUNKS)(partial(LevelCache._dealt_in, weak_self))
        self._chunk = lru_cache(MOST_CHUNKS)(partial(LevelCache._chunk_of, weak_self))
        # A list for each section, which is empty until that is furnished.
        self._section: Callable[[Cell, Region], list[FurnitureArrays]] = lru_cache(MOST_SECTIONS)(lambda *_: [])

    def around(self, region: Region) -> FurnitureArrays:
        """The furniture of a region within the level, and all that of the room sections which it touches."""
        chunks, near = self._near(region)
        parts = [chunk.passages.within(region) for chunk in chunks]
        for key in near:
            slot = self._section(*key)
            for _ in self._fill(slot, *key):  # without its pauses
                pass
            parts.append(slot[0])
        return FurnitureArrays.joined(parts)

    def prepare(self, region: Region) -> Iterator[None]:
        """Works out what `around` will need, and yields wherever it can pause."""
        _, near = self._near(region)
        yield
        for key in near:
            yield from self._fill(self._section(*key), *key)

    def _fill(self, slot: list[FurnitureArrays], room: Cell, section: Region) -> Iterator[None]:
        if not slot:
            slot[:] = [(yield from self._furnished_section(room, section))]
            yield

    def _near(self, region: Region) -> tuple[list[Chunk], list[tuple[Cell, Region]]]:
        top, left, bottom, right = region
        rows, cols = range(top // CHUNK, ceil(bottom / CHUNK)), range(left // CHUNK, ceil(right / CHUNK))
        if len(rows) * len(cols) > MOST_CHUNKS // 2:  # it would only flush the cache
            chunks = [self._chunk_of(region)]
        else:
            chunks = [self._chunk(Region.around(cell).scaled(CHUNK)) for cell in product(rows, cols)]
        near = {
            (room, section): None
            for chunk in chunks
            for room, section in chunk.sections
            if section.top < bottom and section.bottom > top and section.left < right and section.right > left
        }
        return chunks, list(near)

    def _level_and_theme(self) -> tuple[Level, Theme]:
        level, theme = self._level(), self._theme()
        assert level is not None and theme is not None
        return level, theme

    def _use_at(self, cell: Cell) -> str | None:
        level, theme = self._level_and_theme()
        room = level.rooms.at(cell)
        dealt = self._dealt(_chunk_with(cell)).get(cell)
        return choose_use(level, theme, self.inventory, room, dealt, self.use_at) if room else None

    def _dealt_in(self, chunk: Region) -> dict[Cell, str]:
        level, theme = self._level_and_theme()
        return deal_uses(level, theme, self.inventory, chunk)

    def _chunk_of(self, region: Region) -> Chunk:
        level, theme = self._level_and_theme()
        region = region.clipped(level.region)
        rooms, index = StyleMap(level, theme, region.grown(1), level.window(region.grown(1))).rooms
        reach = region._replace(bottom=region.bottom + LONGEST_SECTION, right=region.right + LONGEST_SECTION)
        fixtures = Fixtures(level, theme, self.inventory, reach)
        passages = dress_passages(level, theme, self._templates, fixtures, region, index >= 0)
        return Chunk(fixtures, passages, [(first_cell(room), section) for room in rooms for section in sections(room)])

    def _furnished_section(self, cell: Cell, section: Region) -> Generator[None, None, FurnitureArrays]:
        level, theme = self._level_and_theme()
        room, use = level.rooms.at(cell), self.use_at(cell)
        if room is None or use is None:
            return FurnitureArrays.joined([])
        yield
        home = self._chunk(_chunk_with((section.top, section.left)))
        return (yield from furnish_section(level, theme, self.inventory, home.fixtures, room, section, use))


def _chunk_with(cell: Cell) -> Region:
    return Region.around((cell[0] // CHUNK, cell[1] // CHUNK)).scaled(CHUNK)


class ThemeCache(NamedTuple):
    """What all the levels of a theme share."""

    inventory: Inventory
    templates: Templates


THEME_CACHES: WeakKeyDictionary[Theme, dict[bool, ThemeCache]] = WeakKeyDictionary()  # by whether it is for caves
_LEVEL_CACHES: WeakKeyDictionary[Theme, WeakKeyDictionary[Level, LevelCache]] = WeakKeyDictionary()


def furniture_cache(level: Level, theme: Theme) -> LevelCache | None:
    """None where there is no furniture."""
    if not theme.furniture or theme.catalogue is None:
        return None
    known = THEME_CACHES.setdefault(theme, {})
    in_caves = is_cave(level)
    if in_caves not in known:
        inventory = Inventory(theme, in_caves)
        known[in_caves] = ThemeCache(inventory, Templates(theme, inventory, in_caves))
    inventory, templates = known[in_caves]
    levels = _LEVEL_CACHES.setdefault(theme, WeakKeyDictionary())
    if inventory.items and level not in levels:
        levels[level] = LevelCache(level, theme, inventory, templates)
    return levels.get(level)
