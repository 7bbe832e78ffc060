"""What differs on Windows: names beyond its code page, and pipes. These run everywhere, and in CI under Wine too."""

import errno
import json
import os
import subprocess
import sys
from functools import partial

import pytest
from PIL import Image
from support import models
from support.gltf import box
from support.themes import PANEL, write_kit

from scene3d.cli import main

PROGRAM = [sys.executable, "-m", "scene3d"]
POSITIONS, FACES, UVS = box((-2, 0, -0.25), (2, 3, 0.25))
WRITERS = {"obj": models.obj, "fbx": partial(models.fbx, uvs=UVS), "stl": models.stl, "ply": models.ply}


@pytest.mark.parametrize("ending", WRITERS)
def test_a_kit_is_drawn_where_no_folder_has_a_name_in_ascii(opengl, tmp_path, monkeypatch, ending):
    kit, temporary, picture = tmp_path / "Größe 壁", tmp_path / "Łoś 李", tmp_path / "zdjęcie.png"
    kit.mkdir()
    temporary.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    (kit / f"wall_壁.{ending}").write_bytes(WRITERS[ending](POSITIONS, FACES))
    assert main(["render", "--seed", "1", "--theme", str(kit), "--resolution", "64x36", "-o", str(picture)]) == 0
    with Image.open(picture) as drawn:
        assert len(drawn.getcolors(2**24)) > 20
    assert not list(temporary.iterdir())


def into_a_western_pipe(folder, *arguments):
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*PROGRAM, *arguments], cwd=folder, env=environment, capture_output=True)
    return done.returncode, done.stdout.decode("cp1252"), done.stderr.decode("cp1252")


@pytest.mark.parametrize(
    ("command", "status"),
    [("theme show é壁", 0), ("theme init é壁", 0), ("theme show é壁/missing.obj", 2)],
    ids=["show", "init", "error"],
)
def test_a_letter_that_a_pipe_lacks_is_escaped(tmp_path, command, status):
    write_kit(tmp_path / "é壁", {"wall": PANEL})
    ended, results, notes = into_a_western_pipe(tmp_path, *command.split())
    assert ended == status, notes
    assert "é\\u58c1" in (notes if status else results)


def test_json_keeps_every_letter_in_any_pipe(tmp_path):
    write_kit(tmp_path / "é壁", {"wall": PANEL})
    assert json.loads(into_a_western_pipe(tmp_path, "theme", "show", "é壁", "--json")[1])["name"] == "é壁"


@pytest.mark.parametrize("unbuffered", ["", "1"], ids=["buffered", "unbuffered"])
@pytest.mark.parametrize(("command", "lines_read"), [("generate --size 381x381", 2), ("generate", 0), ("--help", 0)])
def test_a_closed_pipe_ends_quietly(command, lines_read, unbuffered):
    environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, *command.split()], env=environment, **pipes) as run:
        for _ in range(lines_read):
            run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)


def test_a_file_name_that_windows_refuses_is_not_taken_for_a_closed_pipe():
    program = f"""
import sys, scene3d.cli
def refuse(_):
    raise OSError({errno.EINVAL}, "Invalid argument", "a?.txt")
scene3d.cli._run = refuse
sys.exit(scene3d.cli.main())"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 1 and "a?.txt" in done.stderr
