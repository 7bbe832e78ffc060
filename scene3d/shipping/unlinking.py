"""Frees a copy of one of Panda3D's libraries from NVIDIA's Cg.

Panda3D's wheels are linked to Cg, so they do not load if it is merely left out. Each call into Cg is therefore pointed
at a function of the system's that does nothing and returns 0. That is Cg's own answer for "not supported".
Panda3D is also kept from finding the OpenGL extension that its Cg shaders need. It then generates none for
`set_shader_auto`, which ursina 7 calls, and draws with OpenGL's fixed functions, as it does on an old graphics card.
"""

import re
import struct
from collections.abc import Iterator
from pathlib import Path

CG_LIBRARY = re.compile(rb"(lib)?cg(gl)?\.(so|dll)", re.IGNORECASE)
CG_FUNCTION = re.compile(rb"cg[A-Z]")
LINUX_NO_OP = b"libc.so.6", b"sched_yield"  # it never fails on Linux
WINDOWS_NO_OP = b"kernel32.dll", b"FreeResource"  # obsolete since 16-bit Windows, and always FALSE
CG_EXTENSION, NO_EXTENSION = b"GL_ARB_fragment_program\0", b"NO_ARB_fragment_program\0"

# The parts of a 64-bit, little-endian ELF file that are read. `x` skips a byte.
ELF_START = b"\x7fELF\x02\x01"
ELF_HEADER = struct.Struct("<40x Q 12x H")  # where the sections are listed, and how many
SECTION = struct.Struct("<4x I 16x Q Q I 20x")  # type, start, size, and the section that holds its names
SYMBOL = struct.Struct("<I 2x H 16x")  # name, and section: 0 for one that is imported
DYNAMIC = struct.Struct("<q Q")  # tag, value
DYNAMIC_SECTION, SYMBOL_SECTION, NEEDED_TAG = 6, 11, 1


def unlink_cg(library: Path) -> None:
    """Changes the file in place. One that makes no use of Cg, or is of another format, stays as it is."""
    data = bytearray(library.read_bytes())
    if data.startswith(ELF_START):
        _unlink_elf(data)
    elif data.startswith(b"MZ"):
        _unlink_windows(data)
    else:
        return
    library.write_bytes(data.replace(CG_EXTENSION, NO_EXTENSION))


def _unlink_elf(data: bytearray) -> None:
    """A name is an offset into one table of strings, so pointing it elsewhere moves nothing."""
    first, count = ELF_HEADER.unpack_from(data)
    sections = [SECTION.unpack_from(data, first + number * SECTION.size) for number in range(count)]
    starts = [start for _, start, _, _ in sections]
    by_type = {kind: (start, size, starts[names]) for kind, start, size, names in sections}
    _, _, string_table = by_type[DYNAMIC_SECTION]

    def entries(kind: int, layout: struct.Struct) -> Iterator[tuple[int, ...]]:
        start, size, _ = by_type[kind]
        return ((offset, *layout.unpack_from(data, offset)) for offset in range(start, start + size, layout.size))

    def text(name: int) -> bytes:
        return bytes(data[string_table + name : data.index(0, string_table + name)])

    library, function = LINUX_NO_OP
    needed = {offset: name for offset, tag, name in entries(DYNAMIC_SECTION, DYNAMIC) if tag == NEEDED_TAG}
    name_of_library = {text(name): name for name in needed.values()}
    for offset, name in needed.items():
        if CG_LIBRARY.fullmatch(text(name)):
            DYNAMIC.pack_into(data, offset, NEEDED_TAG, name_of_library[library])

    imported = {offset: name for offset, name, section in entries(SYMBOL_SECTION, SYMBOL) if not section}
    if calls := {offset: name for offset, name in imported.items() if CG_FUNCTION.match(text(name))}:
        longest = max(calls.values(), key=lambda name: len(text(name)))  # there is room for the new name in it
        _put_text(data, string_table + longest, function)
        for offset in calls:
            struct.pack_into("<I", data, offset, longest)


def _unlink_windows(data: bytearray) -> None:
    import pefile  # it comes with PyInstaller on Windows

    image = pefile.PE(data=bytes(data), fast_load=True)
    image.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]])
    imports = {entry.dll.lower(): entry for entry in getattr(image, "DIRECTORY_ENTRY_IMPORT", ())}
    library, function = WINDOWS_NO_OP
    for entry in (entry for name, entry in imports.items() if CG_LIBRARY.fullmatch(name)):
        struct.pack_into("<I", data, entry.struct.get_field_absolute_offset("Name"), imports[library].struct.Name)
        longest = max(entry.imports, key=lambda call: len(call.name))
        _put_text(data, longest.name_offset, function)
        for table in entry.struct.OriginalFirstThunk, entry.struct.FirstThunk:  # the calls are listed twice
            names = [longest.hint_name_table_rva] * len(entry.imports)
            struct.pack_into(f"<{len(names)}Q", data, image.get_offset_from_rva(table), *names)


def _put_text(data: bytearray, offset: int, text: bytes) -> None:
    data[offset : offset + len(text) + 1] = text + b"\0"
