"""The whole level from above, to orbit and zoom."""

from panda3d.core import Point2, Point3
from ursina import application, camera, held_keys, mouse

from scene3d.game import gamepad
from scene3d.game.hud import cards
from scene3d.game.hud.screen import Screen
from scene3d.game.modes.mode import Mode, aim_camera
from scene3d.game.player import Player
from scene3d.render.viewpoints import OVERVIEW_PITCH, Points, outline_up_to, overview

ORBIT_SPEED = 80.0  # degrees a second
DRAG = 220.0  # degrees for a drag as long as the window is high
LOWEST_PITCH, HIGHEST_PITCH = 20.0, 89.0
FARTHEST_ZOOM = 0.6
WHEEL_ZOOM = 1.25  # for each click
KEY_ZOOM = 3.0  # for each second
CLOSEST = 6  # cells across the view
STOREY_KEYS = {"e": 1, "page up": 1, "enter": 1, "q": -1, "page down": -1, "space": -1}  # the last are a gamepad's


class Overview(Mode):
    def __init__(self, player: Player) -> None:
        self.player, self.world = player, player.world
        self.storey = player.body.scene.number  # those above it are cut away
        stepping = (("Q E", "down and up"),) if len(self.world.storeys) > 1 else ()
        self.keys = ("Drag Arrows", "orbit"), ("Wheel W S", "zoom"), *stepping, ("Tab", "back")
        self._cached_outline: tuple[tuple[object, ...], Points] | None = None
        self.heading, self.pitch, self.zoom = overview(self._outline, camera.aspect_ratio).heading, OVERVIEW_PITCH, 1.0
        self._dragged_from: tuple[float, float] | None = None
        self.world.stage.daylight = True

    def update(self, seconds: float) -> None:
        right = max(held_keys["right arrow"], held_keys["d"]) - max(held_keys["left arrow"], held_keys["a"])
        up = held_keys["up arrow"] - held_keys["down arrow"]
        stick_right, stick_up = gamepad.stick("right")
        self._orbit(-(right + stick_right) * ORBIT_SPEED * seconds, (up + stick_up) * ORBIT_SPEED * seconds)
        closer = held_keys["w"] - held_keys["s"] + gamepad.stick("left")[1]
        self._zoom(KEY_ZOOM ** (closer * min(seconds, 1)))
        if not (held_keys["left mouse"] or held_keys["right mouse"]):
            self._dragged_from = None  # a later drag may be one in the pause menu
        if self._dragged_from:
            (x, y), self._dragged_from = self._dragged_from, (mouse.x, mouse.y)
            self._orbit((self._dragged_from[0] - x) * DRAG, (y - self._dragged_from[1]) * DRAG)

        self.player.advance(0)  # it follows a change of theme
        self.storey = min(self.storey, len(self.world.storeys) - 1)
        self.world.stack.top, self.world.stack.leaves_out_rock = self.storey, True
        player = self.player.body.x, self.world.scene.storeys.floor_of(self.storey), self.player.body.z
        aim_camera(
            self.world, overview(self._outline, camera.aspect_ratio, self.heading, self.pitch, self.zoom, player)
        )

    def draw(self, screen: Screen) -> None:
        body, storeys = self.player.body, self.world.scene.storeys
        goal_x, _, goal_z = self.world.layout.to_world(storeys.goal[1:])
        pins = ("Goal", storeys.goal[0], goal_x, goal_z), ("You", body.scene.number, body.x, body.z)
        for label, storey, x, z in pins:
            if storey != self.storey:
                continue
            y = storeys.floor_of(storey) + self.world.theme.eye_height
            point = application.base.cam.get_relative_point(self.world, Point3(x, y, z))
            if camera.perspective_lens.project(point, seen := Point2()):
                pin = screen.card(label, cards.pin, label)
                pin.put((1 + seen.x) / 2 * screen.width, (1 - seen.y) / 2 * screen.height, (0.5, 1))
        if len(storeys) > 1:
            screen.dock("storey", (0, 0), cards.storey, self.storey, len(storeys))
        screen.dock("keys", (0.5, 1), cards.key_bar, self.keys)

    def press(self, key: str) -> None:
        if key in ("left mouse down", "right mouse down"):
            self._dragged_from = mouse.x, mouse.y
        elif key in ("scroll up", "scroll down"):
            self._zoom(WHEEL_ZOOM if key == "scroll up" else 1 / WHEEL_ZOOM)
        elif key in STOREY_KEYS:
            self.storey = min(max(self.storey + STOREY_KEYS[key], 0), len(self.world.storeys) - 1)
        elif key == "tab":
            self.finished = True

    def leave(self) -> None:
        self.world.stage.daylight = False
        self.world.stack.show_all()

    @property
    def _outline(self) -> Points:
        shown = self.world.level, self.world.theme, self.storey
        if self._cached_outline is None or self._cached_outline[0] != shown:
            self._cached_outline = shown, outline_up_to(self.world.scene.storeys, self.storey)
        return self._cached_outline[1]

    def _orbit(self, around: float, up: float) -> None:
        self.heading += around
        self.pitch = min(max(self.pitch + up, LOWEST_PITCH), HIGHEST_PITCH)

    def _zoom(self, factor: float) -> None:
        closest_zoom = max(2.0, max(self.world.level.region.shape) / CLOSEST)
        self.zoom = min(max(self.zoom * factor, FARTHEST_ZOOM), closest_zoom)
