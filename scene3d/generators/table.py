"""The generators by name, and their options by name."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import Any

from scene3d.arguments import check_choice
from scene3d.errors import Scene3DError, suggest
from scene3d.generators.backtracker import BACKTRACKER
from scene3d.generators.bsp import BSP
from scene3d.generators.caves import CAVES
from scene3d.generators.division import DIVISION
from scene3d.generators.generator import Generator
from scene3d.generators.growing_tree import GROWING_TREE
from scene3d.generators.kruskal import KRUSKAL
from scene3d.generators.options import Option
from scene3d.generators.prim import PRIM
from scene3d.generators.quest import QUEST
from scene3d.generators.rooms import ROOMS
from scene3d.generators.walker import WALKER
from scene3d.generators.wilson import WILSON

GENERATORS = MappingProxyType(
    {
        "prim": PRIM,
        "walker": WALKER,
        "backtracker": BACKTRACKER,
        "kruskal": KRUSKAL,
        "wilson": WILSON,
        "growing-tree": GROWING_TREE,
        "division": DIVISION,
        "rooms": ROOMS,
        "bsp": BSP,
        "caves": CAVES,
        "quest": QUEST,
    }
)


def find_generator(name: str) -> Generator:
    return GENERATORS[check_choice(name, "generator", GENERATORS)]


def find_option(name: str, key: str) -> Option:
    options = {option.name: option for option in find_generator(name).options}
    if key not in options:
        raise Scene3DError(f'{name} has no option "{key}"; {suggest(key, options)}')
    return options[key]


def parse_settings(name: str, settings: Iterable[str]) -> dict[str, Any]:
    """Keywords for `generate`, from texts such as "fill=0.3"."""
    values: dict[str, Any] = {}
    for setting in settings:
        key, equals, text = setting.partition("=")
        if not equals:
            raise Scene3DError(f"--set takes NAME=VALUE, such as braid=0.5; got {setting!r}")
        option = find_option(name, key.strip().replace("-", "_"))
        value = option.parse(text.strip())
        if option.type is list:  # several files add up
            value = values.get(option.name, []) + value
        values[option.name] = value
    return values
