"""Light, shadow and occlusion, worked out from the grid into a few small textures around the camera."""
