"""What kind of OpenGL driver this machine has, and whether it can draw a level."""

import sys
from pathlib import Path

from panda3d.core import GraphicsStateGuardian, GraphicsStateGuardianBase

from scene3d.errors import MachineError

ADVICE = "install your graphics card's driver, or on Debian and Ubuntu: apt install libgl1 libegl1 libgl1-mesa-dri"
NO_OPENGL = f"OpenGL 2.1 or later is needed and was not found; {ADVICE}"
INSTANCED_ARRAYS_BUILT_IN = 3, 3  # the version of OpenGL from which they need no extension
LINUX_CARD_DEVICES = "/dev/dri", "/dev/nvidiactl", "/dev/dxg"  # the last is WSL's


def may_have_graphics_card() -> bool:
    """False only where that is plain without loading a driver, which takes long."""
    return sys.platform != "linux" or any(Path(device).exists() for device in LINUX_CARD_DEVICES)


def is_software() -> bool:
    """Whether the processor does the graphics card's work."""
    context = GraphicsStateGuardianBase.get_default_gsg()
    name = context.driver_renderer.lower() if context else ""
    return any(word in name for word in ("llvmpipe", "softpipe", "software", "swiftshader"))


def is_multisampled() -> bool:
    """Whether the program's window has several samples for each pixel."""
    context = GraphicsStateGuardianBase.get_default_gsg()
    return bool(context and context.get_supports_multisample())


def check_driver(context: GraphicsStateGuardian) -> None:
    """Left to itself, Panda3D draws on without what a level needs, and the picture is wrong."""
    version = context.driver_version_major, context.driver_version_minor
    shader_version = context.driver_shader_version_major, context.driver_shader_version_minor
    needs = {
        "OpenGL 2.1": version >= (2, 1),
        "GLSL 1.20": context.supports_glsl and shader_version >= (1, 20),
        "ARB_instanced_arrays": version >= INSTANCED_ARRAYS_BUILT_IN
        or context.has_extension("GL_ARB_instanced_arrays"),
        "ARB_draw_instanced": context.supports_geometry_instancing,
    }
    if missing := [name for name, is_present in needs.items() if not is_present]:
        raise MachineError(f"the OpenGL driver {context.driver_renderer} lacks {' and '.join(missing)}; {ADVICE}")
