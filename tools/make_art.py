"""Make the built-in themes, characters and supplies: prefabs/ and textures/.

python tools/make_art.py [THEME ...] [--root FOLDER]
"""

import argparse
from pathlib import Path

from art import characters, classic, dungeon, hedge, stairs, station, supplies
from art.kit import Kit
from numpy.random import RandomState

THEMES = {"classic": classic, "dungeon": dungeon, "hedge": hedge, "station": station}
OTHERS = {"characters": characters, "supplies": supplies}
NAMES = *THEMES, *OTHERS
SEED = 7


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the built-in themes.")
    parser.add_argument("themes", nargs="*", metavar="THEME", help=f"any of {', '.join(NAMES)} (default: all)")
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[1], help="where to write")
    options = parser.parse_args()
    if unknown := set(options.themes) - set(NAMES):
        parser.error(f"no theme is called {min(unknown)}; choose from {', '.join(NAMES)}")
    for name in options.themes or NAMES:
        if name in OTHERS:
            OTHERS[name].build(options.root)
            continue
        kit = Kit(options.root, name, THEMES[name].SETTINGS)
        THEMES[name].build(kit, RandomState(SEED))
        stairs.build(kit)
        kit.finish()


if __name__ == "__main__":
    main()
