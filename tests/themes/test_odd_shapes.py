"""Whatever triangles a model holds, it is fitted or refused cleanly in every role."""

import numpy as np
import pytest
from support.levels import level as drawn
from support.models import obj
from support.themes import write_picture

from scene3d import Scene3DError, load_theme, place

USES = [
    'wall = [{model = "a.obj"}]\nfloor = [{model = "a.obj"}]\nceiling = [{model = "a.obj"}]',
    'wall = [{model = "a.obj", fit = "panel"}]\nprop = [{model = "a.obj", on = "wall", light = "red", flame = true}]',
    'wall = [{model = "a.obj", fit = "block", up = "y"}]\nball = {model = "a.obj", texture = "a.png"}',
    'wall = [{model = "a.obj", fit = "none"}]\nprop = [{model = "a.obj", on = "dead_end"}]',
    'wall = [{model = "a.obj"}, {model = "a.obj", piece = "corner"}, {model = "a.obj", piece = "end"}]',
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(8))
def test_random_triangles_give_finite_prefabs(tmp_path, seed):
    dice = np.random.default_rng(seed)
    count, size = dice.choice([1, 2, 40]), dice.choice([0, 1e-3, 1, 1, 1, 30], 3) * dice.choice([1e-4, 1, 1e5])
    points = dice.integers(0, 3, (3 * count, 3)) * size + dice.choice([0, 50]) * size.max()
    (tmp_path / "a.obj").write_bytes(obj(points, np.arange(3 * count).reshape(-1, 3)))
    write_picture(tmp_path / "a.png")
    for use in USES:
        (tmp_path / "theme.toml").write_text(use if "floor" in use else use + '\nfloor = [{texture = "a.png"}]')
        theme = load_theme(tmp_path)
        assert 0 < theme.wall_height < np.inf and 0 < theme.cell_size < np.inf
        batches = place(drawn("#### #..# ####"), theme)
        assert any(batch.role == "wall" for batch in batches)
        for batch in batches:
            assert np.isfinite(batch.prefab.bounds).all() and np.isfinite(batch.positions).all()


@pytest.mark.parametrize("use", USES)
def test_a_model_with_no_size_is_refused_by_name(tmp_path, use):
    (tmp_path / "a.obj").write_bytes(obj(np.ones((3, 3)), np.array([[0, 1, 2]])))
    write_picture(tmp_path / "a.png")
    (tmp_path / "theme.toml").write_text(use)
    with pytest.raises(Scene3DError, match=r"a\.obj"):
        load_theme(tmp_path)
