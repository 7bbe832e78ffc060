"""What was spawned in a World, from frame to frame: all that walls hide is neither drawn nor posed.

Panda3D keeps the bounds of each node, and makes new ones after any change to it or below it. That tells which
Entities have to be looked at again.
"""

from functools import partial
from itertools import compress, count
from operator import ne
from typing import Any

import numpy as np
from panda3d.core import BitMask32, NodePath, PandaNode, ShaderAttrib
from ursina import Entity, Text

from scene3d.game.draw_order import choose_bin
from scene3d.game.figure import Figure
from scene3d.render.stack import Stack
from scene3d.render.stage import Stage

# Hiding from every camera leaves an Entity's own `visible` alone. ursina hides unlit ones from its shadow camera.
ALL_CAMERAS = PandaNode.get_all_camera_mask()
SHADOW_CAMERA = BitMask32.bit(0)
TEXT_PRIORITY = 2  # of a Text's shader; `Stage.illuminate` sets its own at 1


class Spawned:
    def __init__(self, world: Entity, stack: Stack) -> None:
        self._world, self._stack = world, stack
        self._upstairs: dict[int, Stage] = {}  # by id: the Stage that lights each one that has left storey 0
        self._entities: list[Entity] = []
        self._nodes: list[PandaNode] = []
        self._states: list[tuple[Any, NodePath] | None] = []  # each one's bounds and parent, when it was last measured
        self._boxes = np.empty((6, 0))  # centres and half sizes, in the World's space
        self._is_fogged, self._is_never_culled, self._is_shown, self._is_changed = np.empty((4, 0), bool)

    def add(self, entities: list[Entity]) -> None:
        for entity in entities:
            entity.has_disabled_ancestor = partial(_is_stashed, entity)
        self._rebuild(self._undestroyed(), entities)

    def show(self) -> None:
        if not self._entities:
            return
        if not all(self._entities):
            self._rebuild(self._undestroyed(), [])
        states = list(
            zip(map(PandaNode.get_bounds, self._nodes), map(NodePath.get_parent, self._entities), strict=True)
        )
        for index in compress(count(), map(ne, states, self._states)):  # only those that changed cost any bytecode
            self._measure(index)
        is_shown = self._is_never_culled | self._stack.shows(self._boxes, self._is_fogged)
        for index in np.flatnonzero(is_shown != self._is_shown).tolist():
            entity = self._entities[index]
            if is_shown[index]:
                entity.show(ALL_CAMERAS & ~SHADOW_CAMERA if entity.unlit else ALL_CAMERAS)
            else:
                entity.hide(ALL_CAMERAS)
        self._is_shown = is_shown
        for index in np.flatnonzero(is_shown).tolist():
            entity = self._entities[index]
            if self._upstairs or len(self._stack.storeys) > 1:
                self._light_by_its_storey(entity)
            if self._is_changed[index]:
                self._is_changed[index] = False
                for each in with_descendants(entity):
                    choose_bin(each)
            if isinstance(entity, Figure) and not entity.is_hidden() and entity.get_stashed_ancestor().is_empty():
                entity.take_pose()

    def _light_by_its_storey(self, entity: Entity) -> None:
        stack = self._stack
        stage = stack[stack.storeys.number_at(entity.get_y(self._world))]
        if stage is not self._upstairs.get(id(entity), stack.ground):
            self._upstairs[id(entity)] = stage
            stage.relight(entity)

    def _measure(self, index: int) -> None:
        """Notes an Entity's bounding box, and how it is culled."""
        entity = self._entities[index]
        members = with_descendants(entity)
        for member in members:
            if isinstance(member, Text):
                _keep_unlit(member)
        bounds, parent = self._states[index] = entity.node().get_bounds(), entity.get_parent()
        is_unbounded = parent != self._world or bounds.is_empty() or bounds.is_infinite()
        self._is_changed[index] = True  # since it was last shown
        self._is_never_culled[index] = is_unbounded or not all(each.get_depth_test() for each in members)
        self._is_fogged[index] = not (entity.unlit or any(isinstance(each, Text) for each in members))
        if not is_unbounded:
            low, high = bounds.get_min(), bounds.get_max()
            self._boxes[:, index] = *(low + high) / 2, *(high - low) / 2

    def _undestroyed(self) -> list[int]:
        return [index for index, entity in enumerate(self._entities) if entity]

    def _rebuild(self, kept: list[int], new: list[Entity]) -> None:
        """Keeps the rows at those indices, and adds rows for the new Entities."""
        self._entities = [self._entities[index] for index in kept] + new
        if self._upstairs:
            self._upstairs = {
                key: self._upstairs[key] for key in self._upstairs.keys() & map(id, self._entities[: len(kept)])
            }
        self._nodes = [self._nodes[index] for index in kept] + [entity.node() for entity in new]
        self._states = [self._states[index] for index in kept] + [None] * len(new)
        self._boxes = np.hstack([self._boxes[:, kept], np.zeros((6, len(new)))])
        flags = np.array([self._is_fogged, self._is_never_culled, self._is_shown, self._is_changed])[:, kept]
        flags = np.hstack([flags, np.ones((4, len(new)), bool)])
        self._is_fogged, self._is_never_culled, self._is_shown, self._is_changed = flags


def with_descendants(entity: Entity) -> list[Entity]:
    return [entity, *(each for child in entity.children for each in with_descendants(child))]


def _is_stashed(entity: Entity) -> bool:
    """ursina asks each Entity in each frame. Its own answer, a climb in Python, would be half of what a crowd costs."""
    return bool(entity and (parent := entity.get_parent()) and parent.get_stashed_ancestor())


def _keep_unlit(text: Text) -> None:
    """A font's picture has no colours, so the level's shader would draw it black. Its own has to outrank that."""
    own = text.get_attrib(ShaderAttrib) or ShaderAttrib.make()
    if own.get_shader_priority() < TEXT_PRIORITY:
        shader = own.get_shader()
        text.set_attrib(own.set_shader(shader, TEXT_PRIORITY) if shader else own.set_shader_off(TEXT_PRIORITY))
