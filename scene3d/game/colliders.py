"""What ursina's `raycast`, `boxcast`, `intersects` and mouse meet of a World.

A level may have a hundred million cells, so no boxes are kept. Just before ursina tests a ray or a shape, each World
makes the few that it could hit. ursina has no hook for that, so its traversers and `Entity.intersects` are wrapped.
"""

import sys
from collections.abc import Iterator
from functools import cache, wraps
from importlib import import_module
from math import inf
from typing import Any
from weakref import WeakSet

import numpy as np
from panda3d.core import CollisionBox, CollisionNode, NodePath, Point3
from ursina import Entity, mouse, scene

from scene3d.scene.scene import Scene
from scene3d.scene.solids import Boxes
from scene3d.scene.stacked_solids import StackedSolids

LARGEST_SHAPE = 64  # cells from an Entity within which its collider is tested; a boxcast's is thousands long by default


class Colliders:
    """ursina takes a collision node's parent for the Entity that was hit, so the node hangs from the World itself."""

    def __init__(self, world: NodePath, world_scene: Scene) -> None:
        self._world, self._scene, self._solids = world, world_scene, StackedSolids(world_scene.storeys)
        self._node = CollisionNode("level")
        self._node.set_from_collide_mask(0)
        world.attach_new_node(self._node)
        _hook_ursina()
        _all.add(self)

    def is_under(self, target: NodePath) -> bool:
        """Whether a test against `target` and its children includes this World."""
        world = self._world
        if world.is_empty() or world not in scene.collidables or world.get_net_transform().is_singular():
            self._node.clear_solids()
            return False
        return bool(target.is_ancestor_of(world))

    def prepare_for_ray(self, holder: NodePath, reach: float) -> None:
        """`holder` has a CollisionRay, and `reach` is in the scene's units."""
        ray = holder.node().get_solid(0)
        origin, direction = (
            self._world.get_relative_point(holder, ray.origin),
            self._world.get_relative_vector(holder, ray.direction),
        )
        if direction.normalize() and not origin.is_nan():
            reach /= scene.get_relative_vector(self._world, direction).length()
            self._set_boxes(
                self._solids.along(tuple(origin), tuple(direction), reach + 0.01 * self._scene.theme.cell_size)
            )

    def prepare_for_shape(self, entity: Entity) -> None:
        bounds = entity.collider.node_path.node().get_bounds().make_copy()
        if bounds.is_empty() or bounds.is_infinite():
            return
        bounds.xform(entity.collider.node_path.get_mat(self._world))
        centre, most = np.array(entity.get_pos(self._world)), LARGEST_SHAPE * self._scene.theme.cell_size
        low, high = np.clip([bounds.get_min(), bounds.get_max()], centre - most, centre + most).tolist()
        self._set_boxes(self._solids.within(low, high))

    def _set_boxes(self, boxes: Boxes) -> None:
        self._node.clear_solids()
        for low, high in boxes.tolist():
            self._node.add_solid(CollisionBox(Point3(*low), Point3(*high)))


_all: WeakSet[Colliders] = WeakSet()


def _under(target: NodePath) -> Iterator[Colliders]:
    return (colliders for colliders in list(_all) if colliders.is_under(target))


class _RayTraverser:
    """Stands in for a CollisionTraverser of one ray."""

    def __init__(self, traverser: Any) -> None:
        self._traverser = traverser

    def __getattr__(self, name: str) -> Any:
        return getattr(self._traverser, name)

    def traverse(self, target: NodePath) -> None:
        # raycast applies its distance afterwards. Without it, a short ray would be followed across a whole open level.
        reach = sys._getframe(1).f_locals.get("distance", inf)
        for colliders in _under(target):
            colliders.prepare_for_ray(self._traverser.get_collider(0), reach)
        self._traverser.traverse(target)


@cache
def _hook_ursina() -> None:
    for owner in import_module("ursina.raycast")._raycaster, mouse:
        owner._picker = _RayTraverser(owner._picker)
    plain_intersects = Entity.intersects

    @wraps(plain_intersects)
    def intersects(entity: Entity, *arguments: Any, **keywords: Any) -> Any:
        for colliders in _under(scene) if entity.collider else ():
            colliders.prepare_for_shape(entity)
        return plain_intersects(entity, *arguments, **keywords)

    Entity.intersects = intersects
