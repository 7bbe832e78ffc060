"""Kits have their weapon racks empty, and the weapons as models of their own."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np

from scene3d.themes.fitting.shape import Shape, X, Y, Z, base_centre
from scene3d.themes.kits.catalogue import Piece

PLACES = -0.25, 0.0, 0.25  # of the rack's width, from its middle
HEIGHTS = 0.8, 1.8  # of the rack's: what is longer or shorter was not made for it
EMPTY = 0.55  # of its outline: a rack that fills more has its weapons already


def stocked(rack: Shape, piece: Piece, weapons: Sequence[Piece], scale: float) -> Shape:
    """With those weapons that were modelled upright standing in it. `scale` is from the kit's units to the rack's."""
    models = (weapon.measured.model for weapon in weapons)
    shapes = [model.fitted(base_centre(model.bounds), scale) for model in models]
    lowest, highest = np.multiply(HEIGHTS, rack.size[Y])
    fitting = [shape for shape in shapes if lowest < shape.size[Y] < highest and shape.size[Z] < rack.size[Z]]
    fitting = [shape for shape in fitting if shape.size[X] < rack.size[X] / len(PLACES)]
    if not fitting or piece.measured.outline.mean() > EMPTY:
        return rack
    standing = (shape.moved((place * rack.size[X], 0, 0)) for place, shape in zip(PLACES, cycle(fitting)))
    return rack.joined(*standing).noted("stocked with weapons")
