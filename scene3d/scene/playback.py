"""Which clip a figure plays. Its pose is a function of the time, so nothing has to be done while nobody looks."""

from typing import NamedTuple

from scene3d.assets.clips import Clip, Pose, between
from scene3d.assets.gltf_rig import Rig


class _Take(NamedTuple):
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
        self._take: _Take | None = None
        self._left = rig.skeleton.still  # the pose that it is leaving
        self._blend = 0.0, 0.0  # when that began, and for how long

    def play(self, name: str, now: float, loop: bool, speed: float, blend: float, phase: float = 0.0) -> None:
        """A loop that is asked for again goes on, at the new speed. `phase` is the share of the clip to start at."""
        clip, take = self.rig.clip(name), self._take
        if take and take.name == name and take.loops and loop:
            self._take = take._replace(start=now - take.seconds_in(now) / speed, speed=speed)
            return
        self._left, self._blend = self.pose(now), (now, blend)
        self._take = _Take(name, clip, now - phase * clip.seconds / speed, loop, speed)

    def playing(self, now: float) -> str | None:
        return self._take.name if self._take and not self._take.is_over(now) else None

    def moment(self, now: float) -> object:
        """It stays equal for as long as the pose does."""
        is_moving = self.playing(now) is not None or now < sum(self._blend)
        return self._take, now if is_moving else None

    def pose(self, now: float) -> Pose:
        if self._take is None:
            return self._left
        pose, (began, seconds) = self._take.pose(now), self._blend
        if now >= began + seconds:
            return pose
        share = max(now - began, 0) / seconds
        return between(self._left, pose, share * share * (3 - 2 * share), self.rig.skeleton.is_rotation)
