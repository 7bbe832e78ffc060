"""The long version of the motion tests, and a long game that watches its own memory. Linux only.

python tools/soak.py [LEVELS] [BUILDINGS] [KIT ...]
"""

import gc
import mmap
import sys
from itertools import cycle, islice, product
from pathlib import Path
from random import Random
from statistics import median

import scene3d
from scene3d.game.options import Options
from scene3d.game.window import open_app
from scene3d.generators import GENERATORS
from scene3d.progress import progress
from scene3d.scene.kinds import KINDS
from scene3d.scene.scene import Scene
from scene3d.themes import builtin_themes
from scene3d.themes.memory import return_freed_memory

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support.motion import autopilot_arrives, bare_theme, gaps, random_walk, roam

WARM_UP, ROUNDS = 40, 200  # rounds, each with a new level and a theme loaded anew
SAMPLES = 15  # memory is the median of this many rounds, as it differs by 30 MB from one level to the next
MOST_GROWTH = 10  # megabytes


def cases(count, themes):
    """A generator, a theme and a kind of body for each seed. They are shuffled, so that a short run is mixed too."""
    combinations = list(product(GENERATORS, themes, KINDS.values()))
    Random(0).shuffle(combinations)
    return list(islice(cycle(combinations), count))


def walk_levels(count, themes):
    """Gives a line for each failure."""
    for seed, (generator, theme, kind) in enumerate(progress(cases(count, themes), "levels")):
        random, case = Random(seed), f"{generator}, seed {seed}, {theme.name}, {kind.__name__}"
        level = scene3d.generate(generator, width=random.randint(15, 41), height=random.randint(15, 41), seed=seed)
        if not autopilot_arrives(kind(Scene(level, theme)), random):
            yield f"{case}: the autopilot did not arrive"
        path, _ = random_walk(kind(Scene(level, theme)), random, frames=60)
        if gaps(level, theme, path).min() < kind.radius - 1e-4:
            yield f"{case}: random input went into a wall"


def walk_buildings(count, themes):
    """Of two to five storeys. Gives a line for each failure."""
    for seed, (generator, theme, kind) in enumerate(progress(cases(count, themes), "buildings")):
        random = Random(seed)
        storeys = random.randint(2, 5)
        size = {"width": random.randint(17, 25), "height": random.randint(17, 25)}
        building = scene3d.generate(generator, **size, seed=seed, storeys=storeys)
        faults = set(roam(kind(Scene(building, theme)), random, frames=60))
        if not autopilot_arrives(kind(Scene(building, theme)), random):
            faults.add("the autopilot did not arrive")
        yield from (f"{generator}, {building}, {theme.name}, {kind.__name__}: {fault}" for fault in faults)


def megabytes_after(game, rounds):
    for _ in progress(range(rounds), "swaps"):
        for key in "t", "h", "tab", "escape", "n":  # next theme, hint, overview, pause, next level
            game.input(key)
            game.step()
        game.world.theme = game.world.theme.reload()
        game.step()
    gc.collect()
    return_freed_memory()  # as the next theme's loading would
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 2**20


def usual_megabytes_after(game, rounds):
    megabytes_after(game, rounds - SAMPLES)
    return median(megabytes_after(game, 1) for _ in range(SAMPLES))


def main(levels=1000, buildings=200, *kits):
    themes = [*map(scene3d.load_theme, [*builtin_themes(), *kits]), bare_theme(4.0, joined=True)]
    failures = [*walk_levels(int(levels), themes), *walk_buildings(int(buildings), themes)]
    print(*failures, f"{levels} levels, {buildings} buildings, {len(failures)} failures", sep="\n", flush=True)

    open_app((160, 90), offscreen=True)
    from scene3d.game.game import Game

    game = Game(scene3d.generate(seed=0), scene3d.load_theme(), Options(player="ball", autopilot=True))
    before, after = (usual_megabytes_after(game, rounds) for rounds in (WARM_UP, ROUNDS))
    print(f"memory: {before:.0f} MB, and {after:.0f} MB after {ROUNDS} more levels and reloaded themes")
    return 1 if failures or after - before > MOST_GROWTH else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
