"""Writing a PNG quickly. Pillow tries five filters on each row and uses one core, which takes as long as drawing."""

import struct
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

STRIP = 2**19  # bytes that one thread compresses at a time

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _RGB = 8, 2
_UP_FILTER = 2  # a row is stored as its difference from the row above
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"


def png_file(pixels: NDArray[np.uint8], comment: str) -> bytes:
    """From (height, width, 3) RGB."""
    height, width, _ = pixels.shape
    rows = pixels.reshape(height, 3 * width)
    filtered = np.empty((height, 1 + 3 * width), np.uint8)
    filtered[:, 0], filtered[0, 1:] = _UP_FILTER, rows[0]
    np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
    chunks = [
        _chunk(b"IHDR", struct.pack(">IIBB3x", width, height, _BITS, _RGB)),
        _chunk(b"tEXt", b"Comment\0" + comment.encode("latin-1")),
        _chunk(b"IDAT", _compressed(filtered.ravel().data)),
        _chunk(b"IEND", b""),
    ]
    return b"".join([_SIGNATURE, *chunks])


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(content, zlib.crc32(kind)))


def _compressed(content: memoryview) -> bytes:
    """One zlib stream, of strips that are compressed side by side."""
    with ThreadPoolExecutor() as threads:
        strips = threads.map(_deflated, (content[first : first + STRIP] for first in range(0, len(content), STRIP)))
        checksum = struct.pack(">I", zlib.adler32(content))
        return b"".join([_ZLIB_HEADER, *strips, _LAST_BLOCK, checksum])


def _deflated(strip: memoryview) -> bytes:
    """With no header, and ending on a whole byte, so that another strip can follow."""
    compressor = zlib.compressobj(1, wbits=-zlib.MAX_WBITS, strategy=zlib.Z_RLE)  # on drawn pictures, the smaller too
    return compressor.compress(strip) + compressor.flush(zlib.Z_SYNC_FLUSH)
