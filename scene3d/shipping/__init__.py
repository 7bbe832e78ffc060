"""What PyInstaller needs to know to turn a game into a program that runs without Python. No game imports this."""

from pathlib import Path


def hook_folders() -> list[str]:
    """PyInstaller calls this through the package's `pyinstaller40` entry point."""
    return [str(Path(__file__).with_name("hooks"))]
