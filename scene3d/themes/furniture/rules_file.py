"""Reading the tables that say what goes where: scene3d's own, and those of a theme.toml."""

import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from scene3d.arguments import check_number
from scene3d.color import parse_color
from scene3d.errors import Scene3DError, nearest
from scene3d.themes.furniture.rules import (
    MEASURED_TAGS,
    PASSAGES,
    PATTERNS,
    Arrangement,
    Choice,
    Dressing,
    Lamp,
    Rules,
    Selector,
    Use,
)
from scene3d.themes.kits.catalogue import Catalogue
from scene3d.themes.kits.kinds import KINDS
from scene3d.themes.kits.names import label as model_name
from scene3d.themes.kits.vocabulary import read_table
from scene3d.themes.value_checks import (
    Check,
    check_length,
    check_name,
    checked_table,
    count,
    each,
    number,
    of_type,
    one_of,
    switch,
    text,
)

TABLES = "tags", "lights", "arrangements", "dressings", "uses", "passages", "rooms"
PLACES = "anywhere", "indoors", "outdoors", "caves"
ROOM_KINDS = "entrance", "last", "locked", "hall", "side", "passage"
MOST_IN_A_LIST = 100  # each entry is tried in every room
MOST_ABREAST = 8
MOST_OF_ONE = 50  # of an arrangement in a room of usual size, or of pieces in a cluster

_HELP = (
    "# Furniture: [arrangements] name kinds and tags, [uses] hold arrangements, and [rooms] gives rooms their uses.\n"
)
_EXAMPLE = """\
# [uses.cellar]
# holds = { heap = 4, lone_table = 1 }
#
# [rooms]
# side = ["cellar"]
"""

_table = of_type(dict, "a table")
_PIECE_KEYS = "main around flanks beside before facing wings behind fence under upon on_top places above"
_AMOUNT_KEYS = "holds", "fills", "floors", "last", "annex"
_SAMPLES = {"main": '"table"', "holds": "{ dining = 1 }"}


@cache
def default_rules() -> Rules:
    tables: dict[str, Any] = {}
    for path in sorted(Path(__file__).with_name("defaults").glob("*.toml"), key=lambda path: path.name):
        for name, value in _read(path).items():
            tables[name] = tables[name] | value if name in tables else value
    rivals = tuple(tuple(words.split()) for words in tables["rivals"])
    lighting, reserved = tuple(tables["lighting"]), frozenset(tables["reserved"].split())
    return _extended(Rules(lighting=lighting, reserved=reserved, rivals=rivals, plenty=tables["plenty"]), tables)


def read_rules(document: Mapping[str, Any]) -> Rules | None:
    """None for a theme.toml that adds nothing. A table with a name that exists changes only the keys that it has."""
    stated = {name: document[name] for name in TABLES if name in document}
    return replace(_extended(default_rules(), stated), stated=stated) if stated else None


def idle_rule_notes(rules: Rules | None, catalogue: Catalogue | None) -> list[str]:
    """Notes on the names in [lights] and [rooms] that find nothing, and on partitions with nothing to part."""
    if rules is None:
        return []
    notes = []
    for kind in rules.rooms:  # any word may be a map's own, so only a near miss is told
        if kind not in ROOM_KINDS and (meant := nearest(kind, ROOM_KINDS)):
            notes.append(f'[rooms] names "{_shown(kind)}", which only a map can give a room; did you mean "{meant}"?')
    for name, stated in rules.stated.get("uses", {}).items():
        use = rules.uses[name]
        if use.partitions and len(use.zones) < 2 and not any(rules.uses[zone].closet for zone in use.zones):
            notes.append(f"partitions in [uses.{_shown(name)}] has no effect: it needs two zones or more")
        if "bay_cells" in stated and not use.partitions:
            notes.append(f"bay_cells in [uses.{_shown(name)}] has no effect: it needs partitions = true")
    models = {model_name(path).casefold() for path in catalogue.files} if catalogue else set()
    if catalogue and not models.issuperset(rules.lights):  # a file may hold several pieces, but is slow to read
        models.update(piece.name.casefold() for piece in catalogue.pieces)
    for name in rules.lights:
        if name not in models:
            advice = f'; did you mean "{meant}"?' if (meant := nearest(name, models)) else ""
            notes.append(f'[lights] names "{_shown(name)}", which is no model here{advice}')
    return notes


