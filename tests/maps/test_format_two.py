"""Things, styles and rooms in map files, and the rule that whatever is saved loads again."""

import json
import random
import string

import numpy as np
import pytest
from PIL import Image
from support.levels import facts, level, room_facts, typed

from scene3d import Level, Scene3DError, Thing, Tile, generate, load_map
from scene3d.cli import main

TYPED = """\
#########
#S.T.D.G#
#k####W##
#########

[legend]
T = "table"
k = { thing = "key", key = "gold" }
D = { thing = "door", key = "gold" }
W = { wall = "wall_window_closed" }
"""
ENDINGS = ["txt", "png", "json"]


def reloaded(made, path, **options):
    made.save(path, **options)
    return load_map(path)


def test_a_typed_legend_gives_things_and_styles(tmp_path):
    made = typed(TYPED, tmp_path)
    assert made.things == [Thing("table", (1, 3)), Thing("door", (1, 5), key="gold"), Thing("key", (2, 1), key="gold")]
    assert [(cell, style.wall) for cell, style in made.styles] == [((2, 6), "wall_window_closed")]
    assert np.array_equal(made.tiles, level("######### #.......# #.####### #########").tiles)
    assert (len(made.route), len(made.solution)) == (7, 9)


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode("utf-8-sig"),
        lambda text: f"My first level\n\n{text}".replace("[legend]", "[ Legend ]").encode(),
        lambda text: "".join(f"    {line}\n\n" for line in text.splitlines()).encode(),
        lambda text: f"```\n{text}```\n".replace("T", "$").replace("k = {", "k={").encode(),
        lambda text: text.replace("T", "P").replace("W", "é").encode(),
    ],
    ids=["PowerShell", "old Mac", "title", "indent", "fence and symbol", "overruled signs"],
)
def test_a_map_with_a_legend_survives_encodings_titles_and_indents(tmp_path, retyped):
    (tmp_path / "mine.txt").write_bytes(retyped(TYPED))
    assert facts(load_map(tmp_path / "mine.txt")) == facts(typed(TYPED, tmp_path))


def test_several_things_on_a_cell_and_cell_tables_are_read_and_saved(tmp_path):
    made = typed(
        """
        s.Tb
        ...G
        [legend]
        s = ["start", "rug"]
        T = ["table", { thing = "candle", offset = [0, 0.3, 0], scale = 2, lit = true }]
        b = { floor = "grate", bare = true }
        [[cell]]
        at = [[1, 0], [1, 3]]
        has = { thing = "chair", facing = "East" }
        """,
        tmp_path,
    )
    candle, chair = Thing("candle", (0, 2), offset=(0, 0.3, 0), scale=2, lit=True), Thing("chair", (1, 0), "east")
    assert made.things[:4] == [Thing("rug", (0, 0)), Thing("table", (0, 2)), candle, chair]
    assert made.start == (0, 0) and [(style.floor, style.bare) for _, style in made.styles] == [("grate", True)]
    for ending in ENDINGS:
        assert facts(reloaded(made, tmp_path / f"again.{ending}")) == facts(made)


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ("[legend]\nT = table", "not valid TOML.*line 3"),
        ("[legend]\nT = 3", "'T': must be a name"),
        ('[legend]\nT = "a"\nTT = "b"', "'TT' must be one character"),
        ('[legend]\nT = { key = "gold" }', '"key" belongs to a thing'),
        ('[legend]\nT = { thing = "a", wall = "b" }', "things and rooms need floor"),
        ('[legend]\nT = { thing = "a", facing = "up" }', 'unknown facing "up"'),
        ('[legend]\nT = { thing = "a", since = 2020-01-01 }', '"since" must be text'),
        ('[legend]\nU = "urn"', "'T' has no meaning"),
        ('[legend]\nT = "a"\n[legnd]', 'did you mean "legend"'),
        ('[legend]\nT = "a"\n[[cell]]\nat = [0, 9]\nhas = "b"', "0,9 is outside the level"),
        ('[legend]\nT = "a"\n[[cell]]\nat = [0, 3]\nhas = "b"', "0,3 needs floor"),
        ('[legend]\nT = "a"\n[[room]]\nkind = "b"', "needs just areas"),
    ],
)
def test_a_mistake_in_the_tables_is_named(tmp_path, tables, cause):
    with pytest.raises(Scene3DError, match=f"level.txt: .*{cause}"):
        typed(f"STG#\n{tables}", tmp_path)


