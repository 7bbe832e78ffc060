"""A picture of the window, in the current folder."""

from itertools import count
from pathlib import Path

from PIL import Image
from ursina import application

from scene3d.files import replacing


def save_screenshot(seed: int) -> Path:
    """Under the first free name."""
    for _ in range(2):  # once for each of the window's buffers
        application.base.graphicsEngine.render_frame()
    shot = application.base.win.get_screenshot()
    picture = Image.frombytes("RGB", (shot.x_size, shot.y_size), bytes(shot.get_ram_image_as("RGB")))
    path = next(path for number in count(1) if not (path := Path(f"scene3d-{seed}-{number}.png")).exists())
    with replacing(path) as file:
        picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM).save(file, "PNG")
    return path
