"""Make the README's hero and gallery, in docs/images/.

python tools/make_gallery.py
"""

from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

import scene3d
from scene3d.placement import Layout

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
GAP = 6  # pixels between the hero's pictures


class Shot(NamedTuple):
    seed: int
    cell: tuple[float, float]
    heading: float


SHOTS = {
    "classic": Shot(22, (9, 15.9), 96),
    "dungeon": Shot(5, (3, 17.9), 278),
    "hedge": Shot(22, (12.1, 19), 4),
}
HERO_SEED = 7  # the README gives the command


def drawn(level: scene3d.Level, theme: scene3d.Theme | str, size: tuple[int, int], **view: Any) -> Image.Image:
    """At twice the size and then reduced, for clean edges."""
    pixels = scene3d.snapshot(level, theme, resolution=(2 * size[0], 2 * size[1]), **view)
    return Image.fromarray(pixels).resize(size, Image.Resampling.LANCZOS)


def maze_view(theme_name: str, shot: Shot, size: tuple[int, int]) -> Image.Image:
    level, theme = scene3d.generate("prim", width=21, height=15, seed=shot.seed), scene3d.load_theme(theme_name)
    x, z = Layout(level, theme).from_grid(shot.cell[0] + 0.5, shot.cell[1] + 0.5)
    return drawn(level, theme, size, position=(x, theme.eye_height, z), heading=shot.heading)


def hero() -> Image.Image:
    """A quest's first view, beside the level from above and its rooms in two other themes."""
    level = scene3d.generate("quest", seed=HERO_SEED)
    width, height = small = (416, 236)
    views = {"dungeon": {"view": "overview"}, "hedge": {"view": "room"}, "station": {"view": "room"}}
    sheet = Image.new("RGB", (1600, 3 * height + 2 * GAP), "#0b0e16")
    sheet.paste(drawn(level, "dungeon", (sheet.width - width - GAP, sheet.height)))
    for row, (theme, view) in enumerate(views.items()):
        sheet.paste(drawn(level, theme, small, **view), (sheet.width - width, row * (height + GAP)))
    return sheet


def first_views(size: tuple[int, int]) -> dict[str, Image.Image]:
    return {
        "theme-station": drawn(scene3d.generate("quest", seed=6), "station", size),
        "caves": drawn(scene3d.generate("caves", seed=48), "dungeon", size),
    }


def main() -> None:
    IMAGES.mkdir(parents=True, exist_ok=True)
    hero().save(IMAGES / "hero.jpg", quality=88, optimize=True)
    for name, shot in SHOTS.items():
        maze_view(name, shot, (800, 450)).save(IMAGES / f"theme-{name}.jpg", quality=85, optimize=True)
    for name, image in first_views((800, 450)).items():
        image.save(IMAGES / f"{name}.jpg", quality=85, optimize=True)


if __name__ == "__main__":
    main()
