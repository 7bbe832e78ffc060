"""Marks that lie in the level but are no part of it."""

from panda3d.core import NodePath, TransparencyAttrib


def overlay(parent: NodePath, name: str) -> NodePath:
    """A node whose children show in their own colours, whatever lights the stage."""
    node = parent.attach_new_node(name)
    node.set_shader_off(1)
    node.set_light_off(1)
    node.set_fog_off(1)
    node.set_two_sided(True)
    node.set_depth_write(False)
    node.set_transparency(TransparencyAttrib.M_alpha)
    return node
