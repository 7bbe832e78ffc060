"""A picture as a material, together with the other maps of its texture set if it has one."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from scene3d.assets.assets import Assets
from scene3d.assets.folders import is_inside
from scene3d.assets.mesh import NEAREST, Material, Picture, Texture
from scene3d.assets.pictures import decode_picture, has_holes, holds_normals, masked
from scene3d.assets.set_channels import set_channels
from scene3d.assets.texture_sets import UNREAD_ENDINGS, TextureSet, find_sets, map_name, set_of
from scene3d.assets.zipped_sets import is_zip, read_zipped, zip_around, zipped_files
from scene3d.errors import Scene3DError

PIXEL_ART = 64  # pictures no larger than this are drawn with sharp pixels
GREY = 8  # of 255: the mean spread between a pixel's channels, up to which a picture is grey
NO_SET = "holds no texture set, which is pictures such as brick_Color.jpg and brick_Normal.jpg"

# In each row, the first that the set has makes the others needless.
_ALTERNATIVES = (
    ("normal_gl", "normal_dx", "normal"),
    ("packed", "roughness", "gloss"),
    ("packed", "occlusion"),
    ("packed", "metal"),
    ("opacity",),
    ("emission",),
)


def picture_material(path: Path, assets: Assets) -> Material:
    """`path` is a picture, or a zip file that holds one set."""
    found = _only_set(path) if is_zip(path) else set_of(path, _neighbours(path, assets))
    color_file = found.color if found else path
    if color_file != path and not is_zip(path):
        assets.note(path, f"is not its set's colour map, so {color_file.name} is shown")
    color = assets.picture(_read(color_file, path, assets), color_file.stem, str(color_file), upright=True)
    maps = dict(_maps(found, path, assets)) if found else {}
    if "opacity" in maps:
        color = masked(color, maps["opacity"])
    is_smooth = max(color.pixels.shape[:2]) > PIXEL_ART
    is_cutout = has_holes(color)
    channels = set_channels(maps, {} if is_smooth else {"magFilter": NEAREST})
    glow = maps.get("emission")
    return Material(
        color.name,
        texture=Texture(color, smooth=is_smooth),
        emission=(1.0, 1.0, 1.0) if glow else (0.0, 0.0, 0.0),
        emission_texture=Texture(glow, smooth=is_smooth) if glow else None,
        alpha="cutout" if is_cutout else "opaque",
        double_sided=is_cutout,
        undrawn=channels,
        relief=assets.relief(channels, path),
    )


def files_beside(picture: Path) -> list[Path]:
    if archive := zip_around(picture):
        return [path for path in zipped_files(archive) if path.parent == picture.parent]
    with suppress(OSError, ValueError):  # reading the picture tells what is wrong
        return sorted(picture.parent.iterdir()) if picture.is_file() else []
    return []


def _only_set(archive: Path) -> TextureSet:
    sets = find_sets(zipped_files(archive))
    if len(sets) != 1:
        cause = f"holds {len(sets)} texture sets; unpack it, and name its folder or one colour map" if sets else NO_SET
        raise Scene3DError(f"{archive}: {cause}")
    return sets[0]


def _neighbours(picture: Path, assets: Assets) -> Iterator[Path]:
    """The files beside it that have its stem. Nobody named them, so a link must not lead out of the download."""
    kit, stem = assets.search.kit, map_name(picture).stem
    download = kit if kit and is_inside(picture, kit) else picture.parent
    for path in files_beside(picture):
        if path == picture or map_name(path).stem != stem:
            continue
        if not is_inside(path, download):
            assets.note(picture, f"{path.name} is a link out of its folder and is not followed; copy the file in")
        elif zip_around(path) or os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on odd names
            yield path


def _maps(found: TextureSet, named: Path, assets: Assets) -> Iterator[tuple[str, Picture]]:
    chosen: dict[str, Path] = {}
    for alternatives in _ALTERNATIVES:
        present = [use for use in alternatives if use in found.maps]
        if readable := [use for use in present if found.maps[use].suffix.lower() not in UNREAD_ENDINGS]:
            chosen[readable[0]] = found.maps[readable[0]]
        elif present:
            name = found.maps[present[0]].name
            assets.note(named, f"{name} is left out, as EXR is not read; download that map as JPG or PNG")
    for use, path in chosen.items():
        picture = decode_picture(_read(path, named, assets), path.stem, str(path))
        if _can_be(use, picture):
            yield use, picture
        else:
            assets.note(named, f"{path.name} is left out, as its colours are not those of such a map")


def _can_be(use: str, picture: Picture) -> bool:
    """A name alone can mislead: wall_rough.png may be the picture of a rough wall."""
    if use == "normal":
        return holds_normals(picture.pixels)
    if use in ("roughness", "gloss", "occlusion", "metal"):
        sampled_rgb = picture.pixels[::8, ::8, :3]
        return bool(np.ptp(sampled_rgb, axis=2).mean() < GREY)
    return True


def _read(path: Path, named: Path, assets: Assets) -> bytes:
    if archive := zip_around(path):
        assets.files[archive] = None
        return read_zipped(path, archive)
    if path != named:
        assets.used[named][path] = None
    return assets.read(path)
