"""The legends that need not be given. They are listed in conventions.toml."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from string import ascii_uppercase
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


def guessed_end(sign: str) -> str | None:
    return next((end for end, signs in _data()["end_guesses"].items() if sign.upper() in signs), None)


def other_meaning(sign: str) -> str:
    """Our guess at a usual sign that may not have its usual meaning."""
    return _data()["other_meanings"].get(sign, "marker")


def list_named(columns: str) -> str | None:
    """If this first line holds the column names of a known kind of list, which is no grid: what it is."""
    names = ",".join(re.findall(r"\w+", columns[:200].lower()))
    return next((what for what, pattern in _data()["lists"].items() if re.fullmatch(pattern, names)), None)


def settings_pattern(ending: str) -> str | None:
    """Matches the lines that such a file has besides its rows."""
    return next((each.get("settings") for each in _data()["convention"] if ending in each.get("endings", ())), None)


def conventions_for(counts: Mapping[str, int], ending: str) -> Iterator[tuple[str, Legend]]:
    """The name and the legend of each convention that suits a map with so many of each sign."""
    for convention in _data()["convention"]:
        if _suits(convention, counts, ending):
            legend = {}
            if "numbers" in convention:
                legend = {sign: convention["numbers"] for sign in counts if re.fullmatch(r"-?\d+", sign)}
            if "letters" in convention:
                letters = set(ascii_uppercase) - usual_legend("text").keys()
                legend |= dict.fromkeys(sorted(letters), convention["letters"])
            legend |= convention["legend"]
            yield convention["name"], {sign: read_meaning(value) for sign, value in legend.items() if sign in counts}


def _suits(convention: dict[str, Any], counts: Mapping[str, int], ending: str) -> bool:
    """conventions.toml explains the keys. One that is left out asks for nothing."""
    return (
        ending in convention.get("endings", [ending])
        and all(sign in counts for sign in convention.get("has", ()))
        and any(sign in counts for sign in convention.get("any", counts))
        and all(counts.get(sign) == 1 for sign in convention.get("once", ()))
        and all(counts.get(sign, 0) > 1 for sign in convention.get("many", ()))
        and len({counts.get(sign) for sign in convention.get("paired", ())}) <= 1
        and counts.keys().isdisjoint(convention.get("lacks", ()))
        and counts.keys() <= set(convention.get("only", counts))
    )
