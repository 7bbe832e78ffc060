"""Any grid and any set of models become a 3D level that you can walk.

Each name loads on first use, so a program that only generates, places or exports never starts the engine.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from scene3d.capture.animation import animate as animate
    from scene3d.capture.camera import Camera as Camera
    from scene3d.capture.camera import snapshot as snapshot
    from scene3d.errors import Scene3DError as Scene3DError
    from scene3d.game.app import play as play
    from scene3d.game.light import Light as Light
    from scene3d.game.minimap import Minimap as Minimap
    from scene3d.game.player import Player as Player
    from scene3d.game.world import World as World
    from scene3d.generators import generate as generate
    from scene3d.gltf import export as export
    from scene3d.level import Building as Building
    from scene3d.level import Level as Level
    from scene3d.level import Thing as Thing
    from scene3d.level import Tile as Tile
    from scene3d.maps.loading import load_map as load_map
    from scene3d.placement import Batch as Batch
    from scene3d.placement import place as place
    from scene3d.themes import Theme as Theme
    from scene3d.themes import load_theme as load_theme

_MODULE_OF = {
    "Batch": "placement",
    "Building": "level",
    "Camera": "capture.camera",
    "Level": "level",
    "Light": "game.light",
    "Minimap": "game.minimap",
    "Player": "game.player",
    "Scene3DError": "errors",
    "Theme": "themes",
    "Thing": "level",
    "Tile": "level",
    "World": "game.world",
    "animate": "capture.animation",
    "export": "gltf",
    "generate": "generators",
    "load_map": "maps.loading",
    "load_theme": "themes",
    "place": "placement",
    "play": "game.app",
    "snapshot": "capture.camera",
}
__all__ = list(_MODULE_OF)

if not TYPE_CHECKING:  # hidden from type checkers, so that they still catch a mistyped name

    def __getattr__(name: str) -> Any:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'scene3d' has no attribute {name!r}")
        return getattr(import_module(f"scene3d.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
