"""The recursive backtracker: a growing tree that always digs on from its newest node."""

from scene3d.generators import growing_tree
from scene3d.generators.draft import Draft
from scene3d.generators.generator import Generator


def carve(draft: Draft) -> None:
    growing_tree.carve(draft, newest=1)


BACKTRACKER = Generator("a maze of long, winding corridors with few dead ends", carve)
