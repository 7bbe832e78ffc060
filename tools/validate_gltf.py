"""Exports every built-in theme and runs the Khronos validator on the files. Exits with 1 if it finds an error.

    python tools/validate_gltf.py SCRATCH_FOLDER

Needs node and npm. If SCENE3D_TEST_DATA names a folder, its kits/ and models/ are exported too.
"""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import scene3d
from scene3d.assets import MODEL_ENDINGS
from scene3d.themes import builtin_themes

VALIDATOR = "gltf-validator@2.0.0-dev.3.10"


def themes() -> Iterator[tuple[str, scene3d.Theme]]:
    for name in builtin_themes():
        yield name, scene3d.load_theme(name)
    if not (data := os.getenv("SCENE3D_TEST_DATA")):
        return
    for kit in sorted(Path(data).glob("kits/*/")):
        yield kit.name, scene3d.load_theme(kit)
    for number, model in enumerate(sorted(Path(data).glob("models/**/*"))):
        if model.suffix.lower() in MODEL_ENDINGS:
            try:
                yield f"{number}-{model.name}", scene3d.load_theme("classic", wall=[model])
            except scene3d.Scene3DError as error:
                print(f"passed over: {error}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the validator and the exports go")
    folder = parser.parse_args().folder.resolve()
    npm = shutil.which("npm") or sys.exit("npm is not installed")
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run([npm, "install", "--prefix", folder, "--silent", "--ignore-scripts", VALIDATOR], check=True)

    level, files = scene3d.generate("quest", width=21, height=15, seed=1), []
    level = level.with_things([scene3d.Thing("guard", level.start, health=3)])
    building = scene3d.Building([level, level])
    for name, theme in themes():
        for whole, target in (level, None), (building, "godot"):
            files.append(folder / f"{name}-{target or 'plain'}.glb")
            scene3d.export(whole, theme, files[-1], target=target)
    return subprocess.run(["node", Path(__file__).resolve().with_suffix(".cjs"), *files], cwd=folder).returncode


if __name__ == "__main__":
    sys.exit(main())
