"""scene3d render"""

import argparse
import gc
from functools import partial
from pathlib import Path

import scene3d
from scene3d.cli import inputs, play, values
from scene3d.errors import Scene3DError

STILLS, ANIMATIONS = ("player", "overview", "top", "room"), ("walk", "carve")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="FILE", help=".png, .jpg, .webp or .gif")
    parser.add_argument("--view", choices=STILLS + ANIMATIONS, default="player", help="walk and carve are animated")
    parser.add_argument("--room", type=int, metavar="N", help="the one for --view room, from 0; default: a full one")
    parser.add_argument(
        "--storey", type=int, metavar="N", help="of a building, from 0; the overview cuts away those above"
    )
    parser.add_argument("--resolution", type=values.size, metavar="WxH", help="default: 1280x720, or 640x360 animated")
    play.add_player_argument(parser, "who walks in --view walk")
    play.add_replay_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from scene3d.capture.saving import picture_format, save_picture

    if args.room is not None and args.view != "room":
        raise Scene3DError(f"--room goes with --view room; got --view {args.view}")
    if args.storey is not None and args.view not in STILLS:
        raise Scene3DError(
            f"--storey goes with --view {', '.join(STILLS[:-1])} or {STILLS[-1]}; got --view {args.view}"
        )
    if args.view in STILLS:
        picture_format(args.output)
    level, theme = inputs.inputs_for(args.output, args, before_theme=partial(_start_drawing, args))
    options = {"resolution": args.resolution} if args.resolution else {}
    if args.view in STILLS:
        save_picture(
            scene3d.snapshot(level, theme, args.view, room=args.room, storey=args.storey, **options), args.output
        )
    else:
        scene3d.animate(
            level, theme, args.output, args.view, player=args.player, **options, **play.replay_options(args)
        )
    inputs.show_drawn_seed(args, level)


def _start_drawing(args: argparse.Namespace) -> None:
    """Only when run as a program, which draws this one file and ends."""
    if not args.is_program:
        return
    from scene3d.capture import offscreen

    offscreen.promise_no_window()
    if args.view in STILLS:
        gc.disable()  # nearly all that is made for one picture is in use until the end
        offscreen.warm_up(offscreen.check_resolution(args.resolution or offscreen.RESOLUTION))