def random_level(seed):
    """Of any shape, with its ends anywhere, and then edited: walled off, walled in, or with no floor left."""
    chance = random.Random(seed)
    shape = chance.choice([1, 2, 3, 5, 9]), chance.choice([1, 2, 3, 4, 50])
    tiles = np.random.default_rng(seed).choice(3, shape, p=chance.choice([(0.6, 0.3, 0.1), (0.2, 0.2, 0.6)]))
    tiles.flat[chance.randrange(tiles.size)] = Tile.FLOOR
    floor = [tuple(cell) for cell in np.argwhere(tiles == Tile.FLOOR).tolist()]

    def word():
        return "".join(chance.choices(string.printable + "é\u2028[]\x7f", k=chance.randint(0, 9)))

    things = [
        Thing(
            chance.choice(["wall", "coin", 'a "b"', "[legend]", "é"]), chance.choice(floor), **{word(): [word(), 1e30]}
        )
        for _ in range(chance.choice([0, 0, 3, 90]))
    ]
    made = Level(tiles, chance.choice(floor), chance.choice(floor), seed, things=things)
    for cell in chance.sample([made.start, made.goal, *floor], chance.randint(0, 2)):
        made = made.with_tile(cell, chance.choice([Tile.WALL, Tile.EMPTY]))
    return made


@pytest.mark.parametrize("ending", ENDINGS)
def test_whatever_is_saved_loads_as_it_was(tmp_path, ending):
    for seed in range(150):
        made = random_level(seed)
        assert facts(reloaded(made, tmp_path / f"level.{ending}", route=seed % 2)) == facts(made), seed


def test_every_csv_loads_with_its_tiles_and_says_what_it_dropped(tmp_path):
    with_floor = [made for made in map(random_level, range(200)) if Tile.FLOOR in made.tiles]
    assert len(with_floor) > 100
    for made in with_floor:
        with pytest.warns(UserWarning, match="the start, the goal.* the seed.* not kept"):
            loaded = reloaded(made, tmp_path / "level.csv")
        assert np.array_equal(loaded.tiles, made.tiles) and loaded.route is not None


@pytest.mark.parametrize("ending", ENDINGS)
def test_generated_rooms_survive(tmp_path, ending):
    for name, options in ("quest", {}), ("bsp", {"corridor": 2}), ("rooms", {"min_room": 1}), ("caves", {}):
        made = generate(name, seed=3, **options)
        loaded = reloaded(made, tmp_path / f"level.{ending}")
        assert (facts(loaded), room_facts(loaded)) == (facts(made), room_facts(made))


def test_format_one_is_kept_where_it_is_enough():
    assert all(generate(name, seed=1).text().startswith("scene3d map format 1") for name in ("prim", "rooms", "bsp"))
    assert generate(seed=1, coins=1).text().startswith("scene3d map format 2")


def test_a_picture_that_lost_its_text_keeps_its_walls(tmp_path):
    made = typed(TYPED, tmp_path)
    made.save(tmp_path / "level.png")
    Image.open(tmp_path / "level.png").convert("RGB").save(tmp_path / "edited.png")
    assert facts(load_map(tmp_path / "edited.png"))[:3] == facts(made)[:3]


def test_the_command_reports_rooms_things_losses_and_a_goal_out_of_reach(tmp_path, capsys):
    main(["generate", "quest", "--seed", "1", "--json", "-o", str(tmp_path / "level.csv")])
    printed, made = capsys.readouterr(), generate("quest", seed=1)
    report = json.loads(printed.out)
    assert [room["kind"] for room in report["rooms"]] == [room.kind for room in made.rooms]
    assert [(thing["name"], tuple(thing["cell"])) for thing in report["things"]] == [
        (t.name, t.cell) for t in made.things
    ]
    assert "the seed and the things are not kept" in printed.err
    for text, cause in ("S#G", "cannot be reached"), (TYPED.replace("#k", "#."), 'needs the key "gold"'):
        typed(text, tmp_path)
        assert main(["generate", str(tmp_path / "level.txt")]) == 0 and cause in capsys.readouterr().err
        assert main(["play", str(tmp_path / "level.txt")]) == 2 and cause in capsys.readouterr().err
