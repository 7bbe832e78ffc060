"""Moving lights in real pictures of a white level that is dark without them. test_lights.py runs these."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from support.levels import level
from support.offscreen import picture, share_changed, step, tidy
from support.scenarios import run_checks
from support.themes import PANEL, TILE, write_kit, write_picture
from ursina import Entity, Vec3, camera, color, destroy, duplicate

import scene3d
from scene3d import Light, Thing, Tile
from scene3d.themes.look import Look

BLACK = 0, 0, 0
NIGHT = Look(sun_strength=0, ambient_strength=0, flicker=0, beacon=BLACK, sky=BLACK, fog=BLACK, clouds=0, stars=0)
PAPER = [write_picture(Path("white.png"), color="white")]
DARK = replace(scene3d.load_theme("classic", wall=PAPER, floor=PAPER, cell_size=2, wall_height=3), look=NIGHT)
THIN_WALLS = replace(
    scene3d.load_theme(
        write_kit(Path("thin"), {"wall": PANEL, "floor": TILE}, '[[wall]]\nmodel = "wall.obj"\npiece = "straight"')
    ),
    look=NIGHT,
)
TWO_HALLS = level("""
    #########
    #S......#
    #######.#
    #G......#
    #########
""")
LIT, UNLIT = 40, 2  # of 255


def dark_world(made=TWO_HALLS, theme=DARK, **keywords):
    return scene3d.World(made, theme, muted=True, **keywords)


def above(world, cell):
    return world.cell_to_world(cell) + Vec3(0, world.theme.eye_height, 0)


def seen(world, cell, heading=0, pitch=90):
    """The colour in the middle of the picture from that cell: of its floor, or else of what lies that way."""
    camera.world_position, camera.world_rotation = above(world, cell), Vec3(pitch, heading, 0)
    return picture()[70:80, 115:125].mean(axis=(0, 1))


def floor(world, cell):
    return seen(world, cell).max()


def check_a_light_brightens_its_own_side_of_a_wall_only():
    for theme in DARK, THIN_WALLS:
        world = dark_world(theme=theme)
        assert floor(world, (1, 3)) < UNLIT
        Light(world, position=above(world, (1.4, 3)), reach=6, strength=3)
        assert floor(world, (1, 3)) > LIT and seen(world, (1, 3), heading=180, pitch=0).max() > LIT
        assert floor(world, (3, 3)) < UNLIT and seen(world, (3, 3), heading=0, pitch=0).max() < UNLIT
        destroy(world)


def check_a_player_carries_it():
    world = dark_world()
    player = scene3d.Player(world, rotation_y=90)
    assert picture().max() < UNLIT
    Light(world, parent=player, color="#ffb060", reach=4)
    for cell in (1, 1), (3, 4):
        player.position = world.cell_to_world(cell)
        red, green, blue = picture(2).mean(axis=(0, 1))
        assert red > LIT and red > green > blue


def check_it_moves_with_its_parent_in_a_world_that_is_turned_and_leaves_nothing_behind():
    world = dark_world(position=(30, 0, 5), rotation_y=90)
    carrier = Entity(position=world.cell_to_world((1, 1)))
    Light(world, parent=carrier, reach=3)
    assert floor(world, (1, 1)) > LIT > UNLIT > floor(world, (1, 6))
    carrier.position = world.cell_to_world((1, 6))
    assert floor(world, (1, 6)) > LIT > UNLIT > floor(world, (1, 1))


def check_it_glides_and_does_not_jump():
    world = dark_world()
    light, steps = Light(world, position=above(world, (1, 2)), color="white"), []
    for _ in range(12):
        light.x += 0.05
        steps.append(floor(world, (1, 4)))
    assert np.diff(steps).min() > 0 and np.diff(steps).max() < 4


def check_a_shut_door_stops_it():
    world = dark_world(TWO_HALLS.with_things([Thing("door", (1, 3))]))
    Light(world, position=above(world, (1, 2)), reach=5)
    [door], beyond = world.doors, []
    for act in door.close, door.open, door.close:
        act()
        step(30)
        beyond.append(floor(world, (1, 4)))
    assert max(beyond[::2]) < UNLIT < LIT < beyond[1]
    assert seen(world, (1, 2), heading=90, pitch=0).max() > LIT
    seen(world, (1, 5), heading=270, pitch=10)
    assert np.percentile(picture(), 99.9) < UNLIT  # nor does it get round the edges


def check_it_follows_a_wall_that_is_knocked_down():
    world = dark_world()
    Light(world, position=above(world, (1, 3)), reach=5)
    assert floor(world, (3, 3)) < UNLIT
    world.set_tile((2, 3), Tile.FLOOR)
    assert floor(world, (3, 3)) > LIT


def check_it_still_shines_when_it_pokes_into_a_wall():
    world = dark_world()
    Light(world, position=above(world, (1.65, 3)))
    assert floor(world, (1, 3)) > LIT > UNLIT > floor(world, (3, 3))


def check_it_lights_what_is_spawned():
    world = dark_world()
    world.spawn(lambda cell: Entity(model="cube", color=color.green, scale=(0.5, 3, 0.5)), [(1, 4)])
    assert seen(world, (1, 3), heading=90, pitch=0).max() < UNLIT
    Light(world, position=above(world, (1, 3)), color=color.white)
    red, green, _ = seen(world, (1, 3), heading=90, pitch=0)
    assert green > LIT > UNLIT > red


def check_every_way_of_switching_it_off():
    world = dark_world()
    holder = Entity(position=above(world, (1, 3)))
    light = Light(world, parent=holder)
    switches = (light, "enabled"), (holder, "enabled"), (light, "visible"), (light, "strength"), (light, "reach")
    for owner, name in *switches, (light, "alpha"):
        before = getattr(owner, name)
        setattr(owner, name, 0)
        assert floor(world, (1, 3)) < UNLIT, name
        setattr(owner, name, before)
        assert floor(world, (1, 3)) > LIT, name
    destroy(holder)
    assert floor(world, (1, 3)) < UNLIT


def check_a_furnished_level_is_as_it_was_once_the_light_has_gone():
    theme = scene3d.load_theme("dungeon")
    theme = replace(theme, look=replace(theme.look, flicker=0))
    world = dark_world(scene3d.generate("quest", width=25, height=21, seed=3), theme)
    player = scene3d.Player(world)
    before, light = picture(), Light(world, parent=player)
    shining = picture()
    assert share_changed(before, shining) > 0.3
    for _ in range(60):  # while the rooms around are furnished and lit
        assert (picture() == shining).all()
    destroy(light)
    assert (picture() == before).all()


def check_the_nearest_eight_are_drawn():
    world = dark_world(scene3d.Level(np.full((3, 30), Tile.FLOOR), (1, 0), (1, 29)))
    for col in range(29, 0, -2):
        Light(world, position=above(world, (1, col)), color="white", reach=0.9)
    camera.orthographic, camera.fov = True, 80  # the level is then less than the picture's width
    camera.world_position, camera.world_rotation = above(world, (1, 8)) + Vec3(0, 5, 0), Vec3(90, 0, 0)
    is_lit = picture()[75, :, 0] > 100  # brighter than the window's background
    camera.orthographic, camera.fov = False, 40
    (starts,) = np.nonzero(is_lit[1:] & ~is_lit[:-1])
    assert len(starts) == 8 and (starts < 120).sum() == 4


def check_a_light_far_away_does_not_come_round_again():
    world = dark_world(scene3d.Level(np.full((3, 300), Tile.FLOOR), (1, 0), (1, 299)))
    Light(world, position=above(world, (1, 128)), color="white")
    assert floor(world, (1, 127)) > LIT and floor(world, (1, 128)) > LIT  # the light maps wrap round here
    assert floor(world, (1, 64)) < UNLIT and floor(world, (1, 192)) < UNLIT


def check_a_duplicate_shines_as_its_original_did_and_on_the_same_world():
    world = dark_world()
    light = Light(world, position=above(world, (1, 3)), color="red", reach=5, strength=2)
    lit = seen(world, (1, 4))
    scene3d.World(world.level, world.theme, y=-100, enabled=False)
    twin = duplicate(light)
    destroy(light)
    assert np.array_equal(seen(world, (1, 4)), lit) and lit[0] > LIT
    assert duplicate(twin, reach=2).reach == 2 and twin.reach == 5


def check_wrong_values_are_refused_in_one_line():
    world = dark_world()
    light = Light(world)
    for name, wrong in ("color", "#ffb06"), ("color", 3), ("reach", 40), ("reach", "far"), ("strength", float("nan")):
        with pytest.raises(scene3d.Scene3DError, match=f"^{name}.* must be .*; got [^\n]*$"):
            Light(world, **{name: wrong})
        with pytest.raises(scene3d.Scene3DError, match=f"^{name}"):
            setattr(light, name, wrong)
    with pytest.raises(scene3d.Scene3DError, match="needs the World"):
        Light(Entity())


if __name__ == "__main__":
    run_checks(globals(), tidy)
