"""The program's Entities that have colliders, as the outlines that stop a Player and that a path goes round."""

from collections.abc import Collection, Hashable, Iterator
from itertools import compress, product, repeat
from operator import is_, ne
from typing import Any

import numpy as np
from panda3d.core import (
    BoundingVolume,
    CollisionBox,
    CollisionCapsule,
    CollisionPolygon,
    CollisionSphere,
    NodePath,
    PandaNode,
    TransformState,
)
from ursina import camera, scene

from scene3d.level import Region
from scene3d.scene.blockers import Blocker, Blockers, Ground, Points, outline
from scene3d.scene.scene import Scene

STEP_HEIGHT, HEAD_HEIGHT = 0.15, 1.1  # of the eye's height: a body walks over what is lower, and under what is higher

_UNIT_SPHERE = np.array(
    [
        (np.cos(up) * np.cos(around), np.sin(up), np.cos(up) * np.sin(around))
        for up, around in product(np.radians([-90, -45, 0, 45, 90]), np.radians(np.arange(0, 360, 30)))
    ]
)


class _Solid:
    """One collider, where it was last seen."""

    def __init__(self, entity: Any, holder: NodePath) -> None:
        self.entity, self.holder = entity, holder
        self.transform: TransformState | None = None
        self.box = 0.0, 0.0, 0.0, 0.0  # low x, low z, high x, high z
        self._pieces: Points | None = None  # (pieces, points, 3) in its own space; each is convex
        self._outlines: dict[tuple[int, float, float], list[Blocker]] = {}

    @property
    def middle(self) -> tuple[float, float]:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2

    def move(self, transform: TransformState) -> None:
        if self.transform is not None and transform == self.transform:
            return
        self.transform, self._outlines = transform, {}
        bounds = self.holder.node().get_internal_bounds().make_copy()
        if bounds.is_empty() or bounds.is_infinite() or transform.is_invalid():
            self.box = np.inf, np.inf, -np.inf, -np.inf
            return
        bounds.xform(transform.get_mat())
        (low_x, _, low_z), (high_x, _, high_z) = bounds.get_min(), bounds.get_max()
        self.box = low_x, low_z, high_x, high_z

    def outlines(
        self, low: tuple[float, float], high: tuple[float, float], eye: float, floor: float
    ) -> Iterator[Blocker]:
        assert self.transform is not None
        if self._pieces is None:
            self._pieces = _pieces(self.holder)
        matrix = np.array(self.transform.get_mat(), float)
        pieces = self._pieces @ matrix[:3, :3] + matrix[3, :3] - (0, floor, 0)
        is_near = pieces.max(axis=1) >= (low[0], STEP_HEIGHT * eye, low[1])
        is_near &= pieces.min(axis=1) <= (high[0], HEAD_HEIGHT * eye, high[1])
        for index in np.flatnonzero(is_near.all(axis=1)).tolist():
            if (index, eye, floor) not in self._outlines:
                corners = outline(pieces[index], STEP_HEIGHT * eye, HEAD_HEIGHT * eye)
                self._outlines[index, eye, floor] = [Blocker(id(self.entity), corners)] if corners else []
            yield from self._outlines[index, eye, floor]


class SolidEntities(Blockers):
    """An Entity with `solid=False` is left out, and so is whatever a Player or the camera carries."""

    def __init__(self, world: NodePath, world_scene: Scene) -> None:
        self.carriers: list[NodePath] = []
        self._world, self._scene = world, world_scene
        self._entities: list[Any] = []
        self._states: list[object] = []  # each one's bounds, which Panda3D renews at any change, and its place
        self._solids: dict[int, _Solid] = {}  # by the id of the Entity

    def refresh(self) -> None:
        """There may be thousands, so `map` keeps Python's bytecode out of the loop over those that have not moved."""
        entities = list(filter(None, scene.collidables))
        if len(entities) != len(self._entities) or not all(map(is_, entities, self._entities)):
            states = dict(zip(map(id, self._entities), self._states, strict=True))
            self._entities, self._states = entities, list(map(states.get, map(id, entities)))
            self._solids = {key: self._solids[key] for key in self._solids.keys() & set(map(id, entities))}
        bounds = map(PandaNode.get_bounds, map(NodePath.node, entities))
        before, places = self._states, map(NodePath.get_transform, entities, repeat(self._world))
        self._states = list(zip(bounds, places, strict=True))
        for entity in compress(entities, map(ne, self._states, before)):
            solid = self._solids.pop(id(entity), None)
            if holder := getattr(entity.collider, "node_path", None):
                if not (solid and solid.holder is holder):
                    solid = _Solid(entity, holder)
                self._solids[id(entity)] = solid
                solid.move(holder.get_transform(self._world))

    def on_storey(self, ground: Ground) -> Blockers:
        return _OnAStorey(self, ground)

    def within(self, region: Region, ignored: Collection[Hashable] = (), ground: Ground | None = None) -> list[Blocker]:
        layout, eye = self._scene.layout, self._scene.theme.eye_height
        west, south = layout.from_grid(float(region.bottom), float(region.left))
        east, north = layout.from_grid(float(region.top), float(region.right))
        return [
            blocker
            for owner, solid in self._solids.items()
            if owner not in ignored
            if solid.box[0] <= east and solid.box[2] >= west and solid.box[1] <= north and solid.box[3] >= south
            if getattr(solid.entity, "solid", None) in (None, True) and self._is_in_play(solid.holder)
            for blocker in solid.outlines(
                (west, south), (east, north), eye, (ground or self._scene.ground)(*solid.middle)
            )
        ]

    def _is_in_play(self, holder: NodePath) -> bool:
        """Whether it is in the scene, enabled (ursina disables an Entity by stashing it), and not carried."""
        if not (holder and scene.is_ancestor_of(holder) and holder.get_stashed_ancestor().is_empty()):
            return False
        return not any(carrier and carrier.is_ancestor_of(holder) for carrier in (camera, *self.carriers))


class _OnAStorey(Blockers):
    def __init__(self, entities: SolidEntities, ground: Ground) -> None:
        self._entities, self._ground = entities, ground

    def refresh(self) -> None:
        self._entities.refresh()

    def within(self, region: Region, ignored: Collection[Hashable] = ()) -> list[Blocker]:
        return self._entities.within(region, ignored, self._ground)


def _pieces(holder: NodePath) -> Points:
    """(pieces, points, 3): the points of each of a collider's solids."""
    pieces = [_points(solid) for solid in holder.node().solids]
    most = max(map(len, pieces))
    return np.array([np.resize(piece, (most, 3)) for piece in pieces])  # filled out with its own points again


def _points(solid: Any) -> Points:
    if isinstance(solid, CollisionSphere):
        return _UNIT_SPHERE * solid.radius + tuple(solid.center)
    if isinstance(solid, CollisionCapsule):
        return np.concatenate([_UNIT_SPHERE * solid.radius + tuple(end) for end in (solid.point_a, solid.point_b)])
    if isinstance(solid, CollisionPolygon) and solid.is_valid():
        return np.array([tuple(point) for point in solid.points])
    box: BoundingVolume = solid if isinstance(solid, CollisionBox) else solid.get_bounds()
    if box is not solid and (box.is_empty() or box.is_infinite()):
        return np.full((1, 3), np.nan)
    return np.array(list(product(*zip(box.get_min(), box.get_max(), strict=True))))
