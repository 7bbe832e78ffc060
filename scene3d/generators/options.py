"""A generator's typed options."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from scene3d.arguments import check_path, is_number, is_whole, shown
from scene3d.errors import Scene3DError
from scene3d.level.checks import MAX_SIDE

_TRUE, _FALSE = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


@dataclass(frozen=True)
class Option:
    name: str
    default: bool | int | float | None  # None leaves it to the generator
    help: str
    low: float = 0
    high: float | None = None  # unless given: 1 for a float, which is a share or a chance, and else MAX_SIDE
    value_type: type | None = None  # needed where the default is None: int, Path, or list for several paths

    @property
    def type(self) -> type:
        return self.value_type or type(self.default)

    def __str__(self) -> str:
        """As one would give the default to --set."""
        if self.default is None:
            return f"{self.name}={'N' if self.type is int else 'FILE'}"
        return f"{self.name}={str(self.default).lower()}"

    def parse(self, text: str) -> Any:
        """The value that was typed on the command line."""
        if self.type is bool and text.lower() in _TRUE + _FALSE:
            return text.lower() in _TRUE
        try:
            return self.check(self.type(text) if self.type in (int, float) else text)
        except ValueError:
            raise self._refusal(text) from None

    def check(self, value: Any) -> Any:
        """The value in this option's own type."""
        if value is None and self.default is None:
            return None
        if self.type is Path:
            return check_path(value, self.name)
        if self.type is list:
            return [check_path(path, self.name) for path in (value if isinstance(value, list | tuple) else [value])]
        if self.type is bool:
            valid = isinstance(value, bool | np.bool_)
        else:
            valid = is_number(value, self.low, self._high) and (self.type is float or is_whole(value))
        if not valid:
            raise self._refusal(value)
        return self.type(value)

    @property
    def _high(self) -> float:
        return self.high or (1 if self.type is float else MAX_SIDE)

    def _refusal(self, value: object) -> Scene3DError:
        right = {
            bool: "true or false",
            int: f"a whole number from {self.low} to {self._high}",
            float: f"a number from {self.low} to {self._high}",
        }[self.type]
        return Scene3DError(f"{self.name} must be {right}; got {shown(value)}")
