"""What a room's floor is made of, going by its colour. A bathroom suits tiles, and a grove suits grass."""

from scene3d.color import is_green, to_srgb
from scene3d.level import Level
from scene3d.level.rooms import Room
from scene3d.placement.style_map import pick_styles, room_styles
from scene3d.remembered import weakly_cached
from scene3d.themes.fitting.colors import mean_material
from scene3d.themes.fitting.shape import Shape
from scene3d.themes.fitting.solids import UP
from scene3d.themes.kits.choosing.patterns import is_brown
from scene3d.themes.theme import Theme


@weakly_cached
def floorings(theme: Theme) -> list[str]:
    """For each of its `room_styles`: "grass", "wood" or "stone"."""
    return [_flooring(theme, style) for style in room_styles(theme)]


def flooring_of(level: Level, theme: Theme, room: Room) -> str | None:
    """None if all the theme's rooms have the same."""
    all_of_them = floorings(theme)
    if len(set(all_of_them)) < 2:
        return None
    return all_of_them[pick_styles(level, theme, [room])[0]]


def _flooring(theme: Theme, style: str) -> str:
    floor = max(theme.of_role("floor"), key=lambda floor: (floor.style == style, not floor.style, floor.weight))
    color = to_srgb(mean_material(Shape(floor.meshes), UP).color[:3])
    return "grass" if is_green(color) else "wood" if is_brown(color) else "stone"
