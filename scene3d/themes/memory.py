"""Giving back the memory of dropped themes, so that a program does not grow with each one that it loads."""

import ctypes
import gc
import sys

from scene3d.themes.theme import Theme

COLLECT_AFTER = 32 * 2**20  # bytes of pictures; as textures they take about three times that

_bytes_since_collection = 0


def tidy_up_after_loading(theme: Theme) -> None:
    """A dropped Scene holds its theme in a cycle. Python counts objects, not bytes, and so collects that late."""
    global _bytes_since_collection
    _bytes_since_collection += _picture_bytes(theme)
    if _bytes_since_collection > COLLECT_AFTER and gc.isenabled():
        gc.collect()
        _bytes_since_collection = 0
    return_freed_memory()


def return_freed_memory() -> None:
    """glibc keeps what is freed for later use, such as the buffers that pictures were decoded in."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _picture_bytes(theme: Theme) -> int:
    textures = (mesh.material.texture for prefab in theme.prefabs for mesh in prefab.meshes)
    return sum(picture.pixels.nbytes for picture in {texture.picture for texture in textures if texture})
