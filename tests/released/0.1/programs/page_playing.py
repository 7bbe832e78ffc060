import scene3d

level = scene3d.generate("prim", width=7, height=7, seed=1)
scene3d.animate(level, scene3d.load_theme("classic"), "maze.webp", "carve", resolution=(160, 90), head="orange")
