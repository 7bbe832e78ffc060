"""What comes with a texture set and must not be taken for a piece: its other maps, and its preview ball."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from scene3d.assets import ModelReader
from scene3d.assets.texture_sets import TextureSet, find_sets, is_named_as_preview, map_name
from scene3d.errors import Scene3DError
from scene3d.themes.kits.listing import is_model

_ROUND = 0.85  # the nearest vertex's distance from the middle, as a share of the farthest one's
_FLAT = 1e-3  # of its width


def without_set_extras(files: Sequence[Path], kit: Path) -> list[Path]:
    """Of each set, only the colour map is left."""
    sets = find_sets(files)
    colors, maps = {each.color for each in sets}, {path for each in sets for path in each.files}
    near = defaultdict(list)  # for a folder, the sets in it and just below it
    for each in sets:
        for folder in each.color.parents[:2]:
            near[folder].append(each)
    model_counts = Counter(path.parent for path in files if is_model(path))

    def is_preview(path: Path) -> bool:
        if not is_model(path):
            return is_named_as_preview(path, "picture")
        is_alone = model_counts[path.parent] == 1
        return _may_be_a_preview(path, near[path.parent], is_alone) and _is_ball_or_sheet(path, kit)

    extras = maps | {path for path in files if path.parent in near and is_preview(path)}
    return [path for path in files if path in colors or path not in extras]


def _may_be_a_preview(model: Path, sets: Sequence[TextureSet], is_alone: bool) -> bool:
    """Poly Haven names a set's ball just as it names a real model beside its textures, so a name is not enough."""
    name, is_gltf = map_name(model), model.suffix.lower() in (".gltf", ".glb")
    is_namesake = is_gltf and any(each.stem == name.stem and each.states_resolution for each in sets)
    if is_alone:
        return is_namesake or is_named_as_preview(model, "model")
    return is_namesake and bool(name.side)


def _is_ball_or_sheet(model: Path, kit: Path) -> bool:
    try:
        points = np.concatenate([mesh.positions for mesh in ModelReader(kit).model(model)])
    except Scene3DError:
        return True  # the set is of use without it
    low, high = points.min(axis=0), points.max(axis=0)
    size, distances = high - low, np.linalg.norm(points - (low + high) / 2, axis=1)
    is_round = distances.min() > _ROUND * distances.max() and size.min() > _ROUND * size.max()
    return bool(is_round or size.min() < _FLAT * size.max())
