"""Plain supplies, for kits that have none. They get their colours when they load."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from art.glb import glb
from art.shapes import Shape
from art.supplies import halls, home, ship, stores, streets, tables, yards

# For each file, what makes its shape, and the factor that it is scaled by.
MODELS: dict[str, tuple[Callable[[], Shape], float]] = {
    "barrel": (stores.barrel, 1.22),
    "barrel_small": (stores.barrel, 0.85),
    "keg": (stores.keg, 1.15),
    "crate": (stores.crate, 1.45),
    "crate_small": (stores.crate, 0.95),
    "sacks": (stores.sacks, 1.05),
    "hay_bales": (stores.hay_bales, 1.25),
    "woodpile": (stores.woodpile, 1.25),
    "chest": (stores.chest, 1.15),
    "table": (tables.table, 1.15),
    "stool": (tables.stool, 1.1),
    "mug": (tables.mug, 1.15),
    "jug": (tables.jug, 1.15),
    "food_bread": (tables.bread, 1.15),
    "food_apples": (tables.apples, 1.15),
    "rug": (halls.rug, 1),
    "rug_centre": (halls.mat_tile, 1.5),
    "rug_edge": (partial(halls.mat_tile, south=True), 1.5),
    "rug_corner": (partial(halls.mat_tile, south=True, west=True), 1.5),
    "dais": (halls.dais, 1),
    "gold_mound": (partial(halls.gold_heap, 36), 1.15),
    "gold_mound_small": (partial(halls.gold_heap, 16), 0.62),
    "banner": (halls.banner, 1),
    "ladder": (stores.ladder, 1),
    "picture_landscape": (home.landscape, 1.1),
    "picture_poster": (home.poster, 1.2),
    "picture_still_life": (home.still_life, 1.1),
    "picture_seascape": (home.seascape, 1.1),
    "picture_triptych": (home.triptych, 1.1),
    "picture_clock": (home.clock, 1.1),
    "potted_plant": (home.potted_plant, 1),
    "lamp_wall": (home.wall_lamp, 1),
    "brazier": (halls.brazier, 1),
    "well": (yards.well, 1.35),
    "tent": (yards.tent, 1.35),
    "target": (yards.target, 1.2),
    "bed_cot": (halls.cot, 1.05),
    "bookcase": (halls.bookcase, 1.05),
    "bed_bunk": (ship.bunk, 1.1),
    "bed_berth": (ship.low_berth, 1.1),
    "store_shelves": (halls.store_shelves, 1.05),
    "locker": (ship.lockers, 1.1),
    "table_mess": (ship.mess_table, 1.15),
    "stool_mess": (ship.mess_stool, 1.1),
    "holo_table": (ship.holo_table, 1.15),
    "desk_console": (ship.workstation, 1.1),
    "chair_desk": (ship.swivel_chair, 1.1),
    "bed_medical": (ship.sickbed, 1.1),
    "crop_trough": (ship.crop_trough, 1.1),
    "screen_panel": (ship.wall_screen, 1.1),
    "dais_pad": (ship.pad, 1),
    "tree_sidewalk": (streets.street_tree, 1),
    "planter_sidewalk": (streets.flower_bed, 1),
    "bench_sidewalk": (streets.bench, 1),
    "parasol_sidewalk": (streets.cafe_table, 1),
    "fountain_sidewalk": (streets.fountain, 1),
    "spear_rack": (yards.spear_rack, 1.2),
}


def build(root: Path) -> None:
    folder = root / "prefabs" / "supplies"
    folder.mkdir(parents=True, exist_ok=True)
    for name, (model, scale) in MODELS.items():
        shape = model().scaled(scale).shaded(lambda x, y, z: np.interp(y, [0, min(0.2, y.max() / 3)], [0.75, 1]))
        (folder / f"{name}.glb").write_bytes(glb(name, shape, ""))
