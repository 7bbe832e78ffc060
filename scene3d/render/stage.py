"""A level or a storey on screen. The stage only decides what each of its parts draws in this frame."""

from dataclasses import replace
from typing import Literal
from weakref import finalize

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath, TransparencyAttrib

from scene3d.level import Cell, Level, Region, Thing
from scene3d.render.atmosphere import ANY_LIGHT, Atmosphere, Lighting
from scene3d.render.beacon import Beacon
from scene3d.render.contents import Contents
from scene3d.render.halo import halo
from scene3d.render.light.maps import LightMaps
from scene3d.render.light.moving import Source, most_visible
from scene3d.render.light.roofs import lamp_on_storey
from scene3d.render.look_ahead import Reach
from scene3d.render.models import Models
from scene3d.render.plan import Plan
from scene3d.render.rock import WithoutRock, is_a_scale_model
from scene3d.render.scale_model import ScaleModel
from scene3d.render.shaders import features_in_use, program
from scene3d.render.sight import Sight
from scene3d.render.sky import Sky
from scene3d.render.spare_time import Steps
from scene3d.render.surfaces import surface_node
from scene3d.render.view import ALONE, NOWHERE, StoreyContext, View
from scene3d.scene.doors import Door
from scene3d.scene.scene import Observer, Scene
from scene3d.themes.look import Look
from scene3d.themes.prefab import Light, Prefab
from scene3d.themes.theme import Theme


