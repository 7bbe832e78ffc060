import io
import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import trimesh
from PIL import Image
from support.gltf import SQUARE_UVS, Gltf, box, glb_json, picture_bytes
from support.models import QUARTERS, read

import scene3d
from scene3d import Level, Scene3DError, Theme, Tile
from scene3d.placement.furnishing import furniture_solids
from scene3d.themes.prefab import Light, Prefab

PNG = picture_bytes(QUARTERS)
LEVEL = Level(
    [
        [1, 1, 1, 1, 2],
        [1, 0, 0, 1, 2],
        [1, 1, 0, 0, 0],
    ],
    start=(1, 1),
    goal=(2, 4),
)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "level.glb"


@pytest.fixture
def theme(tmp_path):
    """Its one model is lopsided, so that a mirrored or wrongly turned copy shows."""
    positions, faces, uvs = box((0.1, 0, 0.2), (0.9, 1, 0.5))
    file = Gltf()
    material = {"pbrMetallicRoughness": {"baseColorTexture": file.texture(PNG)}}
    meshes = read(file.part(positions, faces, material, TEXCOORD_0=uvs).save(tmp_path / "block.glb"))
    prefabs = (
        Prefab('мур "1"', "wall", meshes, rotate="quarter", source=tmp_path / "block.glb"),
        Prefab("slab", "floor", meshes, rotate="free"),
        Prefab("lid", "ceiling", meshes),
        Prefab("torch", "prop", meshes, on="wall", chance=1, light=Light((1, 0.5, 0), (0, 1.5, -0.25), reach=3)),
        Prefab("flag", "destination", meshes),
        Prefab("marble", "ball", meshes),
    )
    return Theme("test", 2.0, 3.0, prefabs)


def top_nodes(path):
    """Name -> the node, with its children in place of their indices."""
    root = glb_json(path)
    tops = (root["nodes"][index] for index in root["scenes"][0]["nodes"])
    return {
        top["name"]: top | {"children": [root["nodes"][index] for index in top.get("children", [])]} for top in tops
    }


def test_nodes_are_grouped_by_role_beside_the_start_and_the_goal(theme, out):
    scene3d.export(LEVEL, theme, out)
    nodes = top_nodes(out)
    counts = {"wall": 8, "floor": 5, "ceiling": 7, "prop": 7, "light": 7, "destination": 1, "start": 0, "goal": 0}
    assert {name: len(node["children"]) for name, node in nodes.items()} == counts
    assert (nodes["start"]["translation"], nodes["goal"]["translation"]) == ([-2, 0, 0], [4, 0, 2])
    assert nodes["destination"]["children"][0]["translation"] == [4, 0, 2]
    assert nodes["wall"]["children"][0]["name"] == 'мур "1"_r0_c0'


def test_another_reader_finds_every_vertex_where_it_was_placed_with_z_negated(theme, out):
    theme = replace(theme, prefabs=theme.prefabs[:4])
    scene3d.export(LEVEL, theme, out)
    placed = []
    for batch in scene3d.place(LEVEL, theme):
        x, y, z = batch.prefab.meshes[0].positions.T
        for position, yaw in zip(batch.positions, np.radians(batch.yaw), strict=True):
            sin, cos = math.sin(yaw), math.cos(yaw)
            placed.append(np.stack([x * cos + z * sin, y, z * cos - x * sin], axis=1) + position)
    exported = trimesh.load_scene(out, process=False).to_mesh()
    distances = np.linalg.norm(np.concatenate(placed)[:, None] * (1, 1, -1) - exported.vertices, axis=2)
    assert max(distances.min(axis=0).max(), distances.min(axis=1).max()) < 1e-5
    assert exported.volume == pytest.approx(len(placed) * 0.8 * 0.3)  # negative if inside out


def test_a_mesh_and_its_picture_are_stored_once_inside_the_file(theme, out):
    scene3d.export(LEVEL, theme, out)
    root = glb_json(out)
    assert [len(root[kind]) for kind in ("images", "materials", "accessors")] == [1, 1, 4]
    assert out.read_bytes().count(PNG) == 1
    assert "uri" not in root["buffers"][0] | root["images"][0]


