"""The programs in glsl/, and the values that they read."""

import re
from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from panda3d.core import ConfigVariableInt, NodePath, PTA_LVecBase4f, Shader

from scene3d.errors import MachineError
from scene3d.render.driver import ADVICE

Vector = tuple[float, ...]
Constants = tuple[tuple[str, Vector], ...]

_FOLDER = Path(__file__).with_name("glsl")

# The programs are written in GLSL 1.20, which a core profile refuses.
_CORE_HEADERS = {
    "vert": "#version 150\n#define attribute in\n#define varying out\n",
    "frag": "#version 150\n#define varying in\n#define texture2D texture\nout vec4 pixel;\n",
}
_PLAIN_HEADERS = {"vert": "#version 120\n", "frag": "#version 120\n#define pixel gl_FragColor\n"}

_KEPT = 128
_programs: deque[tuple[str, Shader]] = deque(maxlen=_KEPT)


@lru_cache(maxsize=_KEPT)
def program(name: str, *features: str, constants: Constants = ()) -> Shader:
    """One file holds both stages. Each feature is a #define, and each constant takes the place of a uniform."""
    asked = ConfigVariableInt("gl-version")
    headers = _CORE_HEADERS if asked.get_num_words() and asked[0] >= 3 else _PLAIN_HEADERS
    source = _source("common") + _source(name)
    for key, value in constants:
        source = source.replace(f"uniform vec4 {key};", f"const vec4 {key} = vec4{_padded(value)};")
    source = "".join(f"#define {feature}\n" for feature in features) + source
    shader = Shader.make(Shader.SL_GLSL, f"{headers['vert']}#define VERTEX\n{source}", headers["frag"] + source)
    _programs.append((name, shader))
    return shader


def features_in_use(**conditions: object) -> tuple[str, ...]:
    """The names of those features whose condition is true."""
    return tuple(feature for feature, is_used in conditions.items() if is_used)


def _source(name: str) -> str:
    """GLSL has no #include of its own."""
    text = (_FOLDER / f"{name}.glsl").read_text(encoding="utf-8")
    return re.sub(r'^#include "(\w+)\.glsl"$', lambda line: _source(line[1]), text, flags=re.MULTILINE)


def check_programs() -> None:
    """Call it after drawing: a program is compiled when it is first used, and one that fails is silently left out."""
    for name, shader in _programs:
        if shader.get_error_flag():
            raise MachineError(f"the OpenGL driver cannot compile the GLSL 1.20 shader {name}.glsl; {ADVICE}")


class Uniforms:
    """Named vec4 values. Nodes read them in place, so a change costs no new render state."""

    def __init__(self, *names: str) -> None:
        self.values = {name: PTA_LVecBase4f.empty_array(1) for name in names}

    def __setitem__(self, name: str, value: Sequence[float]) -> None:
        self.values[name][0] = _padded(value)

    def bind(self, node: NodePath) -> None:
        node.set_shader_inputs(**self.values)


def _padded(value: Sequence[float]) -> Vector:
    return (*map(float, value), 0.0, 0.0, 0.0)[:4]
