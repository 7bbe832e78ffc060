"""True shadows for a still from above: the scene is first drawn as the sun sees it, and those depths are kept."""

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath, OrthographicLens, SamplerState, Texture

from scene3d.capture.offscreen import Offscreen
from scene3d.render.shaders import Uniforms
from scene3d.render.viewpoints import Points, camera_axes
from scene3d.themes.look import Look

MAX_UINT16 = 2**16 - 1


def cast_shadows(root: NodePath, camera: NodePath, offscreen: Offscreen, points: Points, look: Look) -> None:
    """Gives all under `root` the sun map of what lies among these points, for the camera as it now stands."""
    eye, own_lens, own_pose = np.array(camera.get_pos()), camera.node().get_lens(), camera.get_transform()
    heading, pitch = look.sun_bearing + 180, look.sun_elevation
    axes = camera_axes(heading, pitch)
    from_the_sun = points @ axes.T
    low, size = from_the_sun.min(axis=0), np.ptp(from_the_sun, axis=0)
    low[2], size[2] = low[2] - size[2], 3 * size[2]  # what stands higher than the points casts too

    texel = size[:2] / offscreen.resolution
    eye_to_map = np.column_stack([axes, axes @ eye - low]) / size[:, None]
    uniforms = Uniforms("sun_map_u", "sun_map_v", "sun_map_depth", "sun_map_texel")
    uniforms["sun_map_u"], uniforms["sun_map_v"], uniforms["sun_map_depth"] = eye_to_map
    uniforms["sun_map_texel"] = *texel / size[:2], texel.max(), texel.max() / size[2]
    uniforms.bind(root)
    root.set_shader_input("sun_map", _texture(np.ones((1, 1), np.float32)))

    lens = OrthographicLens()
    lens.set_film_size(*size[:2])
    lens.set_near_far(0, size[2])
    camera.node().set_lens(lens)
    camera.set_pos_hpr(tuple((low + size * (0.5, 0.5, 0)) @ axes), (-heading, -pitch, 0))
    _, depths = offscreen.draw_with_depths()
    root.set_shader_input("sun_map", _texture(depths[::-1]))
    camera.node().set_lens(own_lens)
    camera.set_transform(own_pose)


def _texture(depths: NDArray[np.float32]) -> Texture:
    texture = Texture()
    texture.set_auto_texture_scale(0)
    texture.setup_2d_texture(depths.shape[1], depths.shape[0], Texture.T_unsigned_short, Texture.F_r16)
    texture.set_ram_image((depths * MAX_UINT16).astype(np.uint16).tobytes())
    texture.minfilter = texture.magfilter = SamplerState.FT_nearest
    texture.wrap_u = texture.wrap_v = SamplerState.WM_border_color
    texture.border_color = 1, 1, 1, 1
    return texture
