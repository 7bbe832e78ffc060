"""Notes on what a theme.toml states to no effect, such as `glazed` on a block.

They are notes and not errors, as a key may be idle only until the next edit, or because of how a model measures.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from typing import NamedTuple

from scene3d.themes.entry import Entry
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.walls import is_panel
from scene3d.themes.prefab import BROOK_ENDS, LONGEST_SPAN, Prefab, Role
from scene3d.themes.recipe import Recipe
from scene3d.themes.roles import ROLES
from scene3d.themes.theme import Theme

_DEFAULTS = {field.name: field.default for field in fields(Entry)}


class Case(NamedTuple):
    """One entry, and the theme that it is in."""

    asset: Asset
    assets: Sequence[Asset]
    theme: Theme

    @property
    def entry(self) -> Entry:
        return self.asset.entry

    def has_role(self, *roles: Role) -> bool:
        return self.entry.role in roles

    def entries(self, role: Role) -> list[Entry]:
        return [asset.entry for asset in self.assets if asset.entry.role == role]

    def walls(self, fit: str) -> list[Prefab]:
        return [wall for wall in self.theme.of_role("wall") if wall.structure.fit == fit]

    @property
    def is_joined_wall(self) -> bool:
        return self.has_role("wall") and self.theme.has_joined_walls

    @property
    def is_panel(self) -> bool:
        """A wall, a tier or a storey that is fitted as one."""
        return (
            (self.has_role("wall") or self.entry.on in ("tier", "storey"))
            and not self.is_joined_wall
            and is_panel(self.asset)
        )

    @property
    def is_commonest_panel(self) -> bool:
        panels = [asset.entry for asset in self.assets if asset.entry.role == "wall" and is_panel(asset)]
        return self.is_panel and min(panels, key=lambda entry: (bool(entry.every), -entry.weight)) is self.entry

    @property
    def has_plain_wall_beside_it(self) -> bool:
        """Whether the wall has others to alternate with. A panel can only alternate with panels."""
        return any(not wall.every for wall in (self.walls("panel") if self.is_panel else self.theme.of_role("wall")))

    @property
    def has_blocks_to_link(self) -> bool:
        return 1 < max((block.every for block in self.walls("block")), default=0) <= LONGEST_SPAN + 1

    def has_scenery_on(self, *places: str) -> bool:
        """Of this entry's style."""
        return any(it.style == self.entry.style and it.on in places for it in self.entries("scenery"))

    @property
    def brooks(self) -> list[Entry]:
        return [floor for floor in self.entries("floor") if floor.on == "brook"]

    @property
    def is_always_fitted(self) -> bool:
        if self.has_role("door"):
            return not any(frame.fit == "none" for frame in self.entries("doorway"))
        return self.has_role("window", "key", "coin")


class Rule(NamedTuple):
    keys: str  # none, if the whole entry is idle
    is_idle: Callable[[Case], object]
    reason: str


