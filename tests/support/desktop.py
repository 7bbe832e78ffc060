"""Keys, the mouse and window commands from outside the program, as a user gives them, on X11 and on Windows."""

import ctypes
import subprocess
import sys

WINDOWS = sys.platform == "win32"

# Windows' virtual key for each of xdotool's names. That of a letter or a digit is its capital.
KEYS = {"Tab": 0x09, "Return": 0x0D, "shift": 0x10, "Escape": 0x1B, "space": 0x20, "F12": 0x7B}
EXTENDED_KEYS = {"Prior": 0x21, "Next": 0x22, "Left": 0x25, "Up": 0x26, "Right": 0x27, "Down": 0x28}
EXTENDED_KEY, KEY_UP = 0x1, 0x2
LEFT_DOWN, LEFT_UP, WHEEL, NOTCH = 0x2, 0x4, 0x800, 120
KEEP_PLACE, WM_CLOSE = 0x2, 0x10


def xdotool(*words, environment=None):
    """Run one command of xdotool's. Windows has no xdotool, so there its own functions do the same."""
    if WINDOWS:
        _on_windows(*words)
    else:
        subprocess.run(["xdotool", *map(str, words)], env=environment, check=True)


def take_focus_away(environment):
    if WINDOWS:
        ctypes.windll.user32.SetForegroundWindow(ctypes.windll.user32.GetDesktopWindow())
    else:
        xdotool("search", "--maxdepth", 0, "--name", "", "windowfocus", environment=environment)


def press_close_button(window, environment):
    """Send what a window manager sends for it. xdotool cannot, without one."""
    if WINDOWS:
        ctypes.windll.user32.PostMessageW(window, WM_CLOSE, 0, 0)
        return
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(environment["DISPLAY"].encode()))
    protocols, delete = (x11.XInternAtom(display, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
    client_message = (ctypes.c_long * 24)(33, 0, 0, 0, window, protocols, 32, delete)
    x11.XSendEvent(display, ctypes.c_ulong(window), 0, ctypes.c_long(0), client_message)
    x11.XCloseDisplay(display)


def _on_windows(*words):
    from ctypes.wintypes import POINT, RECT

    user32 = ctypes.windll.user32
    match words:
        case "key", keys:
            _on_windows("keydown", keys)
            _on_windows("keyup", keys)
        case ("keydown" | "keyup") as action, keys:
            for name in keys.split("+"):
                key = KEYS.get(name) or EXTENDED_KEYS.get(name) or ord(name.upper())
                flags = EXTENDED_KEY * (name in EXTENDED_KEYS) | KEY_UP * (action == "keyup")
                user32.keybd_event(key, user32.MapVirtualKeyW(key, 0), flags, 0)
        case "mousedown", 1:
            user32.mouse_event(LEFT_DOWN, 0, 0, 0, 0)
        case "mouseup", 1:
            user32.mouse_event(LEFT_UP, 0, 0, 0, 0)
        case "click", 1:
            user32.mouse_event(LEFT_DOWN | LEFT_UP, 0, 0, 0, 0)
        case "click", 4:
            user32.mouse_event(WHEEL, 0, 0, NOTCH, 0)
        case "mousemove", "--window", window, x, y:
            user32.ClientToScreen(window, ctypes.byref(point := POINT(x, y)))
            user32.SetCursorPos(point.x, point.y)
        case "mousemove_relative", x, y:
            user32.GetCursorPos(ctypes.byref(point := POINT()))
            user32.SetCursorPos(point.x + x, point.y + y)
        case "windowfocus", "--sync", window:
            user32.SetForegroundWindow(window)
        case "windowsize", window, width, height:
            user32.GetWindowRect(window, ctypes.byref(frame := RECT()))
            user32.GetClientRect(window, ctypes.byref(inside := RECT()))
            width += frame.right - frame.left - inside.right
            height += frame.bottom - frame.top - inside.bottom
            user32.SetWindowPos(window, 0, 0, 0, width, height, KEEP_PLACE)
        case _:
            raise NotImplementedError(f"xdotool {words} has no Windows form yet; add it to {__file__}")
