"""Data flows one way, and the engine stays out of all that comes before drawing."""

import ast
import graphlib
import subprocess
import sys
from pathlib import Path

import pytest

import scene3d

PACKAGE = Path(scene3d.__file__).parent
ENGINE = {"panda3d", "direct", "ursina"}
MODELS = {"assets", "themes"}
MAY_IMPORT = {
    "level": set(),
    "maps": {"level"},
    "generators": {"level", "maps"},
    "assets": set(),
    "themes": {"assets"},
    "placement": {"level", *MODELS},
    "scene": {"level", *MODELS, "placement"},
    "gltf": {"level", *MODELS, "placement"},
    "render": {"level", *MODELS, "placement", "scene", "panda3d"},
    "capture": {"level", "maps", *MODELS, "placement", "scene", "render", "panda3d"},
    "game": {"level", "maps", "generators", *MODELS, "placement", "scene", "render", *ENGINE},
    "shipping": {"themes"},
    "cli": {"level", "maps", "generators", *MODELS, "placement", "scene", "gltf", "capture", "game"},
}


def module_name(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


MODULES = {module_name(path): path for path in PACKAGE.rglob("*.py")}


def imported_by(path):
    """The modules that a file imports anywhere: at its top, in a function, or for types only."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_a_part_imports_only_what_comes_before_it(part):
    modules = {name for path in (PACKAGE / part).rglob("*.py") for name in imported_by(path)}
    imported = {name.removeprefix("scene3d.").partition(".")[0] for name in modules}
    assert imported & {*MAY_IMPORT, *ENGINE} <= {part, *MAY_IMPORT[part]}


def test_no_modules_import_each_other():
    """The package's own `__init__.py` is left out, as it loads each name only when that is asked for."""
    imports = {module: set(imported_by(path)) for module, path in MODULES.items() if module != "scene3d"}
    graphlib.TopologicalSorter(imports).prepare()  # raises an error that names the modules of a cycle


def test_every_part_is_listed_and_none_hides_a_public_name():
    parts = {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    assert parts == set(MAY_IMPORT) and parts.isdisjoint(scene3d.__all__)


def test_type_checkers_see_the_names_that_load_lazily():
    tree = ast.parse((PACKAGE / "__init__.py").read_text("utf-8"))
    assert {node.asname for node in ast.walk(tree) if isinstance(node, ast.alias)} - {None} == set(scene3d.__all__)


def test_generating_placing_and_exporting_load_neither_the_engine_nor_a_compiler(tmp_path):
    program = """
import sys, scene3d
level, theme = scene3d.generate(), scene3d.load_theme()
scene3d.place(level, theme), scene3d.export(level, theme, "level.glb")
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).split()
    assert "scene3d.gltf" in loaded and {*ENGINE, "numba"}.isdisjoint(loaded)
