"""Batches -> a glTF file that other engines and editors import."""

from scene3d.gltf.level_file import MAX_NODES, TARGETS, export

__all__ = ["MAX_NODES", "TARGETS", "export"]
