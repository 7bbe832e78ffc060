"""The keys and sticks that steer a Player."""

from ursina import held_keys

from scene3d.game import gamepad
from scene3d.scene.body import Controls


def held_controls() -> Controls:
    forward = max(held_keys["w"], held_keys["up arrow"]) - max(held_keys["s"], held_keys["down arrow"])
    run = held_keys["shift"] or held_keys["left shift"] or held_keys["right shift"]
    turn = held_keys["right arrow"] - held_keys["left arrow"]
    return gamepad.added_to(Controls(forward, held_keys["d"] - held_keys["a"], turn, bool(run)))
