"""What a theme.toml can say of its furniture."""

import zipfile

import pytest
from support.furniture import pieces, rooms_table, write_furnished_kit
from support.themes import instances

import scene3d
from scene3d.placement.furnishing import use_of
from scene3d.themes.starter import init_theme

CELLAR = """
[tags]
drinkable = "barrel"

[lights]
barrel = { color = "#ff0000", strength = 0.3, reach = 1.5 }
lamp_floor = { strength = 0 }

[arrangements.casks]
main = "container drinkable"
at = "run"

[uses.cellar]
holds = { casks = 4 }
weight = 0

[rooms]
side = ["cellar"]
"""


def test_a_theme_adds_an_arrangement_and_says_which_rooms_hold_it(tmp_path):
    theme, level = scene3d.load_theme(write_furnished_kit(tmp_path, tables=CELLAR)), scene3d.generate("quest", seed=1)
    cellars = [room for room in level.rooms if use_of(level, theme, room) == "cellar"]
    assert cellars and cellars == [room for room in level.rooms if room.kind == "side"]
    inside = [piece for piece in pieces(level, theme) if level.room_at(piece.cell) in cellars]
    assert {piece.name for piece in inside} == {"barrel"}
    assert (inside[0].prefab.light.color, inside[0].prefab.light.reach) == ((1, 0, 0), 1.5)


def test_a_table_of_a_usual_name_changes_only_its_own_keys(tmp_path):
    level, kit = (
        scene3d.generate("quest", seed=1),
        write_furnished_kit(tmp_path, tables="[uses.bathroom]\nweight = 1000"),
    )
    assert sum(piece.name == "bathtub" for piece in pieces(level, scene3d.load_theme(kit))) > 3


def test_a_misspelt_model_or_kind_of_room_gets_a_note(tmp_path):
    tables = '[lights]\nbarel = "red"\nCrate = "red"\n[rooms]\nentrence = "store"\nscullery = "kitchen"'
    rooms, lights = scene3d.load_theme(write_furnished_kit(tmp_path, tables=tables)).notes
    assert rooms.startswith('[rooms] names "entrence"') and rooms.endswith('did you mean "entrance"?')
    assert lights == '[lights] names "barel", which is no model here; did you mean "barrel"?'


def test_a_corrected_yaw_turns_a_piece(tmp_path):
    level, sizes = scene3d.generate("quest", seed=1), []
    for name, said in ("plain", '"statue"'), ("turned", '{ kind = "statue", yaw = 90 }'):
        kit = write_furnished_kit(tmp_path / name, models={"statue": [((-0.6, 0, -0.3), (0.6, 2, 0.3))]}, statue=said)
        sizes.append(pieces(level, scene3d.load_theme(kit))[0].prefab.size)
    assert sizes == [(1.2, 2, 0.6), (0.6, 2, 1.2)]


@pytest.mark.parametrize("source", ["own", "dungeon"])
def test_theme_init_keeps_the_furniture(tmp_path, source):
    source = write_furnished_kit(tmp_path / "kit", tables=CELLAR) if source == "own" else source
    level, copy = scene3d.generate("quest", seed=1), init_theme(tmp_path / "copy", source)
    before, after = (scene3d.load_theme(theme) for theme in (source, copy))
    assert instances(level, before, role="furniture") == instances(level, after, role="furniture") != set()
    assert {it.prefab.light for it in pieces(level, before)} == {it.prefab.light for it in pieces(level, after)}


def test_furniture_comes_from_a_zip_file_that_has_been_put_away(tmp_path):
    with zipfile.ZipFile(tmp_path / "kit.zip", "w") as archive:
        for path in write_furnished_kit(tmp_path / "kit").iterdir():
            archive.write(path, path.name)
    found = pieces(scene3d.generate("quest", seed=1), scene3d.load_theme(tmp_path / "kit.zip"))
    assert {piece.prefab.source.parent for piece in found} == {tmp_path / "kit.zip"}


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        (
            '[arrangements.x]\nmain = "tabel"',
            r'the kind in main in \[arrangements.x\] cannot be .tabel.; did you mean "table"',
        ),
        ('[arrangements.x]\nmain = "table -lage"', 'a tag in main .* did you mean "large"'),
        ('[arrangements.x]\nmain = "table,"', "the kind in main"),
        ("[arrangements.x]\nmain = 3", "main in .* must be text in quotes; got 3"),
        ('[arrangements.x]\nat = "wall"', r"no main in \[arrangements.x\]"),
        ('[arrangements.dining]\nat = "midle"', 'did you mean "middle"'),
        ('[arrangements.dining]\narund = "seat"', 'unknown key "arund" .* did you mean "around"'),
        ("[arrangements.heap]\ncluster = [5, 2]", "the least and the most"),
        ("[arrangements]\nx = 1", r"\[arrangements.x\] must be a table"),
        ("[uses.x]\nholds = { dinning = 1 }", 'did you mean "dining"'),
        ("[uses.x]\nholds = { dining = 1e9 }", "dining in holds"),
        ('[uses.x]\nholds = "dining"', "must name arrangements"),
        ('[uses.store]\nzones = ["kichen"]', 'did you mean "kitchen"'),
        ('[arrangements.heap]\nunless = "dinning"', 'did you mean "dining"'),
        ("[uses.x]\nholds = { q = 1 }", r"there are \d+ to choose from, such as \w+, \w+, \w+$"),
        ("[uses.store]\nzones = [" + '"store",' * 101 + "]", "at most 100 entries; got 101"),
        ('[rooms]\nside = ["kichen"]', 'did you mean "kitchen"'),
        ("[passages.goal]\nchance = 1", 'unknown key "chance" in .passages.goal.; choose from holds'),
        ("[passages.side]\nannex = { rug = 1 }", 'unknown key "annex" in .passages.side.'),
        ("[passages.dead_ends]\nchance = 1", 'did you mean "dead_end"'),
        ("[lights]\nbarrel = { reach = 9 }", r'reach of "barrel" in \[lights\]'),
    ],
)
def test_a_mistake_is_told_in_one_line(tmp_path, tables, message):
    with pytest.raises(scene3d.Scene3DError, match=f"theme.toml: .*{message}") as error:
        scene3d.load_theme(write_furnished_kit(tmp_path, tables=tables))
    assert "\n" not in str(error.value)


def test_uses_that_are_alike_count_as_one_in_keeping_neighbours_different(tmp_path):
    def share_of_apses(like):
        uses = "".join(f"[uses.{name}]\nholds = {{ statue = 1 }}\n" for name in ("apse", "chapel", "chantry"))
        rooms = rooms_table(["apse", "chapel", "chantry"])
        theme = scene3d.load_theme(write_furnished_kit(tmp_path, tables=f"{uses}{like}{rooms}"))
        level = scene3d.generate("quest", width=61, height=61, seed=1)
        return sum(use_of(level, theme, room) == "apse" for room in level.rooms) / len(level.rooms)

    assert share_of_apses("") < 0.39 and share_of_apses('like = "chapel"') > 0.44
