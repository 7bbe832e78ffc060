"""Many instances of one model, in one draw call for each of its meshes."""

from panda3d.core import Geom, GeomVertexArrayData, NodePath

from scene3d.render.engine import set_draw_order
from scene3d.render.geometry import array_format, never_cull, with_instances


class InstanceBuffer:
    def __init__(self, model: NodePath, parent: NodePath, draw_order: int, **more_columns: int) -> None:
        """It is shown under `parent`. `more_columns` are the names and widths of each instance's further attributes."""
        layout = array_format({"instance_position": 3, "instance_rotation": 2, **more_columns}, divisor=1)
        self._instances = GeomVertexArrayData(layout, Geom.UH_dynamic)
        self.node = with_instances(model, self._instances)
        self.parent, self.rows, self._row_bytes = parent, b"", layout.get_stride()
        never_cull(self.node)
        set_draw_order(self.node, "level", draw_order)

    def upload(self, rows: bytes) -> None:
        self._instances.modify_handle().set_data(rows)
        if len(rows) != len(self.rows):
            self.node.set_instance_count(len(rows) // self._row_bytes)
        self.rows = rows
