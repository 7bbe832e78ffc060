"""One measured case, and the table of them."""

from typing import NamedTuple

HEADER = "| case | scene3d | beside | ratio | target |\n|---|---|---|---|---|"


class Row(NamedTuple):
    case: str
    ours: float
    peer_name: str
    peer: float
    unit: str
    at_least: float | None = None  # for peer / ours
    at_most: float | None = None  # for ours / peer

    def __str__(self) -> str:
        share = self.ours / self.peer
        is_gain = self.at_least is not None or (self.at_most is None and 0 < share < 0.5)
        ratio = f"{_figure(1 / share)}x {'smaller' if self.unit == 'MB' else 'faster'}" if is_gain else f"{share:.2f}x"
        beside = f"{self.peer_name}: {_figure(self.peer)} {self.unit}"
        return f"| {self.case} | {_figure(self.ours)} {self.unit} | {beside} | {ratio} | {self._verdict(share)} |"

    def _verdict(self, share: float) -> str:
        if self.at_least is not None:
            return f"at least {self.at_least:g}x: {'met' if 1 / share >= self.at_least else '**missed**'}"
        if self.at_most is not None:
            return f"at most {self.at_most:g}x: {'met' if share <= self.at_most else '**missed**'}"
        return ""


def _figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"
