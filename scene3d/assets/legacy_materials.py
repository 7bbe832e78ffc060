"""The materials of OBJ, FBX, PLY and STL files, turned into ones that look like the same model's glTF."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import Any, Literal

import numpy as np

from scene3d.assets.assets import Assets
from scene3d.assets.code_pages import readable
from scene3d.assets.geometry import PLAIN_COLOR
from scene3d.assets.mesh import Material, Mesh, Picture, Texture, UndrawnTexture, Wrap
from scene3d.assets.pictures import has_holes, masked

_GREY = 0.01  # a colour whose channels differ by less is grey


@dataclass(frozen=True)
class TextureMap:
    """A texture as the file names it."""

    reference: str
    offset: tuple[float, ...] = (0.0, 0.0)
    scale: tuple[float, ...] = (1.0, 1.0)
    wrap: Wrap = "repeat"
    folder: Path | None = None  # where the reference starts, if not beside the model
    content: bytes = field(default=b"", repr=False)  # if it is embedded


@dataclass(frozen=True, eq=False)
class LegacyMaterial:
    """Colours are linear, as Blender writes them. `maps` may have "color", "emission", "opacity" and "normal"."""

    name: str = ""
    color: tuple[float, ...] | None = None
    emission: tuple[float, ...] = (0.0, 0.0, 0.0)
    opacity: float = 1.0
    roughness: float = 1.0
    metallic: float = 0.0
    maps: Mapping[str, TextureMap] = field(default_factory=dict)


def roughness(shininess: float, shiniest: float) -> float:
    """The inverse of how Blender writes roughness to these formats."""
    return 1 - float(np.clip(shininess / shiniest, 0, 1)) ** 0.5


def with_materials(parts: Iterable[tuple[Mesh, LegacyMaterial]], model: Path, assets: Assets) -> list[Mesh]:
    materials: dict[tuple[LegacyMaterial, bool, bool], Material] = {}
    finished = []
    for part, legacy in parts:
        key = (legacy, part.uvs is not None, part.colors is not None)
        if key not in materials:
            pictures, normal_map = _textures(legacy, model, assets, mapped=part.uvs is not None)
            material = _material(legacy, pictures, colored=part.colors is not None)
            undrawn = _undrawn(legacy, normal_map)
            materials[key] = replace(material, undrawn=undrawn, relief=assets.relief(undrawn, model))
        finished.append(_with_material(part, legacy, materials[key]))
    return finished


def _textures(
    legacy: LegacyMaterial, model: Path, assets: Assets, *, mapped: bool
) -> tuple[dict[str, Picture], UndrawnTexture | None]:
    """The drawn pictures by their use, and the normal map. `mapped` tells whether the part has UVs."""
    pictures, normal_map = {}, None
    color_first = sorted(legacy.maps.items(), key=lambda item: item[0] != "color")  # a mask needs the colour
    for use, source in color_first:
        name, content, file = PureWindowsPath(readable(source.reference)), source.content, None
        if not mapped or (use == "opacity" and "color" not in pictures):
            if not content:  # it is not drawn, but recording it keeps a theme from taking it for a wall's picture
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


def _material(legacy: LegacyMaterial, pictures: Mapping[str, Picture], *, colored: bool) -> Material:
    def texture(use: str, picture: Picture | None) -> Texture | None:
        return Texture(picture, (legacy.maps[use].wrap,) * 2) if picture else None

    picture = pictures.get("color")
    if picture and "opacity" in pictures and pictures["opacity"] is not picture:
        picture = masked(picture, pictures["opacity"])
    holes = picture is not None and has_holes(picture)
    opacity = legacy.opacity if 0 < legacy.opacity < 1 else 1.0  # some exporters write 0 for opaque
    emission = np.nan_to_num(legacy.emission, posinf=0).clip(0)
    if "emission" in legacy.maps and "emission" not in pictures:  # its map is missing, so all of it would glow
        emission = np.zeros(3)
    elif "emission" in legacy.maps and not emission.any():
        emission = np.ones(3)
    alpha: Literal["opaque", "cutout", "blend"] = "cutout" if holes else "opaque"
    return Material(
        name=legacy.name,
        color=(*_color(legacy, replaced=colored or picture is not None), opacity),  # type: ignore[arg-type]
        texture=texture("color", picture),
        emission=tuple(emission.tolist()),
        emission_texture=texture("emission", pictures.get("emission")),
        alpha="blend" if opacity < 1 else alpha,
    )


def _color(legacy: LegacyMaterial, *, replaced: bool) -> list[float]:
    """Beside a texture or vertex colours, a grey is the exporter's filler, and only a tint is meant."""
    color = np.nan_to_num(legacy.color or (1, 1, 1)).clip(0, 1)
    grey = np.ptp(color) < _GREY
    if grey and replaced:
        return [1.0, 1.0, 1.0]
    if grey and (legacy.color is None or "color" in legacy.maps):
        return list(PLAIN_COLOR[:3])
    return color.tolist()


def _undrawn(legacy: LegacyMaterial, normal_map: UndrawnTexture | None) -> dict[str, Any]:
    metallic, rough = np.nan_to_num([legacy.metallic, legacy.roughness]).clip(0, 1).tolist()
    undrawn: dict[str, Any] = {"pbrMetallicRoughness": {"metallicFactor": metallic, "roughnessFactor": rough}}
    if normal_map:
        undrawn["normalTexture"] = normal_map
    return undrawn


def _with_material(part: Mesh, legacy: LegacyMaterial, material: Material) -> Mesh:
    textured = material.texture or material.emission_texture or "normalTexture" in material.undrawn
    if part.uvs is None or not textured:
        return replace(part, material=material, uvs=None)
    main = legacy.maps.get("color") or next(iter(legacy.maps.values()))
    uvs = (part.uvs * main.scale + main.offset) * (1, -1) + (0, 1)  # here v runs up, and in glTF down
    return replace(part, material=material, uvs=uvs.astype(np.float32))
