"""Draw the plans that docs/generators.md shows."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from scene3d import Level, generate
from scene3d.generators import GENERATORS

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "images" / "generators"
WIDTH, HEIGHT, ZOOM, SEED = 49, 37, 5, 7


def draw(level: Level, name: str) -> None:
    plan = Image.open(BytesIO(level._repr_png_()))
    plan = plan.resize((WIDTH * ZOOM, HEIGHT * ZOOM), Image.Resampling.NEAREST)
    plan.quantize(16).save(FOLDER / f"{name}.png", optimize=True)


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name in GENERATORS:
        draw(generate(name, width=WIDTH, height=HEIGHT, seed=SEED), name)
    with TemporaryDirectory() as scratch:
        ring = Image.new("L", (400, 300), "white")
        ImageDraw.Draw(ring).ellipse((4, 4, 395, 295), outline="black", width=95)
        ring.save(mask := Path(scratch, "ring.png"))
        for modifier, value in {"braid": 1.0, "corridor": 3, "mask": mask, "border": False}.items():
            draw(generate("backtracker", width=WIDTH, height=HEIGHT, seed=SEED, **{modifier: value}), modifier)


if __name__ == "__main__":
    main()
