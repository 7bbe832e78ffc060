"""The garden's furniture, by the use of a room."""

from numpy.random import RandomState

from art.hedge.furniture import camp, court, market, orchard, pictures, tea
from art.kit import Kit


def build(kit: Kit, rng: RandomState) -> None:
    patch = pictures.patches(kit, rng)
    for use in (tea, market, court):
        use.build(kit, patch)
    for use in (camp, orchard):
        use.build(kit, patch, rng)
