"""A wall of any unit, pivot or up axis lands on its cell."""

import numpy as np
import pytest
from support.levels import level as drawn
from support.themes import (
    CUBE,
    DOORWAY,
    FENCE,
    PANEL,
    TRIMMED_PANEL,
    distances,
    instances,
    named,
    names,
    world_triangles,
    write_kit,
    write_model,
    write_picture,
)

import scene3d
from scene3d import load_theme
from scene3d.assets.mesh import Material, Picture, Texture
from scene3d.themes.fitting.shape import Z
from scene3d.themes.fitting.solids import box
from scene3d.themes.fitting.upright import shows_its_back

ROOM = """
    #####
    #...#
    #.#.#
    #...#
    #####
"""
RECESSED = [((-2, 0, -0.5), (2, 3, -0.1)), ((-2, 0, -0.5), (-1.6, 3, 0.5)), ((1.6, 0, -0.5), (2, 3, 0.5))]
SPLIT_AT_THE_ENDS = [((-1.9, 0, -0.25), (1.9, 3, 0.25)), ((-2, 0, -0.25), (2, 0.3, 0.25))]
ODDITIES = [{}, {"unit": 100}, {"unit": 0.01, "pivot": (3, -7, 11)}, {"z_up": True}, {"quarters": 1}]


def with_wall(tmp_path, boxes, **options):
    return load_theme("classic", wall=write_model(tmp_path / "wall.obj", boxes, **options))


@pytest.mark.parametrize("oddity", ODDITIES)
def test_a_block_fills_its_cell_and_takes_quarter_turns(tmp_path, oddity):
    (wall,) = with_wall(tmp_path, [((0, 0, 0), (2, 3, 2))], **oddity).of_role("wall")
    assert wall.bounds == pytest.approx(np.array([(-0.5, 0, -0.5), (0.5, 2, 0.5)]), abs=1e-3)
    assert (wall.structure.fit, wall.rotate, wall.structure.on_floor) == ("block", "quarter", False)
    assert wall.structure.cover == pytest.approx(2, abs=0.01)


@pytest.mark.parametrize("oddity", ODDITIES)
def test_a_panel_scales_evenly_and_the_height_follows(tmp_path, oddity):
    shelf = [((-0.5, 1.5, 0.25), (0.5, 1.7, 0.65))]
    theme = with_wall(tmp_path, PANEL + shelf, **oddity)
    (wall,) = theme.of_role("wall")
    assert (wall.structure.fit, theme.cell_size) == ("panel", 1)
    assert theme.wall_height == pytest.approx(0.75, abs=1e-3)
    assert wall.bounds == pytest.approx(np.array([(-0.5, 0, -0.1625), (0.5, 0.75, 0.0625)]), abs=1e-3)


def ribs(z):
    """On the side of a PANEL that is at this z."""
    return [((x, 0, min(z, 1.3 * z)), (x + 0.4, 3, max(z, 1.3 * z))) for x in (-1.5, -0.2, 1.1)]


def is_turned_round(wall):
    return "turned by 180 to face the floor" in wall.corrections


@pytest.mark.parametrize(
    ("boxes", "is_turned"),
    [
        (PANEL, False),
        (PANEL + ribs(0.25), False),
        (PANEL + ribs(-0.25), True),
        (PANEL + ribs(0.25)[:1] + ribs(-0.25), False),
    ],
    ids=["plain", "ribs in front", "ribs behind", "ribs on both sides"],
)
def test_a_panel_that_is_blank_only_on_its_usual_front_is_turned_round(tmp_path, boxes, is_turned):
    assert is_turned_round(*with_wall(tmp_path, boxes).of_role("wall")) == is_turned


@pytest.mark.parametrize("key", ['front = "south"', "yaw = 180"])
def test_a_panel_that_its_entry_has_turned_is_left_so(tmp_path, key):
    kit = write_kit(tmp_path, {"panel": PANEL + ribs(-0.25)}, f'[[wall]]\nmodel = "panel.obj"\n{key}')
    assert not is_turned_round(*load_theme(kit).of_role("wall"))


