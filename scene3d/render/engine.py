"""Starting Panda3D quietly, and what it finds on this machine."""

import os
import sys
from functools import cache

from panda3d.core import CullBinManager, GraphicsStateGuardianBase, NodePath, load_prc_file_data

NO_OPENGL = (
    "OpenGL 2.1 or later is needed and was not found; install your graphics card's driver, "
    "or on Debian and Ubuntu: apt install libgl1 libegl1 libgl1-mesa-dri"
)

# Panda3D draws opaque things at 20 and transparent ones at 30. The sky comes between, to fill only what is left.
_BIN_ORDER = {"level": 19, "sky": 25}


@cache
def configure() -> None:
    """For a process whose engine we start ourselves. Call it before ursina is imported."""
    load_prc_file_data(
        "scene3d",
        """
        coordinate-system y-up-left
        notify-level fatal
        default-directnotify-level error
        print-pipe-types false
        textures-power-2 none
        """,
    )


def has_display() -> bool:
    """Panda3D opens its windows through X11 everywhere but on macOS and Windows."""
    return sys.platform in ("darwin", "win32") or bool(os.environ.get("DISPLAY"))


def is_software() -> bool:
    """Whether the processor does the graphics card's work."""
    context = GraphicsStateGuardianBase.get_default_gsg()
    name = context.driver_renderer.lower() if context else ""
    return any(word in name for word in ("llvmpipe", "softpipe", "software", "swiftshader"))


def draw_in_turn(node: NodePath, group: str, turn: int = 0) -> None:
    """Draw `node` with the "level" or the "sky", and after those of them that have a lower turn."""
    bins, name = CullBinManager.get_global_ptr(), f"scene3d {group}"
    if bins.find_bin(name) < 0:
        bins.add_bin(name, CullBinManager.BT_fixed, _BIN_ORDER[group])
    node.set_bin(name, turn)
