"""The dungeon's furniture, by the use of a room."""

from numpy.random import RandomState

from art.dungeon.furniture import armoury, bedroom, crypt, dining, library, lighting, pictures, store
from art.kit import Kit


def build(kit: Kit, rng: RandomState) -> None:
    patch = pictures.patches(kit, rng)
    for use in (dining, bedroom, library, store, armoury, crypt, lighting):
        use.build(kit, patch)
