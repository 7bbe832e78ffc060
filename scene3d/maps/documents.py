"""Parsing JSON and XML, within limits."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from scene3d.errors import Scene3DError

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MAX_BYTES = 64 * 2**20
MAX_DEPTH = 64
_HEAD = 20_000  # characters by which JSON is told
_JSON_ENDINGS = ".json", ".jsonl", ".geojson", ".tmj"
_OUR_JSON = '{"width": '  # it holds a level's rows as text, so it may be as large as any map


def without_wrapping(text: str) -> str:
    """Without a Markdown fence or lines of comment, which JSON gets when it is passed round."""
    if re.match(r"\s*(```|//|[\[{])", text) and ("```" in text or "//" in text):
        return re.sub(r"^[ \t]*(```|//).*", "", text, flags=re.MULTILINE)
    return text


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*)*{\s*("[^"\n]*"\s*:|}\s*$)', text))


def is_meant_as_json(text: str, ending: str) -> bool:
    """Whether a text is JSON by its name or its start, even if it is damaged. A title such as [1] is not."""
    head = text[:_HEAD].strip()
    if ending in _JSON_ENDINGS:
        return bool(re.search(r'[\[{"]|^(null|true|false|-?[\d.]+)$', head))
    if not head.startswith(("[", "{")):
        return False
    try:
        json.loads(head)
    except json.JSONDecodeError as error:
        is_cut_short = error.pos == len(head)
        return is_cut_short or bool(re.match(r'\[\s*\[\s*[-\d"]|[\[{]\s*"', head))
    except (RecursionError, ValueError):  # it breaks a limit on nesting or on digits
        pass
    return True


def is_xml(text: str) -> bool:
    return bool(re.match(r"\s*<(\?xml|!--|!DOCTYPE|[A-Za-z]{3,}[\s>])", text))


def parse_json(text: str) -> dict[str, Any]:
    if not (text.startswith(_OUR_JSON) and '"route_length"' in text[:1000]):
        _check_length(text, "JSON")
    try:
        document = json.loads(text)
    except RecursionError:
        raise _too_deep("JSON") from None
    except ValueError as error:
        raise Scene3DError(f"the JSON is damaged: {error}") from None
    if not isinstance(document, dict):
        document = {"list": document}
    at_depth: list[Any] = [document]
    for _ in range(MAX_DEPTH):
        members = (each.values() if isinstance(each, dict) else each for each in at_depth)
        at_depth = [member for values in members for member in values if isinstance(member, dict | list)]
    if at_depth:
        raise _too_deep("JSON")
    return document


def parse_xml(text: str) -> "Element":
    """Entities are refused, as they can name other files, or grow without end."""
    from defusedxml import DefusedXmlException, ElementTree

    _check_length(text, "XML")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except DefusedXmlException:
        raise Scene3DError("the XML declares entities, which a map may not; save it again with Tiled") from None
    except (ElementTree.ParseError, ValueError) as error:
        raise Scene3DError(f"the XML is damaged: {error}") from None
    at_depth = [root]
    for _ in range(MAX_DEPTH):
        at_depth = [child for element in at_depth for child in element]
    if at_depth:
        raise _too_deep("XML")
    return root


@contextmanager
def refusing_damage(what: str) -> Iterator[None]:
    """A parsed document may lack any key, and have any type anywhere. This turns what that raises into one line."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RuntimeError, AssertionError) as error:
        cause = f"it lacks {str(error)[:40]}" if isinstance(error, KeyError) else "a value is of the wrong kind"
        raise Scene3DError(f"is damaged, or is not {what}: {cause}") from error


def _check_length(text: str, form: str) -> None:
    if len(text) > MAX_BYTES:
        raise Scene3DError(f"the {form} has over {MAX_BYTES >> 20} MB, the limit; save the map as text or CSV")


def _too_deep(form: str) -> Scene3DError:
    return Scene3DError(f"the {form} is nested over {MAX_DEPTH} deep, the limit; no map needs that")
