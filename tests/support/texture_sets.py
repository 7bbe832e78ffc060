"""Texture sets of our own, written as the sites name them. Maps are floats from 0 to 1."""

from pathlib import Path
from zipfile import ZipFile

import numpy as np
from PIL import Image

AMBIENT_CG = {
    "color": "{}_1K-JPG_Color.png",
    "gl": "{}_1K-JPG_NormalGL.png",
    "dx": "{}_1K-JPG_NormalDX.png",
    "roughness": "{}_1K-JPG_Roughness.png",
    "occlusion": "{}_1K-JPG_AmbientOcclusion.png",
    "height": "{}_1K-JPG_Displacement.png",
    "preview": "{}.png",
}
POLY_HAVEN = {
    "color": "textures/{}_diff_1k.png",
    "gl": "textures/{}_nor_gl_1k.png",
    "arm": "textures/{}_arm_1k.png",
    "height": "textures/{}_disp_1k.png",
}


def maps_of(color, height, roughness, occlusion):
    """`height` is in widths of the picture."""
    down, across = ((np.roll(height, -1, axis) - np.roll(height, 1, axis)) * len(height) / 2 for axis in (0, 1))
    normals = np.dstack([-across, down, np.ones_like(height)])
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    roughness, occlusion = (np.broadcast_to(grey, height.shape) for grey in (roughness, occlusion))
    return {
        "color": np.broadcast_to(color, normals.shape),
        "gl": normals / 2 + 0.5,
        "dx": normals * (1, -1, 1) / 2 + 0.5,
        "roughness": roughness,
        "gloss": 1 - roughness,
        "occlusion": occlusion,
        "arm": np.dstack([occlusion, roughness, 0 * height]),
        "height": (height - height.min()) / (np.ptp(height) or 1),
        "preview": np.broadcast_to((1.0, 0.0, 1.0), normals.shape),
    }


def bump(height=0.15, roughness=1.0, occlusion=1.0, grey=0.6):
    """One round hill in the middle of a grey square."""
    distance = np.hypot(*(np.indices((96, 96)) - 47.5)) / 96
    return maps_of(grey, height * np.cos(np.minimum(distance / 0.4, 1) * np.pi / 2) ** 2, roughness, occlusion)


def write_set(folder, maps, names=AMBIENT_CG, stem="Bricks001"):
    for use, name in names.items():
        path = Path(folder, name.format(stem))
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(np.uint8(np.clip(maps[use], 0, 1) * 255 + 0.5)).save(path)
    return Path(folder)


def zipped(folder, archive):
    archive.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(archive, "w") as file:
        for path in sorted(folder.rglob("*.*")):
            file.write(path, path.relative_to(folder))
    return archive
