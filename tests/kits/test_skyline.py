"""What keeps a level from looking like boxes: tiers, turf, houses among cliffs, patterns and ceilings."""

import numpy as np
import pytest
from PIL import Image
from support.kits import HOUSE, TREE, WINDOW, painted, quest
from support.themes import PANEL, TILE, write_kit

import scene3d
from scene3d import load_theme
from scene3d.level import Region
from scene3d.themes import init_theme

BROWN, GREEN = (0.5, 0.2, 0.1), (0.1, 0.5, 0.1)
ROOF = [((-2, 0, -2), (2, 0.6, 2)), ((-2, 0.6, -1), (2, 1.4, 1))]
TREES = {f"tree_{n}": [*TREE, ((-0.5, 5, -0.5), (0.5, 5.5 + n / 10, 0.5))] for n in range(3)}


def spans(batches, wanted):
    """For each cell, the lowest and the highest point of the wanted prefab that stands on it."""
    found = {}
    for batch in (batch for batch in batches if wanted(batch.prefab)):
        for cell, y in zip(batch.cells.tolist(), batch.positions[:, 1], strict=True):
            found[tuple(cell)] = tuple(y + batch.prefab.bounds[:, 1])
    return found


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    models = {"wall": PANEL, "wall_window": WINDOW, "floor": TILE, "roof": ROOF} | TREES
    return write_kit(tmp_path_factory.mktemp("kits") / "town", models)


def test_some_houses_have_an_upper_floor_and_every_roof_rests_on_what_is_under_it(town):
    theme = load_theme(town)
    batches = scene3d.place(quest(), theme)
    tiers = spans(batches, lambda prefab: prefab.on == "tier")
    roofs = spans(batches, lambda prefab: prefab.name == "roof" and prefab.role == "scenery")
    assert 0.25 < len(tiers) / len(roofs) < 0.75
    for cell, (foot, _) in roofs.items():
        assert foot == pytest.approx(tiers[cell][1] if cell in tiers else theme.wall_height, abs=0.15)
    assert [foot for foot, _ in tiers.values()] == pytest.approx([theme.wall_height] * len(tiers), abs=0.15)


def test_a_region_and_the_theme_that_init_writes_have_the_same_tiers(town, tmp_path):
    def roofs(theme, *region):
        return spans(scene3d.place(quest(), theme, *region), lambda prefab: prefab.name == "roof")

    whole, part = roofs(load_theme(town)), roofs(load_theme(town), Region(4, 5, 14, 17))
    assert len(set(part.values())) == 2 and part.items() <= whole.items()
    init_theme(tmp_path / "copy", town)
    assert roofs(load_theme(tmp_path / "copy")) == whole


def test_cliffs_have_turf_on_their_edge_and_terraces_above(tmp_path):
    kit = write_kit(tmp_path / "kit", {"cliff": PANEL, "cliff_top": PANEL, "floor": TILE} | TREES)
    painted(kit, {"cliff": BROWN, "cliff_top": BROWN, "floor": GREEN})
    with (kit / "cliff_top.mtl").open("a") as materials:
        materials.write("newmtl turf\nKd {} {} {}\n".format(*GREEN))
    with (kit / "cliff_top.obj").open("a") as model:
        corners = "".join(f"v {x} 3.01 {z}\n" for x, z in ((-2, -0.25), (-2, 0.25), (2, 0.25), (2, -0.25)))
        model.write(f"\nusemtl turf\n{corners}f -4 -3 -2 -1\n")
    theme = load_theme(kit)
    assert {wall.name for wall in theme.of_role("wall")} == {"cliff_top"}
    assert spans(scene3d.place(quest(), theme), lambda prefab: prefab.on == "tier")


def test_a_built_wall_keeps_its_one_height(tmp_path):
    theme = load_theme(write_kit(tmp_path / "kit", {"wall": PANEL, "floor": TILE} | TREES))
    assert {prefab.on for prefab in theme.of_role("scenery")} == {"wall", "outside"}


def test_houses_are_set_into_walls_of_land(tmp_path):
    kit = write_kit(tmp_path / "kit", {"house": HOUSE, "terrain_block": [((-1, 0, -1), (1, 1, 1))]} | TREES)
    batches = [batch for batch in scene3d.place(quest(), load_theme(kit)) if batch.role == "wall"]
    walls = {tuple(cell): batch.prefab.name for batch in batches for cell in batch.cells.tolist()}
    pairs = [{name, walls[row, col + 1]} for (row, col), name in walls.items() if (row, col + 1) in walls]
    assert {"house", "terrain_block"} in pairs and {"terrain_block"} in pairs and {"house"} not in pairs


def home(folder, stoves):
    """They differ in height, as copies count as one piece."""
    models = {f"stove_{n}": [((-0.5, 0, -0.5), (0.5, 1 + n / 50, 0.5))] for n in range(stoves)}
    return painted(write_kit(folder, {"wall": PANEL, "floor": TILE} | models), {"floor": BROWN})


def test_a_home_gets_a_ceiling_and_planks_but_a_few_models_stay_as_they_were_made(tmp_path):
    large, small = load_theme(home(tmp_path / "large", 16)), load_theme(home(tmp_path / "small", 2))
    assert large.of_role("ceiling") and not small.of_role("ceiling")
    assert "given a pattern of planks" in large.of_role("floor")[0].corrections
    assert all(mesh.material.texture is None for prefab in small.prefabs for mesh in prefab.meshes)


def test_a_pattern_shows_and_keeps_the_colour(opengl, tmp_path):
    kit = home(tmp_path / "kit", 0)

    def floor(line):
        (kit / "theme.toml").write_text(f'[[wall]]\nmodel = "wall.obj"\n[[floor]]\nmodel = "floor.obj"\n{line}')
        camera = scene3d.Camera(scene3d.Level(np.zeros((9, 9), bool)), load_theme(kit), (160, 120))
        return camera.picture(position=(0, 0), pitch=80)[30:90, 40:120].reshape(-1, 3)

    plain, planks = floor(""), floor('pattern = "planks"')
    assert planks.mean(axis=0) == pytest.approx(plain.mean(axis=0), rel=0.03)
    assert planks[:, 0].std() > plain[:, 0].std() + 1.5


@pytest.mark.parametrize("size", [(48, 32), (32, 48), (64, 32), (40, 32)])
def test_a_picture_of_any_shape_repeats_whole_on_a_floor(tmp_path, size):
    Image.new("RGB", size, "red").save(tmp_path / "boards.png")
    [floor] = load_theme("classic", floor=tmp_path / "boards.png").of_role("floor")
    repeats = np.ptp(floor.meshes[0].uvs, axis=0)
    assert repeats == pytest.approx(np.rint(repeats)) and repeats.min() == pytest.approx(1)
