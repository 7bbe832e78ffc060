"""Level + Theme -> batches of positions, and the boxes that block a player. Plain NumPy."""

from scene3d.placement.batch import Batch
from scene3d.placement.footprint import blocking_boxes, floor_boxes, wall_boxes
from scene3d.placement.heading import start_heading
from scene3d.placement.layout import Layout
from scene3d.placement.whole import place

__all__ = ["Batch", "Layout", "blocking_boxes", "floor_boxes", "place", "start_heading", "wall_boxes"]
