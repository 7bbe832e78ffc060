"""Pictures of a level as arrays."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d import core

from scene3d.arguments import check_choice, check_number, check_numbers, check_switch, few_items, is_whole, shown
from scene3d.capture.gl_thread import on_gl_thread
from scene3d.capture.occlusion import occluded
from scene3d.capture.offscreen import RESOLUTION, SAMPLES, Offscreen, check_resolution
from scene3d.capture.sun_map import cast_shadows
from scene3d.errors import Scene3DError
from scene3d.level import Building, Level
from scene3d.placement.arguments import ThemeLike, as_theme, check_level_or_building
from scene3d.render.contents import UnderOpenings
from scene3d.render.diorama import Diorama, choose_room
from scene3d.render.rock import is_a_scale_model
from scene3d.render.stack import Stack
from scene3d.render.viewpoints import (
    BUILDING_PITCH,
    OVERVIEW_PITCH,
    ROOM_FOV,
    ROOM_PITCH,
    Points,
    Viewpoint,
    clip_range,
    framing,
    lifted,
    outline_up_to,
    overview,
    player_view,
    top_view,
    with_surroundings,
)
from scene3d.scene.scene import Scene
from scene3d.themes import Theme
from scene3d.themes.look import Look

VIEWS = ("player", "overview", "top", "room")
SMALLEST_CELL = 8  # pixels; in a still with smaller ones, fine shadows would not show
OCCLUSION_REACH = 0.55  # of the eye's height
OVERVIEW_OCCLUSION, ROOM_OCCLUSION = 0.8, 1.4  # times the look's; from far above, every corridor is a crease


class Subject(NamedTuple):
    """What a still from above shows. It gets finer shadows than a frame of the game has time for."""

    points: Points
    look: Look
    occlusion: float


class Camera:
    """Takes many pictures of one level, with no display. `antialias=False` is quicker on a software renderer."""

    def __init__(
        self,
        level: Level | Building,
        theme: ThemeLike = None,
        resolution: tuple[int, int] = RESOLUTION,
        *,
        antialias: bool = True,
    ) -> None:
        self.resolution = check_resolution(resolution)
        level, theme = check_level_or_building(level), as_theme(theme)
        self._open(level, theme, check_switch(antialias, "antialias"))

    @on_gl_thread
    def _open(self, level: Level | Building, theme: Theme, antialias: bool) -> None:
        scene = core.NodePath("scene")
        scene.set_depth_test(True)
        scene.set_depth_write(True)
        scene.set_antialias(core.AntialiasAttrib.M_multisample if antialias else core.AntialiasAttrib.M_none)
        self._camera = scene.attach_new_node(core.Camera("camera"))
        self._offscreen = Offscreen(self._camera, self.resolution, samples=SAMPLES if antialias else 0)
        self.stack = Stack(Scene(level, theme))
        self.stage = self.stack.ground
        self.stack.root.reparent_to(scene)

    @on_gl_thread
    def picture(
        self,
        view: str = "player",
        *,
        position: Sequence[float] | None = None,
        heading: float | None = None,
        pitch: float | None = None,
        fov: float | None = None,
        room: int | None = None,
        storey: int | None = None,
    ) -> NDArray[np.uint8]:
        """(height, width, 3) RGB. The keywords replace those parts of the view.

        `position` is the eye's x, y, z, or x, z at the player's eye height. `heading` is in degrees clockwise from
        +z, `pitch` in degrees downwards, and `fov` in degrees from the picture's top to its bottom. `room` is the index
        into `level.rooms` of the one that the view "room" shows. In a building, the view is of `storey`. With
        none, the overview shows all of it, and the others are of the start's.
        """
        check_choice(view, "view", VIEWS)
        _check_viewpoint(position, heading, pitch, fov)
        if room is not None and view != "room":
            raise Scene3DError(f'a room can be chosen only for the view "room"; got the view "{view}"')
        storeys = self.stack.storeys
        if storey is not None and not (is_whole(storey) and 0 <= storey < len(storeys)):
            raise Scene3DError(f"storey must be a whole number from 0 to {len(storeys) - 1} here; got {shown(storey)}")
        number = storeys.start[0] if storey is None else int(storey)
        ground = storeys[number].ground
        if view == "overview" and storey is None:
            number = len(storeys) - 1
            if pitch is None and len(storeys) > 1:
                pitch = BUILDING_PITCH
        viewpoint, subject = self._arrange(view, number, room, heading, pitch, fov)
        if position is not None and len(position) == 2:
            x, z = position
            position = x, ground(x, z) + storeys.theme.eye_height, z
        changes: dict[str, Any] = {"position": position, "heading": heading, "pitch": pitch, "fov": fov}
        viewpoint = viewpoint._replace(**{name: value for name, value in changes.items() if value is not None})
        if subject and position is None and self._pixels_a_cell(subject) >= SMALLEST_CELL:
            return self._still(viewpoint, subject)
        return self.shoot(viewpoint)

    def _pixels_a_cell(self, subject: Subject) -> float:
        return min(self.resolution) * self.stack.storeys.theme.cell_size / float(np.ptp(subject.points, axis=0).max())

    def _arrange(
        self, view: str, number: int, room: int | None, heading: float | None, pitch: float | None, fov: float | None
    ) -> tuple[Viewpoint, Subject | None]:
        """Leaves out what the view does not show, and gives its usual viewpoint."""
        stack, storeys, aspect = self.stack, self.stack.storeys, self.resolution[0] / self.resolution[1]
        level, theme, floor = storeys.levels[number], storeys.theme, storeys.floor_of(number)
        diorama = Diorama(level, theme, choose_room(level, theme, room), heading) if view == "room" else None
        self.stage.sky = "never" if diorama and not theme.look.backdrop else "always"
        self.stage.daylight = view in ("top", "room") or (view == "overview" and is_a_scale_model(level, theme))
        if view == "overview":
            stack.bottom, stack.top, stack.leaves_out_rock = 0, number, True
            points, tilt = outline_up_to(storeys, number), OVERVIEW_PITCH if pitch is None else pitch
            subject = Subject(with_surroundings(points, theme), theme.look, OVERVIEW_OCCLUSION)
            return overview(points, aspect, heading, tilt), subject
        stack.show_all()
        if diorama:
            stack.bottom = stack.top = number
            stack[number].show(diorama)
            points, tilt = diorama.corners() + np.array([0, floor, 0]), ROOM_PITCH if pitch is None else pitch
            subject = Subject(points, diorama.daylight, ROOM_OCCLUSION)
            return framing(points, aspect, diorama.heading, tilt, fov or ROOM_FOV), subject
        if view == "top":
            stack.bottom, stack.top = max(number - 1, 0), number
            if number:
                stack[number - 1].show(UnderOpenings(storeys.levels[number - 1], theme))
        return lifted(top_view(level, theme, aspect) if view == "top" else player_view(level, theme), floor), None

    @on_gl_thread
    def shoot(self, viewpoint: Viewpoint) -> NDArray[np.uint8]:
        self._aim(viewpoint, has_sun_map=False)
        return self._offscreen.draw()

    def _still(self, viewpoint: Viewpoint, subject: Subject) -> NDArray[np.uint8]:
        look, lens = subject.look, self._aim(viewpoint, has_sun_map=subject.look.shadows)
        if look.shadows:
            cast_shadows(self.stack.root, self._camera, self._offscreen, subject.points, look)
        pixels, depths = self._offscreen.draw_with_depths()
        inverse_depth = (1 - depths) / lens.near + depths / lens.far
        reach = OCCLUSION_REACH * self.stack.storeys.theme.eye_height
        return occluded(pixels, inverse_depth, lens.focal_length, reach, subject.occlusion * look.occlusion)

    def _aim(self, viewpoint: Viewpoint, has_sun_map: bool) -> core.Lens:
        width, height = self.resolution
        if viewpoint.span:
            lens = core.OrthographicLens()
            lens.set_film_size(viewpoint.span * width / height, viewpoint.span)
        else:
            lens = core.PerspectiveLens()
            lens.set_film_size(width / height, 1)
            lens.focal_length = 0.5 / np.tan(np.radians(viewpoint.fov / 2))
        lens.set_near_far(*clip_range(viewpoint, self.stack.storeys, self.stack.highest))
        self._camera.node().set_lens(lens)
        self._camera.set_pos_hpr(tuple(viewpoint.position), (-viewpoint.heading, -viewpoint.pitch, 0))
        self.stage.has_sun_map = has_sun_map
        self.stack.update(self._camera, self.resolution)
        return lens


def snapshot(
    level: Level | Building,
    theme: ThemeLike = None,
    view: str = "player",
    *,
    resolution: tuple[int, int] = RESOLUTION,
    position: Sequence[float] | None = None,
    heading: float | None = None,
    pitch: float | None = None,
    fov: float | None = None,
    room: int | None = None,
    storey: int | None = None,
    culling: bool = True,
) -> NDArray[np.uint8]:
    """One picture, as `Camera.picture` takes it. The views are "player", "overview", "top" and "room"."""
    camera = Camera(level, theme, resolution)
    camera.stage.culling = check_switch(culling, "culling")
    return camera.picture(view, position=position, heading=heading, pitch=pitch, fov=fov, room=room, storey=storey)


def _check_viewpoint(position: Any, heading: Any, pitch: Any, fov: Any) -> None:
    if position is not None:
        is_on_the_floor = len(few_items(position)) == 2
        check_numbers(position, "position", *(("x", "z") if is_on_the_floor else ("x", "y", "z")))
    for name, angle in ("heading", heading), ("pitch", pitch):
        if angle is not None:
            check_number(angle, name, -1e12, 1e12)
    if fov is not None:
        check_number(fov, "fov", 1, 170)
