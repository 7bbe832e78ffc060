import scene3d

level = scene3d.generate("prim", width=31, height=21, seed=7, braid=0.2)
level.save("level.txt")
level = scene3d.load_map("level.txt")
tiny = scene3d.Level([[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 1, 1]], start=(1, 1), goal=(1, 2))

theme = scene3d.load_theme("classic", cell_size=2)  # also wall=[...], floor=[...] and wall_height=
for batch in scene3d.place(level, theme, region=(0, 0, 5, 8)):  # top, left, bottom, right; or the whole level
    print(batch.role, batch.prefab.name, batch.cells.shape, batch.positions.shape, batch.yaw.shape)
scene3d.export(level, theme, "level.glb")

plan = scene3d.snapshot(level, theme, view="top", resolution=(310, 210))  # (210, 310, 3) uint8

eye = scene3d.Camera(level, theme, resolution=(84, 84))  # for many pictures of one level
frames = [eye.picture(position=(-28, 18), heading=heading) for heading in range(0, 360, 30)]

from ursina import Entity, Ursina, color, raycast

app = Ursina()
world = scene3d.World(level, theme, position=(100, 0, 0), rotation_y=30)
player = scene3d.Player(world)

coins = world.spawn(lambda cell: Entity(model="sphere", color=color.gold, scale=0.4, y=1), level.dead_ends)
world.add_trigger(level.dead_ends, on_enter=lambda: print("a dead end"))
world.destination.on_enter = lambda: print("out!")

hit = raycast(player.position + player.up, player.forward)
world.set_tile(world.hit_to_cell(hit), scene3d.Tile.FLOOR)
app.run()
