"""The pieces that one room is furnished with: one sort of chair, banners of one colour."""

from collections import Counter
from math import inf

from scene3d.placement.furnishing.rng import Rng
from scene3d.themes.furniture.inventory import Inventory
from scene3d.themes.furniture.item import Item
from scene3d.themes.furniture.rules import Arrangement, Choice

LONGEST_PIECE = 0.9  # of the room's shorter side
ONE_CELL = 1.001  # with a margin for rounding: any room may have a piece so long
SHORTER = 0.9  # of a piece that did not fit, for the next one that is tried

Request = tuple[Choice, int, float, Choice]  # with its variety, its span and what it has to bear


class Palette:
    def __init__(self, inventory: Inventory, rng: Rng, narrowest: float, broadest: float) -> None:
        """In cells: the room's shorter side, and the most that a piece may measure on its own shorter side."""
        self._inventory, self._rng = inventory, rng
        self._narrowest, self._broadest = narrowest, broadest
        self._rivals = {word: words for words in inventory.rules.rivals for word in words}
        self._ruled_out: set[str] = set()
        self.set_down: Counter[Item] = Counter()  # how often each small thing stands on a top
        self._drawn: dict[Request, list[Item]] = {}
        self._decks: dict[Request, list[Item]] = {}  # those of the drawn that are next in turn
        self._too_long: dict[Request, float] = {}

    def main_of(self, arrangement: Arrangement) -> Item | None:
        return self.pick(arrangement.main, arrangement.variety, arrangement.span, arrangement.upon)

    def pick(self, choice: Choice, variety: int = 1, span: float = inf, upon: Choice = ()) -> Item | None:
        """One of the few that the room has for this choice, each in turn. None if the theme has none that fits."""
        if not choice:
            return None
        request = choice, variety, span, upon
        drawn = self._drawn.setdefault(request, [])
        if len(drawn) >= variety:
            if not self._decks.get(request):
                self._decks[request] = self._rng.shuffled(list(dict.fromkeys(drawn)))
            return self._decks[request].pop()
        longest = min(max(LONGEST_PIECE * self._narrowest, ONE_CELL), span * self._narrowest)
        pool = [item for item in self._inventory.pool(choice) if item.length <= longest]
        pool = [item for item in pool if item.breadth <= self._broadest or item.is_rug]
        pool = [item for item in pool if not upon or self._borne_by(item, upon)]
        if not pool:
            return None
        pool = [item for item in pool if item.length < self._too_long.get(request, inf)] or pool
        matching = [item for item in pool if self._matches(item)] or pool
        fewest = min(map(drawn.count, matching))
        item = self._rng.choice([item for item in matching if drawn.count(item) == fewest])
        drawn.append(item)
        if not item.traits.mixes_colors:
            self._rule_out_rivals_of(item)
        return item

    def _rule_out_rivals_of(self, item: Item) -> None:
        """A room that has a red banner gets no blue one."""
        for word in item.piece.words:
            if word in self._rivals and word not in self._ruled_out:
                self._ruled_out.update(other for other in self._rivals[word] if other != word)

    def pick_upon(self, main: Item, choice: Choice) -> Item:
        """For a main piece that was picked to bear one of these."""
        return self._rng.choice(self._borne_by(main, choice))

    def _borne_by(self, main: Item, choice: Choice) -> list[Item]:
        return [item for item in self._inventory.pool(choice) if not item.hangs and main.bears(item)]

    def _matches(self, item: Item) -> bool:
        return item.traits.mixes_colors or self._ruled_out.isdisjoint(item.piece.words)

    def forget(self, arrangement: Arrangement) -> None:
        """The main pieces that were drawn for it did not fit. Let others be drawn, shorter ones if there are any."""
        request = arrangement.main, arrangement.variety, arrangement.span, arrangement.upon
        if drawn := self._drawn.pop(request, None):
            self._too_long[request] = SHORTER * min(item.length for item in drawn)
        self._decks.pop(request, None)
