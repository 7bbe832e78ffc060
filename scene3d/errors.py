"""The errors that users can act on."""

from collections.abc import Iterable


class Scene3DError(Exception):
    """Bad input. The message is one line: the file or option, what is wrong with it, and what would be right."""


class MachineError(Scene3DError):
    """The input is fine, but this machine lacks something: a display, or OpenGL."""


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else all of them."""
    from difflib import get_close_matches

    choices = list(known)
    nearest = get_close_matches(word.lower(), choices, n=1)
    return f'did you mean "{nearest[0]}"?' if nearest else f"choose from {', '.join(choices)}"
