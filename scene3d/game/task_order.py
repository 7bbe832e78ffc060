"""The sort values of our Panda3D tasks: the order in which they run in each frame. ursina updates its Entities at 0."""

PLAYER = 44  # it aims the camera, which the World culls for
WORLD = 45
MINIMAP = 46
DRAWING = 50  # Panda3D's own task; at the same sort, a higher priority comes first
