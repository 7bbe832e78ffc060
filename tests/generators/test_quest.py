import random
import re

import numpy as np
import pytest
from support.levels import assert_solves, assert_sound, can_finish, facts, loops, named, room_facts

from scene3d import Scene3DError, Tile, generate, load_map
from scene3d.cli import main
from scene3d.generators import GENERATORS

STEPS = (-1, 0), (1, 0), (0, 1), (0, -1)  # north, south, east, west
OTHERS = [name for name in GENERATORS if name != "quest"]
SHRINE = """
#####
#.A..
#T..#
#W###

[legend]
A = { thing = "altar", facing = "east", offset = [0.25, 0, 0] }
T = ["torch", { room = "shrine" }]
W = { wall = "window" }
"""


def assert_each_lock_is_needed(level, locks):
    keys = named(level, "key")
    assert len(keys) == len({key.properties["key"] for key in keys}) == locks
    assert can_finish(level)
    assert not any(can_finish(level, without=key) for key in keys)
    assert not {key.cell for key in keys} & set(map(tuple, level.route.tolist()))
    assert_solves(level, level.solution)


@pytest.mark.parametrize("hundred", range(10))
def test_a_thousand_quests_can_be_finished_and_none_without_any_one_key(hundred):
    for seed in range(100 * hundred, 100 * hundred + 100):
        chance = random.Random(seed)
        width, height, locks = chance.randint(15, 48), chance.randint(15, 40), chance.randint(0, 4)
        level = generate("quest", width=width, height=height, seed=seed, locks=locks, loops=chance.choice([0.2, 1]))
        assert_each_lock_is_needed(level, locks)
        assert sum("key" in door.properties for door in named(level, "door")) == locks


def test_a_quest_is_mostly_small_rooms_that_share_walls_and_has_every_kind_of_room():
    levels = [generate("quest", seed=seed) for seed in range(20)]
    rooms = [(level, room) for level in levels for room in level.rooms]
    sides = np.array([room.bounds.shape for _, room in rooms])
    is_plain = (sides <= 5).all(axis=1) & (sides.prod(axis=1) == [len(room.cells) for _, room in rooms])
    assert sides.min() == 2 and 0.6 < is_plain.mean() < 0.8
    shares_a_wall = [
        any(level.room_at(cell) not in (None, room) for door in room.doorways for cell in door + np.array(STEPS))
        for level, room in rooms
    ]
    assert 0.8 < np.mean(shares_a_wall) < 1
    assert {room.kind for _, room in rooms} == {"entrance", "last", "locked", "hall", "side", "passage"}
    for level in levels:
        assert_sound(level)
        assert (level.room_at(level.start).kind, level.room_at(level.goal).kind) == ("entrance", "last")
        assert (level.tiles == Tile.EMPTY).any() and level.rooms.can_be_found()
        assert {len(level.room_at(coin.cell).doorways) for coin in named(level, "coin")} == {1}


def test_loops_doors_and_coins_can_be_set():
    def ways(level):
        return loops(level) - sum(loops_in(room) for room in level.rooms)

    def loops_in(room):
        inside = room.mask(room.bounds)
        return (inside[1:, 1:] & inside[:-1, 1:] & inside[1:, :-1] & inside[:-1, :-1]).sum()

    bare, full = (generate("quest", seed=0, loops=share, doors=share, coins=9 * share) for share in (0, 1))
    assert (ways(bare), len(named(bare, "door")), len(named(bare, "coin"))) == (0, 2, 0)
    assert ways(full) > 2 and len(named(full, "door")) == len(full.rooms) - 1 + ways(full)
    assert len({coin.cell for coin in named(full, "coin")}) == 9


