"""Notices that files were saved."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

INTERVAL = 0.15  # seconds between polls

Stamps = dict[str, tuple[int, int, int] | None]


class Watcher:
    """It polls by path, which works alike on every platform and survives editors that save by renaming."""

    def __init__(self, paths: Iterable[Path], earlier: "Watcher | None" = None) -> None:
        """It goes on from what `earlier` knew, so that a save in the middle of a reload is not missed."""
        self._paths = [str(path) for path in paths]
        self._latest = self._stamps()
        known: Stamps = earlier._known if earlier else {}
        self._known: Stamps = {path: known.get(path, stamp) for path, stamp in self._latest.items()}
        self._next_poll = 0.0

    def saved(self) -> bool:
        """True once after each change, when the files have stood still for one poll."""
        if (now := time.monotonic()) < self._next_poll:
            return False
        self._next_poll = now + INTERVAL
        before, self._latest = self._latest, self._stamps()
        if self._latest == self._known or self._latest != before:
            return False
        self._known = self._latest
        return True

    def include_new_files(self) -> None:
        """Also watch what the folders hold: the file that mends a broken theme may be one that it never read."""
        for folder in list(self._paths):
            with suppress(OSError):
                self._paths += [str(path) for path in Path(folder).iterdir()]
        self._paths = list(dict.fromkeys(self._paths))

    def _stamps(self) -> Stamps:
        stamps: Stamps = dict.fromkeys(self._paths)
        for path in stamps:
            with suppress(OSError):
                status = os.stat(path)  # noqa: PTH116 (a kit has hundreds, and this runs between frames)
                stamps[path] = status.st_mtime_ns, status.st_size, status.st_ino
        return stamps
