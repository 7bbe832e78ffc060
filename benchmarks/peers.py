"""What an ursina user can do without scene3d, with the same models. Both ways are unlit."""

from collections.abc import Iterator

import numpy as np
from panda3d.core import NodePath, SamplerState
from ursina import Entity, scene

from scene3d import Level, Theme, Tile
from scene3d.placement import Layout
from scene3d.render.geometry import make_node, make_texture
from scene3d.themes import Prefab

CHUNK = 16  # cells across


def one_entity_a_cell(level: Level, theme: Theme) -> None:
    for _, model, position in _cells(level, theme):
        Entity(model=model.copy_to(scene), position=position, texture=None)


def merged_chunks(level: Level, theme: Theme) -> None:
    """The strongest recipe: copies of the models, merged chunk by chunk, and culled by the far clip."""
    chunks: dict[tuple[int, int], NodePath] = {}
    for (row, col), model, position in _cells(level, theme):
        key = row // CHUNK, col // CHUNK
        if key not in chunks:
            chunks[key] = scene.attach_new_node("chunk")
        model.copy_to(chunks[key]).set_pos(*position)
    for chunk in chunks.values():
        chunk.flatten_strong()
        chunk.set_fog_off(1)


def _cells(level: Level, theme: Theme) -> Iterator[tuple[list[int], NodePath, list[float]]]:
    """One model a cell, even where scene3d draws a panel on each face."""
    for tile, role in (Tile.WALL, "wall"), (Tile.FLOOR, "floor"):
        model, cells = _model(theme.of_role(role)[0], theme), np.argwhere(level.tiles == tile)
        for cell, position in zip(cells.tolist(), Layout(level, theme).to_world(cells).tolist(), strict=True):
            yield cell, model, position


def _model(prefab: Prefab, theme: Theme) -> NodePath:
    model = NodePath(prefab.name)
    depth = theme.cell_size / np.ptp(prefab.bounds[:, 2]) if prefab.fit == "panel" else 1
    for mesh in prefab.meshes:
        uvs = mesh.positions[:, :2] if mesh.uvs is None else mesh.uvs
        node = make_node(mesh.triangles, vertex=mesh.positions * (1, 1, depth), normal=mesh.normals, texcoord=uvs)
        node.reparent_to(model)
        if mesh.material.texture:
            texture = make_texture(mesh.material.texture.picture.pixels)
            texture.minfilter = texture.magfilter = SamplerState.FT_nearest  # ursina's default, and the quickest
            node.set_texture(texture)
    return model
