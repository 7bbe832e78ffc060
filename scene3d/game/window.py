"""An ursina app of our own: quiet, and kept away from the user's folders."""

import builtins
import inspect
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

from panda3d.core import (
    AntialiasAttrib,
    FrameBufferProperties,
    GraphicsEngine,
    GraphicsPipe,
    GraphicsPipeSelection,
    WindowProperties,
    load_prc_file_data,
)

from scene3d.errors import MachineError
from scene3d.game.handover import extras_put_off, hand_back, open_on_next_call, switch_off_extras
from scene3d.render.driver import NO_OPENGL, check_driver, is_software, may_have_graphics_card
from scene3d.render.engine import configure, has_display, hushed_libraries

SAMPLES = 4  # for each pixel, against jagged edges
CENTRED = -2, -2  # as a window's origin, Panda3D takes it for the middle of the screen


class NoDisplayError(MachineError):
    pass


@contextmanager
def game_window(size: tuple[int, int] | None, fullscreen: bool) -> Iterator[Any]:
    """The app to play in. A window that was open already stays open; one that this opens, it closes."""
    app = getattr(builtins, "base", None)  # where Panda3D keeps a running program
    if app and app.win:
        yield app
        return
    if app:
        open_on_next_call(_import_ursina())
    app = open_app(size)
    if fullscreen:
        set_fullscreen(app, True)
    try:
        yield app
    finally:
        hand_back(_import_ursina())


def set_fullscreen(app: Any, fullscreen: bool) -> None:
    """It keeps the screen's own resolution, and goes back to the window's earlier size and place."""
    screen = app.pipe.get_display_width(), app.pipe.get_display_height()
    if fullscreen:
        now = app.win.get_properties()
        app.windowed = WindowProperties(size=now.size, origin=now.origin or CENTRED, fullscreen=False)
        app.win.request_properties(WindowProperties(size=screen, origin=(0, 0), fullscreen=True))
    else:
        smaller = WindowProperties(size=(screen[0] * 4 // 5, screen[1] * 4 // 5), origin=CENTRED, fullscreen=False)
        app.win.request_properties(getattr(app, "windowed", smaller))


def open_app(size: tuple[int, int] | None = None, offscreen: bool = False) -> Any:
    """Call it before anything imports ursina. With no size, the window takes most of the screen."""
    if not (offscreen or has_display()):
        raise NoDisplayError
    configure()
    load_prc_file_data("scene3d", "model-cache-dir")  # with no value, Panda3D writes no cache
    if not has_display():
        load_prc_file_data("scene3d", "load-display p3headlessgl")
    with hushed_libraries(), redirect_stdout(io.StringIO()):  # ursina prints as it starts
        # Held until the window is open: an X server with no other client starts afresh whenever one leaves.
        pipe = None if offscreen else GraphicsPipeSelection.get_global_ptr().make_module_pipe("pandagl")
        ursina = _import_ursina()
        if is_smooth := _has_graphics_card(pipe):
            load_prc_file_data("scene3d", f"framebuffer-multisample true\nmultisamples {SAMPLES}")
        try:
            with extras_put_off(ursina):
                app = ursina.Ursina(
                    title="scene3d",
                    size=size,
                    window_type="offscreen" if offscreen else "onscreen",
                    development_mode=False,
                    editor_ui_enabled=False,
                    fullscreen=False,
                    borderless=False,
                )
        except Exception as error:  # Panda3D raises no narrower type
            raise MachineError(NO_OPENGL) if offscreen or _display_answers() else NoDisplayError() from error
        check_driver(app.win.get_gsg())
    if is_smooth:
        app.render.set_antialias(AntialiasAttrib.M_multisample)
    tasks = app.taskMgr  # it ends the frame before it raises Ctrl-C, and would print a line about that
    tasks.keyboardInterruptHandler = lambda *_: setattr(tasks, "fKeyboardInterrupt", True)
    switch_off_extras(ursina)
    return app


def _has_graphics_card(pipe: GraphicsPipe | None) -> bool:
    """A window's samples are fixed when it opens, so this asks a buffer of one pixel first."""
    if pipe is None or not pipe.is_valid() or not may_have_graphics_card():
        return False
    engine, wanted, size = GraphicsEngine(), FrameBufferProperties(), WindowProperties.size(1, 1)
    wanted.rgb_color = True
    buffer = engine.make_output(pipe, "probe", 0, wanted, size, GraphicsPipe.BF_refuse_window)
    has_card = buffer is not None and not is_software()
    engine.remove_all_windows()
    return has_card


def _display_answers() -> bool:
    """Panda3D's own rasteriser needs a display but no OpenGL, so it tells which of the two is missing."""
    pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe("p3tinydisplay")
    return pipe is not None and pipe.is_valid()


def _import_ursina() -> Any:
    """ursina searches the folder of the program's file, runs any settings.py there, and writes into it."""
    arguments, sys.argv = sys.argv, [__file__]
    try:
        with _quick_stack_inspection():
            import ursina
    finally:
        sys.argv = arguments
    return ursina


@contextmanager
def _quick_stack_inspection() -> Iterator[None]:
    """Each of ursina's shaders reads the whole call stack with its source, only for its caller's file name. During an
    import the stack is deep, and that takes longer than all the rest. So it is given two frames, with no source.
    """

    def short_stack() -> list[tuple[Any, ...]]:
        caller = sys._getframe(1)
        return [(caller,), (caller.f_back,)]

    originals = inspect.stack, inspect.getmodule
    inspect.stack, inspect.getmodule = short_stack, lambda *_, **__: None  # type: ignore[assignment]
    try:
        yield
    finally:
        inspect.stack, inspect.getmodule = originals
