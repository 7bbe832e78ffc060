"""Parsing the TOML that a user wrote, in linear time."""

import re
import tomllib
from typing import Any

from scene3d.errors import Scene3DError

MAX_KEY_PARTS = 16  # tomllib takes time and memory by the square of their number

# Strings may be left open, so that the search never goes over the same text twice.
_LONG_STRING = r'"""(?:[^"\\]|\\.?|"(?!""))*+"{0,5}' + r"|'''(?:[^']|'(?!''))*+'{0,5}"
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?)"""
_DOT = r"[ \t]*+\.[ \t]*+"
_KEY = rf"{_KEY_PART}(?:{_DOT}{_KEY_PART}){{0,{MAX_KEY_PARTS - 1}}}+(?P<more>{_DOT}{_KEY_PART})?"
_TOKEN = re.compile(rf"#[^\n]*|{_LONG_STRING}|{_KEY}", re.DOTALL)


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError for what is not TOML, so that the caller can add its own advice."""
    for token in _TOKEN.finditer(text):
        if token["more"]:
            line = text.count("\n", 0, token.start()) + 1
            raise Scene3DError(f"line {line}: a key has over {MAX_KEY_PARTS} parts between dots, the limit")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("its lists or tables are nested too deep") from None
    except tomllib.TOMLDecodeError:
        raise
    except ValueError:  # from int(), whose own message is for programmers
        raise ValueError("a number in it has too many digits") from None
