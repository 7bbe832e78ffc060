"""The files behind the models: finding them, reading them, and sharing their pictures."""

from pathlib import Path, PureWindowsPath

from scene3d.assets.limits import MAX_FILE_BYTES
from scene3d.assets.mesh import Picture
from scene3d.assets.pictures import decode_picture
from scene3d.assets.search import FileSearch
from scene3d.files import read_bytes


class Assets:
    def __init__(self, root: Path | None) -> None:
        self.files: dict[Path, None] = {}  # ordered sets
        self.notes: dict[str, None] = {}
        self.search = FileSearch(root)
        self._pictures: dict[bytes, Picture] = {}

    def read(self, path: Path) -> bytes:
        self.files[path] = None
        return read_bytes(path, MAX_FILE_BYTES)

    def note(self, model: Path, text: str) -> None:
        self.notes[f"{model.name}: {text}"] = None

    def find(self, reference: str, model: Path, kind: str, folder: Path | None = None) -> Path | None:
        """A file that the model can do without, or None and a note. `folder` is where the reference starts."""
        path = self.search.find(reference, folder or model.parent)
        if path is None:
            self.note(model, f'the {kind} "{PureWindowsPath(reference).name}" is missing; put it beside the model')
        return path

    def picture(self, content: bytes, name: str, label: str, *, upright: bool = False) -> Picture:
        """One Picture for equal content: kits embed the same texture in every file."""
        picture = self._pictures.get(content) or decode_picture(content, name, label, upright=upright)
        if picture.content:
            self._pictures[content] = picture
        return picture
