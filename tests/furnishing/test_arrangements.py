"""A room's pieces stand as someone would have put them."""

from itertools import combinations, product

import numpy as np
import pytest
from support.furniture import FURNITURE, block, faults, pieces, rooms_table, write_furnished_kit
from support.kits import painted
from support.levels import level as drawn
from support.themes import PANEL, TILE, write_kit

import scene3d
from scene3d.level import Region
from scene3d.placement import Layout, start_heading
from scene3d.placement.furnishing import furniture_solids

ROOM = """
    #########
    #.....###
    #.....###
    #......SG
    #.....###
    #########
"""
SEEDS = range(6)


def only(use, more=""):
    return more + rooms_table(use)


def holding(arrangement, amount=1):
    return only("test", f"[uses.test]\nholds = {{ {arrangement} = {amount} }}")


def rooms_of(folder, tables, **keywords):
    """For each of a few seeds, the pieces of one room by their names."""
    theme = scene3d.load_theme(write_furnished_kit(folder, tables=tables, **keywords))
    for seed in SEEDS:
        level, named = drawn(ROOM, seed=seed), {}
        for piece in pieces(level, theme):
            if level.room_at(piece.cell):
                named.setdefault(piece.name, []).append(piece)
        yield named


def gap_behind(piece):
    """To the nearest of ROOM's walls, in the direction that its back is in."""
    west, east, south, north = -10.5, 4.5, -6.0, 6.0
    gaps = {0: north - piece.high[2], 90: east - piece.high[0], 180: piece.low[2] - south, 270: piece.low[0] - west}
    return gaps[piece.yaw]


def tallest_part(piece):
    """From its middle, in the world."""
    points = np.concatenate([mesh.positions for mesh in piece.prefab.meshes])
    x, _, z = points[points[:, 1] > 0.99 * points[:, 1].max()].mean(axis=0)
    return x * np.cross(piece.front, (0, 1, 0)) - z * piece.front


@pytest.mark.parametrize("quarters", range(4))
def test_chairs_face_their_table_however_they_were_modelled(tmp_path, quarters):
    boxes = np.array(FURNITURE["chair"])
    for _ in range(quarters):
        boxes = np.sort(boxes[..., [2, 1, 0]] * (1, 1, -1), axis=1)
    for room in rooms_of(tmp_path, holding("dining"), models=FURNITURE | {"chair": boxes.tolist()}):
        assert len(room["chair"]) >= 4
        for chair in room["chair"]:
            table = min(room["table"], key=lambda table: np.linalg.norm(table.position - chair.position))
            towards = np.clip(chair.position, table.low, table.high) - chair.position
            assert np.linalg.norm(towards) < 0.5
            assert towards @ tallest_part(chair) < -0.9 * np.linalg.norm(towards) * np.linalg.norm(tallest_part(chair))


def test_a_table_is_laid_and_has_a_rug_under_it(tmp_path):
    for room in rooms_of(tmp_path, holding("dining", 1) + "\n[arrangements.dining]\nmost = 1"):
        [table], [rug] = room["table"], room["rug"]
        assert len(room["plate"]) >= 2 and all(plate.low[1] == pytest.approx(0.9, abs=1e-3) for plate in room["plate"])
        assert rug.position == pytest.approx(table.position, abs=0.1)


@pytest.mark.parametrize(("arrangement", "name"), [("bed", "bed"), ("shelf", "bookcase"), ("banners", "banner")])
def test_backs_are_to_the_wall(tmp_path, arrangement, name):
    for room in rooms_of(tmp_path, holding(arrangement, 2)):
        assert all(0 <= gap_behind(piece) < 0.05 for piece in room[name])
        assert name != "bed" or tallest_part(room[name][0]) @ room[name][0].front < -0.9


def test_a_banner_hangs_as_high_as_it_was_modelled(tmp_path):
    heights = [banner.low[1] for room in rooms_of(tmp_path, holding("banners", 3)) for banner in room["banner"]]
    assert heights == pytest.approx([1.0] * len(heights), abs=1e-3)


