"""What a program can do with the keys and coins that a Player carries."""

from collections.abc import Callable, Iterable
from typing import Any

from scene3d.arguments import check_callback, check_name, shown
from scene3d.errors import Scene3DError
from scene3d.game.world import World
from scene3d.level import Thing
from scene3d.scene.body import Body
from scene3d.scene.doors import Door


class InventoryMethods:
    """The part of a Player that is about keys, coins and locks."""

    body: Body
    world: World

    @property
    def keys(self) -> set[str]:
        """The names of the keys that it carries. A program may add and remove some."""
        return self.body.interactor.keys

    @keys.setter
    def keys(self, names: Iterable[str]) -> None:
        if isinstance(names, str) or not isinstance(names, Iterable):
            raise Scene3DError(f'keys must be a set of names, such as {{"gold"}}; got {shown(names)}')
        self.body.interactor.keys = {check_name(name, "a key") for name in names}

    @property
    def coins(self) -> int:
        return self.body.interactor.coins

    @coins.setter
    def coins(self, count: int) -> None:
        self.body.interactor.coins = count

    @property
    def on_pick_up(self) -> Callable[[Thing], object] | None:
        """Called with each key or coin that it walks into."""
        return self.body.interactor.on_pick_up

    @on_pick_up.setter
    def on_pick_up(self, callback: Any) -> None:
        self.body.interactor.on_pick_up = check_callback(callback, "on_pick_up")

    @property
    def on_locked(self) -> Callable[[Door], object] | None:
        """Called with each door that it comes up to without the key."""
        return self._on_locked

    @on_locked.setter
    def on_locked(self, callback: Any) -> None:
        self._on_locked = check_callback(callback, "on_locked")

    def _at_locked_door(self, door: Door) -> None:
        self.world.sounds.play("locked")
        if self._on_locked:
            self._on_locked(door)
