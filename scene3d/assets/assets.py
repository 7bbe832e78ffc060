"""The files behind the models: reading them, sharing their pictures, and keeping account of what was used."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Any

from scene3d.assets.code_pages import readable
from scene3d.assets.limits import MAX_FILE_BYTES
from scene3d.assets.mesh import Picture, Relief
from scene3d.assets.pictures import decode_picture, is_normal_map, is_picture
from scene3d.assets.relief import Reliefs
from scene3d.assets.search import FileSearch, Reference
from scene3d.files import read_bytes
from scene3d.remembered import Remembered

OUTSIDE = "lies outside the kit and is not read; put it beside the model"


class Assets:
    """One theme's files, pictures and notes. Each dictionary whose values are None is an ordered set."""

    def __init__(self, root: Path | None) -> None:
        self.files: dict[Path, None] = {}
        self.notes: dict[str, None] = {}
        self.used: dict[Path, dict[Path, None]] = defaultdict(dict)  # by model
        self.export_notes: dict[Path, dict[str, None]] = defaultdict(dict)  # by model
        self.search = FileSearch(root)
        self.is_normal_map = Remembered(is_normal_map)
        self._pictures: dict[bytes, Picture] = {}
        self._texture_files: dict[Path, bytes] = {}
        self._reliefs = Reliefs()

    def read(self, path: Path) -> bytes:
        self.files[path] = None
        return read_bytes(path, MAX_FILE_BYTES)

    def read_texture(self, path: Path) -> bytes:
        """As `read`, but only once, as all of a kit's models may name the same file."""
        if path not in self._texture_files:
            self._texture_files[path] = self.read(path)
        return self._texture_files[path]

    def note(self, model: Path, text: str, *, on_export: bool = False) -> None:
        notes = self.export_notes[model] if on_export else self.notes
        notes[readable(f"{model.name}: {text}")] = None

    def find(self, text: str, model: Path, kind: str, folder: Path | None = None) -> Reference:
        """`folder` is where the path starts, if not beside the model."""
        reference = self.search.find(text, model, folder)
        if reference.path:
            self.files[reference.path] = None
        if reference.is_outside_kit and not reference.is_moved:
            self.note(model, f'the {kind} "{text}" {OUTSIDE}')
        return reference

    def note_missing(self, reference: Reference, kind: str, *, on_export: bool = False) -> None:
        if not reference.is_outside_kit:
            text = f'the {kind} "{PureWindowsPath(reference.text).name}" is missing; put it beside the model'
            self.note(reference.model, text, on_export=on_export)

    def use(self, reference: Reference) -> None:
        """Records that a file has really gone into its model, with a note if it was found by searching."""
        model, path, kit = reference.model, reference.path, self.search.kit
        assert path is not None
        self.used[model][path] = None
        if not reference.is_searched:
            return
        found = f'found by searching for "{PureWindowsPath(reference.text).name}"'
        if kit is None or self.search.is_lone(model):
            self.note(model, f"uses {path}, {found}")
        elif not reference.is_moved:  # with no model's name, so that a texture which many share is told once
            self.export_notes[model][readable(f"took the kit's {path.relative_to(kit).as_posix()}, {found}")] = None

    def texture_file(self, text: str, model: Path, folder: Path | None = None, *, drawn: bool) -> Reference:
        """Finds a texture's file, and notes it if it is missing. One that is not `drawn` is noted only on export."""
        reference = self.find(text, model, "texture", folder)
        if reference.path is None:
            self.note_missing(reference, "texture", on_export=not drawn)
        return reference

    def check_picture(self, content: bytes, name: str, model: Path) -> bool:
        """Whether the content is a picture, with a note if it is not. For a texture that a model can do without."""
        if not (result := is_picture(content)):
            self.note(model, f'the texture "{name}" is left out, as it is not a picture or is too large')
        return result

    def relief(self, channels: Mapping[str, Any], model: Path) -> Relief | None:
        return self._reliefs.of(channels, lambda cause: self.note(model, f"is drawn flat; {cause}"))

    def picture(self, content: bytes, name: str, label: str, *, upright: bool = False) -> Picture:
        """One Picture for equal content: kits embed the same texture in every file."""
        picture = self._pictures.get(content) or decode_picture(content, name, label, upright=upright)
        if picture.content:
            self._pictures[content] = picture
        return picture
