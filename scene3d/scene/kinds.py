"""The kinds of player, by name."""

from scene3d.arguments import check_choice
from scene3d.scene.ball import Ball
from scene3d.scene.body import Body
from scene3d.scene.walker import Walker

KINDS = {"walker": Walker, "ball": Ball}


def body_type(kind: str) -> type[Body]:
    return KINDS[check_choice(kind, "player", KINDS)]
