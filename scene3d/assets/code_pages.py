"""Names from files that state no encoding. Bytes that are not UTF-8 are kept, as Python's surrogate escapes."""

import re

_STRAY_BYTE = re.compile("[\udc80-\udcff]")
# Windows' code pages, and the one that zipfile reads an archive's unmarked names in.
_CODE_PAGES = ("cp1252", "cp1251", "cp1250", "cp1253", "cp1254", "cp932", "cp936", "cp949", "cp950", "cp437")


def readable(text: str) -> str:
    """Fit to print and to export. Names that differ still do."""
    return _STRAY_BYTE.sub(lambda byte: f"%{ord(byte[0]) & 0xFF:02X}", text)


def spellings(name: str) -> list[str]:
    """What a file of this name may be called on this disk. Only the files that are there can tell which is right."""
    if not _STRAY_BYTE.search(name):
        return [name]
    content = name.encode(errors="surrogateescape")
    return [name, *(content.decode(page, errors="replace") for page in _CODE_PAGES)]
