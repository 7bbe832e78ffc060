from pathlib import Path

import scene3d

Path("level.txt").write_text("""
#######
#S..#.#
###.#.#
#G....#
#######
""")
level = scene3d.load_map("level.txt")  # start=, goal= and seed= overrule the file
level.save("level.png", route=True)
