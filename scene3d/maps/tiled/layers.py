"""A Tiled map's layers out of their groups, and the tile numbers in each."""

import base64
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.errors import Scene3DError
from scene3d.level.checks import MAX_CELLS, check_size
from scene3d.level.region import Region

NUMBER_BITS = 0x0FFFFFFF  # the bits above say how a tile is flipped
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


class Layer(NamedTuple):
    raw: dict[str, Any]
    chain: tuple[dict[str, Any], ...]  # itself, and then the groups that it is in, from the inside out

    @property
    def name(self) -> str:
        return str(self.raw.get("name", ""))

    @property
    def shift(self) -> tuple[float, float]:
        """x, y in pixels."""
        x, y = (sum(float(each.get(key, 0)) for each in self.chain) for key in ("offsetx", "offsety"))
        return x, y


def flattened(layers: list[dict[str, Any]], groups: tuple[dict[str, Any], ...] = ()) -> Iterator[Layer]:
    """From the bottom up. Hidden layers count, as a layer of collisions is often hidden."""
    for raw in layers:
        if raw["type"] == "group":
            yield from flattened(raw.get("layers", []), (raw, *groups))
        else:
            yield Layer(raw, (raw, *groups))


def properties_of(raw: dict[str, Any]) -> dict[str, Any]:
    listed = raw.get("properties") or {}
    return dict(listed) if isinstance(listed, dict) else {str(each["name"]): each.get("value", "") for each in listed}


def class_of(raw: dict[str, Any]) -> str:
    """Of a tile or an object. Tiled 1.9 alone calls it "class"."""
    return str(raw.get("class") or raw.get("type") or "")


def extent(document: dict[str, Any], layers: list[Layer]) -> Region:
    """In the map's own rows and columns. All layers together may not unpack to more than the largest level has."""
    areas = [area for layer in layers for area, _ in _chunks(layer)]
    if sum(area.shape[0] * area.shape[1] for area in areas) > MAX_CELLS:
        raise Scene3DError(f"its layers have over {MAX_CELLS:,} tiles together, the limit")
    if not any(layer.raw.get("chunks") for layer in layers):
        areas.append(Region(0, 0, int(document["height"]), int(document["width"])))
    tops, lefts, bottoms, rights = zip(*areas, strict=True)
    whole = Region(min(tops), min(lefts), max(bottoms), max(rights))
    check_size(whole.shape[1], whole.shape[0])
    if min(whole.shape) < 1 or whole.shape[0] * whole.shape[1] * len(layers) > MAX_CELLS:
        raise Scene3DError(f"its layers must have from 1 to {MAX_CELLS:,} tiles together")
    return whole


def tile_numbers(layer: Layer, whole: Region) -> NDArray[np.uint32]:
    """[row, col] within `whole`; 0 where there is no tile."""
    numbers = np.zeros(whole.shape, np.uint32)
    for area, data in _chunks(layer):
        count = area.shape[0] * area.shape[1]
        values = _decoded(data, layer.raw, count)
        if len(values) != count:
            raise Scene3DError(f"the layer {layer.name[:40]!r} does not hold the {count:,} tiles that its size says")
        numbers[area.within(whole)] = values.reshape(area.shape) & NUMBER_BITS
    return numbers


def _chunks(layer: Layer) -> Iterator[tuple[Region, Any]]:
    for chunk in layer.raw.get("chunks") or [layer.raw] * bool(layer.raw.get("data")):
        top, left, height, width = (int(chunk.get(key, 0)) for key in ("y", "x", "height", "width"))
        if min(height, width) < 1:
            raise Scene3DError(f"the layer {layer.name[:40]!r} has tiles, but no size")
        yield Region(top, left, top + height, left + width), chunk["data"]


def _decoded(data: Any, layer: dict[str, Any], count: int) -> NDArray[np.uint32]:
    if not isinstance(data, str):
        return np.array(data, np.uint32)
    if layer.get("encoding") != "base64":
        return np.array(data.rstrip(", \n").split(","), np.uint32)
    return np.frombuffer(_unpacked(base64.b64decode(data), layer.get("compression"), 4 * count + 4), "<u4")


def _unpacked(packed: bytes, compression: str | None, limit: int) -> bytes:
    """No more than `limit` bytes, whatever the data claims."""
    import zstandard

    try:
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, limit)
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(limit)
    except (zlib.error, zstandard.ZstdError):
        raise Scene3DError(f"a layer's {compression} data is damaged; save the map again") from None
    if compression:
        raise Scene3DError(f"a layer is compressed with {str(compression)[:20]!r}; save the map with CSV or zlib")
    return packed
