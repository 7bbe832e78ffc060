"""The camera that Players drive: where it looks from, its near plane, and giving it back to the program."""

from math import hypot, isclose, radians, tan

from panda3d.core import NodePath
from ursina import application, camera

from scene3d.scene.body import Eye

NEAR_FRACTION = 0.9  # of the eye's clearance, that the near plane's corners may reach
# Of the eye's height. ursina's SSAO shader reads raw depths: with the near plane farther out, it burns the floor white.
FILTERED_NEAR = 0.04


class SavedCamera:
    """The camera as it was before the first Player took it."""

    def __init__(self) -> None:
        self._transform = camera.get_transform()
        self._lens = (camera.fov, camera.clip_plane_near) if _has_lens() else None

    def restore(self) -> None:
        camera.set_transform(self._transform)
        if self._lens:
            camera.fov, camera.clip_plane_near = self._lens


def look_from(world: NodePath, eye: Eye, feet: float) -> None:
    """`feet` is the y of the body whose eye it is."""
    camera.set_pos_hpr(world, *eye.position, -eye.heading, -eye.pitch, 0)  # Panda3D turns the other way from ursina
    if _has_lens():
        _fit_near_plane(world, eye, feet)


def _has_lens() -> bool:
    return bool(application.window_type != "none")


def _fit_near_plane(world: NodePath, eye: Eye, feet: float) -> None:
    """Puts it as far out as it can be with its corners clear of the walls."""
    wide, tall = (tan(radians(angle) / 2) for angle in camera.perspective_lens.get_fov())
    near = NEAR_FRACTION * eye.clearance / hypot(1, wide, tall)
    if camera.shader:
        near = min(near, FILTERED_NEAR * max(eye.position[1] - feet, eye.clearance))
    near *= min(map(abs, world.get_scale(camera)))
    if not isclose(near, camera.clip_plane_near, rel_tol=1e-3):
        camera.clip_plane_near = near
