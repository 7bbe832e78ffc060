"""Model and picture files as Meshes and Pictures."""

from scene3d.themes.models.pictures import PICTURE_ENDINGS
from scene3d.themes.models.reader import MODEL_ENDINGS, ModelReader

__all__ = ["MODEL_ENDINGS", "PICTURE_ENDINGS", "ModelReader"]
