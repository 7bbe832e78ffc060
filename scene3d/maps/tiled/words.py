"""What a Tiled map's layers, tiles and objects mean, by their names, classes and properties."""

import json
import re
import tomllib
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from scene3d.level.things import FACINGS, MAP_WORDS
from scene3d.maps.meanings import STYLE_WORDS, Legend, Meaning, read_meaning
from scene3d.maps.tiled.layers import Layer, class_of, properties_of

JSON_PROPERTY = "more"  # a property that holds, as JSON, those that Tiled has no type for
# For each quarter turn clockwise. A tile's picture shows a thing from the south.
FACING_BY_ROTATION = "south", "west", "north", "east"
ROOM_NUMBER = "number"  # the rectangles that share one are a room


@cache
def _words() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))


def layer_role(layer: Layer) -> str | None:
    """A key of [layers], from the layer itself or else from a group that it is in."""
    for part in layer.with_groups:
        if role := role_in(properties_of(part)):
            return role
        for text in class_of(part), str(part.name):
            if role := _role_by_name(text):
                return role
    return None


def _role_by_name(text: str) -> str | None:
    """The role that a name such as "Walls" or "NoCollision" has, by its words. A word after a denial does not count."""
    roles, denial = _words()["layers"], _words()["denial"]
    listed = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", text)]
    denied = {after.removesuffix("s") for word, after in pairwise(listed) if word in denial["words"]}
    if denied.intersection(denial["makes_wall"]):
        return "wall"
    words = {word for word in listed if word.removesuffix("s") not in denied}
    words |= {word.removesuffix("s") for word in words}
    role = next((role for role, known in roles.items() if words.intersection(known)), None)
    if role in ("wall", None) and denied.intersection(roles["wall"]):
        return "decor"
    return role


def legend_meaning(layer: Layer, legend: Legend) -> Meaning | None:
    return next((legend[name] for name in layer.names if name in legend), None)


def mark_word(name: str) -> str | None:
    """A key of [names], such as "start" for "Player Spawn"."""
    plain = re.sub("[^a-z]", "", name.lower())
    return next((word for word, known in _words()["names"].items() if plain in known), None)


def role_in(properties: dict[str, Any]) -> str | None:
    """Wall or floor, where a switch says so. Older versions of Tiled wrote every value as text."""
    for name, value in properties.items():
        switch = {"true": True, "1": True, "false": False, "0": False}.get(str(value)[:6].lower())
        if switch is None:
            continue
        if name.lower() in _words()["properties"]["wall_if_true"]:
            return "wall" if switch else "floor"
        if name.lower() in _words()["properties"]["wall_if_false"]:
            return "floor" if switch else "wall"
    return None


def meaning_of(name: str, properties: dict[str, Any], facing: str | None = None) -> Meaning:
    """Of a tile or an object that is called `name`, which may be a mark's word, a thing's name, or nothing."""
    own = {word: value for word, value in properties.items() if value != ""}
    style = {word: own[word] for word in STYLE_WORDS if word in own and not role_in({word: own[word]})}
    word = None if "thing" in own else mark_word(name)
    parts: list[Any] = [style] if style else []
    if word:
        heading = facing or own.get("heading") or own.get("facing")
        parts.append(word)
        if word == "start" and heading in FACINGS:
            parts.append({"heading": heading})
    elif name or "thing" in own:
        rest = {word: value for word, value in own.items() if word not in (*MAP_WORDS, JSON_PROPERTY)}
        if isinstance(rest.get("offset"), str):
            rest["offset"] = [float(part) for part in rest["offset"].split(",")]
        thing = {"thing": own.get("thing", name), **rest, **json.loads(own.get(JSON_PROPERTY, "{}"))}
        if facing:
            thing["facing"] = facing
        parts.append(thing)
    elif "heading" in own:
        parts.append({"heading": own["heading"]})
    return read_meaning(parts)
