"""The command line keeps the built-in themes in the cache folder, and nothing that it does depends on that."""

import os
import subprocess
import sys

import pytest

from scene3d.cli import stored_themes


def exported(folder, cache, *options):
    command = [sys.executable, "-m", "scene3d", "export", "quest", "--seed", "2", "-o", "level.glb", *options]
    variables = {"XDG_CACHE_HOME": str(cache), "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(cache)}
    done = subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True, text=True, check=True)
    assert "Traceback" not in done.stderr
    return (folder / "level.glb").read_bytes()


@pytest.mark.parametrize("name", ["dungeon", "hedge", "station", "classic"])
def test_a_stored_theme_gives_the_level_that_a_loaded_one_gives(tmp_path, name):
    cache = tmp_path / "cache"
    loaded = exported(tmp_path, cache, "--theme", name, "--furniture", "1")
    assert not list(cache.rglob(f"{name}-*"))  # a theme that is changed is not stored
    first = exported(tmp_path, cache, "--theme", name)
    [file] = cache.rglob(f"{name}-*")
    written = file.stat().st_mtime_ns
    assert loaded == first == exported(tmp_path, cache, "--theme", name) and file.stat().st_mtime_ns == written


def test_a_damaged_file_is_replaced_and_a_cache_that_cannot_be_written_does_no_harm(tmp_path):
    expected = exported(tmp_path, tmp_path / "cache")
    [file] = (tmp_path / "cache").rglob("dungeon-*")
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2])
    assert exported(tmp_path, tmp_path / "cache") == expected and file.stat().st_size > 0.9 * len(whole)
    (tmp_path / "no folder").touch()
    assert exported(tmp_path, tmp_path / "no folder") == expected


@pytest.mark.parametrize("changed", ["code/fitting.py", "theme/theme.toml"])
def test_it_is_made_again_when_the_code_or_the_theme_changes(tmp_path, monkeypatch, changed):
    for name in "code/fitting.py", "theme/theme.toml":
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text("cell_size = 2")
    loads, load_theme = [], stored_themes.load_theme
    monkeypatch.setattr(stored_themes, "PACKAGE", tmp_path / "code")
    monkeypatch.setattr(stored_themes, "STORED_THEMES", tmp_path / "cache")
    monkeypatch.setattr(stored_themes, "load_theme", lambda name: loads.append(name) or load_theme(tmp_path / name))
    assert [stored_themes.stored_theme("theme").cell_size for _ in range(2)] == [2, 2] and len(loads) == 1
    (tmp_path / changed).write_text("cell_size = 2.5")
    stored_themes.stored_theme("theme")
    assert len(loads) == 2
