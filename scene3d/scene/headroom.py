"""How high a jump may go."""

from math import hypot

from scene3d.level import Region
from scene3d.scene.scene import Scene
from scene3d.themes.library import library_of
from scene3d.themes.theme import Theme

JUMP = 0.36  # of the eye's height
ABOVE_THE_EYE = 0.06  # cells above the eye that have to stay clear
UNDER_A_LINTEL = 0.6  # cells from a door's middle, within which the lintel limits a jump
DUCKING = 0.6  # cells beyond that, over which the limit eases off


def full_jump(theme: Theme) -> float:
    return JUMP * theme.eye_height


def highest_jump(scene: Scene, x: float, z: float) -> float:
    """It changes gradually from place to place, so that no jump is cut off with a jolt."""
    theme = scene.theme
    highest = _under_the_ceiling(theme)
    if len(doors := scene.level.things.doors):
        row, col = scene.layout.to_grid(x, z)
        low = _jump_under(library_of(theme).door().height, theme)
        for (door_row, door_col), _ in doors.within(Region.around(scene.layout.to_cell(x, z), 1)):
            away = max(hypot(door_row + 0.5 - row, door_col + 0.5 - col) - UNDER_A_LINTEL, 0) / DUCKING
            highest = min(highest, low + (full_jump(theme) - low) * away)
    return highest


def _under_the_ceiling(theme: Theme) -> float:
    """With no ceiling, the eye still stays below the walls' tops, so that no jump shows the way through a maze."""
    hanging = max([0.0, *(-float(ceiling.bounds[0, 1]) for ceiling in theme.of_role("ceiling"))])
    return _jump_under(theme.wall_height - hanging, theme)


def _jump_under(height: float, theme: Theme) -> float:
    return min(max(height - theme.eye_height - ABOVE_THE_EYE * theme.cell_size, 0.0), full_jump(theme))
