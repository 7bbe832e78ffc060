"""The sound of arriving."""

from pathlib import Path

from panda3d.core import Filename
from ursina import application

CHIME = Path(__file__).with_name("arrival.wav")


def play_arrival() -> None:
    """With no sound device the engine hands out a silent sound, so this does nothing."""
    application.base.loader.load_sfx(Filename.from_os_specific(str(CHIME))).play()
