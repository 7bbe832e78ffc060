"""Pictures laid over the window, pixel for pixel."""

from collections.abc import Callable, Mapping
from string import ascii_uppercase
from typing import Any

from panda3d.core import Camera, CardMaker, NodePath, OrthographicLens, SamplerState, Texture, TransparencyAttrib
from PIL.Image import Image

from scene3d.game.hud.painter import Painter

Pair = tuple[float, float]

FULL_SIZE = 1120, 720  # the smallest window in which a point is a pixel
SMALLEST_SCALE = 0.4
MARGIN = 20  # points from the window's edge
CENTRE = 0.5, 0.5
UNDER_URSINA, OVER_URSINA = 15, 30  # draw orders; ursina's own interface has 20


class Sprite:
    """One picture, hidden in each frame in which it is not put somewhere."""

    def __init__(self, parent: NodePath, name: str) -> None:
        card = CardMaker(name)
        card.set_frame(0, 1, 0, 1)
        self.node = parent.attach_new_node(name)
        self.quad = self.node.attach_new_node(card.generate())
        self.texture = Texture(name)
        self.texture.wrap_u = self.texture.wrap_v = SamplerState.WM_clamp
        self.quad.set_texture(self.texture)
        self.size = 0, 0
        self.content: tuple[Any, ...] = ()  # what the picture was painted from
        self._place: tuple[Any, ...] = ()

    @property
    def corner(self) -> Pair:
        """Its top left corner, in pixels."""
        x, y, _ = self.node.get_pos() + self.quad.get_pos()
        return x, y

    def load(self, image: Image, smooth: bool = False) -> None:
        self.size = image.size
        self.texture.setup_2d_texture(*image.size, Texture.T_unsigned_byte, Texture.F_rgba8)
        self.texture.minfilter = self.texture.magfilter = SamplerState.FT_linear if smooth else SamplerState.FT_nearest
        self.texture.set_ram_image(image.tobytes("raw", "BGRA"))
        self.quad.set_scale(*image.size, 1)

    def put(self, x: float, y: float, pivot: Pair = (0.0, 0.0)) -> None:
        """With the point `pivot` of the picture, from 0 to 1, at so many pixels from the top left."""
        if self._place != (place := (round(x), round(y), pivot, self.size)):
            self._place = place
            self.node.set_pos(round(x), round(y), 0)
            self.quad.set_pos(-round(self.size[0] * pivot[0]), -round(self.size[1] * pivot[1]), 0)


class Screen:
    """Between `begin` and `end`, say what is to be seen in this frame. A card is painted only when it changes."""

    def __init__(self, window: Any, draw_order: int = OVER_URSINA) -> None:
        self.root = NodePath("hud")
        self.root.set_scale(1, -1, 1)  # y runs down, as in the pictures
        self.root.set_depth_test(False)
        self.root.set_depth_write(False)
        self.root.set_two_sided(True)
        self.root.set_transparency(TransparencyAttrib.M_alpha)
        self.width = self.height = 0
        self._key_labels = _key_labels(window)
        self.pad_labels: Mapping[str, str] = {}  # while a gamepad is in use
        self.painter = Painter(1.0, self._key_labels, self.pad_labels)
        self.shown: dict[str, Sprite] = {}
        self._sprites: dict[str, Sprite] = {}
        self._order: list[str] = []
        self._window, self._lens = window, OrthographicLens()
        self._lens.set_near_far(-1, 1)
        self._scene = NodePath("screen")
        self.root.reparent_to(self._scene)
        self._region = window.make_display_region()
        self._region.set_sort(draw_order)
        self._region.set_camera(self._scene.attach_new_node(Camera("hud", self._lens)))

    def begin(self) -> None:
        self.shown = {}
        width, height = max(1, self._window.get_x_size()), max(1, self._window.get_y_size())
        if (width, height) != (self.width, self.height):
            self.width, self.height = width, height
            self._lens.set_film_size(width, height)
            self._lens.set_film_offset(width / 2, -height / 2)
        scale = max(min(width / FULL_SIZE[0], height / FULL_SIZE[1]), SMALLEST_SCALE)
        if (scale, self.pad_labels) != (self.painter.scale, self.painter.pad_labels):
            self.painter = Painter(scale, self._key_labels, self.pad_labels)

    def sprite(self, name: str) -> Sprite:
        """Later ones of a frame lie on top."""
        if name not in self._sprites:
            self._sprites[name] = Sprite(self.root, name)
        self.shown[name] = self._sprites[name]
        return self.shown[name]

    def card(self, name: str, draw: Callable[..., Image], *arguments: Any, smooth: bool = False) -> Sprite:
        sprite = self.sprite(name)
        if sprite.content != (content := (draw, self.painter, *arguments)):
            sprite.content = content
            sprite.load(draw(self.painter, *arguments), smooth)
        return sprite

    def dock(self, name: str, anchor: Pair, draw: Callable[..., Image], *arguments: Any) -> Sprite:
        """A card at a place in the window: (0, 0) is the top left corner, and (0.5, 1) the middle of the bottom."""
        sprite, margin = self.card(name, draw, *arguments), self.painter.pixels(MARGIN)
        x, y = (self.width - 2 * margin) * anchor[0], (self.height - 2 * margin) * anchor[1]
        sprite.put(margin + x, margin + y, anchor)
        return sprite

    def pointer(self) -> Pair | None:
        """The mouse, in pixels from the top left; None when it is outside the window."""
        if not hasattr(self._window, "get_pointer"):  # offscreen
            return None
        pointer = self._window.get_pointer(0)
        return (pointer.x, pointer.y) if pointer.in_window else None

    def is_at(self, name: str, pixel: Pair) -> bool:
        """Whether a card of that name was shown there in the last frame."""
        if name not in self.shown:
            return False
        (left, top), (width, height) = self.shown[name].corner, self.shown[name].size
        return left <= pixel[0] < left + width and top <= pixel[1] < top + height

    def end(self) -> None:
        if list(self.shown) == self._order:
            return
        self._order = list(self.shown)
        for sprite in self._sprites.values():
            sprite.node.hide()
        for draw_order, sprite in enumerate(self.shown.values()):
            sprite.node.show()
            sprite.node.set_bin("fixed", draw_order)

    def close(self) -> None:
        self._window.remove_display_region(self._region)


def _key_labels(window: Any) -> dict[str, str]:
    """Keys go by position, so this gives what the keyboard in use has printed at each letter's place."""
    if not hasattr(window, "get_keyboard_map"):  # offscreen
        return {}
    layout = window.get_keyboard_map()
    return {
        letter: (layout.get_mapped_button_label(letter.lower()) or str(button)).upper()
        for letter in ascii_uppercase
        if (button := layout.get_mapped_button(letter.lower()))
    }