def test_books_stand_on_the_boards_of_a_bookcase(tmp_path):
    heights = {round(book.low[1], 2) for room in rooms_of(tmp_path, holding("shelf", 3)) for book in room["book"]}
    assert heights == {0.15, 0.85, 1.45}


def test_books_stay_in_front_of_a_thin_back_that_the_boards_run_through(tmp_path):
    boards = [((-0.7, y, -0.3), (0.7, y + 0.05, 0.3)) for y in (0.1, 0.8, 1.4)]
    models = FURNITURE | {"bookcase": [((-0.7, 0, -0.151), (0.7, 2.0, -0.15)), *boards]}
    for room in rooms_of(tmp_path, holding("shelf", 3), models=models):
        for book in room["book"]:
            case = min(room["bookcase"], key=lambda case: np.linalg.norm(case.position - book.position))
            assert min((corner - case.position) @ case.front for corner in (book.low, book.high)) > -0.15


def test_a_crate_with_straps_over_its_lid_bears_another(tmp_path):
    straps = [((x - 0.04, 0.95, -0.6), (x + 0.04, 1.0, 0.6)) for x in (-0.3, 0, 0.3)]
    models = {"table": FURNITURE["table"], "crate": [*block(0.6, 0.95, 0.6), *straps]}
    rooms = rooms_of(tmp_path, holding("crate_wall", 5), models=models)
    assert {round(crate.low[1], 2) for room in rooms for crate in room["crate"]} == {0, 1}


def test_counters_and_a_stove_stand_in_a_run(tmp_path):
    for room in rooms_of(tmp_path, holding("worktop", 5)):
        [stove], run = room["stove"], room["kitchen_counter"]
        assert len(run) >= 4
        assert min(np.linalg.norm(counter.position - stove.position) for counter in run) < 0.97


def test_a_long_run_turns_one_corner_and_leaves_the_other_walls_free(tmp_path):
    for room in rooms_of(tmp_path, holding("worktop", 40) + "[arrangements.worktop]\nmost = 40"):
        first, second = {counter.yaw for counter in room["kitchen_counter"]}
        assert (first - second) % 180 == 90


def test_a_centrepiece_is_on_the_axis_and_faces_the_door(tmp_path):
    tables = '[arrangements.idol]\nmain = "seat"\nat = "centre"\nmost = 1\n'
    for room in rooms_of(tmp_path, holding("idol") + tables):
        [idol] = room["chair"]
        assert idol.position == pytest.approx([-3, 0, 0], abs=1e-3) and idol.front == pytest.approx([1, 0, 0])


def test_a_large_room_has_a_zone_for_each_use(tmp_path):
    tables = """
        [arrangements.tubs]
        main = "bath +bathroom"
        [uses.wet]
        holds = { tubs = 3 }
        [uses.dry]
        holds = { shelf = 3 }
        [uses.both]
        zones = ["wet", "dry"]
        holds = {}
    """
    for room in rooms_of(tmp_path, only("both", tables)):
        wet, dry = ({piece.cell[1] < 3 for piece in room[name]} for name in ("bathtub", "bookcase"))
        assert len(wet) == len(dry) == 1 and wet != dry


def test_a_symmetric_room_has_its_pieces_in_mirrored_pairs(tmp_path):
    tables = '[arrangements.x]\nmain = "chest"\n[uses.test]\nholds = { x = 2 }\nsymmetric = true'
    for room in rooms_of(tmp_path, only("test", tables)):
        places = {(round(x, 2), round(z, 2)) for x, _, z in (chest.position for chest in room["chest"])}
        assert len(places) >= 2 and places == {(x, -z) for x, z in places}


