"""What is worked out once for a theme. That includes a view's own prefabs, as the instancer keeps all that it draws."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from scene3d.themes.fitting.shape import Shape
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

Arguments = ParamSpec("Arguments")
Made = TypeVar("Made")


def once_for_a_theme(
    make: Callable[Concatenate[Theme, Arguments], Made],
) -> Callable[Concatenate[Theme, Arguments], Made]:
    """As `functools.cache`, but it lets go of a theme that is no longer in use."""
    made: WeakKeyDictionary[Theme, dict[Hashable, Made]] = WeakKeyDictionary()

    @wraps(make)
    def cached(theme: Theme, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Made:
        known, key = made.setdefault(theme, {}), (arguments, *keywords.items())
        if key not in known:
            known[key] = make(theme, *arguments, **keywords)
        return known[key]

    return cached


def with_shape(prefab: Prefab, shape: Shape) -> Prefab:
    """The prefab itself, if the shape is its own or has nothing left."""
    return prefab if shape.meshes in (prefab.meshes, ()) else replace(prefab, meshes=shape.meshes)
