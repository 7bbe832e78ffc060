"""Panda3D looks for its plug-ins and its `etc` folder beside its own libraries, which land in the top folder."""

from PyInstaller.config import CONF

from scene3d.shipping.engine_copy import engine_copy, plug_ins

_engine = engine_copy(CONF["workpath"])

binaries = [(str(library), ".") for library in plug_ins(_engine)]
datas = [(str(_engine / "etc"), "etc")]
