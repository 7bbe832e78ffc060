"""The text of OBJ and MTL files."""

import re
from pathlib import Path

import webencodings

from scene3d.errors import Scene3DError

# A backslash continues no comment, which may end in a folder. Nor does it after a byte beyond ASCII: in Japanese and
# Chinese code pages, it is then the second half of a letter.
_COMMENT_OR_CONTINUATION = re.compile(r"(#.*)|(?<![^\0-\x7f])\\\n")


def decoded(content: bytes, path: Path) -> str:
    """Names come in their author's code page, so bytes that are not UTF-8 are kept to tell them apart."""
    text: str = webencodings.decode(content, "utf-8", errors="surrogateescape")[0]
    if "\0" in text.rstrip("\0"):
        raise Scene3DError(f"{path}: is binary, or UTF-16 with no mark; export it again, or save it as UTF-8 text")
    return text


def statements(text: str) -> str:
    """One to a line, with no blanks around it."""
    lines = "".join(f"{line.strip()}\n" for line in re.split(r"\r\n?|\n", text))
    if "\\\n" not in lines:
        return lines
    joined = _COMMENT_OR_CONTINUATION.sub(lambda found: found[1] or " ", lines)
    return "".join(f"{line.strip()}\n" for line in joined.removesuffix("\n").split("\n"))
