"""The pieces that one room is furnished with: one sort of chair, banners of one colour."""

from collections import Counter

from scene3d.placement.furnishing.rng import Rng
from scene3d.themes.furniture.inventory import Inventory
from scene3d.themes.furniture.item import Item
from scene3d.themes.furniture.rules import Choice

MIXED = "stall", "plant", "vehicle", "tableware", "container", "building"  # these look best in several colours


class Palette:
    def __init__(self, inventory: Inventory, rng: Rng, longest: float, broadest: float) -> None:
        """In cells: the most that a piece may measure on the ground, on its long side and on its short one."""
        self._inventory, self._rng = inventory, rng
        self._longest, self._broadest = longest, broadest
        self._rivals = {word: words for words in inventory.rules.rivals for word in words}
        self._ruled_out: set[str] = set()
        self.set_down: Counter[Item] = Counter()  # how often each small thing stands on a top
        self._drawn: dict[tuple[Choice, int], list[Item]] = {}
        self._decks: dict[tuple[Choice, int], list[Item]] = {}  # those of the drawn that are next in turn

    def pick(self, choice: Choice, variety: int = 1) -> Item | None:
        """One of the few that the room has for this choice, each in turn. None if the theme has none."""
        if not choice:
            return None
        drawn = self._drawn.setdefault((choice, variety), [])
        if len(drawn) >= variety:
            if not self._decks.get((choice, variety)):
                self._decks[choice, variety] = self._rng.shuffled(list(dict.fromkeys(drawn)))
            return self._decks[choice, variety].pop()
        pool = self._inventory.pool(choice)
        pool = tuple(item for item in pool if item.length <= self._longest and item.breadth <= self._broadest)
        if not pool:
            return None
        matching = [item for item in pool if self._matches(item)] or list(pool)
        unused = [item for item in matching if item not in drawn]
        item = self._rng.choice(unused or matching)
        drawn.append(item)
        for word in () if item.kind in MIXED else item.piece.words:
            if word in self._rivals and word not in self._ruled_out:
                self._ruled_out.update(other for other in self._rivals[word] if other != word)
        return item

    def _matches(self, item: Item) -> bool:
        return item.kind in MIXED or self._ruled_out.isdisjoint(item.piece.words)

    def forget(self, choice: Choice, variety: int) -> None:
        """Let other pieces be drawn for this choice, as the first ones did not fit."""
        self._drawn.pop((choice, variety), None)
        self._decks.pop((choice, variety), None)
