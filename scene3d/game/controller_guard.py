"""Keeps ursina's own FirstPersonController in the level.

It feels its way with a few short rays and never looks up. So by itself it walks off an open edge, jumps onto walls and
through ceilings, and in a long frame passes anything. After each frame it is put back where a body could have gone.
"""

import time
from math import dist
from typing import Any, NamedTuple

from panda3d.core import NodePath, Vec3
from ursina import application, camera, raycast, scene

from scene3d.level import Thing, Tile
from scene3d.scene.follower import Follower
from scene3d.scene.scene import Scene

HEADROOM = 0.3  # of the controller's units, from its eye to the ceiling; more than the camera's near plane
NEAR_GROUND = 0.5  # of its units: it is guarded once its feet are this near the floor
PROBE_LENGTH = 0.55  # of its units: a little more than the rays with which it feels for walls
HIGHEST_RISE = 1.5  # of its jump's height, in one frame; it may have jumped from a step that it has since left
SINK_SPEED = 3.0  # of its units a second, down a pit whose edge its ray has found
CONTROLLER_ATTRIBUTES = "camera_pivot", "speed", "height", "jump_height", "gravity"  # a copy of the class has them too
LONGEST_STRIDE = 1.05  # of what it can walk in a frame; any more is a teleport
STRIDE_SLACK = 1e-3  # of its units, for rounding
DISPLACED = 0.5  # cells between it and its body, from which the World has moved or changed under it
EPSILON = 1e-4  # of its units


class _Held(NamedTuple):
    controller: Any
    body: Follower  # which stands in for it in the scene


