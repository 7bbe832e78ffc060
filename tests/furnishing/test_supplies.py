"""A kit that is all walls gets plain furniture in its own colours."""

from dataclasses import replace

import numpy as np
import pytest
from support.furniture import FURNITURE, faults, pieces, rooms_table, write_furnished_kit
from support.kits import painted, quest
from support.themes import DOORWAY, PANEL, TILE, write_kit

import scene3d
from scene3d import Scene3DError, load_theme
from scene3d.cli import main
from scene3d.themes import init_theme
from scene3d.themes.furniture.rules_file import ROOM_KINDS, default_rules
from scene3d.themes.supplies import SUPPLIES

STAIRS = {f"stairs_{n}": [((-1, 0, -2), (1, 1 + n / 10, 2)), ((-1, 0, 0), (1, 2, 2))] for n in range(13)}
STRUCTURE = {"wall": PANEL, "floor": TILE, "wall_doorway": DOORWAY, "fence": [((-2, 0, -0.1), (2, 1, 0.1))]} | STAIRS
OAK = 0.5, 0.2, 0.05  # linear


def supplies_in(theme):
    return [piece for piece in pieces(quest(), theme) if piece.name in SUPPLIES]


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    return painted(write_kit(tmp_path_factory.mktemp("kits") / "ruins", STRUCTURE), {"fence": OAK})


def test_supplies_are_made_of_the_kits_wood_and_stand_soundly(kit):
    theme = load_theme(kit)
    found = supplies_in(theme)
    assert {"barrel", "crate", "table", "stool"} <= {piece.name for piece in found}
    barrel = next(piece.prefab for piece in found if piece.name == "barrel")
    wood = max(barrel.meshes, key=lambda mesh: mesh.material.color[0] - mesh.material.color[2])
    assert wood.material.color[:3] == pytest.approx(
        load_theme(kit).catalogue.of_kind("fence")[0].measured.colors[0], abs=0.01
    )
    assert 0.5 < barrel.size[1] / theme.person_height < 0.9 and barrel.source.is_file()
    assert faults(quest(), theme) == {}


def test_a_kit_with_a_container_gets_only_shelves_and_one_of_a_few_models_gets_none(tmp_path):
    stocked = write_kit(tmp_path / "stocked", STRUCTURE | {"box": [((-0.5, 0, -0.5), (0.5, 1, 0.5))]})
    own = write_kit(tmp_path / "own", {"wall": PANEL, "floor": TILE})
    assert {SUPPLIES[piece.name].kind for piece in supplies_in(load_theme(stocked))} == {"shelf"}
    assert not supplies_in(load_theme(own))


def test_a_kind_that_the_kit_has_is_not_supplied(tmp_path):
    kit = write_kit(tmp_path, STRUCTURE | {"treasure_chest": [((-0.5, 0, -0.3), (0.5, 0.6, 0.3))]})
    assert "barrel" in load_theme(kit).supplies.pieces and "chest" not in load_theme(kit).supplies.pieces


def test_a_kit_with_tables_and_nothing_to_lay_them_with_gets_only_that(tmp_path):
    furniture = {name: FURNITURE[name] for name in ("table", "chair", "crate", "bookcase")}
    supplied = {piece.name for piece in supplies_in(load_theme(write_kit(tmp_path, STRUCTURE | furniture)))}
    assert {SUPPLIES[name].kind for name in supplied - set(furniture)} == {"tableware"}


@pytest.mark.parametrize("goods", [{}, {"book": FURNITURE["book"]}])
def test_a_shelf_gets_plain_boxes_only_if_the_kit_has_nothing_to_put_on_it(tmp_path, goods):
    models = {"shelf": FURNITURE["bookcase"], "crate": FURNITURE["crate"]} | goods
    theme = load_theme(write_furnished_kit(tmp_path, models=models))
    [shelf] = {piece.prefab for piece in pieces(quest(), theme) if piece.name == "shelf"}
    assert (shelf.triangle_count > 100) != bool(goods) and shelf.size == pytest.approx((1.4, 2, 0.5), abs=0.01)


