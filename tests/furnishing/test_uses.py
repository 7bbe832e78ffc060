"""Which use each room gets."""

import numpy as np
import pytest
from support.furniture import FURNITURE, pieces, write_furnished_kit
from support.kits import quest
from support.levels import level as drawn
from support.themes import PANEL, write_kit

import scene3d
from scene3d.level import Region
from scene3d.placement.furnishing import use_of


def test_a_room_keeps_to_its_use_and_its_neighbours_have_others(tmp_path):
    theme, level = (
        scene3d.load_theme(write_furnished_kit(tmp_path)),
        scene3d.generate("quest", width=61, height=45, seed=1),
    )
    uses = {}
    for piece in pieces(level, theme):
        room = level.room_at(piece.cell)
        uses.setdefault(piece.name, set()).add(room and use_of(level, theme, room))
    assert uses["bathtub"] == {"bathroom"} and uses["bed"] <= {"bedroom", "barracks"}
    assert uses["stove"] == {"kitchen"}
    by_doorway = {}
    for room in level.rooms:
        for doorway in room.doorways.tolist():
            by_doorway.setdefault(tuple(doorway), []).append(use_of(level, theme, room))
    pairs = [both for both in by_doorway.values() if len(both) == 2]
    assert len(pairs) > 20 and all(first != second for first, second in pairs)


def test_each_use_is_spread_over_a_level(tmp_path):
    tables = "".join(f"[uses.{name}]\nholds = {{ chest = 1 }}\nweight = 1e6\n" for name in "abcdefgh")
    theme = scene3d.load_theme(write_furnished_kit(tmp_path, tables=tables))
    counts = []
    for level in (scene3d.generate("quest", seed=seed) for seed in range(12)):
        uses = [use_of(level, theme, room) for room in level.rooms]
        assert uses and set(uses) <= set("abcdefgh")
        counts += [uses.count(name) - len(uses) / 8 for name in "abcdefgh"]
    assert np.std(counts) < 1.1  # at random it is over 1.5


def test_a_use_keeps_to_its_flooring(tmp_path):
    toml = '[[floor]]\ncolor = "#40a040"\nstyle = "lawn"\n[[floor]]\ncolor = "#909090"\nstyle = "yard"\n'
    for name, flooring in zip("abcxyz", ["grass"] * 3 + ["stone"] * 3, strict=True):
        toml += f'[uses.{name}]\nholds = {{ chest = 1 }}\nweight = 1e6\nflooring = "{flooring}"\n'
    theme, level = scene3d.load_theme(write_kit(tmp_path, {"wall": PANEL, "chest": FURNITURE["chest"]}, toml)), quest()
    [lawns] = [batch.cells.tolist() for batch in scene3d.place(level, theme) if batch.prefab.style == "lawn"]
    pairs = {(room.cells[0].tolist() in lawns, use_of(level, theme, room) in "abc") for room in level.rooms}
    assert pairs == {(True, True), (False, False)}


def test_a_room_with_coins_in_it_is_no_smaller(tmp_path):
    tables = "[uses.closet]\nholds = { chest = 1 }\nweight = 1e6\ncells = [1, 18]\n"
    theme = scene3d.load_theme(write_furnished_kit(tmp_path, tables=tables))
    level = drawn("######### #.....### #.....### #......SG #.....### #########").with_things(
        [scene3d.Thing("coin", (1, col)) for col in (1, 2, 3)]
    )
    assert len(level.rooms[0].cells) == 20 and use_of(level, theme, level.rooms[0]) != "closet"


@pytest.mark.parametrize(("kind", "is_kept"), [("open_plan", False), ("library", False), ("bedroom", True)])
def test_a_named_use_is_taken_only_if_the_kit_has_its_pieces(tmp_path, kind, is_kept):
    models = {name: boxes for name, boxes in FURNITURE.items() if name != "bookcase"}
    theme = scene3d.load_theme(write_furnished_kit(tmp_path / "kit", models=models))
    (tmp_path / "map.txt").write_text(
        f'#######\n#...###\n#.K..G#\n#S..###\n#######\n\n[legend]\nK = {{ room = "{kind}" }}\n'
    )
    level = scene3d.load_map(tmp_path / "map.txt")
    assert (use_of(level, theme, level.rooms[0]) == kind) == is_kept


def test_a_room_that_the_map_leaves_bare_has_nothing(tmp_path):
    theme = scene3d.load_theme(write_furnished_kit(tmp_path / "kit"))
    (tmp_path / "map.txt").write_text(
        "###########\n#...#...#G#\n#.B...K...#\n#S..#...###\n###########\n\n[legend]\n"
        + 'B = { bare = "room" }\nK = { room = "kitchen" }\n'
    )
    level = scene3d.load_map(tmp_path / "map.txt")
    assert [use_of(level, theme, room) for room in level.rooms] == [None, "kitchen"]
    found = pieces(level, theme)
    assert found and not any(Region(1, 1, 4, 4).contains(Region.around(piece.cell)) for piece in found)


@pytest.mark.parametrize("name", ["dungeon", "hedge", "station"])
def test_a_built_in_theme_has_four_uses_or_more(name):
    level, theme = scene3d.generate("quest", seed=1), scene3d.load_theme(name)
    assert len({use_of(level, theme, room) for room in level.rooms} - {None}) >= 4


def test_a_room_that_comes_out_bare_is_furnished_anew(tmp_path, monkeypatch):
    kit = write_furnished_kit(tmp_path)

    def counts():
        theme = scene3d.load_theme(kit)
        return [len(pieces(quest(seed), theme)) for seed in range(6)]

    with_tries = counts()
    monkeypatch.setattr("scene3d.placement.furnishing.rooms.MOST_TRIES", 1)
    assert sum(with_tries) > sum(counts())
