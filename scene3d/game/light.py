"""The Light: a carried torch, a fireball, or a lamp that can be switched off."""

from math import isfinite
from typing import Any

from panda3d.core import NodePath
from ursina import Color, Entity, scene

from scene3d.arguments import check_number, few_items, is_number, shown
from scene3d.color import parse_color
from scene3d.errors import Scene3DError
from scene3d.render.light.moving import LONGEST_REACH, Lamp
from scene3d.render.stage import Stage
from scene3d.themes.prefab import Light as PrefabLight

STRONGEST = 100


class Light(Entity):
    """Lights a World, and what is spawned in it, from wherever it is. Walls and shut doors stop it.

    `reach` is in cells, and `enabled = False` switches it off. Other keywords are Entity's, such as `parent`.
    Given no World, as by ursina's `duplicate`, it takes the newest.
    """

    def __init__(
        self,
        world: Any = None,
        *,
        color: Any = "#ffb060",
        reach: float = 4,
        strength: float = 1,
        **entity_keywords: Any,
    ) -> None:
        if world is None:
            world = next(filter(_is_a_world, reversed(scene.entities)), None)
        if not _is_a_world(world):
            given = "one that was destroyed" if isinstance(world, NodePath) and world.is_empty() else shown(world)
            raise Scene3DError(f"a Light needs the World that it shines on; got {given}")
        # All is checked first, so that no half-made Entity is left in the scene.
        color, reach, strength = _checked_color(color), _checked_reach(reach), _checked_strength(strength)
        super().__init__(color=color, reach=reach, strength=strength, **{"shader": None, **entity_keywords})
        self.glare: NodePath | None = None  # only a prefab's light has one
        self._stage: Stage = world.stage
        self._stage.add_light(self)

    @property
    def attributes(self) -> tuple[str, ...]:
        """What ursina's `duplicate` reads from this Light and sets on a new one."""
        return *super().attributes, "reach", "strength", "_original"

    @property
    def _original(self) -> "Light":
        return self

    @_original.setter
    def _original(self, original: "Light") -> None:
        self._stage.remove_light(self)
        self._stage = original._stage
        self._stage.add_light(self)
        self.glare = original.glare and original.glare.copy_to(self)

    @property
    def color(self) -> Any:
        """Its alpha dims it, so that `fade_out` works."""
        return Entity.color.fget(self)

    @color.setter
    def color(self, color: Any) -> None:
        Entity.color.fset(self, _checked_color(color))

    @property
    def reach(self) -> float:
        return self._reach

    @reach.setter
    def reach(self, reach: float) -> None:
        self._reach = _checked_reach(reach)

    @property
    def strength(self) -> float:
        """1 is a torch."""
        return self._strength

    @strength.setter
    def strength(self, strength: float) -> None:
        self._strength = _checked_strength(strength)

    def lamp_in(self, level: NodePath) -> Lamp | None:
        """The Lamp that it is now, in that node's space. None while it is off."""
        is_on = self.visible and self.get_stashed_ancestor().is_empty() and self.is_same_graph(level)
        if not is_on or not isfinite((position := self.get_pos(level)).length()):
            return None
        red, green, blue, alpha = self.color
        return Lamp(
            id(self), (position.x, position.y, position.z), (red, green, blue), self._strength * alpha, self._reach
        )


def attach_light(world: Entity, holder: Entity, light: PrefabLight, position: Any) -> None:
    """Gives an Entity a prefab's light, with its glare. `position` is where that is in the Entity's own space."""
    reach = min(light.reach, LONGEST_REACH)
    made = Light(world, parent=holder, position=position, color=light.color, reach=reach, strength=light.strength)
    made.glare = world.stage.halo_node(light)
    made.glare.reparent_to(made)


def _is_a_world(entity: Any) -> bool:
    return isinstance(getattr(entity, "stage", None), Stage) and bool(entity)


def _checked_color(color: Any) -> Color:
    channels = list(parse_color(color, "color")) if isinstance(color, str) else few_items(color)
    if len(channels) < 3 or not all(is_number(channel, -1, 2) for channel in channels):  # an animation may overshoot
        raise Scene3DError(f'color must be an ursina colour, or text such as "#ffb060" or "orange"; got {shown(color)}')
    red, green, blue = channels[:3]
    return Color(red, green, blue, channels[3] if len(channels) > 3 else 1)


def _checked_reach(reach: Any) -> float:
    return check_number(reach, "reach, in cells,", 0, LONGEST_REACH)


def _checked_strength(strength: Any) -> float:
    return check_number(strength, "strength", 0, STRONGEST)