def rules_text(rules: Rules | None) -> str:
    """For the end of a theme.toml."""
    import tomli_w

    return f"\n{_HELP}{tomli_w.dumps(rules.stated) if rules else _EXAMPLE}"


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


@cache
def _default_tags() -> frozenset[str]:
    return frozenset(read_table("tags.toml")).union(MEASURED_TAGS)


def _extended(rules: Rules, document: Mapping[str, Any]) -> Rules:
    stated = {name: _table(document.get(name, {}), f"[{name}]") for name in TABLES}
    tags = {tag: frozenset(_words(words, f"{tag} in [tags]")) for tag, words in stated["tags"].items()}
    is_own = bool(rules.arrangements)  # a theme's own selectors fall back on reserved pieces
    known_tags = dict.fromkeys(sorted(_default_tags().union(tags)))  # an ordered set
    choice = partial(_choice, tags=known_tags, fallback_tags=rules.reserved if is_own else frozenset())

    keys = _arrangement_keys(choice, [*rules.arrangements, *stated["arrangements"]])
    arrangements = _merged(rules.arrangements, stated, "arrangements", Arrangement, keys, required="main")

    keys = {"on": choice, "on_top": choice, "above": choice, "count": _range}
    dressings = _merged(rules.dressings, stated, "dressings", Dressing, keys, required="on")

    amounts: dict[str, Check] = dict.fromkeys(_AMOUNT_KEYS, partial(_amounts, names=arrangements))
    keys = amounts | _use_keys(choice, [*rules.uses, *stated["uses"]])
    uses = _merged(rules.uses, stated, "uses", Use, keys, required="holds")

    passages, keys = dict(rules.passages), amounts | {"chance": number(0, 1)}
    for name, table in stated["passages"].items():
        own_keys = {key: keys[key] for key in PASSAGES[check_name(name, "a name in [passages]", PASSAGES)]}
        passages = _merged(passages, {"passages": {name: table}}, "passages", Use, own_keys)
    rooms = {kind: _names(uses)(names, f"{kind} in [rooms]") for kind, names in stated["rooms"].items()}
    lights = {name.casefold(): _lamp(lamp, f' of "{name}" in [lights]') for name, lamp in stated["lights"].items()}
    rules = replace(rules, arrangements=arrangements, dressings=dressings, uses=uses, passages=passages)
    return replace(rules, rooms=rooms, tags=tags, lights=lights)


def _arrangement_keys(choice: Check, arrangements: Collection[str]) -> dict[str, Check]:
    return dict.fromkeys(_PIECE_KEYS.split(), choice) | {
        "among": each(choice, MOST_IN_A_LIST),
        "at": one_of(*PATTERNS),
        "where": one_of(*PLACES),
        "cluster": _range,
        "abreast": count(1, MOST_ABREAST),
        "back_to_back": switch,
        "focus": switch,
        "variety": count(1, 1000),
        "most": count(1, 1000),
        "gap": number(0, 5),
        "spacing": number(0, 5),
        "off_the_wall": number(0, 1),
        "askew": number(0, 180),
        "span": number(0, 1),
        "mat": number(0, 5),
        "unless": _names(arrangements),
    }