def test_a_ring_faces_the_centrepiece(tmp_path):
    tables = """
        [arrangements.audience]
        main = "seat"
        at = "ring"
        spacing = 0.5
        [uses.test]
        holds = { statue = 1, audience = 4 }
    """
    for room in rooms_of(tmp_path, only("test", tables)):
        [statue] = room["statue"]
        assert len(room["chair"]) == 4
        for chair in room["chair"]:
            towards = statue.position - chair.position
            assert chair.front == pytest.approx(towards / np.linalg.norm(towards), abs=1e-3)


def test_a_plot_is_fenced_on_three_sides(tmp_path):
    tables = '[arrangements.plot]\nmain = "grave"\nfence = "fence"\nmost = 1\n'
    for room in rooms_of(tmp_path, holding("plot") + "\n" + tables, models=FURNITURE | {"fence": block(1, 0.9, 0.05)}):
        [grave] = room["gravestone"]
        assert sorted((panel.yaw - grave.yaw) % 360 for panel in room["fence"]) == [0, 90, 270]


def test_an_arrangement_stands_back_for_those_in_its_unless(tmp_path):
    tables = '[arrangements.x]\nmain = "chest"\nunless = "statue"\n[uses.test]\nholds = '
    assert all("chest" not in room for room in rooms_of(tmp_path / "a", only("test", tables + "{ statue = 1, x = 1 }")))
    assert all("chest" in room for room in rooms_of(tmp_path / "b", only("test", tables + "{ x = 1 }")))


@pytest.mark.parametrize("holds", ["seats = 20, cargo = 40", "cargo = 40, seats = 20"])
def test_the_floor_in_front_of_a_seat_stays_clear_of_other_groups(tmp_path, holds):
    scattered = 'at = "anywhere"\ngap = 0\nmost = 40\n'
    tables = f'[arrangements.seats]\nmain = "seat"\n{scattered}[arrangements.cargo]\nmain = "container"\n{scattered}'
    for room in rooms_of(tmp_path, only("test", f"{tables}[uses.test]\nholds = {{ {holds} }}")):
        standing = [piece for group in room.values() for piece in group if piece.low[1] < 0.01]
        for chair, ahead in product(room["chair"], (0.3, 0.55, 0.8)):
            knees = chair.position + ahead * chair.front + (0, 0.3, 0)
            assert not any(((piece.low < knees) & (knees < piece.high)).all() for piece in standing)


@pytest.mark.parametrize(("focus", "count"), [("true", 1), ("false", 2)])
def test_a_room_has_one_focus(tmp_path, focus, count):
    tables = "".join(
        f'[arrangements.{name}]\nmain = "{kind}"\nmost = 1\nfocus = {focus}\n'
        for name, kind in (("a", "chest"), ("b", "shelf"))
    )
    for room in rooms_of(tmp_path, tables + only("test", "[uses.test]\nholds = { a = 1, b = 1 }")):
        assert len(room.keys() & {"chest", "shelf", "bookcase"}) == count


def test_no_picture_hangs_twice_in_a_room(tmp_path):
    models = {f"painting_{n}": block(0.8, 0.5 + n / 10, 0.05) for n in range(2)}
    for room in rooms_of(tmp_path, holding("pictures", 9), models=models, **dict.fromkeys(models, '"hanging"')):
        assert [len(room[name]) for name in models] == [1, 1]


def test_flagpoles_stand_apart(tmp_path):
    models = {"flag": block(0.05, 2.5, 0.5)}
    for room in rooms_of(tmp_path, holding("fixture", 4), models=models, flag='"fixture"'):
        assert min(np.linalg.norm(one.position - other.position) for one, other in combinations(room["flag"], 2)) > 2.5


def test_banners_do_not_hang_side_by_side(tmp_path):
    for room in rooms_of(tmp_path, holding("banners", 20)):
        pairs = combinations(room["banner"], 2)
        assert min(np.linalg.norm(one.position - other.position) for one, other in pairs) > 2.5


