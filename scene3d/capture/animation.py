"""The autopilot's walk and the generator's replay as a GIF or WebP file, with no display."""

from collections.abc import Iterator
from math import ceil, dist
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scene3d.arguments import check_choice, check_path
from scene3d.capture.camera import Camera
from scene3d.capture.offscreen import check_resolution
from scene3d.color import parse_color
from scene3d.errors import Scene3DError
from scene3d.files import SIGNATURE, PathLike, check_not_an_input, check_writable, replacing
from scene3d.level import Level
from scene3d.level.finishing import why_unfinishable
from scene3d.placement.arguments import ThemeLike, as_theme, check_level
from scene3d.progress import progress
from scene3d.render.ball import RollingBall
from scene3d.render.replay import BODY, HEAD, Replay
from scene3d.render.replay_clock import FLIGHT, ReplayClock, check_pace
from scene3d.render.viewpoints import Viewpoint
from scene3d.scene.autopilot import Autopilot
from scene3d.scene.ball import Ball
from scene3d.scene.body import TICK, Body, Eye
from scene3d.scene.kinds import body_type
from scene3d.scene.scene import Scene

VIEWS = "walk", "carve"
FORMATS = {".gif": "GIF", ".webp": "WEBP"}
MOST_FRAMES = 320
ENDING_FRAMES = 50  # of a replay, for all but its steps: the walls' rise, the rest and the flight
MOST_PIXELS = 1920 * 1080  # in a frame
PIXEL_BUDGET = 200_000_000  # in all frames together, as the encoders hold them all in memory

# Seconds that a frame is shown. GIF counts in hundredths.
WALK_FRAME, CARVE_FRAME, FLIGHT_FRAME, LAST_FRAME = 0.07, 0.1, 0.08, 1.2
FASTEST_WALK = 2.0  # times the real speed; of a walk that is longer still, the middle is cut out
CELLS_A_SECOND = 1.9  # of the autopilot, with corners
GLANCE = 32.0  # degrees that the camera looks down on arriving, to see the ring change colour

Pixels = NDArray[np.uint8]
MOST_SECONDS_A_CELL = 5.0


class Film(NamedTuple):
    frames: Iterator[Pixels]
    durations: list[float]  # seconds


