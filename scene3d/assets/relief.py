"""A material's maps of normals, roughness and occlusion, packed so that one look-up gives all three."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.mesh import Picture, Relief, Texture, UndrawnTexture, sampled
from scene3d.assets.pictures import decode_picture, resized
from scene3d.errors import Scene3DError

CHANNELS = "normalTexture", "metallicRoughnessTexture", "occlusionTexture"  # as glTF calls them
LARGEST_SIDE = 2048  # pixels; finer bumps than that do not show

_LEVELS = np.arange(256)  # all values of a channel, to make look-up tables from
_FLAT, _FULL = 128, 255  # a normal with no tilt; and fully rough, or not occluded
_RED, _GREEN = 0, 1


class Reliefs:
    """Materials with equal maps share one picture, as kits embed the same ones in every file."""

    def __init__(self) -> None:
        self._pictures: dict[tuple[object, ...], Picture | None] = {}

    def of(self, channels: Mapping[str, Any], on_damage: Callable[[str], None]) -> Relief | None:
        """From a Material's `undrawn`. If a map cannot be decoded, `on_damage` gets the cause and there is none."""
        pbr = channels.get("pbrMetallicRoughness", {})
        found = ({**channels, **pbr}.get(key) for key in CHANNELS)
        normals, roughness, occlusion = (each if isinstance(each, UndrawnTexture) else None for each in found)
        if (main := normals or roughness or occlusion) is None:
            return None
        # A map on other UVs than the main one's needs a look-up, and so a picture, of its own.
        own_roughness = roughness if roughness and roughness.uv_set != main.uv_set else None
        own_occlusion = occlusion if occlusion and occlusion.uv_set != main.uv_set else None
        factor = float(pbr.get("roughnessFactor", 1))
        picture = self._packed(
            normals, None if own_roughness else roughness, None if own_occlusion else occlusion, factor, on_damage
        )
        if picture is None:
            return None
        roughness_picture = self._packed(None, own_roughness, None, factor, on_damage) if own_roughness else None
        occlusion_picture = self._packed(None, None, own_occlusion, factor, on_damage) if own_occlusion else None
        return Relief(
            sampled(picture, main.sampler),
            main.uv_set,
            has_normals=normals is not None,
            has_roughness=roughness is not None,
            occlusion=_sampled_like(own_occlusion, occlusion_picture),
            occlusion_uv_set=(own_occlusion or main).uv_set,
            roughness=_sampled_like(own_roughness, roughness_picture),
            roughness_uv_set=(own_roughness or main).uv_set,
        )

    def _packed(
        self,
        normals: UndrawnTexture | None,
        roughness: UndrawnTexture | None,
        occlusion: UndrawnTexture | None,
        factor: float,
        on_damage: Callable[[str], None],
    ) -> Picture | None:
        maps = normals, roughness, occlusion
        contents = [(each.content, *each.settings.items()) if each else None for each in maps]
        key = (*contents, factor if roughness else None)
        if key not in self._pictures:
            try:
                self._pictures[key] = _pack(normals, roughness, occlusion, factor)
            except Scene3DError as error:
                self._pictures[key] = None
                on_damage(str(error))
        return self._pictures[key]


def _sampled_like(source: UndrawnTexture | None, picture: Picture | None) -> Texture | None:
    return sampled(picture, source.sampler) if picture and source else None


def _pack(
    normals: UndrawnTexture | None, roughness: UndrawnTexture | None, occlusion: UndrawnTexture | None, factor: float
) -> Picture:
    """glTF's factors are multiplied in, so the shader needs none."""
    maps = {each.content: each.name for each in (normals, roughness, occlusion) if each}
    pixels = {content: decode_picture(content, name, f"the texture {name!r}").pixels for content, name in maps.items()}
    height, width = np.max([each.shape[:2] for each in pixels.values()], axis=0).clip(max=LARGEST_SIDE).tolist()

    def channel(texture: UndrawnTexture, index: int, levels: NDArray[np.floating]) -> NDArray[np.uint8]:
        table = np.nan_to_num(levels).round().clip(0, 255).astype(np.uint8)
        return table[resized(pixels[texture.content][..., index], width, height)]

    packed = np.full((height, width, 4), (_FLAT, _FLAT, _FULL, _FULL), np.uint8)
    if normals:
        tilts = _FLAT + (_LEVELS - _FLAT) * float(normals.settings.get("scale", 1))
        packed[..., 0], packed[..., 1] = channel(normals, _RED, tilts), channel(normals, _GREEN, tilts)
    if roughness:
        packed[..., 2] = channel(roughness, _GREEN, _LEVELS * factor)
    if occlusion:
        strength = float(occlusion.settings.get("strength", 1))
        packed[..., 3] = channel(occlusion, _RED, _FULL + (_LEVELS - _FULL) * strength)
    return Picture("relief", packed)
