import scene3d

level = scene3d.generate("prim", width=21, height=15, seed=7)
theme = scene3d.load_theme("dungeon")
scene3d.export(level, theme, "level.glb")
scene3d.export(level, theme, "for_godot.glb", target="godot")
