"""A room while it is being furnished: what stands in it, and whether a further piece fits."""

from collections.abc import Iterable, Sequence

from scene3d.placement.furnishing.ground import Face, Ground, Mouth
from scene3d.placement.furnishing.spots import Box, Rectangle, Spot, around, collides, grown, meets, turned
from scene3d.placement.furnishing.walkways import Walkways
from scene3d.themes.furniture.item import Item
from scene3d.themes.furniture.relief import Relief
from scene3d.themes.furniture.store import Store

LANE = 0.1  # cells to either side of a way out, in which not even leaves hang
DOORSTEP = 0.4, 0.65  # cells kept free in a doorway: to either side, and into the room
OVERHANG = 0.002  # cells
LAMPS_APART, POSTS_APART = 1.1, 3.0  # cells; and persons, for those that stand on the ground out of doors
LARGER_THAN_A_CELL = 1.15  # cells of ground
UNDER_THE_CEILING = 1.02  # of the walls' height


class Plan:
    def __init__(self, ground: Ground, store: Store, relief: Relief) -> None:
        self.ground, self.store, self.relief = ground, store, relief
        self.spots: dict[Spot, Spot] = {}  # each with the main piece that it stands or falls with
        self.taken: list[Box] = []
        self.lamps: list[tuple[float, float]] = []
        self.doorways: list[Mouth] = []
        self.aisles: list[Rectangle] = []  # nothing stands there, but a rug may lie there and a picture hang
        self.roads: list[Rectangle] = []  # only vehicles stand there, at the kerb
        self._rugs: list[Rectangle] = []
        self._edge = ground.beyond + [grown(wall, relief.most) for wall in ground.walls]
        self._headroom = UNDER_THE_CEILING * store.wall_height if store.has_ceiling else store.tallest
        self._walkways = Walkways(ground.columns, ground.rows, ground.outside)

    def keep_open(self, mouths: Iterable[Mouth], doorways: Sequence[Mouth], cells: Iterable[tuple[int, int]]) -> None:
        """The ways out and these cells stay free and joined. It is called once, before any piece is added."""
        self.doorways = list(doorways)
        for mouth in mouths:
            x, z, east, north = mouth
            self._walkways.keep(around([(x, z, x, z), (x + east / 2, z + north / 2) * 2]))
            half, depth = DOORSTEP if mouth in doorways else (LANE, 0.5 + LANE)
            across, along = half * abs(north), half * abs(east)
            mouth_itself = x - across, z - along, x + across, z + along
            self.aisles.append(around([mouth_itself, (x + east * depth, z + north * depth) * 2]))
        for x, z in cells:
            self._walkways.keep((x + 0.5, z + 0.5, x + 0.5, z + 0.5))
            self.taken.append((x, z, x + 1, z + 1, 0, float("inf")))
        self._walkways.begin(self.ground.cells)

    def fits(self, spot: Spot, face: Face | None = None) -> bool:
        """What stands against a `face` has been measured against that wall's own relief."""
        box = spot.box
        if box[5] > self._headroom or collides(box, self.taken):
            return False
        east, north = turned(0, -self.relief.most, face.yaw) if face else (0, 0)
        if meets((box[0] + east, box[1] + north, box[2] + east, box[3] + north), self._edge):
            return False
        if face and (meets(box, self.ground.walls) or meets(box, self.ground.beyond)):
            return False
        if spot.y == 0 and not (face and spot.item.kind == "vehicle") and meets(box, self.roads):
            return False
        if spot.item.is_rug:
            return not meets(box, self._rugs)
        return spot.y > 0 or not (meets(box, self.aisles) or meets(box, self._rugs))

    def add(self, spots: Sequence[Spot]) -> bool:
        """Unless they would cut a way off. Each of them `fits`."""
        solids = [(spot, solid) for spot in spots if spot.y == 0 and (solid := spot.solid)]
        cells = [cell for spot, solid in solids for cell in self._cells_under(spot, solid)]
        if solids and not self._walkways.bar([solid for _, solid in solids], cells):
            return False
        for spot in spots:
            self.note(spot, spots[0])
        return True

    def _cells_under(self, spot: Spot, solid: Rectangle) -> list[tuple[int, int]]:
        """The one that it belongs to or, for a fountain or a cart larger than a cell, all that it reaches into."""
        if not self.store.is_outdoors or spot.item.size[0] * spot.item.size[2] <= LARGER_THAN_A_CELL:
            return [self.ground.cell_at(spot.x, spot.z)]
        return [(x, z) for x, z in self.ground.cells if meets((x, z, x + 1, z + 1), [solid])]

    def note(self, spot: Spot, base: Spot | None = None) -> None:
        """Add what bars no ground."""
        self.spots[spot] = self.spots.get(base or spot, spot)
        if spot.item.is_rug:
            self._rugs.append(spot.box[:4])
        else:
            self.taken.append(spot.box)
        if spot.item.is_lit:
            self.lamps.append((spot.x, spot.z))

    def fits_on(self, spot: Spot, base: Spot) -> bool:
        """It keeps within the ground that its base takes up, and is solid only where that is, so it bars no way."""
        box, below = spot.box, base.box
        ground = base.solid if spot.item.solid else below[:4]
        if ground is None or around([box[:4], edge := grown(ground, OVERHANG)]) != edge:
            return False
        return box[5] <= self._headroom and not collides(box, self.taken, below) and not self.dazzles(spot)

    def dazzles(self, spot: Spot) -> bool:
        """Whether it is a lamp too near another."""
        apart = max(LAMPS_APART, POSTS_APART * self.store.person * (self.store.is_outdoors and spot.y == 0))
        return spot.item.is_lit and any(abs(x - spot.x) + abs(z - spot.z) < apart for x, z in self.lamps)

    def hang(self, item: Item, face: Face, along: float, lowest: float = 0.0) -> Spot | None:
        width, height, depth = item.size
        y = max(item.hung_at, lowest)
        if y <= 0 or y + height > 1.001 * self.store.wall_height or not width / 2 <= along <= face.length - width / 2:
            return None
        middle = face.on_grid(along)
        out, is_backed = self.relief.behind(middle - width / 2, middle + width / 2, y, y + height)
        spot = Spot(item, *face.point(along, out + depth / 2), face.yaw, y)
        if not is_backed or not self.fits(spot, face) or self.dazzles(spot):
            return None
        self.note(spot)
        return spot
