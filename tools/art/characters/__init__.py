"""Animated characters, which any theme can spawn by name."""

from pathlib import Path

from numpy.random import RandomState

from art.characters import bone_guard, moves
from art.kit import Kit
from art.puppets import puppet_glb


def build(root: Path, rng: RandomState) -> None:
    kit = Kit(root, "characters", "")
    joints = bone_guard.joints(bone_guard.patches(kit, rng))
    kit.prefabs.mkdir(parents=True, exist_ok=True)
    (kit.prefabs / "bone_guard.glb").write_bytes(puppet_glb(joints, moves.CLIPS, "../../textures/characters"))
