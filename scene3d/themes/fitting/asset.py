"""An entry together with what its files hold: read, stood upright, and ready to be fitted."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from scene3d.assets import ModelReader
from scene3d.assets.limits import MAX_TRIANGLES
from scene3d.assets.mesh import Material, Mesh
from scene3d.assets.reader import ModelFile
from scene3d.color import to_linear
from scene3d.errors import Scene3DError
from scene3d.themes.entry import Entry
from scene3d.themes.fitting import plain_panels
from scene3d.themes.fitting.measure import body_bounds
from scene3d.themes.fitting.patterns import patterned
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z
from scene3d.themes.fitting.solids import box, projected_uvs
from scene3d.themes.fitting.surfaces import plain_material
from scene3d.themes.fitting.tints import tinted_all_over, with_tinted_verges
from scene3d.themes.fitting.upright import front_to_south, upright
from scene3d.themes.kits.names import label
from scene3d.themes.prefab import Prefab

# The keys of an entry that bear on how its files are read. Entries that agree in these share one Model.
_READING_KEYS = "role", "model", "node", "texture", "tile", "fit", "up", "front"


class Model(Shape):
    """A shape as it was read. Measuring it is slow, so all the entries that name its file share it."""

    @cached_property
    def body(self) -> Floats:
        return body_bounds(self)


@dataclass(frozen=True, eq=False)
class Asset:
    entry: Entry
    shape: Model  # a unit cube for a picture

    @property
    def body(self) -> Floats:
        """(2, 3): the bounds without decoration."""
        return self.shape.body

    @property
    def size(self) -> Floats:
        return self.body[1] - self.body[0]

    @property
    def width(self) -> float:
        return float(self.size[[X, Z]].max())

    @property
    def is_square(self) -> bool:
        return bool(self.size[[X, Z]].min() > 0.95 * self.width)

    @property
    def is_picture(self) -> bool:
        return self.entry.model is None

    @property
    def is_as_authored(self) -> bool:
        return self.entry.fit == "none" and not self.is_picture

    def as_panel(self) -> "Asset":
        """With its length along x and its front to the south."""
        entry = self.entry
        is_front_unstated = entry.role in ("wall", "window") and not (entry.front or entry.yaw or entry.piece)
        shape = front_to_south(self.shape, may_show_its_back=is_front_unstated)
        return self if shape is self.shape else Asset(self.entry, Model(shape.meshes, shape.corrections))

    def corrected(self, shape: Shape) -> Shape:
        """The fitted shape, after the entry's own pattern, tint, scale, yaw and offset."""
        entry = self.entry
        if entry.pattern and entry.role in ("wall", "window"):
            shape = patterned(shape, entry.pattern, is_wall=True)
        if entry.tint:
            shape = (with_tinted_verges if entry.joins else tinted_all_over)(shape, entry.tint).noted("tinted")
        if entry.scale != (1, 1, 1):
            shape = shape.scaled(entry.scale).noted(f"scale {[float(factor) for factor in entry.scale]}")
        if entry.yaw:
            shape = shape.rotated(entry.yaw).noted(f"yaw {entry.yaw:g}")
        if entry.offset and any(entry.offset):
            shape = shape.moved(entry.offset).noted(f"offset {list(entry.offset)}")
        return shape

    def prefab(self, shape: Shape, **facts: Any) -> Prefab:
        """`facts` are the Prefab's fields that fitting found. The entry's own `rotate` overrules theirs."""
        entry = self.entry
        if entry.rotate:
            facts["rotate"] = entry.rotate
        facts |= {"weight": entry.weight, "style": entry.style, "every": entry.every, "corrections": shape.corrections}
        facts["largest_room"] = entry.largest_room
        facts["source"] = entry.source if entry.paths else None
        return Prefab(entry.node[0] if entry.node else label(entry.source), entry.role, shape.meshes, **facts)


class ModelCache:
    """Reads each of a theme's files once, however often it is asked for."""

    def __init__(self, reader: ModelReader) -> None:
        self.reader = reader
        self._shapes: dict[Hashable, Model] = {}
        self._files: dict[Path, ModelFile] = {}
        self._repeated_triangles = 0  # that `tile` has added
        self.has_srgb_colors = False

    def file(self, model: Path) -> ModelFile:
        if model not in self._files:
            self._files[model] = self.reader.file(model)
        return self._files[model]

    def shape(self, model: Path, nodes: tuple[str, ...] = ()) -> Shape:
        shape = Shape(self.file(model).meshes(nodes))
        if self.has_srgb_colors:
            shape = Shape(tuple(map(_from_srgb, shape.meshes)))
        if np.sort(shape.size)[1] <= 1e-6 * shape.size.max():
            raise Scene3DError(f"{model}: its triangles have no area; export it again")
        return shape

    def size_of(self, model: Path, node: str) -> Floats:
        return Shape(self.file(model).meshes((node,))).size

    def asset(self, entry: Entry) -> Asset:
        key = *(getattr(entry, name) for name in _READING_KEYS), entry.plain_color, self.has_srgb_colors
        if key not in self._shapes:
            shape = self._shape(entry)
            self._shapes[key] = Model(shape.meshes, shape.corrections)
        return Asset(entry, self._shapes[key])

    def files_of(self, entry: Entry) -> tuple[Path, ...]:
        """All that went into its asset."""
        return entry.paths + tuple(file for path in entry.paths for file in self.reader.used_by(path))

    def _shape(self, entry: Entry) -> Shape:
        material = self.reader.material(entry.texture) if entry.texture else None
        if entry.color and entry.is_a_plain_panel:
            return (plain_panels.window if entry.role == "window" else plain_panels.wall)(entry.color)
        if entry.model is None:
            return box((-0.5, 0, -0.5), (0.5, 1, 0.5), material or plain_material(entry.color or (1, 1, 1)))
        shape = upright(self.shape(entry.model, entry.node), entry)
        self._repeated_triangles += (prod(entry.tile) - 1) * shape.triangle_count
        if self._repeated_triangles > MAX_TRIANGLES:
            raise Scene3DError(
                f"{entry.model}: with tile = {list(entry.tile)}, the theme repeats over {MAX_TRIANGLES:,} triangles; "
                "repeat fewer or simpler models"
            )
        shape = _tiled(shape, entry)
        if material:
            shape = replace(shape, meshes=tuple(_repainted(mesh, material, shape.bounds) for mesh in shape.meshes))
        return shape


def _repainted(mesh: Mesh, material: Material, bounds: Floats) -> Mesh:
    uvs = projected_uvs(mesh.positions, mesh.normals, bounds, material) if mesh.uvs is None else mesh.uvs
    return replace(mesh, material=material, uvs=uvs, emission_uvs=None)


def _from_srgb(mesh: Mesh) -> Mesh:
    if mesh.material.texture:
        return mesh
    red, green, blue = to_linear(mesh.material.color[:3]).tolist()
    return replace(mesh, material=replace(mesh.material, color=(red, green, blue, mesh.material.color[3])))


def _tiled(shape: Shape, entry: Entry) -> Shape:
    """A tile is repeated over the ground, and a wall along and upwards."""
    if entry.tile == (1, 1):
        return shape
    is_level = entry.role in ("floor", "ceiling")
    axes = [X, Z] if is_level else [X if shape.size[X] >= shape.size[Z] else Z, Y]
    steps = np.diag(np.ptp(body_bounds(shape), axis=0))[axes]
    first, *others = (shape.moved(np.array(place) @ steps) for place in np.ndindex(entry.tile))
    return first.joined(*others).noted("laid {} x {}".format(*entry.tile))
