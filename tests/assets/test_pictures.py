import io
import socket

import numpy as np
import pytest
from PIL import Image
from support.gltf import SQUARE_UVS, Gltf, picture_bytes
from support.models import GREEN, QUARTERS, RED

from scene3d.assets import ModelReader


def model_naming(uri, path):
    file = Gltf()
    material = {"pbrMetallicRoughness": {"baseColorTexture": file.texture(uri)}}
    return file.part(material=material, TEXCOORD_0=SQUARE_UVS).save(path)


def paint(path, color):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(picture_bytes([[color]]))


def texture_color(reader, path):
    return tuple(reader.model(path)[0].material.texture.picture.pixels[0, 0, :3])


@pytest.mark.parametrize(
    "uri",
    [
        "../textures/old%20brick.png",
        "..\\textures\\old brick.png",
        "C:\\Users\\Artist\\export\\Old Brick.PNG",
        "/home/artist/old brick.png",
        "file:///D:/old%20brick.png",
        "old brick.psd",
    ],
)
@pytest.mark.parametrize("in_kit", [True, False])
def test_a_stray_texture_is_found(tmp_path, uri, in_kit):
    paint(tmp_path / "textures/old brick.png", RED)
    reader = ModelReader(tmp_path if in_kit else None)
    assert texture_color(reader, model_naming(uri, tmp_path / "models/a.glb")) == RED
    is_told = not in_kit and not uri.startswith("..")
    assert ["old brick.png, found by searching" in note for note in reader.notes] == [True] * is_told
    assert reader.files[1].resolve() == (tmp_path / "textures/old brick.png").resolve()


def test_of_two_namesakes_the_likelier_one_is_taken(tmp_path):
    paint(tmp_path / "a/winter/map.png", RED)
    paint(tmp_path / "b/summer/map.png", GREEN)
    reader = ModelReader(tmp_path)
    assert texture_color(reader, model_naming("X:\\Summer\\map.png", tmp_path / "a/one.glb")) == GREEN
    assert texture_color(reader, model_naming("X:\\map.png", tmp_path / "a/one.glb")) == RED
    assert texture_color(reader, model_naming("X:\\map.png", tmp_path / "b/one.glb")) == GREEN


def test_a_missing_texture_is_named_and_a_neighbours_is_not_taken(tmp_path):
    paint(tmp_path / "another download/moss.png", RED)
    reader = ModelReader()
    material = reader.model(model_naming("D:\\art\\moss.png", tmp_path / "download/a.glb"))[0].material
    assert reader.notes == ('a.glb: the texture "moss.png" is missing; put it beside the model',)
    assert material.texture is None and all(0.2 < value < 0.6 for value in material.color[:3])


@pytest.mark.parametrize(
    ("model", "picture", "is_found"),
    [
        ("Downloads/wall.glb", "Images/Image.jpg", False),
        ("Downloads/wall.glb", "textures/image.png", False),
        ("Downloads/wall.glb", "image.png", False),
        ("Downloads/wall.glb", "Downloads/Images/image.png", False),
        ("Downloads/wall.glb", "Downloads/Brick Textures/image.png", False),
        ("Downloads/wall.glb", "Downloads/Image.jpg", False),
        ("Downloads/castle/wall.glb", "Downloads/image.png", False),
        ("Downloads/castle/wall.glb", "Downloads/textures/image.png", False),
        ("Models/wall.glb", "Images/image.png", False),
        ("Téléchargements/wall.glb", "Images/Image.jpg", False),
        ("stuff/new/wall.glb", "stuff/Images/image.png", False),
        ("wall.glb", "Images/image.png", False),
        ("Downloads/wall.glb", "Downloads/image.png", True),
        ("Downloads/wall.glb", "Downloads/textures/image.png", True),
        ("Downloads/wall.glb", "Downloads/wall.fbm/image.png", True),
        ("Downloads/fbx/wall.glb", "Downloads/texture/image.png", True),
        ("Downloads/castle/wall.glb", "Downloads/castle/images/Image.jpg", True),
        ("Downloads/castle/fbx(unity)/wall.glb", "Downloads/castle/image.png", True),
        ("Downloads/castle/Walls/wall.glb", "Downloads/castle/Textures/image.png", True),
    ],
)
def test_a_lone_model_is_searched_for_in_its_own_download(tmp_path, monkeypatch, model, picture, is_found):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    paint(tmp_path / picture, RED)
    reader = ModelReader()
    [mesh] = reader.model(model_naming("C:\\Users\\Artist\\image.png", tmp_path / model))
    [note] = reader.notes
    assert bool(mesh.material.texture) == is_found
    assert (str((tmp_path / picture).resolve()) if is_found else '"image.png" is missing') in note


def test_a_texture_on_the_web_is_not_fetched(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        reader = ModelReader()
        reader.model(model_naming(f"http://127.0.0.1:{server.getsockname()[1]}/moss.png", tmp_path / "a.glb"))
        with pytest.raises(BlockingIOError):
            server.accept()
    assert '"moss.png"' in reader.notes[0]


@pytest.mark.parametrize("kind", ["PNG", "BMP", "TGA", "TIFF", "GIF", "DDS"])
def test_a_picture_is_rgba_with_its_top_row_first(tmp_path, kind):
    (tmp_path / "a.png").write_bytes(picture_bytes(QUARTERS, kind))
    pixels = ModelReader().picture(tmp_path / "a.png").pixels
    assert (pixels[..., :3] == QUARTERS).all() and (pixels[..., 3] == 255).all()


def test_sixteen_bit_grey_is_not_white(tmp_path):
    Image.fromarray(np.uint16([[0x8000]])).save(tmp_path / "a.png")
    assert ModelReader().picture(tmp_path / "a.png").pixels.tolist() == [[[128, 128, 128, 255]]]


def test_a_photograph_is_turned_upright(tmp_path):
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    Image.new("RGB", (16, 8)).save(file, "JPEG", exif=exif)
    (tmp_path / "a.jpg").write_bytes(file.getvalue())
    assert ModelReader().picture(tmp_path / "a.jpg").pixels.shape == (16, 8, 4)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P", "LA"])
def test_a_large_picture_is_read_whole(tmp_path, mode):
    image = Image.fromarray(np.random.default_rng(1).integers(0, 256, (301, 333, 4), np.uint8)).convert(mode)
    image.save(path := tmp_path / "a.png")
    assert np.array_equal(ModelReader().picture(path).pixels, image.convert("RGBA"))
