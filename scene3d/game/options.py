"""What can be set about a game."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real

from scene3d.color import parse_color
from scene3d.errors import Scene3DError
from scene3d.generators import generate
from scene3d.level import Level
from scene3d.maps.loading import load_map
from scene3d.render.replay import BODY, HEAD
from scene3d.render.replay_clock import check_pace
from scene3d.scene.kinds import body_type
from scene3d.themes import Theme, load_theme

FOV = 90.0


def another_maze(level: Level) -> Level:
    return generate("prim", width=max(level.width, 9), height=max(level.height, 9), seed=level.seed + 1)


def same_map(level: Level) -> Level:
    return load_map(str(level.source), seed=level.seed)


def no_command(level: Level, verb: str, theme: str | None) -> str:
    return ""


@dataclass(frozen=True, kw_only=True)
class Options:
    player: str = "walker"
    autopilot: bool = False
    replay: bool = False
    pace: float | None = None  # seconds a cell in the replay
    head: str = HEAD
    body: str = BODY
    mouse_speed: float = 1.0
    invert_look: bool = False
    fov: float = FOV  # degrees from left to right
    window_size: tuple[int, int] | None = None
    fullscreen: bool = False
    mute: bool = False
    next_level: Callable[[Level], Level] = another_maze  # given the one just played
    reloaded_level: Callable[[Level], Level] = same_map  # given the one whose file was saved
    named_theme: Callable[[str], Theme] = load_theme  # loads a built-in theme for the T key
    # The command line for a level, a verb such as "play", and a theme to use in place of the first.
    command: Callable[[Level, str, str | None], str] = no_command

    def __post_init__(self) -> None:
        """Mistakes are refused before a window opens."""
        body_type(self.player)
        parse_color(self.head, "head")
        parse_color(self.body, "body")
        check_pace(self.pace)
        check_look(self.mouse_speed, self.fov)
        for side in self.window_size or ():
            _check_range("each side of the window size", side, 64, 16384)


def check_look(mouse_speed: float, fov: float) -> None:
    _check_range("mouse speed", mouse_speed, 0, 100)
    _check_range("fov", fov, 20, 150)


def _check_range(name: str, value: float, low: float, high: float) -> None:
    if not (isinstance(value, Real) and low <= value <= high):
        raise Scene3DError(f"{name} must be from {low} to {high}; got {value!r}")