class ControllerGuard:
    def __init__(self, world: NodePath, world_scene: Scene) -> None:
        self._world, self._storeys = world, world_scene.storeys
        self._lift = 0.0  # above the ground, after the last frame
        self._held: _Held | None = None
        self._last_position = Vec3()  # the controller's, after the last frame

    def correct(self) -> None:
        controller = _controller()
        if self._held and (self._held.controller is not controller or self._was_teleported(controller)):
            self._held = None
        if controller is None:
            return
        x, y, z = controller.get_pos(self._world)
        unit = abs(controller.get_sy(self._world))
        if self._held is None:
            storey = self._storeys.scene_at(x, y, z)
            if abs(y - storey.ground(x, z)) >= NEAR_GROUND * unit or not _is_on_ground(storey, x, z):
                return
            self._last_position = controller.get_pos()
            self._held = _Held(controller, self._body_for(controller, storey, x, z))
            self._lift = y - storey.ground(x, z)
        body = self._held.body
        if not _is_on_ground(body.scene, x, z, body.size.radius) and self._has_other_ground(controller, body, x, z):
            self._held = None  # the program has ground of its own beyond the level
            return
        ground_before = body.ground
        target = self._step_on_stairs(controller, body) or (x, z)
        body.follow(*target)
        lift = y - body.ground
        is_on_stairs = body.ground != ground_before
        if is_on_stairs and not self._lift and y <= max(ground_before, body.ground) + EPSILON * unit:
            lift = 0.0  # it keeps its feet on the steps
            controller.grounded, controller.air_time = True, 0
        lift = self._limited_lift(lift, controller, body, unit)
        self._lift = body.footing.settle(lift if abs(lift) > EPSILON * unit else 0.0)
        position = body.x, body.ground + self._lift, body.z
        if lift < self._lift or dist(position, controller.get_pos(self._world)) > EPSILON * unit:
            controller.set_pos(self._world, *position)
        self._last_position = controller.get_pos()
        body.scene.run_callbacks()

    def _limited_lift(self, lift: float, controller: Any, body: Follower, unit: float) -> float:
        """Its height above the ground, kept under the ceiling, and sinking once it is in a pit."""
        theme = body.scene.theme
        if body.footing.is_falling:
            if lift >= self._lift - EPSILON * unit:  # it has stepped up onto the pit's edge
                return self._lift - SINK_SPEED * unit * _frame_time()
        elif theme.of_role("ceiling") or body.scene.level.links.above:
            return min(lift, max(theme.wall_height - (controller.height + HEADROOM) * unit, 0))
        return lift

    def _step_on_stairs(self, controller: Any, body: Follower) -> tuple[float, float] | None:
        """Where it meant to go. Its rays take steep steps, and the edge of a low ceiling, for a wall."""
        direction, parent = getattr(controller, "direction", None), controller.get_parent()
        if len(self._storeys) == 1 or not direction or controller.ignore or application.paused:
            return None
        probed = self._world.get_relative_point(parent, self._last_position + direction * PROBE_LENGTH)
        if not (body.scene.terrain.stairway_at(body.x, body.z) or body.scene.terrain.stairway_at(probed.x, probed.z)):
            return None
        knee = controller.world_position + Vec3(0, NEAR_GROUND, 0)
        if raycast(knee, direction, PROBE_LENGTH, ignore=[self._world, *getattr(controller, "ignore_list", [])]).hit:
            return None  # one of the program's own Entities is in its way
        stride = direction * controller.speed * _frame_time()
        x, _, z = self._world.get_relative_point(parent, self._last_position + stride)
        return x, z

    def _body_for(self, controller: Any, storey: Scene, x: float, z: float) -> Follower:
        """It opens doors and picks things up, as a Player does."""
        body = Follower(storey)
        body.enter(storey)  # a new body begins on the start's storey
        body.teleport(x, z)
        if not hasattr(controller, "keys"):
            controller.keys = set()
        if isinstance(controller.keys, set):
            body.interactor.keys = controller.keys

        def on_pick_up(thing: Thing) -> None:
            if hasattr(controller, "on_pick_up"):  # the program may set it at any time
                controller.on_pick_up(thing)

        body.interactor.on_pick_up = on_pick_up
        return body

    def _was_teleported(self, controller: Any) -> bool:
        """Whether it has moved farther than it can walk or jump in a frame, or the level has changed under it."""
        assert self._held is not None
        (x, y, z), (last_x, last_y, last_z), body = controller.get_pos(), self._last_position, self._held.body
        stride = LONGEST_STRIDE * abs(controller.speed) * _frame_time() + STRIDE_SLACK
        was_at = self._world.get_relative_point(controller.get_parent(), self._last_position)
        is_displaced = dist((was_at.x, was_at.z), (body.x, body.z)) > DISPLACED * body.cell_size
        is_displaced |= len(self._storeys) > 1 and abs(was_at.y - body.ground - self._lift) > DISPLACED * body.cell_size
        is_standing = not self._lift and getattr(controller, "grounded", False)
        if len(self._storeys) > 1 and is_standing:  # then a drop of half a storey is no fall
            is_displaced |= was_at.y - controller.get_y(self._world) > self._storeys.theme.storey_height / 2 + stride
        return (
            is_displaced
            or dist((x, z), (last_x, last_z)) > stride
            or y - last_y > HIGHEST_RISE * controller.jump_height
        )

    def _has_other_ground(self, controller: Any, body: Follower, x: float, z: float) -> bool:
        """Whether the program has put ground just ahead of it, where the level has none."""
        ahead = Vec3(x - body.x, 0, z - body.z).normalized() * 2 * body.size.radius
        spot = Vec3(x, controller.get_y(self._world), z) + ahead
        if _is_on_ground(body.scene, spot.x, spot.z):
            return False
        above = scene.get_relative_point(self._world, spot) + Vec3(0, controller.height, 0)
        return bool(raycast(above, (0, -1, 0), ignore=[controller, self._world]).hit)


def _frame_time() -> float:
    """ursina puts it into the `time` module."""
    return getattr(time, "dt", 0.0)


def _is_on_ground(storey: Scene, x: float, z: float, margin: float = 0.0) -> bool:
    corners = {storey.layout.to_cell(x + a, z + b) for a in (-margin, margin) for b in (-margin, margin)}
    return all(storey.level.tile(cell) != Tile.EMPTY for cell in corners)


def _controller() -> Any:
    """The controller that has the camera, unless it flies."""
    holder: Any = getattr(camera.parent, "parent", None)
    if not all(hasattr(holder, name) for name in CONTROLLER_ATTRIBUTES) or holder.camera_pivot is not camera.parent:
        return None
    return holder if holder and holder.enabled and holder.gravity else None
