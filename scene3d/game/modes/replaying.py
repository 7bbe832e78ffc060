"""The replay in the window, with a teacher's controls."""

from ursina import camera

from scene3d.game.hud import cards
from scene3d.game.hud.screen import Screen
from scene3d.game.menu_settings import Settings
from scene3d.game.modes.mode import Mode, aim_camera, scaled_fov
from scene3d.game.options import Options
from scene3d.game.player import Player
from scene3d.render.building_replay import BuildingReplay
from scene3d.render.replay_clock import BuildingClock
from scene3d.render.viewpoints import Viewpoint

STEP_KEYS = {"left arrow": -1, "right arrow": 1}


class Replaying(Mode):
    keys = ("Space", "stop and go"), ("Left Right", "step"), ("Enter", "skip")

    def __init__(self, player: Player, options: Options, settings: Settings) -> None:
        self.player, self.world, self._settings = player, player.world, settings
        self.clock = BuildingClock(self.world.level, options.pace)
        self.replay = BuildingReplay(self.world.stack, self.clock, options.head, options.body)
        self.seconds, self.stopped = 0.0, False

    @property
    def step(self) -> int:
        return self.clock.step_at(self.seconds)

    def update(self, seconds: float) -> None:
        if not self.stopped:
            self.seconds += seconds
        self.finished = self.seconds >= self.clock.end
        self.player.advance(0)  # its ball follows a change of theme
        self.replay.show(self.seconds)
        eye, aspect = self.player.body.eye(), camera.aspect_ratio
        landing = Viewpoint(eye.position, eye.heading, eye.pitch, scaled_fov(self._settings.fov, 1 / aspect), None)
        aim_camera(self.world, self.replay.viewpoint(self.seconds, aspect, landing))

    def draw(self, screen: Screen) -> None:
        if not self.clock.flown(self.seconds):
            doing = "Stopped" if self.stopped else self.clock.doing(self.seconds)
            screen.dock("steps", (0, 0), cards.steps, doing, self.step, self.clock.total)
            screen.dock("keys", (0, 1), cards.key_list, self.keys)

    def press(self, key: str) -> None:
        if key == "space":
            self.stopped = not self.stopped
        elif key == "enter":  # to the flight, and pressed again, past it
            self.stopped = False
            self.seconds = self.clock.take_off if self.seconds < self.clock.take_off else self.clock.end
        elif steps := STEP_KEYS.get(key.removesuffix(" hold")):
            self.stopped, self.seconds = True, self.clock.time_of(self.step + steps)

    def leave(self) -> None:
        self.replay.close()
