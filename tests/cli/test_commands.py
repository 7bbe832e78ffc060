import os
import shlex
import subprocess
import sys

import pytest
from PIL import Image
from support.themes import PANEL, TILE, write_kit, write_picture

from scene3d.cli import main
from scene3d.generators import GENERATORS

PROGRAM = [sys.executable, "-m", "scene3d"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("generate --size 0x5", "0"),
        ("generate --size 2x2", "2"),
        ("generate --size -5x5", "-5"),
        ("generate --size 999999999x999999999", "999999999"),
        ("generate --size big", "--size: must be WIDTHxHEIGHT"),
        ("generate --seed 1.5", "--seed: must be a whole number"),
        ("generate --start 1", "--start: must be ROW,COL"),
        ("generate --goal 99,99", "goal"),
        ("generate map.txt --start 0,0", "wall"),
        ("generate map.txt --size 9x9", "--size is for generators"),
        ("generate prin", 'did you mean "prim"'),
        ("generate --set brade=1", 'did you mean "braid"'),
        ("generate --sede 1", 'did you mean "--seed"'),
        ("generate prim caves", '"caves" is one word too many'),
        ("generate missing.txt", "missing.txt"),
        ("generate map.txt -o map.txt", "one of the inputs"),
        ("rendr", 'did you mean "render"'),
        ("render", "-o"),
        ("render -o x.png --theme dungon", 'did you mean "dungeon"'),
        ("render -o x.png --view side", "--view"),
        ("render -o x.png --cell-size wide", "--cell-size: must be a number"),
        ("render -o x.png --cell-size nan", "nan"),
        ("render -o x.png --wall-height -1", "-1"),
        ("render -o x.png --resolution 99999x9", "resolution"),
        ("render -o x.png --wall missing.glb", "missing.glb"),
        ("render -o x.doc", ".png"),
        ("render -o x.png --view walk", ".gif"),
        ("render -o nowhere/x.png", "does not exist"),
        ("render --wall brick.png -o brick.png", "one of the inputs"),
        ("export -o x.obj", ".glb"),
        ("export -o x.glb --for unity", "--for"),
    ],
)
def test_bad_input_gets_one_line_and_harms_no_file(command, cause, folder, capsys):
    (folder / "map.txt").write_text("#####\n#S.G#\n#####\n")
    write_picture(folder / "brick.png")
    before = contents(folder)
    assert main(command.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert err.startswith("scene3d: ") and cause in err
    assert contents(folder) == before


@pytest.mark.parametrize("view", ["player", "overview", "top"])
def test_render_is_quiet_and_writes_only_its_picture(opengl, folder, view):
    command = [*PROGRAM, "render", "--seed", "1", "--view", view, "--resolution", "200x100", "-o", "a.PNG"]
    done = subprocess.run(command, env={**os.environ, "DISPLAY": ""}, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert [path.name for path in folder.iterdir()] == ["a.PNG"]
    with Image.open("a.PNG") as picture:
        assert picture.size == (200, 100) and len(picture.getcolors(2**24)) > 500


def test_a_drawn_seed_is_shown_and_gives_the_same_file_again(folder, capsys):
    assert main(["export", "--size", "7x7", "-o", "first.glb"]) == 0
    seed = capsys.readouterr().err.removeprefix("scene3d: seed ").strip()
    assert main(["export", "--size", "7x7", "-o", "again.glb", "--seed", seed]) == 0
    assert (folder / "first.glb").read_bytes() == (folder / "again.glb").read_bytes()


@pytest.mark.linux_only("other systems always have a display")
def test_with_no_display_play_gives_a_render_command_that_works(opengl, folder):
    command = [*PROGRAM, "caves", "--seed", "3", "--theme", "classic"]
    done = subprocess.run(command, env={**os.environ, "DISPLAY": ""}, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    advice = shlex.split(done.stderr[done.stderr.index("scene3d render") :].strip("`\n"))
    assert advice[2:7] == command[3:]
    assert main(advice[1:]) == 0 and len(contents(folder)) == 1


@pytest.mark.parametrize("command", [["--help"], ["generate", "--help"], ["play", "--help"]])
def test_help_lists_every_generator_and_option_with_its_default(command, capsys):
    with pytest.raises(SystemExit):
        main(command)
    text = capsys.readouterr().out
    for name, generator in GENERATORS.items():
        assert name in text and all(str(option) in text for option in generator.options)


def test_notes_stay_out_of_the_results_when_standard_error_is_closed(monkeypatch, capsys):
    monkeypatch.setattr("sys.stderr", None)  # as Python then has it
    assert main(["generate", "--json"]) == 0
    assert capsys.readouterr().out.count("\n") == 1


@pytest.mark.posix_only("limits the size of files with ulimit")
def test_a_full_disk_leaves_the_old_file_whole(folder):
    (folder / "level.txt").write_text("old")
    line = f"ulimit -f 8; {shlex.join(PROGRAM)} generate --size 201x201 -o level.txt"
    done = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert contents(folder) == {folder / "level.txt": b"old"}


def test_no_output_replaces_a_kits_file_or_a_saved_map_but_ours_can_be_made_again(opengl, folder, capsys):
    kit = write_kit(folder / "kit", {"wall": PANEL, "floor": TILE})
    (kit / "stairs.glb").write_bytes(b"the only copy")
    write_picture(kit / "preview.png")
    main(["generate", "-o", "level.png"])
    before = contents(folder)
    for command in (
        "export --theme kit -o kit/stairs.glb",
        "render --theme kit -o kit/preview.png",
        "render -o level.png",
    ):
        assert main(command.split()) == 2 and "would be lost" in capsys.readouterr().err
    assert contents(folder) == before
    for command in ["export --theme kit -o kit/level.glb", "render --resolution 9x9 --theme kit -o kit/shot.png"] * 2:
        assert main([*command.split(), "--size", "5x5"]) == 0


INTERRUPTED_IMPORT = """
import signal, sys
from scene3d.cli import main

class Interrupting:
    def find_spec(self, name, *_):
        if name == "panda3d.core":
            signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Interrupting())
print(main(["render", "-o", "out.png"]), "panda3d.core" in sys.modules)
"""


def test_ctrl_c_waits_for_the_engine_to_load_and_then_ends_quietly(folder):
    done = subprocess.run([sys.executable, "-c", INTERRUPTED_IMPORT], capture_output=True, text=True)
    assert (done.stdout, done.stderr, list(folder.iterdir())) == ("130 True\n", "", [])


def test_an_error_is_short_and_holds_nothing_that_a_terminal_would_obey(capsys):
    assert main(["generate", "--set", "\x1b[2J" + "x" * 9000 + "=1"]) == 2
    error = capsys.readouterr().err.rstrip("\n")
    assert error.isprintable() and len(error) < 1000 and error.endswith("storeys")


def test_an_output_that_is_a_link_to_itself_is_refused(folder, capsys, link):
    link(folder / "loop.txt", "loop.txt")
    assert main(["generate", "-o", "loop.txt"]) == 2
    assert "loop.txt: is a link" in capsys.readouterr().err


def test_a_map_that_is_saved_during_a_later_level_keeps_that_levels_seed(tmp_path, monkeypatch):
    (tmp_path / "map.txt").write_text("#####\n#S.G#\n#####\n")
    seeds = []

    def play(level, theme, next_level, reloaded_level, **_):
        seeds.append(reloaded_level(next_level(level)).seed)

    monkeypatch.setattr("scene3d.game.app.play", play)
    assert main([str(tmp_path / "map.txt"), "--seed", "1", "--theme", "classic"]) == 0 and seeds == [2]
