"""What a release gave or stored must not move. That release wrote the files beside this one: never remake them."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support.pins import contents, level_checksum, structure_checksum

import scene3d

STORED = Path(__file__).with_name("0.1")
PINS = json.loads((STORED / "checksums.json").read_text("utf-8"))


@pytest.mark.parametrize("pin", PINS["generated"], ids=lambda pin: f"{pin['generator']}-{pin['options']['seed']}")
def test_a_seed_gives_the_level_that_it_gave(pin):
    assert level_checksum(scene3d.generate(pin["generator"], **pin["options"])) == pin["checksum"]


@pytest.mark.parametrize("pin", PINS["maps"], ids=lambda pin: pin["map"])
def test_a_stored_map_opens_whole(pin):
    assert level_checksum(scene3d.load_map(STORED / "maps" / pin["map"])) == pin["checksum"]


@pytest.mark.parametrize("pin", PINS["structures"], ids=lambda pin: f"{pin['map']}-{pin['theme']}")
def test_a_stored_theme_has_the_same_walls_and_floors_on_the_same_cells(pin):
    level, theme = scene3d.load_map(STORED / "maps" / pin["map"]), scene3d.load_theme(STORED / "themes" / pin["theme"])
    assert structure_checksum(level, theme) == pin["checksum"]


@pytest.mark.parametrize("reference", sorted((STORED / "pictures").iterdir()), ids=lambda path: path.stem)
def test_a_stored_level_looks_as_it_did(reference, opengl):
    theme, view = reference.stem.split("-")
    expected = np.asarray(Image.open(reference), int)
    level = scene3d.load_map(STORED / "maps" / "prim.txt")
    picture = scene3d.snapshot(level, STORED / "themes" / theme, view, resolution=expected.shape[1::-1])
    assert (np.abs(picture - expected).max(axis=2) > 24).mean() < 0.02  # drivers differ along edges


STORED_2 = Path(__file__).with_name("0.2")
PINS_2 = json.loads((STORED_2 / "contents.json").read_text("utf-8"))


@pytest.mark.parametrize("name", PINS_2["maps"])
def test_a_stored_map_of_format_2_opens_whole(name):
    assert contents(scene3d.load_map(STORED_2 / "maps" / name)) == PINS_2["maps"][name]


def test_a_stored_theme_of_format_2_opens_whole():
    theme = scene3d.load_theme(STORED_2 / "theme")
    assert not theme.notes
    assert sorted(f"{prefab.role} {prefab.name}" for prefab in theme.prefabs) == PINS_2["prefabs"]
    assert structure_checksum(scene3d.load_map(STORED_2 / "maps" / "quest.txt"), theme) == PINS_2["structure"]
