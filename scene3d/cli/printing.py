"""Notes on standard error, and tables and lists for standard output."""

import re
import sys
from collections import defaultdict
from collections.abc import Sequence
from textwrap import TextWrapper

WIDTH = 110  # characters
LONGEST_NOTE = 4000  # characters
KEPT_AT_EACH_END = 300  # of a longer one
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def note(text: str) -> None:
    """One line on standard error. A damaged file can put any amount of text into it, so the middle may be cut."""
    line = " ".join(text.splitlines())
    if len(line) > LONGEST_NOTE:
        line = f"{line[:KEPT_AT_EACH_END]} ... {line[-KEPT_AT_EACH_END:]}"
    line = _CONTROL_CHARACTER.sub(lambda found: repr(found[0])[1:-1], line)  # or the terminal would obey it
    if sys.stderr:  # if it is closed, print would write among the results
        print("scene3d:", line, file=sys.stderr)


def as_table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def grouped_by_reason(heading: str, names_and_reasons: list[tuple[str, str]]) -> str:
    """A paragraph of names for each reason."""
    names = defaultdict(list)
    for name, reason in names_and_reasons:
        names[reason].append(name)
    wrapper = TextWrapper(WIDTH, "  ", "      ", break_on_hyphens=False, break_long_words=False)
    return "\n".join([heading, *(wrapper.fill(f"{reason}: {', '.join(some)}") for reason, some in names.items())])
