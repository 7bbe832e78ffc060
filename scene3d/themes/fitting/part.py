"""An entry together with what its files hold: read, stood upright, and ready to be fitted."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from scene3d.assets import ModelReader
from scene3d.assets.mesh import Material, Mesh
from scene3d.assets.reader import ModelFile
from scene3d.errors import Scene3DError
from scene3d.themes.fitting.measure import body_bounds
from scene3d.themes.fitting.shape import Floats, Shape, X, Z
from scene3d.themes.fitting.solids import box, projected_uvs
from scene3d.themes.fitting.upright import front_to_south, upright
from scene3d.themes.kits.names import label
from scene3d.themes.prefab import Prefab
from scene3d.themes.recipe import Entry


class Model(Shape):
    """A shape as it was read. Measuring it is slow, so all the entries that name its file share it."""

    @cached_property
    def body(self) -> Floats:
        return body_bounds(self)


@dataclass(frozen=True, eq=False)
class Part:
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

    def as_panel(self) -> "Part":
        """With its length along x and its front to the south."""
        shape = front_to_south(self.shape)
        return self if shape is self.shape else Part(self.entry, Model(shape.meshes, shape.corrections))

    def corrected(self, shape: Shape) -> Shape:
        """The fitted shape, after the entry's own scale, yaw and offset."""
        entry = self.entry
        if entry.scale != (1, 1, 1):
            shape = shape.scaled(entry.scale).noted(f"scale {list(entry.scale)}")
        if entry.yaw:
            shape = shape.turned(entry.yaw).noted(f"yaw {entry.yaw:g}")
        if entry.offset and any(entry.offset):
            shape = shape.moved(entry.offset).noted(f"offset {list(entry.offset)}")
        return shape

    def prefab(self, shape: Shape, **facts: Any) -> Prefab:
        entry = self.entry
        if entry.rotate:
            facts["rotate"] = entry.rotate
        facts |= {"weight": entry.weight, "source": entry.source, "corrections": shape.corrections}
        return Prefab(label(entry.source), entry.role, shape.meshes, **facts)


class Shelf:
    """Reads each of a theme's files once, however often it is asked for."""

    def __init__(self, reader: ModelReader) -> None:
        self.reader = reader
        self._shapes: dict[tuple[object, ...], Model] = {}
        self._files: dict[Path, ModelFile] = {}
        self.has_srgb_colors = False

    def file(self, model: Path) -> ModelFile:
        if model not in self._files:
            self._files[model] = self.reader.file(model)
        return self._files[model]

    def shape(self, model: Path, nodes: tuple[str, ...] = ()) -> Shape:
        shape = Shape(self.file(model).meshes(nodes))
        if np.sort(shape.size)[1] <= 1e-6 * shape.size.max():
            raise Scene3DError(f"{model}: its triangles have no area; export it again")
        return shape

    def part(self, entry: Entry) -> Part:
        key = entry.role, entry.model, entry.texture, entry.fit, entry.up
        if key not in self._shapes:
            shape = self._shape(entry)
            self._shapes[key] = Model(shape.meshes, shape.corrections)
        return Part(entry, self._shapes[key])

    def files_of(self, entry: Entry) -> tuple[Path, ...]:
        """All that went into its part."""
        return entry.paths + tuple(file for path in entry.paths for file in self.reader.used_by(path))

    def _shape(self, entry: Entry) -> Shape:
        material = self.reader.material(entry.texture) if entry.texture else None
        if entry.model is None:
            assert material is not None
            return box((-0.5, 0, -0.5), (0.5, 1, 0.5), material)
        shape = self.shape(entry.model)
        shape = upright(shape, entry)
        if material:
            shape = replace(shape, meshes=tuple(_repainted(mesh, material, shape.bounds) for mesh in shape.meshes))
        return shape


def _repainted(mesh: Mesh, material: Material, bounds: Floats) -> Mesh:
    uvs = projected_uvs(mesh.positions, mesh.normals, bounds, material) if mesh.uvs is None else mesh.uvs
    return replace(mesh, material=material, uvs=uvs, emission_uvs=None)