@pytest.mark.parametrize("locks", [1, 2, 3, 5, 12, 40, 100])
def test_too_small_a_size_is_refused_with_one_that_works(locks):
    with pytest.raises(Scene3DError, match=f"locks={locks} needs") as refusal:
        generate("quest", width=8, height=8, locks=locks)
    side = int(re.search(r"such as (\d+)x", str(refusal.value))[1])
    for seed in range(max(1, 40 // locks)):
        level = generate("quest", width=side, height=side, locks=locks, seed=seed)
        assert len(named(level, "key")) == locks and can_finish(level)


@pytest.mark.parametrize("ends", [{"start": (3, 3)}, {"goal": (20, 4)}, {"start": (2, 2), "goal": (22, 28)}])
def test_the_ends_may_be_chosen(ends):
    for seed in range(10):
        level = generate("quest", seed=seed, **ends)
        assert all(getattr(level, end) == cell for end, cell in ends.items())
        assert_each_lock_is_needed(level, 2)


@pytest.mark.parametrize("goal", [(150, 150), (150, 151), (151, 151), (149, 151)])
def test_ends_that_touch_are_refused_before_any_room_is_packed(goal, monkeypatch):
    monkeypatch.delattr("scene3d.generators.quest.pack")
    with pytest.raises(Scene3DError, match=r"farther apart$"):
        generate("quest", width=301, height=301, seed=1, start=(150, 150), goal=goal)


@pytest.mark.parametrize("locks", [2, 10])
def test_ends_two_cells_apart_get_their_locks_on_a_large_level(locks):
    for seed in range(4):
        level = generate("quest", width=301, height=301, seed=seed, locks=locks, start=(150, 150), goal=(150, 152))
        assert (level.start, level.goal) == ((150, 150), (150, 152))
        assert len(named(level, "key")) == locks and can_finish(level)


def test_a_building_with_too_many_locks_is_told_how_many_fit_on_a_storey():
    with pytest.raises(Scene3DError, match=r"storey 0 has no room for its share: locks must be at most [1-9]"):
        generate("caves", width=101, height=101, seed=1, locks=100, storeys=2)


def test_own_rooms_are_mixed_in_turned_and_mirrored(tmp_path):
    (tmp_path / "shrine.txt").write_text(SHRINE)
    level = generate("quest", width=91, height=91, seed=1, rooms=tmp_path, own_share=0.5)
    assert_sound(level)
    assert_each_lock_is_needed(level, 2)
    ways = set()
    for altar in named(level, "altar"):
        room = level.room_at(altar.cell)
        step = np.array({"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}[altar.facing])
        assert (room.kind, len(room.cells), room.doorways.tolist()) == ("shrine", 6, [list(altar.cell + 2 * step)])
        assert altar.offset == (0.25 * step[1], 0, -0.25 * step[0])
        [torch] = [
            thing for cell in room.cells.tolist() for thing in level.things.at(tuple(cell)) if thing.name == "torch"
        ]
        ways.add((altar.facing, *np.subtract(torch.cell, altar.cell)))
    assert len(ways) == 8
    level.save(tmp_path / "saved.png")
    loaded = load_map(tmp_path / "saved.png")
    assert (facts(loaded), room_facts(loaded)) == (facts(level), room_facts(level))


@pytest.mark.parametrize(
    ("room", "cause"),
    [
        ("#####\n#.#.#\n#####", "one piece"),
        ('.D.\n[legend]\nD = { thing = "door", key = "red" }', "locked door"),
        ("." * 40, "the level only 31x25"),
    ],
)
def test_a_room_that_cannot_be_used_is_named(tmp_path, room, cause):
    (tmp_path / "room.txt").write_text(room)
    with pytest.raises(Scene3DError, match=f"room.txt: .*{cause}"):
        generate("quest", rooms=[tmp_path / "room.txt"])


@pytest.mark.parametrize("name", OTHERS)
@pytest.mark.parametrize("options", [{}, {"braid": 0.5}, {"corridor": 2}], ids=str)
def test_locks_and_coins_work_for_every_generator_and_change_no_tile(name, options):
    made = 0
    for seed in range(6):
        plain = generate(name, width=61, height=45, seed=seed, **options)
        try:
            level = generate(name, width=61, height=45, seed=seed, locks=2, coins=7, **options)
        except Scene3DError as error:
            assert "locks must be at most" in str(error)
            continue
        made += 1
        assert not plain.things and facts(level)[:4] == facts(plain)[:4]
        assert_each_lock_is_needed(level, 2)
        assert len({coin.cell for coin in named(level, "coin")}) == 7
    assert made >= (4 if name in ("caves", "walker") else 6)


def test_a_lock_in_a_perfect_maze_is_one_door():
    assert all(len(named(generate(seed=seed, locks=3), "door")) == 3 for seed in range(20))


@pytest.mark.parametrize("name", ["rooms", "bsp"])
def test_doors_can_be_hung_in_the_doorways_of_rooms(name):
    level = generate(name, seed=2, hang_doors=True)
    doorways = {tuple(cell) for room in level.rooms for cell in room.doorways.tolist()}
    assert {door.cell for door in level.things} == doorways - {level.start, level.goal}


def test_bsp_says_when_it_made_one_room(capsys):
    for seed in range(6):
        main(["generate", "bsp", "--size", "15x15", "--seed", str(seed)])
        is_one_room = len(generate("bsp", width=15, height=15, seed=seed).rooms) == 1
        assert ("one room and no hall" in capsys.readouterr().err) == is_one_room
    assert generate("bsp", width=9, height=9).notes
    assert not generate("bsp", seed=1).notes


@pytest.mark.parametrize("seed", range(12))
def test_the_goal_is_at_the_wall_across_from_its_rooms_door(seed):
    level = generate("quest", seed=seed)
    room = level.room_at(level.goal)
    [doorway] = room.doorways
    depths = np.abs(room.cells - doorway)
    axis = int(depths.min(axis=0).argmax())
    assert abs(level.goal[axis] - doorway[axis]) == depths[:, axis].max()


@pytest.mark.parametrize("seed", range(10))
def test_the_start_and_the_keys_are_in_corners_and_leave_the_middles_free(seed):
    level = generate("quest", seed=seed)
    for cell in level.start, *(thing.cell for thing in level.things if thing.name == "key"):
        north, south, east, west = (level.room_at(np.add(cell, step)) is level.room_at(cell) for step in STEPS)
        assert not (north and south) and not (east and west)
