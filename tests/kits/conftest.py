import numpy as np
import pytest
from support.kits import HOUSE, TREE, road_pieces
from support.themes import PANEL, TILE, write_kit


@pytest.fixture(scope="module")
def outdoors(tmp_path_factory):
    kit = {"cliff": PANEL, "ground_grass": TILE, "tree_oak": TREE, "tree_pine": TREE, "tree_snow": TREE}
    return write_kit(tmp_path_factory.mktemp("outdoors"), road_pieces() | kit)


@pytest.fixture(scope="module")
def city(tmp_path_factory):
    kit = {"house": (2 * np.array(HOUSE)).tolist(), "pavement": TILE}
    return write_kit(tmp_path_factory.mktemp("city"), road_pieces() | kit)
