"""Other people's kits, as they were downloaded."""

from dataclasses import replace

import numpy as np
import pytest
from support.levels import level as drawn
from support.themes import FENCE, TILE, names, write_kit

import scene3d
from scene3d.placement import Layout
from scene3d.themes.look import Look

KITS = ["kaykit-dungeon", "Mini Arena", "kenney-city"]


@pytest.fixture(scope="module")
def kits(real_data):
    return {name: scene3d.load_theme(real_data / "kits" / name) for name in KITS}


def test_each_kit_brings_its_own_walls_and_floors(kits):
    assert not any(theme.notes for theme in kits.values())
    assert all(name.startswith("building") for name in names(kits["kenney-city"], "wall"))
    assert names(kits["kenney-city"], "floor") > {"pavement", "grass", "road-straight"}
    assert names(kits["Mini Arena"], "wall") == {"wall"}
    dungeon = kits["kaykit-dungeon"]
    assert len(names(dungeon, "wall")) >= 3 and len(names(dungeon, "floor")) >= 3
    pieces = " ".join(names(dungeon, "wall") | names(dungeon, "floor"))
    assert not any(word in pieces for word in ("spike", "grate", "open", "door", "corner", "half", "slope", "broken"))
    assert "torch_mounted" in names(dungeon, "prop")


@pytest.mark.parametrize("name", KITS[:2])
def test_no_sky_shows_through_a_kits_panels(opengl, kits, name):
    magenta = (1.0, 0.0, 1.0)
    look = Look(sky=magenta, fog=magenta, fog_start=1, clouds=0)
    theme = replace(kits[name], look=look, prefabs=tuple(p for p in kits[name].prefabs if p.role != "window"))
    camera = scene3d.Camera(drawn("##### #...# #.#.# #...# #####"), theme, (320, 200), antialias=False)
    for heading in range(0, 360, 45):
        below = camera.picture(position=(theme.cell_size, 0.5 * theme.cell_size), heading=heading)[100:].astype(int)
        assert not (below[..., [0, 2]].min(axis=2) - below[..., 1] > 150).any()


def assert_culling_hides_nothing(theme):
    level = scene3d.generate("prim", width=11, height=11, seed=2)
    camera, dice = scene3d.Camera(level, theme, (200, 120), antialias=False), np.random.default_rng(3)
    for x, _, z in Layout(level, theme).to_world(level.random_cells(4, seed=1)):
        view, pictures = {"position": (x, z), "heading": dice.uniform(0, 360)}, []
        for camera.stage.culling in True, False:
            pictures.append(camera.picture(**view).astype(int))
        assert (np.abs(pictures[0] - pictures[1]).max(axis=2) > 8).mean() <= 0.001


@pytest.mark.parametrize("name", KITS)
def test_culling_hides_nothing_of_a_kit(opengl, kits, name):
    assert_culling_hides_nothing(kits[name])


def test_culling_hides_nothing_behind_a_fence(opengl, tmp_path):
    assert_culling_hides_nothing(scene3d.load_theme(write_kit(tmp_path, {"fence": FENCE, "floor": TILE})))


def test_kaykits_joined_pieces_keep_their_posts(real_data, tmp_path):
    folder = (real_data / "kits" / "kaykit-dungeon" / "gltf").as_posix()
    pieces = {"wall": "straight", "wall_corner": "corner", "wall_Tsplit": "t", "wall_crossing": "crossing"}
    pieces |= {"wall_endcap": "end", "pillar": "lone"}
    toml = "".join(
        f"[[wall]]\nmodel = '{folder}/{name}.gltf.glb'\npiece = '{piece}'\n" for name, piece in pieces.items()
    )
    theme = scene3d.load_theme(write_kit(tmp_path, {"floor": TILE}, toml))
    assert [wall.structure.arms.bit_count() for wall in theme.of_role("wall")] == [2, 2, 3, 4, 1, 0]
    assert theme.of_role("wall")[1].bounds == pytest.approx(np.array([(-2, 0, -2), (0.5, 4, 0.5)]), abs=1e-3)
    assert theme.wall_width == pytest.approx(0.25)
