"""The kinds that the catalogue gives to models. labels.csv is our own, and is model-labelled from contact sheets."""

import runpy
from collections import Counter
from pathlib import Path

import pytest
from support.themes import CUBE, DOORWAY, FENCE, PANEL, TILE, TRIMMED_PANEL, write_kit, write_model

import scene3d

HERE = Path(__file__).resolve().parent


def box(width, height, depth, lift=0):
    return [((-width / 2, lift, -depth / 2), (width / 2, lift + height, depth / 2))]


WINDOW = [*DOORWAY, *box(1.6, 1, 0.5)]
SHAPES = {
    "a wall": ("wall", PANEL),
    "a wall with trims": ("wall", TRIMMED_PANEL),
    "a floor": ("floor", TILE),
    "a ceiling": ("ceiling", box(4, 0.2, 4, lift=3)),
    "an open doorway": ("doorway", DOORWAY),
    "a doorway with its leaf": ("doorway", [*DOORWAY, *box(1.6, 2.2, 0.1)]),
    "an open window": ("window", WINDOW),
    "a window with a pane": ("window", [*WINDOW, *box(1.6, 1.2, 0.05, lift=1)]),
    "a door": ("door", box(1.6, 2.4, 0.1)),
    "a pillar": ("pillar", box(0.6, 3, 0.6)),
    "a stout column": ("pillar", [*box(2, 0.6, 2), *box(1.2, 3.2, 1.2), *box(2, 0.6, 2, lift=2.6)]),
    "a fence": ("fence", FENCE),
    "an L": ("corner", [((0, 0, 0), (2.25, 3, 0.5)), ((0, 0, 0), (0.5, 3, 2.25))]),
    "a thin T": ("corner", [*box(4, 3, 0.2), ((-0.1, 0, 0), (0.1, 3, 2))]),
    "a crossing": ("corner", [*PANEL, *box(0.5, 3, 4)]),
    "stairs": ("stairs", [((-2, 0, step - 2), (2, 0.6 * (step + 1), step - 1)) for step in range(4)]),
    "a road": ("road", [*box(4, 0.1, 4), ((-2, 0, -2), (-1.2, 0.3, 2)), ((1.2, 0, -2), (2, 0.3, 2))]),
    "a block of ground": ("terrain", box(4, 2, 4)),
    "a table": ("table", [*box(1.6, 0.1, 1, lift=0.9), *box(0.2, 0.9, 0.2)]),
    "a crate": ("container", box(1, 1, 1)),
    "a banner as wide as a wall": ("hanging", box(3.8, 2.5, 0.1, lift=0.5)),
}
LEAF, SMALL, TUFT = box(1.6, 2.4, 0.1), box(0.4, 0.6, 0.4), box(0.8, 0.5, 0.6)


def kinds(folder):
    return {piece.name: piece.kind for piece in scene3d.load_theme(folder).catalogue.pieces}


def test_the_real_kits_get_their_kinds_with_names_and_with_numbers(real_data):
    tool = runpy.run_path(str(HERE.parents[1] / "tools" / "score_kinds.py"))
    kits = tool["read_labels"](HERE / "labels.csv")
    total = sum((tool["score"](real_data / "kits" / kit, labels) for kit, labels in kits.items()), Counter())
    assert total["models"] >= 600
    assert total["named"] >= 0.9 * total["models"]
    assert total["numbered"] >= 0.75 * total["structure"]


@pytest.mark.parametrize("how", [{}, {"unit": 100}, {"quarters": 1}, {"z_up": True}], ids=str)
def test_shape_decides_where_names_are_numbers(tmp_path, how):
    for number, (_, boxes) in enumerate(SHAPES.values()):
        write_model(tmp_path / f"{number}.obj", boxes, **how)
    found = kinds(tmp_path)
    assert {what: found[str(number)] for number, what in enumerate(SHAPES)} == {
        what: kind for what, (kind, _) in SHAPES.items()
    }


@pytest.mark.parametrize(
    ("name", "boxes", "kind"),
    [
        ("SM_Bld_House_Wall_01", PANEL, "wall"),
        ("cabin-window-large", WINDOW, "window"),
        ("wall_corrugated", PANEL, "wall"),
        ("wall_cross_beams", PANEL, "wall"),
        ("wall_arch", DOORWAY, "doorway"),
        ("wall_lamp", SMALL, "light"),
        ("oak_door", LEAF, "door"),
        ("firehydrant", SMALL, "fixture"),
        ("ceilingFan", box(2, 0.3, 2), "hanging"),
        ("coat_rack", SMALL, "fixture"),
        ("apple_tree", box(2, 5, 2), "tree"),
        ("kitchentable", box(2, 1, 2), "counter"),
        ("grass", TILE, "floor"),
        ("grass", TUFT, "plant"),
        ("tile_rocks", [*TILE, *box(1, 2, 1)], "terrain"),
        ("roof_tiles", TILE, "ceiling"),
        ("roof_tiles", box(4, 2, 4), "roof"),
        ("tower_top", box(4, 1, 4), "roof"),
        ("hedge", box(4, 1, 1), "fence"),
        ("Holztür", LEAF, "door"),
        ("Wandfackel", SMALL, "light"),
        ("Straße_Kurve", TILE, "road"),
        ("mur_fenêtre", PANEL, "window"),
        ("étagère", CUBE, "shelf"),
        ("pared_puerta", PANEL, "doorway"),
        ("árbol", CUBE, "tree"),
        ("стена", PANEL, "wall"),
    ],
)
def test_a_name_and_a_shape_give_a_kind(tmp_path, name, boxes, kind):
    assert kinds(write_kit(tmp_path, {"wall": PANEL, "floor": TILE, name: boxes}))[name] == kind


def test_a_folder_names_the_models_that_have_no_name(tmp_path):
    assert kinds(write_kit(tmp_path, {"wall": PANEL, "floor": TILE, "Statues/7": SMALL}))["7"] == "statue"


def test_each_piece_says_why_it_has_its_kind(tmp_path):
    kit = write_kit(tmp_path, {"wall": PANEL, "floor": TILE, "wall_b": DOORWAY, "3": box(0.6, 3, 0.6)})
    assert {piece.name: piece.reason for piece in scene3d.load_theme(kit).catalogue.pieces} == {
        "wall": 'its name says "wall"',
        "floor": 'its name says "floor"',
        "wall_b": 'its name says "wall", and it has an opening',
        "3": "its shape: tall and slender",
    }


@pytest.mark.filterwarnings("error")
def test_models_with_no_thickness_are_classified(tmp_path):
    kit = write_kit(tmp_path, {"wall": PANEL, "floor": TILE, "1": box(4, 3, 0), "2": box(4, 0, 4), "3": box(1, 1, 0)})
    found = kinds(kit)
    assert (found["1"], found["2"]) == ("wall", "floor")
