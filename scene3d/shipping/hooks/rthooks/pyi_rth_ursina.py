"""Runs as a shipped game starts. On Linux, ursina looks for Blender on import, and fails if there is no `which`."""


def _answer_for_which() -> None:
    import shutil
    import subprocess
    import sys
    from typing import Any

    def run_or_answer(args: Any, *more: Any, **keywords: Any) -> Any:
        return subprocess.CompletedProcess(args, 1) if args == ("which", "blender") else run(args, *more, **keywords)

    if sys.platform == "linux" and not shutil.which("which"):
        run, subprocess.run = subprocess.run, run_or_answer


_answer_for_which()
del _answer_for_which  # this file runs among the game's own names
