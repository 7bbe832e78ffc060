"""The legends that need not be given. They are listed in conventions.toml."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from scene3d.maps.meanings import MARKS, Legend, Meaning, read_meaning


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("conventions.toml").read_text("utf-8"))


@cache
def usual_legend(form: str) -> Legend:
    return {
        spelling: Meaning(MARKS[word])
        for part in _data()["forms"][form]
        for word, signs in _data()["usual"][part].items()
        for sign in signs
        for spelling in (sign, sign.lower(), sign.title())
    }


def guessed_thing(sign: str) -> str:
    return _data()["guesses"].get(sign.upper(), "marker")


def doubtful_signs() -> dict[str, list[str]]:
    """The usual meaning of each, and the likeliest other one."""
    return _data()["doubtful"]


def list_named(columns: str) -> str | None:
    """What a table with this first line is, if it is no grid."""
    names = ",".join(re.findall(r"\w+", columns[:200].lower()))
    return next((what for what, pattern in _data()["lists"].items() if re.fullmatch(pattern, names)), None)


def settings_pattern(ending: str) -> str | None:
    """Matches the lines that such a file has besides its rows."""
    return next((each.get("settings") for each in _data()["convention"] if ending in each.get("endings", ())), None)


def conventions_for(counts: Mapping[str, int], ending: str) -> Iterator[tuple[str, Legend]]:
    """The name and the legend of each that suits a map with so many of each sign."""
    for each in _data()["convention"]:
        if (
            ending in each.get("endings", [ending])
            and all(sign in counts for sign in each.get("has", ()))
            and any(sign in counts for sign in each.get("any", counts))
            and all(counts.get(sign) == 1 for sign in each.get("once", ()))
            and all(counts.get(sign, 0) > 1 for sign in each.get("many", ()))
            and len({counts.get(sign) for sign in each.get("paired", ())}) <= 1
            and counts.keys().isdisjoint(each.get("lacks", ()))
            and counts.keys() <= set(each.get("only", counts))
        ):
            numbers = [sign for sign in counts if "numbers" in each and re.fullmatch(r"-?\d+", sign)]
            legend = dict.fromkeys(numbers, each.get("numbers")) | each["legend"]
            yield each["name"], {sign: read_meaning(value) for sign, value in legend.items() if sign in counts}
