"""What a map says of a cell's looks, beyond its tile."""

from typing import NamedTuple


class Style(NamedTuple):
    wall: str | None = None  # the name of the model that it has in place of the theme's own choice
    floor: str | None = None
    bare: bool = False  # the theme puts no props on it
    room: str | None = None  # the kind of the room that the cell is in
    bare_room: bool = False
    heading: str | None = None  # the way that a player who starts here faces


def combined(first: Style, second: Style) -> Style:
    """Where both set a field, the first wins."""
    return Style._make(mine or theirs for mine, theirs in zip(first, second, strict=True))
