"""The materials of the formats older than glTF, turned into ones that look like the same model's glTF."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from scene3d.assets.assets import Assets
from scene3d.assets.geometry import PLAIN_COLOR
from scene3d.assets.mesh import Material, Mesh, Picture, Texture, UndrawnTexture, Wrap
from scene3d.assets.spelling import readable


@dataclass(frozen=True)
class Map:
    """A texture as the file names it."""

    reference: str
    offset: tuple[float, ...] = (0.0, 0.0)
    scale: tuple[float, ...] = (1.0, 1.0)
    wrap: Wrap = "repeat"
    folder: Path | None = None  # where the reference starts, if not beside the model
    content: bytes = field(default=b"", repr=False)  # if it is embedded


@dataclass(frozen=True, eq=False)
class Paint:
    """Colours are linear, as Blender writes them. `maps` may have "color", "emission", "opacity" and "normal"."""

    name: str = ""
    color: tuple[float, ...] | None = None
    emission: tuple[float, ...] = (0.0, 0.0, 0.0)
    opacity: float = 1.0
    roughness: float = 1.0
    metallic: float = 0.0
    maps: Mapping[str, Map] = field(default_factory=dict)


def roughness(shininess: float, shiniest: float) -> float:
    """The inverse of how Blender writes roughness to these formats."""
    return 1 - float(np.clip(shininess / shiniest, 0, 1)) ** 0.5


def painted(parts: Iterable[tuple[Mesh, Paint]], model: Path, assets: Assets) -> list[Mesh]:
    materials: dict[tuple[Paint, bool, bool], Material] = {}
    dressed = []
    for part, paint in parts:
        key = (paint, part.uvs is not None, part.colors is not None)
        if key not in materials:
            pictures, normal_map = _textures(paint, model, assets, mapped=part.uvs is not None)
            material = _material(paint, pictures, colored=part.colors is not None)
            undrawn = _undrawn(paint, normal_map)
            materials[key] = replace(material, undrawn=undrawn, relief=assets.relief(undrawn, model))
        dressed.append(_dressed(part, paint, materials[key]))
    return dressed


def _textures(
    paint: Paint, model: Path, assets: Assets, *, mapped: bool
) -> tuple[dict[str, Picture], UndrawnTexture | None]:
    """The drawn pictures by their use, and the normal map. `mapped` tells whether the part has UVs."""
    pictures, normal_map = {}, None
    for use, source in sorted(paint.maps.items(), key=lambda item: item[0] != "color"):  # which a mask needs
        name, content, file = PureWindowsPath(readable(source.reference)), source.content, None
        if not mapped or (use == "opacity" and "color" not in pictures):
            if not content:  # it cannot show, but it is still the model's file, and no variant of a theme
                assets.find(source.reference, model, "texture", source.folder)
            continue
        if not content:
            file = assets.texture_file(source.reference, model, source.folder, drawn=True)
            if file.path is None:
                continue
            content = assets.read(file.path)
        if use != "normal":
            pictures[use] = assets.picture(content, name.stem, f"{model}: the texture {name.name!r}")
        elif assets.check_picture(content, name.name, model) and assets.is_normal_map(content):
            normal_map = UndrawnTexture(name.stem, content)
        else:
            continue
        if file:
            assets.use(file)
    return pictures, normal_map


def _material(paint: Paint, pictures: Mapping[str, Picture], *, colored: bool) -> Material:
    def texture(use: str, picture: Picture | None) -> Texture | None:
        return Texture(picture, (paint.maps[use].wrap,) * 2) if picture else None

    picture = pictures.get("color")
    if picture and pictures.get("opacity", picture) is not picture:
        picture = masked(picture, pictures["opacity"])
    holes = picture is not None and picture.pixels[..., 3].min() < 128
    opacity = paint.opacity if 0 < paint.opacity < 1 else 1.0  # some exporters write 0 for opaque
    emission = np.nan_to_num(paint.emission, posinf=0).clip(0)
    if "emission" in paint.maps:
        emission = (emission if emission.any() else np.ones(3)) * ("emission" in pictures)
    return Material(
        name=paint.name,
        color=(*_color(paint, replaced=colored or picture is not None), opacity),  # type: ignore[arg-type]
        texture=texture("color", picture),
        emission=tuple(emission.tolist()),
        emission_texture=texture("emission", pictures.get("emission")),
        alpha="blend" if opacity < 1 else "cutout" if holes else "opaque",
    )


def _color(paint: Paint, *, replaced: bool) -> list[float]:
    """Beside a texture or vertex colours, a grey is the exporter's filler, and only a tint is meant."""
    color = np.nan_to_num(paint.color or (1, 1, 1)).clip(0, 1)
    grey = np.ptp(color) < 0.01
    if grey and replaced:
        return [1.0, 1.0, 1.0]
    if grey and (paint.color is None or "color" in paint.maps):
        return list(PLAIN_COLOR[:3])
    return color.tolist()


def masked(picture: Picture, mask: Picture) -> Picture:
    """With the mask's alpha or, if it has none, its brightness as alpha."""
    from PIL import Image

    alpha = mask.pixels[..., 3] if mask.pixels[..., 3].min() < 255 else mask.pixels[..., 1]
    height, width = picture.pixels.shape[:2]
    alpha = np.asarray(Image.fromarray(alpha).resize((width, height)))
    return Picture(picture.name, np.dstack([picture.pixels[..., :3], alpha]))


def _undrawn(paint: Paint, normal_map: UndrawnTexture | None) -> dict[str, Any]:
    metallic, rough = np.nan_to_num([paint.metallic, paint.roughness]).clip(0, 1).tolist()
    undrawn: dict[str, Any] = {"pbrMetallicRoughness": {"metallicFactor": metallic, "roughnessFactor": rough}}
    if normal_map:
        undrawn["normalTexture"] = normal_map
    return undrawn


def _dressed(part: Mesh, paint: Paint, material: Material) -> Mesh:
    textured = material.texture or material.emission_texture or "normalTexture" in material.undrawn
    if part.uvs is None or not textured:
        return replace(part, material=material, uvs=None)
    main = paint.maps.get("color") or next(iter(paint.maps.values()))
    uvs = (part.uvs * main.scale + main.offset) * (1, -1) + (0, 1)
    return replace(part, material=material, uvs=uvs.astype(np.float32))
