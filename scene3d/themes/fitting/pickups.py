"""Keys and coins: they hover over the middle of their cell, where a player sees them."""

from colorsys import hsv_to_rgb
from contextlib import suppress
from dataclasses import replace
from hashlib import blake2b

from scene3d.assets.mesh import Mesh
from scene3d.color import RGB, parse_color
from scene3d.errors import Scene3DError
from scene3d.themes.fitting import plain
from scene3d.themes.fitting.asset import Asset
from scene3d.themes.fitting.shape import Shape, X, Y, Z
from scene3d.themes.fitting.upright import Z_TO_Y
from scene3d.themes.prefab import Prefab

SIZES = {"key": 0.42, "coin": 0.21}  # of the eye's height
PLAIN = {"key": plain.key, "coin": plain.coin}
HOVER = 0.6  # of the eye's height
TINTED = "tint"  # where a key has a material of this name, only that takes the key's colour
# Brighter than the web's colours of these names, to be told apart by torchlight.
KEY_COLORS = {
    "key": "#ffc233",
    "gold": "#ffc233",
    "blue": "#2f7bff",
    "red": "#ff3030",
    "green": "#2fd045",
    "violet": "#a648ff",
    "silver": "#d8e2ee",
    "bronze": "#c47a35",
    "iron": "#7d8794",
    "black": "#34343c",
}


def fit_pickup(name: str, asset: Asset | None, eye_height: float) -> Prefab:
    shape = asset.shape if asset else PLAIN[name]()
    if shape.size[Y] < min(shape.size[X], shape.size[Z]):  # it lies flat
        shape = shape.transformed(Z_TO_Y).noted("stood up")
    shape = shape.fitted(shape.bounds.mean(axis=0), SIZES[name] * eye_height / shape.size.max())
    shape = (asset.corrected(shape) if asset else shape.noted("made plain")).moved((0, HOVER * eye_height, 0))
    return Prefab(
        name, "thing", shape.meshes, source=asset.entry.source if asset else None, corrections=shape.corrections
    )


def tinted(key: Prefab, color: RGB) -> Prefab:
    material = plain.shining(color)
    is_partial = any(mesh.material.name == TINTED for mesh in key.meshes)

    def painted(mesh: Mesh) -> Mesh:
        colors = mesh.colors if is_partial else None
        return replace(mesh, material=material, uvs=None, emission_uvs=None, undrawn_uvs=(), colors=colors)

    meshes = [painted(mesh) if not is_partial or mesh.material.name == TINTED else mesh for mesh in key.meshes]
    return replace(key, meshes=Shape(tuple(meshes)).joined().meshes)


def key_color(name: str) -> RGB:
    """That of the first colour in its name, or else a hue that follows from the name."""
    for word in name.lower().replace("_", " ").replace("-", " ").split():
        if word != "key" or name == word:
            with suppress(Scene3DError):
                return parse_color(KEY_COLORS.get(word, word), "key")
    return hsv_to_rgb(blake2b(name.encode()).digest()[0] / 256, 0.75, 1.0)
