"""An ursina app of our own: quiet, and kept away from the user's folders."""

import builtins
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

from panda3d.core import WindowProperties, load_prc_file_data

from scene3d.errors import MachineError
from scene3d.render.engine import NO_OPENGL, configure, has_display


class NoDisplayError(MachineError):
    pass


def running_app() -> Any:
    """The app that this program has already, if any. Panda3D keeps it among the builtins."""
    return getattr(builtins, "base", None)


def open_app(size: tuple[int, int] | None = None, fullscreen: bool = False, offscreen: bool = False) -> Any:
    """Call it before anything imports ursina. With no size, the window takes most of the screen."""
    if not (offscreen or has_display()):
        raise NoDisplayError
    configure()
    load_prc_file_data("scene3d", "model-cache-dir")
    if not has_display():
        load_prc_file_data("scene3d", "load-display p3headlessgl")
    with _hushed():
        ursina = _import_ursina()
        try:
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
            raise MachineError(NO_OPENGL) if offscreen else NoDisplayError() from error
        if not app.win.get_gsg().supports_glsl:
            raise MachineError(NO_OPENGL)
    ursina.application.print_info = False
    ursina.window.editor_ui.enabled = False
    ursina.destroy(ursina.window.input_entity)  # its F10 to F12
    ursina.mouse.update_step = float("inf")  # nothing is picked with the mouse, so it need not cast rays
    if fullscreen:
        screen = app.pipe.get_display_width(), app.pipe.get_display_height()
        app.win.request_properties(WindowProperties(size=screen, origin=(0, 0), fullscreen=True))
    return app


def _import_ursina() -> Any:
    """ursina searches the folder of the program's file, runs any settings file there, and writes into it."""
    arguments, sys.argv = sys.argv, [__file__]
    try:
        import ursina
    finally:
        sys.argv = arguments
    return ursina


@contextmanager
def _hushed() -> Iterator[None]:
    """ursina prints as it starts, and with no sound device the sound libraries write straight to standard error."""
    with open(os.devnull, "w") as nowhere, redirect_stdout(io.StringIO()):  # noqa: PTH123
        error_stream = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(error_stream, 2)
            os.close(error_stream)
