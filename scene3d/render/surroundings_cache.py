"""Keeps the surroundings placed as the camera moves. On a walk, the next ones are made before they are needed."""

from scene3d.level import Region
from scene3d.render.contents import Contents
from scene3d.render.spare_time import Steps
from scene3d.render.surroundings import Surroundings
from scene3d.render.view import View
from scene3d.scene.scene import Scene

# In cells.
SLACK = 5  # that the camera can move before its surroundings have to be placed again
LEAD = 3  # the next ones are begun when the camera has so little of that left


class SurroundingsCache:
    def __init__(self, scene: Scene, contents: Contents) -> None:
        self._scene, self._contents = scene, contents
        self.current: Surroundings | None = None
        self.renewal: Steps | None = None  # when they are done, `current` is replaced

    def covering(self, view: View, region: Region, with_ceilings: bool) -> Surroundings:
        # From inside, all that is in range is placed, so that turning round costs nothing.
        needed, last = view.around(view.range) if view.is_inside else region, self.current
        if not (last and last.has_ceilings == with_ceilings and self._suits(last.region, needed)):
            last = self.current = Surroundings(self._scene, self._contents, _with_slack(needed), with_ceilings)
            self.renewal = None
        elif view.is_inside and not self.renewal and not self._suits(last.region, needed.grown(LEAD)):
            self.renewal = self._renew(last, _with_slack(needed.grown(LEAD)))
        return last

    def _suits(self, placed: Region, needed: Region) -> bool:
        """After a wide view, a close one should not go on testing all of its instances."""
        is_too_wide = max(placed.shape) > 2 * (max(needed.shape) + 2 * SLACK)
        return not is_too_wide and placed.contains(needed.clipped(self._scene.level.region))

    def _renew(self, last: Surroundings, region: Region) -> Steps:
        self._contents.cache_fixed(region)
        yield None
        new = Surroundings(self._scene, self._contents, region, last.has_ceilings)
        yield from new.prepare()
        if new.furniture and last.furniture:
            new.furniture.fetch_squares(last.furniture.fetched)
        new.catch_up()
        self.current, self.renewal = new, None
        yield None


def _with_slack(needed: Region) -> Region:
    return needed.grown(SLACK + max(needed.shape) // 32)
