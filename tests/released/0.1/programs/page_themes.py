import scene3d
from scene3d.themes import builtin_themes, init_theme

assert "classic" in builtin_themes()
init_theme("my-theme", "classic")
theme = scene3d.load_theme("my-theme")
for prefab in theme.prefabs:
    print(prefab.role, prefab.name, prefab.size, prefab.corrections)
print(theme.notes, theme.passed_over)  # what fell back or is missing, and the models that were not used
theme = theme.reload()  # after a change to any of theme.sources
