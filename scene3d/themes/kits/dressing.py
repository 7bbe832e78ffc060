"""The props and the light that a kit gets when nobody has chosen any."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from scene3d.color import RGB
from scene3d.themes.fitting.colors import glowing_point
from scene3d.themes.fitting.part import Part
from scene3d.themes.fitting.shape import X, Y, Z
from scene3d.themes.fitting.upright import STOOD_UP
from scene3d.themes.fitting.walls import is_panel
from scene3d.themes.kits import names
from scene3d.themes.kits.choosing import Kit
from scene3d.themes.look import Look
from scene3d.themes.recipe import Entry


def _rgb(digits: str) -> RGB:
    """In steps that a theme file can hold."""
    red, green, blue = bytes.fromhex(digits)
    return red / 255, green / 255, blue / 255


FLAME = _rgb("ffb060")
MAX_HANGINGS, MAX_CLUTTER = 2, 4

# Dim enough for flames to show, and bright enough to see the models where there are none.
DUSK = Look(
    sun=_rgb("ffdcb0"),
    sun_strength=0.75,
    sun_bearing=235.0,
    sun_elevation=46.0,
    ambient=_rgb("cfdcf5"),
    bounce=_rgb("d6c4ae"),
    ambient_strength=0.66,
    sky=_rgb("1a3570"),
    fog=_rgb("8fa9c9"),
    fog_start=0.35,
    clouds=0.3,
    stars=0.15,
    sight=20.0,
    flicker=0.15,
)


def dress(kit: Kit, wall: Part | None) -> list[Entry]:
    """Lights always; hangings and clutter only where the kit's wall tells how large they are."""
    props = list(_lights(kit, wall.width if wall else np.inf))
    if wall:
        props += _hangings(kit, wall) if is_panel(wall) or "wall" in names.words(wall.entry.source) else []
        props += _clutter(kit, wall.width)
    if wall and STOOD_UP in wall.shape.corrections:
        props = [replace(prop, up="z") for prop in props]
    return [prop for prop in props if kit.part(prop)]


def _lights(kit: Kit, module: float) -> Iterator[Entry]:
    """One kind on the walls, and one that stands in dead ends."""
    lights = names.by_plainness(_named(kit, names.LIGHTS), (*names.LIGHTS, *names.MOUNTED))
    lights = [path for path in lights[:12] if 0 < kit.size(path)[[X, Z]].max() < 0.6 * module]
    lights.sort(key=lambda path: "lit" not in names.words(path))
    mounted = [path for path in lights if names.found_word(path, names.MOUNTED)]
    torches = [path for path in lights if names.found_word(path, ["torch"])]
    standing = [path for path in lights if path not in mounted + torches]
    for path in (mounted + torches)[:1]:
        torch = Entry("prop", path, on="wall", chance=0.16, light=FLAME, light_reach=2.5)
        part = kit.part(torch)
        is_burning = "lit" in names.words(path) or (part and glowing_point(part.shape) is not None)
        yield replace(torch, flame=path in torches and not is_burning)
    for path in standing[:1]:
        light = Entry("prop", path, on="dead_end", chance=0.3, light=FLAME, light_reach=2.5)
        yield light if mounted + torches else replace(light, on="wall", chance=0.12, offset=(0.0, 0.0, 0.0))


def _hangings(kit: Kit, wall: Part) -> list[Entry]:
    paths = names.by_plainness(_named(kit, names.HANGINGS), (*names.HANGINGS, "red", "blue"))[:12]
    flat = [path for path in paths if 0 < kit.size(path).min() < 0.3 * wall.width and _fits(kit, path, wall)]
    return [Entry("prop", path, on="wall", chance=0.035) for path in flat[:MAX_HANGINGS]]


def _fits(kit: Kit, path: Path, wall: Part) -> bool:
    size = kit.size(path)
    return bool(size[X] < 0.8 * wall.width and size.max() < 1.05 * max(wall.size[Y], wall.width))


def _clutter(kit: Kit, module: float) -> list[Entry]:
    """The plainest of each kind that leaves room for a player."""
    chosen: list[Path] = []
    for kind in names.CLUTTER:
        paths = names.by_plainness(_named(kit, [kind]), [kind])[:4] if len(chosen) < MAX_CLUTTER else []
        chosen += [path for path in paths if 0.15 < kit.size(path)[[X, Z]].max() / module < 0.62][:1]
    return [Entry("prop", path, on="dead_end", chance=0.15) for path in dict.fromkeys(chosen)]


def _named(kit: Kit, kind: Sequence[str]) -> list[Path]:
    others = (*names.SPECIAL, "floor", "ground", "road", "ceiling", "broken", "unlit", "hanging", "table")
    return [path for path in kit.models if names.found_word(path, kind) and not names.found_word(path, others)]
