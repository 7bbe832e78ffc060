"""A spawned model: an Entity that plays its file's clips."""

from copy import copy
from typing import Any

from panda3d.core import BoundingVolume, NodePath
from ursina import Entity, destroy

from scene3d.arguments import check_number, check_switch, shown
from scene3d.errors import Scene3DError, nearest
from scene3d.game.light import Light, attach_light
from scene3d.render.ball import blob_shadow
from scene3d.render.puppet import Puppet
from scene3d.render.stage import Stage
from scene3d.scene.playback import Playback

BLEND = 0.15  # seconds
MOST_NAMES_LISTED = 12  # of its clips, in an error
SHADOW_SIZE = 0.6  # of its narrower side
SHADOW_LIFT = 0.01  # cells


class Figure(Entity):
    """`Figure.of` makes one. ursina's `duplicate` makes an empty one, and then sets each of its `attributes`."""

    _puppet: Puppet
    _world: Entity
    _stage: Stage

    def __init__(self, **entity_keywords: Any) -> None:
        self._has_own_texture = False
        self._own_model: Any = None
        self._playback: Playback | None = None
        self._posed_for: object = None
        self._shadow: NodePath | None = None
        super().__init__(**{"shader": None, **entity_keywords})
        self.node().set_bounds_type(BoundingVolume.BT_box)  # a sphere round a tall figure would reach over the walls

    @classmethod
    def of(cls, puppet: Puppet, world: Entity, phase: float) -> "Figure":
        """It starts in its idle clip, that fraction of the way through, so that a crowd does not breathe as one."""
        figure = cls(parent=world, model=puppet.copy())
        figure._puppet, figure._world, figure._stage, figure._own_model = puppet, world, world.stage, figure.model
        figure._playback = Playback(puppet.rig) if puppet.rig else None
        if figure._playback and (idle := figure._playback.rig.idle):
            figure._playback.play(idle, world.stage.time, loop=True, speed=1.0, blend=0.0, phase=phase)
            puppet.extend_bounds(figure.model, idle)
            figure._shadow = world.stage.prefab_node(blob_shadow())
            figure._shadow.reparent_to(figure)
            figure._shadow.set_scale(SHADOW_SIZE * min(puppet.shape.size[::2]))
        return figure

    @property
    def attributes(self) -> tuple[str, ...]:
        """ursina would fail on the collider, and change the order of drawing even where these two are not set."""
        left_out = {"collider", *(name for name in ("render_queue", "always_on_top") if not getattr(self, name))}
        return *(name for name in super().attributes if name not in left_out), "_original"

    @property
    def _original(self) -> "Figure":
        return self

    @_original.setter
    def _original(self, original: "Figure") -> None:
        """Takes over all that `duplicate` does not know of. It has copied the model, and will copy the Light."""
        self._puppet, self._world, self._stage = original._puppet, original._world, original._stage
        self._has_own_texture, self._playback = original._has_own_texture, copy(original._playback)
        self._own_model = self.model if original.model == original._own_model else None
        self._shadow = original._shadow and original._shadow.copy_to(self)
        self._world.spawner.adopt_copy(self, original)

    @property
    def light(self) -> Light | None:
        """Its prefab's light, if that has one."""
        return next((child for child in self.children if isinstance(child, Light) and child.glare), None)

    @property
    def clips(self) -> list[str]:
        """The names of its file's clips."""
        return list(self._playback.rig.names) if self._playback else []

    @property
    def playing(self) -> str | None:
        """The clip's name. None once a clip that does not loop has ended."""
        return self._playback.playing(self._stage.time) if self._playback else None

    def play(self, name: str, loop: bool = False, *, speed: float = 1.0, blend: float = BLEND) -> None:
        """Without `loop` it holds its last pose. `blend` is the seconds that it takes to leave the pose that it has."""
        if self._playback is None or not isinstance(name, str) or name not in self._playback.rig.names:
            raise Scene3DError(f"{self._puppet.prefab.name} has no clip {shown(name)}; {self._advice(str(name))}")
        speed, blend = check_number(speed, "speed", 0.001, 1000), check_number(blend, "blend", 0, 1000)
        if name != self.playing and self._own_model:
            self._puppet.extend_bounds(self._own_model, name)
        self._playback.play(name, self._stage.time, check_switch(loop, "loop"), speed, blend)

    @property
    def texture(self) -> Any:
        """It takes the place of the file's own colours. None brings those back."""
        return Entity.texture.fget(self)

    @texture.setter
    def texture(self, texture: Any) -> None:
        Entity.texture.fset(self, texture)
        if bool(self.texture) != self._has_own_texture and self.model == self._own_model:
            self._has_own_texture, self._posed_for = not self._has_own_texture, None
            self.model.node().remove_all_children()
            self._puppet.copy(self._has_own_texture).children.reparent_to(self.model)
            if self.playing:
                self._puppet.extend_bounds(self.model, self.playing)

    def add_light(self) -> None:
        """Gives it its prefab's light, if that has one. The prefab has its front the other way."""
        if light := self._puppet.prefab.light:
            x, y, z = light.position
            attach_light(self._world, self, light, (-x, y, -z))

    def on_destroy(self) -> None:
        if self.light:  # ursina 8 destroys no children
            destroy(self.light)

    def take_pose(self) -> None:
        """Poses the model for the present time. Call it in each frame in which it may be seen."""
        now = self._stage.time
        if self._playback and self._own_model and (pose_key := self._playback.pose_key(now)) != self._posed_for:
            self._posed_for = pose_key
            self._puppet.pose(self._own_model, self._playback.pose(now))
        if self._shadow:
            storeys, (x, y, z) = self._stage.scene.storeys, self.get_pos(self._stage.root)
            ground = storeys[storeys.number_at(y)].ground(x, z)
            self._shadow.set_y(self._stage.root, ground + SHADOW_LIFT * storeys.theme.cell_size)

    def _advice(self, name: str) -> str:
        clips = {clip.lower(): clip for clip in self.clips}
        if meant := nearest(name, clips):
            return f'did you mean "{clips[meant]}"?'
        more = f" and {len(clips) - MOST_NAMES_LISTED} more in `clips`" if len(clips) > MOST_NAMES_LISTED else ""
        return f"it has {', '.join(self.clips[:MOST_NAMES_LISTED]) or 'none'}{more}"
