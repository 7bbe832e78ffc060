"""The copy of Panda3D that a game is built from: without what is not free to ship, or is large and seldom used."""

import re
import shutil
import sys
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from scene3d.shipping.unlinking import unlink_cg

# Each is a file's name, without "lib" and up to its first dot or dash.
NOT_FREE = {"cg", "cggl", "cgd3d9", "fmodex", "fmodex64", "p3fmod_audio", "pandadx9", "d3dx9_43"}
FFMPEG = {"p3ffmpeg", "avcodec", "avformat", "avutil", "swresample", "swscale"}  # for MP3 and video; it has patents
UNUSED = {"p3assimp", "p3ptloader", "p3tinydisplay", "xcb", "xau", "models", "__pycache__"}
# On macOS, Cg is not unlinked, so the engine would not start without it.
LEFT_OUT = (NOT_FREE - {"cg"} if sys.platform == "darwin" else NOT_FREE) | FFMPEG | UNUSED

# Panda3D loads these by name as it runs, so nothing that PyInstaller reads leads to them.
PLUG_INS = {"pandagl", "p3headlessgl", "p3openal_audio", "pandaegg"}


@cache
def engine_copy(work_folder: str) -> Path:
    """The `panda3d` folder of a fresh copy inside `work_folder`."""
    copy = Path(work_folder, "engine", "panda3d")
    shutil.rmtree(copy, ignore_errors=True)
    installed = Path(str(distribution("panda3d").locate_file("panda3d")))
    shutil.copytree(installed, copy, ignore=lambda _, names: [name for name in names if _stem(name) in LEFT_OUT])
    for library in copy.glob("lib*"):
        unlink_cg(library)
    for settings in copy.glob("etc/*.prc"):
        lines = settings.read_text("utf-8").splitlines(keepends=True)
        settings.write_text("".join(line for line in lines if not _loads_what_is_left_out(line)), "utf-8")
    return copy


def plug_ins(copy: Path) -> list[Path]:
    return [library for library in copy.glob("lib*") if _stem(library.name) in PLUG_INS]


def _loads_what_is_left_out(setting: str) -> bool:
    return setting.startswith(("load-", "aux-")) and setting.split()[-1] in LEFT_OUT


def _stem(name: str) -> str:
    return re.split(r"[.-]", name.lower().removeprefix("lib"))[0]
