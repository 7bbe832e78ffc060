"""What an ursina user can do without scene3d, with the same models. Every way is unlit."""

from collections.abc import Collection, Iterator

import numpy as np
from panda3d.core import NodePath, SamplerState
from ursina import Entity, scene

from scene3d import Level, Theme, Tile, place
from scene3d.placement import Layout
from scene3d.render.geometry import make_node, make_texture
from scene3d.themes import Prefab
from scene3d.themes.roles import ROLES

CHUNK = 16  # cells across


Copy = tuple[list[int], NodePath, list[float], float]  # cell, model, position, yaw


def one_entity_a_cell(level: Level, theme: Theme) -> None:
    for _, model, position, _ in _one_a_cell(level, theme):
        Entity(model=model.copy_to(scene), position=position, texture=None)


def merged_chunks(level: Level, theme: Theme) -> None:
    """The strongest recipe. Where walls are panels it cuts a corner: one panel is stretched to fill each cell."""
    _merge(_one_a_cell(level, theme))


def merged_panels(level: Level, theme: Theme) -> None:
    """The same recipe with the walls and floors that scene3d shows: a panel on each face."""
    _merge(_as_placed(level, theme, ("wall", "floor")))


def merged_scene(level: Level, theme: Theme) -> None:
    """The same recipe with all that scene3d shows: furniture, doors and props too."""
    _merge(_as_placed(level, theme, ROLES))


def _merge(copies: Iterator[Copy]) -> None:
    """Chunk by chunk, so that the far clip culls them."""
    chunks: dict[tuple[int, int], NodePath] = {}
    for (row, col), model, position, yaw in copies:
        key = row // CHUNK, col // CHUNK
        if key not in chunks:
            chunks[key] = scene.attach_new_node("chunk")
        model.copy_to(chunks[key]).set_pos_hpr(*position, -yaw, 0, 0)
    for chunk in chunks.values():
        chunk.flatten_strong()
        chunk.set_fog_off(1)


def _one_a_cell(level: Level, theme: Theme) -> Iterator[Copy]:
    for tile, role in (Tile.WALL, "wall"), (Tile.FLOOR, "floor"):
        prefab, cells = theme.of_role(role)[0], np.argwhere(level.tiles == tile)
        model = _model(prefab, theme.cell_size / np.ptp(prefab.bounds[:, 2]) if prefab.fit == "panel" else 1)
        for cell, position in zip(cells.tolist(), Layout(level, theme).to_world(cells).tolist(), strict=True):
            yield cell, model, position, 0


def _as_placed(level: Level, theme: Theme, roles: Collection[str]) -> Iterator[Copy]:
    for batch in place(level, theme):
        if batch.role in roles:
            model = _model(batch.prefab)
            for cell, position, yaw in zip(batch.cells.tolist(), batch.positions.tolist(), batch.yaw, strict=True):
                yield cell, model, position, yaw


def _model(prefab: Prefab, depth: float = 1) -> NodePath:
    model = NodePath(prefab.name)
    for mesh in prefab.meshes:
        uvs = mesh.positions[:, :2] if mesh.uvs is None else mesh.uvs
        node = make_node(mesh.triangles, vertex=mesh.positions * (1, 1, depth), normal=mesh.normals, texcoord=uvs)
        node.reparent_to(model)
        if mesh.material.texture:
            texture = make_texture(mesh.material.texture.picture.pixels)
            texture.minfilter = texture.magfilter = SamplerState.FT_nearest  # ursina's default, and the quickest
            node.set_texture(texture)
    return model
