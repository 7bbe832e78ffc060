"""Whether the OpenGL driver can draw a level. Left to itself, Panda3D draws on regardless, and the picture is wrong."""

from panda3d.core import GraphicsStateGuardian

from scene3d.errors import MachineError

ADVICE = "install your graphics card's driver, or on Debian and Ubuntu: apt install libgl1 libegl1 libgl1-mesa-dri"
NO_OPENGL = f"OpenGL 2.1 or later is needed and was not found; {ADVICE}"
INSTANCED_ARRAYS_BUILT_IN = 3, 3  # the version of OpenGL from which they need no extension


def check_driver(context: GraphicsStateGuardian) -> None:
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
