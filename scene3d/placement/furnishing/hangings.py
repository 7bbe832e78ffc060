"""The pattern for what hangs on a room's walls."""

from scene3d.placement.furnishing import wall_space
from scene3d.placement.furnishing.floor_plan import FLAT_ON_A_WALL
from scene3d.placement.furnishing.furnisher import Furnisher
from scene3d.placement.furnishing.outline import WallFace
from scene3d.themes.furniture.item import Item
from scene3d.themes.furniture.rules import Arrangement

HANGING_GAP = 0.04  # cells
IN_VIEW = 2.5  # how much a wall of the backdrop is preferred
IN_PAIRS = {"cloth", "arms", "glowing"}  # tags of what hangs with a twin


def hung(furnisher: Furnisher, arrangement: Arrangement, count: int) -> int:
    """In the middle of a cell's wall, or in a cluster round that. Banners and lamps balance on their wall."""
    places = [(face, along) for face in furnisher.zone.faces for along in _cell_middles(face)]
    places.sort(key=lambda place: -_prominence(furnisher, place[0]) * furnisher.rng.random())
    tries = 4 * count + 2
    placed = 0
    for face, along in places[:tries]:
        if placed >= count or (item := furnisher.palette.main_of(arrangement)) is None:
            break
        if item.depth <= FLAT_ON_A_WALL and (spot := wall_space.hang(furnisher.plan, item, face, along)):
            furnisher.dresser.dress(spot, arrangement)
            _hang_cluster(furnisher, arrangement, item, face, along)
            placed += 1
            if item.tags & IN_PAIRS and wall_space.hang(furnisher.plan, item, face, face.length - along):
                placed += 1
        elif not placed:
            furnisher.palette.forget(arrangement)
    return placed


def _prominence(furnisher: Furnisher, face: WallFace) -> float:
    return IN_VIEW if face.yaw in furnisher.plan.backdrop else 1.0


def _cell_middles(face: WallFace) -> list[float]:
    """As distances along it."""
    first = (0.5 - face.on_grid(0)) % 1
    return [step + first for step in range(int(face.length + 0.5))]


def _hang_cluster(furnisher: Furnisher, arrangement: Arrangement, first: Item, face: WallFace, along: float) -> None:
    """The others, to the left and the right in turn."""
    for number in range(1, furnisher.rng.randint(*arrangement.cluster)):
        other = furnisher.palette.main_of(arrangement) or first
        side, rank = (-1 if number % 2 else 1), (number + 1) // 2
        aside = side * rank * ((first.width + other.width) / 2 + HANGING_GAP)
        if other.depth <= FLAT_ON_A_WALL and (spot := wall_space.hang(furnisher.plan, other, face, along + aside)):
            furnisher.dresser.dress(spot, arrangement)
