"""Draws a sheet for each kit in a folder: a maze and a quest from inside and from above, beside the author's picture.

    python tools/kit_sheets.py KITS_FOLDER SHEETS_FOLDER [NAME ...]

Other people's kits are on the sheets, so keep them out of the repository.
"""

import argparse
import re
from collections.abc import Iterator
from math import ceil
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageOps

import scene3d
from scene3d.level.things import PICKUPS
from scene3d.placement import Layout

SIZE = 640, 400
COLUMNS = 3
CLIPPED = 254  # a pixel with a channel this bright has burnt out
PAST_THE_DOORWAY = 0.75  # cells from its middle
AUTHORS_PICTURE = re.compile(r"(sample|preview).*\.(png|jpe?g)", re.IGNORECASE)


def authors_picture(kit: Path) -> Image.Image:
    found = [path for path in sorted(kit.iterdir()) if AUTHORS_PICTURE.fullmatch(path.name)]
    found += sorted(kit.parent.parent.glob(f"samples/{kit.name}*"))
    return ImageOps.pad(Image.open(found[0]).convert("RGBA").convert("RGB"), SIZE) if found else Image.new("RGB", SIZE)


def standpoint(level: scene3d.Level, theme: scene3d.Theme, number: int) -> tuple[list[float], float]:
    """x, z and heading of a player just inside the room's farthest doorway, who looks at the room's middle."""
    room, layout = level.rooms[number], Layout(level, theme)
    middle = room.cells.mean(axis=0)
    doorway = max(room.doorways, key=lambda cell: np.linalg.norm(cell - middle))
    first_cell = min(room.cells, key=lambda cell: np.abs(cell - doorway).sum())
    eye, target = layout.to_world(np.array([doorway + PAST_THE_DOORWAY * (first_cell - doorway), middle]))[:, ::2]
    return eye.tolist(), float(np.degrees(np.arctan2(*(target - eye))))


def pictures(theme: scene3d.Theme, seed: int) -> Iterator[tuple[str, np.ndarray]]:
    maze = scene3d.Camera(scene3d.generate("prim", width=15, height=11, seed=seed), theme, SIZE)
    yield "prim, inside", maze.picture()
    yield "prim, from above", maze.picture("overview", heading=25)
    level = scene3d.generate("quest", width=25, height=19, seed=seed)
    quest = scene3d.Camera(level, theme, SIZE)
    yield "quest, from above", quest.picture("overview", heading=25)
    largest = sorted(range(len(level.rooms)), key=lambda number: -len(level.rooms[number].cells))
    for number in largest[1], largest[len(largest) // 2]:
        eye, heading = standpoint(level, theme, number)
        for thing in level.things:
            if thing.name in PICKUPS and thing.cell == Layout(level, theme).to_cell(*eye):
                quest.stage.scene.take(thing)  # a player who stands there would have picked it up
        yield f"quest, room {number}", quest.picture(position=eye, heading=heading, pitch=5)
    for number in largest[0], largest[len(largest) // 3], largest[2 * len(largest) // 3]:
        yield f"quest, room {number} as a diorama", quest.picture("room", room=number)


def draw_sheet(kit: Path, seed: int) -> Image.Image:
    panels = [(f"{kit.name}: the author's picture", authors_picture(kit))]
    for title, pixels in pictures(scene3d.load_theme(kit), seed):
        panels.append((f"{title}; {(pixels.max(axis=2) >= CLIPPED).mean():.1%} clipped", Image.fromarray(pixels)))
    sheet = Image.new("RGB", (COLUMNS * SIZE[0], ceil(len(panels) / COLUMNS) * SIZE[1]))
    for number, (title, panel) in enumerate(panels):
        ImageDraw.Draw(panel).text((6, 4), title, "white", font_size=15, stroke_width=2, stroke_fill="black")
        sheet.paste(panel, (number % COLUMNS * SIZE[0], number // COLUMNS * SIZE[1]))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kits", type=Path)
    parser.add_argument("sheets", type=Path)
    parser.add_argument("names", nargs="*", help="only the kits whose names hold one of these")
    parser.add_argument("--seed", type=int, default=3)
    args = parser.parse_intermixed_args()
    args.sheets.mkdir(parents=True, exist_ok=True)
    for kit in sorted(path for path in args.kits.iterdir() if path.is_dir()):
        if not args.names or any(name in kit.name for name in args.names):
            draw_sheet(kit, args.seed).save(args.sheets / f"{kit.name}.png", compress_level=1)
            print(kit.name)


if __name__ == "__main__":
    main()