@pytest.mark.parametrize(("span", "is_placed"), [(0.1, False), (0.2, True)])
def test_a_piece_that_is_too_long_for_the_room_stays_out(tmp_path, span, is_placed):
    tables = holding("x") + f'\n[arrangements.x]\nmain = "bed +bedroom"\nspan = {span}'  # 2.2 in a room 12 across
    assert all(("bed" in room) == is_placed for room in rooms_of(tmp_path, tables))


def test_a_bare_floor_gets_groups_until_no_large_patch_is_left(tmp_path):
    tables = '[arrangements.x]\nmain = "statue"\ngap = 0\n[uses.test]\nholds = { chest = 1 }\nfloors = { x = 1 }'
    for room in rooms_of(tmp_path, only("test", tables)):
        places = np.array([piece.position[::2] for piece in room["statue"] + room["chest"]])
        for point in product((-7.5, -4.5, -1.5), (-3, 0, 3)):
            assert np.abs(places - point).max(axis=1).min() < 3


def test_every_wall_gets_its_share_of_the_fills(tmp_path):
    tables = '[arrangements.x]\nmain = "chest"\n[uses.test]\nholds = {}\nfills = { x = 50 }'
    for room in rooms_of(tmp_path, only("test", tables)):
        assert {chest.yaw for chest in room["chest"]} == {0, 90, 180, 270}
        assert sum(chest.prefab.size[0] for chest in room["chest"]) < 0.7 * 2 * (15 + 12)


def test_a_rug_may_reach_under_a_coin(tmp_path):
    tables = holding("x", 20) + '\n[arrangements.x]\nmain = "rug"\nat = "anywhere"\ngap = 0'
    theme, gaps = scene3d.load_theme(write_furnished_kit(tmp_path, tables=tables)), []
    for seed in SEEDS:
        level = drawn(ROOM, seed=seed).with_things([scene3d.Thing("coin", (2, 3))])
        coin = Layout(level, theme).to_world((2, 3))
        assert all(rug.cell != (2, 3) for rug in pieces(level, theme))
        gaps += [np.maximum(rug.low - coin, coin - rug.high)[::2].max() for rug in pieces(level, theme)]
    assert min(gaps) < 0.25 * theme.cell_size


def test_graves_stand_in_rows(tmp_path):
    for room in rooms_of(tmp_path, holding("graves", 8)):
        places = np.array([grave.position for grave in room["gravestone"]]).round(3)
        assert len(places) >= 9 and len(set(places[:, 0])) * len(set(places[:, 2])) < 1.5 * len(places)


def test_pillars_stand_in_pairs(tmp_path):
    for room in rooms_of(tmp_path, holding("pillars")):
        places = {(round(x, 3), round(z, 3)) for x, _, z in (pillar.position for pillar in room["pillar"])}
        assert places == {(x, -z) for x, z in places} and all(z for _, z in places)


def test_pilasters_stand_in_pairs_at_the_long_walls(tmp_path):
    for room in rooms_of(tmp_path, holding("pilasters")):
        places = {(round(x, 3), round(z, 3)) for x, _, z in (pillar.position for pillar in room["pillar"])}
        assert places == {(x, -z) for x, z in places}
        assert all(gap_behind(pillar) < 0.05 for pillar in room["pillar"])


def test_a_big_tree_keeps_to_the_far_walls_of_a_small_room(tmp_path):
    tables = holding("wood", 8) + '\n[arrangements.wood]\nmain = "tree"\nat = "anywhere"'
    models = {"tree": block(1.5, 6.5, 1.5)}
    for room in rooms_of(tmp_path, tables + '\n[look]\nground = "#336633"', models=models):
        assert all(gap_behind(tree) < 0.1 and tree.yaw % 360 in (180, 270) for tree in room["tree"])


def test_tall_furniture_keeps_to_two_walls_and_one_of_them_faces_the_door(tmp_path):
    tables = only("test", "[uses.test]\nholds = { shelf = 20, stores = 9 }")
    rooms = list(rooms_of(tmp_path, tables))
    assert all({shelf.yaw % 360 for shelf in room["bookcase"]} == {180, 270} for room in rooms)
    assert {round(barrel.yaw / 90) % 4 for room in rooms for barrel in room.get("barrel", ())} - {2, 3}


