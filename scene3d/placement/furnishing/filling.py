"""Gives a room, or a part of one, what a use lists: its groups, its light, and more where it is still bare."""

from collections.abc import Iterator, Mapping

from scene3d.placement.furnishing.bare_patches import fill_bare_patches
from scene3d.placement.furnishing.furnisher import Furnisher
from scene3d.placement.furnishing.patterns import arrange
from scene3d.themes.furniture.rules import Use

LIT_INDOORS, LIT_OUTDOORS = 5, 12  # cells per lamp


def arrange_all(furnisher: Furnisher, amounts: Mapping[str, float]) -> Iterator[None]:
    for name, amount in furnisher.inventory.available(amounts).items():
        arrange(furnisher, name, amount * furnisher.inventory.amount, furnisher.area)
        yield


def furnish_for(furnisher: Furnisher, use: Use) -> Iterator[None]:
    inventory = furnisher.inventory
    if inventory.is_outdoors:  # a lamp post needs ground, so it comes while there still is some
        _light(furnisher, 1)
    yield from arrange_all(furnisher, use.holds)
    lamps = len(furnisher.zone.cells) / (LIT_OUTDOORS if inventory.is_outdoors else LIT_INDOORS)
    _light(furnisher, max(round(lamps), 1))
    yield
    yield from fill_bare_patches(furnisher, use, furnisher.area)
    yield from arrange_all(furnisher, use.last)


def _light(furnisher: Furnisher, lamps: int) -> None:
    for name in furnisher.inventory.available(dict.fromkeys(furnisher.inventory.rules.lighting, 1)):
        is_a_last_resort = furnisher.inventory.rules.arrangements[name].most == 1  # for a room with no light at all
        wanted = 1 if is_a_last_resort else lamps
        if len(furnisher.plan.lamps) < wanted:
            arrange(furnisher, name, wanted - len(furnisher.plan.lamps))
