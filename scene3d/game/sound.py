"""The sounds of a scene. tools/make_sounds.py writes them."""

from pathlib import Path
from weakref import WeakSet

from panda3d.core import Filename
from ursina import application

from scene3d.level import Thing
from scene3d.scene.doors import Door
from scene3d.scene.scene import Observer, Scene

FOLDER = Path(__file__).with_name("sounds")


class Sounds(Observer):
    def __init__(self, scene: Scene, muted: bool) -> None:
        self.muted, self._scene = muted, scene
        self._open: WeakSet[Door] = WeakSet()
        scene.observers.add(self)

    def play(self, name: str) -> None:
        """With no sound device the engine hands out a silent sound, so this does nothing."""
        if not self.muted:
            application.base.loader.load_sfx(Filename.from_os_specific(str(FOLDER / f"{name}.wav"))).play()

    def on_arrival(self) -> None:
        self.play("arrival")

    def on_taken(self, thing: Thing) -> None:
        self.play(thing.name)

    def on_door(self, door: Door) -> None:
        if (door in self._open) != door.is_open:
            self._open ^= {door}
            self.play("swing" if self._scene.theme.stock.door().leaves[0].swing else "slide")