@pytest.mark.parametrize(("half_width", "is_in_the_middle"), [(0.3, True), (1.4, False)])
def test_no_piece_fills_the_view_from_the_door_of_a_small_room(tmp_path, half_width, is_in_the_middle):
    tables = holding("idol") + '\n[arrangements.idol]\nmain = "statue"\nat = "centre"'
    kit = write_furnished_kit(tmp_path, tables=tables, models={"statue": block(half_width, 2.6, 0.3)})
    level = drawn("####### #...### #....SG #...### #######")
    statues = [it for it in pieces(level, scene3d.load_theme(kit)) if it.name == "statue" and level.room_at(it.cell)]
    assert any(statue.position[::2] == pytest.approx((-3, 0)) for statue in statues) == is_in_the_middle


@pytest.mark.parametrize("pattern", ["wall", "rows", "anywhere"])
def test_the_models_of_an_arrangement_take_turns(tmp_path, pattern):
    models = {name: block(0.8, 0.8, 0.8) for name in ("crate_oak", "crate_ash", "crate_elm")}
    cargo = f'\n[arrangements.cargo]\nmain = "chest"\nat = "{pattern}"\nvariety = 3\ngap = 0'
    tables = holding("cargo", 4) + cargo
    for room in rooms_of(tmp_path, tables, models=models, **dict.fromkeys(models, '"chest"')):
        counts = [len(room[name]) for name in models]
        assert max(counts) - min(counts) <= 1


def test_only_a_trees_trunk_is_solid(tmp_path):
    tables = holding("orchard", 4) + "".join(f"\n[passages.{place}]\nchance = 0" for place in ("side", "dead_end"))
    models = {"tree": FURNITURE["tree"]}
    theme, level = scene3d.load_theme(write_furnished_kit(tmp_path, tables=tables, models=models)), drawn(ROOM)
    solids = furniture_solids(level, theme, level.region)
    assert len(solids) and np.ptp(solids[:, :, ::2], axis=1).max() < 0.4


def test_a_figure_with_its_arms_out_is_not_used(tmp_path):
    body = block(0.25, 1.8, 0.15)
    models = {"guard": body, "rigged": [*body, ((-0.9, 1.35, -0.05), (0.9, 1.5, 0.05))]}
    kinds = dict.fromkeys(models, '"character"')
    assert {name for room in rooms_of(tmp_path, holding("figure", 2), models=models, **kinds) for name in room} == {
        "guard"
    }


def test_pieces_abreast_stand_in_a_line_and_face_one_way(tmp_path):
    tables = '[arrangements.x]\nmain = "seat"\nabreast = 3\nspacing = 0.1\nmost = 1\n[uses.test]\nholds = { x = 1 }'
    for room in rooms_of(tmp_path, only("test", tables)):
        places = np.sort([chair.position for chair in room["chair"]], axis=0)
        steps = np.diff(places, axis=0)
        assert len(places) == 3 and len({chair.yaw for chair in room["chair"]}) == 1
        assert steps[0] == pytest.approx(steps[1]) and 0.5 < np.linalg.norm(steps[0]) < 1


@pytest.mark.parametrize("at", ["pairs", "sides"])
def test_pairs_keep_to_their_most_and_bring_their_whole_group(tmp_path, at):
    keys = f'main = "container cask", at = "{at}", on_top = "tableware", beside = "plant", most = 2'
    tables = f"[arrangements]\nposts = {{ {keys} }}\n"
    rooms = list(rooms_of(tmp_path, tables + holding("posts")))
    assert {len(room["barrel"]) for room in rooms} == {2}
    assert all("bush" in room for room in rooms) and any("plate" in room for room in rooms)


