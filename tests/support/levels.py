"""Levels drawn as text, so that a reader sees the case."""

from textwrap import dedent

from scene3d.level import Level, Tile

TILES = {"#": Tile.WALL, "~": Tile.EMPTY, ".": Tile.FLOOR, "S": Tile.FLOOR, "G": Tile.FLOOR}


def level(text, **keywords):
    """A Level from indented rows of `#` wall, `.` floor, `~` empty, `S` start and `G` goal."""
    rows = dedent(text).split()
    marks = {symbol: (row, col) for row, line in enumerate(rows) for col, symbol in enumerate(line)}
    grid = [[TILES[symbol] for symbol in line] for line in rows]
    return Level(grid, **{"start": marks.get("S"), "goal": marks.get("G"), **keywords})
