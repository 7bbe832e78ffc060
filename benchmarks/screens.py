"""Where a walk's frames go, and how it knows that the renderer has finished one."""

import time

from panda3d.core import AntialiasAttrib, load_prc_file_data

from scene3d.game.window import SAMPLES, open_app

SIZE = (1280, 720)
REFRESH = 1 / 60  # seconds


class Window:
    """Each frame is read back, and the next begins at once."""

    def __init__(self) -> None:
        self.app = open_app(SIZE)

    def finish_frame(self) -> None:
        self.app.win.get_screenshot()

    def wait_for_refresh(self) -> None:
        pass


class CardBuffer:
    """A graphics card's screen at 60 Hz. Under Xvfb, a window would copy each frame to the processor's memory.

    That copy takes longer than the frame, and no real screen needs it. So this draws into a buffer, with the
    multisampling of the game's window, and reads one pixel.
    """

    def __init__(self) -> None:
        load_prc_file_data("benchmark", f"framebuffer-multisample true\nmultisamples {SAMPLES}")
        self.app = open_app(SIZE, offscreen=True)
        self.app.render.set_antialias(AntialiasAttrib.M_multisample)
        self._pixel = self.app.win.make_display_region(0, 1 / SIZE[0], 0, 1 / SIZE[1])
        self._pixel.active = False

    def finish_frame(self) -> None:
        self._pixel.get_screenshot()

    def wait_for_refresh(self) -> None:
        time.sleep(REFRESH - time.perf_counter() % REFRESH)
