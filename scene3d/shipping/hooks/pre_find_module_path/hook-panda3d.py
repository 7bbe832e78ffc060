"""PyInstaller is shown a trimmed copy of Panda3D, so it never comes upon the parts that must not be shipped."""

from typing import Any

from PyInstaller.config import CONF

from scene3d.shipping.engine_copy import engine_copy


def pre_find_module_path(api: Any) -> None:
    api.search_dirs = [str(engine_copy(CONF["workpath"]).parent)]
