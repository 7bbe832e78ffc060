"""An exported picture tells nothing about who took it, or where."""

import io

import numpy as np
import pytest
from PIL import Image, PngImagePlugin
from support.gltf import SQUARE_UVS, Gltf
from support.models import read

import scene3d
from scene3d.themes import Prefab

SECRET = b"12 Privet Drive"
NOISE = Image.fromarray(np.random.default_rng(1).integers(0, 256, (48, 48, 3), np.uint8))


def photograph(kind, mode="RGB", **options):
    exif, text, file = Image.Exif(), PngImagePlugin.PngInfo(), io.BytesIO()
    exif[0x010E] = SECRET.decode()
    text.add_text("Comment", SECRET.decode())
    text.add_itxt("XML:com.adobe.xmp", SECRET.decode())
    NOISE.convert(mode).save(file, kind, exif=exif, pnginfo=text, comment=SECRET, xmp=SECRET, **options)
    return file.getvalue() + SECRET


def pixels(content):
    return np.asarray(Image.open(io.BytesIO(content)).convert("RGBA"))


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("JPEG", {"icc_profile": SECRET}),
        ("JPEG", {"progressive": True}),
        ("JPEG", {"restart_marker_blocks": 1}),
        ("JPEG", {"mode": "CMYK"}),
        ("PNG", {}),
        ("PNG", {"mode": "P", "transparency": 5}),
        ("WEBP", {}),
        ("TIFF", {}),
    ],
)
@pytest.mark.parametrize("use", ["emissiveTexture", "normalTexture"])
def test_the_pixels_stay_and_the_rest_goes(tmp_path, kind, options, use):
    content, file = photograph(kind, **options), Gltf()
    file.part(material={use: file.texture(content)}, TEXCOORD_0=SQUARE_UVS).save(tmp_path / "a.glb")
    pieces = tuple(Prefab("a", role, read(tmp_path / "a.glb")) for role in ("wall", "floor"))
    scene3d.export(scene3d.Level([[0, 0]]), scene3d.Theme("a", 1, 1, pieces), tmp_path / "level.glb")
    assert SECRET not in (tmp_path / "level.glb").read_bytes()
    material = read(tmp_path / "level.glb")[0].material
    exported = (material.undrawn.get(use) or material.emission_texture.picture).content
    assert (pixels(exported) == pixels(content)).all()
    assert Image.open(io.BytesIO(exported)).format == ("JPEG" if kind == "JPEG" else "PNG")
