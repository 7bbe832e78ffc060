"""The maps of a texture set as glTF's channels, from which they are both drawn and exported."""

import io
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.mesh import Picture, UndrawnTexture
from scene3d.assets.pictures import resized

_PROBED_SIDE = 512  # pixels
_LEAST_CORRELATION = 0.1  # chance does not give so much


def set_channels(maps: Mapping[str, Picture], sampler: Mapping[str, int]) -> dict[str, Any]:
    """`maps` are by their use, as in texture_names.toml. The result is for Material.undrawn."""
    channels: dict[str, Any] = {}
    if normals := _gl_normals(maps):
        channels["normalTexture"] = UndrawnTexture(normals.name, normals.content, sampler)
    if packed := maps.get("packed") or _packed(maps):
        texture = UndrawnTexture(packed.name, packed.content, sampler)
        if maps.keys() & {"packed", "occlusion"}:
            channels["occlusionTexture"] = texture
        if maps.keys() & {"packed", "roughness", "gloss", "metal"}:
            metal = float(bool(maps.keys() & {"packed", "metal"}))
            channels["pbrMetallicRoughness"] = {"metallicRoughnessTexture": texture, "metallicFactor": metal}
    return channels


def _gl_normals(maps: Mapping[str, Picture]) -> Picture | None:
    """With green pointing up, as glTF has it."""
    picture = maps.get("normal_gl") or maps.get("normal_dx") or maps.get("normal")
    if picture is None or "normal_gl" in maps:
        return picture
    if "normal_dx" not in maps and not _is_green_down(picture.pixels):
        return picture
    pixels = picture.pixels[..., :3].copy()
    pixels[..., 1] = 255 - pixels[..., 1]
    return _with_file(picture.name, pixels)


def _is_green_down(pixels: NDArray[np.uint8]) -> bool:
    """Whether it is DirectX's kind. On a real surface the two mixed derivatives of the height are equal, which
    holds for only one direction of green.
    """
    height, width = np.minimum(pixels.shape[:2], _PROBED_SIDE).tolist()
    if min(height, width) < 3:
        return False
    red, green = (resized(pixels[..., index], width, height).astype(float) for index in (0, 1))
    one, other = np.gradient(red, axis=0), np.gradient(green, axis=1)
    return bool((one * other).sum() > _LEAST_CORRELATION * np.sqrt((one**2).sum() * (other**2).sum()))


def _packed(maps: Mapping[str, Picture]) -> Picture | None:
    greys = {use: maps[use].pixels[..., 1] for use in ("occlusion", "roughness", "gloss", "metal") if use in maps}
    if not greys:
        return None
    if "gloss" in greys:
        greys.setdefault("roughness", 255 - greys["gloss"])
    height, width = np.max([grey.shape for grey in greys.values()], axis=0).tolist()
    pixels = np.full((height, width, 3), (255, 255, 0), np.uint8)
    for index, use in enumerate(("occlusion", "roughness", "metal")):
        if use in greys:
            pixels[..., index] = resized(greys[use], width, height)
    return _with_file("occlusion, roughness and metal", pixels)


def _with_file(name: str, pixels: NDArray[np.uint8]) -> Picture:
    """As BMP, which takes no time to write. Only an export compresses it."""
    from PIL import Image

    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "BMP")
    return Picture(name, pixels, file.getvalue())
