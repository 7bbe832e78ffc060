"""A prefab as an ordinary node, whose copies each take poses of their own. Its front is +z, an Entity's forward."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from panda3d.core import BoundingBox, BoundingVolume, NodePath

from scene3d.assets.clips import Pose
from scene3d.assets.mesh import Material, Mesh, Picture, Texture
from scene3d.errors import Scene3DError
from scene3d.render.stage import Stage
from scene3d.themes.fitting.shape import Shape, base_centre
from scene3d.themes.fitting.solids import projected_uvs
from scene3d.themes.prefab import Prefab

HALF_TURN = np.diag([-1.0, 1, -1, 1])
SAMPLES = 12  # poses of a clip from which its bounds are taken
FARTHEST = 1e12  # the engine squares lengths in single precision
LEEWAY = 0.15  # of its size: added to those bounds, for the poses between the samples
AT_ITS_FOOT = 0.05  # of its height: how far a pivot may be from its lowest point

# A program's own texture is drawn in its place. It is chequered so that palettes.py does not turn it into colours.
_PLACEHOLDER = Texture(Picture("placeholder", np.array([[[255] * 4, [0] * 4], [[0] * 4, [255] * 4]], np.uint8)))


class Puppet:
    def __init__(self, prefab: Prefab, stage: Stage) -> None:
        self.prefab, self.rig, self._stage = prefab, prefab.meshes[0].rig, stage
        self._templates: dict[bool, NodePath] = {}
        self._clip_bounds: dict[str, BoundingBox] = {}
        if self.rig is None:
            self.shape = Shape(prefab.meshes).rotated(180)
            return
        # Fitting has moved and scaled the still model. The same is now done to each pose.
        own = self._posed_shape(np.eye(4))
        scale = float(np.ptp(prefab.bounds, axis=0).max() / own.size.max())
        fit = np.diag([scale, scale, scale, 1])
        fit[:3, 3] = base_centre(prefab.bounds) - base_centre(own.bounds) * scale
        is_pivot_at_its_foot = abs(own.bounds[0, 1]) < AT_ITS_FOOT * own.size[1]
        is_pivot_within = (own.bounds[0, ::2] < 0).all() and (own.bounds[1, ::2] > 0).all()
        if is_pivot_at_its_foot and is_pivot_within:
            fit[::2, 3] = 0  # it rotates about its pivot, and not the middle of its bounds, which a sword would shift
        self._fit = HALF_TURN @ fit
        self.shape = self._posed_shape(self._fit)

    def copy(self, is_bare: bool = False) -> NodePath:
        """It has a child for each mesh. A bare one is white, for a texture to be put on it."""
        if is_bare not in self._templates:
            template = self._templates[is_bare] = NodePath(self.prefab.name)
            for mesh in self.shape.meshes:
                meshes = (self._bare(mesh) if is_bare else mesh,)
                self._stage.prefab_node(replace(self.prefab, meshes=meshes), "PIECE").reparent_to(template)
            for node in template, *template.find_all_matches("**"):
                node.node().set_bounds_type(BoundingVolume.BT_box)
        return self._templates[is_bare].copy_to(NodePath())

    def extend_bounds(self, model: NodePath, clip: str) -> None:
        """Gives a copy the bounds of all that it covers in a clip, so that they hold while it is not posed."""
        assert self.rig is not None
        if clip not in self._clip_bounds:
            motion = self.rig.clip(clip)
            poses = (motion.pose(seconds) for seconds in np.linspace(0, motion.seconds, SAMPLES))
            with np.errstate(all="ignore"):
                posed = [positions for pose in poses for positions, _ in self.rig.skeleton.posed(pose, self._fit)]
            corners = np.array([*self.shape.bounds, *(end for each in posed for end in (each.min(1), each.max(1)))])
            if not np.abs(corners).max() < FARTHEST:
                raise Scene3DError(
                    f'{self.prefab.source}: its clip "{clip}" throws it out of all bounds; export it again'
                )
            low, high = corners.min(axis=0), corners.max(axis=0)
            leeway = LEEWAY * (high - low).max()
            self._clip_bounds[clip] = BoundingBox(tuple(low - leeway), tuple(high + leeway))
        bounds = self._clip_bounds[clip].make_copy()
        for part in model.find_all_matches("**/+GeomNode"):
            if isinstance(last := part.node().get_internal_bounds(), BoundingBox):  # it is blended from that clip
                bounds.extend_by(last)
            part.node().set_bounds(bounds)

    def pose(self, model: NodePath, pose: Pose) -> None:
        assert self.rig is not None
        for part, posed in zip(model.children, self.rig.skeleton.posed(pose, self._fit), strict=False):
            _write_vertices(part.get_child(0), posed)

    def _posed_shape(self, fit: NDArray[np.float64]) -> Shape:
        assert self.rig is not None
        skeleton = self.rig.skeleton
        posed = zip(skeleton.meshes, skeleton.posed(skeleton.still, fit), strict=True)
        return Shape(tuple(replace(mesh, positions=points.T, normals=normals.T) for mesh, (points, normals) in posed))

    def _bare(self, mesh: Mesh) -> Mesh:
        material = Material(texture=_PLACEHOLDER, alpha="cutout", double_sided=mesh.material.double_sided)
        uvs = projected_uvs(mesh.positions, mesh.normals, self.shape.bounds, material) if mesh.uvs is None else mesh.uvs
        assert uvs is not None
        # ursina's textures have their bottom row at v = 0. Shifting u by 1 makes palettes.py pass them over.
        return replace(mesh, material=material, uvs=(uvs * (1, -1) - (1, 0)).astype(np.float32), colors=None)


def _write_vertices(part: NodePath, posed: NDArray[np.float32]) -> None:
    """Panda3D gives the copy vertices of its own when they are first changed."""
    vertices = part.node().modify_geom(0).modify_vertex_data()
    rows = np.frombuffer(memoryview(vertices.modify_array(0)).cast("B"), np.float32).reshape(posed.shape[2], -1)
    for name, values in zip(("vertex", "normal"), posed, strict=True):
        first = vertices.format.get_column(name).get_start() // rows.itemsize
        for axis, column in enumerate(values):
            rows[:, first + axis] = column
