"""ursina allows one app in a process, so a file of `check_` functions runs as a program and reports on each."""

import json
import re
import subprocess
import sys
import traceback

import pytest


def run_checks(names, after_each):
    """Call it last in the program, with its `globals()`."""
    failures = {}
    for name, check in list(names.items()):
        if name.startswith("check_"):
            try:
                failures[name] = check()
            except (Exception, pytest.fail.Exception):  # what `pytest.raises` fails with is no Exception
                failures[name] = traceback.format_exc()
            after_each()
    print(json.dumps(failures))


def checks_of(program):
    """A fixture that runs the program once, and a test for each of its checks."""

    @pytest.fixture(scope="module")
    def failures(opengl, tmp_path_factory):
        folder = tmp_path_factory.mktemp("scenarios")
        done = subprocess.run([sys.executable, program], cwd=folder, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, ""), done.stderr
        return json.loads(done.stdout.splitlines()[-1])

    @pytest.mark.parametrize("name", re.findall(r"^def check_(\w+)", program.read_text("utf-8"), re.MULTILINE))
    def test_scenario(failures, name):
        if failure := failures[f"check_{name}"]:
            pytest.fail(failure, pytrace=False)

    return failures, test_scenario
