"""Opens a chest of gold whose lid is a node of its own. Shut, it would look like any other."""

from collections.abc import Callable
from dataclasses import replace
from math import cos, radians, sin

import numpy as np

from scene3d.themes.fitting.asset import Model
from scene3d.themes.fitting.shape import Y, Z
from scene3d.themes.furniture.fronts import standing_yaw
from scene3d.themes.kits.catalogue import Catalogue, Piece
from scene3d.themes.kits.measurements import Measurements
from scene3d.themes.kits.vocabulary import words_of

OPEN = radians(80)
SHUT = 0.7  # a lid's height over its depth, at most
SWING = np.array([[1, 0, 0], [0, cos(OPEN), -sin(OPEN)], [0, sin(OPEN), cos(OPEN)]])


def with_its_lid_up(piece: Piece, catalogue: Catalogue, usual_back: Callable[[], int]) -> Piece:
    """Any other piece stays as it is."""
    if piece.kind != "chest" or "rich" not in piece.tags or piece.nodes or catalogue.up != "y":
        return piece
    nodes = catalogue.cache.file(piece.file).nodes
    lids = tuple(node for node in nodes if "lid" in words_of(node))
    if not 0 < len(lids) < len(nodes):
        return piece
    yaw, others = standing_yaw(piece, usual_back()) + piece.yaw, tuple(node for node in nodes if node not in lids)
    lid, box = (catalogue.cache.shape(piece.file, part).rotated(yaw) for part in (lids, others))
    if lid.size[Y] > SHUT * lid.size[Z]:
        return piece
    hinge = np.array([0, lid.bounds[0, Y], lid.bounds[1, Z]])
    opened = box.joined(lid.moved(-hinge).transformed(SWING).moved(hinge)).rotated(-yaw)
    return replace(piece, measured=Measurements(Model(opened.meshes)))
