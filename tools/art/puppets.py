"""Figures of rigid parts on joints, and their clips."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from art.glb import Glb
from art.paint import Array, step
from art.shapes import Shape
from scene3d.assets.clips import quaternion_about, quaternion_product

KEYFRAMES_A_SECOND = 24
SHIFT = "shift"  # in a pose: how far the root joint has moved

Pose = Mapping[str, ArrayLike]  # for each joint, degrees about x, y and z


class Joint(NamedTuple):
    """Its place and its shape are in the whole figure's space."""

    name: str
    parent: str | None
    place: tuple[float, float, float]
    shape: Shape


class Clip(NamedTuple):
    seconds: float
    pose: Callable[[float], Pose]  # at a fraction of its length


def keyed(*keys: tuple[float, Pose]) -> Callable[[float], Pose]:
    """Eases from each pose to the next. A key is a fraction of the clip's length, and the pose there."""

    def pose(fraction: float) -> Pose:
        index = max(1, next(index for index, (at, _) in enumerate(keys) if at >= fraction))
        (start, first), (end, second) = keys[index - 1 : index + 1]
        eased = step(start, end, fraction)
        return {
            name: np.multiply(first.get(name, (0, 0, 0)), 1 - eased) + np.multiply(second.get(name, (0, 0, 0)), eased)
            for name in {*first, *second}
        }

    return pose


def puppet_glb(joints: Sequence[Joint], clips: Mapping[str, Clip], picture_folder: str) -> bytes:
    file, places = Glb(picture_folder), {None: (0, 0, 0)} | {joint.name: joint.place for joint in joints}
    nodes = []
    for joint in joints:
        node = {"name": joint.name, "mesh": file.mesh(joint.shape.moved(*np.negative(joint.place)))}
        node["translation"] = np.subtract(joint.place, places[joint.parent]).round(4).tolist()
        if children := [index for index, other in enumerate(joints) if other.parent == joint.name]:
            node["children"] = children
        nodes.append(node)
    for name, clip in clips.items():
        fractions = np.linspace(0, 1, round(clip.seconds * KEYFRAMES_A_SECOND) + 1)
        times = file.accessor(np.float32(fractions[:, None] * clip.seconds), target=None)
        poses = list(map(clip.pose, fractions))
        tracks = [(0, "translation", [np.add(joints[0].place, pose.get(SHIFT, 0)) for pose in poses])]
        for index, joint in enumerate(joints):
            tracks.append((index, "rotation", [_quaternion(*pose.get(joint.name, (0, 0, 0))) for pose in poses]))
        outputs = [file.accessor(np.float32(np.round(keys, 5)), target=None) for _, _, keys in tracks]
        samplers = [{"input": times, "output": output} for output in outputs]
        targets = [{"node": node, "path": path} for node, path, _ in tracks]
        channels = [{"sampler": index, "target": target} for index, target in enumerate(targets)]
        file.add("animations", {"name": name, "samplers": samplers, "channels": channels})
    return file.content(nodes)


def _quaternion(x: float, y: float, z: float) -> Array:
    """In the order of `Shape.turned`: about z, then x, then y."""
    about_x, about_y, about_z = map(quaternion_about, np.eye(3), (x, y, z))
    return quaternion_product(about_y, quaternion_product(about_x, about_z))
