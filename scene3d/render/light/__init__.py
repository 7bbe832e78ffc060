"""Light, shadow and occlusion, worked out from the grid into two small textures around the camera."""