@pytest.mark.parametrize(("painted_side", "relief", "is_turned"), [(1, 0, True), (-1, 0, False), (-1, 1, False)])
def test_a_panels_painted_side_is_its_front_even_with_struts_behind(painted_side, relief, is_turned):
    stripes = np.full((8, 8, 4), 255, np.uint8)
    stripes[::2, :, :3] = 0
    painted, plain = Material(texture=Texture(Picture("stripes", stripes))), Material()
    front, back = (painted, plain) if painted_side == -1 else (plain, painted)
    panel = box((-2, 0, -0.2), (2, 3, 0), front).joined(box((-2, 0, 0), (2, 3, 0.2), back))
    if relief:
        panel = panel.joined(box((-0.5, 0, 0.2), (0.5, 3, 0.5), plain))
    assert shows_its_back(panel, Z) == is_turned


def test_a_given_height_stretches_panels(tmp_path):
    theme = load_theme("classic", wall=[write_model(tmp_path / "wall.obj", PANEL)], wall_height=3)
    assert theme.of_role("wall")[0].size == pytest.approx((1, 3, 0.125))


def test_decoration_does_not_shrink_a_block(tmp_path):
    (wall,) = with_wall(tmp_path, [*CUBE, ((0.5, 0.5, -0.1), (0.8, 0.6, 0.1)), ((0, 1, 0), (0.1, 1.5, 0.1))]).of_role(
        "wall"
    )
    assert wall.bounds == pytest.approx(np.array([(-0.5, 0, -0.5), (0.8, 3, 0.5)]))


def test_a_kits_blocks_share_one_scale(tmp_path):
    def house(width, height):
        return [
            ((-width, 0, -width), (width, 0.1, width)),
            ((-0.8 * width, 0, -0.8 * width), (0.8 * width, height, 0.8 * width)),
        ]

    kit = write_kit(tmp_path, {"house_a": house(1, 2), "house_b": house(1, 5), "house_c": house(0.8, 3)})
    theme = load_theme(kit, cell_size=1)
    sizes = [named(theme, f"house_{letter}").size for letter in "abc"]
    assert np.array(sizes) == pytest.approx(np.array([(1, 1, 1), (1, 2.5, 1), (0.8, 1.5, 0.8)]))
    assert [named(theme, f"house_{letter}").structure.on_floor for letter in "abc"] == [False, False, True]
    assert theme.eye_height < 1


def test_boxes_from_different_sources_each_fill_the_cell(tmp_path):
    shapes = [CUBE, [((0, 0, 0), (1, 3, 1))], [((0, 0, 0), (80, 80, 80))], [((0, 0, 0), (0.8, 1, 0.8))]]
    theme = load_theme("classic", wall=[write_model(tmp_path / f"{i}.obj", boxes) for i, boxes in enumerate(shapes)])
    assert np.array([wall.size for wall in theme.of_role("wall")]) == pytest.approx(np.tile((1, 2, 1), (4, 1)))


def test_a_half_panel_is_doubled_rather_than_stretched(tmp_path):
    half = [((0, 0, -0.25), (2, 3, 0.25))]
    theme = load_theme(write_kit(tmp_path, {"wall/whole": PANEL, "wall/part": half}))
    assert named(theme, "part").size == pytest.approx((4, 3, 0.5), abs=0.01)
    assert named(theme, "part").triangle_count == 24


def test_a_panel_stands_on_each_face_between_wall_and_floor_with_its_front_to_the_floor(tmp_path):
    level, theme = drawn(ROOM), with_wall(tmp_path, PANEL)
    (batch,) = [batch for batch in scene3d.place(level, theme) if batch.role == "wall"]
    assert len(batch) == 16
    fronts = -np.stack([np.sin(np.radians(batch.yaw)), np.cos(np.radians(batch.yaw))], axis=1)
    x, z = (batch.positions[:, [0, 2]] + 0.1 * fronts).T
    assert (level.tiles[np.floor(2.5 - z).astype(int), np.floor(2.5 + x).astype(int)] == scene3d.Tile.FLOOR).all()


@pytest.mark.parametrize("boxes", [PANEL, TRIMMED_PANEL, RECESSED, SPLIT_AT_THE_ENDS, DOORWAY])
def test_no_ray_gets_through_panelled_walls_or_their_tops(tmp_path, boxes):
    theme = with_wall(tmp_path, boxes)
    triangles, random = world_triangles(drawn(ROOM), theme), np.random.default_rng(1)
    seams = [np.array([x, 0.4, 1.5]) for x in (-1.499, -0.5001, -0.4999, 0.5001, 1.499)]
    for target in seams + [np.array([x, random.uniform(0.01, 0.7), 1.5]) for x in random.uniform(-1.5, 1.5, 25)]:
        for eye in np.array([target[0], 0.4, 1.0]), np.array([-1.0, target[1], 0.9]):
            assert distances(triangles, eye, (target - eye) / np.linalg.norm(target - eye))[0] < 3.5
    for x, z in random.uniform(-0.499, 0.499, (40, 2)):
        assert distances(triangles, np.array([x, 1.75, z]), np.array([0, -1, 0]))[0] == pytest.approx(1, abs=0.02)


