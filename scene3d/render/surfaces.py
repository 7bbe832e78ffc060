"""Meshes -> nodes with their materials."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    ColorAttrib,
    NodePath,
    SamplerState,
    TextureStage,
    TransparencyAttrib,
)
from panda3d.core import Texture as GpuTexture

from scene3d.assets.mesh import Material, Mesh, Picture, Texture, area_vectors
from scene3d.color import to_srgb
from scene3d.render.driver import is_multisampled, is_software
from scene3d.render.geometry import make_node, make_texture
from scene3d.render.palettes import palette_colors
from scene3d.render.shaders import Constants, features_in_use, program

_FLAT = 0.98  # the cosine of the widest angle between a flat vertex's normal and its triangle's
_WRAP = {"repeat": SamplerState.WM_repeat, "clamp": SamplerState.WM_clamp, "mirror": SamplerState.WM_mirror}

# A picture is uploaded once for all stages, and forgotten when no theme uses it any more.
_uploaded: WeakKeyDictionary[Picture, GpuTexture] = WeakKeyDictionary()


def surface_node(mesh: Mesh, features: tuple[str, ...], constants: Constants = ()) -> NodePath:
    material, tints = mesh.material, vertex_tints(mesh)
    if (colors := palette_colors(mesh)) is not None:
        material, tints = replace(material, texture=None), tints * colors
    if mesh.uvs is None:
        material = replace(material, relief=None)
    node = make_node(mesh.triangles, **_vertex_columns(mesh, material, tints))
    node.set_attrib(ColorAttrib.make_vertex())
    # Multisampling smooths only the edges of triangles, so leaves would crawl. What can fade needs its alpha for that.
    if material.alpha == "cutout" and "NODE" not in features and "BLEND" not in features and is_multisampled():
        features = *features, "SMOOTH_CUT"
        node.set_transparency(TransparencyAttrib.M_multisample)
    node.set_shader(program("surface", *features, *_features_of(material, tints), constants=constants), 1)
    node.set_shader_input("emission", (*material.emission, material.cutoff))
    node.set_two_sided(material.double_sided)
    if material.alpha == "blend":
        node.set_transparency(TransparencyAttrib.M_alpha)
        node.set_bin("transparent", 0)
        node.set_depth_write(False)
    _bind_textures(node, material)
    return node


def _vertex_columns(mesh: Mesh, material: Material, tints: NDArray[np.float32]) -> dict[str, NDArray[np.floating]]:
    uvs = np.zeros((len(mesh.positions), 2)) if mesh.uvs is None else mesh.uvs
    columns = {"vertex": mesh.positions, "normal": mesh.normals, "color": tints, "texcoord": uvs}
    if material.emission_texture:
        columns["second_uv"] = uvs if mesh.emission_uvs is None else mesh.emission_uvs
    if relief := material.relief:
        uv_sets: list[NDArray[np.floating]] = [uvs, *mesh.undrawn_uvs]
        columns["relief_uvs"] = np.hstack([uv_sets[relief.uv_set], uv_sets[relief.occlusion_uv_set]])
        if relief.roughness:
            columns["roughness_uv"] = uv_sets[relief.roughness_uv_set]
    if material.double_sided:
        columns["is_flat"] = _is_flat(mesh)[:, None].astype(np.float32)
    return columns


def _bind_textures(node: NodePath, material: Material) -> None:
    if material.texture:
        node.set_texture(TextureStage.get_default(), *_sampled(material.texture))
    if material.emission_texture:
        node.set_shader_input("emission_map", *_sampled(material.emission_texture))
    if relief := material.relief:
        node.set_shader_input("relief_map", *_sampled(relief.texture))
    if relief and relief.occlusion:
        node.set_shader_input("occlusion_map", *_sampled(relief.occlusion))
    if relief and relief.roughness:
        node.set_shader_input("roughness_map", *_sampled(relief.roughness))


def _sampled(texture: Texture) -> tuple[GpuTexture, SamplerState]:
    if texture.picture not in _uploaded:
        _uploaded[texture.picture] = make_texture(texture.picture.pixels, mipmaps=True)
    sampler = SamplerState(_uploaded[texture.picture].default_sampler)
    sampler.wrap_u, sampler.wrap_v = (_WRAP[wrap] for wrap in texture.wrap)
    if not texture.smooth:
        sampler.magfilter = SamplerState.FT_nearest
    if is_software():
        sampler.minfilter = SamplerState.FT_linear_mipmap_nearest
    else:
        sampler.anisotropic_degree = 8
    return _uploaded[texture.picture], sampler


def vertex_tints(mesh: Mesh) -> NDArray[np.float32]:
    """(n, 4): the material's colour times each vertex's, in sRGB."""
    tints = np.full((len(mesh.positions), 4), mesh.material.color, np.float32)
    if mesh.colors is not None:
        tints *= mesh.colors
    tints[:, :3] = to_srgb(tints[:, :3])
    return tints


def _is_flat(mesh: Mesh) -> NDArray[np.bool_]:
    """The vertices whose normal may be turned round when it faces away. On a curve that happens at every outline."""
    faces = area_vectors(mesh.positions[mesh.triangles])[:, None]
    is_bent = np.abs((mesh.normals[mesh.triangles] * faces).sum(axis=2)) < _FLAT * np.linalg.norm(faces, axis=2)
    return np.bincount(mesh.triangles[is_bent], minlength=len(mesh.positions)) == 0


def _features_of(material: Material, tints: NDArray[np.float32]) -> tuple[str, ...]:
    relief = material.relief
    return features_in_use(
        TEXTURED=material.texture,
        TINTED=tints.min() < 0.999,
        EMISSIVE=any(material.emission),
        EMISSION_MAP=material.emission_texture,
        CUTOUT=material.alpha == "cutout",
        BLEND=material.alpha == "blend",
        DOUBLE_SIDED=material.double_sided,
        UNLIT=material.unlit,
        RELIEF=relief,
        NORMAL_MAP=relief and relief.has_normals,
        ROUGHNESS_MAP=relief and relief.has_roughness,
        ROUGHNESS_APART=relief and relief.roughness,
        OCCLUSION_APART=relief and relief.occlusion,
    )
