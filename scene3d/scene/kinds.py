"""The kinds of player, by name."""

from scene3d.errors import Scene3DError, suggest
from scene3d.scene.ball import Ball
from scene3d.scene.body import Body
from scene3d.scene.walker import Walker

KINDS = {"walker": Walker, "ball": Ball}


def body_type(kind: str) -> type[Body]:
    if kind not in KINDS:
        raise Scene3DError(f'unknown player "{kind}"; {suggest(str(kind), KINDS)}')
    return KINDS[kind]
