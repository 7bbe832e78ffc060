"""Normal, roughness and occlusion maps, on real pictures of one round bump."""

from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from support.gltf import SQUARE, SQUARE_FACES, SQUARE_UVS, Gltf, box, picture_bytes
from support.levels import level
from support.models import obj
from support.texture_sets import AMBIENT_CG, bump, write_set
from support.themes import write_picture

import scene3d
from scene3d.themes import load_prefab
from scene3d.themes.look import Look
from scene3d.themes.prefab import Light

pytestmark = pytest.mark.usefixtures("opengl")

WHITE, BLACK = (1, 1, 1), (0, 0, 0)
DARK = Look(sun=WHITE, ambient=WHITE, bounce=WHITE, sun_strength=0, ambient_strength=0, occlusion=0, beacon=BLACK)
DARK = replace(DARK, shadows=False, flicker=0, sun_elevation=35, fog_start=0.9)
FIELD = level("S.... ..... ..... ..... ....G")
PILLAR = level("S.... ..... ..#.. ..... ....G")
POSITIONS, FACES, UVS = box()
RIGHT, UP = np.array([(1, 0), (0, 1)])


@pytest.fixture
def themed(tmp_path):
    numbers = count()

    def theme(maps, names=AMBIENT_CG):
        folder = write_set(tmp_path / str(next(numbers)), maps, names)
        return scene3d.load_theme("classic", wall=folder, floor=folder, wall_height=1)

    return theme


def sunny(theme, bearing):
    return replace(theme, look=replace(DARK, sun_strength=0.9, sun_bearing=bearing))


def with_lamp(theme, position):
    """A dark theme with one lamp, placed from the middle of the level."""
    speck = theme.of_role("floor")[0]
    meshes = tuple(replace(mesh, positions=mesh.positions / 100) for mesh in speck.meshes)
    lamp = replace(speck, name="lamp", role="prop", meshes=meshes, light=Light(WHITE, position, reach=4))
    return replace(theme, prefabs=(*theme.prefabs, replace(lamp, on="dead_end", chance=1)), look=DARK)


def from_above(theme, place=FIELD, x=0, z=0):
    """One cell, with north up."""
    return scene3d.snapshot(place, theme, resolution=(48, 48), position=(x, 0.9, z), heading=0, pitch=90, fov=58)


def facing(heading):
    """The view of the side of a block in the level's middle that somebody with this heading sees."""
    x, z = -1.5 * np.array([np.sin(np.radians(heading)), np.cos(np.radians(heading))])
    return {"position": (x, 0.5, z), "heading": heading, "pitch": 0, "fov": 50}


def lit_side(picture, flat):
    """Right and up, of length 1: where the bump has made the picture brighter than the flat one."""
    gain = picture[..., 0] / (flat[..., 0] + 1.0) - 1
    rows, cols = np.indices(gain.shape) - (len(gain) - 1) / 2
    way = np.array([(gain * cols).mean(), -(gain * rows).mean()])
    assert np.linalg.norm(way) > 0.1
    return way / np.linalg.norm(way)


def png(values):
    return picture_bytes(values * 255 + 0.5)


def gltf_block(path, maps=None, uvs=UVS, **node):
    file = Gltf()
    material = {"normalTexture": file.texture(png(maps["gl"]))} if maps else {}
    return file.part(POSITIONS, FACES, material, node, TEXCOORD_0=uvs).save(path)


@pytest.mark.parametrize(("bearing", "way"), [(0, UP), (90, RIGHT), (180, -UP), (270, -RIGHT)])
def test_a_bump_on_the_floor_is_lit_on_the_suns_side(themed, bearing, way):
    bumped, flat = (from_above(sunny(themed(bump(height)), bearing)) for height in (0.15, 0))
    assert lit_side(bumped, flat) @ way > 0.95


