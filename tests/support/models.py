"""One small model in each of the formats older than glTF, and ways to look at what was read."""

import struct

import numpy as np

from scene3d.assets import ModelReader

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
QUARTERS = np.uint8([[RED, GREEN], [BLUE, YELLOW]]).repeat(8, axis=0).repeat(8, axis=1)


def saved(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def read(path, root=None):
    return ModelReader(root).model(path)


def corners(mesh):
    """(m, 3, 3), back in glTF's space."""
    return mesh.positions[mesh.triangles] * (1, 1, -1)


def facing(mesh):
    """(m, 3) in glTF's space: which way each face looks, by its winding."""
    first, second, third = corners(mesh).transpose(1, 0, 2)
    normals = np.cross(second - first, third - first)
    return normals / np.linalg.norm(normals, axis=1, keepdims=True)


def faces_outwards(mesh):
    """For a convex mesh: both its winding and its normals."""
    away = corners(mesh).mean(axis=1) - corners(mesh).mean(axis=(0, 1))
    normals = mesh.normals[mesh.triangles].mean(axis=1) * (1, 1, -1)
    return ((facing(mesh) * away).sum(axis=1) > 0).all() and ((normals * away).sum(axis=1) > 0).all()


def lines(prefix, rows):
    return "".join(f"{prefix}{' '.join(map(str, row))}\n" for row in np.asarray(rows).tolist())


def upwards(uvs):
    return uvs * (1, -1) + (0, 1)


def obj(positions, faces, uvs=None, header=""):
    if uvs is None:
        return (header + lines("v ", positions) + lines("f ", faces + 1)).encode()
    pairs = [[f"{index}/{index}" for index in face] for face in faces + 1]
    return (header + lines("v ", positions) + lines("vt ", upwards(uvs)) + lines("f ", pairs)).encode()


def stl(positions, faces):
    triangles = b"".join(bytes(12) + np.float32(positions[face]).tobytes() + bytes(2) for face in faces)
    return b"solid, though binary".ljust(80) + struct.pack("<I", len(faces)) + triangles


def text_stl(positions, faces):
    loops = (
        f"facet normal 0 0 1\nouter loop\n{lines('vertex ', positions[face])}endloop\nendfacet\n" for face in faces
    )
    return f"solid box\n{''.join(loops)}endsolid box\n".encode()


def ply(positions, faces, uvs=None, color=None, header=""):
    fields, rows = ["float x", "float y", "float z"], positions.tolist()
    if uvs is not None:
        fields, rows = [*fields, "float s", "float t"], np.hstack([positions, upwards(uvs)]).tolist()
    if color is not None:
        fields, rows = [*fields, "uchar red", "uchar green", "uchar blue"], [[*row, *color] for row in rows]
    return (
        f"ply\nformat ascii 1.0\n{header}element vertex {len(rows)}\n"
        + "".join(f"property {field}\n" for field in fields)
        + f"element face {len(faces)}\nproperty list uchar int vertex_indices\nend_header\n"
        + "".join(" ".join(map(str, row)) + "\n" for row in rows)
        + lines("3 ", faces)
    ).encode()


def fbx(positions, faces, uvs, *, color=(0.8, 0.8, 0.8), texture=None, embedded=b"", z_up=False, tiles=1.0, creator=""):
    """A binary FBX file. With `z_up`, the positions are taken as z up, and the file says so."""

    def settings(**values):
        rows = [("P", (name, kind, "", "A", *value)) for name, (kind, *value) in values.items()]
        return ("Properties70", (), *rows)

    def layer(name, *children):
        return (
            name,
            (0,),
            ("MappingInformationType", (children[0],)),
            ("ReferenceInformationType", ("Direct",)),
            *children[1:],
        )

    axes = {"UpAxis": 2, "FrontAxis": 1, "FrontAxisSign": -1} if z_up else {"UpAxis": 1, "FrontAxis": 2}
    uses = [
        ("LayerElement", (), ("Type", (kind,)), ("TypedIndex", (0,)))
        for kind in ("LayerElementUV", "LayerElementMaterial")
    ]
    geometry, model, material, image, video = np.arange(1, 6, dtype=np.int64)
    objects = [
        (
            "Geometry",
            (geometry, "box\0\1Geometry", "Mesh"),
            ("Vertices", (np.float64(positions).ravel(),)),
            ("PolygonVertexIndex", ((np.int32(faces) ^ np.int32([0, 0, -1])).ravel(),)),
            layer("LayerElementUV", "ByVertice", ("UV", (np.float64(upwards(uvs)).ravel(),))),
            layer("LayerElementMaterial", "AllSame", ("Materials", (np.int32([0]),))),
            ("Layer", (0,), *uses),
        ),
        ("Model", (model, "box\0\1Model", "Mesh"), settings()),
        ("Material", (material, "paint\0\1Material", ""), settings(DiffuseColor=("Color", *color))),
    ]
    links = [("OO", model, np.int64(0)), ("OO", geometry, model), ("OO", material, model)]
    if texture:
        name = ("RelativeFilename", (texture,))
        objects.append(("Texture", (image, "paint\0\1Texture", ""), name, settings(Scaling=("Vector", *[tiles] * 3))))
        objects.append(("Video", (video, "paint\0\1Video", "Clip"), name, ("Content", (embedded,))))
        links += [("OP", image, material, "DiffuseColor"), ("OO", video, image)]
    content = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400)
    for record in (
        ("FBXHeaderExtension", (), ("FBXVersion", (7400,)), ("Creator", (creator,))),
        ("GlobalSettings", (), settings(UnitScaleFactor=("double", 100.0), **{k: ("int", v) for k, v in axes.items()})),
        ("Objects", (), *objects),
        ("Connections", (), *(("C", link) for link in links)),
    ):
        content += _fbx_record(len(content), *record)
    return content + bytes(13)


def _fbx_record(start, name, values, *children):
    packed = b"".join(map(_fbx_value, values))
    body = bytes([len(name)]) + name.encode() + packed
    for child in children:
        body += _fbx_record(start + 12 + len(body), *child)
    body += bytes(13) if children or not values else b""
    return struct.pack("<3I", start + 12 + len(body), len(values), len(packed)) + body


def _fbx_value(value):
    if isinstance(value, np.ndarray):
        letter = {"int32": b"i", "float64": b"d"}[value.dtype.name]
        return letter + struct.pack("<3I", len(value), 0, value.nbytes) + value.tobytes()
    if isinstance(value, str):
        return b"S" + struct.pack("<I", len(value.encode())) + value.encode()
    if isinstance(value, bytes):
        return b"R" + struct.pack("<I", len(value)) + value
    letter, layout = {int: (b"I", "<i"), float: (b"D", "<d"), np.int64: (b"L", "<q")}[type(value)]
    return letter + struct.pack(layout, value)
