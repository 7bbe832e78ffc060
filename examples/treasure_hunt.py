"""A small, complete game: collect coins, find the key, open the door and get out. A ghost is after you."""

from ursina import Entity, Text, Ursina, color, distance_xz, time

import scene3d

GHOST_SPEED = 2.2  # world units a second

app = Ursina(title="Treasure hunt", development_mode=False, fullscreen=False)
# Braiding makes loops, by which to get round the ghost.
maze = scene3d.generate("prim", width=15, height=15, seed=23, braid=0.6, start=(13, 1), goal=(1, 13))
# The door shuts off the goal. The key and the ghost get the farthest dead ends.
doorway = tuple(maze.route[-2])
steps = maze.with_tile(doorway, scene3d.Tile.WALL).distances(maze.start)
hideouts = sorted(map(tuple, maze.dead_ends), key=lambda cell: steps[cell])
coins = [scene3d.Thing("coin", cell) for cell in maze.random_cells(12, seed=2)]
lock = [scene3d.Thing("door", doorway, key="gold"), scene3d.Thing("key", hideouts[-1], key="gold")]
world = scene3d.World(maze.with_things(coins + lock), "dungeon")
player = scene3d.Player(world)
status = Text(position=(-0.85, 0.47), scale=1.3)
banner = Text(origin=(0, 0), y=-0.3, scale=3)


def make_ghost(cell):
    ghost = Entity(model="sphere", color=color.white66, scale=(1.1, 1.7, 1.1), y=1.4)
    for x in -0.15, 0.15:
        Entity(parent=ghost, model="sphere", color=color.black, position=(x, 0.18, 0.42), scale=0.14)
    return ghost


def finish(message):
    banner.text = message
    player.enabled = ghost.enabled = False


def update():
    status.text = f"Coins {player.coins} of {len(coins)}" + "    Key" * len(player.keys)
    if ghost.enabled:
        way = world.level.path(world.world_to_cell(ghost.position), world.world_to_cell(player.position))
        ghost.look_at_xz(world.cell_to_world(way[1]) if len(way) > 1 else player.position)
        ghost.position += ghost.forward.normalized() * GHOST_SPEED * min(time.dt, 0.1)
        if distance_xz(ghost, player) < 0.8:
            finish("The ghost got you")


[ghost] = world.spawn(make_ghost, hideouts[-2])
player.on_locked = lambda door: setattr(banner, "text", f"Locked. Find the {door.key} key")
player.on_pick_up = lambda thing: setattr(banner, "text", "")
world.destination.on_enter = lambda: finish(f"Out, with {player.coins} coins!")
app.run()
