"""The types of the options' values, for argparse: each parses a text, or says what form it should have."""

import argparse
import re

from scene3d.level import Cell


def size(text: str) -> tuple[int, int]:
    return _pair(text, "[xX\N{MULTIPLICATION SIGN}]", "WIDTHxHEIGHT, such as 31x21")


def cell(text: str) -> Cell:
    return _pair(text, ",", "ROW,COL, such as 1,3")


def _pair(text: str, separator: str, form: str) -> tuple[int, int]:
    match = re.fullmatch(rf"\s*(-?\d{{1,18}})\s*{separator}\s*(-?\d{{1,18}})\s*", text)
    if not match:
        raise argparse.ArgumentTypeError(f"must be {form}; got {text!r}")
    return int(match[1]), int(match[2])


def whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"must be a whole number; got {text!r}") from None


def number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"must be a number, such as 2.5; got {text!r}") from None
