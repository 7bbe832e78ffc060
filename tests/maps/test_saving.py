import numpy as np
import pytest
from support.levels import facts, level

from scene3d import Scene3DError, generate, load_map
from scene3d.generators import GENERATORS


def test_the_text_form():
    assert level("S..G ##~~", seed=7).text() == "scene3d map format 1, seed 7\nS..G\n##~~\n"
    assert level("S..G ##~~").text(route=True).splitlines()[1] == "S++G"


@pytest.mark.parametrize("ending", ["txt", "PNG"])
@pytest.mark.parametrize("route", [False, True])
def test_text_and_png_load_back_as_the_same_level(tmp_path, ending, route):
    levels = [generate(name, seed=2**63 - 1) for name in GENERATORS]
    levels += [generate(seed=1, corridor=3), generate(seed=1, border=False), generate(width=3, height=3), level("S.G")]
    for made in levels:
        made.save(tmp_path / f"level.{ending}", route=route)
        assert facts(load_map(tmp_path / f"level.{ending}")) == facts(made)


@pytest.mark.filterwarnings("ignore:.*CSV holds only tiles")
def test_csv_holds_the_tiles(tmp_path):
    level("S.G #~#").save(tmp_path / "level.csv")
    assert (tmp_path / "level.csv").read_text() == "0,0,0\n1,2,1\n"
    assert np.array_equal(load_map(tmp_path / "level.csv").tiles, [[0, 0, 0], [1, 2, 1]])


@pytest.mark.parametrize(
    ("name", "message"), [("a.jpg", "end the name in"), ("no/a.txt", "does not exist"), ("a.csv", "only tiles")]
)
def test_what_cannot_be_saved_leaves_no_file(tmp_path, name, message):
    with pytest.raises(Scene3DError, match=message):
        level("S.G").save(tmp_path / name, route=True)
    assert not list(tmp_path.iterdir())