def test_lights_hang_in_front_of_their_walls(theme, out):
    scene3d.export(LEVEL, theme, out)
    [light] = glb_json(out)["extensions"]["KHR_lights_punctual"]["lights"]
    assert (light["type"], light["range"], np.round(light["color"], 2).tolist()) == ("point", 6, [1, 0.21, 0])
    places = {node["name"]: node["translation"] for node in top_nodes(out)["light"]["children"]}
    assert (places["torch_light_r0_c1"], places["torch_light_r1_c0"]) == ([-2, 1.5, -0.75], [-2.75, 1.5, 0])


def test_materials_keep_the_channels_that_are_not_drawn(tmp_path, out):
    file = Gltf()
    bumps = picture_bytes(QUARTERS[::-1], "WEBP", lossless=True)
    source = {
        "pbrMetallicRoughness": {"baseColorTexture": file.texture(PNG), "metallicFactor": 0.3, "roughnessFactor": 0.6},
        "normalTexture": file.texture(bumps, wrapS=33071) | {"scale": 0.5},
        "occlusionTexture": {"index": 0, "texCoord": 1, "strength": 0.7},
        "emissiveFactor": [1, 0.5, 0],
        "emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [4, 4]}}},
        "alphaMode": "MASK",
        "alphaCutoff": 0.3,
        "doubleSided": True,
        "extensions": {
            "KHR_materials_clearcoat": {"clearcoatFactor": 0.9, "clearcoatTexture": {"index": 0}},
            "KHR_materials_emissive_strength": {"emissiveStrength": 5},
        },
    }
    file.part(material=source, TEXCOORD_0=SQUARE_UVS, TEXCOORD_1=SQUARE_UVS / 2, COLOR_0=np.float32([[0.5] * 4] * 4))
    floor = Prefab("slab", "floor", read(file.save(tmp_path / "slab.glb")))
    scene3d.export(Level([[0, 0]]), Theme("test", 1, 1, (floor, replace(floor, role="wall"))), out)

    mesh = read(out)[0]
    material, kept = mesh.material, mesh.material.undrawn
    assert (material.emission, material.alpha, material.cutoff) == ((5, 2.5, 0), "cutout", 0.3)
    assert material.double_sided and (mesh.colors == 0.5).all()
    assert kept["pbrMetallicRoughness"] == {"metallicFactor": 0.3, "roughnessFactor": 0.6}
    assert kept["extensions"]["KHR_materials_clearcoat"]["clearcoatTexture"].content == PNG
    normal, occlusion = kept["normalTexture"], kept["occlusionTexture"]
    assert (normal.settings, normal.sampler, occlusion.settings) == (
        {"scale": 0.5},
        {"wrapS": 33071},
        {"strength": 0.7},
    )
    assert (np.asarray(Image.open(io.BytesIO(normal.content), formats=["PNG"]))[..., :3] == QUARTERS[::-1]).all()
    assert (mesh.undrawn_uvs[occlusion.uv_set - 1] == mesh.uvs / 2).all() and (mesh.emission_uvs == mesh.uvs * 4).all()
    assert glb_json(out)["extensionsUsed"] == sorted(source["extensions"])


def test_a_model_with_no_material_is_not_metal(tmp_path, out):
    floor = Prefab("slab", "floor", read(Gltf().part(*box()[:2]).save(tmp_path / "slab.glb")))
    scene3d.export(Level([[0, 0]]), Theme("test", 1, 1, (floor, replace(floor, role="wall"))), out)
    assert glb_json(out)["materials"][0]["pbrMetallicRoughness"]["metallicFactor"] == 0


def test_different_materials_with_one_name_get_names_of_their_own(theme, out):
    wall, floor = theme.prefabs[:2]
    red = replace(floor.meshes[0], material=replace(floor.meshes[0].material, color=(1, 0, 0, 1)))
    scene3d.export(LEVEL, replace(theme, prefabs=(wall, replace(floor, meshes=(red,)))), out)
    assert [material["name"] for material in glb_json(out)["materials"]] == ["material", "material.001"]


