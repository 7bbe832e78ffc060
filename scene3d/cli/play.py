"""scene3d play: the game in a window."""

import argparse
from contextlib import suppress
from functools import partial
from typing import Any

from scene3d.cli import values
from scene3d.cli.inputs import command_for, level_from, note_missing_models, theme_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    game = parser.add_argument_group("game")
    add_player_argument(game, "default: walker")
    game.add_argument("--autopilot", action="store_true", help="let it walk to the goal by itself")
    game.add_argument("--replay", action="store_true", help="first watch the level being made")
    add_replay_arguments(parser)
    window = parser.add_argument_group("window")
    window.add_argument(
        "--window-size", type=values.size, metavar="WxH", help="in pixels (default: most of the screen)"
    )
    window.add_argument("--fullscreen", action="store_true", help="fill the screen")
    window.add_argument("--fov", type=float, metavar="DEGREES", help="field of view, from left to right (default: 90)")
    window.add_argument("--mouse-speed", type=float, metavar="N", help="default: 1")
    window.add_argument("--invert-look", action="store_true", help="pushing the mouse forward looks down")
    window.add_argument("--volume", type=float, metavar="N", help="from 0 to 1 (default: 1)")
    window.add_argument("--mute", action="store_true", help="play no sound")


def add_player_argument(parser: argparse._ActionsContainer, text: str) -> None:
    parser.add_argument("--player", choices=("walker", "ball"), default="walker", help=text)


def add_replay_arguments(parser: argparse.ArgumentParser) -> None:
    replay = parser.add_argument_group("replay")
    replay.add_argument(
        "--pace", type=float, metavar="SECONDS", help="for each cell (default: 0.1; less on big levels)"
    )
    replay.add_argument("--head-color", dest="head", metavar="COLOR", help="of the newest cell, such as red or #ff4a3d")
    replay.add_argument("--body-color", dest="body", metavar="COLOR", help="of the cells before it")


def replay_options(args: argparse.Namespace) -> dict[str, Any]:
    return _given(args, "pace", "head", "body")


def run(args: argparse.Namespace) -> None:
    from scene3d.game.app import play

    with suppress(KeyboardInterrupt):  # as good a way to end a game as any
        level, theme = level_from(args), theme_from(args)
        note_missing_models(level, theme)
        play(
            level,
            theme,
            **replay_options(args),
            **_given(args, "player", "autopilot", "replay", "mute", "volume"),
            **_given(args, "window_size", "fullscreen", "fov", "mouse_speed", "invert_look"),
            next_level=lambda last: level_from(args, seed=last.seed + 1),
            reloaded_level=lambda last: level_from(args, seed=last.seed),
            named_theme=partial(theme_from, args),
            command=partial(command_for, args),
        )


def _given(args: argparse.Namespace, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(args, name)) is not None}
