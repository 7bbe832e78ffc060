"""A function's results, kept from its first call."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, Generic, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

Arguments = ParamSpec("Arguments")
Owner = TypeVar("Owner")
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


def weakly_cached(
    make: Callable[Concatenate[Owner, Arguments], Result],
) -> Callable[Concatenate[Owner, Arguments], Result]:
    """As `functools.cache`, but it lets go of its first argument, such as a theme, once that is no longer in use.

    Neither the other arguments nor the result may refer to the first, or it would never be let go.
    """
    made: WeakKeyDictionary[Owner, dict[Hashable, Result]] = WeakKeyDictionary()

    @wraps(make)
    def cached(owner: Owner, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        known, key = made.setdefault(owner, {}), (arguments, *keywords.items())
        if key not in known:
            known[key] = make(owner, *arguments, **keywords)
        return known[key]

    return cached
