"""The autopilot's walk and the generator's replay as a GIF or WebP file, with no display."""

from collections.abc import Iterator
from math import ceil, dist, inf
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
from scene3d.files import SIGNATURE, PathLike, check_writable, replacing
from scene3d.level import Building, Level
from scene3d.level.finishing import why_unfinishable
from scene3d.placement.arguments import ThemeLike, as_theme, check_level_or_building, check_not_a_source
from scene3d.progress import progress
from scene3d.render.ball import RollingBall
from scene3d.render.building_replay import BuildingReplay
from scene3d.render.replay import BODY, HEAD
from scene3d.render.replay_clock import FLIGHT, BuildingClock, check_pace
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

MOST_SECONDS_A_CELL = 5.0  # an autopilot that takes longer is stuck
ARRIVED = 0.1  # cells from the goal's middle

Pixels = NDArray[np.uint8]


class Animation(NamedTuple):
    frames: Iterator[Pixels]
    durations: list[float]  # seconds


def animate(
    level: Level | Building,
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
    parse_color(head, "head")
    parse_color(body, "body")
    if width * height > MOST_PIXELS:
        raise Scene3DError(f"the resolution of an animation can be at most 1920x1080; got {width}x{height}")
    level, theme = check_level_or_building(level), as_theme(theme)
    check_not_a_source(path, level, theme)
    kind, camera = body_type(player), Camera(level, theme, resolution)
    player_body = kind(camera.stage.scene)
    most_frames = min(MOST_FRAMES, PIXEL_BUDGET // (width * height))
    if view == "walk":
        animation = _walk(camera, player_body, most_frames)
    else:
        clock = BuildingClock(level, pace, longest=(most_frames - ENDING_FRAMES) * CARVE_FRAME)
        animation = _replay(camera, player_body, BuildingReplay(camera.stack, clock, head, body), width / height)
    _write(animation, path)


def _walk(camera: Camera, player_body: Body, most_frames: int) -> Animation:
    """The walk is first run in a scene of its own, to learn how long it takes."""
    scene, most_cells = player_body.scene, int(most_frames * WALK_FRAME * FASTEST_WALK * CELLS_A_SECOND)
    ticks = sum(1 for _ in _ticks(type(player_body)(Scene(scene.storeys.whole, scene.theme)), most_cells))
    count = min(most_frames, ceil(ticks * TICK / WALK_FRAME))
    filmed = set(np.linspace(0, ticks - 1, count).round().astype(int).tolist())
    ball = _ball(camera, player_body)

    def frames() -> Iterator[Pixels]:
        for tick, _ in enumerate(_ticks(player_body, most_cells)):
            if tick in filmed:
                camera.stage.time += WALK_FRAME
                scene.has_arrived = player_body.place == scene.storeys.goal
                if ball:
                    ball.roll()
                eye, nearness = player_body.eye(), max(1 - _cells_to_goal(player_body), 0)
                yield camera.shoot(_viewpoint(eye._replace(pitch=max(eye.pitch, GLANCE * nearness))))

    return Animation(frames(), [WALK_FRAME] * (count - 1) + [LAST_FRAME])


def _ticks(player_body: Body, most_cells: int) -> Iterator[None]:
    """Walks from the start to the goal, and yields at the start and after each tick."""
    scene, pilot = player_body.scene, Autopilot(player_body)
    solution = scene.storeys.whole.solution
    if solution is None:
        raise Scene3DError(f"there is no walk to show: {why_unfinishable(scene.storeys.whole)}")
    # A long walk is shown in two parts, its beginning and its end, each of half `most_cells`.
    before_the_last_part = solution[: -most_cells // 2] if len(solution) > most_cells else None
    seconds_left = len(solution) * MOST_SECONDS_A_CELL
    yield
    while _cells_to_goal(player_body) > ARRIVED:
        if before_the_last_part is not None and player_body.walked >= most_cells // 2:
            _skip(player_body, before_the_last_part)
            before_the_last_part = None
        seconds_left -= TICK
        if seconds_left < 0:
            raise Scene3DError("there is no walk to show: the autopilot is stuck at {},{}".format(*player_body.cell))
        player_body.advance(pilot.steer, TICK)
        scene.advance(TICK)
        yield


def _cells_to_goal(player_body: Body) -> float:
    scene = player_body.scene
    goal = scene.layout.to_world(scene.storeys.goal[1:])[::2]
    return dist((player_body.x, player_body.z), goal) / player_body.cell_size if scene.has_goal else inf


def _skip(player_body: Body, walk: NDArray[np.int32]) -> None:
    """Teleports to the end of a part of the solution, with the keys that lie along it."""
    storeys = player_body.scene.storeys
    places = np.pad(walk, ((0, 0), (3 - walk.shape[1], 0)))  # a Level's steps have no storey
    for number, level in enumerate(storeys.levels):
        for cell, spec in level.things.pickups.where(lambda spec: spec.key):
            if (places == (number, *cell)).all(axis=1).any():
                player_body.interactor.keys.add(str(spec.key))
    player_body.enter(storeys[int(places[-1, 0])])
    player_body.teleport(*player_body.scene.layout.to_world(places[-1, 1:])[::2].tolist())


def _replay(camera: Camera, player_body: Body, replay: BuildingReplay, aspect: float) -> Animation:
    clock, landing = replay.clock, _viewpoint(player_body.eye())
    carving = np.arange(min(clock.pace, CARVE_FRAME) / 2, clock.take_off, CARVE_FRAME).tolist()
    flight = np.linspace(clock.take_off, clock.end, round(FLIGHT / FLIGHT_FRAME)).tolist()
    _ball(camera, player_body)  # it stays where it is put, for the flight to land behind

    def frames() -> Iterator[Pixels]:
        for seconds in carving + flight:
            camera.stage.time = seconds
            replay.show(seconds)
            yield camera.shoot(replay.viewpoint(seconds, aspect, landing))

    return Animation(frames(), [CARVE_FRAME] * len(carving) + [FLIGHT_FRAME] * (len(flight) - 1) + [LAST_FRAME])


def _ball(camera: Camera, player_body: Body) -> RollingBall | None:
    return RollingBall(camera.stack, player_body) if isinstance(player_body, Ball) else None


def _viewpoint(eye: Eye) -> Viewpoint:
    return Viewpoint(eye.position, eye.heading, eye.pitch)


def _write(animation: Animation, path: Path) -> None:
    kind = FORMATS[path.suffix.lower()]
    pictures = (Image.fromarray(pixels) for pixels in progress(animation.frames, path.name, len(animation.durations)))
    if kind == "GIF":
        pictures = (picture.quantize(method=Image.Quantize.FASTOCTREE) for picture in pictures)
    first, *rest = pictures
    durations = [round(seconds * 1000) for seconds in animation.durations]
    with replacing(path) as file:
        first.save(
            file, kind, save_all=True, append_images=rest, duration=durations, loop=0, quality=75, comment=SIGNATURE
        )
