import math

import numpy as np
import pytest
from support.gltf import SQUARE_UVS, Gltf, picture_bytes
from support.models import QUARTERS, read

from scene3d.assets import ModelReader

PNG = picture_bytes(QUARTERS)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.glb"


def textured(file, reference, **attributes):
    material = {"pbrMetallicRoughness": {"baseColorTexture": reference}}
    return file.part(material=material, TEXCOORD_0=SQUARE_UVS, **attributes)


def test_colour_emission_and_alpha_are_read_from_a_material(path):
    source = {
        "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4]},
        "emissiveFactor": [1, 0.5, 0],
        "alphaMode": "MASK",
        "alphaCutoff": 0.25,
        "doubleSided": True,
        "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4}},
    }
    material = read(Gltf().part(material=source).save(path))[0].material
    assert (material.color, material.emission) == ((0.1, 0.2, 0.3, 0.4), (4, 2, 0))
    assert (material.alpha, material.cutoff, material.double_sided, material.unlit) == ("cutout", 0.25, True, True)


def test_no_material_is_a_mid_colour_but_does_not_dim_vertex_colours(path):
    plain, colored = read(Gltf().part().part(COLOR_0=np.float32([[1, 0.5, 0]] * 4)).save(path))
    assert all(0.2 < value < 0.6 for value in plain.material.color[:3])
    assert (colored.material.color, colored.colors[0].tolist()) == ((1, 1, 1, 1), [1, 0.5, 0, 1])


def test_a_texture_and_its_sampler(path):
    file = Gltf()
    [mesh] = read(textured(file, file.texture(PNG, magFilter=9728, wrapS=33071, wrapT=33648)).save(path))
    texture = mesh.material.texture
    assert (texture.picture.pixels[..., :3] == QUARTERS).all()
    assert (texture.wrap, texture.smooth) == (("clamp", "mirror"), False)


def test_a_texture_transform_scales_then_turns_then_moves(path):
    file = Gltf()
    transform = {"scale": [2, 3], "rotation": math.pi / 2, "offset": [10, 20], "texCoord": 1}
    reference = file.texture(PNG) | {"extensions": {"KHR_texture_transform": transform}}
    [mesh] = read(textured(file, reference, TEXCOORD_1=np.float32([[0, 0], [1, 0], [1, 1], [0, 1]])).save(path))
    assert np.allclose(mesh.uvs, [[10, 20], [10, 18], [13, 18], [13, 20]])


def test_emission_may_have_uvs_of_its_own(path):
    file = Gltf()
    textured(file, file.texture(PNG), TEXCOORD_1=SQUARE_UVS / 2)
    file.json["materials"][0] |= {"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0, "texCoord": 1}}
    [mesh] = read(file.save(path))
    assert (mesh.emission_uvs == mesh.uvs / 2).all()


def test_a_specular_glossiness_material_shows_its_diffuse_colour(path):
    source = {"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0.5, 0, 0, 1]}}}
    assert read(Gltf().part(material=source).save(path))[0].material.color == (0.5, 0, 0, 1)


def test_a_webp_texture(path):
    file = Gltf()
    textured(file, file.texture(picture_bytes(QUARTERS, "WEBP", lossless=True)))
    file.json["textures"] = [{"extensions": {"EXT_texture_webp": {"source": 0}}}]
    assert (read(file.save(path))[0].material.texture.picture.pixels[..., :3] == QUARTERS).all()


def test_a_ktx2_texture_is_left_out_with_a_note(path):
    file, reader = Gltf(), ModelReader()
    textured(file, file.texture(b"KTX 20"))
    file.json["textures"] = [{"extensions": {"KHR_texture_basisu": {"source": 0}}}]
    assert reader.model(file.save(path))[0].material.texture is None
    assert "KTX2" in reader.notes[0]


def test_files_that_embed_the_same_picture_share_it(tmp_path):
    file, reader = Gltf(), ModelReader()
    textured(file, file.texture(PNG))
    one, other = (reader.model(file.save(tmp_path / name))[0].material.texture for name in ("a.glb", "b.gltf"))
    assert one.picture is other.picture
