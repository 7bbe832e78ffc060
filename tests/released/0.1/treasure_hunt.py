"""A small, complete game: collect coins, find the key, open the door and get out. A ghost is after you."""

from ursina import Entity, Text, Ursina, color, distance_xz, time

import scene3d

GHOST_SPEED = 2.2  # world units a second
GOLD, OAK, IRON = color.hex("#ffb428"), color.hex("#644a34"), color.hex("#2c3038")

app = Ursina(title="Treasure hunt", development_mode=False, fullscreen=False)
# Braiding makes loops, by which to get round the ghost.
level = scene3d.generate("prim", width=15, height=15, seed=23, braid=0.6, start=(13, 1), goal=(1, 13))
world = scene3d.World(level, "dungeon")
player = scene3d.Player(world)
status = Text(position=(-0.85, 0.47), scale=1.3)
banner = Text(origin=(0, 0), y=-0.3, scale=3)
bag = {"coins": 0, "keys": 0}


def make_coin(cell):
    return Entity(model="sphere", color=GOLD, scale=(0.55, 0.55, 0.14), y=1.1)


def make_key(cell):
    key = Entity(model="sphere", color=GOLD, scale=(0.45, 0.45, 0.12), y=1.8)
    for x, y, size in (0, -1.3, (0.2, 1.8)), (0.3, -2.1, (0.5, 0.2)), (0.3, -1.7, (0.5, 0.2)):
        Entity(parent=key, model="cube", color=GOLD, x=x, y=y, scale=size)
    return key


def make_door(cell):
    door = Entity()
    for plank in range(-2, 3):
        Entity(parent=door, model="cube", color=OAK.tint(plank % 2 / 30), x=plank * 0.33, scale=(0.31, 2.6, 0.3))
    for y in -0.7, 0.9:
        Entity(parent=door, model="cube", color=IRON, y=y, scale=(1.7, 0.14, 0.36))
    Entity(parent=door, model="sphere", color=GOLD, position=(0.55, 0.15, 0.15), scale=0.22)
    return door


def make_ghost(cell):
    ghost = Entity(model="sphere", color=color.white66, scale=(1.1, 1.7, 1.1), y=1.4)
    for x in -0.15, 0.15:
        Entity(parent=ghost, model="sphere", color=color.black, position=(x, 0.18, 0.42), scale=0.14)
    return ghost


def lay_treasure(make, cell, kind):
    def take():
        world.triggers.remove(trigger)
        treasure.enabled = False
        bag[kind] += 1

    [treasure] = world.spawn(make, cell)
    trigger = world.add_trigger(cell, target=player, on_enter=take)
    return treasure


def try_door():
    if not bag["keys"]:
        banner.text = "Locked. Find the key"
    elif door.enabled:
        world.set_tile(door.cell, scene3d.Tile.FLOOR)
        door.enabled = False


def finish(message):
    banner.text = message
    player.enabled = ghost.enabled = False


def update():
    status.text = f"Coins {bag['coins']} of {len(coins)}" + "    Key" * bag["keys"]
    for treasure in key, *coins:
        treasure.rotation_y += 120 * time.dt
    if ghost.enabled:
        way = world.level.path(world.world_to_cell(ghost.position), world.world_to_cell(player.position))
        ghost.look_at_xz(world.cell_to_world(way[1]) if len(way) > 1 else player.position)
        ghost.position += ghost.forward.normalized() * GHOST_SPEED * min(time.dt, 0.1)
        if distance_xz(ghost, player) < 0.8:
            finish("The ghost got you")


# The door hangs on a wall that shuts off the goal. The key and the ghost get the farthest dead ends.
doorstep, doorway = level.route[-3:-1]
world.set_tile(doorway, scene3d.Tile.WALL)
[door] = world.spawn(make_door, doorway)
door.look_at_xz(world.cell_to_world(doorstep))
door.position += door.forward * world.theme.cell_size / 2
steps = world.level.distances(level.start)
hideouts = sorted(map(tuple, level.dead_ends), key=lambda cell: steps[cell])
key = lay_treasure(make_key, hideouts[-1], "keys")
coins = [lay_treasure(make_coin, cell, "coins") for cell in world.level.random_cells(12, seed=2)]
[ghost] = world.spawn(make_ghost, hideouts[-2])
world.add_trigger(doorstep, target=player, on_enter=try_door, on_exit=lambda: setattr(banner, "text", ""))
world.destination.on_enter = lambda: finish(f"Out, with {bag['coins']} coins!")
app.run()
