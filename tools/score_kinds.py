"""Prints how many models get the right kind, and how many structural ones still do when renamed to numbers.

    python tools/score_kinds.py KITS_FOLDER LABELS.csv

The labels' columns are kit (a folder in KITS_FOLDER), name, kind and also; either kind counts as right.
"""

import argparse
import csv
import shutil
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from scene3d.assets import ModelReader
from scene3d.themes.fitting.asset import ModelCache
from scene3d.themes.kits.catalogue import Catalogue
from scene3d.themes.kits.kinds import KINDS, STRUCTURE
from scene3d.themes.kits.listing import is_model, listing

Labels = dict[str, tuple[str, str]]  # by model's name


def read_labels(path: Path) -> dict[str, Labels]:
    kits: dict[str, Labels] = defaultdict(dict)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            kits[row["kit"]][row["name"]] = row["kind"], row["also"]
    return kits


def catalogue(folder: Path, files: list[Path]) -> Catalogue:
    return Catalogue(folder, files, ModelCache(ModelReader(folder)), {})


def kinds_by_shape(named: Catalogue) -> dict[str, str]:
    """From a copy of the kit in which each model, and each folder that holds one, is called by a number."""
    with tempfile.TemporaryDirectory() as scratch:
        paths = [piece.file.relative_to(named.folder) for piece in named.pieces]
        folders = {part for path in paths for part in path.parts[:-1]}
        numbers = {part: str(number) for number, part in enumerate(sorted(folders))}

        def copy(path: Path, name: str) -> Path:
            target = Path(scratch, *(numbers.get(part, part) for part in path.parts[:-1]), name)
            target.parent.mkdir(parents=True, exist_ok=True)
            return Path(shutil.copyfile(named.folder / path, target))

        for other in named.folder.rglob("*"):  # models find their buffers and pictures by name
            if other.is_file() and not is_model(other):
                copy(other.relative_to(named.folder), other.name)
        names = {copy(path, f"{n}{path.suffix}"): named.pieces[n].name for n, path in enumerate(paths)}
        return {names[piece.file]: piece.kind for piece in catalogue(Path(scratch), list(names)).pieces}


def score(folder: Path, labels: Labels) -> Counter[str]:
    """A model that is left out, say as a copy of another, counts as wrong."""
    named = catalogue(folder, [path for path in listing(folder, folder).files if is_model(path)])
    by_name, by_shape = {piece.name: piece.kind for piece in named.pieces}, kinds_by_shape(named)
    structure = {name: kinds for name, kinds in labels.items() if KINDS[kinds[0]].group == STRUCTURE}
    return Counter(
        models=len(labels),
        named=sum(by_name.get(name) in kinds for name, kinds in labels.items()),
        structure=len(structure),
        numbered=sum(by_shape.get(name) in kinds for name, kinds in structure.items()),
    )


def row(title: str, counts: Counter[str]) -> str:
    pairs = (counts["named"], counts["models"]), (counts["numbered"], counts["structure"])
    return f"{title:<26}" + "".join(f"{f'{right}/{of}':>14}{right / max(of, 1):>8.1%}" for right, of in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kits", type=Path)
    parser.add_argument("labels", type=Path)
    arguments = parser.parse_args()
    print(f"{'kit':<26}{'all, named':>22}{'structure, numbered':>22}")
    total: Counter[str] = Counter()
    for kit, labels in read_labels(arguments.labels).items():
        counts = score((arguments.kits / kit).resolve(), labels)
        total += counts
        print(row(kit, counts))
    print(row("all", total))


if __name__ == "__main__":
    main()
