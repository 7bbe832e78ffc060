"""Your own models as walls: python own_models.py wall.glb cracked_wall.obj

They may have any size and pivot. With no files named, it writes a pyramid and uses that.
"""

import sys
import tempfile
from pathlib import Path

import scene3d

PYRAMID = "v 0 0 0\nv 9 0 0\nv 9 0 9\nv 0 0 9\nv 4.5 12 4.5\nf 1 2 3 4\nf 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\n"

with tempfile.TemporaryDirectory() as folder:
    pyramid = Path(folder, "pyramid.obj")
    pyramid.write_text(PYRAMID)
    theme = scene3d.load_theme("hedge", wall=sys.argv[1:] or [pyramid])
    scene3d.play(scene3d.generate("walker"), theme)
