"""What a Level and a Building have in common: they are saved alike, and edited by copying."""

from copy import copy
from functools import cache, cached_property
from importlib import import_module
from types import ModuleType
from typing import TypeVar

from scene3d.arguments import check_path, check_switch
from scene3d.files import PathLike

Original = TypeVar("Original")


class Savable:
    def text(self, *, route: bool = False) -> str:
        """The text form that `load_map` reads, with the route marked if asked."""
        return map_writers().to_text(self, check_switch(route, "route"))

    def save(self, path: PathLike, *, route: bool = False) -> None:
        """Write text, JSON or a Tiled map, by the file's ending. A single storey can also be PNG or CSV."""
        map_writers().save(self, check_path(path, "path"), check_switch(route, "route"))


def map_writers() -> ModuleType:
    """maps/ imports level/, so level/ can import it only when a map is written."""
    return import_module("scene3d.maps.saving")


def copy_without_caches(original: Original) -> Original:
    """A shallow copy, without the values of its cached properties, which an edit may make untrue."""
    duplicate = copy(original)
    for name in _cached_properties(type(original).__mro__):
        vars(duplicate).pop(name, None)
    return duplicate


@cache
def _cached_properties(classes: tuple[type, ...]) -> list[str]:
    return [name for each in classes for name, member in vars(each).items() if isinstance(member, cached_property)]
