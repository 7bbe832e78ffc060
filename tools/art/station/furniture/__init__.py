"""The station's furniture, by the use of a room."""

from numpy.random import RandomState

from art.kit import Kit
from art.station.furniture import bridge, cabin, hold, laboratory, mess, pictures


def build(kit: Kit, rng: RandomState) -> None:
    patch = pictures.patches(kit, rng)
    for use in (bridge, cabin, mess, hold, laboratory):
        use.build(kit, patch)