def test_the_first_steps_from_the_start_are_free(tmp_path):
    theme = scene3d.load_theme(write_furnished_kit(tmp_path), furniture=2)
    nearby = 0
    for seed in range(12):
        level = scene3d.generate("quest", width=21, height=17, seed=seed)
        heading = np.radians(start_heading(level))
        step = 1.1 * theme.cell_size * np.array([np.sin(heading), np.cos(heading)])
        spot = Layout(level, theme).to_world(np.array([level.start]))[0, ::2] + step
        solids = furniture_solids(level, theme, Region.around(level.start, 3))
        assert not ((solids[:, 0, ::2] < spot) & (spot < solids[:, 1, ::2])).all(axis=1).any(), seed
        nearby += len(solids)
    assert nearby


def test_what_is_bare_is_not_filled_with_ever_more_of_one_kind(tmp_path):
    tables = "[uses.test]\nholds = { heap = 3, casks = 3, oddments = 2, cask_rows = 1 }\n"
    without, filled = (
        [len(room["barrel"] + room.get("crate", [])) for room in rooms_of(tmp_path / name, only("test", tables + more))]
        for name, more in (("a", ""), ("b", "fills = { stores = 9 }\nfloors = { stack = 1 }"))
    )
    crowded = np.greater_equal(without, 14)  # plenty, in so large a room
    assert crowded.any() and np.array_equal(np.array(without)[crowded], np.array(filled)[crowded])


def test_the_amount_sets_how_much_there_is(tmp_path):
    level, kit = scene3d.generate("quest", seed=1), write_furnished_kit(tmp_path)
    none, little, usual, crowded = (len(pieces(level, scene3d.load_theme(kit, furniture=n))) for n in (0, 0.3, 1, 2))
    assert none == 0 < little < 0.8 * usual and crowded > 1.2 * usual


def test_a_maze_has_its_dead_ends_dressed(tmp_path):
    theme, level = scene3d.load_theme(write_furnished_kit(tmp_path)), scene3d.generate("prim", seed=1)
    dressed = {piece.cell for piece in pieces(level, theme)}
    assert np.mean([tuple(cell) in dressed for cell in level.dead_ends.tolist()]) > 0.7
    assert dressed.isdisjoint([level.start, level.goal])


def test_open_ground_has_trees_that_bar_no_way_keep_off_the_start_and_thin_out_on_a_plain(tmp_path):
    theme = scene3d.load_theme(write_furnished_kit(tmp_path, tables='[look]\nground = "green"'))
    level = scene3d.Level(np.pad(np.zeros((21, 67), np.uint8), 1, constant_values=1), (4, 10), (20, 60))
    trees = np.array([piece.cell for piece in pieces(level, theme) if piece.name == "tree"])
    by_a_wall, on_the_plain = (Region(top, 8, top + 3, 62).holds(trees).sum() for top in (2, 10))
    assert not len(level.rooms) and by_a_wall > 2 * on_the_plain > 0 and faults(level, theme) == {}
    assert not Region.around(level.start, 2).holds(trees).any()


@pytest.mark.parametrize("name", ["dungeon", "station"])
def test_every_room_indoors_has_a_light(name):
    theme = scene3d.load_theme(name)
    for level in (scene3d.generate("quest", seed=seed) for seed in range(3)):
        lamps = (
            batch.positions_of(batch.prefab.light.position)
            for batch in scene3d.place(level, theme)
            if batch.prefab.light
        )
        lit = {level.room_at(Layout(level, theme).to_cell(x, z)) for spots in lamps for x, _, z in spots}
        assert len(level.rooms) and lit >= set(level.rooms)


def test_classic_stays_plain():
    assert not pieces(scene3d.generate("quest", seed=1), scene3d.load_theme("classic"))


@pytest.mark.parametrize("kit", ["kaykit-dungeon", "kenney-furniture", "kenney-graveyard", "quaternius-sci-fi"])
def test_half_of_a_real_kit_appears_over_ten_seeds(real_data, kit):
    theme = scene3d.load_theme(real_data / "kits" / kit)
    levels = (scene3d.generate("quest", seed=seed) for seed in range(10))
    seen = {batch.prefab.source for level in levels for batch in scene3d.place(level, theme)}
    assert np.mean([piece.file in seen for piece in theme.catalogue.pieces]) >= 0.5


