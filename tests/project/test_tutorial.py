"""docs/tutorial.md, followed step by step. Its last step, with PyInstaller, is run by tools/shipping/check.py."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from support.window import playing, running

TUTORIAL = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "tutorial.py"))
LAST_STEP = {"pip", "pyinstaller"}


@pytest.fixture
def project(tmp_path):
    (folder := tmp_path / "project").mkdir()
    TUTORIAL["write_project"](folder)
    return folder


@pytest.fixture
def game(project, display):
    (source := project / "game.py").rename(moved := project.parent / source.name)  # `running` copies it back
    with running(moved, display, project) as window:
        yield window


def test_each_command_works_in_its_turn(display, tmp_path):
    TUTORIAL["write_files"](tmp_path)
    for program, *arguments in TUTORIAL["commands"]():
        if program == "rm":
            (tmp_path / arguments[0]).unlink()
        elif program == "scene3d" and arguments[0] in ("theme", "render"):
            subprocess.run([sys.executable, "-m", "scene3d", *arguments], cwd=tmp_path, check=True)
        elif program == "scene3d":
            with playing(display, tmp_path, *arguments) as window:
                window.xdotool("key", "Escape")
                window.xdotool("key", "q")
                assert window.ending()[0] == 0
        else:
            assert program in LAST_STEP or [program, *arguments] == ["python", "game.py"]  # which is played below
    for picture in "sheet.png", "level.png":
        with Image.open(tmp_path / picture) as drawn:
            assert len(drawn.getcolors(2**24)) > 1000


def go_to(game, cell):
    game.ask(f"setattr(player, 'position', world.cell_to_world({cell}))")
    game.frames(3)


def test_the_game_is_won_with_the_key(game):
    assert game.ask("len(guards), world.level.solution is not None") == [2, True]
    game.ask("guards.clear()")
    go_to(game, (4, 2))
    assert game.ask("status.text") == "Coins: 1"
    go_to(game, (7, 9))
    game.ask("setattr(player, 'rotation_y', 90)")
    game.xdotool("keydown", "w")
    try:
        game.wait_for("banner.text == 'Find the gold key'")
        go_to(game, (2, 12))
        go_to(game, (7, 9))
        game.wait_for("world.world_to_cell(player.position)[1] > 10")
    finally:
        game.xdotool("keyup", "w")
    go_to(game, (7, 13))
    assert game.ask("banner.text") == "You are out!"


def test_a_guard_catches_whoever_stands_still(game):
    assert game.ask("[guard.playing for guard in guards]") == ["Idle", "Idle"]
    go_to(game, (7, 6))
    game.wait_for("banner.text == 'Caught!'")
