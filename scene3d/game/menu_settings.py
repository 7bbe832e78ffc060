"""What the player can change while the game runs."""

from ursina import application

from scene3d.game.options import Options
from scene3d.game.player import Player
from scene3d.game.window import set_fullscreen


class Settings:
    """They begin as the options say. Each is kept by whatever it acts on, but for `fov`, which the modes read."""

    def __init__(self, player: Player, options: Options) -> None:
        self._player, self._sounds = player, player.world.sounds
        self.fov, self._sounds.volume = options.fov, options.volume

    @property
    def mouse_speed(self) -> float:
        return self._player.mouse_speed

    @mouse_speed.setter
    def mouse_speed(self, speed: float) -> None:
        self._player.mouse_speed = speed

    @property
    def invert_look(self) -> bool:
        return self._player.invert_look

    @invert_look.setter
    def invert_look(self, is_inverted: bool) -> None:
        self._player.invert_look = is_inverted

    @property
    def volume(self) -> float:
        return 0.0 if self._sounds.muted else self._sounds.volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self._sounds.volume, self._sounds.muted = volume, not volume
        self._sounds.play("coin")  # a sample of how loud that is

    @property
    def fullscreen(self) -> bool:
        return application.window_type == "onscreen" and bool(application.base.win.get_properties().fullscreen)

    @fullscreen.setter
    def fullscreen(self, fullscreen: bool) -> None:
        if application.window_type == "onscreen":
            set_fullscreen(application.base, fullscreen)
