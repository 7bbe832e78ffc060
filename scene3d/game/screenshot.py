"""Pictures of the window."""

from itertools import count
from pathlib import Path

from PIL import Image
from ursina import application

from scene3d.files import replacing


def window_picture() -> Image.Image:
    for _ in range(2):  # once for each of the window's buffers
        application.base.graphicsEngine.render_frame()
    shot = application.base.win.get_screenshot()
    picture = Image.frombytes("RGB", (shot.x_size, shot.y_size), bytes(shot.get_ram_image_as("RGB")))
    return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def save_screenshot(seed: int) -> Path:
    """Saves it in the current folder, under the first free name."""
    names = (Path(f"scene3d-{seed}-{number}.png") for number in count(1))
    path = next(name for name in names if not name.exists())
    with replacing(path) as file:
        window_picture().save(file, "PNG")
    return path
