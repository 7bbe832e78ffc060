"""What can be set about a game."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from scene3d.arguments import check_number, check_pixels, check_switch, shown
from scene3d.color import parse_color
from scene3d.errors import Scene3DError
from scene3d.generators import generate
from scene3d.level import Building, Level
from scene3d.level.building import levels_of
from scene3d.render.replay import BODY, HEAD
from scene3d.render.replay_clock import check_pace
from scene3d.scene.kinds import body_type
from scene3d.themes import Theme, load_theme

FOV = 90.0

Whole = Level | Building


def another_maze(level: Whole) -> Whole:
    width, height = max(level.width, 9), max(level.height, 9)
    return generate("prim", width=width, height=height, seed=level.seed + 1, storeys=len(levels_of(level)))


def same_map(level: Whole) -> Whole:
    from scene3d.maps.loading import load_map  # most games begin with no map, and the readers are slow to import

    return load_map(str(level.source), seed=level.seed, **level.read_with)


def map_files(level: Whole) -> list[Path]:
    """The files that the level was read from: its map and its legends."""
    return [file for file in (level.source, *level.read_with.get("legend", ())) if isinstance(file, Path)]


def no_command(level: Whole, verb: str, theme: str | None) -> str:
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
    volume: float = 1.0
    next_level: Callable[[Whole], Whole] = another_maze  # given the one just played
    reloaded_level: Callable[[Whole], Whole] = same_map  # given the one whose file was saved
    named_theme: Callable[[str], Theme] = load_theme  # loads a built-in theme for the T key
    # The command line for a level, a verb such as "play", and a theme to use in place of the first.
    command: Callable[[Whole, str, str | None], str] = no_command

    def __post_init__(self) -> None:
        """Mistakes are refused before a window opens."""
        body_type(self.player)
        parse_color(self.head, "head")
        parse_color(self.body, "body")
        check_pace(self.pace)
        check_mouse_speed(self.mouse_speed)
        check_fov(self.fov)
        check_number(self.volume, "volume", 0, 1)
        if self.window_size is not None:
            check_pixels(self.window_size, "the window size", 64, 16384)
        for name in "autopilot", "replay", "invert_look", "fullscreen", "mute":
            check_switch(getattr(self, name), name)
        for name in "next_level", "reloaded_level", "named_theme", "command":
            if not callable(function := getattr(self, name)):
                raise Scene3DError(f"{name} must be a function; got {shown(function)}")


def check_mouse_speed(mouse_speed: float) -> None:
    check_number(mouse_speed, "mouse speed", 0, 100)


def check_fov(fov: float) -> None:
    check_number(fov, "fov", 20, 150)
