"""The built-in themes' models and textures, as code."""
