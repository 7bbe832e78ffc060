"""Notes on standard error, and tables and lists for standard output."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from textwrap import TextWrapper

WIDTH = 110  # characters


def note(text: str) -> None:
    """One line on standard error."""
    if sys.stderr:  # if it is closed, print would write among the results
        print("scene3d:", " ".join(text.splitlines()), file=sys.stderr)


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
