"""What the modes have in common."""

from abc import ABC, abstractmethod
from math import atan, degrees, radians, tan

from ursina import camera

from scene3d.game.hud.cards import Keys
from scene3d.game.hud.screen import Screen
from scene3d.game.world import World
from scene3d.render.viewpoints import Viewpoint, clip_range


class Mode(ABC):
    keys: Keys = ()  # for the pause menu
    finished = False  # it hands over to walking

    @abstractmethod
    def update(self, seconds: float) -> None:
        """Called in every frame; with 0 while the game is paused."""

    @abstractmethod
    def draw(self, screen: Screen) -> None: ...

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def leave(self) -> None: ...


def aim_camera(world: World, viewpoint: Viewpoint) -> None:
    camera.set_pos_hpr(world, *viewpoint.position, -viewpoint.heading, -viewpoint.pitch, 0)
    camera.fov = scaled_fov(viewpoint.fov, camera.aspect_ratio)
    camera.clip_plane_near, camera.clip_plane_far = clip_range(viewpoint, world.scene.storeys, world.stack.highest)


def scaled_fov(fov: float, ratio: float) -> float:
    """The angle across a side of the picture that is `ratio` times as long."""
    return 2 * degrees(atan(tan(radians(fov) / 2) * ratio))
