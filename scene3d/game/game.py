"""The whole game: which mode is in charge, the keys that all modes share, and reloading."""

import gc
import time
from collections.abc import Callable
from functools import partial

from ursina import Entity, application, camera, destroy

from scene3d.errors import Scene3DError
from scene3d.game import gamepad
from scene3d.game.hud.menu import Button, Menu, Row, Slider, Switch
from scene3d.game.hud.notices import Notices
from scene3d.game.hud.screen import Screen
from scene3d.game.menu_settings import Settings
from scene3d.game.modes.mode import Mode
from scene3d.game.modes.overview import Overview
from scene3d.game.modes.replaying import Replaying
from scene3d.game.modes.walk import Walk
from scene3d.game.options import Options, map_files
from scene3d.game.player import Player
from scene3d.game.screenshot import save_screenshot
from scene3d.game.theme_cycle import ThemeCycle
from scene3d.game.watcher import Watcher
from scene3d.game.world import World
from scene3d.level import Building, Level
from scene3d.level.finishing import check_finishable
from scene3d.placement.arguments import check_level_or_building
from scene3d.themes import Theme

SHARED_KEYS = ("T", "next theme"), ("P", "screenshot")


class Game(Entity):
    """Needs an ursina app, in a window or offscreen. It runs with the app's frames; `step` does one."""

    def __init__(self, level: Level | Building, theme: Theme, options: Options | None = None) -> None:
        super().__init__(shader=None)
        self.options = options = options or Options()
        self._far_before = camera.clip_plane_far
        self.world = World(level, theme, collision=False, muted=options.mute, shader=None)
        self.world.stage.sky = "always"
        self.player = Player(
            self.world,
            options.player,
            autopilot=options.autopilot,
            mouse_speed=options.mouse_speed,
            invert_look=options.invert_look,
            fov=options.fov,
        )
        self.player.ignore = True  # the modes say when it moves
        self.screen, self.notices = Screen(application.base.win), Notices()
        self.themes = ThemeCycle(theme, options.named_theme)
        self.settings = Settings(self.player, options)
        self.running = True
        self.menu: Menu | None = None  # while the game is paused
        self._was_loading = True  # the next frame's time was spent loading, not playing
        self._begin()

    @property
    def paused(self) -> bool:
        return self.menu is not None

    def step(self) -> None:
        application.base.step()

    def quit(self) -> None:
        self.running = False

    def update(self) -> None:
        if self.player.pointer.check_focus() and not self.options.autopilot:
            self._pause(True)
        seconds = 0.0 if self._was_loading else time.dt  # type: ignore[attr-defined]
        self._was_loading = False
        self._try("theme", "The theme could not be reloaded, so the last good one stays", self._reload_theme)
        self._try("map", "The map could not be reloaded, so the last good one stays", self._reload_map)
        if gamepad.is_steering():
            self.screen.pad_labels = gamepad.LABELS
        if self.menu:
            self.menu.update(seconds)
        self.mode.update(0.0 if self.paused else seconds)
        if self.mode.finished:
            self._switch(self.walk)
        self._draw(seconds)

    def input(self, key: str) -> None:
        self.screen.pad_labels = gamepad.LABELS if key.startswith("gamepad") else {}
        key = "escape" if key == "gamepad b" and self.paused else gamepad.KEYS.get(key, key)
        arrived = self.mode is self.walk and self.walk.result is not None and not self.paused
        if key == "escape":
            self._pause(not self.paused)
        elif key == "q" and self.paused:
            self.quit()
        elif (key == "n" and (self.paused or arrived)) or (key == "enter" and arrived):
            self._go_to_next_level()
        elif key == "t":
            self._try("theme", "The theme could not be loaded", self._next_theme)
        elif key in ("p", "f12"):
            self._try("key", "The screenshot could not be saved", self._screenshot, lasting=False)
        elif self.menu:
            self.menu.press(key)
        elif key == "tab" and self.mode is self.walk:
            self._switch(Overview(self.player))
        else:
            self.mode.press(key)

    def on_destroy(self) -> None:
        self._end()
        self.screen.close()
        for part in self.player, self.world:
            if not part.is_empty():  # ursina 8 would destroy it a second time
                destroy(part)
        camera.clip_plane_far = self._far_before

    def _begin(self) -> None:
        level = self.world.level
        self._map_watcher = Watcher(map_files(level))
        if self.options.autopilot:
            _ = level.solution  # searched while loading, and not in the first frame of the walk
        self.walk = Walk(self.player, self.settings)
        self.mode: Mode = self.walk
        if self.options.replay and self.world.scene.level.history is not None:
            self.mode = Replaying(self.player, self.options, self.settings)
        self._pause(False)

    def _end(self) -> None:
        self._switch(self.walk)
        self.walk.leave()

    def _switch(self, mode: Mode) -> None:
        if self.mode is not self.walk:  # the walk waits while another mode is in charge
            self.mode.leave()
        self.mode = mode
        self._pause(self.paused)
        mode.update(0.0)

    def _pause(self, paused: bool) -> None:
        self.menu = (self.menu or self._new_menu()) if paused else None
        self.player.pointer.captured = self.mode is self.walk and not paused and not self.options.autopilot

    def _new_menu(self) -> Menu:
        go_on, settings = partial(self._pause, False), self.settings
        rows: list[Row] = [
            Button("Go on", "Esc", go_on),
            Slider("Mouse speed", settings, "mouse_speed", low=0.1, high=4, step=0.1, pattern="{:.1f}"),
            Slider("Field of view", settings, "fov", low=50, high=130, step=5, pattern="{:.0f}°"),
            Slider("Volume", settings, "volume", low=0, high=1, step=0.05, pattern="{:.0%}"),
            Switch("Invert look", settings, "invert_look"),
            Switch("Full screen", settings, "fullscreen"),
            Button("Next level", "N", self._go_to_next_level),
            Button("Quit", "Q", self.quit),
        ]
        return Menu(self.screen, rows, go_on)

    def _draw(self, seconds: float) -> None:
        self.screen.begin()
        if self.menu:
            command = self.options.command(self.world.level, "play", self.themes.chosen_name)
            self.menu.draw(self.mode.keys + SHARED_KEYS, command)
        else:
            self.mode.draw(self.screen)
        self.notices.draw(self.screen, seconds)
        self.screen.end()

    def _try(self, topic: str, failure: str, action: Callable[[], str | None], lasting: bool = True) -> None:
        """Bad input must not end a game. `action` returns what it did, or None if there was nothing to do."""
        try:
            done = action()
        except Scene3DError as error:
            self.notices.fail(topic, failure, str(error), lasting)
        else:
            if done is None:
                return
            self.notices.succeed(topic, done)
        self._was_loading = True

    def _go_to_next_level(self) -> None:
        self._try("key", "The next level could not be made", self._next_level, lasting=False)

    def _next_level(self) -> str:
        level = check_finishable(check_level_or_building(self.options.next_level(self.world.level)))
        self._end()
        self.world.level = level
        self._begin()
        gc.collect()  # a level and its rooms refer to each other, and Python does not count its large arrays
        return ""

    def _reload_map(self) -> str | None:
        if not self._map_watcher.saved():
            return None
        self.walk.change_level(check_finishable(check_level_or_building(self.options.reloaded_level(self.world.level))))
        return ". ".join(["Map reloaded", *self.player.body.scene.notes])

    def _next_theme(self) -> str:
        self.world.theme = self.themes.next()
        return self.world.theme.name

    def _reload_theme(self) -> str | None:
        if (theme := self.themes.reloaded()) is None:
            return None
        new_notes = [note for note in theme.notes if note not in self.world.theme.notes]
        self.world.theme = theme
        return ". ".join([f"Reloaded {theme.name}", *new_notes])

    def _screenshot(self) -> str:
        self.screen.root.hide()
        try:
            return f"Saved {save_screenshot(self.world.level.seed)}"
        finally:
            self.screen.root.show()
