"""NumPy's .npy."""

from io import BytesIO

import numpy as np

from scene3d.errors import Scene3DError
from scene3d.level.checks import check_grid, check_size
from scene3d.level.tile import EMPTY, FLOOR
from scene3d.maps.sign_table import MAX_SIGNS, SignTable, check_sign_count, number_sign


def read_npy(data: bytes) -> SignTable:
    """The header is read by itself, as `np.load` would allocate whatever size it claims."""
    file, npy = BytesIO(data), np.lib.format
    try:
        read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
        shape, by_column, dtype = read_header(file)
        values = np.frombuffer(data, dtype, offset=file.tell()).reshape(shape, order="F" if by_column else "C")
    except Exception as error:  # the header is parsed as Python, which fails in many ways
        raise Scene3DError("not a whole .npy file of numbers; write it with numpy.save") from error
    if values.ndim != 2 or not values.size or values.dtype.kind not in "biuf":
        check_grid(values)  # raises the error that names the fault
    check_size(values.shape[1], values.shape[0])
    if values.dtype.kind != "f" and values.min() >= FLOOR and values.max() <= EMPTY:  # spares sorting a large one
        return SignTable(values.astype(np.uint8), ["0", "1", "2"], "table")
    numbers, codes = np.unique(values, return_inverse=True)
    signs = [number_sign(number) for number in numbers[: MAX_SIGNS + 1].tolist()]
    check_sign_count(len(signs))
    return SignTable(codes.reshape(values.shape).astype(np.uint16), signs, "table")
