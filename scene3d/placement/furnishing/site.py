"""Keeps the furniture that was worked out lately, for as long as its level and its theme live."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple
from weakref import WeakKeyDictionary, ref

from scene3d.level import Cell, Level, Region
from scene3d.placement.furnishing.fixtures import Fixtures
from scene3d.placement.furnishing.furnished import Furnished
from scene3d.placement.furnishing.passages import dress_passages
from scene3d.placement.furnishing.rooms import LONGEST_BAY, bays, furnish_bay
from scene3d.placement.furnishing.stamps import Stamps
from scene3d.placement.furnishing.uses import choose_use, first_cell
from scene3d.placement.quarters import Quarters, is_cave
from scene3d.themes.furniture.store import Store
from scene3d.themes.theme import Theme

CHUNK = 32  # cells across
MOST_CHUNKS, MOST_BAYS, MOST_USES = 64, 1024, 8192


class Chunk(NamedTuple):
    fixtures: Fixtures  # also of the bays that begin in it
    passages: Furnished
    bays: list[tuple[Cell, Region]]  # that reach into it, each with its room's first cell


class Site:
    """One level in one theme. It names rooms by their first cells, as a Room would keep its level alive."""

    def __init__(self, level: Level, theme: Theme, store: Store, stamps: Stamps) -> None:
        self._level, self._theme, self.store, self._stamps = ref(level), ref(theme), store, stamps
        self.use_at = lru_cache(MOST_USES)(self._use_at)
        self._chunk = lru_cache(MOST_CHUNKS)(self._chunk_of)
        self._bay = lru_cache(MOST_BAYS)(self._furnished_bay)

    def around(self, region: Region) -> Furnished:
        """All that belongs to the cells of a region within the level, and the rest of the rooms that it touches."""
        top, left, bottom, right = region
        rows, cols = range(top // CHUNK, -(-bottom // CHUNK)), range(left // CHUNK, -(-right // CHUNK))
        if len(rows) * len(cols) > MOST_CHUNKS // 2:
            chunks = [self._chunk_of(region)]
        else:
            chunks = [self._chunk(Region.around(cell).scaled(CHUNK)) for cell in product(rows, cols)]
        near = {
            (room, bay): None
            for chunk in chunks
            for room, bay in chunk.bays
            if bay.top < bottom and bay.bottom > top and bay.left < right and bay.right > left
        }
        parts = [chunk.passages.within(region) for chunk in chunks] + [self._bay(room, bay) for room, bay in near]
        return Furnished.joined(parts)

    def _living(self) -> tuple[Level, Theme]:
        level, theme = self._level(), self._theme()
        assert level is not None and theme is not None
        return level, theme

    def _use_at(self, cell: Cell) -> str | None:
        level, _ = self._living()
        room = level.rooms.at(cell)
        return choose_use(level, self.store, room, self.use_at) if room else None

    def _chunk_of(self, region: Region) -> Chunk:
        level, theme = self._living()
        region = region.clipped(level.region)
        rooms, index = Quarters(level, theme, region.grown(1), level.window(region.grown(1))).rooms
        reach = region._replace(bottom=region.bottom + LONGEST_BAY, right=region.right + LONGEST_BAY)
        fixtures = Fixtures(level, theme, self.store, reach)
        passages = dress_passages(level, theme, self._stamps, fixtures, region, index >= 0)
        return Chunk(fixtures, passages, [(first_cell(room), bay) for room in rooms for bay in bays(room)])

    def _furnished_bay(self, cell: Cell, bay: Region) -> Furnished:
        level, theme = self._living()
        room, use = level.rooms.at(cell), self.use_at(cell)
        if room is None or use is None:
            return Furnished.joined([])
        home = self._chunk(Region.around((bay.top // CHUNK, bay.left // CHUNK)).scaled(CHUNK))
        return furnish_bay(level, theme, self.store, home.fixtures, room, bay, use)


class _OfTheme(NamedTuple):
    store: Store
    stamps: Stamps
    sites: WeakKeyDictionary[Level, Site]


_THEMES: WeakKeyDictionary[Theme, dict[bool, _OfTheme]] = WeakKeyDictionary()  # for caves, and for other levels


def site_of(level: Level, theme: Theme) -> Site | None:
    """None where there is no furniture."""
    if not theme.furniture or theme.catalogue is None:
        return None
    known, in_caves = _THEMES.setdefault(theme, {}), is_cave(level)
    if in_caves not in known:
        store = Store(theme, in_caves)
        known[in_caves] = _OfTheme(store, Stamps(theme, store, in_caves), WeakKeyDictionary())
    store, stamps, sites = known[in_caves]
    if store.items and level not in sites:
        sites[level] = Site(level, theme, store, stamps)
    return sites.get(level)
