"""What goes where, in words: the tables in defaults/, with those that a theme.toml adds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from scene3d.color import RGB

PATTERNS = (
    "wall",
    "head",
    "corner",
    "run",
    "doorway",
    "hung",
    "overhead",
    "middle",
    "centre",
    "rows",
    "pairs",
    "sides",
    "ring",
    "diagonals",
    "edges",
    "anywhere",
    "plots",
    "lanes",
    "road_end",
)
# The names in [passages], and the keys that each takes.
PASSAGES = dict.fromkeys(("dead_end", "corner", "side", "open", "clearing"), ("chance", "holds", "fills", "last")) | {
    "road": ("holds", "fills", "floors", "last"),
    "goal": ("holds",),
}
MEASURED_TAGS = (
    "tiny",
    "small",
    "large",
    "huge",
    "flat",
    "low",
    "tall",
    "long",
    "raised",
    "grounded",
    "posed",
    "plot",
    "slender",
    "laden",
    "towering",
    "stilts",
    "glowing",
    "plain",
    "stocked",
    "terraced",
    "partition",
    "doorcase",
    "tiling",
    "linked",
)


class Selector(NamedTuple):
    """As in "table laid -worn +kitchen": a kind, and the tags that a piece must, must not and may have."""

    kind: str
    wanted: frozenset[str]
    unwanted: frozenset[str]
    allowed: frozenset[str]


# Alternatives, each of one or more selectors. The first that finds any piece is used.
Choice = tuple[tuple[Selector, ...], ...]


@dataclass(frozen=True, eq=False)
class Arrangement:
    """A main piece, what stands with it, and the pattern that puts them in a room."""

    main: Choice
    at: str = "wall"
    around: Choice = ()
    flanks: Choice = ()
    beside: Choice = ()
    before: Choice = ()
    wings: Choice = ()
    facing: Choice = ()
    behind: Choice = ()
    fence: Choice = ()
    under: Choice = ()
    upon: Choice = ()
    on_top: Choice = ()
    places: Choice = ()
    above: Choice = ()
    among: tuple[Choice, ...] = ()  # a run has one of each
    unless: tuple[str, ...] = ()  # arrangements: a room that has one of them does not get this one
    focus: bool = False  # a room has one such arrangement at most
    abreast: int = 1  # so many of the main piece stand side by side
    back_to_back: bool = False  # the group stands twice, facing both ways
    cluster: tuple[int, int] = (1, 1)
    variety: int = 1
    gap: float = 0.5  # persons' heights: kept free before it, or between its rows
    spacing: float = 0.0  # persons' heights between it and what is around it, or the next in a run
    off_the_wall: float = 0.0  # cells
    askew: float = 0.0  # degrees
    mat: float = 0.0  # persons' heights by which a carpet or a marked bay reaches past it; 0 for none
    span: float = inf  # of the room's shorter side: the longest that the main piece may be
    most: int = 99
    where: str = "anywhere"


@dataclass(frozen=True, eq=False)
class Dressing:
    """What is put on a piece or hung above it, in any arrangement that does not say so itself."""

    on: Choice
    on_top: Choice = ()
    above: Choice = ()
    count: tuple[int, int] = (1, 3)


@dataclass(frozen=True, eq=False)
class Use:
    needs: tuple[Choice, ...] = ()
    supplied: tuple[Choice, ...] = ()  # as `needs`, but plain supplies serve as well as the kit's own pieces
    unless: Choice = ()  # a theme that has such a piece has no rooms for it
    holds: Mapping[str, float] = field(default_factory=dict)  # how many of each arrangement, in a room of usual size
    fills: Mapping[str, float] = field(default_factory=dict)  # up to so many, while much wall is still bare
    floors: Mapping[str, float] = field(default_factory=dict)  # by weight, wherever much floor is still bare
    last: Mapping[str, float] = field(default_factory=dict)  # as `holds`, in the room that is left
    annex: Mapping[str, float] = field(default_factory=dict)  # as `holds`, in the wing of a room that has one
    zones: tuple[str, ...] = ()  # uses whose `holds` each get a part of the room, as far as it has parts
    partitions: bool = False  # between its zones, each of which is then furnished as a room
    bay_cells: tuple[int, int] = (6, 12)  # the smallest bay that partitions make, and the largest that they leave
    unbroken_wall: float = 0.0  # cells of it at the backdrop, without which it is left out as such a zone
    closet: bool = False  # as such a zone, it gets a few cells in a corner that has no door, or else nothing
    private: bool = False  # as such a zone, it is left out if no partition can be built
    symmetric: bool = False
    like: str = ""  # another use; the two count as one in keeping rooms different
    suits: tuple[str, ...] = ()  # kinds of room
    flooring: str | None = None  # what it belongs on, where rooms differ in that
    cells: tuple[int, int] = (1, 10**6)
    weight: float = 1.0
    last_resort: bool = False  # for a theme that can serve no other
    chance: float = 1.0  # passages: the share of such cells that get anything
    where: str = "anywhere"


class Lamp(NamedTuple):
    color: RGB | None = None
    strength: float | None = None
    reach: float | None = None


@dataclass(frozen=True, eq=False)
class Rules:
    arrangements: Mapping[str, Arrangement] = field(default_factory=dict)
    dressings: Mapping[str, Dressing] = field(default_factory=dict)
    uses: Mapping[str, Use] = field(default_factory=dict)
    passages: Mapping[str, Use] = field(default_factory=dict)
    rooms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # for a kind of room, the uses that it may have
    tags: Mapping[str, frozenset[str]] = field(default_factory=dict)  # words, besides those of tags.toml
    lights: Mapping[str, Lamp] = field(default_factory=dict)  # by a model's name, in lower case
    lighting: tuple[str, ...] = ()  # the arrangements that a room gets, in turn, until it is lit
    reserved: frozenset[str] = frozenset()  # a selector finds a piece with one of these tags only if it names the tag
    rivals: tuple[tuple[str, ...], ...] = ()  # of each set of words, a room keeps to one
    plenty: Mapping[str, float] = field(default_factory=dict)  # of a kind, in a room: no more fills bare patches
    stated: Mapping[str, Any] = field(default_factory=dict)  # the tables as theme.toml has them