def test_godots_shapes_cover_the_walls_the_ground_and_the_edge(theme, out):
    scene3d.export(LEVEL, theme, out)
    assert b"colonly" not in out.read_bytes()
    scene3d.export(LEVEL, theme, out, target="godot")
    shapes = trimesh.load_scene(out, process=False).geometry
    tiles = np.pad(LEVEL.tiles, 1, constant_values=Tile.EMPTY)
    rows, cols = np.indices(tiles.shape)
    ground = [Tile.FLOOR, Tile.WALL]
    for name, kinds, y in ("walls", [Tile.WALL], 2.9), ("ground", ground, -0.01), ("edge", [Tile.EMPTY], 2.9):
        shape = shapes[f"{name}-colonly"]
        boxes = shape.vertices.reshape(-1, 8, 3)
        centres = np.stack([2.0 * (cols - 3), np.full(rows.shape, y), 2.0 * (rows - 2)], axis=-1)[:, :, None]
        inside = ((boxes.min(axis=1) < centres) & (centres < boxes.max(axis=1))).all(axis=-1).any(axis=-1)
        assert (inside == np.isin(tiles, kinds)).all()
        assert shape.volume > 0 and len(boxes) < inside.sum()


def test_furniture_is_exported_and_is_solid_in_godot(out):
    level, theme = scene3d.generate("quest", seed=3), scene3d.load_theme("station")
    scene3d.export(level, theme, out, target="godot")
    placed = sum(len(batch) for batch in scene3d.place(level, theme) if batch.role == "furniture")
    assert len(top_nodes(out)["furniture"]["children"]) == placed > 50
    corners = trimesh.load_scene(out, process=False).geometry["furniture-colonly"].vertices.reshape(-1, 8, 3) * (
        1,
        1,
        -1,
    )
    boxes = np.stack([corners.min(axis=1), corners.max(axis=1)], axis=1)
    assert boxes == pytest.approx(furniture_solids(level, theme, level.region), abs=1e-4)


def test_working_in_bands_changes_no_node(theme, out, monkeypatch):
    def children():
        scene3d.export(LEVEL, theme, out)
        return {
            name: sorted((node["name"], node["translation"], node["rotation"]) for node in top["children"])
            for name, top in top_nodes(out).items()
        }

    whole = children()
    monkeypatch.setattr("scene3d.gltf.level_file._CELLS_AT_A_TIME", 1)
    assert children() == whole


@pytest.mark.parametrize(
    ("name", "target", "cause"),
    [
        ("level.obj", None, "must end in .glb"),
        ("gone/level.glb", None, "does not exist"),
        ("block.glb", None, "one of the inputs"),
        ("level.glb", "godt", 'did you mean "godot"'),
    ],
)
def test_a_bad_request_changes_no_file(theme, tmp_path, name, target, cause):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(Scene3DError, match=cause):
        scene3d.export(LEVEL, theme, tmp_path / name, target=target)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_theme_may_be_given_by_name_but_a_grid_is_no_level(out):
    scene3d.export(LEVEL, "classic", out)
    assert "wall" in top_nodes(out)
    with pytest.raises(Scene3DError, match="must be a Level"):
        scene3d.export(LEVEL.tiles, "classic", out)


@pytest.mark.parametrize("limit", [10, 20], ids=["too many cells", "too many nodes"])
def test_the_node_limit(theme, out, monkeypatch, limit):
    monkeypatch.setattr("scene3d.gltf.level_file.MAX_NODES", limit)
    with pytest.raises(Scene3DError, match=f"5x3 cells need over {limit} nodes"):
        scene3d.export(LEVEL, theme, out)
    assert not out.exists()


def test_exporting_never_loads_the_engine(out):
    program = f"""
import sys, scene3d
scene3d.export(scene3d.generate("prim", seed=1), scene3d.load_theme("dungeon"), {str(out)!r})
print(sorted({{"ursina", "panda3d"}} & sys.modules.keys()))
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "[]\n"
    assert top_nodes(out).keys() >= {"wall", "floor", "start", "goal"}