def test_no_tall_piece_stands_right_before_a_doorway(tmp_path):
    tables = holding("lone_statue", 9) + '[arrangements.lone_statue]\nmain = "statue"\nat = "anywhere"\ngap = 0\n'
    statues = [statue for room in rooms_of(tmp_path, tables) for statue in room["statue"]]
    in_line_with_it = [statue for statue in statues if statue.low[2] < -0.4 and statue.high[2] > -2.6]
    assert in_line_with_it and max(statue.high[0] for statue in in_line_with_it) < 4.5 - 1.69


def test_a_table_that_is_piled_high_gets_no_chairs(tmp_path):
    models = FURNITURE | {"laden": [*FURNITURE["table"], *block(0.8, 1.4, 0.4, 0.9)]}
    for room in rooms_of(tmp_path, holding("dining"), models=models, laden='"table"'):
        assert "laden" not in room and room["chair"]


def test_the_wing_of_a_room_gets_its_annex(tmp_path):
    level = drawn("""
        #########
        #G.....S#
        #.......#
        #.......#
        #..######
        #..######
        #########
    """)
    tables = only("test", "[uses.test]\nholds = { rug = 1 }\nannex = { dining = 1 }")
    theme = scene3d.load_theme(write_furnished_kit(tmp_path, tables=tables))
    [table] = [piece for piece in pieces(level, theme) if piece.name == "table"]
    assert table.cell[0] > 3


def test_two_pieces_flank_the_goal(tmp_path):
    level = drawn("""
        #########
        #S......#
        #.......#
        #....G..#
        #.......#
        #.......#
        #########
    """)
    theme = scene3d.load_theme(write_furnished_kit(tmp_path, tables=holding("rug")))
    assert {piece.cell for piece in pieces(level, theme) if piece.name == "statue"} == {(3, 4), (3, 6)}


def test_an_empty_stall_is_stocked(tmp_path):
    posts = [((x, 0.9, -0.5), (x + 0.1, 2.2, -0.4)) for x in (-1, 0.9)]
    models = FURNITURE | {"stall": [*block(1, 0.9, 0.5), *posts, *block(1, 0.1, 0.5, 2.2)]}
    room = next(rooms_of(tmp_path, holding("stalls"), models=models))
    stall = room["stall"][0].prefab
    assert "stocked with produce" in stall.corrections and stall.size == pytest.approx((2, 2.3, 1))


def test_a_group_can_stand_back_to_back(tmp_path):
    tables = '[arrangements.aisle]\nmain = "shelf"\nat = "centre"\nback_to_back = true\n' + holding("aisle")
    first, second = next(rooms_of(tmp_path, tables))["bookcase"]
    assert first.front == pytest.approx(-second.front)
    assert (first.position - second.position) @ first.front == pytest.approx(0.55, abs=0.05)


@pytest.mark.parametrize("seed", range(4))
def test_no_tall_piece_stands_between_the_door_and_the_goal(tmp_path, seed):
    tables = '[arrangements.forest]\nmain = "pillar"\nat = "anywhere"\ngap = 0\n' + holding("forest", 30)
    theme = scene3d.load_theme(write_furnished_kit(tmp_path, tables=tables))
    level = drawn("########## #......### #......### #G.......S #......### #......### ##########", seed=seed)
    pillars = [piece for piece in pieces(level, theme) if piece.name == "pillar"]
    assert len(pillars) > 10 and not [it.cell for it in pillars if it.low[2] < 0 < it.high[2] and it.cell[1] > 2]


