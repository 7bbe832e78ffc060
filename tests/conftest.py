"""What tests need from the machine. Each skips with its reason where the machine lacks it."""

import ctypes
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import scene3d
from scene3d.errors import MachineError

TESTS = Path(__file__).resolve().parent

# Each marker takes its reason, as in `@pytest.mark.linux_only("hides Mesa's drivers")`, and skips where this is true.
SKIPPED_HERE = {
    "linux_only": sys.platform != "linux",
    "posix_only": sys.platform == "win32",
    "not_in_wine": sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"),
}
MAY_BE_LACKING = {"real_data", "link"} if sys.platform == "win32" else {"real_data"}  # fixtures


@pytest.fixture(scope="session")
def opengl():
    try:
        scene3d.snapshot(scene3d.Level([[0, 0]]), scene3d.load_theme("classic"), resolution=(16, 16))
    except MachineError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def display(opengl):
    """The environment for a program that is to open a window: on a private X server, or on Windows' desktop."""
    if sys.platform == "win32":
        yield dict(os.environ)
        return
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield {**os.environ, "DISPLAY": f":{server.stdout.readline().strip()}"}
        server.terminate()


@pytest.fixture(scope="session")
def real_data():
    """Other people's kits, models and maps, which are kept outside the project."""
    if not (folder := os.getenv("SCENE3D_TEST_DATA")):
        pytest.skip("needs other people's kits and maps, in the folder that SCENE3D_TEST_DATA names")
    assert Path(folder).is_dir(), f"SCENE3D_TEST_DATA is no folder: {folder}"
    return Path(folder).resolve()


@pytest.fixture
def link(tmp_path_factory):
    """`link(path, target)` makes a symbolic link."""
    trial = tmp_path_factory.mktemp("link") / "trial"
    with suppress(OSError):
        trial.symlink_to(".")
    if not trial.is_symlink():
        pytest.skip("Wine makes no symbolic links, and Windows only in developer mode")
    return lambda path, target: path.symlink_to(target, target_is_directory=(path.parent / target).is_dir())


def pytest_configure(config):
    # The programs that tests start import `support` too.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(TESTS), os.getenv("PYTHONPATH")]))
    # ursina prints the program's folder as it starts. A console takes any letter, but a pipe on Windows does not.
    os.environ["PYTHONIOENCODING"] = ":backslashreplace"
    for name in SKIPPED_HERE:
        config.addinivalue_line("markers", f"{name}(reason): skips the test on other platforms")


def pytest_collection_modifyitems(items):
    for item in items:
        for marker in skipping_markers(item):
            item.add_marker(pytest.mark.skip(f"{marker.name.replace('_', ' ')}: {marker.args[0]}"))


def skipping_markers(item):
    return [marker for marker in item.iter_markers() if SKIPPED_HERE.get(marker.name)]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Where everything is installed, a skip is a failure, unless it is for the platform or for files not ours."""
    report = yield
    is_excused = MAY_BE_LACKING.intersection(item.fixturenames) or skipping_markers(item)
    if report.skipped and os.environ.get("SCENE3D_NO_SKIPS") and not is_excused:
        report.outcome, report.longrepr = "failed", f"skipped, which SCENE3D_NO_SKIPS forbids: {report.longrepr[-1]}"
    return report
