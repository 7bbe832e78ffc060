"""Levels drawn as text, so that a reader sees the case."""

from itertools import pairwise
from textwrap import dedent

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scene3d import load_map
from scene3d.level import Building, Level, Thing, Tile

TILES = {"#": Tile.WALL, "~": Tile.EMPTY, ".": Tile.FLOOR, "S": Tile.FLOOR, "G": Tile.FLOOR}
MAZES = "prim", "backtracker", "kruskal", "wilson", "growing-tree", "division"


def level(text, **keywords):
    """A Level from indented rows of `#` wall, `.` floor, `~` empty, `S` start and `G` goal."""
    rows = dedent(text).split()
    marks = {symbol: (row, col) for row, line in enumerate(rows) for col, symbol in enumerate(line)}
    grid = [[TILES[symbol] for symbol in line] for line in rows]
    return Level(grid, **{"start": marks.get("S"), "goal": marks.get("G"), **keywords})


def rows(level):
    """The level as the rows of text that `level()` takes."""
    return level.text().splitlines()[1:]


def tile_rows(level):
    """Its tiles alone as rows of text, without the start, the goal or things."""
    return ["".join(".#~"[tile] for tile in row) for row in level.tiles]


def said(level):
    return "\n".join(level.notes)


def facts(level):
    """What two levels must share to be the same one."""
    return level.tiles.tolist(), level.start, level.goal, level.seed, list(level.things), list(level.styles)


def steps_from(tiles, cell):
    """Steps to each cell that can be reached, by a search that shares no code with the product's."""
    floor = {tuple(place) for place in np.argwhere(tiles == Tile.FLOOR).tolist()}
    steps, queue = {cell: 0}, [cell]
    for row, col in queue:
        for beside in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            if beside in floor and beside not in steps:
                steps[beside] = steps[row, col] + 1
                queue.append(beside)
    return steps


def loops(level):
    """How many independent loops a connected level has: none in a perfect maze."""
    floor = level.tiles == Tile.FLOOR
    return int((floor[1:] & floor[:-1]).sum() + (floor[:, 1:] & floor[:, :-1]).sum() - floor.sum() + 1)


def assert_sound(level):
    """Connected, closed by walls, with a shortest route and a history of exactly its floor."""
    floor = level.tiles == Tile.FLOOR
    steps = steps_from(level.tiles, level.start)
    assert len(steps) == floor.sum()
    assert len(level.route) - 1 == steps[level.goal]
    assert sorted(level.history.tolist()) == np.argwhere(floor).tolist()
    beyond = np.pad(level.tiles == Tile.EMPTY, 1, constant_values=True)
    assert not sliding_window_view(beyond, (3, 3))[floor].any()


def can_finish(level, without=None):
    """Whether the goal can be reached, fetching keys as they come. It shares no code with the product's solver."""
    floor = {tuple(place) for place in np.argwhere(level.tiles == Tile.FLOOR).tolist()}
    needs = {thing.cell: thing.properties.get("key") for thing in level.things if thing.name == "door"}
    lying = {thing.cell: thing.properties["key"] for thing in level.things if thing.name == "key" and thing != without}
    held, seen, queue, locked_out = {None}, {level.start}, [level.start], []
    for row, col in queue:
        if (row, col) in lying:
            held.add(lying[row, col])
            queue += [door for door in locked_out if needs[door] == lying[row, col]]
        for beside in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            if beside in floor and beside not in seen:
                seen.add(beside)
                (queue if needs.get(beside) in held else locked_out).append(beside)
    return level.goal in queue


def assert_solves(level, walk):
    """Step by step over floor, from the start to the goal, and through no door before its key."""
    assert (tuple(walk[0]), tuple(walk[-1])) == (level.start, level.goal)
    assert (np.abs(np.diff(walk, axis=0)).sum(axis=1) == 1).all() and (level.tiles[tuple(walk.T)] == Tile.FLOOR).all()
    held = {None}
    for thing in (thing for cell in walk.tolist() for thing in level.things.at(tuple(cell))):
        assert thing.name != "door" or thing.properties.get("key") in held
        held.add(thing.properties.get("key"))


def typed(text, folder, name="level.txt"):
    """The level in a map file of this indented text."""
    (folder / name).write_text(dedent(text), "utf-8")
    return load_map(folder / name)


def named(level, name):
    return [thing for thing in level.things if thing.name == name]


def room_facts(level):
    return [(room.cells.tolist(), room.doorways.tolist(), room.kind, room.is_bare) for room in level.rooms]


def check_walk(building):
    """Its solution goes step by step from start to goal, on floor, up and down flights only, with each key in hand."""
    walk, keys = [tuple(place) for place in building.solution.tolist()], set()
    assert (walk[0], walk[-1]) == (building.start, building.goal)
    assert (np.abs(np.diff(walk, axis=0)).sum(axis=1) == 1).all()
    on_flights = {frozenset(pair) for flight in building.flights for pair in pairwise(flight.walk)}
    for before, place in pairwise(walk):
        storey, cell = building.storeys[place[0]], place[1:]
        assert storey.tile(cell) == Tile.FLOOR
        if before[0] != place[0] or building.flight_at(place) or building.flight_at(before):
            assert {before, place} in on_flights
        for thing in storey.things.at(cell):
            keys |= {thing.properties["key"]} if thing.name == "key" else set()
            assert thing.name != "pit" and thing.properties.get("key") in {None, *keys}


def stacked(*storeys, things=()):
    """A Building from `level()` texts, the bottom one first. `>` is the foot of stairs to the east, and `o` a pit."""
    levels = []
    for number, text in enumerate(storeys):
        signs = [((row, col), sign) for row, line in enumerate(text.split()) for col, sign in enumerate(line)]
        own = [Thing("stairs", cell, "east") for cell, sign in signs if sign == ">"]
        own += [Thing("pit", cell) for cell, sign in signs if sign == "o"]
        own += [thing for storey, thing in things if storey == number]
        levels.append(level(text.replace(">", ".").replace("o", "."), things=own))
    return Building(levels)
