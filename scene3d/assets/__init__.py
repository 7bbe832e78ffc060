"""Model and picture files as Meshes and Pictures."""

from scene3d.assets.pictures import PICTURE_ENDINGS
from scene3d.assets.reader import MODEL_ENDINGS, ModelReader

__all__ = ["MODEL_ENDINGS", "PICTURE_ENDINGS", "ModelReader"]
