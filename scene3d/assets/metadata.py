"""PNG and JPEG files with their pixels as they are, and without what tells who made them, where and when."""

import re

PNG, JPEG = b"\x89PNG", b"\xff\xd8\xff"

_PNG_SIGNATURE = 8  # bytes
_PNG_KEPT = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"sRGB", b"gAMA", b"cHRM")
_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"

_JPEG_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")  # not those that occur within a scan's data
_JPEG_START, _JPEG_END, _SCAN = b"\xff\xd8", b"\xff\xd9", b"\xff\xda"
_JFIF, _ADOBE = b"\xff\xe0", b"\xff\xee"  # the first of the segments for applications, and Adobe's
_APPLICATION_HEADER = 12  # bytes at the start of either, which tell how the colours are coded


def without_metadata(content: bytes) -> bytes:
    """For a PNG or a JPEG file that decodes. Whatever follows its end goes too: phones put films there."""
    return _bare_png(content) if content.startswith(PNG) else _bare_jpeg(content)


def _bare_png(content: bytes) -> bytes:
    kept, offset = [content[:_PNG_SIGNATURE]], _PNG_SIGNATURE
    while (kind := content[offset + 4 : offset + 8]) not in (b"IEND", b""):
        end = offset + 12 + int.from_bytes(content[offset : offset + 4])  # a length, a kind, the data and a checksum
        if kind in _PNG_KEPT:
            kept.append(content[offset:end])
        offset = end
    return b"".join([*kept, _PNG_END])


def _bare_jpeg(content: bytes) -> bytes:
    kept, found = [_JPEG_START], _JPEG_MARKER.search(content)
    while found and found[0] != _JPEG_END:
        marker, start = found[0], found.end()
        end = start + int.from_bytes(content[start : start + 2])
        data, found = content[start + 2 : end], _JPEG_MARKER.search(content, end)
        is_image_data = marker < _JFIF  # from there on come the applications' segments and the comment
        if is_image_data:
            kept.append(_segment(marker, data))
        elif marker == _JFIF and data.startswith(b"JFIF\0"):
            kept.append(_segment(marker, data[:_APPLICATION_HEADER] + b"\0\0"))  # with a thumbnail of 0 x 0
        elif marker == _ADOBE and data.startswith(b"Adobe"):
            kept.append(_segment(marker, data[:_APPLICATION_HEADER]))
        if marker == _SCAN:
            kept.append(content[end : found.start() if found else None])
    return b"".join([*kept, _JPEG_END])


def _segment(marker: bytes, data: bytes) -> bytes:
    return marker + (len(data) + 2).to_bytes(2) + data
