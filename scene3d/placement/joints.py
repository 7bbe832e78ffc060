"""Which joined piece, turned which way, meets a wall cell's neighbours."""

from functools import lru_cache

from scene3d.themes.prefab import Prefab, turned

Piece = tuple[Prefab, int]  # and its quarter turns


def pieces_for(walls: tuple[Prefab, ...], neighbours: int) -> list[Piece]:
    """The pieces that reach the most of these sides, with the fewest arms to spare. All have the same arms."""
    arms = arms_table(tuple(wall.arms for wall in walls))[neighbours]
    return [(wall, quarters) for wall in walls for quarters in range(4) if turned(wall.arms, quarters) == arms]


@lru_cache(maxsize=16)
def arms_table(available: tuple[int, ...]) -> tuple[int, ...]:
    """For each mask of neighbouring walls, the arms of the piece that stands there."""
    shapes = sorted({turned(arms, quarters) for arms in available for quarters in range(4)})
    return tuple(min(shapes, key=lambda arms: ((wanted & ~arms).bit_count(), arms.bit_count())) for wanted in range(16))
