"""The draws of one room. They depend on the seed and the room alone."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from random import Random
from typing import TypeVar

Drawn = TypeVar("Drawn")


class Chance:
    """Python promises the same stream on every platform for `random` alone, so all else is made from that."""

    def __init__(self, *key: object) -> None:
        digest = blake2b(" ".join(map(str, key)).encode(), digest_size=8).digest()
        self.share = Random(int.from_bytes(digest, "little")).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.share()

    def whole(self, low: int, high: int) -> int:
        """Both ends can come up."""
        return low + int((high - low + 1) * self.share())

    def rounded(self, amount: float) -> int:
        return int(amount + self.share())

    def one_of(self, choices: Sequence[Drawn]) -> Drawn:
        return choices[int(len(choices) * self.share())]

    def by_weight(self, weights: Mapping[Drawn, float]) -> Drawn:
        left = self.share() * sum(weights.values())
        for choice, weight in weights.items():
            if (left := left - weight) < 0:
                return choice
        return choice

    def shuffled(self, choices: Iterable[Drawn]) -> list[Drawn]:
        return sorted(choices, key=lambda _: self.share())
