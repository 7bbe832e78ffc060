"""What tests need from the machine. Each skips with its reason where the machine lacks it."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

import scene3d
from scene3d.errors import MachineError

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def opengl():
    try:
        scene3d.snapshot(scene3d.Level([[0, 0]]), scene3d.load_theme("classic"), resolution=(16, 16))
    except MachineError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def display(opengl):
    """The environment for a program that is to open its window on a private X server."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield {**os.environ, "DISPLAY": f":{server.stdout.readline().strip()}"}
        server.terminate()


@pytest.fixture(scope="session")
def real_data():
    """Other people's kits, models and maps, which are kept outside the project."""
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the real kits and maps in ../shared/data")
    return SHARED_DATA


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Where everything is installed, a skip is a failure. Only the files that are not ours may be absent."""
    report = yield
    if report.skipped and os.environ.get("SCENE3D_NO_SKIPS") and "real_data" not in item.fixturenames:
        report.outcome, report.longrepr = "failed", f"skipped, which SCENE3D_NO_SKIPS forbids: {report.longrepr[-1]}"
    return report
