"""All of scene3d, since PyInstaller cannot see its lazy imports; with its data, themes and dependencies' licences."""

import re
import sys
from pathlib import Path

from PyInstaller.config import CONF
from PyInstaller.depend import dylib
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from scene3d.shipping.stripping import stripped_modules
from scene3d.themes.builtin import BUILTIN_FOLDER

COMPILER = ["numba", "llvmlite"]  # larger than all the rest; without it, kernels run as plain Python
ART = ["prefabs", "textures"]  # inside the package when it is installed, and beside it in a checkout
# A Linux system's OpenGL driver needs that system's own versions of these, which may be newer than the builder's.
DRIVERS_OWN = r"lib(stdc\+\+|gcc_s|X11|Xau|Xdmcp|bsd|md)\.so"

hiddenimports = collect_submodules("scene3d", lambda name: not name.startswith("scene3d.shipping"))
excludedimports = COMPILER
# These need no links in the top folder, each of which would become a second copy in a zip file.
bindepend_symlink_suppression = ["**/numpy.libs/*", "**/pillow.libs/*"]

binaries = stripped_modules(CONF["workpath"])  # they take the originals' places
datas = collect_data_files("scene3d", excludes=[*ART, "shipping"])
datas += [(str(BUILTIN_FOLDER.with_name(folder)), f"scene3d/{folder}") for folder in ART]
datas += [
    (source, folder)
    for source, folder in copy_metadata("scene3d", recursive=True)
    if Path(folder).name.partition("-")[0] not in COMPILER
]

if sys.platform == "linux":  # a hook has no other way to leave a library out
    _include = dylib.include_library
    dylib.include_library = lambda path: not re.match(DRIVERS_OWN, Path(path).name) and _include(path)
