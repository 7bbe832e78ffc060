"""Freezes the tutorial's game by the tutorial's command, runs it with nothing on the path, and compares it with Python.

It needs scene3d and PyInstaller installed, and a display. The program and its pictures are left in FOLDER.
"""

import argparse
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

import scene3d

TUTORIAL = runpy.run_path(str(Path(__file__).resolve().parents[1] / "tutorial.py"))
MOST_MEGABYTES = 200
MUST_NOT_SHIP = re.compile(r"(lib)?(cg(gl|d3d9)?\.|fmod|p3fmod|numba|llvmlite)", re.IGNORECASE)
KEPT_VARIABLES = re.compile("DISPLAY|XAUTHORITY|HOME|SYSTEMROOT|TE?MP|USERPROFILE|LOCALAPPDATA|WINE(?!PATH)")


def build(folder, options):
    source = folder / "source"
    source.mkdir()
    TUTORIAL["write_project"](source)
    shutil.copy(Path(__file__).with_name("probe.py"), source)
    game = (source / "game.py").read_text("utf-8")
    (source / "game.py").write_text(game.replace("app.run()", "import probe\nprobe.run(app, world, player)"), "utf-8")
    (source / "art").mkdir()  # for ursina to find by name
    Image.radial_gradient("L").convert("RGB").save(source / "art" / "glow.png")
    scene3d.export(scene3d.Level([[1, 1, 1], [1, 0, 1]]), "classic", source / "art" / "niche.glb")
    [arguments] = [words[1:] for words in TUTORIAL["commands"]() if words[0] == "pyinstaller"]
    command = [sys.executable, "-m", "PyInstaller", "--log-level", "ERROR", "--distpath", folder / "dist", *options]
    subprocess.run([*command, *arguments, "--add-data=art:art"], cwd=source, check=True)
    return source


def play(command, folder, environment):
    """The game's report, and its pictures."""
    folder.mkdir()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, timeout=300)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    pictures = [np.array(Image.open(path).convert("RGB"), int) for path in sorted(folder.glob("*.png"))]
    assert len(pictures) == 2, f"the game left {len(pictures)} pictures in {folder}, not 2"
    return json.loads((folder / "report.json").read_text()), pictures


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to PyInstaller.")
    parser.add_argument("folder", type=lambda name: Path(name).resolve(), help="a new one")
    args, options = parser.parse_known_args()
    args.folder.mkdir(parents=True)
    source = build(args.folder, options)
    expected, references = play([sys.executable, source / "game.py"], args.folder / "in-python", os.environ)
    shutil.rmtree(source)  # the program must need nothing of it

    files = [path for path in (args.folder / "dist").rglob("*") if path.is_file()]
    megabytes = sum(path.stat().st_size for path in files) / 1e6
    print(f"{len(files)} files, {megabytes:.0f} MB", flush=True)
    assert megabytes < MOST_MEGABYTES
    assert not (found := [path.name for path in files if MUST_NOT_SHIP.match(path.name)]), found

    [program] = [path for path in files if path.name in ("game", "game.exe")]
    bare = {name: value for name, value in os.environ.items() if KEPT_VARIABLES.match(name)} | {"PATH": ""}
    report, pictures = play([program], args.folder / "shipped", bare)
    assert report == expected | {"has_compiler": False}, (report, expected)
    assert report["walked"], "the player did not move"
    for picture, reference in zip(pictures, references, strict=True):
        assert reference.std() > 20, "the picture is blank"
        assert np.abs(picture - reference).mean() < 1, "the shipped game draws something else"
    print(f"The shipped game plays and draws as it does in Python; its pictures are in {args.folder / 'shipped'}")


if __name__ == "__main__":
    main()
