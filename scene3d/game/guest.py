"""Keeps ursina's own FirstPersonController in the level.

It feels its way with a few short rays and never looks up. So by itself it walks off an open edge, jumps onto walls and
through ceilings, and in a long frame passes anything. After each frame it is put back where a body could have gone.
"""

import time
from math import dist
from typing import Any

from panda3d.core import NodePath, Vec3
from ursina import application, camera, raycast, scene

from scene3d.level import Tile
from scene3d.scene.follower import Follower
from scene3d.scene.scene import Scene

HEADROOM = 0.3  # of the controller's units, from its eye to the ceiling; more than the camera's near plane
FOOTING = 0.5  # of its units: it is taken in once its feet are this near the floor
FEELER = 0.55  # of its units: a little more than the rays with which it feels for walls
LEAP = 1.5  # of its jump's height, in one frame; it may have jumped from a step that it has since left
SINKING = 3.0  # of its units a second, down a pit whose edge its ray has found
TRAITS = "camera_pivot", "speed", "height", "jump_height", "gravity"  # by which a copy of its class is known too


class Guest:
    def __init__(self, world: NodePath, state: Scene) -> None:
        self._world, self._storeys = world, state.storeys
        self._lift = 0.0  # above the ground, after the last frame
        self._held: tuple[Any, Follower] | None = None
        self._last = Vec3()

    def hold(self) -> None:
        controller = _controller()
        if self._held and (self._held[0] is not controller or self._was_teleported(controller)):
            self._held = None
        if controller is None:
            return
        x, y, z = controller.get_pos(self._world)
        unit = abs(controller.get_sy(self._world))
        if self._held is None:
            storey = self._storeys.scene_at(x, y, z)
            if abs(y - storey.ground(x, z)) >= FOOTING * unit or not _is_on_ground(storey, x, z):
                return
            self._last = controller.get_pos()
            self._held, self._lift = (controller, self._body_for(controller, storey, x, z)), y - storey.ground(x, z)
        body = self._held[1]
        if not _is_on_ground(body.scene, x, z, body.size.radius) and self._has_other_ground(controller, body, x, z):
            self._held = None  # the program has ground of its own beyond the level
            return
        ground_before = body.ground
        body.follow(*self._step_on_stairs(controller, body) or (x, z))
        lift = y - body.ground
        if body.ground != ground_before and not self._lift and y <= max(ground_before, body.ground) + 1e-4 * unit:
            lift, controller.grounded, controller.air_time = 0.0, True, 0  # on stairs, it keeps its feet on them
        if body.footing.is_falling and lift >= self._lift - 1e-4 * unit:  # it has stepped up onto the edge
            lift = self._lift - SINKING * unit * getattr(time, "dt", 0.0)
        if (body.scene.theme.of_role("ceiling") or body.scene.level.links.above) and not body.footing.is_falling:
            lift = min(lift, max(body.scene.theme.wall_height - (controller.height + HEADROOM) * unit, 0))
        self._lift = body.footing.allowed(lift if abs(lift) > 1e-4 * unit else 0.0)
        position = body.x, body.ground + self._lift, body.z
        if lift < self._lift or dist(position, controller.get_pos(self._world)) > 1e-4 * unit:
            controller.set_pos(self._world, *position)
        self._last = controller.get_pos()
        body.scene.run_callbacks()

    def _step_on_stairs(self, controller: Any, body: Follower) -> tuple[float, float] | None:
        """Where it meant to go. Its rays take steep steps, and the edge of a low ceiling, for a wall."""
        direction, parent = getattr(controller, "direction", None), controller.get_parent()
        if len(self._storeys) == 1 or not direction or controller.ignore or application.paused:
            return None
        felt = self._world.get_relative_point(parent, self._last + direction * FEELER)
        if not (body.scene.terrain.stairway_at(body.x, body.z) or body.scene.terrain.stairway_at(felt.x, felt.z)):
            return None
        knee = controller.world_position + Vec3(0, FOOTING, 0)
        if raycast(knee, direction, FEELER, ignore=[self._world, *getattr(controller, "ignore_list", [])]).hit:
            return None  # one of the program's own Entities is in its way
        stride = direction * controller.speed * getattr(time, "dt", 0.0)
        x, _, z = self._world.get_relative_point(parent, self._last + stride)
        return x, z

    def _body_for(self, controller: Any, storey: Scene, x: float, z: float) -> Follower:
        """It opens doors and picks things up, as a Player does."""
        body = Follower(storey)
        body.enter(storey)
        body.jump_to(x, z)
        if not hasattr(controller, "keys"):
            controller.keys = set()
        if isinstance(controller.keys, set):
            body.visitor.keys = controller.keys
        body.visitor.on_pick_up = lambda thing: getattr(controller, "on_pick_up", id)(thing)
        return body

    def _was_teleported(self, controller: Any) -> bool:
        """Whether it has moved farther than it can walk or jump in a frame, or the level has changed under it."""
        assert self._held is not None
        (x, y, z), (last_x, last_y, last_z), body = controller.get_pos(), self._last, self._held[1]
        stride = 1.05 * abs(controller.speed) * getattr(time, "dt", 0.0) + 1e-3
        was_at = self._world.get_relative_point(controller.get_parent(), self._last)
        has_moved_on = dist((was_at.x, was_at.z), (body.x, body.z)) > 0.5 * body.cell_size
        has_moved_on |= len(self._storeys) > 1 and abs(was_at.y - body.ground - self._lift) > 0.5 * body.cell_size
        if (
            len(self._storeys) > 1 and not self._lift and getattr(controller, "grounded", False)
        ):  # it has not begun to fall
            has_moved_on |= was_at.y - controller.get_y(self._world) > self._storeys.theme.storey_height / 2 + stride
        return has_moved_on or dist((x, z), (last_x, last_z)) > stride or y - last_y > LEAP * controller.jump_height

    def _has_other_ground(self, controller: Any, body: Follower, x: float, z: float) -> bool:
        """Just ahead of it, where the level has none."""
        ahead = Vec3(x - body.x, 0, z - body.z).normalized() * 2 * body.size.radius
        spot = Vec3(x, controller.get_y(self._world), z) + ahead
        if _is_on_ground(body.scene, spot.x, spot.z):
            return False
        above = scene.get_relative_point(self._world, spot) + Vec3(0, controller.height, 0)
        return bool(raycast(above, (0, -1, 0), ignore=[controller, self._world]).hit)


def _is_on_ground(storey: Scene, x: float, z: float, margin: float = 0.0) -> bool:
    corners = {storey.layout.to_cell(x + a, z + b) for a in (-margin, margin) for b in (-margin, margin)}
    return all(storey.level.tile(cell) != Tile.EMPTY for cell in corners)


def _controller() -> Any:
    """The one that has the camera, unless it flies."""
    holder = getattr(camera.parent, "parent", None)
    is_controller = all(hasattr(holder, name) for name in TRAITS) and holder.camera_pivot is camera.parent  # type: ignore[union-attr]
    return holder if is_controller and holder and holder.enabled and holder.gravity else None
