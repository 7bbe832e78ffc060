"""A legend that is given from outside the map: in Python, on the command line, or as a file."""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

from scene3d.arguments import check_path, is_whole, shown
from scene3d.errors import Scene3DError, errors_in
from scene3d.files import read_bytes
from scene3d.maps.appendix import MAX_BYTES, check_legend_size, inline, read_legend, split_appendix
from scene3d.maps.meanings import Legend, Meaning
from scene3d.maps.typed.lines import decode, without_emoji_styles
from scene3d.toml_text import parse_toml

_MAX_SHOWN = 40  # signs in one line of advice

Source = Path | dict[str, Any]  # a legend's file, or its signs


def check_legends(legend: Any) -> list[Source]:
    """From a mapping of signs to meanings, the path of a TOML file of them, or a list of those."""
    if legend is None:
        return []
    return [_check_source(source) for source in (legend if isinstance(legend, list) else [legend])]


def _check_source(source: Any) -> Source:
    if isinstance(source, str | os.PathLike):
        return check_path(source, "legend")
    if not isinstance(source, Mapping) or not all(isinstance(sign, str) or is_whole(sign) for sign in source):
        raise Scene3DError(f'legend must be a TOML file, or a dict such as {{"A": "start"}}; got {shown(source)}')
    return {without_emoji_styles(str(sign)): deepcopy(value) for sign, value in source.items()}


def read_legends(sources: list[Source]) -> Legend:
    """What they say together. A later one overrules an earlier."""
    legend: dict[str, Meaning] = {}
    for source in sources:
        legend |= _read_file(source) if isinstance(source, Path) else read_legend(source)
        check_legend_size(legend)
    return legend


def from_options(options: Iterable[str]) -> list[Any]:
    """The `--legend` options, as a list for `load_map`."""
    sources: list[Any] = []
    for option in options:
        if option.lower().endswith(".toml"):
            sources.append(option)
            continue
        equals = option.find("=", 1)  # the sign itself may be =
        sign, value = option[:equals], option[equals + 1 :].strip()
        if equals < 0 or not value:
            raise Scene3DError(f"--legend must be SIGN=MEANING, such as W=wall, or a .toml file; got {shown(option)}")
        try:
            is_toml = value.startswith(("{", "[", '"', "'"))
            sources.append({sign.strip() or sign: parse_toml(f"v = {value}")["v"] if is_toml else value})
        except ValueError:
            example = 'D={ thing = "door", key = "gold" }'
            raise Scene3DError(f"--legend {shown(option)} is not valid TOML; write it like '{example}'") from None
    return sources


def as_options(legend: Mapping[str, Any]) -> str:
    """A legend as options to paste into a command. The meanings are as `write_meaning` gives them."""
    options = []
    for sign, value in list(legend.items())[:_MAX_SHOWN]:
        pair = f"{sign}={value if isinstance(value, str) else inline(value)}"
        if not pair.isprintable():
            continue
        if not re.fullmatch(r"[\w=-]+", pair, re.ASCII):
            pair = '"{}"'.format(pair.replace('"', '\\"')) if sys.platform == "win32" else shlex.quote(pair)
        separator = "=" if sign.startswith("-") else " "  # or a sign such as -1 is taken for an option
        options.append(f"--legend{separator}{pair}")
    if len(legend) > _MAX_SHOWN:
        options.append("...")
    return " ".join(options)


def _read_file(path: Path) -> Legend:
    """It may have the heading [legend], or not."""
    data = read_bytes(path, MAX_BYTES)
    with errors_in(path):
        text = decode(data)
        if not re.search(r"^[ \t]*\[[ \t]*legend", text, re.MULTILINE | re.IGNORECASE):
            text = f"[legend]\n{text}"
        return split_appendix(text)[1].legend
