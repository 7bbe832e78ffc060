import numpy as np
import pytest
from pytest import approx
from support.figures import about_z, add_clip, character
from support.gltf import SQUARE, Gltf
from support.levels import level

import scene3d
from scene3d.assets import ModelReader


def rig_of(gltf, folder):
    return ModelReader().model(gltf.save(folder / "figure.glb"))[0].rig


def points(rig, clip, seconds):
    """(n, 3) of its last mesh."""
    return rig.skeleton.posed(rig.clip(clip).pose(seconds), np.eye(4))[-1][0].T


@pytest.mark.parametrize("skinned", [True, False])
def test_a_joint_or_a_node_turns_evenly_between_its_keys(skinned, tmp_path):
    rig = rig_of(character(skinned), tmp_path)
    assert (rig.names, rig.idle) == (["Wave", "Sit_Idle", "Idle"], "Idle")
    for seconds, degrees in (0, -90), (0.2, -60), (0.6, 0), (1, 60), (9, 60):
        middle = 0.2 + np.cos(np.radians(degrees)) / 2, 1.4 + np.sin(np.radians(degrees)) / 2, 0
        assert points(rig, "Wave", seconds).mean(axis=0) == approx(middle, abs=0.03)


@pytest.mark.parametrize(
    "interpolation, keys, moved",
    [("LINEAR", [0, 4], 1), ("STEP", [0, 4], 0), ("CUBICSPLINE", [0, 0, 0, 0, 4, 0], 0.625)],
)
def test_each_interpolation_and_z_is_turned_into_ours(interpolation, keys, moved, tmp_path):
    gltf = add_clip(Gltf().part(), "slide", 0, "translation", [1, 3], np.outer(keys, (0, 0, 1)), interpolation)
    rig = rig_of(gltf, tmp_path)
    assert [points(rig, "slide", seconds)[0, 2] for seconds in (0, 1.5, 3)] == approx([0, -moved, -4])


def test_a_rotation_takes_the_short_way_whatever_its_sign(tmp_path):
    rig = rig_of(add_clip(Gltf().part(), "turn", 0, "rotation", [0, 1], about_z(0, 90) * [[1], [-1]]), tmp_path)
    assert points(rig, "turn", 0.5).max(axis=0) == approx((0.5**0.5, 2**0.5, 0), abs=1e-5)


def test_morph_weights_are_played(tmp_path):
    gltf = Gltf().part()
    targets = [{"POSITION": gltf.accessor(np.float32(SQUARE * axis))} for axis in ((1, 0, 0), (0, 1, 0))]
    gltf.json["meshes"][0]["primitives"][0]["targets"] = targets
    rig = rig_of(add_clip(gltf, "swell", 0, "weights", [0, 1], [0, 0, 1, 3]), tmp_path)
    assert points(rig, "swell", 0.5).max(axis=0) == approx((1.5, 2.5, 0))


@pytest.mark.parametrize("skinned, clips", [(True, True), (False, True), (True, False)])
def test_a_character_that_is_placed_as_a_thing_has_its_arms_down(skinned, clips, tmp_path):
    thing = scene3d.Thing(str(character(skinned, clips).save(tmp_path / "figure.glb")), (1, 2))
    batches = scene3d.place(level("##### #S.G# #####").with_things([thing]), "classic")
    [(width, height, _)] = [batch.prefab.size for batch in batches if batch.role == "thing"]
    assert width / height < (0.26 if clips else 0.45)  # 0.7 as it was modelled


def test_a_door_with_clips_stays_as_it_was_modelled(tmp_path):
    gltf = add_clip(Gltf().part(), "close", 0, "rotation", [0, 1], about_z(90, 0))
    assert ModelReader().model(gltf.save(tmp_path / "door.glb"))[0].positions.min() == 0


def sampler(gltf):
    return gltf.json["animations"][0]["samplers"][0]


def joints_of(gltf):
    return gltf.json["meshes"][2]["primitives"][0]["attributes"]


def put(gltf, key, values):
    sampler(gltf)[key] = gltf.accessor(np.float32(values), min=[0], max=[1])


@pytest.mark.parametrize(
    "cause, damage",
    [
        ("run backwards", lambda gltf: put(gltf, "input", [1, 0])),
        ("NaN", lambda gltf: put(gltf, "input", [0, np.nan])),
        ("NaN", lambda gltf: put(gltf, "output", np.full((2, 4), np.inf))),
        ("one rotation for each", lambda gltf: put(gltf, "output", about_z(0, 1, 2))),
        ("unknown interpolation", lambda gltf: sampler(gltf).update(interpolation="WOBBLE")),
        ("no number 99", lambda gltf: sampler(gltf).update(input=99)),
        ("no sampler", lambda gltf: gltf.json["animations"][0]["channels"][0].update(sampler=-1)),
        ("no number 99", lambda gltf: gltf.json["animations"][0]["channels"][0]["target"].update(node=99)),
        ("the limit is 2,000,000", lambda gltf: gltf.json["accessors"][sampler(gltf)["output"]].update(count=10**9)),
        ("bind matrix", lambda gltf: gltf.json["skins"][0].update(joints=[3, 4, 0])),
        ("names a joint", lambda gltf: joints_of(gltf).update(JOINTS_0=gltf.accessor(np.full((24, 4), 7, np.uint8)))),
        ("no joints", lambda gltf: gltf.json["skins"][0].update(joints=[])),
    ],
)
def test_a_damaged_clip_or_skin_is_refused_in_one_line(cause, damage, tmp_path):
    damage(gltf := character())
    with pytest.raises(scene3d.Scene3DError, match=rf"^[^\n]*figure\.glb: [^\n]*{cause}[^\n]*$"):
        rig_of(gltf, tmp_path).clip("Wave")


def test_a_model_whose_idle_clip_is_damaged_still_stands_and_says_so(tmp_path):
    gltf, reader = character(), ModelReader()
    gltf.json["animations"][2]["samplers"] = []
    assert len(reader.model(gltf.save(tmp_path / "figure.glb"))) == 3
    assert reader.notes == ("figure.glb: stands as it was modelled, as its idle clip cannot be read",)


@pytest.mark.parametrize("file", ["characters/Knight.glb", "kits/Mini Arena/Models/GLB format/character-soldier.glb"])
def test_every_clip_of_a_real_character_plays(real_data, file):
    [mesh] = ModelReader().model(real_data / file)
    rig, size = mesh.rig, np.ptp(mesh.positions, axis=0)
    assert np.ptp(points(rig, rig.idle, 0), axis=0) == approx(size, abs=1e-4)
    for name in rig.names:
        assert 0.7 < np.ptp(points(rig, name, 0.3), axis=0).max() / size.max() < 2, name
