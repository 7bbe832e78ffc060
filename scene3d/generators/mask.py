"""The `mask` modifier: a level in the shape of a picture."""

from pathlib import Path

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.generators.draft import Draft
from scene3d.generators.joining import join_regions
from scene3d.level.tile import FLOOR, Mask, count_around, count_sides
from scene3d.maps.images import read_image

_HALF = 128  # of a channel's range


def allowed_cells(draft: Draft, path: Path) -> Mask:
    """The cells that may be dug: those of the picture's shape, and bridges between its pieces."""
    shape = _read_shape(path, draft.width, draft.height)
    return _bridge_pieces(draft, _whole_nodes(shape) if draft.lattice else shape)


def _read_shape(path: Path, width: int, height: int) -> Mask:
    """Which cells lie in the picture's shape.

    The shape is what is opaque, if anything is clear; light, if all four corners are dark; and otherwise dark.
    """
    from PIL import Image, ImageOps

    try:
        image = read_image(path).convert("RGBA")
    except Scene3DError as error:
        raise Scene3DError(f"mask {error}") from error
    ink = image.getchannel("A")
    if np.asarray(ink).min() >= _HALF:
        ink = image.convert("L")
        dark = np.asarray(ink) < _HALF
        has_dark_corners = dark[np.ix_([0, -1], [0, -1])].all()
        if dark.all() or not has_dark_corners:
            ink = ImageOps.invert(ink)
    shape = np.asarray(ink.resize((width, height), Image.Resampling.BOX)) >= _HALF
    inside = np.pad(shape[1:-1, 1:-1], 1)
    if not inside[1::2, 1::2].any():
        raise Scene3DError(f"mask {path}: it leaves no room for a level; draw the shape dark on light, and larger")
    return inside


def cut_to_shape(draft: Draft, allowed: Mask) -> None:
    """Fill in the floor outside the shape, and join up what is left."""
    draft.confine(allowed)
    if not len(draft.order):
        draft.dig(np.flatnonzero(allowed)[:1])
    join_regions(draft)


def _whole_nodes(shape: Mask) -> Mask:
    """The shape's nodes, and the cells that lie between them."""
    nodes = np.zeros_like(shape)
    nodes[1::2, 1::2] = shape[1::2, 1::2]
    return nodes | (count_sides(nodes) == 2) | (count_around(nodes) == 4)


def _bridge_pieces(draft: Draft, shape: Mask) -> Mask:
    """The shape with bridges between its separate pieces, such as the letters of a word."""
    pieces = Draft((draft.height, draft.width), seed=0, lattice=draft.lattice)
    pieces.dig(np.flatnonzero(shape))
    join_regions(pieces)
    return pieces.grid == FLOOR
