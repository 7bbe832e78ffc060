"""A room while it is being furnished: what stands in it, and whether a further piece fits."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import dist

from scene3d.placement.backdrop import ALL_WALLS
from scene3d.placement.furnishing.first_views import FirstViews
from scene3d.placement.furnishing.outline import Opening, Outline, WallFace
from scene3d.placement.furnishing.spots import (
    Box,
    Rectangle,
    Spot,
    backward,
    bounds_of,
    collides,
    encloses,
    grown,
    middle_of,
    moved,
    overlaps,
    rotated,
    spanning,
    square,
)
from scene3d.placement.furnishing.walkways import Walkways
from scene3d.themes.furniture.inventory import Inventory
from scene3d.themes.furniture.item import Item
from scene3d.themes.furniture.relief import Relief

# In cells.
LANE = 0.1  # to either side of a way out, in which not even leaves hang
FIRST_STEPS, FIRST_LOOK = (0.7, 0.9, 1.1), 3.0  # cells from the start
DOORSTEP = 0.4, 0.65  # kept free in a doorway: to either side, and into the room
OFF_THE_AXIS = 0.3  # that a doorway may be, and still count as straight ahead
ROUND_A_PICKUP = 0.25  # to each side
FLAT_ON_A_WALL = 0.16  # that a window frame or a hanging stands out, at most
ROOTS = 0.01  # to each side of a plant's middle
OVERHANG = 0.002
LAMPS_APART = 1.1
LARGER_THAN_A_CELL = 1.15  # of ground

# In persons' heights.
POSTS_APART = 3.0  # lamps that stand on the ground out of doors
LEGROOM = 0.35  # in front of a seat, where only its own group may stand
SCREEN_HEIGHT = 0.65  # that must be free over a television's stand
APART = 1.5  # between two pieces of a sort that is kept apart

# As shares of the walls' height.
UNDER_THE_CEILING = 1.02

# Kinds, with the tag that they must have.
KEPT_APART = {"fixture": "cloth", "hanging": "cloth", "plant": "potted", "character": "undead"}


def _sort_kept_apart(item: Item) -> str | None:
    """Flags side by side would merge, pot plants would look like a shop's, and ghosts like a queue."""
    tag = KEPT_APART.get(item.kind)
    return tag if tag in item.tags else None


@lru_cache(1024)
def _before(opening: Opening, half_width: float, depth: float) -> Rectangle:
    """The floor inside an opening."""
    x, z, east, north = opening
    across, along = half_width * abs(north), half_width * abs(east)
    return spanning((x - across, z - along), (x + across, z + along), (x + east * depth, z + north * depth))


