"""The camera's near plane: as far out as it can be, with its corners clear of the walls."""

from math import hypot, isclose, radians, tan

from panda3d.core import NodePath
from ursina import camera

from scene3d.scene.body import Eye

NEAR_SHARE = 0.9  # of the eye's clearance, that the near plane's corners may reach
# Of the eye's height. ursina's SSAO shader reads raw depths: with the near plane farther out, it burns the floor white.
FILTERED_NEAR = 0.04


def keep_out_of_walls(world: NodePath, eye: Eye, feet: float) -> None:
    """`feet` is the y of the body whose eye it is."""
    wide, tall = (tan(radians(angle) / 2) for angle in camera.perspective_lens.get_fov())
    near = NEAR_SHARE * eye.clearance / hypot(1, wide, tall)
    if camera.shader:
        near = min(near, FILTERED_NEAR * max(eye.position[1] - feet, eye.clearance))
    near *= min(map(abs, world.get_scale(camera)))
    if not isclose(near, camera.clip_plane_near, rel_tol=1e-3):
        camera.clip_plane_near = near
