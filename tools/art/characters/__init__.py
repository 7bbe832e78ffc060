"""Animated figures, which any theme can spawn by name. They are made for a person whose eyes are at 1.62."""

from pathlib import Path

from numpy.random import RandomState

from art.characters import bone_guard, hand_torch, moves
from art.kit import Kit
from art.puppets import puppet_glb

SEED = 7


def build(root: Path) -> None:
    kit = Kit(root, "characters", "")
    patch = bone_guard.patches(kit, RandomState(SEED))
    kit.prefabs.mkdir(parents=True, exist_ok=True)
    figures = {
        "bone_guard": (bone_guard.joints(patch), moves.CLIPS),
        "hand_torch": (hand_torch.joints(patch), hand_torch.CLIPS),
    }
    for name, (joints, clips) in figures.items():
        (kit.prefabs / f"{name}.glb").write_bytes(puppet_glb(joints, clips, "../../textures/characters"))