def test_no_two_surfaces_lie_in_one_plane_at_corners(tmp_path):
    triangles = world_triangles(drawn(ROOM), with_wall(tmp_path, TRIMMED_PANEL), ["wall"])
    down = [((x, 2, z), (0, -1, 0)) for x, z in ((0.47, 0.46), (-0.46, 0.47), (1.47, 1.48), (-1.48, 1.47))]
    for origin, direction in [*down, ((0.46, 0.4, 1), (0, 0, -1)), ((1, 0.4, -0.46), (-1, 0, 0))]:
        found = np.unique(distances(triangles, np.array(origin), np.array(direction)).round(7), return_counts=True)
        assert found[1][0] <= 2  # a panel's own two boxes share their top
        assert found[0][1] - found[0][0] > 0.002


def test_a_panels_body_keeps_out_of_the_corridor(tmp_path):
    deep_plinth = [*PANEL, ((-2, 0, -0.25), (2, 0.5, 1.1))]
    triangles = world_triangles(drawn("~.~ .#. ~.~"), with_wall(tmp_path, deep_plinth))
    assert np.abs(triangles[..., [0, 2]]).max() <= 0.581


def test_a_fence_is_left_open_with_floor_under_it(tmp_path):
    level, theme = drawn(ROOM), with_wall(tmp_path, FENCE)
    assert all(prefab.structure.cover == 0 for prefab in theme.prefabs)
    assert "core" not in names(theme, "core")
    assert len(instances(level, theme, role="floor")) == 25


def test_a_block_hides_things_only_up_to_its_first_gap(tmp_path):
    slit = [((-0.5, 0, -0.5), (0.5, 0.3, 0.5)), ((-0.5, 0.305, -0.5), (0.5, 1, 0.5))]
    assert 0.4 <= with_wall(tmp_path, slit).of_role("wall")[0].structure.cover <= 0.6


@pytest.mark.parametrize(("size", "repeats"), [((8, 8), 2), ((16, 8), 4), ((8, 32), 0.5)])
def test_a_picture_repeats_upright_and_unstretched(tmp_path, size, repeats):
    theme = load_theme("classic", wall=[write_picture(tmp_path / "bricks.png", size)], cell_size=3)
    (mesh,) = theme.of_role("wall")[0].meshes
    for side in range(4):
        heights, (u, v) = mesh.positions[4 * side : 4 * side + 4, 1], mesh.uvs[4 * side : 4 * side + 4].T
        assert np.ptp(u) == pytest.approx(1)
        assert v == pytest.approx(1 - heights / 6 * repeats)


@pytest.mark.parametrize(("size", "repeats"), [((8, 8), (1, 1)), ((16, 8), (1, 2)), ((8, 16), (2, 1))])
def test_a_picture_repeats_a_whole_number_of_times_on_a_floor(tmp_path, size, repeats):
    theme = load_theme("classic", floor=[write_picture(tmp_path / "boards.png", size)])
    (mesh,) = theme.of_role("floor")[0].meshes
    assert np.ptp(mesh.uvs[mesh.normals[:, 1] > 0], axis=0) == pytest.approx(repeats)


def test_the_theme_file_overrides_the_inference(tmp_path):
    toml = 'cell_size = 2\nwall_height = 3\n[[wall]]\nmodel = "a.obj"\nfit = "block"\n'
    toml += "scale = [1, 0.5, 0.5]\nyaw = 90\noffset = [0, 0.25, 0]"
    (wall,) = load_theme(write_kit(tmp_path, {"a": PANEL}, toml)).of_role("wall")
    assert wall.bounds == pytest.approx(np.array([(-0.5, 0.25, -1), (0.5, 1.75, 1)]))
    assert (wall.structure.fit, wall.structure.cover, wall.structure.on_floor) == ("block", 0, True)
