"""tools/soak.py, which is too long to run in full."""

import runpy
from pathlib import Path

from scene3d.generators import GENERATORS
from scene3d.scene.kinds import KINDS

SOAK = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "soak.py"))


def test_a_short_run_has_every_generator_and_a_long_one_every_combination():
    themes = range(len(GENERATORS))  # as many of each, so that taking both in turn would always give the same pairs
    assert {generator for generator, _, _ in SOAK["cases"](60, themes)} == set(GENERATORS)
    count = len(GENERATORS) * len(themes) * len(KINDS)
    assert len(set(SOAK["cases"](count, themes))) == count


def test_a_level_and_a_building_are_walked():
    themes = [SOAK["bare_theme"](4.0, joined=True)]
    assert [*SOAK["walk_levels"](1, themes), *SOAK["walk_buildings"](1, themes)] == []
