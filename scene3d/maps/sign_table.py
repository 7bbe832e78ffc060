"""A map as signs in rows and columns, before a legend says what they mean."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.errors import Scene3DError
from scene3d.level.region import Cell
from scene3d.level.tile import Mask, highest_cell

BLANK = " "
MAX_SIGNS = 2**16 - 1  # distinct signs, so that a code fits in 16 bits
_COUNTED_AT_ONCE = 2**20  # bincount widens what it counts to 64 bits


def _as_cell(cell: Cell) -> str:
    return "cell {},{}".format(*cell)


class SignTable(NamedTuple):
    codes: NDArray[np.unsignedinteger]  # [row, col] indices into `signs`
    signs: Sequence[str]
    form: str  # which of the usual legends in conventions.toml it starts from
    place: Callable[[Cell], str] = _as_cell  # where a cell stands in the file
    notes: tuple[str, ...] = ()

    def counts(self) -> dict[str, int]:
        """Of the signs that occur."""
        flat, totals = self.codes.ravel(), np.zeros(len(self.signs), np.int64)
        for first in range(0, len(flat), _COUNTED_AT_ONCE):
            totals += np.bincount(flat[first : first + _COUNTED_AT_ONCE], minlength=len(totals))
        return {sign: total for sign, total in zip(self.signs, totals.tolist(), strict=True) if total}

    def mask(self, sign: str) -> Mask:
        return self.codes == self.signs.index(sign)

    def first_cell(self, sign: str) -> Cell:
        return highest_cell(self.mask(sign))


def number_sign(number: float) -> str:
    """One spelling for 1, 1.0 and 1e0."""
    return str(int(number)) if float(number).is_integer() else str(number)


def check_sign_count(count: int) -> None:
    if count > MAX_SIGNS:
        raise Scene3DError(f"the table has over {MAX_SIGNS:,} different values; a map needs few, such as 0 and 1")
