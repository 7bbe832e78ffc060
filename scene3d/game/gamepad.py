"""A gamepad, and steering. ursina reports the buttons as keys, and the sticks and triggers in `held_keys`."""

from functools import cache
from math import hypot

from direct.showbase.DirectObject import DirectObject
from panda3d.core import InputDevice
from ursina import application, held_keys, input_handler

from scene3d.scene.body import LONGEST_FRAME, Controls

DEAD_ZONE = 0.2  # a stick that is let go rests within this of its middle
PUSHED = 0.5  # a stick or a trigger counts as a button from here
TURN_SPEED, TILT_SPEED = 200.0, 130.0  # degrees a second
REPEAT_AFTER, REPEAT_EVERY = 0.4, 0.09  # seconds
RUN_KEYS = "shift", "left shift", "right shift", "gamepad left trigger", "gamepad left stick"
DIRECTIONS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}

# The game's key that each button stands for.
KEYS = {
    "gamepad start": "escape",
    "gamepad back": "tab",
    "gamepad a": "enter",
    "gamepad b": "space",
    "gamepad x": "h",
    "gamepad y": "m",
    "gamepad left shoulder": "p",
    "gamepad right shoulder": "t",
    **{f"gamepad dpad {direction}": f"{direction} arrow" for direction in DIRECTIONS},
}
# What the HUD shows in place of each group of key caps.
LABELS = {
    "Esc": "Start",
    "Tab": "Back",
    "Enter": "A",
    "Space": "B",
    "H": "X",
    "M": "Y",
    "P": "LB",
    "T": "RB",
    "Shift": "LT",
    "W A S D": "Left stick",
    "Wheel W S": "Left stick",
    "Mouse": "Right stick",
    "Drag Arrows": "Right stick",
    "Arrows": "D-pad",
    "Q E": "B A",
    "Left Right": "D-pad",
    "N": "",
    "Q": "",
}


def stick(side: str) -> tuple[float, float]:
    """How far the "left" or "right" one is pushed to the right and forward, rising from 0 at the dead zone's rim."""
    x, y = held_keys[f"gamepad {side} stick x"], held_keys[f"gamepad {side} stick y"]
    if (push := hypot(x, y)) <= DEAD_ZONE:
        return 0.0, 0.0
    scale = (min(push, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / push
    return x * scale, y * scale


def is_steering() -> bool:
    return any(stick("left") + stick("right"))


def held_controls() -> Controls:
    """From the keyboard and the gamepad together. The D-pad is the arrow keys."""
    stick_right, stick_forward = stick("left")
    forward = max(held_keys["w"], held_keys["up arrow"]) - max(held_keys["s"], held_keys["down arrow"])
    forward += stick_forward + held_keys["gamepad dpad up"] - held_keys["gamepad dpad down"]
    right = held_keys["d"] - held_keys["a"] + stick_right
    turn = held_keys["right arrow"] - held_keys["left arrow"]
    turn += held_keys["gamepad dpad right"] - held_keys["gamepad dpad left"]
    forward, right, turn = (min(max(part, -1), 1) for part in (forward, right, turn))
    return Controls(forward, right, turn, any(held_keys[key] > PUSHED for key in RUN_KEYS))


def look(seconds: float) -> tuple[float, float]:
    """Degrees to the right and down. The speed goes by the square of the push, so that a small one aims finely."""
    right, up = stick("right")
    scale = hypot(right, up) * min(seconds, LONGEST_FRAME)
    return right * scale * TURN_SPEED, -up * scale * TILT_SPEED


class Arrows:
    """The left stick as arrow keys for a menu. It and the D-pad repeat while they are held, as keys do."""

    def __init__(self) -> None:
        self._held, _ = _held_direction()  # whoever pauses while walking has not asked to move in the menu
        self._wait = float("inf")

    def pressed(self, seconds: float) -> str | None:
        """Call it once a frame."""
        direction, is_stick = _held_direction()
        self._wait -= seconds
        if direction != self._held:
            self._held, self._wait = direction, REPEAT_AFTER
            return f"{direction} arrow" if is_stick else None  # the D-pad's first press has come as a key
        if direction and self._wait <= 0:
            self._wait = REPEAT_EVERY
            return f"{direction} arrow hold"
        return None


def _held_direction() -> tuple[str | None, bool]:
    """The direction that is held, and whether by the stick and not the D-pad."""
    x, y = stick("left")
    for direction, (right, up) in DIRECTIONS.items():
        if held_keys[f"gamepad dpad {direction}"]:
            return direction, False
        along, across = x * right + y * up, abs(x * up + y * right)
        if along > max(PUSHED, across):
            return direction, True
    return None, False


@cache
def watch_for_gamepads() -> None:
    """ursina looks for gamepads only as it starts."""
    listener = DirectObject()
    listener.accept("connect-device", _find_gamepads)
    listener.accept("disconnect-device", _find_gamepads)


def _find_gamepads(changed: InputDevice) -> None:
    from ursina import gamepad  # it can only be imported in a running app

    if changed.device_class == InputDevice.DeviceClass.gamepad:
        input_handler.gamepads = application.base.devices.get_devices(InputDevice.DeviceClass.gamepad)
        gamepad.connect_all()
        for key in [key for key in held_keys if key.startswith("gamepad")]:
            held_keys[key] = 0  # one that is pulled out lets go of nothing
