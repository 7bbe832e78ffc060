"""The light that suits a kit: the time of day, and how much light its colours can bear."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scene3d.color import RGB, parse_color, to_srgb
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.colors import palest_colors
from scene3d.themes.fitting.shape import Floats
from scene3d.themes.fitting.solids import UP
from scene3d.themes.kits.choosing.kit import Kit, rgb
from scene3d.themes.look import Look
from scene3d.themes.prefab import Role


def _look(**keys: str | float) -> Look:
    return Look(**{key: parse_color(value, key) if isinstance(value, str) else value for key, value in keys.items()})  # type: ignore[arg-type]


# All are close to white, so that a kit keeps the colours that its author saw.
DAY = _look(
    sun="#fff6e6",
    sun_strength=0.8,
    ambient="#f0f5ff",
    bounce="#fff8f0",
    ambient_strength=0.95,
    occlusion=0.5,
    lamp="#ffe2b8",
)
DUSK = _look(
    sun="#fff2e0",
    sun_strength=0.6,
    sun_bearing=235.0,
    sun_elevation=44.0,
    ambient="#eaf0ff",
    bounce="#f0eae4",
    ambient_strength=0.76,
    occlusion=0.6,
    sky="#16264f",
    fog="#5f7098",
    fog_start=0.35,
    clouds=0.25,
    stars=0.4,
    sight=20.0,
    flicker=0.15,
    lamp="#ffbe78",
)
COVERED = replace(
    DAY,
    sun_strength=0.22,
    ambient=rgb((0.95, 0.97, 1.0)),
    ambient_strength=1.5,
    occlusion=0.62,
    flicker=0.0,
    bounce=rgb((0.86, 0.88, 0.92)),
    fog=rgb((0.2, 0.24, 0.3)),
    sky=DUSK.sky,
    clouds=0.0,
    stars=0.8,
    sight=18.0,
)
AIRLESS = replace(DAY, sky=DUSK.sky, fog=DUSK.fog, fog_start=DUSK.fog_start, sight=DUSK.sight, clouds=0.0, stars=0.7)
# Whitish walls are flat in even light, and drab in warm shade.
CRISP = replace(
    DAY,
    sun_strength=1.05,
    ambient=rgb((0.95, 0.96, 1.0)),
    bounce=rgb((1.0, 0.97, 1.0)),
    ambient_strength=0.8,
    occlusion=0.6,
)
HOMELY = replace(DAY, sun_strength=0.28, ambient=rgb((0.98, 0.98, 0.98)), ambient_strength=1.0, occlusion=0.6)

PALE = 0.93  # the share of a level's surface that is no paler than what the exposure is set for
BRIGHTEST = 0.97  # sRGB that such a surface comes to in full light
BRIGHTEST_IN_THE_SUN = 1.1  # where it rolls off, which leaves more light for the shade
WHITISH = 0.76  # the mean of the channels of a wall's colour
VIVID = 0.7  # the saturation of land
BRIGHTEST_WITHOUT_GLARE = 1.03  # for such land and for whitish walls, which would turn garish or wash out in more
MID_GREY, MOST_EXPOSURE = 0.58, 1.9  # a kit that is darker than this gets more light, up to so many times as much
BESIDE_A_LAMP = 1.1  # sRGB, before it rolls off, that such a surface comes to beside a lamp
BESIDE_A_TORCH = 1.2  # the same at dusk, when a wall is seldom in full light as well
LAMP_GAIN = 1.6  # linear: what a lamp of strength 1 adds there
LAMP_STRENGTHS = 0.15, 0.65
COLOR_CAST = 0.28  # how much of a surface's hue the light takes that bounces off it
MOST_CAST = {"floor": 0.15, "wall": 0.05}  # or a strong colour would grow garish
FULL_AMBIENT, FULL_SUN = 1.1, 0.75  # how much of each light falls on a surface in full light
DARKEST = 0.05  # sRGB: colours are taken to be no darker, as they are divided by
FEWEST_GRAVES = 3  # of a graveyard
BACKDROP = parse_color("#262d38", "backdrop")  # darker than any kit, and light enough to take a shadow


def has_ceiling(entries: Sequence[Entry]) -> bool:
    return any(entry.role == "ceiling" for entry in entries)


def choose_look(kit: Kit, entries: Sequence[Entry], ground: RGB | None) -> Look:
    by_day = CRISP if _has_whitish_walls(kit, entries) else DAY
    if kit.genre.is_futuristic:
        by_day = AIRLESS
    under_the_sky = DUSK if suits_dusk(kit) else by_day
    under_a_ceiling = HOMELY if kit.genre.is_a_home else COVERED
    look = under_a_ceiling if has_ceiling(entries) else under_the_sky
    # Squaring takes a ratio of sRGB values to about that of the light.
    typical, pale = _brightness(kit, entries)
    full_light = FULL_AMBIENT * look.ambient_strength + FULL_SUN * look.sun_strength
    wanted = max(1.0, min((MID_GREY / typical) ** 2, MOST_EXPOSURE))
    exposure = min(wanted, (_brightest(look, ground) / pale) ** 2 / full_light)
    left_for_lamps = ((BESIDE_A_TORCH if look is DUSK else BESIDE_A_LAMP) / pale) ** 2 - full_light * exposure
    stays_neutral = has_ceiling(entries) or look is CRISP  # a ceiling would show the walls' colour
    off_the_walls = np.ones(3) if stays_neutral else _color_cast(kit, entries, "wall")
    return replace(
        look,
        sun_strength=round(look.sun_strength * exposure, 3),
        ambient_strength=round(look.ambient_strength * exposure, 3),
        lamp_strength=round(float(np.clip(left_for_lamps / LAMP_GAIN, *LAMP_STRENGTHS)), 3),
        ground=ground,
        backdrop=BACKDROP,
        ambient=rgb(look.ambient * off_the_walls),
        bounce=rgb(look.bounce * _color_cast(kit, entries, "floor") * off_the_walls),
    )


def _brightest(look: Look, ground: RGB | None) -> float:
    if look is DUSK:
        return BRIGHTEST_IN_THE_SUN
    if ground is None:
        return BRIGHTEST
    would_glare = look is CRISP or np.ptp(ground) > VIVID * max(ground)
    return BRIGHTEST_WITHOUT_GLARE if would_glare else BRIGHTEST_IN_THE_SUN


def _has_whitish_walls(kit: Kit, entries: Sequence[Entry]) -> bool:
    walls = [entry for entry in entries if entry.role == "wall"]
    return bool(walls) and bool(kit.measure(walls[0]).color_from().mean() > WHITISH)


def suits_dusk(kit: Kit) -> bool:
    """Graveyards do, and so do rooms that are lit by fire or have nothing to live with."""
    has_fire = any("burning" in piece.tags for piece in kit.of_kind("light"))
    is_unlived_in = bool(kit.of_kind("doorway", "stairs")) and not kit.of_kind("seat", "table", "bed", "light")
    if kit.is_outdoors:
        return len(kit.of_kind("grave")) >= FEWEST_GRAVES
    return has_fire or is_unlived_in


def _color_cast(kit: Kit, entries: Sequence[Entry], role: Role) -> Floats:
    """Light that has bounced off the floor or the walls takes on some of their hue, so shade is not grey."""
    colors = (kit.measure(entry).color_from(UP if role == "floor" else None) for entry in entries if entry.role == role)
    color = next(colors, np.ones(3)).clip(DARKEST)
    return 1 - np.minimum(COLOR_CAST * (1 - color / color.max()), MOST_CAST[role])


def _brightness(kit: Kit, entries: Sequence[Entry]) -> tuple[float, float]:
    """Of the brightest channel, over the walls and floors: the mean, and the value of their pale parts."""
    measurements = [kit.measure(entry) for entry in entries if entry.role in ("wall", "floor") and not entry.every]
    values = np.concatenate([to_srgb(measured.colors).max(axis=1) for measured in measurements])
    weights = np.concatenate([measured.area_shares for measured in measurements])
    palest = np.concatenate([to_srgb(palest_colors(measured.model)).max(axis=1) for measured in measurements])
    pale = np.quantile(palest, PALE, weights=weights, method="inverted_cdf")
    return max(float(np.average(values, weights=weights)), DARKEST), max(float(pale), DARKEST)
