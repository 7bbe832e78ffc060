"""From a map file to a Level."""

from scene3d.files import PathLike
from scene3d.level.level import Level
from scene3d.level.region import Cell


def load_map(path: PathLike, *, start: Cell | None = None, goal: Cell | None = None, seed: int | None = None) -> Level:
    raise NotImplementedError
