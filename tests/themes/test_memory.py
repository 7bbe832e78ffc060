"""Themes that a program has dropped are freed, however seldom Python collects."""

import gc
import weakref

import pytest

import scene3d
from scene3d.scene.scene import Scene

LEVEL = scene3d.generate("quest", seed=1)


@pytest.fixture(autouse=True)
def rare_collections():
    before = gc.get_threshold()
    gc.set_threshold(10**9)
    yield
    gc.set_threshold(*before)


def test_furniture_goes_with_its_theme():
    theme = scene3d.load_theme("dungeon")
    furniture = weakref.WeakSet(it.prefab for it in scene3d.place(LEVEL, theme) if it.prefab.role == "furniture")
    assert furniture
    del theme
    assert not furniture


def test_the_themes_of_dropped_scenes_do_not_pile_up():
    themes = weakref.WeakSet()
    for _ in range(5):
        themes.add(Scene(LEVEL, scene3d.load_theme("dungeon")).theme)
    assert len(themes) <= 2
