"""Ways to compare pictures."""

import numpy as np


def share_changed(before, after, tolerance=2):
    """The share of the pixels that differ by more than `tolerance`, of 255, in some channel."""
    return (np.abs(before.astype(int) - after).max(axis=2) > tolerance).mean()


def whole_and_culled(camera, **view):
    """The same view without culling and with it. The camera is left culling."""
    pictures = []
    for culling in False, True:
        camera.stage.culling = culling
        pictures.append(camera.picture(**view))
    return pictures
