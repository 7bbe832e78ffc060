"""ursina draws every model twice, in case it is see-through.

One that surely is not is drawn once, and before the level, whose pixels behind it then need no light.
"""

from functools import cache

from panda3d.core import CullBinAttrib, CullBinManager, TransparencyAttrib
from ursina import Entity

from scene3d.game.figure import Figure

BIN, BEFORE_THE_LEVEL = "scene3d opaque", 18
RGB = 3  # channels


def choose_bin(entity: Entity) -> None:
    """Puts an opaque Entity in the early bin. Call it after each change. A bin that the program chose is left alone."""
    model = entity.model
    if not model or model.get_bin_name() not in ("", BIN):
        return
    if (is_opaque := _is_opaque(entity)) and model.get_transparency() == TransparencyAttrib.M_dual:
        _add_bin()
        model.set_bin(BIN, 0)
        model.set_transparency(TransparencyAttrib.M_none)
    elif not is_opaque and model.has_bin():
        model.clear_bin()
        model.set_transparency(TransparencyAttrib.M_dual)


def _is_opaque(entity: Entity) -> bool:
    model = entity.model
    if entity.shader or model.get_color_scale()[3] < 1 or (model.has_color() and model.get_color()[3] < 1):
        return False
    if model.get_parent().get_net_state().has_attrib(CullBinAttrib):  # as `always_on_top` gives it
        return False
    if isinstance(entity, Figure):  # its see-through meshes have a bin of their own
        return True
    has_alpha = any(texture.num_components != RGB for texture in model.find_all_textures())
    return not (has_alpha or model.has_vertex_column("color") or model.find_all_materials())


@cache
def _add_bin() -> None:
    CullBinManager.get_global_ptr().add_bin(BIN, CullBinManager.BT_front_to_back, BEFORE_THE_LEVEL)
