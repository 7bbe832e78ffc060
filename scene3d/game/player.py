"""The Player: an ursina Entity that puts keys and the mouse into a body, and the body's eye into the camera."""

import time
from typing import Any

from ursina import Entity, Vec3, application, camera, scene

from scene3d.arguments import check_number, check_switch, shown
from scene3d.errors import Scene3DError
from scene3d.game import gamepad, task_order
from scene3d.game.inventory import InventoryMethods
from scene3d.game.options import FOV, check_fov, check_mouse_speed
from scene3d.game.player_camera import SavedCamera, look_from
from scene3d.game.pointer import Pointer
from scene3d.game.sound import Footsteps
from scene3d.game.storey import check_alive
from scene3d.game.world import World
from scene3d.render.ball import RollingBall
from scene3d.scene.autopilot import Autopilot
from scene3d.scene.body import Controls
from scene3d.scene.kinds import body_type

DEGREES_PER_PIXEL = 0.12
FASTEST = 50  # cells a second


class Player(InventoryMethods, Entity):
    """Stands at the start of `world`, with its feet on the floor, and drives ursina's camera.

    `kind` is "walker" or "ball". `jumps=False` leaves Space to the program. Setting `position` or `rotation_y`
    moves or turns it. `fov` is in degrees from left to right, and is `camera.fov`.
    """

    def __init__(
        self,
        world: World,
        kind: str = "walker",
        *,
        autopilot: bool = False,
        mouse_speed: float = 1.0,
        invert_look: bool = False,
        fov: float = FOV,
        footsteps: bool = True,
        jumps: bool = True,
        **entity_keywords: Any,
    ) -> None:
        if not isinstance(world, World):
            raise Scene3DError(f"a Player needs a World, not {type(world).__name__}; World(level) makes one")
        check_alive(world)
        check_mouse_speed(mouse_speed)
        check_fov(fov)
        autopilot, invert_look = check_switch(autopilot, "autopilot"), check_switch(invert_look, "invert_look")
        self.jumps = check_switch(jumps, "jumps")
        self.body = body_type(kind)(world.scene)
        self.world, self._kind = world, kind
        self.on_locked = None
        self.body.interactor.on_locked = self._at_locked_door
        self.pointer = Pointer()
        self.autopilot = autopilot
        self.mouse_speed, self.invert_look = mouse_speed, invert_look
        self.footsteps, self._footsteps = check_switch(footsteps, "footsteps"), Footsteps(world.sounds)
        gamepad.watch_for_gamepads()
        self._pilot = Autopilot(self.body)
        self._ball: RollingBall | None = None
        others = self._others()  # if there are any, the camera is theirs by now
        self._saved_camera: SavedCamera = others[-1]._saved_camera if others else SavedCamera()
        super().__init__(shader=None)  # ursina feeds its default one in every frame
        camera.fov = fov
        world.destination.target = self
        world.solid_entities.carriers.append(self)
        self._make_ball()
        self._sync_entity()
        for name, value in entity_keywords.items():
            setattr(self, name, value)
        application.base.taskMgr.add(self._after_entities, "scene3d player", sort=task_order.PLAYER)

    @property
    def storey(self) -> int:
        """The number of the one that it is on. On stairs it changes halfway."""
        if self.get_pos() != self._synced_pos:
            return self.world.storey_at(self.world_position)
        return self.body.scene.number

    @property
    def kind(self) -> str:
        return self._kind

    @kind.setter
    def kind(self, kind: str) -> None:
        if kind != self._kind:
            raise Scene3DError(f"a Player's kind cannot change; destroy it and make a Player(world, {shown(kind)})")

    @property
    def fov(self) -> float:
        return float(camera.fov)

    @fov.setter
    def fov(self, fov: float) -> None:
        check_fov(fov)
        camera.fov = fov

    @property
    def mouse_speed(self) -> float:
        return self._mouse_speed

    @mouse_speed.setter
    def mouse_speed(self, speed: float) -> None:
        check_mouse_speed(speed)
        self._mouse_speed = speed

    @property
    def speed(self) -> float:
        """Its walking speed, in the World's units a second. It grows and shrinks with a new theme's cells."""
        return self.body.speed * self.body.cell_size

    @speed.setter
    def speed(self, speed: float) -> None:
        self.body.speed = check_number(speed, "speed", 0, FASTEST * self.body.cell_size) / self.body.cell_size

    @property
    def rotation(self) -> Vec3:
        """Its x is how far it looks down. The Entity itself stays upright, so that `forward` runs along the floor."""
        _, y, z = Entity.rotation.fget(self)
        return Vec3(self.body.pitch, y, z)

    @rotation.setter
    def rotation(self, rotation: Any) -> None:
        Entity.rotation.fset(self, rotation)
        self.body.look(0, Entity.rotation.fget(self).x - self.body.pitch)
        self.set_p(0)

    def jump(self) -> None:
        """As Space does. It needs ground under its feet."""
        check_alive(self.world)
        self._sync_body()
        self.body.footing.jump()
        self._sync_entity()

    def update(self) -> None:
        self.pointer.check_focus()
        self.advance(time.dt)  # type: ignore[attr-defined]

    def advance(self, seconds: float) -> None:
        if not self._has_world():
            return
        self._sync_body()
        self._look(*(pixels * DEGREES_PER_PIXEL for pixels in self.pointer.movement()))
        if not (self.autopilot or self.ignore_input):
            self._look(*gamepad.look(seconds))
        start = self.body.x, self.body.z
        path = self.body.advance(self._pilot.steer if self.autopilot else self._controls, seconds)
        if self.footsteps and self.kind == "walker" and self.body.footing.is_on_the_ground:
            self._footsteps.follow([start, *path], self.body.cell_size)
        self._sync_entity()
        synced_at = self._synced_pos
        for storey, points in self.body.trail:  # last, as a callback may move or destroy anything
            if self and self.get_pos() == synced_at:
                self.world.triggers.advance(self, points, storey)
        self.world.scene.run_callbacks()

    def input(self, key: str) -> None:
        if key in ("escape", "gamepad start", "left mouse down"):
            self.pointer.captured = key == "left mouse down"
        elif gamepad.KEYS.get(key, key) == "space" and self.jumps and not self.autopilot and self._has_world():
            self.jump()

    def _look(self, right: float, down: float) -> None:
        self.body.look(right * self.mouse_speed, (-down if self.invert_look else down) * self.mouse_speed)

    def _has_world(self) -> bool:
        world = self.world
        return not world.is_empty() and world.enabled and not world.get_net_transform().is_singular()

    def _after_entities(self, task: Any) -> int:
        """What callbacks and later Entities did in this frame shows in this frame."""
        if self.is_empty():
            return task.done
        if self.enabled and not self.ignore and self._has_world():
            self.pointer.follow_pause(application.paused and not self.ignore_paused)
            self._sync_body()
            self._sync_entity()
        return task.cont

    def _sync_body(self) -> None:
        """Take in what the program has done to the World and to this Entity since the last frame."""
        body, world = self.body, self.world
        if self._ball and self._ball.theme is not world.theme:
            self._make_ball()
        if self.get_pos() != self._synced_pos:
            x, y, z = self.get_pos(world)
            body.enter(body.scene.storeys.scene_at(x, y, z))
            body.teleport(x, z)
            world.triggers.reset(self)
        if self.get_hpr() != self._synced_hpr:
            body.heading = -self.get_h(world)

    def on_enable(self) -> None:
        self.pointer.captured = not self.autopilot

    def on_disable(self) -> None:
        if not any(other.enabled and not other.autopilot for other in self._others()):
            self.pointer.captured = False

    def on_destroy(self) -> None:
        if self.is_empty():  # ursina 8 destroys an Entity as often as it is asked
            return
        self.on_disable()
        if not self._others():
            self._saved_camera.restore()
        if self._ball:
            self._ball.node.remove_node()
        self.body.scene.bodies.discard(self.body)
        self.world.solid_entities.carriers.remove(self)
        if self.world.destination.target is self:
            self.world.destination.target = None

    def _others(self) -> list["Player"]:
        """A program may make its next Player before it destroys the last. They share the camera and the mouse."""
        return [each for each in scene.entities if isinstance(each, Player) and each is not self and each]

    def _controls(self) -> Controls:
        return Controls() if self.ignore_input else gamepad.held_controls()

    def _make_ball(self) -> None:
        if self._ball:
            self._ball.node.remove_node()
        if self.kind == "ball":
            self._ball = RollingBall(self.world.stack, self.body)

    def _sync_entity(self) -> None:
        """Puts this Entity, its ball and the camera where the body is."""
        body = self.body
        self.set_pos_hpr(self.world, body.x, body.y, body.z, -body.heading, 0, 0)
        self._synced_pos, self._synced_hpr = self.get_pos(), self.get_hpr()
        if self._ball:
            self._ball.roll()
        look_from(self.world, body.eye(), body.y)
