"""theme.toml as people type and save it."""

import random

import pytest
from support.levels import level as drawn
from support.themes import CUBE, PANEL, TILE, TORCH, named, names, write_kit, write_picture

from scene3d import Scene3DError, load_theme, place

GOOD = """\
# Château
format = 1
cell_size = 2
wall_height = 3.0
[look]
fog = "#102030"
sight = 12
[[wall]]
model = "parts/wall.obj"
weight = 4
fit = "panel"
[[wall]]
texture = "moss.png"
rotate = "none"
[[floor]]
model = "parts/floor.obj"
scale = 1.0
[[prop]]
model = "parts/torch.obj"
on = "wall"
chance = 0.5
light = "#ffb060"
offset = [0.0, 1.6, 0.0]
[destination]
model = "parts/cube.obj"
yaw = 45
[ball]
model = "parts/cube.obj"
"""


@pytest.fixture
def load(tmp_path):
    write_kit(tmp_path / "parts", {"wall": PANEL, "floor": TILE, "torch": TORCH, "cube": CUBE})
    write_picture(tmp_path / "moss.png")

    def load(content):
        (tmp_path / "theme.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_theme(tmp_path / "theme.toml")

    return load


@pytest.mark.parametrize(
    "content",
    [
        GOOD,
        GOOD.replace("\n", "\r\n").encode("utf-8-sig"),
        pytest.param(("\ufeff" + GOOD).encode("utf-16-le"), id="utf-16-le"),
        pytest.param(("\ufeff" + GOOD).encode("utf-16-be"), id="utf-16-be"),
        GOOD.replace("parts/", "parts\\\\").replace('"panel"', '"Panel"'),
        GOOD.replace("[[floor]]", "[floor]").replace("[ball]", "[[ball]]").rstrip(),
    ],
)
def test_every_key_takes_effect(load, content):
    theme = load(content)
    assert (theme.cell_size, theme.wall_height, theme.look.sight, theme.notes) == (2, 3, 12, ())
    assert theme.look.fog == pytest.approx((16 / 255, 32 / 255, 48 / 255))
    assert [(p.name, p.weight, p.rotate) for p in theme.of_role("wall")] == [("moss", 1, "none"), ("wall", 4, "none")]
    assert named(theme, "wall").size == pytest.approx((2, 3, 0.25))
    assert (named(theme, "torch").on, named(theme, "torch").chance) == ("wall", 0.5)
    assert names(theme, "destination") == names(theme, "ball") == {"cube"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (GOOD.replace("weight", "wieght"), r'unknown key "wieght" in \[\[wall\]\] 1; did you mean "weight"\?'),
        (GOOD.replace("[[floor]]", "[[flor]]"), 'did you mean "floor"'),
        (GOOD.replace("sight", "sihgt"), r'in \[look\]; did you mean "sight"'),
        (GOOD + "cell_size = 3", "move it above the first table"),
        (GOOD.replace('"panel"', '"pannel"'), 'did you mean "panel"'),
        (GOOD.replace("0.5", "50"), r"chance in \[\[prop\]\] 1 must be a number from 0 to 1"),
        (GOOD.replace("weight = 4", "weight = nan"), "weight"),
        (GOOD.replace("weight = 4", "weight = true"), "weight"),
        (GOOD.replace("scale = 1.0", "weight = 0"), r"every \[\[floor\]\] has weight 0"),
        (GOOD.replace("scale = 1.0", "scale = [1, 0, 1]"), "flatten"),
        (GOOD.replace("[0.0, 1.6, 0.0]", "[0, 1]"), "three numbers"),
        (GOOD.replace("#ffb060", "warm"), "must be a colour"),
        (GOOD.replace("format = 1", "format = 3\nnew = 1"), "upgrade"),
        (GOOD.replace('texture = "moss.png"', ""), "no model, texture or color"),
        (GOOD.replace("parts/wall", "parts\\wall"), "write paths with /"),
        (GOOD.replace("parts/torch", "parts\\torch"), "write paths with /"),
        (GOOD.encode("cp1252"), "UTF-8"),
        ("", "is empty"),
        ("wall = 3", "must be a table"),
        pytest.param("a = " + "[" * 5000, "not valid TOML", id="nested"),
        pytest.param("#" * 2**21, "the limit", id="huge"),
        pytest.param('[[wall]]\nmodel = "a.obj"\n' * 1001, "the limit is 1000", id="many"),
    ],
    ids=lambda value: "" if len(value) > 70 else None,
)
def test_a_mistake_gets_one_line_that_names_it(load, content, cause):
    with pytest.raises(Scene3DError, match=r"theme\.toml: .*" + cause) as caught:
        load(content)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"name_or_path": "dungon"}, 'did you mean "dungeon"'),
        ({"name_or_path": "nowhere/kit.zip"}, "no such file"),
        ({"name_or_path": __file__}, "is not a theme"),
        ({"name_or_path": 3}, "name or a path"),
        ({"cell_size": 0}, "--cell-size"),
        ({"wall_height": float("nan")}, "--wall-height"),
        ({"wall": ["nowhere.glb"]}, r"nowhere\.glb"),
        ({"floor": 3}, "floor must be"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(Scene3DError, match=cause):
        load_theme(**{"name_or_path": "classic"} | arguments)


def test_a_mangled_file_loads_or_is_refused_cleanly(load):
    dice, level = random.Random(5), drawn("#### #..# ####")
    values = (
        '0 -1 1e-4 1000 inf "" "x" true [] [1,1,-1] {} 1979-05-27 "none" "block" "end" "z" "moss.png" "parts/floor.obj"'
    )
    keys = "model texture fit piece up scale offset yaw weight light_at flame cell_size wall_height"
    loaded = 0
    for _ in range(120):
        lines = GOOD.splitlines()
        index, value = dice.randrange(len(lines)), dice.choice(values.split())
        changes = [], [f"{lines[index].split()[0]} = {value}"], [lines[index], f"{dice.choice(keys.split())} = {value}"]
        lines[index : index + 1] = dice.choice([*changes, [lines[index][: dice.randrange(9)]]])
        try:
            loaded += bool(place(level, load("\n".join(lines))))
        except Scene3DError as error:
            assert "\n" not in str(error)
    assert 10 < loaded < 110


def test_a_number_of_thousands_of_digits_is_refused_in_plain_words(tmp_path):
    with pytest.raises(Scene3DError, match="too many digits"):
        load_theme(write_kit(tmp_path, {}, f"cell_size = {'9' * 5000}"))
