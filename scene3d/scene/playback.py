"""Which clip a figure plays. Its pose is a function of the time, so nothing has to be done while nobody looks."""

from typing import NamedTuple

from scene3d.assets.clips import Clip, Pose, between
from scene3d.assets.mesh import Rig


class _Playing(NamedTuple):
    name: str
    clip: Clip
    start: float
    loops: bool
    speed: float

    def seconds_in(self, now: float) -> float:
        return max(now - self.start, 0) * self.speed

    def is_over(self, now: float) -> bool:
        return not self.loops and self.seconds_in(now) >= self.clip.seconds

    def pose(self, now: float) -> Pose:
        seconds = self.seconds_in(now)
        return self.clip.pose(seconds % (self.clip.seconds or 1) if self.loops else seconds)


class Playback:
    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self._playing: _Playing | None = None
        self._blend_from = rig.skeleton.still  # the pose that a blend starts from
        self._blend = 0.0, 0.0  # when that began, and for how long

    def play(self, name: str, now: float, loop: bool, speed: float, blend: float, phase: float = 0.0) -> None:
        """A loop that is asked for again goes on, at the new speed. `phase` is the fraction of the clip to start at."""
        clip, current = self.rig.clip(name), self._playing
        if current and current.name == name and current.loops and loop:
            self._playing = current._replace(start=now - current.seconds_in(now) / speed, speed=speed)
            return
        self._blend_from, self._blend = self.pose(now), (now, blend)
        self._playing = _Playing(name, clip, now - phase * clip.seconds / speed, loop, speed)

    def playing(self, now: float) -> str | None:
        return self._playing.name if self._playing and not self._playing.is_over(now) else None

    def pose_key(self, now: float) -> object:
        """A value that stays equal for as long as the pose does."""
        is_moving = self.playing(now) is not None or now < sum(self._blend)
        return self._playing, now if is_moving else None

    def pose(self, now: float) -> Pose:
        if self._playing is None:
            return self._blend_from
        pose, (began, seconds) = self._playing.pose(now), self._blend
        if now >= began + seconds:
            return pose
        fraction = max(now - began, 0) / seconds
        eased = fraction * fraction * (3 - 2 * fraction)
        return between(self._blend_from, pose, eased, self.rig.skeleton.is_rotation)
