"""NumPy arrays -> Panda3D's geometry and textures."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayData,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
    OmniBoundingVolume,
    SamplerState,
    Texture,
    TransparencyAttrib,
)

QUAD = ((0, 1, 2), (0, 2, 3))

_ROWS_AT_ONCE = 32  # of a picture: so few stay in the processor's cache while their channels are swapped
_CONTENTS = {"vertex": Geom.C_point, "normal": Geom.C_normal, "color": Geom.C_color, "texcoord": Geom.C_texcoord}


def array_format(widths: dict[str, int], divisor: int = 0) -> GeomVertexArrayFormat:
    """Columns of float32. With a divisor of 1, a row is read for each instance and not for each vertex."""
    layout = GeomVertexArrayFormat()
    for name, width in widths.items():
        layout.add_column(name, width, Geom.NT_float32, _CONTENTS.get(name, Geom.C_other))
    layout.divisor = divisor
    return GeomVertexArrayFormat.register_format(layout)


def make_node(triangles: ArrayLike, **columns: ArrayLike) -> NodePath:
    """Triangles over vertices with the given (n, width) columns."""
    arrays = {name: np.asarray(column, np.float32) for name, column in columns.items()}
    layout = GeomVertexFormat(array_format({name: array.shape[1] for name, array in arrays.items()}))
    vertices = GeomVertexData("", GeomVertexFormat.register_format(layout), Geom.UH_static)
    vertices.modify_array_handle(0).copy_data_from(np.ascontiguousarray(np.hstack(list(arrays.values()))))
    primitive = GeomTriangles(Geom.UH_static)
    primitive.set_index_type(Geom.NT_uint32)
    primitive.modify_vertices().modify_handle().copy_data_from(np.ascontiguousarray(triangles, np.uint32))
    geom = Geom(vertices)
    geom.add_primitive(primitive)
    node = GeomNode("mesh")
    node.add_geom(geom)
    return NodePath(node)


def with_instances(model: NodePath, instances: GeomVertexArrayData) -> NodePath:
    """A copy of a group of `make_node`'s nodes. It shares their vertices, and reads `instances` beside them."""
    copy = model.copy_to(NodePath())
    for part in copy.children:
        geom = part.node().modify_geom(0)
        plain = geom.get_vertex_data()
        layout = GeomVertexFormat(plain.format)
        layout.add_array(instances.array_format)
        vertices = GeomVertexData("", GeomVertexFormat.register_format(layout), Geom.UH_static)
        instances.set_num_rows(max(instances.get_num_rows(), plain.get_num_rows()))  # Panda3D checks this once
        vertices.set_array(0, plain.get_array(0))
        vertices.set_array(1, instances)
        geom.set_vertex_data(vertices)
    return copy


def never_cull(node: NodePath) -> None:
    """For geometry that a shader moves, so that its own bounds say nothing."""
    node.node().set_bounds(OmniBoundingVolume())
    node.node().set_final(True)


def set_visible(node: NodePath, is_visible: bool) -> None:
    if is_visible:
        node.show()
    else:
        node.hide()


def make_texture(pixels: NDArray[np.uint8], mipmaps: bool = False) -> Texture:
    """From (height, width, 4) RGBA. Row 0 is at v = 0, as in glTF."""
    texture = blank_texture(1, mipmaps)
    fill_texture(texture, pixels)
    return texture


def blank_texture(side: int, mipmaps: bool = False) -> Texture:
    texture = Texture()
    texture.minfilter = SamplerState.FT_linear_mipmap_linear if mipmaps else SamplerState.FT_linear
    texture.magfilter = SamplerState.FT_linear
    texture.set_auto_texture_scale(0)
    clear_texture(texture, side, side)
    return texture


def clear_texture(texture: Texture, width: int, height: int) -> None:
    texture.setup_2d_texture(width, height, Texture.T_unsigned_byte, Texture.F_rgba8)
    texture.make_ram_image()


def fill_texture(texture: Texture, pixels: NDArray[np.uint8]) -> None:
    height, width, _ = pixels.shape
    clear_texture(texture, width, height)
    for top in range(0, height, _ROWS_AT_ONCE):
        write_texels(texture, top, 0, pixels[top : top + _ROWS_AT_ONCE])
    if texture.uses_mipmaps():
        texture.generate_ram_mipmap_images()  # left to a software renderer, this compiles shaders of its own


def write_texels(texture: Texture, top: int, left: int, pixels: NDArray[np.uint8]) -> None:
    """Writes RGBA pixels, which wrap round at the texture's edges."""
    stored = np.frombuffer(texture.modify_ram_image(), np.uint32).reshape(texture.y_size, texture.x_size)
    stored[_wrapped(texture, top, left, pixels.shape)] = _swap_red_and_blue(pixels).view(np.uint32)[..., 0]


def read_texels(texture: Texture, top: int, left: int, shape: tuple[int, int]) -> NDArray[np.uint8]:
    stored = np.frombuffer(texture.get_ram_image(), np.uint32).reshape(texture.y_size, texture.x_size)
    return _swap_red_and_blue(stored[_wrapped(texture, top, left, shape)][..., None].view(np.uint8))


def _wrapped(texture: Texture, top: int, left: int, shape: tuple[int, ...]) -> tuple[Any, ...]:
    """An index into its texels. Slices are much the quicker, where they will do."""
    top, left = top % texture.y_size, left % texture.x_size
    bottom, right = top + shape[0], left + shape[1]
    if bottom <= texture.y_size and right <= texture.x_size:
        return slice(top, bottom), slice(left, right)
    return np.ix_(np.arange(top, bottom) % texture.y_size, np.arange(left, right) % texture.x_size)


def _swap_red_and_blue(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Panda3D keeps blue first."""
    swapped = np.array(pixels, np.uint8, order="C")
    swapped[..., 0], swapped[..., 2] = pixels[..., 2], pixels[..., 0]
    return swapped


def overlay(parent: NodePath, name: str) -> NodePath:
    """A node for marks that lie in the level: its children keep their own colours, whatever lights the stage."""
    node = parent.attach_new_node(name)
    node.set_shader_off(1)
    node.set_light_off(1)
    node.set_fog_off(1)
    node.set_two_sided(True)
    node.set_depth_write(False)
    node.set_transparency(TransparencyAttrib.M_alpha)
    return node
