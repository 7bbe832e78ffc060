"""What the words of a model's name say, by vocabulary.toml."""

import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

from scene3d.themes.kits.names import split_words

FEWEST_WITH_A_PREFIX = 8  # names, for a beginning that they share to be dropped
STILL_NAMED = 0.7  # of the names, that must give a kind without it
SHORTEST_PART = 3  # letters of a known word, for it to be found in a longer one


@cache
def _tables() -> dict[str, Any]:
    return _as_sets(read_table("vocabulary.toml") | {"tags": read_table("tags.toml")})


@cache
def _english() -> dict[str, str]:
    return {word: english for english, words in read_table("languages.toml").items() for word in words.split()}


@cache
def read_table(name: str) -> dict[str, Any]:
    """One of the TOML files beside this one."""
    return tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))


def _as_sets(value: Any) -> Any:
    return frozenset(value.split()) if isinstance(value, str) else {key: _as_sets(item) for key, item in value.items()}


@cache
def _known() -> frozenset[str]:
    tables = _tables()
    by_kind = tables["kinds"], tables["hints"], tables["tags"], *tables["changes"].values()
    lists = (words for table in by_kind for words in table.values())
    return frozenset().union(tables["filler"], tables["unparted"], _english(), *lists)


@lru_cache(maxsize=8192)
def words_of(name: str) -> tuple[str, ...]:
    """In English and in the singular where that is known, and with words that were run together split."""
    letters = unicodedata.normalize("NFKD", name.replace("ß", "ss"))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    parts = (part for word in split_words(plain) if not word.isdigit() for part in _split_compound(word))
    return tuple(_english().get(part, part) for part in parts)


def telling_words(names: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Without a beginning that all share, such as "CastlePack", where most names say what they are without it."""
    words = {name: words_of(name) for name in names}
    shared = len(list(takewhile(lambda nth: len(set(nth)) == 1, zip(*words.values(), strict=False))))
    rest = {name: its[shared:] for name, its in words.items()}
    still_named = sum(any(named_kinds(its, "kinds")) for its in rest.values())
    return rest if len(rest) >= FEWEST_WITH_A_PREFIX and still_named > STILL_NAMED * len(rest) else words


def _split_compound(word: str) -> tuple[str, ...]:
    known = _known()
    for form in word, word.removesuffix("s"), word.removesuffix("es"):
        if form in known:
            return (form,)
    for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
        head, tail = word[:cut], word[cut:]
        is_tail_known = tail in known or tail.removesuffix("s") in known
        if is_tail_known and (head in known or min(len(head), len(tail)) > SHORTEST_PART):
            return head, *_split_compound(tail)
    return (word,)


def named_kinds(words: tuple[str, ...], table: str) -> Iterator[tuple[str, str]]:
    """Each kind that a word of the "kinds" or of the "hints" gives, with the words that say so, the likeliest first."""
    for word in sorted(words, key=lambda word: word in _tables()["weak"]):
        for kind, its_words in _tables()[table].items():
            if word in its_words:
                yield from islice(_changed(word, kind, words), 1)
                yield kind, word


def named_kind(words: tuple[str, ...]) -> str | None:
    """The likeliest kind that these words name outright."""
    return next((kind for kind, _ in named_kinds(words, "kinds")), None)


def _changed(word: str, kind: str, words: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """The kinds that this word has together with another of the words, as in "table lamp"."""
    for heading in word, kind:
        for new, its_words in _tables()["changes"].get(heading, {}).items():
            yield from ((new, f"{word} {other}") for other in words if other in its_words and other != word)


def tags_of(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(tag for tag, its_words in _tables()["tags"].items() if its_words.intersection(words))


def oddness(words: tuple[str, ...]) -> int:
    """How many words set a piece apart from a plain one."""
    return len(set(words) - _tables()["filler"])
