"""A driver's first frame is slow even if it is empty. So one is drawn while another thread reads the furniture."""

from threading import Lock

from scene3d.capture.gl_thread import GL_THREAD
from scene3d.capture.offscreen import Offscreen
from scene3d.level import Building, Level, Region
from scene3d.level.building import levels_of
from scene3d.placement.furnishing import place_furniture
from scene3d.placement.furnishing.cache import furniture_cache
from scene3d.themes import Theme

LARGEST = 2560 * 1440  # pixels; beyond that, one more frame costs more than it saves
SMALL_LEVEL = 64  # cells across; even the overview of such a level shows its furniture

_lock = Lock()  # other threads wait, or they might read the same furniture
_is_warm = False


def warm_up(offscreen: Offscreen, pixels: int, level: Level | Building, theme: Theme) -> None:
    """Only the first call in a process does anything."""
    global _is_warm
    with _lock:
        was_warm, _is_warm = _is_warm, True
        if was_warm or pixels > LARGEST or not theme.furniture:
            return
        GL_THREAD.post(offscreen.render)
        ground = levels_of(level)[0]
        furniture_cache(ground, theme)
        if max(ground.width, ground.height) <= SMALL_LEVEL:
            place_furniture(ground, theme, Region.around((0, 0)))  # one cell is enough to have the passages dressed
