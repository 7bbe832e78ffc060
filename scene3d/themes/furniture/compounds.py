"""Pairs of a base's modules, with a tunnel between them. Placed one by one, they would never meet."""

from collections.abc import Sequence
from itertools import cycle

from scene3d.themes.fitting.asset import Model
from scene3d.themes.fitting.shape import Shape, X, Y, Z, base_centre
from scene3d.themes.furniture.item import LINKED, Item
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.measurements import Measurements

MOST_COMPOUNDS = 4
LEVEL_TOP = 0.4  # of a module's plan, for another to stand on it
# Of a module's width.
APART = 1.45  # their middles
SHRUNK = 0.76  # so that a pair is under two cells long, and leaves room for a road
TUNNEL_LENGTH = 0.8


def compounds_of(items: Sequence[Item]) -> list[Piece]:
    """In the kit's units. One module of each pair has another on top, and flat roofs get their gear."""
    tunnels = [item for item in items if item.kind == "tunnel" and "long" in item.tags and "special" not in item.tags]
    modules = [item for item in items if item.kind == "building" and not item.piece.tags]
    bases = [item for item in modules if item.piece.measured.flat_share > LEVEL_TOP]
    if not (tunnels and bases):
        return []
    domes = [item for item in modules if item not in bases]
    gear = [item for item in items if item.kind == "roof" and not item.tags & {"storey", "tower"}]
    roofs, compounds = cycle([[item] for item in gear] or [[]]), []
    for first, second, upper in zip(bases[:MOST_COMPOUNDS], reversed(bases), cycle(domes + bases), strict=False):
        tower = [first, upper] if upper in domes else [first, upper, *next(roofs)]
        compounds.append(_compound(tunnels[0], tower, [second, *next(roofs)]))
    return compounds


def _compound(tunnel: Item, left: Sequence[Item], right: Sequence[Item]) -> Piece:
    width = left[0].piece.measured.depth
    tube = _standing(tunnel)
    tube = tube if tube.size[X] >= tube.size[Z] else tube.rotated(90)
    tube = tube.scaled((TUNNEL_LENGTH * width / tube.size[X], 1, 1))
    ends = (_stacked(stack).moved((side * APART * width / 2, 0, 0)) for side, stack in ((-1, left), (1, right)))
    model = Model(tube.joined(*ends).scaled(SHRUNK).meshes)
    name = f"{left[0].piece.name} {LINKED}"
    return Piece(name, (LINKED,), left[0].piece.file, (), Measurements(model), _kind_and_reason)


def _stacked(items: Sequence[Item]) -> Shape:
    shapes, height = [], 0.0
    for shape in map(_standing, items):
        shapes.append(shape.moved((0, height, 0)))
        height += float(shape.size[Y])
    return Shape.joined(*shapes)


def _standing(item: Item) -> Shape:
    """On its pivot if that is near its middle, as a porch would put its bounds off centre."""
    shape = Shape(item.piece.measured.model.meshes)
    foot = base_centre(shape.bounds)
    is_round_its_pivot = abs(foot[[X, Z]]).max() < item.piece.measured.length / 4
    return shape.moved((0, -foot[Y], 0) if is_round_its_pivot else -foot)


def _kind_and_reason() -> tuple[str, str]:
    return "tunnel", "it is made from two modules and a tunnel"
