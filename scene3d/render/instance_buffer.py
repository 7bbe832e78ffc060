"""Many instances of one model, in one draw call for each of its meshes."""

import numpy as np
from numpy.typing import NDArray
from panda3d.core import Geom, GeomVertexArrayData, NodePath

from scene3d.render.engine import set_draw_order
from scene3d.render.geometry import array_format, never_cull, with_instances


class InstanceBuffer:
    def __init__(self, model: NodePath, draw_order: int, **more_columns: int) -> None:
        """`more_columns` are the names and widths of further attributes that each instance has."""
        layout = array_format({"instance_position": 3, "instance_rotation": 2, **more_columns}, divisor=1)
        self._instances = GeomVertexArrayData(layout, Geom.UH_dynamic)
        self.node = with_instances(model, self._instances)
        self._count, self._rows = 0, b""
        never_cull(self.node)
        set_draw_order(self.node, "level", draw_order)

    def upload(self, rows: NDArray[np.float32]) -> None:
        if (as_bytes := rows.tobytes()) == self._rows:  # most stay as they are from frame to frame
            return
        self._rows = as_bytes
        self._instances.modify_handle().copy_data_from(rows)
        if len(rows) != self._count:
            self._count = len(rows)
            self.node.set_instance_count(self._count)
