"""The example game, in a real window, played with real keys."""

from pathlib import Path

import pytest
from support.themes import PANEL, TILE, write_kit
from support.window import running

CRAWLER = Path(__file__).parents[2] / "examples" / "crawler.py"
LONGEST_GAME = 5000  # frames

# What a person would see: how far to turn for the nearest guard or else the next corner, and whether to strike.
EYES = """
import math
walk = list(map(tuple, level.solution))

def look():
    keys = {(it.number, *thing.cell) for it in world.storeys for thing in it.things if thing.name == "key"}
    locks = {(it.number, *door.cell) for it in world.storeys for door in it.doors if door.key and not door.is_open}
    step = next(step for step, place in enumerate(walk) if place in {*keys, *locks, level.goal})
    errand, doorstep = (world.storeys[place[0]].cell_to_world(place[1:]) for place in (walk[step], walk[step - 1]))
    end = (errand * 2 + doorstep) / 3 if walk[step] in locks else errand
    foes = [guard.body.position for guard in guards if distance(guard.body, player) < 1.35 * REACH]
    way = foes or world.path(player.position, end, ignore=[guard.body for guard in guards])[1:]
    aim = next((Vec3(*at) for at in way if distance(Vec3(*at), player) > 0.1 * CELL), errand) - player.position
    turn = (math.degrees(math.atan2(aim.x, aim.z)) - player.rotation_y + 180) % 360 - 180
    return turn, bool(foes), player.enabled
"""


def play(window):
    window.ask(f"exec({EYES!r}, globals())")
    held = set()
    for frame in range(LONGEST_GAME):
        turn, is_fighting, is_playing = window.ask("look()")
        if not is_playing:
            break
        wanted = {"Right": turn > 5, "Left": turn < -5, "w": abs(turn) < 20 and not is_fighting}
        keys = {key for key, is_wanted in wanted.items() if is_wanted} | ({"f"} if is_fighting and frame % 2 else set())
        for key in sorted(keys ^ held):
            window.xdotool("keydown" if key in keys else "keyup", key)
        held = keys
    for key in held:
        window.xdotool("keyup", key)


def test_it_is_short():
    assert len(CRAWLER.read_text("utf-8").splitlines()) < 120


def test_it_is_won_by_fighting_and_fetching_the_keys(display, tmp_path):
    with running(CRAWLER, display, tmp_path) as window:
        guards = window.ask("len(guards)")
        play(window)
        coins, keys, left = window.ask("player.coins, len(player.keys), len(guards)")
        assert window.ask("banner.text") == f"Out, with {coins} coins!"
        assert coins > 0 and keys == 2 and left < guards and window.ask("player.storey") == 2


@pytest.mark.parametrize("has_kit", [False, True])
def test_a_guard_comes_for_whoever_stands_still_and_wins(has_kit, display, tmp_path):
    kit = [write_kit(tmp_path / "kit", {"wall": PANEL, "floor": TILE})] * has_kit
    with running(CRAWLER, display, tmp_path, *kit) as window:
        window.ask("setattr(player, 'health', 20), setattr(guards[0], 'awake', True)")
        cells = "rooms[0][1].cells"
        window.ask(f"setattr(player, 'position', rooms[0][0].cell_to_world({cells}[0]))")
        window.wait_for("banner.text == 'The guards got you'")
