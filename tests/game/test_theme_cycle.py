"""Stepping through the themes, while the files of the one that is shown are watched."""

import pytest
from support.themes import PANEL, TILE, write_kit

from scene3d import Scene3DError, load_theme
from scene3d.game.theme_cycle import ThemeCycle


def test_the_shown_theme_is_still_reloaded_after_the_next_one_has_failed_to_load(tmp_path, monkeypatch):
    def refuse(name):
        raise Scene3DError(name)

    monkeypatch.setattr("scene3d.game.watcher.INTERVAL", 0)
    kit = write_kit(tmp_path, {"wall": PANEL, "floor": TILE}, "cell_size = 2")
    themes = ThemeCycle(load_theme(kit), refuse)
    with pytest.raises(Scene3DError):
        themes.next()
    (kit / "theme.toml").write_text("cell_size = 3.5")
    assert themes.reloaded() is None  # the file must stand still for one poll
    assert themes.reloaded().cell_size == 3.5