def test_a_console_is_switched_on(tmp_path):
    kit = write_furnished_kit(
        tmp_path, tables=holding("machine"), models={"console": block(0.4, 1.3, 0.3)}, console='"machine"'
    )
    colors = {}
    for paint in (0.02, 0.6):
        theme = scene3d.load_theme(painted(kit, {"console": (paint,) * 3}))
        meshes = next(piece for piece in pieces(drawn(ROOM), theme) if piece.name == "console").prefab.meshes
        colors[paint] = [mesh.colors for mesh in meshes if mesh.material.unlit]
    assert colors[0.02][0][:, 2].max() > 0.9 and not colors[0.6]


@pytest.mark.parametrize(("main", "is_placed"), [("table", True), ("seat", False), ("bed", False)])
def test_what_is_upon_a_piece_needs_a_level_top_that_is_large_enough(tmp_path, main, is_placed):
    tables = f'[arrangements.shown]\nmain = "{main}"\nupon = "container"\nmost = 1\n' + holding("shown")
    models = {name: FURNITURE[name] for name in ("table", "chair", "bed", "barrel")}
    for room in rooms_of(tmp_path, tables, models=models):
        assert set(room) == ({"table", "barrel"} if is_placed else set())
        if is_placed:
            assert room["barrel"][0].position == pytest.approx(
                room["table"][0].position + np.array([0, 0.9, 0]), abs=0.01
            )


def test_no_low_crate_stands_on_the_way_in(tmp_path):
    tables = '[arrangements.strewn]\nmain = "container"\nat = "anywhere"\ngap = 0\n' + holding("strewn", 20)
    for room in rooms_of(tmp_path, tables, models={"crate": block(0.6, 0.6, 0.6)}):
        assert len(room["crate"]) > 5
        for x in 2.2, 1.5, 0.8:  # the doorway is at x = 4.5
            z = -1.5 + 1.5 * (3.75 - x) / 6.75
            assert not any((it.low[::2] < (x, z)).all() and (it.high[::2] > (x, z)).all() for it in room["crate"])


@pytest.mark.parametrize("more", ["abreast = 2", 'at = "middle"\nback_to_back = true', 'at = "pairs"'])
def test_each_piece_of_a_group_bears_one_of_those_that_fit_upon_it(tmp_path, more):
    tables = f'[arrangements.shown]\nmain = "table, seat"\nupon = "container"\nmost = 1\n{more}\n' + holding("shown")
    models = {name: FURNITURE[name] for name in ("table", "chair", "crate", "barrel")}
    for room in rooms_of(tmp_path, tables, models=models):
        assert {name: len(found) for name, found in room.items()} == {"table": 2, "barrel": 2}


@pytest.mark.parametrize("height", [0.05, 0.3])
def test_furniture_stands_on_the_pebbles_at_a_walls_foot_and_clear_of_its_rocks(tmp_path, height):
    wall = [*PANEL, ((-0.3, 0, 1.1), (0.3, height, 1.5))]
    kit = write_kit(tmp_path, {"wall": wall, "floor": TILE, "crate": FURNITURE["crate"]})
    (kit / "theme.toml").write_text('format = 2\n[[wall]]\nmodel = "wall.obj"\nfit = "panel"')
    level, theme = drawn("####### #.....# #.S...# #....G# #######"), scene3d.load_theme(kit)
    gaps = [2.5 - abs(edge) / theme.cell_size for it in pieces(level, theme) for edge in (it.low[0], it.high[0])]
    assert faults(level, theme) == {} and (min(gaps) < 0.15) == (height < 0.1)


def test_a_chest_of_gold_stands_open_and_any_other_shut(real_data):
    theme = scene3d.load_theme(real_data / "kits" / "kaykit-dungeon")
    level = scene3d.generate("quest", width=41, height=31, seed=1)
    chests = {piece.name: piece.prefab for piece in pieces(level, theme) if piece.name.startswith("chest")}
    points = np.concatenate([mesh.positions for mesh in chests["chest_gold"].meshes])
    lid = points[points[:, 1] > 1.1 * chests["chest"].size[1]]
    assert len(lid) and lid[:, 2].min() > 0
