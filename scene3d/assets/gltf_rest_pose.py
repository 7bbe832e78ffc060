"""How a character stands while no clip plays. Its file has it with its arms out, as it was modelled."""

import re

import numpy as np

from scene3d.assets.clips import quaternion_about, quaternion_product
from scene3d.assets.gltf_clips import channels, clips_of, idle_among
from scene3d.assets.gltf_document import Document
from scene3d.assets.gltf_nodes import Visit, local_matrix, walk
from scene3d.assets.limits import DAMAGE, ModelError

UPPER_ARM = re.compile(r"(?<!fore)(?<!lower)(?<!lower[_. ])arm(?!ature|ou?r)", re.IGNORECASE)
OUTSTRETCHED = 0.9  # the cosine between an arm and the way straight out to its side
LOWERED = 68  # degrees


def set_rest_pose(document: Document) -> None:
    """Moves the document's nodes to the start of its idle clip. With no such clip, a skeleton lowers its arms."""
    try:
        clips = clips_of(document)
        if idle := idle_among(list(clips)):
            for channel in list(channels(document, idle, clips[idle])):
                document.item("nodes", channel.node)[channel.path] = channel.values[0].tolist()
            return
    except (ModelError, *DAMAGE):  # it still serves as a wall or a statue; playing the clip says what is wrong
        document.assets.note(document.path, "stands as it was modelled, as its idle clip cannot be read")
    joints = {joint for skin in document.json.get("skins", []) for joint in skin["joints"]}
    visits = {visit.number: visit for visit in walk(document) if visit.number in joints} if joints else {}
    arms = {index: visit for index, visit in visits.items() if UPPER_ARM.search(str(visit.node.get("name")))}
    for arm in arms.values():
        below = [visits[child].matrix[:3, 3] for child in arm.node.get("children", []) if child in visits]
        if below and arm.parent not in arms:
            _lower(arm, np.mean(below, axis=0) - arm.matrix[:3, 3])


def _lower(arm: Visit, reach: np.ndarray) -> None:
    """Turns it about the model's z, if it reaches out sideways."""
    if abs(reach[0]) <= OUTSTRETCHED * np.linalg.norm(reach) or "matrix" in arm.node:
        return
    to_parent = local_matrix(arm.node)[:3, :3] @ np.linalg.pinv(arm.matrix[:3, :3])
    axis = to_parent @ (0, 0, -np.sign(reach[0])) * np.sign(np.linalg.det(to_parent))
    lowering = quaternion_about(axis / (np.linalg.norm(axis) or 1), LOWERED)
    arm.node["rotation"] = quaternion_product(lowering, arm.node.get("rotation", (0, 0, 0, 1))).tolist()
