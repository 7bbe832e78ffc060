"""The themes that a game steps through, each kept up to date with its files."""

from collections.abc import Callable

from scene3d.errors import Scene3DError
from scene3d.game.watcher import Watcher
from scene3d.themes import Theme, builtin_themes
from scene3d.themes.builtin import is_builtin


class ThemeCycle:
    """The theme that the game began with, and then the built-in ones. Each is loaded once, when first wanted."""

    def __init__(self, first: Theme, named_theme: Callable[[str], Theme]) -> None:
        self._named_theme = named_theme
        names = builtin_themes()
        if is_builtin(first):  # by its files, as a user's kit may well be called "dungeon"
            place = names.index(first.name)
            names = names[place + 1 :] + names[:place]
        self._names = [first.name, *names]
        self._index = self._shown_index = 0  # they differ after a theme failed to load
        self._loaded = {0: (first, Watcher(first.sources))}

    @property
    def chosen_name(self) -> str | None:
        """The built-in theme that was stepped to; None while it is the one that the game began with."""
        return self._names[self._shown_index] if self._shown_index else None

    def next(self) -> Theme:
        self._index = (self._index + 1) % len(self._names)
        if self._index not in self._loaded:
            self._cache(self._index, self._named_theme(self._names[self._index]))
        self._shown_index = self._index
        return self._loaded[self._index][0]

    def reloaded(self) -> Theme | None:
        """The current theme, loaded again, if one of its files has been saved. If that fails, the old one is kept."""
        theme, watcher = self._loaded[self._shown_index]
        if not (theme.reload and watcher.saved()):
            return None
        try:
            return self._cache(self._shown_index, theme.reload(), watcher)
        except Scene3DError:
            watcher.include_new_files()
            raise

    def _cache(self, index: int, theme: Theme, earlier: Watcher | None = None) -> Theme:
        self._loaded[index] = theme, Watcher(theme.sources, earlier)
        return theme
