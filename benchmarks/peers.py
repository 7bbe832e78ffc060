"""What an ursina user can do without scene3d, with the same models. Every way is unlit; the merged ones are opaque."""

from collections.abc import Collection, Iterator
from functools import cache

import numpy as np
from panda3d.core import CullBinManager, NodePath, SamplerState, Texture
from ursina import Entity, scene

from scene3d import Level, Theme, Tile, place
from scene3d.assets.mesh import Picture
from scene3d.level import Region
from scene3d.placement import Layout
from scene3d.render.geometry import make_node, make_texture
from scene3d.themes import Prefab
from scene3d.themes.roles import ROLES

CHUNK = 4  # cells across; of 2, 4, 8 and 16, the best all round

Copy = tuple[list[int], NodePath, list[float], float]  # cell, model, position, yaw


def one_entity_a_cell(level: Level, theme: Theme, region: Region) -> None:
    for _, model, position, _ in _one_a_cell(level, theme, region):
        Entity(model=model.copy_to(scene), position=position, texture=None)


def merged_chunks(level: Level, theme: Theme, region: Region) -> None:
    """The strongest recipe. A wall that is a panel is stretched to fill its cell, which spares triangles."""
    _merge(_one_a_cell(level, theme, region))


def merged_panels(level: Level, theme: Theme, region: Region) -> None:
    """The same recipe with the walls and floors that scene3d shows: a panel on each face."""
    _merge(_as_placed(level, theme, region, ("wall", "floor")))


def merged_scene(level: Level, theme: Theme, region: Region) -> None:
    """The same recipe with all that scene3d shows: furniture, doors and props too."""
    _merge(_as_placed(level, theme, region, ROLES))


WAYS = {
    "empty": lambda *_, region: None,
    "entities": one_entity_a_cell,
    "chunks": merged_chunks,
    "panels": merged_panels,
    "scene": merged_scene,
}


def _merge(copies: Iterator[Copy]) -> None:
    """Chunk by chunk, so that the far clip culls them, and nearest first, so that few pixels are drawn twice."""
    CullBinManager.get_global_ptr().set_bin_type("opaque", CullBinManager.BT_front_to_back)
    chunks: dict[tuple[int, int], NodePath] = {}
    for (row, col), model, position, yaw in copies:
        key = row // CHUNK, col // CHUNK
        if key not in chunks:
            chunks[key] = scene.attach_new_node("chunk")
        model.copy_to(chunks[key]).set_pos_hpr(*position, -yaw, 0, 0)
    for chunk in chunks.values():
        chunk.flatten_strong()
        chunk.set_fog_off(1)
        chunk.set_light_off(1)
        chunk.set_shader_off(1)
        chunk.set_transparency(False, 1)


def _one_a_cell(level: Level, theme: Theme, region: Region) -> Iterator[Copy]:
    for tile, role in (Tile.WALL, "wall"), (Tile.FLOOR, "floor"):
        prefab, cells = theme.of_role(role)[0], np.argwhere(level.window(region) == tile) + region[:2]
        stretch = theme.cell_size / np.ptp(prefab.bounds[:, 2]) if prefab.structure.fit == "panel" else 1
        model = _model(prefab, stretch)
        for cell, position in zip(cells.tolist(), Layout(level, theme).to_world(cells).tolist(), strict=True):
            yield cell, model, position, 0


def _as_placed(level: Level, theme: Theme, region: Region, roles: Collection[str]) -> Iterator[Copy]:
    for batch in place(level, theme, region):
        if batch.role in roles:
            model = _model(batch.prefab)
            for cell, position, yaw in zip(batch.cells.tolist(), batch.positions.tolist(), batch.yaw, strict=True):
                yield cell, model, position, yaw


def _model(prefab: Prefab, stretch: float = 1) -> NodePath:
    model = NodePath(prefab.name)
    for mesh in prefab.meshes:
        uvs = mesh.positions[:, :2] if mesh.uvs is None else mesh.uvs
        node = make_node(mesh.triangles, vertex=mesh.positions * (1, 1, stretch), texcoord=uvs)
        node.reparent_to(model)
        if mesh.material.texture:
            node.set_texture(_texture(mesh.material.texture.picture))
    return model


@cache
def _texture(picture: Picture) -> Texture:
    """One for all models that show it, so that they merge into one mesh."""
    texture = make_texture(picture.pixels)
    texture.minfilter = texture.magfilter = SamplerState.FT_nearest  # ursina's default, and the quickest
    return texture
