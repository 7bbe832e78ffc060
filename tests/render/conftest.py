import pytest
from support.themes import write_picture

import scene3d


@pytest.fixture
def red_and_blue(tmp_path):
    wall, floor = write_picture(tmp_path / "red.png"), write_picture(tmp_path / "blue.png", color="blue")
    return scene3d.load_theme("classic", wall=[wall], floor=[floor])