# For each key, the first rule that holds gives the reason.
RULES = (
    Rule("chance", lambda it: any(it.entry is tile for tile in it.brooks[1:]), "that of the first brook decides"),
    Rule("", lambda it: it.has_role("prop") and it.entry.on in BROOK_ENDS and not it.brooks, "no floor is a brook"),
    Rule("on", lambda it: it.has_role("floor") and it.brooks == it.entries("floor"), "there is no other floor"),
    Rule("style rotate", lambda it: it.entry in it.brooks, "a brook runs along a wall, in any room"),
    Rule("rugged", lambda it: it.has_role("scenery") and it.entry.on != "tier", 'it needs on = "tier"'),
    Rule("capped", lambda it: it.entry.freestanding, "a freestanding wall has no top to cap"),
    Rule(
        "",
        lambda it: ROLES[it.entry.role].is_single and it.entries(it.entry.role)[0] is not it.entry,
        "only the first is used",
    ),
    Rule("", lambda it: it.has_role("window") and not it.theme.of_role("window"), "all the walls must be panels"),
    Rule("", lambda it: it.has_role("pillar") and it.theme.has_joined_walls, "joined walls have no pillars"),
    Rule("node up front tile", lambda it: it.asset.is_picture, "it is for a model"),
    Rule("fit", lambda it: it.asset.is_picture and not it.is_panel, "it is for a model"),
    Rule("fit", lambda it: it.entry.fit != "none" and it.is_joined_wall, "the walls are joined"),
    Rule("fit", lambda it: it.is_always_fitted and it.has_role("door"), 'the doorway needs fit = "none" too'),
    Rule("fit", lambda it: it.is_always_fitted, "it is always fitted"),
    Rule(
        "rotate style every on glazed rugged all_round capped freestanding color",
        lambda it: it.is_joined_wall,
        "the walls are joined",
    ),
    Rule("glazed capped freestanding", lambda it: not it.is_panel, "it is for panels"),
    Rule("capped freestanding", lambda it: not it.is_commonest_panel, "the commonest panel decides for all"),
    Rule("turf", lambda it: it.entry.paths or not it.entry.rugged, "it is for a rugged wall that has only a color"),
    Rule("on rugged all_round", lambda it: it.has_role("wall") and it.is_panel, "it is for blocks"),
    Rule(
        "on",
        lambda it: it.entry.on == "span" and not it.has_blocks_to_link,
        f"it needs a block with `every` from 2 to {LONGEST_SPAN + 1}",
    ),
    Rule(
        "on",
        lambda it: it.entry.on == "storey" and not it.has_scenery_on("wall", "corner", "landmark"),
        "no scenery on the walls has its style",
    ),
    Rule("on", lambda it: it.entry.on == "roof" and not it.has_scenery_on("wall"), "no roof has its style"),
    Rule("on", lambda it: it.entry.on == "front" and not it.has_scenery_on("landmark"), "no landmark has its style"),
    Rule("", lambda it: it.entry.on == "spring" and not it.brooks, "no floor is a brook"),
    Rule("largest_room", lambda it: not it.entry.style, "it needs a style"),
    Rule("paving narrowed", lambda it: not it.entry.joins, "it needs joins"),
    Rule("rotate", lambda it: it.entry.on == "spring", "it faces down its brook"),
    Rule("rotate", lambda it: it.entry.on in ("roof", "front"), "it turns with what it is on"),
    Rule("rotate", lambda it: it.has_role("wall") and it.is_panel, "a panel faces the floor"),
    Rule("rotate", lambda it: it.entry.on == "span", "it runs along its wall"),
    Rule("chance", lambda it: it.has_role("floor") and it.entry.on != "brook", 'it needs on = "brook"'),
    Rule("rotate", lambda it: it.entry.joins, "a road is rotated to meet its neighbours"),
    Rule("rotate", lambda it: it.has_role("prop") and it.entry.on != "floor", "it faces away from its wall"),
    Rule("rotate", lambda it: it.entry.rotate == "facing" and it.entry.on == "outside", "there is no floor to face"),
    Rule("every", lambda it: it.has_role("prop") and it.entry.on != "wall", 'it needs on = "wall"'),
    Rule(
        "every",
        lambda it: it.has_role("wall") and not it.has_plain_wall_beside_it,
        "it has no plain wall to alternate with",
    ),
    Rule("color", lambda it: it.asset.is_picture and it.entry.texture, "the texture takes its place"),
    Rule("color", lambda it: not _takes_a_color(it), "this model keeps its own colours"),
    Rule("made_of", lambda it: it.entry.paths, "it is for a door that has only a color"),
    Rule("weight", lambda it: it.has_role("prop"), "a prop has a chance instead"),
    Rule("light_strength light_reach", lambda it: not it.entry.light, "it has no light"),
    Rule("light_at", lambda it: not (it.entry.light or it.entry.flame), "it has no light or flame"),
    Rule("style", lambda it: it.entry.joins, "roads are the same in every room"),
    Rule("style", lambda it: it.entry.on == "outside", "it stands on no wall"),
    Rule("style", lambda it: it.has_role("scenery") and not _has_walls_of_its_style(it), "no wall has that style"),
    Rule("style", lambda it: _has_idle_style(it), "a block with `every` has a style only for its scenery"),
)


def _takes_a_color(case: Case) -> bool:
    if case.asset.is_picture or (case.has_role("wall") and case.entry.rugged):
        return True
    if case.has_role("floor", "ceiling"):
        return not case.asset.is_as_authored
    return case.is_commonest_panel if case.has_role("wall") else case.is_panel


def _has_walls_of_its_style(case: Case) -> bool:
    """A style may also just tie storeys, chimneys or sails to the scenery that they go with."""
    if case.has_scenery_on("storey", "roof", "front"):
        return True
    return any(wall.style == case.entry.style for wall in case.theme.of_role("wall"))


def _has_idle_style(case: Case) -> bool:
    is_recurring_block = case.has_role("wall") and case.entry.every and not case.is_panel
    return bool(is_recurring_block) and all(entry.style != case.entry.style for entry in case.entries("scenery"))


def idle_key_notes(recipe: Recipe, assets: Sequence[Asset], theme: Theme) -> list[str]:
    """One for each key and reason, however many entries it holds for."""
    if recipe.file is None:
        return []
    places: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for asset in assets:
        if asset.entry.place:
            for key, reason in _idle(Case(asset, assets, theme)):
                places[key, reason][asset.entry.place] = None
    notes = []
    for (key, reason), (first, *others) in places.items():
        where = f"{first} and {len(others)} more" if others else first
        notes.append(f"{recipe.file.name}: {f'{key} in {where}' if key else where} has no effect: {reason}")
    return notes


def _idle(case: Case) -> Iterator[tuple[str, str]]:
    stated = {key for key in ROLES[case.entry.role].keys if getattr(case.entry, key) != _DEFAULTS[key]}
    # These say outright what would happen anyway.
    if case.entry.rotate == "none":
        stated.discard("rotate")
    if case.entry.fit == "block" and not case.is_joined_wall:
        stated.discard("fit")
    for rule in RULES:
        if not rule.keys and rule.is_idle(case):
            yield "", rule.reason
            return
        keys = [key for key in rule.keys.split() if key in stated]
        if keys and rule.is_idle(case):
            stated.difference_update(keys)
            yield from ((key, rule.reason) for key in keys)
