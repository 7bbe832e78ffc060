"""Messages at the top of the window."""

from scene3d.game.hud import cards
from scene3d.game.hud.screen import Screen

NOTE_SECONDS, PROBLEM_SECONDS = 2.5, 8.0
LETTERS_A_SECOND = 30  # a long note stays longer
FADE = 0.4  # seconds


class Notices:
    """A problem goes before a note, and a lasting one stays until something of its topic succeeds."""

    def __init__(self) -> None:
        self._note, self._note_left = "", 0.0
        self._problems: dict[str, tuple[str, str, float]] = {}  # by topic: title, reason, seconds left

    def succeed(self, topic: str, note: str) -> None:
        self._problems.pop(topic, None)
        self._note = note
        self._note_left = (NOTE_SECONDS + len(note) / LETTERS_A_SECOND) if note else 0.0

    def fail(self, topic: str, title: str, reason: str, lasting: bool) -> None:
        self._problems.pop(topic, None)
        self._problems[topic] = title, reason, float("inf") if lasting else PROBLEM_SECONDS

    def draw(self, screen: Screen, seconds: float) -> None:
        self._note_left -= seconds
        if self._problems:
            topic, (title, reason, left) = self._problems.popitem()
            screen.dock("problem", (0.5, 0), cards.problem, title, reason)
            if left > seconds:
                self._problems[topic] = title, reason, left - seconds
        elif self._note_left > 0:
            screen.dock("note", (0.5, 0), cards.note, self._note).node.set_alpha_scale(min(1, self._note_left / FADE))
