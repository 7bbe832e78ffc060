"""One try at a level: the clock, the minimap, the hint, and arriving."""

from concurrent.futures import Future
from typing import NamedTuple

from numpy.typing import NDArray
from ursina import camera

from scene3d.game.background import search_in_background
from scene3d.game.hint import Hint
from scene3d.game.hud import cards
from scene3d.game.hud.cards import Coins
from scene3d.game.hud.map_panel import MapPanel
from scene3d.game.hud.screen import Screen
from scene3d.game.menu_settings import Settings
from scene3d.game.modes.mode import Mode
from scene3d.game.player import Player
from scene3d.level import Building, Level
from scene3d.level.things import COIN

KEYS_SHOWN, KEYS_FADE = 8.0, 0.8  # seconds
FAR = 4  # the far plane, as a multiple of the theme's sight

FIRST_KEYS = ("W A S D", "move"), ("M", "map"), ("H", "hint"), ("Tab", "overview"), ("T", "theme"), ("Esc", "pause")
ARRIVAL_KEYS = ("Enter", "next level"), ("Esc", "pause")


class Result(NamedTuple):
    seconds: float
    walked: int
    shortest: int | None = None
    coins: Coins = Coins(0, 0)


class Walk(Mode):
    keys = (
        ("W A S D", "move"),
        ("Arrows", "move and turn"),
        ("Mouse", "look"),
        ("Shift", "run"),
        ("Space", "jump"),
        ("M", "large map"),
        ("H", "hint"),
        ("Tab", "overview"),
    )

    def __init__(self, player: Player, settings: Settings) -> None:
        self.player, self.world, self._settings = player, player.world, settings
        self.seconds = 0.0
        self.result: Result | None = None
        self._route: Future[NDArray | None] | None = None  # from arriving until it is found
        self.minimap, self.hint = MapPanel(player.body), Hint(self.world.stack.root)
        self.hinting = False
        self._counted: tuple[tuple[Level, ...], int] | None = None  # the coins on those storeys
        self.world.destination.on_enter = self._arrive

    def update(self, seconds: float) -> None:
        self.seconds += seconds
        if camera.fov != self._settings.fov:  # it was changed, or another mode had the camera
            camera.fov = self._settings.fov
        if camera.clip_plane_far != (far := FAR * self.world.theme.look.sight * self.world.theme.cell_size):
            camera.clip_plane_far = far
        self.player.advance(seconds)
        if self.result and self._route and self._route.done():
            self.result, self._route = _report(self.result, self._route.result()), None
        if self.hinting:
            self.hint.show(self.player.body)

    def draw(self, screen: Screen) -> None:
        time = cards.clock(self.result.seconds if self.result else self.seconds)
        status = screen.dock("status", (0, 0), cards.status, time, self.world.level.seed)
        if any(level.things.pickups for level in self.world.scene.storeys.levels):
            inventory = screen.card("inventory", cards.inventory, self._coins(), tuple(sorted(self.player.keys)))
            inventory.put(status.node.get_x(), status.node.get_y() + status.size[1] + screen.painter.pixels(8))
        self.minimap.draw(screen, self.hint.way)
        if self.minimap.enlarged:
            return
        if self.result:
            screen.dock("arrival", (0.5, 0.2), cards.arrival, *self.result, ARRIVAL_KEYS)
        elif door := self.player.body.interactor.locked_door:
            screen.dock("locked", (0.5, 0.72), cards.locked, door.key)
        elif self.hinting and not self.hint.way:
            words = "Looking for the way" if self.hint.searching else "No way leads from here to the goal"
            screen.dock("hint", (0.5, 1), cards.note, words)
        elif (left := KEYS_SHOWN - self.seconds) > 0:
            bar = screen.dock("first keys", (0.5, 1), cards.key_bar, FIRST_KEYS)
            bar.node.set_alpha_scale(min(1, left / KEYS_FADE))

    def press(self, key: str) -> None:
        if key == "m":
            self.minimap.enlarged = not self.minimap.enlarged
        elif key == "space":
            self.player.input(key)
        elif key == "h":
            self.hinting = not self.hinting
            self.hint.hide()

    def leave(self) -> None:
        self.hint.node.remove_node()

    def change_level(self, level: Level | Building) -> None:
        """Swaps in another version of the same map. The player keeps their place and their time."""
        self.world.scene.storeys.edit(level, self.world.theme, None)
        self.world.scene.triggers.reset(self.player)
        self.result = self.result if self.world.scene.has_arrived else None

    def _coins(self) -> Coins:
        levels = self.world.scene.storeys.levels
        if self._counted is None or self._counted[0] is not levels:
            coins = (level.things.pickups.where(lambda spec: spec.name == COIN) for level in levels)
            self._counted = levels, sum(map(len, coins))
        return Coins(self.player.coins, max(self._counted[1], self.player.coins))

    def _arrive(self) -> None:
        if not self.result:
            level = self.world.level
            self.result = Result(self.seconds, self.player.body.walked, coins=self._coins())
            self._route = search_in_background(level, lambda: level.solution)


def _report(result: Result, route: NDArray | None) -> Result:
    """Prints the result, and gives it back with the shortest way."""
    words = f"Arrived in {cards.clock(result.seconds)}, after {result.walked} cells"
    if result.coins.total:
        words += ", with {} of {} coins".format(*result.coins)
    if route is not None:
        result = result._replace(shortest=len(route) - 1)
        words += f"; the shortest way is {result.shortest}"
    print(words, flush=True)
    return result
