from PIL import Image

import scene3d

Image.new("RGB", (64, 32), "firebrick").save("brick.png")
theme = scene3d.load_theme("classic", wall=["brick.png"], cell_size=2)
assert [wall.name for wall in theme.of_role("wall")] == ["brick"]
assert theme.wall_height == 4  # the cell size scales the whole theme
