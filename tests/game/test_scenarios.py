import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

SCENARIOS = Path(__file__).with_name("scenarios.py")


@pytest.fixture(scope="module")
def failures(opengl, tmp_path_factory):
    environment = {**os.environ, "PYTHONPATH": str(SCENARIOS.parents[1])}
    folder = tmp_path_factory.mktemp("scenarios")
    done = subprocess.run([sys.executable, SCENARIOS], cwd=folder, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout.splitlines()[-1])


@pytest.mark.parametrize("name", re.findall(r"^def check_(\w+)", SCENARIOS.read_text("utf-8"), re.MULTILINE))
def test_scenario(failures, name):
    if failure := failures[f"check_{name}"]:
        pytest.fail(failure, pytrace=False)
