"""What a file's name says about the piece in it."""

from pathlib import Path

from scene3d.themes.models import MODEL_ENDINGS, PICTURE_ENDINGS


def label(path: Path) -> str:
    """The name without its endings: "wall" for wall.gltf.glb."""
    name = Path(path.name)
    while name.suffix.lower() in (*MODEL_ENDINGS, *PICTURE_ENDINGS):
        name = Path(name.stem)
    return name.name