class FloorPlan:
    def __init__(self, outline: Outline, inventory: Inventory, relief: Relief) -> None:
        self.outline, self.inventory, self.relief = outline, inventory, relief
        self.spots: dict[Spot, Spot] = {}  # each with the main piece of its group
        self.taken: list[Box] = []
        self.lamps: list[tuple[float, float]] = []
        self.doorways: list[Opening] = []  # the one with the longest view first
        self.backdrop = ALL_WALLS
        self._views = FirstViews(inventory.person)
        self.aisles: list[Rectangle] = []  # nothing stands there, but a rug may lie there and a picture hang
        self.roads: list[Rectangle] = []  # only vehicles stand there
        self._standing: list[Rectangle] = []  # the furniture on the floor, but for rugs
        self._apart: dict[str, list[Rectangle]] = {}  # the ground round each flag, and round each pot plant
        self.rugs: list[Rectangle] = []
        self.uncarpeted: list[Rectangle] = []  # cells where no mat lies: rough ones, the start's and the goal's
        self._pickups: set[tuple[int, int]] = set()  # their cells, which a piece may reach into but not belong to
        self.on_walls: list[Box] = []  # window frames and hangings, which low furniture may stand in front of
        self._edge = outline.beyond + [grown(wall, relief.most) for wall in outline.walls]
        self._headroom = UNDER_THE_CEILING * inventory.wall_height if inventory.has_ceiling else inventory.tallest
        self._walkways = Walkways(outline.columns, outline.rows, outline.outside)

    def add_pickups(self, cells: Iterable[tuple[int, int]]) -> None:
        """Keep the keys and coins on these cells in reach. Call it before `keep_open`."""
        for x, z in cells:
            middle = spanning((x + 0.5, z + 0.5))
            self._walkways.keep(middle)
            self.aisles.append(grown(middle, ROUND_A_PICKUP))
            self._pickups.add((x, z))

    def keep_open(
        self, openings: Iterable[Opening], doorways: Sequence[Opening], cells: Iterable[tuple[int, int]]
    ) -> None:
        """Keep the openings and these cells free and connected. Call it once, before any piece is added."""
        middle = middle_of(bounds_of(square(x, z) for x, z in self.outline.cells))
        self.doorways = sorted(doorways, key=lambda door: -dist(door[:2], middle))
        for door in doorways:
            self._views.keep_open(door, middle)
        for door in self.doorways[:1]:
            self._views.keep_wide(door, middle)
        for opening in openings:
            x, z, east, north = opening
            self._walkways.keep(spanning((x, z), (x + east / 2, z + north / 2)))
            half, depth = DOORSTEP if opening in doorways else (LANE, 0.5 + LANE)
            self.aisles.append(_before(opening, half, depth))
        for x, z in cells:
            self._walkways.keep((x + 0.5, z + 0.5, x + 0.5, z + 0.5))
            self.uncarpeted.append(square(x, z))
            self.taken.append((x, z, x + 1, z + 1, 0, float("inf")))
        self._walkways.begin(self.outline.cells)

    def keep_clear_ahead(self, cell: tuple[int, int], heading: float) -> None:
        """For a player who starts on this cell: the first steps are free, and nothing tall fills the view."""
        (x, z), (east, north) = middle_of(square(*cell)), backward(round(heading))
        eye, target = Opening(x, z, 0, 0), (x + FIRST_LOOK * east, z + FIRST_LOOK * north)
        self._views.keep_open(eye, target)
        self._views.keep_wide(eye, target)
        self.aisles += [grown(spanning((x + step * east, z + step * north)), LANE) for step in FIRST_STEPS]

    def keep_in_sight(self, cell: tuple[int, int]) -> None:
        """From the first doorway, nothing tall stands before this cell."""
        for door in self.doorways[:1]:
            self._views.keep_in_sight(door, (cell[0] + 0.5, cell[1] + 0.5))

    def faces_a_door(self, x: float, z: float, yaw: int, nearest: float = 0.0) -> bool:
        """Whether a doorway lies straight before a piece that stands so, and at least so many cells away."""
        places = (rotated(door.x - x, door.z - z, -yaw) for door in self.doorways)
        return any(abs(aside) < OFF_THE_AXIS and -behind > nearest for aside, behind in places)

    def add_fixtures(self, boxes: Sequence[Box]) -> None:
        self.taken += boxes
        self.on_walls += [box for box in boxes if min(box[2] - box[0], box[3] - box[1]) < FLAT_ON_A_WALL]

    def fits(self, spot: Spot, face: WallFace | None = None) -> bool:
        """A piece with its back to a `face` may be nearer to that wall, as it was placed by the wall's own relief."""
        if not (0 < spot.x < self.outline.columns and 0 < spot.z < self.outline.rows):  # the plan ends there
            return False
        box = spot.box
        if spot.top > self._headroom or collides(box, self.taken) or self._is_on_a_pickup(spot):
            return False
        east, north = rotated(0, -self.relief.most, face.yaw) if face else (0, 0)
        left, front, right, back, _, _ = box
        if overlaps((left + east, front + north, right + east, back + north), self._edge):
            return False
        if face and (overlaps(box, self.outline.walls) or overlaps(box, self.outline.beyond)):
            return False
        if self.roads and spot.y == 0 and self._is_in_the_road(spot, face):
            return False
        if spot.item.is_rug:
            return not overlaps(box, self.rugs + self.uncarpeted)
        if (sort := _sort_kept_apart(spot.item)) and overlaps(box, self._apart.get(sort, ())):
            return False
        if spot.y > 0:
            return True
        if self._views.are_spoilt_by(spot, bool(self.roads)) or (face and not self.suits(face, spot.item)):
            return False
        return not (overlaps(box, self.aisles) or overlaps(box, self.rugs)) and self._has_room_for_its_use(spot)

    def suits(self, face: WallFace, item: Item) -> bool:
        """What is tall and broad keeps to the backdrop, and so do a dais and a bed that is against a partition."""
        if item.is_a_screen:
            return face.yaw in self.backdrop and (item.kind == "appliance" or not face.is_partition)
        return face.yaw in self.backdrop or not ("dais" in item.tags or (item.kind == "bed" and face.is_partition))

    def _is_in_the_road(self, spot: Spot, face: WallFace | None) -> bool:
        """Cars belong there, and a cart may park at a wall. Leaves may hang over its edge."""
        item = spot.item
        if "motor" in item.tags or (face and item.traits.parks_on_roads and "long" in item.tags):
            return False
        is_rooted = item.kind == "plant" and "potted" not in item.tags
        ground = grown(spanning((spot.x, spot.z)), ROOTS) if is_rooted else spot.box
        return overlaps(spot.solid or ground, self.roads)

    def has_room_for_a_wall(self, spot: Spot) -> bool:
        """Its ends may go into the trim of the room's own walls."""
        box = spot.box
        is_in_the_way = overlaps(box, self.aisles) or self._is_on_a_pickup(spot) or self._views.are_crossed_by(spot)
        return not (is_in_the_way or collides(box, self.taken) or overlaps(box, self.outline.outside))

    def has_room_for_a_doorcase(self, spot: Spot) -> bool:
        return not (self._is_on_a_pickup(spot) or collides(spot.box, self.taken))

    def _is_on_a_pickup(self, spot: Spot) -> bool:
        return bool(self._pickups) and self.outline.cell_at(spot.x, spot.z) in self._pickups

    def _has_room_for_its_use(self, spot: Spot) -> bool:
        """A seat needs legroom, and a television's stand needs room for the screen."""
        item = spot.item
        if item.traits.is_seating:
            return not overlaps(self._legroom(spot), self._standing)
        if item.kind == "shelf" and "screen" in item.tags:
            above = *spot.box[:4], spot.top, spot.top + SCREEN_HEIGHT * self.inventory.person
            return not collides(above, self.taken)
        return True

    def _legroom(self, seat: Spot) -> Rectangle:
        half_width, front = seat.item.width / 2, -seat.item.depth / 2
        area = -half_width, front - LEGROOM * self.inventory.person, half_width, front
        return moved(area, seat.x, seat.z, seat.yaw)

    def is_clear(self, area: Rectangle, height: float) -> bool:
        """Whether a group of this size could stand free here. It is quicker than testing each of its pieces."""
        if overlaps(area, self._edge) or overlaps(area, self.roads) or overlaps(area, self.aisles):
            return False
        return not collides((*area, 0, height), self.taken)

    def add(self, spots: Sequence[Spot]) -> bool:
        """Add pieces that have passed `fits`, unless they would cut a walkway off."""
        solids = [(spot, solid) for spot in spots if spot.y == 0 and (solid := spot.solid)]
        cells = [cell for spot, solid in solids for cell in self._cells_under(spot, solid)]
        if solids and not self._walkways.block([solid for _, solid in solids], cells):
            return False
        for spot in spots:
            self.record(spot, spots[0])
        return True

    def add_mat(self, tiles: Sequence[Spot], group: Sequence[Spot]) -> bool:
        """Under whatever stands there, unless another rug, a road or an unsuitable cell is in the way."""
        area = bounds_of(tile.box for tile in tiles)
        if overlaps(area, [*self.rugs, *self.roads, *self.uncarpeted]) or any(map(self._is_on_a_pickup, tiles)):
            return False
        others = set(self._standing).difference(spot.box[:4] for spot in group)
        if any(overlaps(other, [area]) and not encloses(area, other) for other in others):  # half on it, and half off
            return False
        self.spots.update(dict.fromkeys(tiles, tiles[0]))
        self.rugs.append(area)
        return True

    def may_be_covered(self, cells: Sequence[tuple[int, int]]) -> bool:
        return self._pickups.isdisjoint(cells) and not any(overlaps(square(*cell), self.uncarpeted) for cell in cells)

    def add_tiling(self, tile: Item, cells: Sequence[tuple[int, int]]) -> None:
        """On all of these cells or on none. Rugs may lie on it."""
        if self.may_be_covered(cells):
            spots = [Spot(tile, *middle_of(square(*cell))) for cell in cells]
            self.spots.update(zip(spots, spots, strict=True))

    def _cells_under(self, spot: Spot, solid: Rectangle) -> list[tuple[int, int]]:
        """The one that it belongs to or, for a fountain or a cart larger than a cell, all that it reaches into."""
        size = spot.item.solid
        if not self.inventory.is_outdoors or size is None or size.width * size.depth <= LARGER_THAN_A_CELL:
            return [self.outline.cell_at(spot.x, spot.z)]
        return [(x, z) for x, z in self.outline.cells if overlaps(square(x, z), [solid])]

    def record(self, spot: Spot, base: Spot | None = None) -> None:
        """Add a piece without checking the walkways. `base` is what it stands on or with."""
        self.spots[spot] = self.spots.get(base or spot, spot)
        if spot.item.is_rug:
            self.rugs.append(spot.box[:4])
        else:
            self.taken.append(spot.box)
            if spot.y == 0:
                self._record_on_the_floor(spot)
        if spot.item.is_lit:
            self.lamps.append((spot.x, spot.z))
        if sort := _sort_kept_apart(spot.item):
            self._apart.setdefault(sort, []).append(grown(spot.box[:4], APART * self.inventory.person))

    def _record_on_the_floor(self, spot: Spot) -> None:
        self._standing.append(spot.box[:4])
        if spot.item.traits.is_seating:
            self.aisles.append(self._legroom(spot))

    def fits_on(self, spot: Spot, base: Spot) -> bool:
        """Whether it can stand on `base`. It must not overhang, so that it cannot block a walkway."""
        box, below = spot.box, base.box
        support = base.solid if spot.item.solid else below[:4]
        if support is None or not encloses(grown(support, OVERHANG), box) or self._is_on_a_pickup(spot):
            return False
        if spot.item.kind == base.item.kind and self._views.are_spoilt_by(spot, bool(self.roads)):  # a stack
            return False
        return spot.top <= self._headroom and not collides(box, self.taken, below) and not self.crowds_a_lamp(spot)

    def crowds_a_lamp(self, spot: Spot, share: float = 1.0) -> bool:
        """Whether it is a lamp that is nearer to another than this share of their usual distance."""
        is_post = self.inventory.is_outdoors and spot.y == 0
        apart = max(LAMPS_APART, POSTS_APART * self.inventory.person) if is_post else LAMPS_APART
        return spot.item.is_lit and any(abs(x - spot.x) + abs(z - spot.z) < share * apart for x, z in self.lamps)
