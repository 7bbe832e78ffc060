"""All the furniture of one theme, and which of it each rule can draw on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from scene3d.remembered import Remembered
from scene3d.themes.fitting.shape import Floats
from scene3d.themes.furniture.compounds import compounds_of
from scene3d.themes.furniture.fronts import usual_back
from scene3d.themes.furniture.item import DOORCASE, LINKED, PARTITION, STOCKED, TILING, Item
from scene3d.themes.furniture.lids import with_its_lid_up
from scene3d.themes.furniture.partitions import doorcases_of, open_door_of, partitions_of, tiling_of
from scene3d.themes.furniture.relief import Relief, depths_of
from scene3d.themes.furniture.rules import Arrangement, Choice, Dressing, Lamp, Selector, Use
from scene3d.themes.furniture.rules_file import default_rules
from scene3d.themes.furniture.scale import Scale
from scene3d.themes.furniture.stock import supply_pieces
from scene3d.themes.kits.catalogue import Catalogue, Piece
from scene3d.themes.kits.vocabulary import tags_of, words_of
from scene3d.themes.prefab import Prefab
from scene3d.themes.supplies import MAT_TILES
from scene3d.themes.theme import EYE_LEVEL, Theme

LAST_RESORT = "lumber_room"
CHUNKY = 1.12  # supplies are so much larger than life, as the pieces of most kits are
MOST_FOR_SUPPLIES = 0.66  # cells, as a person's height: the supplies of a taller one would fill the corridors
TOO_TALL_FOR_SUPPLIES = 0.75  # cells, as a person's height
MADE_TO_MEASURE = "table", "seat", "tent", "bed"  # kinds of supplies that would be toys beside so tall a person
MACHINE_GLOW = Lamp((0.2, 0.8, 1.0), strength=0.7, reach=1.4)
SUPPLY_LAMPS = {"light": Lamp(), "machine": MACHINE_GLOW}  # by kind
FOR_SUPPLIES = 0.4  # of its weight, for a use that only plain supplies can furnish
MOST_RELIEFS = 256
# Cells at the edge of a street, of a path and of loose stones, on which things may stand.
PAVEMENT, VERGE, FRINGE = 0.115, 0.23, 0.06


class Inventory:
    """It holds no reference to its theme, so that a weak cache can keep it for as long as the theme lives."""

    def __init__(self, theme: Theme, in_caves: bool) -> None:
        self.rules = theme.rules or default_rules()
        self.amount, self.cell = theme.furniture, theme.cell_size
        self.person = (theme.person_height or theme.eye_height / EYE_LEVEL) / self.cell
        self.wall_height = theme.wall_height / self.cell
        self.tallest = theme.tallest_furniture / self.cell
        self.has_ceiling = bool(theme.of_role("ceiling"))
        self.is_outdoors = theme.look.ground is not None
        self._places = {"anywhere", "outdoors" if self.is_outdoors else "indoors"}
        if in_caves:
            self._places.add("caves")
        self.plain_walls = tuple(wall for wall in theme.of_role("wall") if wall.structure.holds_props)
        self.items: list[Item] = []
        self.partitions: dict[str, Item] = {}  # by the style of their walls
        self.doorcases: list[Item] = []
        self.open_door: Item | None = None
        self.tiling: Item | None = None
        if theme.catalogue:
            self._take_stock(theme, theme.catalogue)
        panels = {wall.name for wall in theme.of_role("wall") if wall.structure.fit == "panel"}
        pieces = theme.catalogue.pieces if theme.catalogue else []
        doorways = {piece.name for piece in pieces if piece.name in panels and piece.kind == "doorway"}
        plain = {item.piece.name: item for item in self.items if "plain" in item.tags}
        self.mat_tiles = [plain[name] for name in MAT_TILES if name in plain]
        self.house_doors = {wall for wall in theme.of_role("wall") if wall.name in doorways}
        self.verge = (PAVEMENT if theme.has_houses else VERGE) if theme.has_joined_roads else FRINGE
        self._pools: dict[Choice, tuple[Item, ...]] = {}
        self._dressings: dict[Item, Dressing | None] = {}
        self._depths: dict[Prefab, Floats | None] = {}
        self._reliefs: dict[frozenset[Prefab], Relief] = {}

    @cached_property
    def uses(self) -> dict[str, Use]:
        """Those that a room can be given with this furniture."""
        uses = {name: use for name, use in self.rules.uses.items() if use.weight and self.can_serve(use)}
        ordinary = {name: use for name, use in uses.items() if not use.last_resort}
        if from_the_kit := {name: use for name, use in ordinary.items() if self._is_served_by_the_kit(use)}:
            return from_the_kit
        from_supplies = {name: replace(use, weight=FOR_SUPPLIES * use.weight) for name, use in ordinary.items()}
        return {name: use for name, use in (uses | from_supplies).items() if name != LAST_RESORT} or uses

    def _is_served_by_the_kit(self, use: Use) -> bool:
        """As opposed to by plain supplies, which must not crowd out what the kit has."""
        return all(any("plain" not in item.tags for item in self.pool(need)) for need in use.needs)

    def pool(self, choice: Choice) -> tuple[Item, ...]:
        """The pieces that match it. Of its alternatives, the first that matches any is used."""
        if choice not in self._pools:
            self._pools[choice] = next(filter(None, map(self._selected, choice)), ())
        return self._pools[choice]

    def available(self, amounts: Mapping[str, float]) -> dict[str, float]:
        """Those of these arrangements that the theme has the main piece of."""
        return {name: amount for name, amount in amounts.items() if amount and self._has(self.rules.arrangements[name])}

    def dressing(self, item: Item) -> Dressing | None:
        if item not in self._dressings:
            self._dressings[item] = next((it for it in self.rules.dressings.values() if item in self.pool(it.on)), None)
        return self._dressings[item]

    def relief(self, walls: Iterable[Prefab]) -> Relief:
        key = frozenset(walls)
        if key not in self._reliefs:
            if len(self._reliefs) >= MOST_RELIEFS:
                self._reliefs.clear()
            maps = (depths for wall in key if (depths := self.depths(wall)) is not None)
            self._reliefs[key] = Relief(maps, self.wall_height)
        return self._reliefs[key]

    def depths(self, wall: Prefab) -> Floats | None:
        if wall not in self._depths:
            self._depths[wall] = depths_of(wall, self.cell, self.wall_height * self.cell)
        return self._depths[wall]

    def _has(self, arrangement: Arrangement) -> bool:
        return arrangement.where in self._places and bool(self.pool(arrangement.main))

    def meets_the_needs_of(self, use: Use) -> bool:
        return all(map(self.pool, use.needs + use.supplied))

    def can_serve(self, use: Use) -> bool:
        has_anything = self.available(use.holds) or self.available(use.fills) or use.zones
        suits = self.meets_the_needs_of(use) and not self.pool(use.unless)
        return use.where in self._places and suits and bool(has_anything)

    def _selected(self, selectors: tuple[Selector, ...]) -> tuple[Item, ...]:
        kinds = {selector.kind for selector in selectors}
        return tuple(item for item in self.items if item.kind in kinds and self._is_among(selectors, item))

    def _is_among(self, selectors: tuple[Selector, ...], item: Item) -> bool:
        return any(
            kind == item.kind
            and wanted <= item.tags
            and item.tags.isdisjoint(unwanted)
            and item.tags & self.rules.reserved <= allowed
            for kind, wanted, unwanted, allowed in selectors
        )

    def _take_stock(self, theme: Theme, catalogue: Catalogue) -> None:
        pieces = [piece for piece in catalogue.pieces if piece.file not in theme.spoken_for]
        pieces = _in_season(sorted(pieces, key=lambda piece: (piece.name, piece.file.as_posix())), theme)
        scale = Scale(
            kit=theme.kit_scale,
            cell=self.cell,
            person=self.person,
            wall=self.wall_height,
            look=theme.look,
            is_a_city=theme.has_joined_roads and theme.has_houses,
            is_a_village=theme.has_ridged_roofs,
            is_open_country=theme.has_joined_roads and not theme.has_houses,
            back=Remembered(partial(usual_back, pieces)),
            shown_as=catalogue.shown_as,
        )
        self._add_own([with_its_lid_up(piece, catalogue, scale.back) for piece in pieces], scale)
        made = scale._replace(back=partial(usual_back, []), shown_as=Path)
        person = min(CHUNKY * self.person, MOST_FOR_SUPPLIES) * self.cell / theme.kit_scale
        for piece in supply_pieces(theme.supplies, person) if theme.supplies else ():
            if self.person < TOO_TALL_FOR_SUPPLIES or piece.kind not in MADE_TO_MEASURE:
                self._add(piece, piece.tags | {"plain"}, SUPPLY_LAMPS.get(piece.kind), made)
        for piece in compounds_of(self.items):
            self._add(piece, frozenset({LINKED}), None, made)
        for style, piece in partitions_of(theme).items():
            self.partitions[style] = self._add(piece, frozenset({PARTITION}), None, made)
        if partition := next(iter(self.partitions.values()), None):
            halves = doorcases_of(theme, partition.piece, self.person)
            self.doorcases = [self._add(half, frozenset({DOORCASE}), None, made) for half in halves]
            leaf = open_door_of(theme, partition.piece, self.person)
            self.open_door = self._add(leaf, frozenset({DOORCASE}), None, made)
        if tiling := tiling_of(theme):
            self.tiling = self._add(tiling, frozenset({TILING}), None, made)

    def _add(
        self, piece: Piece, tags: frozenset[str], lamp: Lamp | None, scale: Scale, stock: Sequence[Piece] = ()
    ) -> Item:
        self.items.append(Item(len(self.items), piece, tags, lamp, scale, stock))
        return self.items[-1]

    def _add_own(self, pieces: list[Piece], scale: Scale) -> None:
        has_lit_twin = {word for piece in pieces if "lit" in piece.tags for word in piece.words}
        weapons = [piece for piece in pieces if piece.kind == "item" and "arms" in piece.tags]
        has_goods = any(piece.kind in ("item", "tableware") for piece in pieces)
        for piece in pieces:
            tags = piece.tags.union(tag for tag, words in self.rules.tags.items() if words.intersection(piece.words))
            if piece.kind == "shelf" and not (has_goods or tags & {"laid", "shut", "arms", "books"}):
                tags |= {STOCKED, "laid"}
            # Where a kit has a candle both lit and not, only the lit one shines.
            is_cold = "burning" in tags and not tags & {"lit", "mounted"} and not has_lit_twin.isdisjoint(piece.words)
            default = Lamp() if piece.kind == "light" and not is_cold else None
            if piece.kind == "machine" and "showpiece" in tags and self.has_ceiling:
                default = MACHINE_GLOW
            lamp = self.rules.lights.get(piece.name.casefold(), default)
            stock = weapons if piece.kind == "shelf" and "arms" in tags and "laid" not in tags else []
            self._add(piece, tags, None if lamp and lamp.strength == 0 else lamp, scale, stock)


def _in_season(pieces: list[Piece], theme: Theme) -> list[Piece]:
    """Snow lies on the furniture only where it lies on the ground."""
    if not any("winter" in tags_of(words_of(floor.name)) for floor in theme.of_role("floor")):
        return [piece for piece in pieces if "winter" not in piece.tags]
    snowy = {piece.kind for piece in pieces if "winter" in piece.tags}
    return [piece for piece in pieces if "winter" in piece.tags or piece.kind not in snowy]
