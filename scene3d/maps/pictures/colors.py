"""What the colours of a picture stand for."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.color import parse_color
from scene3d.level.search import label_regions
from scene3d.level.tile import EMPTY, FLOOR, WALL, Mask, count_around, rim
from scene3d.maps.meanings import GOAL, START, Legend, Meaning
from scene3d.maps.saving import COLORS
from scene3d.maps.sign_table import SignTable

if TYPE_CHECKING:
    from PIL.Image import Image

Channel = NDArray[np.uint8]

_MAX_MARKED = 0.15  # share of a picture; more green or red than this is the colour of its walls or floor
_MIN_PIXELS = 40  # of a picture in which a colour can be anything but a mark
_NEAR = 40  # of 255 in each channel: how far a pixel may be from a colour of the legend
# Chroma is the strongest channel less the weakest.
VIVID = 72  # the least chroma of a coloured pen
_GREY = 24  # the most chroma of a grey
_DARK = 128  # lightness
_BLACK, _WHITE = 32, 240  # the tones below the first are black, and those from the second are white
_MARKER_STRENGTH = 100  # that the green of a start or the red of a goal has at least
_FLAT_TONES = 16  # a picture with no more was not smoothed, so each tone is meant
_WALL_CONTRAST = 60  # by which a grey is darker than the floor, to be wall
_FLOOR_SHARE = 0.1  # of a picture, that its floor's tone has at least
_GREY_WALL_SHARE = 0.05  # of a smoothed picture, that a grey has at least to be wall
_NOISE = 17  # tones over which JPEG spreads one
_UNKNOWN_GREY = 205  # as robots save it
_EVEN_ODDS = 128  # the unknown in a robot's map whose tones are probabilities
_THREE_TONES = 0.98  # share of an occupancy grid that is black, white or its one grey
_PEAK_OVER_VALLEY = 3  # how many times as common a grey wall is as the rarest tone between it and the floor
_SAMPLE = 2**22  # pixels
_MIN_LINE = 5  # pixels
_LINE_REACH = 0.25  # share of the picture's side that a drawn solution spans at least
_LINE_FILL = 0.5  # share of its bounding box that it covers at most, unless that is long and narrow
_DOT_SHARE = 0.1  # of a line's pixels, that a mark at its end has at most


class PixelClasses(NamedTuple):
    """[row, col] for each pixel."""

    walls: Mask
    empty: Mask
    starts: Mask
    goals: Mask
    line: Mask  # a solution that was drawn in
    by_legend: list[tuple[Meaning, Mask]]  # the legend's colours
    notes: list[str]


def our_colors(image: "Image", legend: Legend) -> tuple[SignTable, Legend]:
    """The signs and the legend of a picture that we saved, which may have been painted on since."""
    red, green, blue = (np.asarray(channel) for channel in image.split())
    lightness = np.asarray(image.convert("L"))
    codes = (lightness < _DARK).astype(np.uint8)
    codes[lightness == COLORS[EMPTY][0]] = EMPTY
    codes[_marker_pixels(green, red, blue)] = START
    codes[_marker_pixels(red, green, blue)] = GOAL
    usual = {f"usual {mark}": Meaning(mark) for mark in (FLOOR, WALL, EMPTY, START, GOAL)}
    codes = codes.astype(np.min_scalar_type(len(usual) + len(legend)))
    for code, sign in enumerate(legend, len(usual)):
        codes[_distance((red, green, blue), sign) == 0] = code
    return SignTable(codes, [*usual, *legend], "numbers"), {**usual, **legend}


def classify_pixels(image: "Image", legend: Legend) -> PixelClasses:
    red, green, blue = channels = tuple(np.asarray(channel) for channel in image.split())
    lightness = np.asarray(image.convert("L"))
    notes: list[str] = []
    chroma = chroma_of(red, green, blue)
    by_legend, free = _legend_colors(channels, legend, notes)
    line = _drawn_line(free & (chroma >= VIVID), (chroma < VIVID) & (lightness < _DARK))
    starts = _marker_pixels(green, red, blue, line) & free
    goals = _marker_pixels(red, green, blue, line) & free
    if line.any():
        color = "#{:02x}{:02x}{:02x}".format(*(int(np.median(channel[line])) for channel in channels))
        notes.append(f'the coloured line was taken for a drawn solution; if it is wall, add --legend "{color}=wall"')
    plain = free & ~(starts | goals | line)
    empty = _unknown_space(lightness, plain & (chroma <= _GREY), notes)
    walls = _wall_pixels(lightness, plain & ~empty, chroma <= _GREY, bool(legend), notes)
    masks = {WALL: walls, EMPTY: empty, START: starts, GOAL: goals}
    for meaning, pixels in by_legend:
        if meaning.mark in masks:
            masks[meaning.mark] |= pixels
    return PixelClasses(walls, empty, starts, goals, line, by_legend, notes)


def chroma_of(red: Channel, green: Channel, blue: Channel) -> Channel:
    return np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)


def _distance(channels: tuple[Channel, ...], sign: str) -> Channel:
    """How far each pixel is from the colour that `sign` names, in the channel that differs most."""
    wanted = (np.uint8(round(255 * part)) for part in parse_color(sign, "a sign of a picture's legend"))
    gaps = [np.maximum(have, want) - np.minimum(have, want) for have, want in zip(channels, wanted, strict=True)]
    return np.maximum(np.maximum(gaps[0], gaps[1]), gaps[2])


def _legend_colors(
    channels: tuple[Channel, ...], legend: Legend, notes: list[str]
) -> tuple[list[tuple[Meaning, Mask]], Mask]:
    """The pixels of each colour of the legend, and those of none. A pixel goes to the nearest."""
    shape = channels[0].shape
    nearest, owners = np.full(shape, _NEAR + 1, np.uint8), np.zeros(shape, np.uint8)
    for number, sign in enumerate(legend, 1):
        distance = _distance(channels, sign)
        owners[distance < nearest] = number
        np.minimum(nearest, distance, out=nearest)
    by_legend = [(meaning, owners == number) for number, meaning in enumerate(legend.values(), 1)]
    notes += [
        f"the picture has no {sign!r}, which the legend names"
        for sign, (_, pixels) in zip(legend, by_legend, strict=True)
        if not pixels.any()
    ]
    return by_legend, owners == 0


def _marker_pixels(channel: Channel, second: Channel, third: Channel, line: Mask | None = None) -> Mask:
    """The pixels in which one channel clearly outshines the others, unless walls, floor or a line have that colour."""
    three_fifths = channel // 5 * 3  # in this order, so that it fits a byte
    marked = (channel >= _MARKER_STRENGTH) & (np.maximum(second, third) < three_fifths)
    if line is not None and (marked & line).sum() > _DOT_SHARE * line.sum():
        marked &= count_around(line) == 0
    if marked.size < _MIN_PIXELS or not marked.any():
        return marked
    return np.zeros_like(marked) if _has_long_lines(marked) or marked.mean() > _MAX_MARKED else marked


def _has_long_lines(pixels: Mask) -> bool:
    """Whether they fill over half of some row and of some column, as an outer wall does."""
    return all(pixels.mean(axis=axis).max() > 0.5 for axis in (0, 1))


def _drawn_line(vivid: Mask, dark: Mask) -> Mask:
    """A long, thin, coloured stroke among walls that have no colour."""
    none = np.zeros_like(vivid)
    if vivid.sum() < _MIN_LINE or not _has_long_lines(dark):
        return none
    labels, sizes = label_regions(vivid)
    stroke = labels == sizes.argmax()
    short, long = sorted(int(stroke.any(axis=axis).sum()) for axis in (0, 1))
    is_long = long >= max(_MIN_LINE, _LINE_REACH * min(vivid.shape))
    is_thin = sizes.max() <= _LINE_FILL * short * long or long >= _MIN_LINE * short
    is_most_of_the_color = 2 * sizes.max() > vivid.sum()
    is_the_floor = 2 * sizes.max() >= (~dark).sum()
    return stroke if is_long and is_thin and is_most_of_the_color and not is_the_floor else none


def _unknown_space(lightness: Channel, grey: Mask, notes: list[str]) -> Mask:
    """An occupancy grid has black, white, and a grey for what the robot never saw."""
    tones = _tones(lightness, grey)
    black, white = tones[:_BLACK].sum(), tones[_WHITE:].sum()
    middle = _BLACK + int(tones[_BLACK:_WHITE].argmax())
    unknown = grey & (lightness == middle)
    has_three_tones = black and white and tones[middle] and black + white + tones[middle] >= _THREE_TONES * tones.sum()
    is_outside = rim(unknown).mean() > 0.5 and tones[middle] > black
    has_robot_margin = black and white and is_outside and middle in (_UNKNOWN_GREY, _EVEN_ODDS)
    is_clean_grid = has_three_tones and (middle == _UNKNOWN_GREY or is_outside)
    if not (has_robot_margin or is_clean_grid):
        return np.zeros_like(grey)
    is_smoothed = np.count_nonzero(tones) > _FLAT_TONES
    if has_robot_margin and is_smoothed:
        unknown = grey & (lightness >= middle - _NOISE) & (lightness <= middle + _NOISE)
    notes.append(f'read as an occupancy grid: --legend "{_grey_name(middle)}=empty"')
    return unknown


def _wall_pixels(lightness: Channel, plain: Mask, grey: Mask, has_legend: bool, notes: list[str]) -> Mask:
    """What is nearer to the darkest tone than to the lightest, and any grey that is meant as wall."""
    darkest, lightest = int(lightness.min(where=plain, initial=255)), int(lightness.max(where=plain, initial=0))
    is_too_faint = lightest - darkest < (_WALL_CONTRAST if has_legend else 1)
    middle = _DARK - 1 if is_too_faint else (darkest + lightest) // 2
    walls = plain & (lightness <= middle)
    greys = plain & grey & ~walls & (lightness <= _lightest_wall(_tones(lightness, plain), middle))
    if greys.any():
        name = _grey_name(int(_tones(lightness, greys).argmax()))
        notes.append(f'greys were read as wall; if one is not, add its colour, as in --legend "{name}=floor"')
    return walls | greys


def _lightest_wall(tones: np.ndarray, middle: int) -> int:
    """The lightest tone that is wall, or 0.

    In a flat picture, any grey well below the floor is. In a smoothed one, which has all greys, only a common one is.
    """
    is_flat = np.count_nonzero(tones) <= _FLAT_TONES
    shares = (tones if is_flat else np.convolve(tones, np.ones(_NOISE), "same")) / max(tones.sum(), 1)
    common = np.flatnonzero(shares >= _FLOOR_SHARE)
    floor_tone = int(common[-1]) if len(common) else 0
    limit = floor_tone - _WALL_CONTRAST
    if is_flat or limit <= middle:
        return max(limit, 0)
    peak = middle + int(shares[middle:limit].argmax())
    stands_out = shares[peak] >= max(_GREY_WALL_SHARE, _PEAK_OVER_VALLEY * shares[peak:floor_tone].min())
    return (peak + floor_tone) // 2 if stands_out else 0


def _tones(lightness: Channel, pixels: Mask) -> np.ndarray:
    """A histogram of these pixels' lightness. A sample does for a large picture."""
    step = max(pixels.size // _SAMPLE, 1)
    return np.bincount(lightness[pixels][::step], minlength=256)


def _grey_name(tone: int) -> str:
    return f"#{tone:02x}{tone:02x}{tone:02x}"
