"""The mouse, while it is captured for looking around."""

from ursina import application, held_keys, mouse, window

SETTLING_FRAMES = 3  # capturing moves the pointer, which is no movement of the hand


class Pointer:
    """It works through ursina's `mouse.locked`, so a host program frees the mouse in the usual way.

    That confines the pointer and keeps putting it back in the middle, which all three platforms can do;
    Panda3D has no relative mode on Windows.
    """

    def __init__(self) -> None:
        self._frames_to_skip = SETTLING_FRAMES
        self._last = 0.0, 0.0
        self._had_focus = False
        self._before_pause: bool | None = None  # whether it was captured; None unless paused

    @property
    def captured(self) -> bool:
        return bool(mouse.locked)

    @captured.setter
    def captured(self, value: bool) -> None:
        if application.window_type == "onscreen" and value != mouse.locked:  # ursina cannot lock it offscreen
            window.clear_origin()  # ursina sends these again, which would undo a move or a resize of the window
            window.clear_size()
            mouse.locked = value

    def follow_pause(self, is_paused: bool) -> None:
        """A pause frees the mouse, and afterwards it is as it was."""
        if is_paused and self._before_pause is None:
            self._before_pause = self.captured
            self.captured = False
            self._frames_to_skip = SETTLING_FRAMES
        elif not is_paused and self._before_pause is not None:
            self.captured = self._before_pause or self.captured
            self._before_pause = None

    def movement(self) -> tuple[float, float]:
        """Pixels to the right and down since the last call."""
        if not self.captured or application.window_type != "onscreen":
            self._frames_to_skip = SETTLING_FRAMES
            return 0.0, 0.0
        # `mouse.velocity` is where the pointer was if ursina has just put it back, and zero if ursina missed the move.
        # The pointer is not assumed to land in the very middle: on macOS it does not.
        now = _position()
        reached = (mouse.velocity[0], mouse.velocity[1]) if mouse.velocity[0] or mouse.velocity[1] else now
        if not mouse.enabled and now != self._last:  # ursina does not put back a mouse that is switched off
            mouse.position = 0, 0
            now = _position()
        (last_x, last_y), self._last = self._last, now
        if self._frames_to_skip:
            self._frames_to_skip -= 1
            return 0.0, 0.0
        height = application.base.win.get_y_size()
        return (reached[0] - last_x) * height, (last_y - reached[1]) * height

    def check_focus(self) -> bool:
        """Whether the window has just lost the focus. That frees the mouse and lets go of all keys."""
        if application.window_type != "onscreen":
            return False
        had_focus, self._had_focus = self._had_focus, application.base.win.get_properties().foreground
        if lost := had_focus and not self._had_focus:
            self.captured = False
            held_keys.clear()  # their release goes to the other window
        return lost


def _position() -> tuple[float, float]:
    """`mouse.x` and `mouse.y`, with one query to the window system instead of two."""
    win = application.base.win
    pointer, (width, height) = win.get_pointer(0), win.size
    return ((pointer.x - width / 2) / height, 0.5 - pointer.y / height) if pointer.in_window else (0.0, 0.0)
