"""A small character for tests, two units tall: a blue post with a red face towards +z, and a green arm held out."""

import numpy as np
from support.gltf import Gltf, box

SHOULDER = np.array([0.2, 1.4, 0])


def paint(*color):
    return {"pbrMetallicRoughness": {"baseColorFactor": [*color, 1]}}


def about_z(*degrees):
    halves = np.radians(degrees) / 2
    return np.float32([(0, 0, np.sin(half), np.cos(half)) for half in halves])


def add_clip(gltf, name, node, path, times, values, interpolation="LINEAR"):
    keys = {"input": gltf.accessor(np.float32(times)), "output": gltf.accessor(np.float32(values))}
    channel = {"sampler": 0, "target": {"node": node, "path": path}}
    gltf.add("animations", {"name": name, "samplers": [keys | {"interpolation": interpolation}], "channels": [channel]})
    return gltf


def character(skinned=True, clips=True):
    """Its arm hangs in "Idle" and rises in "Wave". Clips turn the arm (node 2) or, if skinned, its joint (node 3)."""
    gltf = Gltf().part(*box((-0.2, 0, -0.2), (0.2, 2, 0.2))[:2], paint(0, 0, 1))
    gltf.part(*box((-0.18, 1.3, 0.2), (0.18, 1.9, 0.22))[:2], paint(1, 0, 0))
    arm, faces, _ = box((0, -0.1, -0.1), (1, 0.1, 0.1))
    shoulder = {"name": "UpperArm.L", "translation": SHOULDER.tolist()}
    if skinned:
        weights = {"JOINTS_0": np.zeros((24, 4), np.uint8), "WEIGHTS_0": np.float32([[1, 0, 0, 0]] * 24)}
        gltf.part(np.float32(arm + SHOULDER), faces, paint(0, 1, 0), {"skin": 0}, **weights)
        gltf.json["scenes"][0]["nodes"].append(gltf.add("nodes", shoulder | {"children": [4]}))
        gltf.add("nodes", {"name": "ForeArm.L", "translation": [0.5, 0, 0]})
        unbind = np.tile(np.eye(4, dtype=np.float32), (2, 1, 1))
        unbind[:, 3, :3] = -SHOULDER
        gltf.add("skins", {"joints": [3, 4], "inverseBindMatrices": gltf.accessor(unbind)})
    else:
        gltf.part(arm, faces, paint(0, 1, 0), shoulder)
    if clips:
        add_clip(gltf, "Wave", 2 + skinned, "rotation", [0, 1], about_z(-90, 60))
        add_clip(gltf, "Sit_Idle", 2 + skinned, "rotation", [0], about_z(45))
        add_clip(gltf, "Idle", 2 + skinned, "rotation", [0, 1], about_z(-90, -90))
    return gltf
