"""A Tiled map's layers out of their groups, and the tile numbers in each."""

import re
from collections.abc import Iterator
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.errors import Scene3DError
from scene3d.level.checks import MAX_CELLS, check_size
from scene3d.level.region import Region
from scene3d.maps.storeys import STOREY_NAME

NUMBER_BITS = 0x0FFFFFFF  # the bits above say how a tile is flipped


class Layer(NamedTuple):
    parsed: Any  # as pytiled-parser gives it
    groups: tuple[Any, ...]  # that it is in, from the inside out

    @property
    def with_groups(self) -> tuple[Any, ...]:
        """The layer itself, and then the groups that it is in."""
        return self.parsed, *self.groups

    @property
    def name(self) -> str:
        return str(self.parsed.name)

    @property
    def names(self) -> list[str]:
        """The names and classes by which a legend can refer to it."""
        return [name for part in self.with_groups for name in (str(part.name), class_of(part))]

    @property
    def is_infinite(self) -> bool:
        return bool(self.parsed.chunks)


def flattened(layers: list[Any], groups: tuple[Any, ...] = ()) -> Iterator[Layer]:
    """The layers without their groups, from the bottom up. Hidden ones count, as collisions are often hidden."""
    for layer in layers:
        if hasattr(layer, "layers"):
            yield from flattened(layer.layers, (layer, *groups))
        else:
            yield Layer(layer, groups)


def storey_of(layer: Layer) -> tuple[int | None, Any]:
    """The number in a name such as "storey 1", and the group or the layer that has that name."""
    for part in layer.with_groups:
        if named := re.search(STOREY_NAME, str(part.name), re.IGNORECASE):
            return int(named[1]), part
    return None, None


def properties_of(part: Any) -> dict[str, Any]:
    return part.properties or {}


def class_of(part: Any) -> str:
    return str(part.class_ or "")


def extent(document: dict[str, Any], layers: list[Layer]) -> Region:
    """The region that the tile layers cover, in the map's own rows and columns."""
    areas = [area for layer in layers for area, _ in _chunks(layer)]
    if not any(layer.is_infinite for layer in layers):
        areas.append(Region(0, 0, int(document["height"]), int(document["width"])))
    tops, lefts, bottoms, rights = zip(*areas, strict=True)
    whole = Region(min(tops), min(lefts), max(bottoms), max(rights))
    check_size(whole.shape[1], whole.shape[0])
    if min(whole.shape) < 1 or prod(whole.shape) * len(layers) > MAX_CELLS:
        raise Scene3DError(f"its layers must have from 1 to {MAX_CELLS:,} tiles together")
    return whole


def tile_numbers(layer: Layer, whole: Region) -> NDArray[np.uint32]:
    """[row, col] within `whole`; 0 where there is no tile."""
    numbers = np.zeros(whole.shape, np.uint32)
    for area, rows in _chunks(layer):
        if min(area.shape) < 1 or sum(map(len, rows)) != prod(area.shape):
            count = f"{prod(area.shape):,} tiles"
            raise Scene3DError(f"the layer {layer.name[:40]!r} does not hold the {count} that its size says")
        numbers[area.within(whole)] = np.array(rows, np.uint32) & NUMBER_BITS
    return numbers


def _chunks(layer: Layer) -> Iterator[tuple[Region, list[list[int]]]]:
    for chunk in layer.parsed.chunks or [layer.parsed]:
        if chunk.data and chunk.data[0]:
            left, top, width, height = map(int, (*chunk.coordinates, *chunk.size))
            yield Region(top, left, top + height, left + width), chunk.data
