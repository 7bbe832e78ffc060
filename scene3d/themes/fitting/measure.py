"""What the rays tell about a model: its body, its flat faces, and what it hides."""

from itertools import product

import numpy as np

from scene3d.assets.mesh import area_vectors
from scene3d.themes.fitting.rays import ACROSS, cast, hiding, spread, view
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z

FLAT = 0.012  # of a model's size: depths that lie this close are one surface
FACE_SHARE = 0.35  # of a side: a flat surface this large is the body's, and what stands before it is decoration
LEAST_BODY = 0.4  # of a model's height and width: with less, the rest is a fence's bars or a crossing's arms
LEAST_THICKNESS = 0.02  # of a model's width and depth, for its body
LEAST_HITS = 1 / 5  # of a side's rays: with fewer, the side has no face
ROUGH = 1 / 4  # of a surface: where no one depth has more, it is rough
BACK_FACING = 0.25  # of the area that faces away: a sheet has less that faces the viewer
PLINTH_HEIGHTS = 0.002, 0.02  # of a model's height
EVEN_PROBES, GAP_PROBES = 12, 24  # rays along each axis, that look for slits
SIGHT_MARGIN = 1 / 8  # of a cell: how far behind its face a wall may begin and still count as hiding


def body_bounds(shape: Shape) -> Floats:
    """(2, 3): the bounds without what sticks out of flat sides. A plinth or base plate belongs to the body."""
    body, size = shape.bounds.copy(), shape.size
    for axis, end in (Y, 1), (X, 0), (X, 1), (Z, 0), (Z, 1):
        side = 1 if end else -1
        depths = view(shape, axis, side) * side
        face = _outermost_face(depths, FLAT * size.max())
        if face is not None and abs(side * face - body[end, axis]) < size[[X, Z]].max() / 2:
            body[end, axis] = side * (face if axis == Y else max(face, _plinth(shape, axis, side)))
    kept = body[1] - body[0]
    has_bulk = kept[[X, Z]].max() > LEAST_BODY * size[[X, Z]].max()
    least = np.array([LEAST_THICKNESS, LEAST_BODY, LEAST_THICKNESS]) if has_bulk else 1.0
    return np.where(kept > least * size, body, shape.bounds)


def main_surface(depths: Floats, tolerance: float) -> float:
    """The depth that most rays share, or their median where the surface is rough."""
    hits, counts = _clusters(depths, tolerance)
    first = int(counts.argmax())
    is_flat = counts[first] > ROUGH * len(hits)
    return float(np.median(hits[first : first + counts[first]] if is_flat else hits))


def tip_of(shape: Shape, layer: float) -> Floats:
    """The point at its full height that is over the middle of its top layer. `layer` is a share of that height."""
    points = shape.corners.reshape(-1, 3)
    top = points[points[:, Y] >= shape.bounds[1, Y] - layer * shape.size[Y]].mean(axis=0)
    return np.array([top[X], shape.bounds[1, Y], top[Z]])


def share_hit(depths: Floats) -> float:
    """Of these rays, how many met anything."""
    return float(np.isfinite(depths).mean())


def faces_away(shape: Shape, axis: int, side: int) -> bool:
    """Whether this is a sheet that is drawn only from the other side."""
    areas = side * area_vectors(shape.corners)[:, axis]
    return bool(areas.clip(0).sum() < BACK_FACING * (-areas).clip(0).sum())


def cover_height(shape: Shape, half: float, depth: float) -> float:
    """Up to what height a square about the origin is hidden, from any side and from above.

    The model's sides may begin `depth` within the square's.
    """
    inner = spread(depth - half, half - depth, EVEN_PROBES)
    height = float(np.nan_to_num(cast(hiding(shape, Y, 1), Y, 1, inner, inner)).min())
    if height <= 0:
        return 0.0
    rows = _probes(shape, Y, 0, height)
    for axis, side in product((X, Z), (-1, 1)):
        depths = cast(hiding(shape, axis, side), axis, side, _probes(shape, ACROSS[axis][0], -half, half), rows)
        is_closed = side * depths >= half - depth
        if not is_closed.all():
            height = min(height, height_below_first_gap(rows, is_closed))
    return height


def height_below_first_gap(rows: Floats, is_closed: np.ndarray) -> float:
    """`rows` are the heights of rows of rays, from the ground up. `is_closed` is by row and ray, and not all true."""
    first_open = int(is_closed.all(axis=1).argmin())
    return float(rows[first_open - 1]) if first_open else 0.0


def _probes(shape: Shape, axis: int, low: float, high: float) -> Floats:
    """Even steps, both ends, and the middles of the widest gaps between vertices, where slits would be."""
    edge = 1e-4 * (high - low)
    stops = np.sort(shape.corners[:, :, axis].clip(low, high), axis=None)
    gaps = np.diff(stops)
    widest = np.argsort(-gaps, kind="stable")[:GAP_PROBES]
    middles = (stops[:-1] + gaps / 2)[widest[gaps[widest] > edge]]
    return np.sort(np.concatenate([[low + edge, high - edge], spread(low, high, EVEN_PROBES), middles]))


def _clusters(depths: Floats, tolerance: float) -> tuple[Floats, np.ndarray]:
    """The depths that were hit, in order, and for each how many lie from there to `tolerance` above it."""
    hits = np.sort(depths[np.isfinite(depths)])
    return hits, np.searchsorted(hits, hits + tolerance, side="right") - np.arange(len(hits))


def _outermost_face(depths: Floats, tolerance: float) -> float | None:
    hits, counts = _clusters(depths, tolerance)
    faces = np.flatnonzero(counts >= FACE_SHARE * len(hits))
    if len(hits) < LEAST_HITS * depths.size or not len(faces):
        return None
    return float(hits[faces[-1] + counts[faces[-1]] - 1])


def runs_of(is_set: np.ndarray) -> np.ndarray:
    """(n, 2): the start and the end of each run of true values."""
    return np.flatnonzero(np.diff(is_set, prepend=False, append=False)).reshape(-1, 2)


def widest_run(is_set: np.ndarray) -> tuple[int, int] | None:
    """The start and the end of the longest run of true values."""
    runs = runs_of(is_set)
    if not len(runs):
        return None
    first, end = runs[np.diff(runs).argmax()].tolist()
    return first, end


def _plinth(shape: Shape, axis: int, side: int) -> float:
    """How far out the model's foot reaches along most of this side."""
    across = ACROSS[axis][0]
    rows = shape.bounds[0, Y] + shape.size[Y] * np.array(PLINTH_HEIGHTS)
    depths = side * cast(shape.corners, axis, side, spread(*shape.bounds[:, across]), rows)
    in_order = np.sort(np.nan_to_num(depths, nan=-np.inf), axis=1)
    reached_by_two_thirds = in_order[:, depths.shape[1] // 3]
    return float(reached_by_two_thirds.max())
