"""Starting Panda3D quietly, and what it finds on this machine."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Literal

from panda3d.core import CullBinManager, NodePath, load_prc_file_data

# Panda3D draws opaque things at 20 and transparent ones at 30. The sky comes between, to fill only what is left.
_BIN_ORDER = {"level": 19, "sky": 25}


@cache
def configure() -> None:
    """For a process whose engine we start ourselves. Call it before ursina is imported."""
    load_prc_file_data(
        "scene3d",
        """
        coordinate-system y-up-left
        notify-level fatal
        default-directnotify-level error
        print-pipe-types false
        textures-power-2 none
        """,
    )


def has_display() -> bool:
    """Panda3D opens its windows through X11 everywhere but on macOS and Windows."""
    return sys.platform in ("darwin", "win32") or bool(os.environ.get("DISPLAY"))


def set_draw_order(node: NodePath, group: Literal["level", "sky"], order: int = 0) -> None:
    """Draw `node` with that group, after the nodes of the group that have a lower order."""
    bins, name = CullBinManager.get_global_ptr(), f"scene3d {group}"
    if bins.find_bin(name) < 0:
        bins.add_bin(name, CullBinManager.BT_fixed, _BIN_ORDER[group])
    node.set_bin(name, order)


@contextmanager
def hushed_libraries() -> Iterator[None]:
    """As they start, drivers and sound libraries write straight to standard error."""
    if sys.stderr is None:  # a program for Windows that has no console
        yield
        return
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        error_stream = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(error_stream, 2)
            os.close(error_stream)
