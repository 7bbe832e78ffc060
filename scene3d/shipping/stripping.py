"""Some wheels for Linux carry debugging symbols that are several times the size of their code."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

WITH_SYMBOLS = "zstandard.backend_c", "DracoPy", "assimp_py.assimp_py"


def stripped_modules(work_folder: str) -> list[tuple[str, str]]:
    """A stripped copy of each, and the folder that it goes to. `strip` is in binutils, which PyInstaller needs."""
    if sys.platform != "linux" or not shutil.which("strip"):
        return []
    copies = []
    for name in WITH_SYMBOLS:
        if (spec := find_spec(name)) and spec.origin and spec.origin.endswith(".so"):
            copy = Path(work_folder, Path(spec.origin).name)
            subprocess.run(["strip", "--strip-unneeded", "-o", copy, spec.origin], check=True)
            copies.append((str(copy), name.rpartition(".")[0] or "."))
    return copies
