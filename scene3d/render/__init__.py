"""Batches -> pixels. Plain Panda3D, so that a window and a picture with no display share all of it."""