class Stage(Observer):
    def __init__(self, scene: Scene, ground: "Stage | None" = None) -> None:
        """An upper storey's stage shares the models and the moving lights of `ground`, the bottom storey's."""
        self.culling = True  # False also draws what walls hide
        self.daylight = False  # True is bright, without fog or ceilings
        self.has_sun_map = False  # True takes the sun's shadows from the inputs of glsl/sun_map.glsl
        self.wall_rise = 1.0  # of the walls' full height
        self.sky: Literal["inside", "always", "never"] = "always"
        self.time = 0.0  # seconds; moves flames, clouds and the beacon

        self.root = NodePath("stage")
        self.root.set_fog_off(1)
        self.root.set_transparency(TransparencyAttrib.M_none)
        self._anchor = self.root.attach_new_node("anchor")
        finalize(self, self._anchor.detach_node)  # breaks a cycle in C++: the root's shader inputs hold it
        self._atmosphere, self._lights = Atmosphere(scene.theme), LightMaps()
        self._bind(self.root)
        self._models = Models(self._anchor, self._lights, scene)
        self._plan, self._sky, self.beacon = Plan(self.root), Sky(self.root), Beacon(self.root)
        self.modelled = NOWHERE  # the cells that were near enough for models at the last update
        self._tinting: tuple[str, ...] = ()  # the shaders' features that `tint` needs
        self._theme: Theme | None = None
        self._sources: list[Source] = ground._sources if ground else []
        if ground:
            self._models.instancer.share_models(ground._models.instancer)
        self._has_lamps = False
        self._scene = scene
        self.scene = scene

    @property
    def scene(self) -> Scene:
        """A replay shows scenes of its own for a while."""
        return self._scene

    @scene.setter
    def scene(self, scene: Scene) -> None:
        self._scene.observers.discard(self)
        self._scene = scene
        scene.observers.add(self)
        self.on_change(None)

    def show(self, contents: Contents | None) -> None:
        """Show only that part of the scene, until the scene changes. None shows all of it."""
        if contents or type(self._models.contents) is not Contents:
            self._models.begin(self._scene, contents or Contents(self._scene.level, self._scene.theme))
            self._lights.forget(self._scene.theme)

    def take_settings(self, other: "Stage") -> None:
        self.culling, self.daylight, self.sky, self.time = other.culling, other.daylight, other.sky, other.time
        self.has_sun_map = other.has_sun_map
        if self.root.get_color_scale() != other.root.get_color_scale():
            self.tint(tuple(other.root.get_color_scale()))

    def tint(self, color: tuple[float, ...]) -> None:
        """Multiplies the level's colours by red, green, blue and alpha."""
        self.root.set_color_scale(*color)
        self.root.set_transparency(TransparencyAttrib.M_alpha if color[3] < 1 else TransparencyAttrib.M_none)
        self._tinting = features_in_use(TINTED=color != (1, 1, 1, 1), BLEND=color[3] < 1)

    def show_from_above(self) -> None:
        """Until `show(None)`."""
        level, theme = self._scene.level, self._scene.theme
        if not isinstance(self._models.contents, WithoutRock):
            self.show(ScaleModel(level, theme) if is_a_scale_model(level, theme) else WithoutRock(level, theme))

    def on_change(self, cell: Cell | None) -> None:
        level, theme = self._scene.level, self._scene.theme
        if theme is not self._theme:
            self._set_theme(theme)
        self._models.begin(self._scene, Contents(level, theme))
        # One cell may change the lamps of a whole room, and the uses of the rooms beside it.
        self._lights.forget(theme, None if self._models.contents.is_furnished else cell)
        self.beacon.move_to_goal(level, theme)

    def on_door(self, door: Door) -> None:
        if self._models.surroundings:
            self._models.surroundings.pose(door)
        self._lights.follow(door, self._scene.theme)

    def on_taken(self, thing: Thing) -> None:
        if self._models.surroundings:
            self._models.surroundings.hide(thing)

    def update(self, camera: NodePath, size: tuple[int, int], context: StoreyContext = ALONE) -> None:
        """Call it before each frame, with the node that holds the lens and the picture's size in pixels."""
        level, theme = self._scene.level, self._scene.theme
        view = View(camera, size, self.root, level, theme, context)
        look = self._look_for(view)
        in_view = view.region(*self._heights)
        self.modelled = modelled = view.modelled(in_view)
        is_covered = self._has_ceiling and view.is_inside and not self.daylight
        has_solid_walls = not self._models.contents.has_thin_walls  # which hide their panels' backs, and what is behind
        lighting = self._lighting(look, is_covered, view.is_inside and has_solid_walls, context.roofs)
        culling = self.culling and self.wall_rise == 1 and has_solid_walls
        # In a theme with no ceilings, the next storey's underside takes their place.
        with_ceilings = is_covered if self._has_ceiling else bool(context.roofs)
        anchor = self._models.draw(view, modelled, lighting, with_ceilings, culling, self.time)
        self.sight = Sight(view, self._models.horizon)
        if self._sources or self._has_lamps:
            self._light_moving_lamps(view)
        if modelled == in_view:
            self._plan.hide()
        else:
            self._plan.show(self._models.contents.shown, theme, look, in_view, modelled, anchor)

        self._anchor.set_pos(*anchor.tolist())
        self._models.instancer.standing.set_sy(max(self.wall_rise, 0.01))
        self._atmosphere.follow(view, anchor, self.time, has_fog=not self.daylight)
        self._atmosphere["light_map"] = self._lights.mapping(view.layout, anchor)
        self._atmosphere["probe"] = self._lights.probe(theme)
        self._update_beacon(view)
        self._update_sky(view, look, anchor)

    def _look_for(self, view: View) -> Look:
        look = self._models.contents.daylight if self.daylight else self._scene.theme.look
        is_a_plan = self.daylight and not view.is_perspective  # on which shadows would pass for walls
        return replace(look, shadows=False) if is_a_plan or self.has_sun_map else look

    def _update_beacon(self, view: View) -> None:
        destination = self._scene.triggers.destination
        has_goal = self._models.contents.has_goal and self._scene.has_goal
        has_beacon = has_goal and destination.enabled and destination.visible
        has_arrived, has_beam = self._scene.has_arrived, self._models.contents.has_beam
        self._atmosphere["beacon"] = self.beacon.follow(view, has_arrived, has_beacon, has_beam)

    def _update_sky(self, view: View, look: Look, anchor: NDArray[np.float64]) -> None:
        level, theme = self._scene.level, self._scene.theme
        is_near = view.distance_outside < 2 * theme.wall_height and level.region.contains(Region.around(view.cell))
        is_wanted = self.sky == "always" or (self.sky == "inside" and is_near)
        if is_wanted and view.context.has_sky and view.is_perspective:
            self._sky.node.show()
            backdrop_height = self._models.contents.backdrop_height
            self._sky.set_look(look, self._atmosphere.lighting, self.has_sun_map, backdrop_height is not None)
            self._sky.follow(view, anchor, backdrop_height or 0.0)
        else:
            self._sky.node.hide()

    def look_ahead(self, reach: Reach) -> Steps:
        """For the spare time of a walk, so that what comes into sight is ready."""
        return self._models.look_ahead(reach)

    def prepare(self, cell: Cell, in_range: Region, roofs: tuple[Level, ...]) -> Steps:
        """As `look_ahead`, around that cell, while the camera is on the storey above or below."""
        lighting = self._lighting(self._scene.theme.look, self._has_ceiling, True, roofs)
        return self._models.prepare(cell, in_range.clipped(self._scene.level.region), lighting)

    def seen_cells(self) -> NDArray[np.intp]:
        """(n, 2): the cells that had a model drawn on them at the last update. A cell may repeat."""
        return self._models.seen

    def prefab_node(self, prefab: Prefab, *features: str) -> NodePath:
        """An ordinary node that shows the prefab in this stage's light and fog, wherever it is parented."""
        node = NodePath(prefab.name)
        self._lights.expect([prefab])
        for mesh in prefab.meshes:
            surface_node(mesh, ("NODE", "TINTED", *ANY_LIGHT, *features)).reparent_to(node)
        self._bind(node)
        return node

    def halo_node(self, light: Light) -> NodePath:
        """The glare of a prefab's light, as an ordinary node with the light at its origin."""
        node = halo(replace(light, position=(0, 0, 0)), self._scene.theme, "NODE")
        self._bind(node)
        return node

    def add_light(self, source: Source) -> None:
        """The source is asked for its lamp in each frame, until it is destroyed."""
        self._sources.append(source)

    def remove_light(self, source: Source) -> None:
        self._sources[:] = [each for each in self._sources if each is not source]

    def illuminate(self, node: NodePath) -> None:
        """Give somebody else's model this stage's light and fog. It keeps its own texture and colours."""
        node.set_shader(program("surface", "NODE", "TINTED", "TEXTURED", "BLEND", *ANY_LIGHT), 1)
        node.set_shader_input("emission", (0, 0, 0, 0))
        self._bind(node)

    def relight(self, node: NodePath) -> None:
        """Light it and all below it by this storey, whichever lit them before."""
        for name, value in self._inputs().items():
            NodePath.set_shader_input(node, name, value, priority=1)  # an Entity has a method of that name too

    def _lighting(self, look: Look, is_covered: bool, is_inside: bool, roofs: tuple[Level, ...]) -> Lighting:
        if roofs != self._lights.roofs:
            self._lights.roofs = roofs
            self._lights.forget(self._scene.theme)
        if self._sources:
            self._atmosphere.expect_moving_lights()
        self._atmosphere.light(self._scene.theme, look, is_covered, self.wall_rise, is_inside)
        features = self._atmosphere.lighting.features + self._tinting
        features += features_in_use(ROOFED=roofs and not is_covered, SUN_MAP=self.has_sun_map)
        return self._atmosphere.lighting._replace(features=features)

    def _light_moving_lamps(self, view: View) -> None:
        self._sources[:] = [source for source in self._sources if source]  # a destroyed node is false
        surroundings = self._models.surroundings
        lamps = [lamp for source in self._sources if (lamp := source.lamp_in(self.root))]
        if len(self._scene.storeys) > 1:
            lamps = [lamp for each in lamps if (lamp := lamp_on_storey(each, self._scene))]
        chosen = most_visible(lamps, view, lambda: surroundings.horizon(view) if surroundings else None)
        self._has_lamps = bool(chosen)
        self._lights.shine(chosen, self._scene, self._models.contents, self.modelled)

    def _set_theme(self, theme: Theme) -> None:
        self._theme = theme
        self._has_ceiling = bool(theme.of_role("ceiling"))
        lifts = [theme.wall_height if prefab.role == "ceiling" else 0 for prefab in theme.prefabs]
        heights = np.array([prefab.bounds[:, 1] + lift for prefab, lift in zip(theme.prefabs, lifts, strict=True)])
        tallest = theme.tallest_furniture if theme.furniture else 0
        self._heights = float(heights.min(initial=0)), float(heights.max(initial=tallest))
        self.beacon.set_theme(theme, [self.prefab_node(prefab) for prefab in theme.of_role("destination")])

    def _inputs(self) -> dict[str, object]:
        maps = {"shade_map": self._lights.shade, "glow_map": self._lights.glow, "bearing_map": self._lights.bearings}
        return {**self._atmosphere.values, **maps, "anchor": self._anchor}

    def _bind(self, node: NodePath) -> None:
        node.set_shader_inputs(**self._inputs(), texture_scale=(1, 1), texture_offset=(0, 0))
