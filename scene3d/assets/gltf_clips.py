"""The animations of a glTF file, as tracks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.clips import ROWS
from scene3d.assets.gltf_document import Document, Json
from scene3d.assets.limits import MAX_KEYS, MAX_PARTS, check_count

CURVE_STEPS = 8  # straight pieces for each piece of a spline
LONGEST_CLIP, LARGEST_KEY = 1e6, 1e9  # seconds, and the file's units
IDLE_WORDS = "idle", "stand", "standing", "breathe", "breathing", "survey", "wait"  # in order of preference
_WIDTHS = {"translation": 3, "rotation": 4, "scale": 3}


class Channel(NamedTuple):
    node: int
    path: str  # "translation", "rotation", "scale" or "weights"
    times: NDArray[np.float64]
    values: NDArray[np.float64]  # (keys, width)
    is_stepped: bool


def clips_of(document: Document) -> dict[str, Json]:
    """The file's animations by name. One with no name, or with another's, gets its number."""
    clips: dict[str, Json] = {}
    for index, clip in enumerate(document.json.get("animations", [])):
        name = str(clip.get("name") or f"clip{index}")
        clips[f"{name}.{index}" if name in clips else name] = clip
    return clips


def idle_among(names: list[str]) -> str | None:
    """The plainest of the clips in which a character only stands there: "Idle", and not "Sit_Floor_Idle"."""
    words = {name: [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)] for name in names}
    for wanted in IDLE_WORDS:
        if idle := [name for name in names if wanted in words[name] and "up" not in words[name]]:  # not "StandUp"
            return min(idle, key=lambda name: len("".join(words[name])))
    return None


def channels(document: Document, name: str, clip: Json) -> Iterator[Channel]:
    """A clip's channels that move nodes. The limits are checked before any is read."""
    check_count(len(clip["channels"]), MAX_PARTS, f'channels in its clip "{name}"')
    targets = [(each["target"], _sampler(clip, each["sampler"], name)) for each in clip["channels"]]
    keys = sum(abs(document.item("accessors", sampler["output"])["count"]) for _, sampler in targets)
    check_count(keys, MAX_KEYS, f'keys in its clip "{name}"')
    for target, sampler in targets:
        if "node" in target and target["path"] in (*ROWS, "weights"):
            document.item("nodes", target["node"])
            yield _channel(document, name, target, sampler)


def _sampler(clip: Json, index: int, name: str) -> Json:
    if not 0 <= index < len(clip["samplers"]):
        raise ValueError(f'its clip "{name}" has no sampler {index}')
    return clip["samplers"][index]


def _channel(document: Document, name: str, target: Json, sampler: Json) -> Channel:
    path, interpolation = target["path"], sampler.get("interpolation", "LINEAR")
    if interpolation not in ("LINEAR", "STEP", "CUBICSPLINE"):
        raise ValueError(f'its clip "{name}" has the unknown interpolation {interpolation!r}')
    values = document.floats(sampler["output"]).astype(float)
    per_key = 3 if interpolation == "CUBICSPLINE" else 1
    count = document.item("accessors", sampler["input"])["count"]
    width = _WIDTHS.get(path) or values.size // max(count * per_key, 1)
    if not values.size or values.size != count * per_key * width:
        raise ValueError(f'its clip "{name}" does not have one {path} for each of its times')
    times = document.floats(sampler["input"]).reshape(count).astype(float)
    if not (np.abs(values).max() < LARGEST_KEY and np.abs(times).max() < LONGEST_CLIP):
        raise ValueError(f'its clip "{name}" has keys that are NaN or vast')
    if (times[1:] < times[:-1]).any():
        raise ValueError(f'the times of its clip "{name}" run backwards')
    values = values.reshape(-1, width)
    if interpolation == "CUBICSPLINE":
        times, values = _along_spline(times, values)
    if path == "rotation":
        lengths = np.linalg.norm(values, axis=1, keepdims=True)
        values = np.where(lengths > 0, values / lengths, (0, 0, 0, 1))
    return Channel(target["node"], path, np.maximum(times, 0), values, interpolation == "STEP")


def _along_spline(times: NDArray[np.float64], keys: NDArray[np.float64]) -> tuple[NDArray[np.float64], ...]:
    """Each key of a Hermite spline is the slope into it, its value, and the slope out of it."""
    into, values, out = keys[0::3, None], keys[1::3, None], keys[2::3, None]
    t, spans = np.arange(CURVE_STEPS)[:, None] / CURVE_STEPS, np.diff(times)[:, None, None]
    eased = t * t * (3 - 2 * t)
    points = values[:-1] * (1 - eased) + values[1:] * eased + spans * t * (1 - t) * (out[:-1] * (1 - t) - into[1:] * t)
    sample_times = times[:-1, None, None] + spans * t
    return np.append(sample_times, times[-1]), np.concatenate([points.reshape(-1, keys.shape[1]), values[-1]])
