"""The one way in: a path to its Meshes or, for a picture, its Material."""

from collections import defaultdict
from dataclasses import replace
from importlib import import_module
from itertools import takewhile
from pathlib import Path

from scene3d.assets.assets import Assets
from scene3d.assets.geometry import finished
from scene3d.assets.limits import ModelError, refusing
from scene3d.assets.mesh import Material, Mesh, Picture
from scene3d.assets.picture_materials import picture_material
from scene3d.errors import Scene3DError, suggest
from scene3d.files import PathLike

# The module and the function for each ending. A module is imported only once a file needs it.
_READERS = {
    ".glb": ("gltf_meshes", "gltf_parts"),
    ".gltf": ("gltf_meshes", "gltf_parts"),
    ".obj": ("obj", "obj_parts"),
    ".fbx": ("fbx", "fbx_parts"),
    ".ply": ("ply_stl", "ply_parts"),
    ".stl": ("ply_stl", "stl_parts"),
}
MODEL_ENDINGS = tuple(_READERS)  # the most faithful first
BLENDER_ADVICE = "in Blender, choose File > Export > glTF 2.0 and use that file"


class ModelFile:
    """A file's meshes, whole or by node. The nodes are those into which its scene first branches."""

    def __init__(self, path: Path, parts: list[Mesh]) -> None:
        self._path, self._by_node = path, defaultdict(list)
        self._meshes: dict[tuple[str, ...], tuple[Mesh, ...]] = {}
        names_by_depth = zip(*(part.node for part in parts), strict=False)
        shared_depth = len(list(takewhile(lambda names: len(set(names)) == 1, names_by_depth)))
        for part in parts:
            down_to_branch = part.node[: shared_depth + 1]
            self._by_node[down_to_branch[-1] if down_to_branch else ""].append(part)

    @property
    def nodes(self) -> tuple[str, ...]:
        return tuple(self._by_node)

    def meshes(self, nodes: tuple[str, ...] = ()) -> tuple[Mesh, ...]:
        """The meshes of these nodes, or else of the whole file."""
        if unknown := [name for name in nodes if name not in self._by_node]:
            raise Scene3DError(f'{self._path}: has no node "{unknown[0]}"; {suggest(unknown[0], self.nodes[:40])}')
        if nodes not in self._meshes:
            with refusing(self._path):
                parts = [part for name in nodes or self.nodes for part in self._by_node[name]]
                is_whole = not nodes or len(set(nodes)) == len(self._by_node)  # clips move the whole file
                self._meshes[nodes] = finished(parts if is_whole else [replace(part, rig=None) for part in parts])
        return self._meshes[nodes]


class ModelReader:
    """Reads the files of one theme, whose models share their Pictures.

    `root` is a kit's folder. It is searched for stray textures, and the models in it read nothing outside it.
    """

    def __init__(self, root: PathLike | None = None) -> None:
        self._assets = Assets(None if root is None else Path(root))
        self._materials: dict[Path, Material] = {}

    @property
    def files(self) -> tuple[Path, ...]:
        """Every file that was read, or that a model names."""
        return tuple(self._assets.files)

    @property
    def notes(self) -> tuple[str, ...]:
        """What the models had to do without, and what was found for a lone one by searching."""
        return tuple(self._assets.notes)

    def used_by(self, model: Path) -> tuple[Path, ...]:
        """The other files that went into a model or a material which has been read."""
        return tuple(self._assets.used[model])

    def export_notes(self, model: Path) -> tuple[str, ...]:
        """The notes about that model that matter only in an export."""
        return tuple(self._assets.export_notes[model])

    def model(self, path: PathLike) -> tuple[Mesh, ...]:
        """A mesh for each material, in the author's units and about the author's pivot."""
        return self.file(path).meshes()

    def file(self, path: PathLike) -> "ModelFile":
        path = Path(path)
        with refusing(path):
            return ModelFile(path, self._parts(path))

    def picture(self, path: PathLike) -> Picture:
        path = Path(path)
        return self._assets.picture(self._assets.read(path), path.stem, str(path), upright=True)

    def material(self, path: PathLike) -> Material:
        """From a picture and the other maps of its texture set, or from a zip file that holds one set."""
        path = Path(path)
        if path not in self._materials:
            self._materials[path] = picture_material(path, self._assets)
        return self._materials[path]

    def _parts(self, path: Path) -> list[Mesh]:
        ending = path.suffix.lower()
        if ending in _READERS:
            module, function = _READERS[ending]
            return getattr(import_module(f"scene3d.assets.{module}"), function)(path, self._assets)
        if ending.startswith(".blend"):
            raise ModelError(f"is Blender's own format; {BLENDER_ADVICE}")
        raise ModelError(f"is not a kind of model that is read; use one of {', '.join(MODEL_ENDINGS)}")
