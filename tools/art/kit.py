"""Writing a theme: its pictures, its models and its theme.toml."""

import json
from collections.abc import Mapping
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import numpy as np
from PIL import Image

from art.glb import glb
from art.paint import Array, Size
from art.shapes import Material, Patch, Patches, Shape

SINGLE_ROLES = ("doorway", "door", "stairs", "railing", "key", "coin", "destination", "ball")
GRID = 64  # pixels between the places where a patch can start
MARGIN = 1.5  # pixels left unused around a patch, so that filtering does not pick up the next one


class Piece(NamedTuple):
    """Furniture has no table of its own in theme.toml, only a line in [kinds] and perhaps in [lights]."""

    model: str
    kind: str
    light: dict[str, object]  # empty unless it is a lamp

    @property
    def name(self) -> str:
        return Path(self.model).stem

    def lamp(self) -> str:
        color, strength, reach = (self.light[key] for key in ("light", "light_strength", "light_reach"))
        return f'{self.name} = {{ color = "{color}", strength = {strength}, reach = {reach} }}'


class Kit:
    def __init__(self, root: Path, name: str, settings: str) -> None:
        """`settings` is the start of theme.toml: everything but the prefabs."""
        self.name = name
        self.prefabs = root / "prefabs" / name
        self.textures = root / "textures" / name
        self.tables = [f"# Made by tools/make_art.py. To get a copy to edit: scene3d theme init FOLDER --from {name}"]
        self.tables.append("format = 2\n" + dedent(settings).strip())
        self.furniture: list[Piece] = []

    def atlas(self, name: str, size: Size, images: Mapping[str, Array], glows: bool = False) -> Patches:
        """Pack images into one picture, each at the first free place. With alpha, they are cut-outs."""
        cutout = next(iter(images.values())).shape[2] == 4
        material = Material(name, f"{name}.png" if cutout else f"{name}.jpg", glows, cutout)
        sheet = np.zeros((*size, 4)) if cutout else np.full((*size, 3), 0.4)
        taken = np.zeros(size, bool)
        patches = {}
        for label, image in images.items():
            height, width = image.shape[:2]
            top, left = next(
                (top, left)
                for top in range(0, size[0] - height + 1, GRID)
                for left in range(0, size[1] - width + 1, GRID)
                if not taken[top : top + height, left : left + width].any()
            )
            place = np.s_[top : top + height, left : left + width]
            sheet[place], taken[place] = image, True
            corner = ((left + MARGIN) / size[1], (top + MARGIN) / size[0])
            patches[label] = Patch(material, corner, ((width - 2 * MARGIN) / size[1], (height - 2 * MARGIN) / size[0]))
        self.textures.mkdir(parents=True, exist_ok=True)
        picture = Image.fromarray((sheet.clip(0, 1) * 255).round().astype(np.uint8))
        picture.save(self.textures / material.picture, quality=86, optimize=True)
        return patches

    def add(self, role: str, name: str, shape: Shape, **keys: object) -> None:
        """Write a model, and give it a table with these keys."""
        self.add_table(role, self.write(role, name, shape), **keys)

    def add_table(self, role: str, model: str, **keys: object) -> None:
        fit = {} if role in ("key", "coin") else {"fit": "none"}  # those are always sized for the player
        lines = [f"{key} = {json.dumps(value)}" for key, value in {"model": model, **fit, **keys}.items()]
        self.tables.append("\n".join([f"[{role}]" if role in SINGLE_ROLES else f"[[{role}]]", *lines]))

    def furnish(self, kind: str, name: str, shape: Shape, **light: object) -> None:
        """Shade a piece of furniture and write it. Unless it hangs, the middle of its base goes to the origin."""
        if kind != "hanging":
            low, high = shape.positions.min(axis=(0, 1)), shape.positions.max(axis=(0, 1))
            shape = shape.moved(-(low[0] + high[0]) / 2, -low[1], -(low[2] + high[2]) / 2)
            shape = shape.shaded(lambda x, y, z: np.interp(y, [0, min(0.5, y.max() / 3)], [0.62, 1]))
        self.furniture.append(Piece(self.write("furniture", name, shape.toplit()), kind, light))

    def write(self, folder: str, name: str, shape: Shape) -> str:
        model = f"{folder}/{name}.glb"
        (self.prefabs / folder).mkdir(parents=True, exist_ok=True)
        (self.prefabs / model).write_bytes(glb(name, shape, f"../../../textures/{self.name}"))
        return model

    def finish(self) -> None:
        if self.furniture:
            self.tables.append("\n".join(["[kinds]", *(f'{piece.name} = "{piece.kind}"' for piece in self.furniture)]))
            self.tables.append("\n".join(["[lights]", *(piece.lamp() for piece in self.furniture if piece.light)]))
        (self.prefabs / "theme.toml").write_text("\n\n".join(self.tables) + "\n", encoding="utf-8", newline="\n")
