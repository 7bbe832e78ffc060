"""Generators: one algorithm a file, and the modifiers that work on any of them."""

from scene3d.generators.generating import generate
from scene3d.generators.table import GENERATORS, parse_settings

__all__ = ["GENERATORS", "generate", "parse_settings"]
