"""Pictures of a theme's pieces, for a designer to paint with in Tiled."""

from scene3d.capture.sheet import portrait, studio
from scene3d.maps.tiled.palette import Pictures, Swatch
from scene3d.progress import progress
from scene3d.themes.kits.kinds import KINDS, STRUCTURE
from scene3d.themes.library import library_of
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

# By a piece's kind. Other structure, such as a roof, has no place on a grid.
_ROLES = {
    "wall": "wall", "window": "wall", "floor": "floor", "road": "floor",
    "pillar": "thing", "stairs": "thing", "fence": "thing", "building": "thing",
}  # fmt: skip


def paintable(theme: Theme) -> dict[Swatch, Prefab]:
    """Floors, walls and then things, each by a name that finds it in the theme."""
    found = {Swatch(prefab.role, prefab.name): prefab for prefab in theme.prefabs if prefab.role in ("floor", "wall")}
    for kind, pieces in theme.catalogue.by_kind().items() if theme.catalogue else ():
        if role := _role_of(kind):
            for piece in pieces:
                prefab = Prefab(piece.name, "floor" if role == "floor" else "prop", piece.measured.model.meshes)
                found.setdefault(Swatch(role, piece.name), prefab)
    for prefab in theme.of_role("prop"):
        found.setdefault(Swatch("thing", prefab.name), prefab)
    for name in "key", "coin":
        if pickup := library_of(theme).thing(name, None):
            found[Swatch("thing", name)] = pickup
    named = [swatch for swatch in found if swatch.name.strip() and swatch.name.isprintable()]
    return {swatch: found[swatch] for role in ("floor", "wall", "thing") for swatch in named if swatch.role == role}


def _role_of(kind: str) -> str | None:
    if kind in _ROLES:
        return _ROLES[kind]
    return None if kind == "unused" or KINDS[kind].group == STRUCTURE else "thing"


def draw(pieces: dict[Swatch, Prefab]) -> Pictures:
    camera = studio()
    return {swatch: portrait(camera, pieces[swatch]) for swatch in progress(list(pieces), "drawing")}