@pytest.mark.parametrize("heading", [0, 90, 180, 270])
@pytest.mark.parametrize("kind", ["set", "turned", "mirrored", "obj"])
def test_a_bump_on_any_face_of_a_wall_is_lit_on_the_suns_side(themed, tmp_path, heading, kind):
    def theme(maps):
        if kind == "set":
            return themed(maps)
        if kind == "obj":
            (tmp_path / "n.png").write_bytes(png(maps["gl"]))
            (tmp_path / "a.mtl").write_text("newmtl paint\nKd 0.5 0.5 0.5\nnorm n.png\n")
            path = tmp_path / "a.obj"
            path.write_bytes(b"mtllib a.mtl\nusemtl paint\n" + obj(POSITIONS, FACES, UVS))
        elif kind == "turned":
            path = gltf_block(tmp_path / "a.glb", maps, UVS[:, ::-1] * np.float32([1, -1]))
        else:
            path = gltf_block(tmp_path / "a.glb", maps, scale=[-1, 1, 1])
        return scene3d.load_theme("classic", wall=path, wall_height=1)

    behind_on_the_right = heading + 125
    bumped, flat = (
        scene3d.snapshot(
            PILLAR, sunny(theme(bump(height)), behind_on_the_right), resolution=(48, 48), **facing(heading)
        )
        for height in (0.15, 0)
    )
    assert lit_side(bumped, flat) @ (0.76, 0.65) > 0.95


def test_tiles_that_are_turned_at_random_are_all_lit_alike(themed):
    theme = sunny(themed(bump()), 90)
    turned = replace(theme, prefabs=tuple(replace(prefab, rotate="quarter") for prefab in theme.prefabs))
    assert len({yaw for batch in scene3d.place(FIELD, turned) for yaw in batch.yaw.tolist()}) == 4
    one, other = (from_above_all(each) for each in (theme, turned))
    assert np.abs(one - other).mean() < 0.5 and one.std() > 10


def from_above_all(theme):
    view = {"position": (0, 4, 0), "heading": 0, "pitch": 90, "fov": 50}
    return scene3d.snapshot(FIELD, theme, resolution=(200, 200), **view).astype(int)


def test_gl_and_dx_normals_give_the_same_picture(themed):
    gl, dx = (
        from_above(sunny(themed(bump(), {"color": "a_diff.png", kind: f"a_nor_{kind}.png"}), 20)).astype(int)
        for kind in ("gl", "dx")
    )
    assert np.abs(gl - dx).max() <= 2 and gl.std() > 10


HALL = level("""
    ###.###
    .......
    S.....G
    .......
    .......
""")


@pytest.mark.parametrize(("x", "z", "way"), [(1, 0, -RIGHT), (-1, 0, RIGHT), (0, -1, UP), (0, 1, -UP)])
def test_a_bump_on_the_floor_is_lit_on_the_torchs_side(themed, x, z, way):
    bumped, flat = (from_above(with_lamp(themed(bump(height)), lamp_at(0, 0.6, 0)), HALL, x, z) for height in (0.15, 0))
    assert lit_side(bumped, flat) @ way > 0.9


def lamp_at(x, y, z):
    """From HALL's dead end, whose props face south."""
    return x, y, z - 2


def test_a_bump_on_a_wall_is_lit_on_the_torchs_side(themed):
    view = {"resolution": (48, 48), "position": (1, 0.5, 0.5), "heading": 0, "fov": 50}
    for lamp, way in ((0, 0.5, 1.2), -RIGHT), ((2, 0.5, 1.2), RIGHT), ((1, 0.98, 1.2), UP):
        themes = (with_lamp(themed(bump(height)), lamp_at(*lamp)) for height in (0.15, 0))
        assert lit_side(*(scene3d.snapshot(HALL, theme, **view) for theme in themes)) @ way > 0.9


@pytest.mark.parametrize("is_torch", [False, True])
def test_a_live_model_is_lit_from_the_right_side_in_a_theme_with_no_maps(tmp_path, is_torch):
    paper = write_picture(tmp_path / "white.png", color="white")
    theme = scene3d.load_theme("classic", wall=paper, floor=paper, wall_height=1)
    theme = with_lamp(theme, lamp_at(1.2, 0.5, -0.6)) if is_torch else sunny(theme, 125)
    pictures = []
    for height in 0.15, 0:
        camera, file = scene3d.Camera(HALL, theme, (48, 48)), Gltf()
        camera.picture()
        material = {"normalTexture": file.texture(png(bump(height)["gl"]))}
        file.part(SQUARE, SQUARE_FACES, material, TEXCOORD_0=SQUARE_UVS).save(tmp_path / "a.glb")
        model = camera.stage.prefab_node(load_prefab(tmp_path / "a.glb", theme))
        model.reparent_to(camera.stage.root)
        model.set_r(180)
        model.set_y(1)
        pictures.append(camera.picture(position=(0, 0.5, -1), heading=0, fov=50))
    assert lit_side(*pictures) @ RIGHT > 0.7


