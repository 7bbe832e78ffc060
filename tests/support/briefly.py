"""Runs a program. If it opens a window, it ends after a few frames, and prints how many colours the last one had."""

import os
import runpy
import sys

import numpy as np
from direct.task.TaskManagerGlobal import taskMgr

FRAMES = 6


def end(task):
    from direct.showbase.ShowBaseGlobal import base

    if task.frame < FRAMES:
        return task.cont
    print(len(np.unique(np.frombuffer(base.win.get_screenshot().get_ram_image_as("RGBA"), np.uint32))), flush=True)
    os._exit(0)


taskMgr.add(end, sort=60)
sys.argv = sys.argv[1:]
runpy.run_path(sys.argv[0], run_name="__main__")
