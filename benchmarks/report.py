"""One measured case, and the table of them."""

from typing import NamedTuple

HEADER = "| case | scene3d | beside | ratio |\n|---|---|---|---|"


class Row(NamedTuple):
    case: str
    ours: float
    peer_name: str
    peer: float
    unit: str = "ms"
    is_part: bool = False  # ours is a part of the peer's figure, so the ratio is a percentage

    def __str__(self) -> str:
        beside = f"{self.peer_name}: {_figure(self.peer)} {self.unit}"
        return f"| {self.case} | {_figure(self.ours)} {self.unit} | {beside} | {self._ratio()} |"

    def _ratio(self) -> str:
        if self.is_part:
            return f"{self.ours / self.peer:.0%} of it"
        less, more = ("smaller", "larger") if self.unit == "MB" else ("faster", "slower")
        low, high = sorted((self.ours, self.peer))
        if low <= 0:  # a figure may be the difference of two times
            return "too small to measure"
        times = f"{high / low:.{1 if high < 10 * low else 0}f}"
        return "the same" if times == "1.0" else f"{times}x {less if self.ours < self.peer else more}"


def _figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"
