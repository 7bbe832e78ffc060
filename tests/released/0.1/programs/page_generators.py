import scene3d

level = scene3d.generate("caves", width=81, height=61, seed=3, fill=0.55)
print(level.text(route=True))

import numpy as np

walls = np.random.default_rng(1).random((30, 40)) < 0.3
level = scene3d.Level(walls, seed=1)  # start and goal lie far apart in the largest region
print(level.start, level.goal, len(level.route))