def test_a_bare_kits_table_changes_only_the_keys_that_it_has(tmp_path):
    models = STRUCTURE | {"box": [((-0.5, 0, -0.5), (0.5, 1, 0.5))]}
    chosen = load_theme(write_kit(tmp_path / "bare", models)).supplies
    stated = load_theme(write_kit(tmp_path / "blue", models, '[supplies]\nmat = "blue"')).supplies
    assert chosen.pieces == ("mat", "dais", "gold", "bookcase", "store_shelves")
    assert stated == chosen._replace(mat=(0, 0, 1))


def test_init_writes_the_supplies_down_and_without_that_table_there_are_none(kit, tmp_path, capsys):
    file = init_theme(tmp_path / "copy", kit)
    assert load_theme(file).supplies == load_theme(kit).supplies
    main(["theme", "show", str(file)])
    assert "plain supplies" in capsys.readouterr().out
    before, _, after = file.read_text().partition("[supplies]")
    file.write_text(before + after[after.index("[kinds]") :])
    assert not supplies_in(load_theme(file))


@pytest.mark.parametrize("name", SUPPLIES)
def test_any_theme_can_ask_for_any_supply(tmp_path, name):
    from scene3d.themes.furniture.inventory import Inventory

    toml = f'[supplies]\npieces = "{name}"\nwood = "red"'
    theme = load_theme(write_kit(tmp_path, {"wall": PANEL, "floor": TILE}, toml))
    item, *others = [item for item in Inventory(theme, in_caves=False).items if "plain" in item.tags]
    assert len(others) == {"mat": 2, "gold": 1}.get(name, 0)
    assert item.kind == SUPPLIES[name].kind and 0 < item.prefab.triangle_count < 1000
    assert np.max(item.size) < 3 * theme.person_height / theme.cell_size


@pytest.mark.parametrize("own", [{}, {"gold_pile": [((-0.5, 0, -0.5), (0.5, 0.6, 0.5))]}])
def test_a_treasury_has_a_chest_on_a_dais_and_plain_gold_only_if_the_kit_has_none(tmp_path, own):
    models = STRUCTURE | {name: FURNITURE[name] for name in ("table", "crate", "chest")} | own
    theme = load_theme(write_kit(tmp_path, models, rooms_table("treasury")))
    found = pieces(scene3d.generate("quest", width=51, height=41, seed=7), theme)
    daises = {piece.cell: piece for piece in found if piece.name == "dais"}
    raised = [piece for piece in found if piece.name == "chest" and piece.low[1] > 0]
    assert len(daises) == len(raised) > 2
    for chest in raised:
        assert chest.yaw == daises[chest.cell].yaw and chest.low[1] == pytest.approx(
            daises[chest.cell].high[1], abs=1e-3
        )
    assert any(piece.name.startswith("gold_mound") for piece in found) != bool(own)
    assert faults(quest(), theme) == {}


def test_a_misspelt_supply_is_refused_with_the_nearest(tmp_path):
    with pytest.raises(Scene3DError, match=r"pieces in \[supplies\].*barrel"):
        scene3d.load_theme(write_kit(tmp_path, {"wall": PANEL, "floor": TILE}, '[supplies]\npieces = ["barel"]'))


@pytest.mark.parametrize("name", ["kaykit-city", "kenney-city"])
def test_a_citys_squares_get_street_furniture(real_data, name):
    theme = load_theme(real_data / "kits" / name)
    assert {SUPPLIES[piece.name].group for piece in supplies_in(theme)} == {"streets"}


@pytest.mark.parametrize(
    ("room", "piece"), [("sickbay", "bed_medical"), ("hydroponics", "crop_trough"), ("bridge", "desk_console")]
)
def test_a_ships_rooms_get_what_their_use_needs(real_data, room, piece):
    level = quest()
    theme = load_theme(real_data / "kits" / "quaternius-sci-fi")
    theme = replace(theme, rules=replace(default_rules(), rooms=dict.fromkeys(ROOM_KINDS, (room,))))
    furnished = {id(level.room_at(it.cell)) for it in pieces(level, theme) if it.name == piece}
    assert len(furnished) > len(level.rooms) / 2
