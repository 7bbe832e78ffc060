"""The bone guard's clips. A turn about -x swings a limb forwards."""

import numpy as np

from art.puppets import SHIFT, Clip, Pose, keyed

READY = {
    SHIFT: (0, -0.02, 0),
    "chest": (7, 0, 0),
    "head": (-3, 0, 0),
    "upper_arm.R": (-8, -8, -14),
    "forearm.R": (-62, 0, 0),
    "upper_arm.L": (-10, 8, 14),
    "forearm.L": (-76, 0, 0),
    "thigh.L": (-14, 8, 5),
    "shin.L": (18, 0, -4),
    "thigh.R": (-4, -10, -5),
    "shin.R": (16, 0, 4),
}
RAISED = READY | {
    SHIFT: (0, -0.01, -0.05),
    "chest": (-10, -28, 0),
    "head": (8, 24, 0),
    "jaw": (24, 0, 0),
    "upper_arm.R": (-135, 0, -24),
    "forearm.R": (-52, 0, 0),
    "upper_arm.L": (-30, 14, 10),
}
STRUCK = READY | {
    SHIFT: (0, -0.08, 0.18),
    "chest": (22, 26, 0),
    "head": (-20, -22, 0),
    "jaw": (28, 0, 0),
    "upper_arm.R": (-72, 0, 0),
    "forearm.R": (-8, 0, 0),
    "sword": (62, 0, 0),
    "upper_arm.L": (14, 14, 26),
    "thigh.L": (-42, 8, 5),
    "shin.L": (42, 0, -4),
    "thigh.R": (16, -10, -5),
}
REELING = READY | {
    SHIFT: (0, -0.03, -0.12),
    "chest": (-20, 10, 0),
    "head": (-20, 0, 10),
    "jaw": (30, 0, 0),
    "upper_arm.R": (-25, -20, -45),
    "upper_arm.L": (-25, 20, 45),
    "thigh.L": (-26, 8, 5),
}
BUCKLING = REELING | {
    SHIFT: (0, -0.32, -0.22),
    "hips": (-28, 0, 0),
    "chest": (16, 0, 0),
    "head": (24, 0, 0),
    "thigh.L": (-46, 8, 5),
    "shin.L": (86, 0, 0),
    "thigh.R": (-36, -10, -5),
    "shin.R": (84, 0, 0),
}
FALLEN = {
    SHIFT: (0, -0.7, -0.4),
    "hips": (-88, 0, 0),
    "head": (6, 38, 0),
    "jaw": (26, 0, 0),
    "upper_arm.R": (8, 0, -62),
    "forearm.R": (0, -84, 0),
    "upper_arm.L": (8, 0, 40),
    "shield": (-90, 0, 0),
    "thigh.L": (-16, 20, 14),
    "shin.L": (36, 0, 0),
    "thigh.R": (2, -30, -12),
}


def _ready(**changes: tuple[float, float, float]) -> Pose:
    """READY, with these turns added to it. `shin_left` stands for "shin.L"."""
    named = {name.replace("_left", ".L").replace("_right", ".R"): turn for name, turn in changes.items()}
    return READY | {name: np.add(READY.get(name, 0), turn) for name, turn in named.items()}


def idle(fraction: float) -> Pose:
    sway, nod = np.sin(2 * np.pi * fraction), np.sin(4 * np.pi * fraction)
    return _ready(
        chest=(2 * nod, 4 * sway, 0),
        head=(-2 * nod, 14 * sway, 4 * sway),
        jaw=(5 - 5 * np.cos(12 * np.pi * fraction), 0, 0),
        forearm_right=(-5 * nod, 0, 0),
        forearm_left=(-3 * nod, 0, 0),
    )


def walk(fraction: float) -> Pose:
    """Each knee bends while its leg swings forwards."""
    swing, lift = np.sin(2 * np.pi * fraction), np.cos(2 * np.pi * fraction)
    return _ready(
        shift=(0, 0.01 - 0.06 * swing**2, 0),
        hips=(0, -7 * swing, 3 * lift),
        chest=(6, 15 * swing, -5 * lift),
        head=(-6, -8 * swing, 5 * lift),
        jaw=(14 * swing**2, 0, 0),
        upper_arm_right=(-22 * swing, 0, 0),
        upper_arm_left=(10 * swing, 0, 0),
        thigh_left=(4 - 32 * swing - 12 * max(lift, 0), -6, -3),
        shin_left=(-8 + 58 * max(lift, 0), 0, 0),
        thigh_right=(-6 + 32 * swing - 12 * max(-lift, 0), 8, 3),
        shin_right=(-6 + 58 * max(-lift, 0), 0, 0),
    )


CLIPS = {
    "Idle": Clip(3.0, idle),
    "Walk": Clip(0.8, walk),
    "Attack": Clip(1.0, keyed((0, READY), (0.42, RAISED), (0.56, STRUCK), (0.68, STRUCK), (1, READY))),
    "Hit": Clip(0.45, keyed((0, READY), (0.25, REELING), (1, READY))),
    "Die": Clip(1.0, keyed((0, READY), (0.15, REELING), (0.5, BUCKLING), (0.8, FALLEN), (1, FALLEN))),
}
