"""A function's results, kept from its first call."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Remembered(Generic[Result]):
    """As `functools.cache`, but it can be pickled with what holds it."""

    def __init__(self, function: Callable[..., Result]) -> None:
        self._function = function
        self._results: dict[tuple[Hashable, ...], Result] = {}

    def __call__(self, *arguments: Hashable) -> Result:
        if arguments not in self._results:
            self._results[arguments] = self._function(*arguments)
        return self._results[arguments]
