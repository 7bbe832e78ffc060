"""A labelled contact sheet of a theme's prefabs, and of its catalogue by kind."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, radians, sin, sqrt

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from scene3d.assets.mesh import Material
from scene3d.capture.camera import Camera
from scene3d.fonts import SANS, draw_text, drawable, text_width
from scene3d.level import Level
from scene3d.progress import progress
from scene3d.render.view import direction
from scene3d.render.viewpoints import Viewpoint
from scene3d.themes.fitting.solids import UP, box
from scene3d.themes.look import Look
from scene3d.themes.prefab import Prefab, Role
from scene3d.themes.theme import Theme

SIDE, CAPTION, GAP = 256, 46, 8  # pixels
HEADING, PITCH, FOV = 28.0, 24.0, 20.0  # degrees
PAPER, INK, FAINT_INK = "#20232b", "#f2f2f2", "#a4abba"
KIND_PAPERS = "#27425f", "#523a27", "#27503c", "#4b2b52"  # in turn, so that the pieces of a kind form a band
BACKDROP = Material(color=(0.3, 0.33, 0.39, 1.0), unlit=True)
STUDIO = Look(sun_bearing=205.0, sun_elevation=42.0, shadows=False)


def contact_sheet(theme: Theme, prefabs: Sequence[Prefab] | None = None) -> NDArray[np.uint8]:
    """(height, width, 3) RGB: each prefab as it was fitted and then each piece as it was made, from its front left."""
    shown = [prefab for prefab in prefabs or theme.prefabs if prefab.role != "core"]
    cards = [(prefab, f"{prefab.role}: {prefab.use}, {prefab.triangle_count} triangles", PAPER) for prefab in shown]
    kinds = theme.catalogue.by_kind() if theme.catalogue and theme.furniture else {}
    columns = max(min(len(cards), _columns_for(len(cards))), _columns_for(sum(map(len, kinds.values()))))
    first_piece = ceil(len(cards) / columns) * columns
    slots = [*range(len(cards))]  # each card's place on the sheet; the catalogue begins on a row of its own
    for number, (kind, pieces) in enumerate(kinds.items()):
        role: Role = "floor" if kind in ("floor", "road") else "prop"
        for piece in pieces:
            slots.append(first_piece + len(slots) - len(shown))
            card = Prefab(piece.name, role, piece.measured.model.meshes)
            cards.append((card, f"{kind.upper()}: {piece.reason}", KIND_PAPERS[number % len(KIND_PAPERS)]))
    step_x, step_y = SIDE + GAP, SIDE + CAPTION + GAP
    sheet = Image.new("RGB", (columns * step_x + GAP, (slots[-1] // columns + 1) * step_y + GAP), PAPER)
    pen, camera = ImageDraw.Draw(sheet), studio()
    for slot, (prefab, caption, paper) in zip(slots, progress(cards, "drawing"), strict=True):
        x, y = GAP + slot % columns * step_x, GAP + slot // columns * step_y
        pen.rectangle((x - GAP / 2, y - GAP / 2, x + step_x - GAP / 2, y + step_y - GAP / 2), paper)
        sheet.paste(Image.fromarray(portrait(camera, prefab)), (x, y))
        _write(pen, (x + 2, y + SIDE + 5), prefab.name, 16, INK)
        _write(pen, (x + 2, y + SIDE + 26), caption, 12, FAINT_INK)
    return np.asarray(sheet)


def _columns_for(cards: int) -> int:
    """They make the sheet a little wider than it is high."""
    return ceil(1.3 * sqrt(cards))


def studio() -> Camera:
    """An endless-looking plain floor of large cells, in daylight."""
    floor = Prefab("backdrop", "floor", box((-4, 0, -4), (4, 0, 4), BACKDROP, [UP]).meshes)
    theme = Theme("studio", 8.0, 8.0, (floor, replace(floor, role="wall")), STUDIO)
    camera = Camera(Level(np.zeros((9, 9), np.uint8), start=(0, 0), goal=(8, 0)), theme, (SIDE, SIDE))
    camera.stage.daylight, camera.stage.beacon.visible = True, False
    return camera


def portrait(camera: Camera, prefab: Prefab) -> NDArray[np.uint8]:
    """The prefab is scaled to a radius of 1 and floats just above the floor. A ceiling is turned over."""
    low, high = prefab.bounds
    radius = float(np.linalg.norm(high - low)) / 2
    middle = float(high[1] - low[1]) / 2 / radius + 0.1
    stand = camera.stage.root.attach_new_node("stand")
    stand.set_pos_hpr_scale((0, middle, 0), (0, 180 if prefab.role == "ceiling" else 0, 0), (1 / radius,) * 3)
    model = camera.stage.prefab_node(prefab)
    model.reparent_to(stand)
    model.set_pos(*(-(low + high) / 2).tolist())
    pitch = 2 * PITCH if prefab.role in ("floor", "ceiling") else PITCH
    distance = 1.03 / sin(radians(FOV / 2))  # a ball of radius 1 nearly fills the picture
    x, y, z = (-distance * direction(HEADING, pitch)).tolist()
    pixels = camera.shoot(Viewpoint((x, y + middle, z), HEADING, pitch, FOV))
    stand.remove_node()
    return pixels


def _write(pen: ImageDraw.ImageDraw, corner: tuple[int, int], text: str, size: int, color: str) -> None:
    """One line, shortened to the width of a card."""
    text = " ".join(drawable(text).split())[:SIDE]
    while text_width(text, SANS, size) > SIDE - 4:
        text = text.removesuffix("...")[:-1] + "..."
    draw_text(pen, corner[0], corner[1] + size, text, SANS, size, color)
