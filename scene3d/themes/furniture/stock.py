"""What kits leave out: the weapons in their racks, the goods on their stalls and shelves, and plain supplies."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, product

import numpy as np

from scene3d.assets import ModelReader
from scene3d.themes.builtin import BUILTIN_FOLDER
from scene3d.themes.fitting.asset import Model
from scene3d.themes.fitting.plain import shining
from scene3d.themes.fitting.shape import Shape, X, Y, Z, base_centre
from scene3d.themes.fitting.solids import ball, box, solid
from scene3d.themes.fitting.surfaces import plain_material
from scene3d.themes.furniture.ledges import find_ledges
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.measurements import Measurements
from scene3d.themes.kits.vocabulary import words_of
from scene3d.themes.supplies import SUPPLIES, Supplies

PLACES = -0.25, 0.0, 0.25  # of the rack's width, from its middle
HEIGHTS = 0.8, 1.8  # of the rack's: what is longer or shorter was not made for it
EMPTY = 0.55  # of its outline: a rack that fills more has its weapons already

PRODUCE = (0.86, 0.25, 0.22), (0.98, 0.78, 0.28), (0.5, 0.74, 0.28)  # sRGB, for a tray each
TRAY = 0.5, 0.32, 0.2  # sRGB
FRUIT_ACROSS = 2  # a tray
COUNTER_HEIGHTS = 0.15, 0.6  # of a stall's with an awning
BARE_COUNTER = 0.5  # of a stall's length: one with less has its goods already

GOODS = (0.9, 0.62, 0.24), (0.3, 0.33, 0.4), (0.44, 0.5, 0.6), (0.2, 0.22, 0.27)  # sRGB
LABEL = 0.92, 0.92, 0.88
# Along a board, over and over: each box's width and height, in the board's headroom, and the gap after it.
BOXES = (
    (1.1, 0.7, 0.08),
    (0.5, 0.8, 0.05),
    (0.5, 0.8, 0.5),
    (1.4, 0.5, 0.1),
    (0.8, 0.65, 0.08),
    (0.8, 0.65, 0.7),
    (0.6, 0.55, 0.1),
)


def stocked(rack: Shape, piece: Piece, weapons: Sequence[Piece], scale: float) -> Shape:
    """With those weapons that were modelled upright standing in it. `scale` is from the kit's units to the rack's."""
    models = (weapon.measured.model for weapon in weapons)
    shapes = [model.fitted(base_centre(model.bounds), scale) for model in models]
    lowest, highest = np.multiply(HEIGHTS, rack.size[Y])
    fitting = [shape for shape in shapes if lowest < shape.size[Y] < highest and shape.size[Z] < rack.size[Z]]
    fitting = [shape for shape in fitting if shape.size[X] < rack.size[X] / len(PLACES)]
    if not fitting or piece.measured.outline.mean() > EMPTY:
        return rack
    standing = (shape.moved((place * rack.size[X], 0, 0)) for place, shape in zip(PLACES, cycle(fitting)))
    return rack.joined(*standing).noted("stocked with weapons")


def with_produce(stall: Shape) -> Shape:
    """Trays of fruit, side by side on its counter."""
    low, high = np.multiply(COUNTER_HEIGHTS, stall.size[Y])
    counters = [ledge for ledge in find_ledges(stall, inner=True) if low < ledge.height < high]
    if not counters:
        return stall
    left, front, right, back, height, _ = counters[0]
    length, depth = max(right - left, back - front), min(right - left, back - front)
    if length < BARE_COUNTER * stall.size[[X, Z]].max():
        return stall
    pitch = length / len(PRODUCE)
    fruit = 0.8 * pitch / FRUIT_ACROSS
    rows = int(np.clip(depth / fruit - 0.5, 1, 2 * FRUIT_ACROSS))
    corner = np.array([FRUIT_ACROSS + 0.2, 0, rows + 0.2]) * fruit / 2
    parts = []
    for number, color in enumerate(PRODUCE):
        middle = np.array([(number + 0.5) * pitch - length / 2, 0, 0])
        parts.append(solid(middle - corner, middle + corner + (0, fruit / 2, 0), plain_material(TRAY)))
        one = ball(0.55 * fruit, plain_material(color))
        for across, along in product(range(FRUIT_ACROSS), range(rows)):
            place = np.array([across - (FRUIT_ACROSS - 1) / 2, 0.7, along - (rows - 1) / 2])
            parts.append(one.moved(middle + place * fruit))
    goods = Shape.joined(*parts).rotated(0 if right - left >= back - front else 90)
    return stall.joined(goods.moved(((left + right) / 2, height, (front + back) / 2))).noted("stocked with produce")


def with_goods(shelf: Shape) -> Shape:
    """Plain boxes with labels, on each board that has another above it."""
    boards = [ledge for ledge in find_ledges(shelf, inner=True) if ledge.headroom < shelf.size[Y]]
    boxes, colors, parts = cycle(BOXES), cycle(GOODS), []
    for left, front, right, back, height, headroom in boards:
        unit = min(headroom, back - front)
        for (width, tall, gap), color in zip(boxes, colors, strict=False):
            if (end := left + width * unit) > right:
                break
            low, high = np.array([(left, height, front), (end, height + tall * unit, back)])
            inset = (high - low) * (0.3, 0.35, 0)
            label = box(low + inset - (0, 0, 0.02 * unit), high - inset + (0, 0, 0.02 * unit), plain_material(LABEL))
            parts += [box(low, high, plain_material(color)), label]
            left = end + gap * unit
    return shelf.joined(*parts).noted("stocked with boxes") if parts else shelf


def supply_pieces(supplies: Supplies, person: float) -> list[Piece]:
    """In a kit where a person is so many units high."""
    paints = {name: plain_material(color) for name, color in supplies.colors.items()}
    paints["glow"] = shining(supplies.glow)
    reader, pieces = ModelReader(BUILTIN_FOLDER), []
    kinds = {model: SUPPLIES[name].kind for name in supplies.pieces for model in SUPPLIES[name].models or [name]}
    for name, kind in kinds.items():
        file = BUILTIN_FOLDER / "supplies" / f"{name}.glb"
        meshes = tuple(replace(mesh, material=paints[mesh.material.name]) for mesh in reader.file(file).meshes(()))
        measured = Measurements(Model(Shape(meshes).scaled(person).meshes))
        pieces.append(Piece(name, words_of(name), file, (), measured, partial(_kind_and_reason, kind)))
    return pieces


def _kind_and_reason(kind: str) -> tuple[str, str]:
    return kind, "it is one of the plain supplies"
