"""A key of theme.toml takes effect or says why it does not, and no size makes a theme grow without bound."""

import numpy as np
import pytest
from support.gltf import Gltf, box
from support.levels import level as drawn
from support.models import obj
from support.themes import CUBE, DOORWAY, PANEL, TILE, TORCH, named, write_kit, write_picture

from scene3d import Scene3DError, Thing, generate, load_theme, place
from scene3d.themes import builtin_themes

PANELS = '[[wall]]\nmodel = "panel.obj"\n'
BLOCKS = '[[wall]]\nmodel = "cube.obj"\n'
JOINED = PANELS + 'piece = "straight"\n'
FLOOR = '[[floor]]\nmodel = "tile.obj"\n'
PROP = PANELS + '[[prop]]\nmodel = "torch.obj"\n'
SCENERY = BLOCKS + '[[scenery]]\nmodel = "torch.obj"\n'
BROOK = '[[floor]]\nmodel = "tile.obj"\non = "brook"\n'
DOOR = PANELS + '[door]\nmodel = "panel.obj"\n'


@pytest.fixture
def load(tmp_path):
    write_kit(tmp_path, {"panel": PANEL, "cube": CUBE, "tile": TILE, "torch": TORCH, "doorway": DOORWAY})
    write_picture(tmp_path / "moss.png")

    def load(content):
        (tmp_path / "theme.toml").write_text(f"furniture = 0\n{content}\n{FLOOR}")
        return load_theme(tmp_path)

    return load


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (BLOCKS + "glazed = true", "glazed in [[wall]] 1 has no effect: it is for panels"),
        ((BLOCKS + "glazed = true\n") * 3, "glazed in [[wall]] 1 and 2 more has no effect"),
        (BLOCKS + "freestanding = true", "freestanding in [[wall]] 1 has no effect: it is for panels"),
        (PANELS + PANELS + "freestanding = true", "freestanding in [[wall]] 2 has no effect: the commonest panel"),
        (PANELS + "rugged = true", "rugged in [[wall]] 1 has no effect: it is for blocks"),
        (SCENERY + "rugged = true", 'rugged in [[scenery]] 1 has no effect: it needs on = "tier"'),
        (PANELS + "capped = true\nfreestanding = true", "capped in [[wall]] 1 has no effect"),
        (
            PANELS + BROOK + BROOK + "chance = 0.5",
            "chance in [[floor]] 2 has no effect: that of the first brook decides",
        ),
        (PANELS + BROOK + 'style = "wet"', "style in [[floor]] 1 has no effect"),
        (PANELS + '[[prop]]\nmodel = "torch.obj"\non = "brook"', "[[prop]] 1 has no effect: no floor is a brook"),
        (SCENERY + 'on = "span"', "on in [[scenery]] 1 has no effect: it needs a block with `every` from 2 to 4"),
        (SCENERY + 'on = "storey"', "on in [[scenery]] 1 has no effect: no scenery on the walls has its style"),
        (BLOCKS + 'color = "red"', "color in [[wall]] 1"),
        (PANELS + PANELS + 'color = "red"', "color in [[wall]] 2"),
        (PANELS + 'rotate = "facing"', "rotate in [[wall]] 1"),
        (BLOCKS + PANELS + "every = 3", "every in [[wall]] 2"),
        (BLOCKS + BLOCKS + 'every = 3\nstyle = "cliffs"', "style in [[wall]] 2"),
        (JOINED + 'style = "old"', "style in [[wall]] 1 has no effect: the walls are joined"),
        (JOINED + '[[pillar]]\nmodel = "cube.obj"', "[[pillar]] 1 has no effect"),
        (BLOCKS + '[[window]]\nmodel = "doorway.obj"', "[[window]] 1 has no effect: all the walls must be panels"),
        ('[[wall]]\ntexture = "moss.png"\ntile = [2, 2]', "tile in [[wall]] 1 has no effect: it is for a model"),
        (PANELS + FLOOR + 'joins = "north"\nrotate = "quarter"', "rotate in [[floor]] 1"),
        (PROP + "every = 2", 'every in [[prop]] 1 has no effect: it needs on = "wall"'),
        (PROP + "light_reach = 5", "light_reach in [[prop]] 1 has no effect: it has no light"),
        (PROP + "weight = 3", "weight in [[prop]] 1"),
        (SCENERY + 'style = "old"', "style in [[scenery]] 1 has no effect: no wall has that style"),
        (SCENERY + 'on = "outside"\nrotate = "facing"', "rotate in [[scenery]] 1"),
        (DOOR + 'made_of = "barrier"', "made_of in [[door]] 1"),
        (DOOR + 'fit = "none"', 'the doorway needs fit = "none" too'),
        (PANELS + '[[key]]\nmodel = "torch.obj"\n' * 2, "[[key]] 2 has no effect: only the first is used"),
        ("scale = 3\n" + PANELS, "scale has no effect"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_key_that_can_have_no_effect_gets_one_note(load, content, note):
    [said] = load(content).notes
    assert said.startswith("theme.toml: ")
    assert note in said


@pytest.mark.parametrize(
    "content",
    [
        PANELS + 'color = "red"\nglazed = true\nrotate = "none"\n' + PANELS + "every = 3",
        BLOCKS + BLOCKS + 'every = 3\nstyle = "cliffs"\n[[scenery]]\nmodel = "torch.obj"\nstyle = "cliffs"',
        PANELS + '[[scenery]]\nmodel = "panel.obj"\non = "tier"\nglazed = true\ncolor = "red"',
        PROP + 'on = "wall"\nevery = 2\nflame = true\nlight_at = [0, 1, 0]',
        DOOR + 'fit = "none"\n[doorway]\nmodel = "doorway.obj"\nfit = "none"',
    ],
    ids=lambda value: "",
)
def test_keys_that_take_effect_get_no_note(load, content):
    assert load(content).notes == ()


@pytest.mark.parametrize("name", builtin_themes())
def test_the_built_in_themes_have_no_idle_key(name):
    assert load_theme(name, furniture=0).notes == ()


def test_a_flood_of_unknown_models_gets_a_few_notes(load):
    notes = load("[kinds]\n" + "".join(f'model{number} = "tree"\n' for number in range(500))).notes
    assert sum(note.startswith("[kinds] names") for note in notes) == 10
    assert notes[-1] == "[kinds] has 490 more names that are no models here"


def test_what_has_no_effect_has_no_side_effect_either(load):
    assert named(load(PROP + "every = 2"), "torch").chance == named(load(PROP), "torch").chance
    assert load(JOINED + '[[pillar]]\nmodel = "cube.obj"').storey_height == load(JOINED).storey_height


def test_a_floor_that_is_used_as_it_was_made_takes_its_pattern(load):
    floor, _ = load(PANELS + FLOOR + 'fit = "none"\npattern = "planks"').of_role("floor")
    assert floor.meshes[0].material.texture


def test_a_tier_can_be_used_as_it_was_made(load):
    theme = load(PANELS + '[[scenery]]\nmodel = "cube.obj"\non = "tier"\nfit = "none"')
    assert named(theme, "cube").size == pytest.approx((1, 1, 1))


@pytest.mark.parametrize("height", [3, 20, 1000])
def test_a_plain_door_is_as_high_under_any_wall(load, height):
    level = drawn("##### #...# #####").with_things([Thing("door", (1, 2))])
    batches = place(level, load(f"cell_size = 2\nwall_height = {height}\nperson_height = 1.6\n{BLOCKS}"))
    [leaf] = (batch.prefab for batch in batches if batch.leaf)
    assert leaf.size[1] == pytest.approx(2.4, abs=0.1)


@pytest.mark.parametrize(
    "content",
    [
        "cell_size = 0.01\nwall_height = 1000\n" + PANELS,
        "cell_size = 1000\nwall_height = 1000\nperson_height = 0.01\n" + PANELS,
        BLOCKS + "scale = 10000",
        PANELS + FLOOR + "offset = [0, -10000, 0]",
    ],
    ids=["tall", "tiny person", "huge wall", "sunken floor"],
)
def test_plain_stairs_stay_small_whatever_the_sizes(load, content):
    batches = place(generate("quest", seed=7, storeys=2), load(content))
    assert 0 < max(batch.prefab.triangle_count for batch in batches if batch.role == "stairs") < 10_000


def test_a_node_that_is_named_twice_is_used_once(load, tmp_path):
    Gltf().part(*box()[:2], node={"name": "crate"}).save(tmp_path / "crate.glb")
    theme = load(PANELS + '[[prop]]\nmodel = "crate.glb"\nnode = ["crate", "crate"]')
    assert named(theme, "crate").triangle_count == 12


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[[wall]]\nmodel = "dense.obj"\ntile = [8, 8]', "repeats over 5,000,000 triangles"),
        ('[[wall]]\nmodel = "dense.obj"\n' * 300, "the limit is 20,000,000"),
        (PROP + f'node = "{"x" * 100_000}"', "at most 1000 characters"),
        (PANELS + f'texture = "{"x" * 100_000}"', "at most 1000 characters"),
        (PANELS + f'color = "{"x" * 100_000}"', "must be a colour"),
        (PANELS + f'pattern = "{"x" * 100_000}"', "choose from earth"),
        (PANELS + f"{'x' * 100_000} = 1", "unknown key"),
        (PANELS + 'style = "two\\nlines"', "a name on one line"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_what_is_too_large_gets_one_short_line(load, tmp_path, content, cause):
    if "dense" in content:
        points, faces = box()[:2]
        (tmp_path / "dense.obj").write_bytes(obj(points, np.tile(faces, (7000, 1))))
    with pytest.raises(Scene3DError, match=cause) as caught:
        load(content)
    assert len(str(caught.value)) < 500
