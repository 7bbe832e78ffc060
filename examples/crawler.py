"""A dungeon crawler on three floors: find the keys, take the coins and get out alive. F or a click swings your torch.

python examples/crawler.py [THEME or KIT]
"""

import sys

from ursina import Entity, Text, Ursina, Vec3, camera, color, distance, raycast, time

import scene3d

app = Ursina(title="Crawler", development_mode=False, fullscreen=False)
level = scene3d.generate("quest", width=19, height=15, seed=7, storeys=3, locks=2, coins=24)
world = scene3d.World(level, sys.argv[1] if len(sys.argv) > 1 else "dungeon")
player = scene3d.Player(world, health=100)
CELL, EYE = world.theme.cell_size, world.theme.eye_height  # sizes follow these, so that any kit will do
SIGHT, PACE, REACH = 6 * CELL, 0.8 * CELL, 0.2 * CELL + 0.7 * EYE

[torch] = world.spawn("hand_torch", level.storeys[0].start)
torch.parent, torch.scale, torch.rotation = camera, 0.25 * CELL / EYE, (8, 0, -10)
torch.position = Vec3(0.09, -0.115, 0.13) * CELL
scene3d.Light(world, parent=torch, color="#ffb060", reach=4, strength=0.6)

Entity(parent=camera.ui, model="quad", color=color.black66, position=(-0.6, 0.45), scale=(0.31, 0.035))
bar = Entity(parent=camera.ui, model="quad", color="#d8402e", origin_x=-0.5, position=(-0.75, 0.45, -1), scale_y=0.025)
hurt = Entity(parent=camera.ui, model="quad", color=color.clear, scale=4, z=1)
status, banner = Text(position=(-0.75, 0.42), scale=1.2), Text(origin=(0, 0), y=-0.3, scale=2.5)


class Guard:
    """Stands until it sees the player, and then gives chase, also up and down the stairs."""

    def __init__(self, storey, room):
        [self.body] = storey.spawn("bone_guard", room.cells[len(room.cells) // 2], solid=True)
        self.health, self.awake, self.way = 2, False, []
        self.wait = self.wind_up = 0.0  # seconds until it looks for a way again, and until its blow lands

    def update(self, seconds):
        body, gap = self.body, distance(self.body, player)
        self.wait -= seconds
        if 0 < self.wind_up <= time.dt and gap < 1.3 * REACH:
            player.health, hurt.color = player.health - 10, color.Color(0.8, 0, 0, 0.5)
        self.wind_up -= time.dt
        is_busy = body.playing in ("Attack", "Hit") or self.wind_up > 0
        if not is_busy and gap < REACH:
            body.look_at_xz(player)
            body.play("Attack")
            self.wind_up = 0.55
        elif not is_busy:
            if self.wait < 0:
                self.plan(gap)
            self.walk(PACE * seconds)

    def plan(self, gap):
        eye, towards = self.body.position + Vec3(0, EYE, 0), (player.position - self.body.position).normalized()
        self.awake = gap < SIGHT and (self.awake or not raycast(eye, towards, gap, ignore=[self.body]).hit)
        way = world.path(self.body.position, player.position) if self.awake else None
        self.way, self.wait = [] if way is None else [Vec3(*corner) for corner in way[1:]], 0.4

    def walk(self, stride):
        body = self.body
        body.play("Walk" if self.way else "Idle", loop=True, speed=1.3)
        if self.way and distance(body, self.way[0]) <= stride:
            body.position = self.way.pop(0)
        elif self.way:
            body.look_at_xz(self.way[0])
            body.position += (self.way[0] - body.position).normalized() * stride
            storey = world.storeys[world.storey_at(body.position)]
            for door in storey.doors:
                if not door.key and distance(body, storey.cell_to_world(door.cell)) < 0.8 * CELL:
                    door.open()

    def take_blow(self):
        self.health, self.wind_up = self.health - 1, 0.0
        self.body.play("Hit" if self.health else "Die")
        if not self.health:
            self.body.collider = None
            guards.remove(self)
            minimap.unmark(self.body)


def input(key):
    if key in ("f", "left mouse down") and player.enabled and torch.playing != "Swing":
        torch.play("Swing")
        for guard in list(guards):
            offset = guard.body.position - player.position
            if offset.length() < 1.4 * REACH and offset.normalized().dot(player.forward) > 0.5:
                guard.take_blow()


def finish(message):
    banner.text, player.enabled = message, False


def update():
    seconds = min(time.dt, 0.1)
    for guard in guards if player.enabled else []:
        guard.update(seconds)
    if not torch.playing:
        torch.play("Idle", loop=True)
    if player.enabled and player.health <= 0:
        finish("The guards got you")
    bar.scale_x, hurt.alpha = 0.003 * max(player.health, 0.1), max(hurt.alpha - seconds, 0)
    status.text = f"Coins {player.coins}    Keys: {', '.join(sorted(player.keys)) or 'none'}"


def pick_up(thing):
    player.health, banner.text = min(player.health + 5, 100), ""


rooms = [(it, room) for it in world.storeys for room in it.level.rooms if room != it.level.room_at(it.level.start)]
guards = [Guard(storey, room) for storey, room in rooms[::2]]
minimap = scene3d.Minimap(player)
minimap.mark([guard.body for guard in guards], color="red")
player.on_pick_up = pick_up
player.on_locked = lambda door: setattr(banner, "text", f"Locked. Find the {door.key} key")
world.destination.on_enter = lambda: finish(f"Out, with {player.coins} coins!")
app.run()
