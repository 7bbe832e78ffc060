"""A door that has been fitted to a cell. It stands across the cell's middle, along x, and is passed along z."""

from dataclasses import dataclass
from typing import NamedTuple

from scene3d.themes.entry import Vector
from scene3d.themes.prefab import Prefab


class Leaf(NamedTuple):
    """Its prefab's origin is its hinge."""

    prefab: Prefab
    hinge: Vector  # in the frame's space
    swing: float = 0.0  # degrees of yaw when it is wide open towards +z
    slide: Vector = (0.0, 0.0, 0.0)  # how far it has moved by then


@dataclass(frozen=True, eq=False)
class DoorModel:
    frame: Prefab
    leaves: tuple[Leaf, ...]
    span: float  # of the frame
    depth: float
    left: float  # the opening's edges
    right: float
    height: float
    cover: float  # the height up to which nothing is seen through it while it is shut; 0 for bars

    @property
    def prefabs(self) -> tuple[Prefab, ...]:
        return self.frame, *(leaf.prefab for leaf in self.leaves)
