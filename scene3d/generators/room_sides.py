"""The sizes of rooms, for the generators that have them."""

from scene3d.errors import Scene3DError
from scene3d.generators.options import Option

MIN_ROOM = Option("min_room", 5, "shortest side of a room, in cells", low=1)
MAX_ROOM = Option("max_room", 9, "longest side of a room, in cells", low=1)


def odd_sides(min_room: int, max_room: int) -> tuple[int, int]:
    """The shortest and the longest side. Rooms lie on the lattice, so their sides are odd."""
    if min_room > max_room:
        raise Scene3DError(f"min_room must be at most max_room, which is {max_room}; got {min_room}")
    shortest = min_room | 1
    return shortest, max(shortest, (max_room - 1) | 1)
