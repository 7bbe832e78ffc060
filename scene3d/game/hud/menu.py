"""A menu of buttons, sliders and switches, for the mouse, the keys and a gamepad."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ursina import held_keys

from scene3d.game.gamepad import Arrows
from scene3d.game.hud import menu_cards
from scene3d.game.hud.cards import Keys
from scene3d.game.hud.screen import CENTRE, Pair, Screen

UP_AND_DOWN = {"up arrow": -1, "w": -1, "down arrow": 1, "s": 1}
LESS_AND_MORE = {"left arrow": -1, "a": -1, "right arrow": 1, "d": 1, "scroll down": -1, "scroll up": 1}


@dataclass
class Button:
    label: str
    key: str  # the shortcut that it shows
    action: Callable[[], object]

    def card(self, is_chosen: bool) -> tuple[Any, ...]:
        return menu_cards.button, is_chosen, self.label, self.key


@dataclass
class Setting:
    """A row that changes the attribute `name` of `owner`."""

    label: str
    owner: object
    name: str

    @property
    def value(self) -> float:
        return getattr(self.owner, self.name)

    @value.setter
    def value(self, value: float) -> None:
        if value != self.value:
            setattr(self.owner, self.name, value)


class Switch(Setting):
    def card(self, is_chosen: bool) -> tuple[Any, ...]:
        return menu_cards.switch, is_chosen, self.label, self.value

    def action(self) -> None:
        self.value = not self.value

    def nudge(self, steps: int) -> None:
        self.value = steps > 0


@dataclass
class Slider(Setting):
    low: float
    high: float
    step: float
    pattern: str  # how the value is written

    def card(self, is_chosen: bool) -> tuple[Any, ...]:
        fraction = min(max((self.value - self.low) / (self.high - self.low), 0), 1)  # an option may lie beyond its ends
        return menu_cards.slider, is_chosen, self.label, fraction, self.pattern.format(self.value)

    def nudge(self, steps: int) -> None:
        self._set_near(self.value + steps * self.step)

    def slide_to(self, fraction: float) -> None:
        self._set_near(self.low + fraction * (self.high - self.low))

    def _set_near(self, value: float) -> None:
        self.value = round(min(max(round(value / self.step) * self.step, self.low), self.high), 6)


Row = Button | Switch | Slider


class Menu:
    """One row is the chosen one. The mouse chooses only when it moves, so that it does not fight the keys."""

    def __init__(self, screen: Screen, rows: Sequence[Row], close: Callable[[], object]) -> None:
        self.rows, self.chosen = rows, rows[0]
        self._screen, self._close = screen, close
        self._arrows, self._pointer = Arrows(), screen.pointer()
        self._is_dragging = False

    def update(self, seconds: float) -> None:
        if key := self._arrows.pressed(seconds):
            self.press(key)
        before, self._pointer = self._pointer, self._screen.pointer()
        if self._pointer and self._pointer != before:
            if self._is_dragging and isinstance(self.chosen, Slider):
                self.chosen.slide_to(self._fraction_at(self._pointer))
            else:
                self.chosen = self._row_at(self._pointer) or self.chosen
        self._is_dragging &= bool(held_keys["left mouse"])

    def press(self, key: str) -> None:
        repeating = key.removesuffix(" hold")
        if steps := UP_AND_DOWN.get(repeating):
            self.chosen = self.rows[(self.rows.index(self.chosen) + steps) % len(self.rows)]
        elif (steps := LESS_AND_MORE.get(repeating)) and not isinstance(self.chosen, Button):
            self.chosen.nudge(steps)
        elif key in ("enter", "space") and not isinstance(self.chosen, Slider):
            self.chosen.action()
        elif key == "left mouse down" and (pointer := self._screen.pointer()):
            self._click(pointer)

    def draw(self, keys: Keys, command: str) -> None:
        screen, pixels = self._screen, self._screen.painter.pixels
        screen.card("shade", menu_cards.shade).quad.set_scale(screen.width, screen.height, 1)
        left, top = screen.dock("pause", CENTRE, menu_cards.panel, len(self.rows), keys, command).corner
        pad_left, pad_top = menu_cards.PAD
        for number, row in enumerate(self.rows):
            down = pad_top + menu_cards.TITLE_HEIGHT + number * (menu_cards.ROW_HEIGHT + menu_cards.ROW_GAP)
            screen.card(row.label, *row.card(row is self.chosen)).put(left + pixels(pad_left), top + pixels(down))

    def _click(self, pointer: Pair) -> None:
        row = self._row_at(pointer)
        self.chosen = row or self.chosen
        if isinstance(row, Slider):
            fraction, reach = self._fraction_at(pointer), menu_cards.KNOB / menu_cards.TRACK_WIDTH
            self._is_dragging = -reach < fraction < 1 + reach
            if self._is_dragging:
                row.slide_to(fraction)
        elif row:
            row.action()
        elif not self._screen.is_at("pause", pointer):
            self._close()

    def _row_at(self, pointer: Pair) -> Row | None:
        return next((row for row in self.rows if self._screen.is_at(row.label, pointer)), None)

    def _fraction_at(self, pointer: Pair) -> float:
        """How far along the chosen slider's track that is."""
        left, _ = self._screen.shown[self.chosen.label].corner
        return ((pointer[0] - left) / self._screen.painter.scale - menu_cards.TRACK_LEFT) / menu_cards.TRACK_WIDTH
