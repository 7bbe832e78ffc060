import numpy as np
import pytest
from support.motion import bare_theme

from scene3d import Level, Scene3DError
from scene3d.level import Region
from scene3d.placement import Layout
from scene3d.scene.trigger import Trigger

LEVEL = Level(np.zeros((10, 10), int), (0, 0), (9, 9))
LAYOUT = Layout(LEVEL, bare_theme())


def watching(cells):
    events = []
    return Trigger(LAYOUT, cells, None, lambda: events.append("in"), lambda: events.append("out")), events


def through(trigger, *cells):
    trigger.advance(trigger.layout.to_world(cells)[:, ::2].tolist())


@pytest.mark.parametrize("cells", [(4, 5), [(4, 5)], np.array([[4, 5]]), {(4, 5)}, Region(4, 5, 5, 6), np.s_[4:5, 5:6]])
def test_one_step_across_a_cell_enters_and_leaves_once(cells):
    trigger, events = watching(cells)
    through(trigger, (4, 0), (4, 9))
    assert events == ["in", "out"]
    through(trigger, (3, 9), (3, 0))
    assert events == ["in", "out"]


def test_staying_inside_fires_once_and_coming_back_fires_again():
    trigger, events = watching([(4, 5), (4, 6)])
    for cell in (4, 4), (4, 5), (4, 5), (4, 6), (4, 7), (4, 6):
        through(trigger, cell)
    assert events == ["in", "out", "in"]
    assert trigger.inside


def test_one_step_over_separate_cells_enters_each():
    trigger, events = watching([(4, 2), (4, 6), (8, 8)])
    through(trigger, (4, 0), (4, 9))
    assert events == ["in", "out", "in", "out"]


def test_a_teleport_does_not_cross_what_lies_between():
    trigger, events = watching((4, 5))
    through(trigger, (4, 0))
    trigger.reset()
    through(trigger, (4, 9))
    assert events == []


def test_a_new_cell_size_is_not_a_step():
    trigger, events = watching((4, 6))
    through(trigger, (4, 9))
    trigger.layout = Layout(LEVEL, bare_theme(8.0))
    through(trigger, (4, 9))
    assert events == []


def test_a_rectangle_can_be_vast_or_open_ended():
    trigger, events = watching(np.s_[5:, :])
    through(trigger, (0, 3), (10**8, 3))
    assert events == ["in"]


@pytest.mark.parametrize("cells", [3, "goal", (1, 2, 3), (1.5, 2), [(1, 2), (3,)], np.s_[-2:, :], np.s_[::2, :], None])
def test_anything_else_is_refused(cells):
    with pytest.raises(Scene3DError, match="cells must be"):
        watching(cells)