def _use_keys(choice: Check, uses: Collection[str]) -> dict[str, Check]:
    """Besides those that give amounts of arrangements."""
    return {
        "needs": each(choice, MOST_IN_A_LIST),
        "supplied": each(choice, MOST_IN_A_LIST),
        "suits": _words,
        "cells": partial(_range, high=10**6),
        "weight": number(0, 1e6),
        "where": one_of(*PLACES),
        "unless": choice,
        "last_resort": switch,
        "private": switch,
        "unbroken_wall": number(0, 100),
        "closet": switch,
        "bay_cells": partial(_range, low=1, high=10**6),
        "symmetric": switch,
        "partitions": switch,
        "flooring": one_of("grass", "wood", "stone"),
        "zones": _names(uses),
        "like": partial(check_name, choices=uses),
    }


def _merged(
    default: Mapping[str, Any],
    stated: Mapping[str, Mapping[str, Any]],
    heading: str,
    make: Callable[..., Any],
    keys: Mapping[str, Check],
    required: str = "",
) -> dict[str, Any]:
    """New names come first, so that a theme's own dressings are tried before the usual ones."""
    merged = dict.fromkeys(name for name in stated[heading] if name not in default) | dict(default)
    for name, table in stated[heading].items():
        label = f"[{heading}.{_shown(name)}]"
        values = checked_table(_table(table, label), keys, f" in {label}")
        if required and name not in default and not values.keys() & {required, "zones"}:  # they hold a use's groups
            raise Scene3DError(
                f"no {required} in {label}; add a line such as {required} = {_SAMPLES.get(required, _SAMPLES['main'])}"
            )
        merged[name] = replace(default[name], **values) if name in default else make(**values)
    return merged


def _shown(name: str) -> str:
    return repr(name)[1:-1]


def _words(value: Any, label: str) -> tuple[str, ...]:
    return tuple(text(value, label).lower().split())


def _names(choices: Collection[str]) -> Check:
    return each(partial(check_name, choices=choices), MOST_IN_A_LIST)


def _range(value: Any, label: str, low: int = 0, high: int = MOST_OF_ONE) -> tuple[int, int]:
    ends = each(number(low, high))(value, label)
    if len(ends) not in (1, 2) or ends[0] > ends[-1]:
        raise Scene3DError(f"{label} must be a number, or the least and the most, such as [2, 5]; got {value!r}")
    return int(ends[0]), int(ends[-1])


def _amounts(value: Any, label: str, names: Collection[str]) -> dict[str, float]:
    if not isinstance(value, dict):
        raise Scene3DError(f"{label} must name arrangements, such as {{ dining = 1, stores = 2 }}; got {value!r}")
    check_length(value, label, MOST_IN_A_LIST)
    for name in value:
        check_name(name, f"an arrangement in {label}", names)
    return {name: check_number(amount, f"{name} in {label}", 0, MOST_OF_ONE) for name, amount in value.items()}


def _choice(value: Any, label: str, tags: Collection[str], fallback_tags: frozenset[str]) -> Choice:
    lines = (" ".join(words) for words in each(_words, MOST_IN_A_LIST)(value, label))
    choice = tuple(tuple(_selector(part.split(), label, tags) for part in line.split(",")) for line in lines if line)
    if not fallback_tags:
        return choice
    return choice + tuple(tuple(one._replace(allowed=one.allowed | fallback_tags) for one in some) for some in choice)


def _selector(words: list[str], label: str, tags: Collection[str]) -> Selector:
    kind = check_name(words[0] if words else "", f"the kind in {label}", KINDS)
    signed: dict[str, set[str]] = {"": set(), "-": set(), "+": set()}
    for word in words[1:]:
        sign = word[0] if word[0] in "+-" else ""
        signed[sign].add(check_name(word.removeprefix(sign), f"a tag in {label}", tags))
    return Selector(kind, frozenset(signed[""]), frozenset(signed["-"]), frozenset(signed[""] | signed["+"]))


def _lamp(value: Any, place: str) -> Lamp:
    keys = {"color": parse_color, "strength": number(0, 100), "reach": number(0.1, 3)}
    return Lamp(**checked_table(value if isinstance(value, dict) else {"color": value}, keys, place))
