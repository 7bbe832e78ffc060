"""The stamps, or shapes, that a quest's rooms are copied from: plain ones, and the user's own, rotated and mirrored."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.errors import Scene3DError
from scene3d.generators.draft import Draft
from scene3d.generators.quest.shapes import SHAPES
from scene3d.level import Building
from scene3d.level.cell_table import CellTable
from scene3d.level.room_shapes import LONGEST_ROOM
from scene3d.level.search import count_regions
from scene3d.level.styles import Style
from scene3d.level.things import DOOR, PICKUPS, ThingSpec
from scene3d.level.tile import EMPTY, FLOOR, WALL, Mask, bounding_box, count_around

DRAWS = 4096  # entries of the table that stamps are drawn from
MAX_OWN_ROOMS = 200
MAP_ENDINGS = (".txt", ".png", ".csv", ".json")


class Stamp(NamedTuple):
    """A room within a ring of wall. Its doorways can be on that ring, where `sockets` says."""

    floor: Mask
    sockets: Mask
    things: CellTable[ThingSpec] = CellTable()
    styles: CellTable[Style] = CellTable()
    name: str = ""  # of the user's file

    def rotated(self) -> "Stamp":
        """A quarter turn clockwise."""
        facings = {"north": "east", "east": "south", "south": "west", "west": "north"}
        return self._transformed(np.rot90(self._flat_indices(), -1), facings, lambda x, y, z: (z, y, -x))

    def mirrored(self) -> "Stamp":
        return self._transformed(
            self._flat_indices()[:, ::-1], {"east": "west", "west": "east"}, lambda x, y, z: (-x, y, z)
        )

    def all_orientations(self) -> Iterator["Stamp"]:
        for stamp in self, self.mirrored():
            for _ in range(4):
                stamp = stamp.rotated()
                yield stamp

    def _flat_indices(self) -> NDArray[np.intp]:
        return np.arange(self.floor.size).reshape(self.floor.shape)

    def _transformed(
        self, sources: NDArray[np.intp], new_facings: dict[str, str], new_offset: Callable[..., tuple[float, ...]]
    ) -> "Stamp":
        """`sources` has, for each new cell, the flat index of the old one. The things turn with the room."""
        new_numbers = sources.ravel().argsort().reshape(self.floor.shape)
        new_cells = np.dstack(np.divmod(new_numbers, sources.shape[1]))  # [old row, old col]
        specs = [
            spec._replace(
                facing=spec.facing and new_facings.get(spec.facing, spec.facing),
                offset=tuple(part + 0.0 for part in new_offset(*spec.offset)),  # + 0.0 turns -0.0 into 0.0
            )
            for spec in self.things.values
        ]
        return self._replace(
            floor=self.floor.ravel()[sources],
            sockets=self.sockets.ravel()[sources],
            things=CellTable(new_cells[tuple(self.things.cells.T)], self.things.indices, specs),
            styles=CellTable(new_cells[tuple(self.styles.cells.T)], self.styles.indices, self.styles.values),
        )


class Stamps:
    """`all` the stamps, and `draws`: a table in which each one's number is repeated by its share."""

    def __init__(self, own: Sequence[Stamp], own_share: float, longest: int) -> None:
        """Of the plain rooms, it has those with no side over `longest`."""
        plain = [(weight, _plain(floor)) for weight, floor in SHAPES if max(floor.shape) <= longest]
        shares = np.concatenate([np.full(len(stamps), weight / len(stamps)) for weight, stamps in plain])
        shares /= shares.sum()
        if own:
            shares = np.append(shares * (1 - own_share), np.full(len(own), own_share / len(own)))
        counts = np.ceil(shares * DRAWS).astype(int)
        self.all = [*(stamp for _, stamps in plain for stamp in stamps), *own]
        self.draws = np.arange(len(self.all), dtype=np.int32).repeat(counts)
        self.plain_draws = int(counts[: len(self.all) - len(own)].sum())  # they come first

    def unused(self, used: NDArray[np.int32]) -> list[str]:
        names = {stamp.name for stamp in self.all} - {self.all[number].name for number in np.unique(used)}
        return sorted(names - {""})


def own_stamps(paths: Sequence[Path], draft: Draft) -> list[Stamp]:
    files = [file for path in paths for file in (_maps_in(path) if path.is_dir() else [path])]
    if len(files) > MAX_OWN_ROOMS:
        raise Scene3DError(f"rooms names {len(files)} maps; the limit is {MAX_OWN_ROOMS}")
    stamps = [_read(file) for file in files]
    for file, stamp in zip(files, stamps, strict=True):
        if (np.sort(stamp.floor.shape) > np.sort(draft.grid.shape)).any():
            height, width = stamp.floor.shape
            raise Scene3DError(f"{file}: the room is {width}x{height}, and the level only {draft.width}x{draft.height}")
    return [turned for stamp in stamps for turned in stamp.all_orientations()]


