"""ursina makes one app in a process. Once our game has closed its window, the next `Ursina()` gets it as new."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from panda3d.core import Filename, WindowProperties, get_model_path, load_prc_file_data, unload_prc_file

INTERFACE_ORDER = 20  # the draw order that ursina gives its interface


@contextmanager
def extras_put_off(ursina: Any) -> Iterator[None]:
    """An app that is made in this block lacks two slow things that our game does not use, until `hand_back`.

    They are ursina's editor, and the readers of models for which Panda3D searches all installed packages.
    """

    def make_empty_editor() -> None:
        ursina.window.editor_ui = ursina.Entity(parent=ursina.camera.ui, eternal=True)

    settings = load_prc_file_data("scene3d", "loader-support-entry-points false")
    ursina.window.make_editor_gui = make_empty_editor
    try:
        yield
    finally:
        del ursina.window.make_editor_gui
        unload_prc_file(settings)


def _make_extras(ursina: Any) -> None:
    ursina.application.base.loader._loadPythonFileTypes()
    if not hasattr(ursina.window, "exit_button"):
        ursina.window.make_editor_gui()
        ursina.window.editor_ui.enabled = False


def switch_off_extras(ursina: Any) -> None:
    """Switch off what our game has no use for."""
    ursina.application.print_info = False
    ursina.window.editor_ui.enabled = False
    ursina.camera.overlay.enabled = False  # clear, but a software renderer still blends it over every pixel
    ursina.mouse.enabled = False  # nothing is picked with it; `Pointer` reads it once a frame
    # Its editor and F10 to F12 then get no frames and no keys.
    entities = ursina.application.base.entities_set_aside = ursina.scene.entities
    ursina.scene.entities = [entity for entity in entities if entity.name == "gamepad_handler"]


def hand_back(ursina: Any) -> None:
    """Close the window, and have the next call of `Ursina()` open another."""
    app = ursina.application.base
    context = app.win.get_gsg()
    ursina.scene.entities = app.entities_set_aside
    _make_extras(ursina)
    app.close_window(app.win, keepCamera=True)
    ursina.mouse.enabled = ursina.camera.overlay.enabled = True
    _point_at_the_programs_folder(ursina.application)
    open_on_next_call(ursina, context)


def open_on_next_call(ursina: Any, context: Any = None) -> None:
    """For an app that has no window. With its old OpenGL context, it keeps its compiled shaders."""
    app = ursina.application.base
    app.spare_context = context or getattr(app, "spare_context", None)

    def reopen(title: str = "ursina", size: Any = None, fullscreen: bool | None = False, **_: Any) -> Any:
        wanted = WindowProperties(WindowProperties.get_default())
        wanted.title, wanted.fullscreen = title, bool(fullscreen)
        if size:
            wanted.size = tuple(map(int, size))
        app.open_main_window(props=wanted, gsg=app.spare_context, keepCamera=True)
        _connect(ursina, app)
        return app

    _replace_app_class(ursina.Ursina, reopen)


def _connect(ursina: Any, app: Any) -> None:
    """What ursina does with its first window."""
    keys = app.buttonThrowers[0].node()
    keys.button_down_event, keys.button_up_event = "buttonDown", "buttonUp"
    keys.button_repeat_event, keys.keystroke_event = "buttonHold", "keystroke"
    ursina.mouse._mouse_watcher = app.mouseWatcherNode
    interface = app.win.make_display_region()
    interface.set_sort(INTERFACE_ORDER)
    interface.set_camera(ursina.scene.ui_camera)
    ursina.window.color = ursina.window.color  # its setter colours the new window


def _point_at_the_programs_folder(application: Any) -> None:
    """We had ursina look for its assets in a folder of ours."""
    our_folder, their_folder = Path(__file__).parent, Path(sys.argv[0]).parent
    for name, folder in vars(application).items():
        if isinstance(folder, Path) and folder.is_relative_to(our_folder):
            setattr(application, name, their_folder / folder.relative_to(our_folder))
    get_model_path().append_directory(Filename.from_os_specific(str(their_folder.resolve())))


def _replace_app_class(singleton: Any, factory: Any) -> None:
    """The program may have imported `Ursina` long ago, so it is changed in place. It is a function in ursina 7 and a
    class in ursina 8, and both make the app by calling a `cls` that they enclose.
    """
    function: Any = singleton if inspect.isfunction(singleton) else singleton.__new__
    function.__closure__[function.__code__.co_freevars.index("cls")].cell_contents = factory
    singleton._singleton_instance = None
