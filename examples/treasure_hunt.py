"""A small, complete game: collect coins, find the key, open the door and get out. A ghost is after you."""

from ursina import Entity, Text, Ursina, color, destroy, distance_xz, time

import scene3d

GHOST_SPEED = 2.2  # world units a second

app = Ursina(title="Treasure hunt")
level = scene3d.generate("prim", width=15, height=15, seed=5)
world = scene3d.World(level, scene3d.load_theme("dungeon"))
player = scene3d.Player(world)
status = Text(position=(-0.85, 0.47), scale=1.3)
banner = Text(origin=(0, 0), scale=3)
bag = {"coins": 0, "key": 0}

# The door is a wall on the last step of the route. Everything else goes where one can walk while it is shut.
door, doorstep = tuple(level.route[-2]), tuple(level.route[-3])
world.set_tile(door, scene3d.Tile.WALL)
steps = world.level.distances(level.start)
hideouts = sorted((tuple(cell) for cell in world.level.dead_ends if steps[tuple(cell)] > 0), key=steps.__getitem__)
key_cell = [cell for cell in hideouts if cell != doorstep][-1]
coin_cells = [cell for cell in world.level.random_cells(20) if steps[tuple(cell)] > 0]


def coin(cell):
    return Entity(model="sphere", color=color.gold, scale=(0.5, 0.5, 0.1), y=1)


def key(cell):
    return Entity(model="diamond", color=color.cyan, scale=0.7, y=1.2)


def ghost_body(cell):
    return Entity(model="sphere", color=color.white66, scale=(1.1, 1.7, 1.1), y=1.4)


def collectable(entity, kind):
    def take():
        world.triggers.remove(trigger)
        treasures.remove(entity)
        destroy(entity)
        bag[kind] += 1

    treasures.append(entity)
    trigger = world.add_trigger(entity.cell, target=player, on_enter=take)


def try_door():
    if bag["key"]:
        world.set_tile(door, scene3d.Tile.FLOOR)
    else:
        banner.text = "The wall has a keyhole"


def leave_door():
    banner.text = ""


def finish(message):
    banner.text = message
    player.enabled = ghost.enabled = False
    print(message)


def update():
    status.text = f"Coins {bag['coins']} of {len(coin_cells)}" + ("    Key" if bag["key"] else "")
    for treasure in treasures:
        treasure.rotation_y += 120 * time.dt
    if ghost.enabled:
        way = world.level.path(world.world_to_cell(ghost.position), world.world_to_cell(player.position))
        aim = (world.cell_to_world(way[1]) if len(way) > 1 else player.position) - ghost.position
        aim.y = 0
        ghost.position += aim.normalized() * GHOST_SPEED * min(time.dt, 0.1)
        if distance_xz(ghost, player) < 0.8:
            finish("The ghost got you")


treasures = []
for entity in world.spawn(coin, coin_cells):
    collectable(entity, "coins")
collectable(world.spawn(key, key_cell)[0], "key")
[ghost] = world.spawn(ghost_body, hideouts[len(hideouts) // 2])
world.add_trigger(doorstep, target=player, on_enter=try_door, on_exit=leave_door)
world.destination.on_enter = lambda: finish(f"Out, with {bag['coins']} coins!")
app.run()
