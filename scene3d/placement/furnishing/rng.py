"""Random numbers for one room. They depend only on the key, which holds the level's seed and the room's place."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Rng:
    """Python keeps only `random()` the same across versions and platforms, so the other methods are built on that."""

    def __init__(self, *key: object) -> None:
        digest = blake2b(" ".join(map(str, key)).encode(), digest_size=8).digest()
        self.random = Random(int.from_bytes(digest, "little")).random

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * self.random()

    def randint(self, low: int, high: int) -> int:
        """Both ends are included."""
        return low + int((high - low + 1) * self.random())

    def rounded(self, amount: float) -> int:
        """Up or down, so that it is right on average."""
        return int(amount + self.random())

    def choice(self, choices: Sequence[T]) -> T:
        return choices[int(len(choices) * self.random())]

    def weighted_choice(self, weights: Mapping[T, float]) -> T:
        left = self.random() * sum(weights.values())
        for choice, weight in weights.items():
            left -= weight
            if left < 0:
                return choice
        return choice

    def shuffled(self, choices: Iterable[T]) -> list[T]:
        return sorted(choices, key=lambda _: self.random())
