"""An OpenGL picture in memory. It needs no window, and leaves alone any that the program has."""

import builtins
import sys
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple
from weakref import finalize

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    FrameBufferProperties,
    GraphicsEngine,
    GraphicsOutput,
    GraphicsPipe,
    GraphicsPipeSelection,
    NodePath,
    RenderState,
    Texture,
    TransformState,
    WindowProperties,
)

from scene3d.arguments import check_pixels
from scene3d.capture.gl_thread import GL_THREAD, on_gl_thread
from scene3d.errors import MachineError
from scene3d.render.driver import NO_OPENGL, check_driver, may_have_graphics_card
from scene3d.render.engine import configure, has_display, hushed_libraries
from scene3d.render.shaders import check_programs

RESOLUTION = 1280, 720  # of a still picture, unless another is asked for
LARGEST_SIDE = 8192  # pixels
LARGEST_WARM_UP = 2560 * 1440  # pixels; beyond that, one more frame costs more than it saves
SAMPLES = 4  # for each pixel, with antialiasing
BACKGROUND = (0.06, 0.065, 0.08, 1.0)

_DEPTH_TYPES = {
    Texture.T_float: "f4",
    Texture.T_unsigned_short: "u2",
    Texture.T_unsigned_int: "u4",
    Texture.T_unsigned_int_24_8: "u4",
}

_prefers_egl = False


class _Context(NamedTuple):
    engine: GraphicsEngine
    host: GraphicsOutput


class _Buffer:
    def __init__(self, resolution: tuple[int, int], samples: int, flags: int = 0) -> None:
        self._engine, host = _context()
        buffer = _open_buffer(self._engine, host.pipe, resolution, samples, host, flags)
        if buffer is None:
            raise MachineError(f"OpenGL cannot draw {resolution[0]}x{resolution[1]} here; ask for a smaller picture")
        finalize(self, GL_THREAD.post, partial(self._engine.remove_window, buffer)).atexit = False
        self._buffer = buffer
        self._buffer.active = False
        self._buffer.set_clear_color_active(True)
        self._buffer.set_clear_color(BACKGROUND)
        self.region = self._buffer.make_display_region()
        self.picture, self.depths = Texture(), Texture()
        self._buffer.add_render_texture(self.picture, GraphicsOutput.RTM_copy_ram)
        self._buffer.add_render_texture(self.depths, GraphicsOutput.RTM_triggered_copy_ram, GraphicsOutput.RTP_depth)

    def copy_next_depths(self) -> None:
        self._buffer.trigger_copy()

    def resize(self, resolution: tuple[int, int]) -> None:
        self._buffer.set_size(*resolution)

    def render(self) -> None:
        """Panda3D lets other threads run meanwhile."""
        self._buffer.active = True
        self._engine.render_frame()
        self._buffer.active = False


_warmed_up: dict[tuple[tuple[int, int], int], _Buffer] = {}  # by resolution and samples, until it is taken


class Offscreen:
    """Use it on the OpenGL thread only."""

    def __init__(self, camera: NodePath, resolution: tuple[int, int], samples: int) -> None:
        self.resolution, key = resolution, (resolution, samples)
        self._buffer = _warmed_up.pop(key) if key in _warmed_up else _Buffer(*key)
        self._buffer.region.camera = camera

    def draw(self) -> NDArray[np.uint8]:
        """(height, width, 3) RGB, top row first."""
        self._buffer.render()
        check_programs()
        TransformState.garbage_collect()
        while RenderState.garbage_collect():  # unused states hold each other, and the last holds a theme's textures
            pass
        picture = self._buffer.picture
        upside_down = np.frombuffer(picture.get_ram_image(), np.uint8).reshape(picture.y_size, picture.x_size, -1)
        return np.stack([upside_down[::-1, :, channel] for channel in (2, 1, 0)], axis=2)  # it has blue first

    def draw_with_depths(self) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
        """The depths are (height, width), from 0 at the near plane to 1 at the far one."""
        self._buffer.copy_next_depths()
        pixels, texture = self.draw(), self._buffer.depths
        depths = np.frombuffer(texture.get_ram_image(), _DEPTH_TYPES[texture.component_type])
        farthest = 1 if depths.dtype == np.float32 else np.iinfo(depths.dtype).max
        return pixels, depths.reshape(pixels.shape[:2])[::-1].astype(np.float32) / np.float32(farthest)


def check_resolution(resolution: object) -> tuple[int, int]:
    return check_pixels(resolution, "resolution", 1, LARGEST_SIDE)


def promise_no_window() -> None:
    """For a process that will never open one. With no graphics card, EGL draws the same as X11 and starts sooner."""
    global _prefers_egl
    _prefers_egl = not may_have_graphics_card()


@on_gl_thread
def warm_up(resolution: tuple[int, int]) -> None:
    """Begins an empty frame, as a driver's first is slow. The caller can load a theme meanwhile."""
    if resolution[0] * resolution[1] <= LARGEST_WARM_UP:
        with suppress(MachineError):  # it is raised again for the picture, once the input is known to be good
            buffer = _warmed_up[resolution, SAMPLES] = _Buffer((1, 1), SAMPLES, GraphicsPipe.BF_resizeable)
            buffer.resize(resolution)  # so that its memory is made ready in the frame, while other threads can run
            GL_THREAD.post(buffer.render)


@cache
def _context() -> _Context:
    """One for the process, with an engine of its own so that drawing a picture draws nothing else."""
    if not hasattr(builtins, "base"):  # where Panda3D keeps a running program
        configure()
    modules = ["pandagl"] if has_display() else []
    if sys.platform == "linux":
        modules.insert(0 if _prefers_egl else len(modules), "p3headlessgl")
    selection = GraphicsPipeSelection.get_global_ptr()
    with hushed_libraries():
        for pipe in map(selection.make_module_pipe, modules):  # not the program's own, which belongs to its thread
            if pipe is not None and pipe.is_valid():
                engine = GraphicsEngine()
                if (host := _open_buffer(engine, pipe, (1, 1), 0, None)) is not None:
                    host.active = False
                    GL_THREAD.at_exit(engine.remove_all_windows)
                    check_driver(host.get_gsg())
                    return _Context(engine, host)
    raise MachineError(NO_OPENGL)


def _open_buffer(
    engine: GraphicsEngine,
    pipe: GraphicsPipe,
    size: tuple[int, int],
    samples: int,
    host: GraphicsOutput | None,
    flags: int = 0,
) -> GraphicsOutput | None:
    wanted = FrameBufferProperties()
    wanted.rgb_color, wanted.depth_bits, wanted.multisamples = True, 24, samples
    wanted.set_rgba_bits(8, 8, 8, 8)
    shared = (host.get_gsg(), host) if host else ()
    size_only = WindowProperties.size(*map(int, size))
    return engine.make_output(pipe, "scene3d", 0, wanted, size_only, GraphicsPipe.BF_refuse_window | flags, *shared)
