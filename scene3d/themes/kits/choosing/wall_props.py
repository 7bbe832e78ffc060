"""What hangs on a kit's walls at even steps: lamps or banners."""

from dataclasses import replace

from scene3d.themes.entry import Entry
from scene3d.themes.fitting.colors import glowing_point
from scene3d.themes.kits.choosing.kit import Kit, rgb
from scene3d.themes.kits.choosing.light import suits_dusk
from scene3d.themes.kits.choosing.walls import RHYTHM
from scene3d.themes.look import Look

LAMP_REACH = 2.2  # cells
WIDEST_BANNER, TALLEST_BANNER = 0.7, 0.95  # of a cell, and of the wall's height
WIDEST_LAMP = 0.35  # cells
IRON = 0.27, 0.26, 0.32


def choose_wall_lamp(kit: Kit, look: Look, cell: float, is_under_ceiling: bool) -> list[Entry]:
    """Under a ceiling there must be light, so failing a lamp, a flat fitting gives it. A dungeon gets plain torches."""
    lamps = [piece for piece in kit.of_kind("light") if piece.measured.length < WIDEST_LAMP * cell]
    lamps = [piece for piece in lamps if "mounted" in piece.tags or "torch" in piece.words]
    lamps.sort(key=lambda piece: ("mounted" not in piece.tags, "lit" not in piece.tags))
    if is_under_ceiling and not lamps:
        lamps = [piece for piece in kit.of_kind("hanging") if piece.measured.length < WIDEST_LAMP * cell]
        lamps = [
            piece for piece in lamps if piece.measured.length > 2 * max(piece.measured.height, piece.measured.depth)
        ]
        lamps.sort(key=lambda piece: -round(piece.measured.color_from().max(), 1))
    if lamps:
        piece = lamps[0]
        needs_a_flame = "burning" in piece.tags and "lit" not in piece.tags
        lamp = kit.entry("prop", piece, flame=needs_a_flame and glowing_point(piece.measured.model) is None)
    elif suits_dusk(kit) and not (kit.of_kind("light") or kit.genre.is_futuristic):
        lamp = Entry("prop", color=rgb(IRON), flame=True)
    else:
        return []
    every = RHYTHM - 1 if is_under_ceiling else RHYTHM
    lamp = replace(lamp, light=look.lamp, light_strength=look.lamp_strength, light_reach=LAMP_REACH)
    return [replace(lamp, on="wall", chance=1.0, every=every)]


def choose_banner(kit: Kit, cell: float, height: float) -> list[Entry]:
    """To give bare walls a rhythm where there is no lamp to hang."""
    banners = [piece for piece in kit.of_kind("hanging") if "cloth" in piece.tags]
    banners = [piece for piece in banners if piece.measured.depth < piece.measured.length / 4]
    banners = [piece for piece in banners if piece.measured.length < WIDEST_BANNER * cell]
    banners = [piece for piece in banners if piece.measured.height < TALLEST_BANNER * height]
    return [kit.entry("prop", piece, on="wall", chance=1.0, every=RHYTHM) for piece in banners[:1]]
