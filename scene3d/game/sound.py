"""The sounds of a scene. tools/make_sounds.py writes them."""

from collections.abc import Sequence
from itertools import cycle, pairwise
from math import dist
from pathlib import Path
from weakref import WeakSet

from panda3d.core import Filename
from ursina import application

from scene3d.level import Thing
from scene3d.scene.blockers import Point
from scene3d.scene.doors import Door
from scene3d.scene.scene import Observer, Scene
from scene3d.themes.library import library_of

FOLDER = Path(__file__).with_name("sounds")
STRIDE = 1.05  # cells from one footstep to the next
STEPS = 1, 2, 3, 4, 1, 4, 3, 2, 3, 4  # left foot and right in turn, in no order that the ear picks up


class Sounds(Observer):
    def __init__(self, scene: Scene, muted: bool) -> None:
        self.muted, self._scene = muted, scene
        self.volume = 1.0
        self._open: WeakSet[Door] = WeakSet()
        scene.storeys.observers.add(self)

    def play(self, name: str) -> None:
        """With no sound device the engine hands out a silent sound, so this does nothing."""
        if not self.muted:
            sound = application.base.loader.load_sfx(Filename.from_os_specific(str(FOLDER / f"{name}.wav")))
            sound.set_volume(self.volume**2)  # the ear hears about half as much at a quarter of the amplitude
            sound.play()

    def on_arrival(self) -> None:
        self.play("arrival")

    def on_taken(self, thing: Thing) -> None:
        self.play(thing.name)

    def on_door(self, door: Door) -> None:
        if (door in self._open) != door.is_open:
            self._open ^= {door}
            self.play("swing" if library_of(self._scene.theme).door().leaves[0].swing else "slide")


class Footsteps:
    """They go by the ground that is covered, so running is quicker and pushing at a wall is silent."""

    def __init__(self, sounds: Sounds) -> None:
        self._sounds, self._steps = sounds, cycle(STEPS)
        self._left = STRIDE / 2  # cells to the next

    def follow(self, path: Sequence[Point], cell_size: float) -> None:
        """`path` is one frame's."""
        self._left -= sum(dist(*leg) for leg in pairwise(path)) / cell_size
        if self._left <= 0:
            self._left %= STRIDE
            self._sounds.play(f"step{next(self._steps)}")
