"""Shares a large room out among several uses: in open zones, or in bays with partitions between them."""

from collections.abc import Iterator
from math import ceil

from scene3d.level import Level
from scene3d.level.rooms import Room
from scene3d.placement.furnishing.bays import NARROWEST_BAY, bays_of, with_a_closet
from scene3d.placement.furnishing.filling import arrange_all, furnish_for
from scene3d.placement.furnishing.furnisher import Furnisher
from scene3d.placement.furnishing.zones import Zone
from scene3d.placement.style_map import pick_styles, room_styles
from scene3d.themes.furniture.inventory import Inventory
from scene3d.themes.furniture.item import Item
from scene3d.themes.furniture.rules import Use
from scene3d.themes.theme import Theme

NARROWEST_ZONE = 2.7  # persons


def partition_for(level: Level, theme: Theme, inventory: Inventory, room: Room) -> Item | None:
    styles = room_styles(theme) or [""]
    style = styles[pick_styles(level, theme, [room])[0]]
    return inventory.partitions.get(style) or next(iter(inventory.partitions.values()), None)


def furnish_bays(furnisher: Furnisher, use: Use, partition: Item, flooring: str | None) -> Iterator[None]:
    """The first of its zones and some of the others each take the bay that suits them best."""
    plan, inventory, rng = furnisher.plan, furnisher.inventory, furnisher.rng
    parts = _zone_uses(inventory, use)
    closets = [part for part in parts if part.closet]
    parts = [part for part in parts if not part.closet]
    room, shares = furnisher.zone, []
    if closets and (cut := with_a_closet(plan, room, partition)):
        room, shares = cut[0], [(rng.choice(closets), cut[1])]
    bays = bays_of(plan, room, partition, len(parts), use.bay_cells)
    if is_parted := len(bays) > 1:
        parts = [*parts[:1], *rng.shuffled(parts[1:])]
    elif len(room.cells) > use.bay_cells[1]:  # no wall could be built, so the first few share the floor
        parts = parts if shares else _open_to_view(parts)
        bays = room.split(min(len(parts), ceil(len(room.cells) / use.bay_cells[1])), NARROWEST_BAY)
    for part, bay in [*shares, *_share_out(parts, bays)]:
        if inventory.tiling and (is_parted or part.closet) and part.flooring == "stone" and flooring != "stone":
            plan.add_tiling(inventory.tiling, bay.cells)
        own = Furnisher(plan, rng)
        own.enter(bay, part.symmetric)
        own.placed.update(_centrepieces(furnisher))
        yield from furnish_for(own, part)
        furnisher.placed.update(own.placed)


def _share_out(parts: list[Use], bays: list[Zone]) -> Iterator[tuple[Use, Zone]]:
    """Each part in turn takes the bay that suits it best, if any has enough wall. A private one takes the quietest."""
    free = list(bays)
    for part in [*parts, *parts[1:]]:  # the others come again for a bay that the first could not take
        if suited := [bay for bay in free if bay.unbroken_wall >= part.unbroken_wall]:
            bay = min(suited, key=lambda bay: (_misfit(part, bay), part.private * bay.ways_in, -bay.free_wall))
            free.remove(bay)
            yield part, bay


def _centrepieces(furnisher: Furnisher) -> list[str]:
    """The arrangements that the bays so far are built round. A flat has one dining table, and not one in each bay."""
    arrangements = furnisher.inventory.rules.arrangements
    return [name for name in +furnisher.placed if arrangements[name].at in ("middle", "centre", "head")]


def _zone_uses(inventory: Inventory, use: Use) -> list[Use]:
    return [part for name in use.zones if inventory.can_serve(part := inventory.rules.uses[name])]


def _open_to_view(parts: list[Use]) -> list[Use]:
    """For a room with no partition: those that are not private, if there are any."""
    return [part for part in parts if not part.private] or parts


def _misfit(use: Use, bay: Zone) -> int:
    """By how many cells the bay is too small or too large for it."""
    cells = len(bay.cells)
    return max(use.cells[0] - cells, cells - use.cells[1], 0)


def furnish_zones(furnisher: Furnisher, use: Use) -> Iterator[None]:
    """The first of its zones gets the part of the room with the most free wall."""
    inventory, whole = furnisher.inventory, furnisher.zone
    uses = _open_to_view(_zone_uses(inventory, use))
    pillars = {name: count for name, count in use.holds.items() if inventory.rules.arrangements[name].at == "pairs"}
    if uses:  # after the zones, the pillars would find their places taken
        yield from arrange_all(furnisher, pillars)
    zones = whole.split(len(uses), max(round(NARROWEST_ZONE * inventory.person), 2))
    for part, zone in _share_out(uses, zones):
        furnisher.enter(zone, part.symmetric)
        yield from arrange_all(furnisher, part.holds)
    if use.annex and (annex := whole.annex()):
        furnisher.enter(annex, is_symmetric=False)
        yield from arrange_all(furnisher, use.annex)
    furnisher.enter(whole, use.symmetric)
