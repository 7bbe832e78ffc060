"""`play`: the whole game in a window."""

import gc
from dataclasses import fields
from typing import Any

from scene3d.errors import MachineError, Scene3DError, suggest
from scene3d.game.options import Options
from scene3d.game.window import NoDisplayError, game_window
from scene3d.generators import generate
from scene3d.level import Building, Level
from scene3d.level.finishing import check_finishable
from scene3d.placement.arguments import ThemeLike, as_theme, check_level_or_building
from scene3d.render.replay_clock import BuildingClock
from scene3d.render.shaders import check_programs
from scene3d.themes import Theme


def play(level: Level | Building | None = None, theme: ThemeLike = None, **options: Any) -> None:
    """Returns when the player quits. It opens a window, unless the program has an ursina app already.

    The keywords are the fields of `scene3d.game.options.Options`: `player`, `replay`, `autopilot` and more.
    """
    known = [field.name for field in fields(Options)]
    if unknown := [name for name in options if name not in known]:
        raise Scene3DError(f'play has no option "{unknown[0]}"; {suggest(unknown[0], known)}')
    chosen = Options(**options)
    level, theme = generate() if level is None else check_level_or_building(level), as_theme(theme)
    check_finishable(level)
    if chosen.replay:
        BuildingClock(level)  # refuses a level with no history before a window opens
    try:
        with game_window(chosen.window_size, chosen.fullscreen) as app:
            _run(app, level, theme, chosen)
    except NoDisplayError:
        command = chosen.command(level, "render", None) or "scene3d render"
        raise MachineError(f"there is no display to play on; for a picture, run: {command} -o picture.png") from None
    finally:
        gc.unfreeze()
        gc.collect()  # Entities refer to each other in loops, and hold large pictures that Python does not count


def _run(app: Any, level: Level | Building, theme: Theme, options: Options) -> None:
    from ursina import destroy  # only now: how ursina is first imported matters

    from scene3d.game.game import Game

    gc.freeze()  # or a full collection would go through all of the libraries' objects, and take several frames
    game = Game(level, theme, options)
    app.userExit, on_close = game.quit, app.userExit  # Panda3D's own ends the whole program
    try:
        while game.running:
            game.step()
            check_programs()  # before the World does, in a task whose error Panda3D would print
    finally:
        app.userExit = on_close
        destroy(game)
