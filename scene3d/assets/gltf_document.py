"""A glTF or GLB file: its JSON, and the arrays that the JSON describes."""

import base64
import json
import struct
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.assets import OUTSIDE, Assets
from scene3d.assets.limits import MAX_VERTICES, ModelError, check_count

Json = dict[str, Any]

_FLOAT = 5126
_GLB_HEADERS, _CHUNK_HEADER = 20, 8  # bytes: before the JSON, and before the binary data
_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", _FLOAT: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
# A file may require these. Any other could change its shape, so drawing it without would be wrong.
_HARMLESS_EXTENSIONS = (
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_lights_",
    "EXT_lights_",
)


class Document:
    def __init__(self, path: Path, assets: Assets) -> None:
        self.path = path
        self.assets = assets
        text, self._binary = _chunks(assets.read(path))
        self.json: Json = json.loads(text.decode("utf-8-sig"), parse_constant=lambda _: None)
        self._buffers: dict[int, memoryview] = {}
        _check_supported(self.json)

    def item(self, kind: str, index: int) -> Json:
        """One of the "meshes", the "nodes" and so on."""
        items = self.json.get(kind, [])
        if not 0 <= index < len(items):
            raise ValueError(f"it has no number {index} among its {kind}")
        return items[index]

    def view(self, index: int) -> memoryview:
        view = self.item("bufferViews", index)
        start, length = view.get("byteOffset", 0), view["byteLength"]
        content = self._buffer(view["buffer"])[start : start + length]
        if start < 0 or len(content) != length:
            raise ValueError("its data is cut short")
        return content

    def size(self, index: int) -> int:
        """How many numbers an accessor states. A small file can state billions, as those that it leaves out are 0."""
        accessor = self.item("accessors", index)
        return abs(accessor["count"]) * _WIDTHS[accessor["type"]]

    def values(self, index: int) -> NDArray[Any]:
        """An accessor as (count, width), in the type that it is stored in."""
        accessor = self.item("accessors", index)
        check_count(accessor["count"], MAX_VERTICES, "vertices")
        shape, component = (accessor["count"], _WIDTHS[accessor["type"]]), accessor["componentType"]
        stored = "bufferView" in accessor
        values = self._array(accessor, shape, component) if stored else np.zeros(shape, _COMPONENTS[component])
        if sparse := accessor.get("sparse"):
            rows = self._array(sparse["indices"], (sparse["count"], 1), sparse["indices"]["componentType"])
            values = values.copy()
            values[rows.ravel()] = self._array(sparse["values"], (sparse["count"], shape[1]), component)
        return values

    def floats(self, index: int, values: Any = None) -> NDArray[np.float32]:
        """An accessor's values as floats, scaled if it is normalized. Given `values` replace those that it stores."""
        accessor = self.item("accessors", index)
        numbers = np.asarray(self.values(index) if values is None else values, np.float32)
        if accessor.get("normalized") and accessor["componentType"] != _FLOAT:
            return np.maximum(numbers / np.iinfo(_COMPONENTS[accessor["componentType"]]).max, -1)
        return numbers

    def locate(self, uri: str) -> str:
        """A URI as a path. Some exporters leave out the escapes, so a % may be meant as it is."""
        return uri if "%" in uri and self.assets.search.find(uri, self.path).path else unquote(uri)

    def _array(self, place: Json, shape: tuple[int, int], component: int) -> NDArray[Any]:
        dtype = np.dtype(_COMPONENTS[component])
        stride = self.item("bufferViews", place["bufferView"]).get("byteStride") or shape[1] * dtype.itemsize
        content = self.view(place["bufferView"])
        return np.ndarray(shape, dtype, content, place.get("byteOffset", 0), (stride, dtype.itemsize))

    def _buffer(self, index: int) -> memoryview:
        if index not in self._buffers:
            uri = self.item("buffers", index).get("uri")
            self._buffers[index] = self._binary if uri is None else memoryview(self._read_buffer(uri))
        return self._buffers[index]

    def _read_buffer(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return embedded(uri)
        file = self.assets.search.find(self.locate(uri), self.path)
        if file.path is None:
            cause = OUTSIDE if file.is_outside_kit else "is missing; put it beside the model"
            raise ModelError(f"its data file {unquote(uri)!r} {cause}")
        self.assets.use(file)
        return self.assets.read(file.path)


def embedded(uri: str) -> bytes:
    """The content of a data URI."""
    return base64.b64decode(uri.partition(",")[2])


def extension(item: Json, name: str) -> Json:
    return item.get("extensions", {}).get(name, {})


def numbers(item: Json, key: str, default: Any) -> NDArray[np.float64]:
    """A number or a list of them, which must be finite and have the shape of the default."""
    values = np.array(item.get(key, default), np.float64)
    if key in item and (values.shape != np.shape(default) or not np.isfinite(values).all()):
        raise ValueError(f'its "{key}" is NaN or has the wrong length')
    return values


def _chunks(content: bytes) -> tuple[bytes, memoryview]:
    """The JSON and the binary data. The content decides, as either kind of file gets the other's ending."""
    if not content.startswith(b"glTF"):
        return content, memoryview(b"")
    version, length, text_length = struct.unpack_from("<3I", content, 4)
    _check_version(str(version))
    if length > len(content):
        raise ValueError("it is cut short")
    text_end = _GLB_HEADERS + text_length
    return content[_GLB_HEADERS:text_end], memoryview(content)[text_end + _CHUNK_HEADER : length]


def _check_version(version: str) -> None:
    if version.partition(".")[0] != "2":
        raise ModelError(f"is glTF version {version!r}; export it as glTF 2.0")


def _check_supported(root: Json) -> None:
    _check_version(str(root["asset"]["version"]))
    for name in root.get("extensionsRequired", []):
        if "meshopt" in name:
            raise ModelError("has meshopt compression, which is not read; export it without (gltfpack: leave out -c)")
        if not name.startswith(_HARMLESS_EXTENSIONS):
            raise ModelError(f"needs the glTF extension {name!r}, which is not read; export it without")
