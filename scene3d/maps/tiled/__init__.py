"""Tiled's maps, in and out."""