def _maps_in(folder: Path) -> list[Path]:
    files = [path for path in folder.iterdir() if path.suffix.lower() in MAP_ENDINGS and path.name[0] != "."]
    if not files:
        raise Scene3DError(f"{folder}: holds no map for a room; add files that end in {', '.join(MAP_ENDINGS)}")
    return sorted(files, key=lambda path: path.name)


def _plain(floor: Mask) -> list[Stamp]:
    """One for each of its different orientations."""
    floors = (np.pad(np.rot90(side, quarters), 1) for side in (floor, floor[:, ::-1]) for quarters in range(4))
    different = {(each.shape, each.tobytes()): each for each in floors}
    return [Stamp(each, _possible_doorways(each)) for each in different.values()]


def _possible_doorways(floor: Mask) -> Mask:
    """The cells of the outer ring that have this floor just inside them."""
    ring = np.zeros_like(floor)
    ring[[0, -1], 1:-1], ring[1:-1, [0, -1]] = floor[[1, -2], 1:-1], floor[1:-1, [1, -2]]
    return ring


def _read(path: Path) -> Stamp:
    """Gaps in its outer wall are its only doorways. With none, or with no outer wall, they may be at any free cell."""
    from scene3d.maps.loading import load_map

    level = load_map(path)
    if isinstance(level, Building):
        raise Scene3DError(f"{path}: has {len(level.storeys)} storeys, and a room has one")
    rows, cols = bounding_box(level.tiles != EMPTY)
    tiles = level.tiles[rows, cols]
    edge = np.concatenate([tiles[0], tiles[-1], tiles[:, 0], tiles[:, -1]])
    lacks_outer_wall = min(tiles.shape) < 3 or (edge == FLOOR).mean() >= 0.5
    margin = 1 if lacks_outer_wall else 0
    drawn = np.pad(tiles, margin, constant_values=WALL) == FLOOR
    floor = np.pad(drawn[1:-1, 1:-1], 1)
    if max(floor.shape) > LONGEST_ROOM:
        raise Scene3DError(f"{path}: is too large for a room; the limit is {LONGEST_ROOM} cells a side")
    if count_regions(floor) != 1:
        raise Scene3DError(f"{path}: a room's floor must be in one piece inside its walls")
    if len(level.things.locked_doors):
        raise Scene3DError(f"{path}: a room cannot bring a locked door, as the quest lays the locks; drop its key")
    shift = np.array([margin - rows.start, margin - cols.start])
    specs = [_with_model_path(path, spec) for spec in level.things.table.values]
    things = CellTable(level.things.table.cells + shift, level.things.table.indices, specs)
    styles = CellTable(level.styles.cells + shift, level.styles.indices, level.styles.values)
    styles = styles.take(((styles.cells >= 0) & (styles.cells < floor.shape)).all(axis=1))
    inside = things.take(floor[tuple(things.cells.T)])  # a door in a gap is the quest's to hang
    sockets = _sockets(floor, drawn, inside, styles)
    if not sockets.any():
        raise Scene3DError(f"{path}: has no place for a doorway; leave a gap in its outer wall")
    is_gap = drawn & ~floor
    keeps_its_wall = ((count_around(floor) > 0) & ~is_gap)[tuple(styles.cells.T)]
    return Stamp(floor, sockets, inside, styles.take(keeps_its_wall), path.name)


def _sockets(floor: Mask, drawn: Mask, things: CellTable[ThingSpec], styles: CellTable[Style]) -> Mask:
    """The gaps that were drawn in the outer wall. With none, each plain part of it that nothing stands against."""
    sockets = _possible_doorways(floor) & drawn
    if not sockets.any():
        clear = floor.copy()
        clear[tuple(things.where(lambda spec: spec.name != DOOR).cells.T)] = False
        sockets = _possible_doorways(clear)
        sockets[tuple(styles.cells.T)] = False
    return sockets


def _with_model_path(room: Path, spec: ThingSpec) -> ThingSpec:
    """A quest has no folder of its own, so a model that lies beside the room is named by its path."""
    has_a_file = any(
        path.stem == spec.name and path != room and not path.is_symlink() for path in room.parent.iterdir()
    )
    is_own = has_a_file and spec.name not in (DOOR, *PICKUPS)
    return spec._replace(name=(room.parent / spec.name).as_posix()) if is_own else spec