def animate(
    level: Level,
    theme: ThemeLike,
    path: PathLike,
    view: str = "walk",
    *,
    resolution: tuple[int, int] = (640, 360),
    player: str = "walker",
    pace: float | None = None,
    head: str = HEAD,
    body: str = BODY,
) -> None:
    """Write `view`, "walk" or "carve", to a .gif or .webp file. `pace`, `head` and `body` are the replay's."""
    path = check_path(path, "path")
    check_choice(view, "animated view", VIEWS)
    if path.suffix.lower() not in FORMATS:
        raise Scene3DError(f"{path}: the {view} view is animated, so the file must end in .gif or .webp")
    check_writable(path)
    width, height = check_resolution(resolution)
    check_pace(pace)
    parse_color(head, "head"), parse_color(body, "body")
    if width * height > MOST_PIXELS:
        raise Scene3DError(f"the resolution of an animation can be at most 1920x1080; got {width}x{height}")
    level, theme = check_level(level), as_theme(theme)
    check_not_an_input(path, [level.source, *theme.sources], theme.files)
    kind, camera = body_type(player), Camera(level, theme, resolution)
    mover = kind(camera.stage.scene)
    most_frames = min(MOST_FRAMES, PIXEL_BUDGET // (width * height))
    if view == "walk":
        film = _walk(camera, mover, most_frames)
    else:
        clock = ReplayClock(level, pace, longest=(most_frames - ENDING_FRAMES) * CARVE_FRAME)
        film = _carve(camera, mover, Replay(camera.stage, clock, head, body), width / height)
    _write(film, path)


def _walk(camera: Camera, mover: Body, most_frames: int) -> Film:
    """A rehearsal in a scene of its own tells how long the walk takes."""
    scene, most_cells = mover.scene, int(most_frames * WALK_FRAME * FASTEST_WALK * CELLS_A_SECOND)
    ticks = sum(1 for _ in _ticks(type(mover)(Scene(scene.level, scene.theme)), most_cells))
    count = min(most_frames, ceil(ticks * TICK / WALK_FRAME))
    filmed, ball = set(np.linspace(0, ticks - 1, count).round().astype(int).tolist()), _ball(camera, mover)
    goal = scene.layout.to_world(scene.level.goal)[::2]

    def frames() -> Iterator[Pixels]:
        for tick, _ in enumerate(_ticks(mover, most_cells)):
            if tick in filmed:
                camera.stage.time += WALK_FRAME
                scene.has_arrived = mover.cell == scene.level.goal
                if ball:
                    ball.roll_to(mover.x, mover.z)
                eye, nearness = mover.eye(), max(1 - dist((mover.x, mover.z), goal) / mover.cell_size, 0)
                yield camera.shoot(_viewpoint(eye._replace(pitch=max(eye.pitch, GLANCE * nearness))))

    return Film(frames(), [WALK_FRAME] * (count - 1) + [LAST_FRAME])


def _ticks(mover: Body, most_cells: int) -> Iterator[None]:
    """Walks from the start to the goal, and yields at the start and after each tick."""
    scene, pilot = mover.scene, Autopilot(mover)
    solution = scene.level.solution
    if solution is None:
        raise Scene3DError(f"there is no walk to show: {why_unfinishable(scene.level)}")
    skipped = solution[: -most_cells // 2] if len(solution) > most_cells else None
    goal = scene.layout.to_world(scene.level.goal)[::2]
    patience = len(solution) * MOST_SECONDS_A_CELL
    yield
    while dist((mover.x, mover.z), goal) > 0.1 * mover.cell_size:
        if skipped is not None and mover.walked >= most_cells // 2:
            keys = scene.level.things.pickups.where(lambda sort: sort.key)
            mover.visitor.keys |= {sort.key for cell, sort in keys if sort.key and (skipped == cell).all(axis=1).any()}
            mover.jump_to(*scene.layout.to_world(skipped[-1])[::2].tolist())
            skipped = None
        if (patience := patience - TICK) < 0:
            raise Scene3DError("there is no walk to show: the autopilot is stuck at {},{}".format(*mover.cell))
        mover.advance(pilot.steer, TICK)
        scene.advance(TICK)
        yield


def _carve(camera: Camera, mover: Body, replay: Replay, aspect: float) -> Film:
    clock, landing = replay.clock, _viewpoint(mover.eye())
    building = np.arange(min(clock.pace, CARVE_FRAME) / 2, clock.take_off, CARVE_FRAME).tolist()
    flight = np.linspace(clock.take_off, clock.end, round(FLIGHT / FLIGHT_FRAME)).tolist()
    _ball(camera, mover)

    def frames() -> Iterator[Pixels]:
        for seconds in building + flight:
            camera.stage.time = seconds
            replay.show(seconds)
            yield camera.shoot(replay.viewpoint(seconds, aspect, landing))

    return Film(frames(), [CARVE_FRAME] * len(building) + [FLIGHT_FRAME] * (len(flight) - 1) + [LAST_FRAME])


def _ball(camera: Camera, mover: Body) -> RollingBall | None:
    return RollingBall(camera.stage, camera.stage.root, mover.x, mover.z) if isinstance(mover, Ball) else None


def _viewpoint(eye: Eye) -> Viewpoint:
    return Viewpoint(eye.position, eye.heading, eye.pitch)


def _write(film: Film, path: Path) -> None:
    kind = FORMATS[path.suffix.lower()]
    pictures = (Image.fromarray(pixels) for pixels in progress(film.frames, path.name, len(film.durations)))
    if kind == "GIF":
        pictures = (picture.quantize(method=Image.Quantize.FASTOCTREE) for picture in pictures)
    first, *rest = pictures
    durations = [round(seconds * 1000) for seconds in film.durations]
    with replacing(path) as file:
        first.save(
            file, kind, save_all=True, append_images=rest, duration=durations, loop=0, quality=75, comment=SIGNATURE
        )
