"""The errors that users can act on."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class Scene3DError(Exception):
    """Bad input. The message is one line: the file or option, what is wrong with it, and what would be right."""


class MachineError(Scene3DError):
    """The input is fine, but this machine lacks something: a display, or OpenGL."""


@contextmanager
def errors_in(place: object) -> Iterator[None]:
    """Put the name of a file, or of a part of one, before the message of any error that is raised inside."""
    try:
        yield
    except Scene3DError as error:
        raise Scene3DError(f"{place}: {error}") from error


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that a mistyped one was probably meant to be."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word.lower(), known, n=1)), None)


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else all of them."""
    choices = list(known)
    meant = nearest(word, choices)
    return f'did you mean "{meant}"?' if meant else f"choose from {', '.join(choices)}"