def test_flat_rough_maps_change_nothing(themed, tmp_path):
    grey = write_picture(tmp_path / "grey.png", color=(153, 153, 153))
    themes = themed(bump(0)), scene3d.load_theme("classic", wall=grey, floor=grey, wall_height=1)
    look = Look(flicker=0)
    one, other = (
        scene3d.snapshot(HALL, replace(with_lamp(t, lamp_at(0, 0.6, 0)), look=look), resolution=(64, 48))
        for t in themes
    )
    assert np.abs(one.astype(int) - other).max() <= 2


@pytest.mark.parametrize("is_torch", [False, True])
def test_a_smooth_floor_has_a_highlight_towards_the_light(themed, is_torch):
    def towards_the_light(roughness):
        theme = themed(bump(0, roughness, grey=0.3))
        theme = with_lamp(theme, lamp_at(1, 0.7, 0)) if is_torch else sunny(theme, 90)
        view = {"position": (-1, 0.7, 0), "heading": 90, "pitch": 35, "fov": 40}
        return scene3d.snapshot(HALL, theme, resolution=(49, 49), **view)[24, :, 0].astype(int)

    gain = towards_the_light(0.25) - towards_the_light(1)
    assert gain[24] > 40 and gain[0] < 10
    assert (towards_the_light(0.9) - towards_the_light(1)).max() < 6


def test_occlusion_darkens_the_ambient_light_and_not_the_suns(themed):
    open_, occluded = themed(bump(0)), themed(bump(0, occlusion=0.25))
    ambient = [from_above(replace(theme, look=replace(DARK, ambient_strength=1))).mean() for theme in (open_, occluded)]
    assert ambient[1] == pytest.approx(ambient[0] / 2, abs=2)
    assert (from_above(sunny(open_, 0)) == from_above(sunny(occluded, 0))).all()


def test_occlusion_may_have_a_uv_set_of_its_own(tmp_path):
    file, halves = Gltf(), np.repeat([[0.0, 1.0]], 32, axis=1)
    material = {
        "normalTexture": file.texture(png(bump(0)["gl"])),
        "occlusionTexture": file.texture(png(halves)) | {"texCoord": 1},
    }
    file.part(POSITIONS, FACES, material, TEXCOORD_0=UVS, TEXCOORD_1=1 - UVS).save(tmp_path / "a.glb")
    theme = scene3d.load_theme("classic", wall=tmp_path / "a.glb", wall_height=1)
    picture = scene3d.snapshot(
        PILLAR, replace(theme, look=replace(DARK, ambient_strength=1)), resolution=(48, 48), **facing(0)
    )
    assert picture[24, 12, 0] > 200 and picture[24, 36, 0] < 10


def test_roughness_may_have_a_uv_set_of_its_own(tmp_path):
    def picture(rough_halves, **reference):
        file = Gltf()
        roughness = file.texture(png(np.repeat([rough_halves], 32, axis=1))) | reference
        pbr = {"baseColorFactor": [0.1, 0.1, 0.1, 1], "metallicRoughnessTexture": roughness}
        material = {"normalTexture": file.texture(png(bump(0)["gl"])), "pbrMetallicRoughness": pbr}
        file.part(POSITIONS, FACES, material, TEXCOORD_0=UVS, TEXCOORD_1=1 - UVS).save(tmp_path / "a.glb")
        theme = sunny(scene3d.load_theme("classic", wall=tmp_path / "a.glb", wall_height=1), 180)
        return scene3d.snapshot(PILLAR, theme, resolution=(48, 48), **facing(0)).astype(int)

    mirrored = picture((0.5, 1), texCoord=1)
    assert np.abs(mirrored - picture((1, 0.5))).mean() < 0.5  # packing resizes a map, which blurs its one edge
    assert np.abs(mirrored - picture((0.5, 1))).mean() > 5


def test_a_roughness_factor_alone_changes_nothing(tmp_path):
    pictures = []
    for factor in 0, 1:
        material = {"pbrMetallicRoughness": {"roughnessFactor": factor}}
        path = Gltf().part(POSITIONS, FACES, material).save(tmp_path / "a.glb")
        pictures.append(
            scene3d.snapshot(PILLAR, scene3d.load_theme("dungeon", wall=path, floor=path), resolution=(64, 48))
        )
    assert (pictures[0] == pictures[1]).all()
