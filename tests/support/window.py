"""The real command in a real window, driven by real keys and a real mouse.

Run as a program, this file is the command line plus a probe: between frames it evaluates the expressions that come on
standard input, with the running Game as `game`.
Given a Python file, it runs that instead, one frame for each expression.
"""

import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from support import desktop

PATIENCE = 40  # seconds; reached only when a test fails
FRAME, SMALL = 1 / 20, (200, 125)  # seconds and pixels, for a program that is stepped
ANSWER = "answer "


class Window:
    def __init__(self, process, environment):
        self.process, self.printed, self._environment = process, [], environment
        self.id = self.ask("app.win.get_window_handle().get_int_handle()")
        self.xdotool("windowfocus", "--sync", self.id)

    def ask(self, expression):
        print(expression, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if line.startswith(ANSWER):
                return json.loads(line.removeprefix(ANSWER))
            self.printed.append(line)
        raise AssertionError(f"the game ended: {self.process.stderr.read()}")

    def wait_for(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not self.ask(f"bool({expression})"):
            assert time.monotonic() < deadline, f"never true: {expression}"

    def frames(self, count):
        for _ in range(count):
            self.ask("None")

    def xdotool(self, *words):
        desktop.xdotool(*words, environment=self._environment)

    def press(self, key, until):
        self.xdotool("key", key)
        self.wait_for(until)

    def hold(self, key, until):
        self.xdotool("keydown", key)
        try:
            self.wait_for(until)
        finally:
            self.xdotool("keyup", key)
        self.wait_for("not any(held_keys.values())")

    def lose_focus(self):
        desktop.take_focus_away(self._environment)

    def close(self):
        desktop.press_close_button(self.id, self._environment)

    def interrupt(self):
        """Ctrl-C. Windows sends it only to all the programs of a console, so there the game raises it itself."""
        if desktop.WINDOWS:
            self.ask("signal.raise_signal(signal.SIGINT)")
        else:
            self.process.send_signal(signal.SIGINT)

    def ending(self):
        """The exit status and all that was written since the last answer."""
        return self.process.wait(PATIENCE), self.process.stdout.read() + self.process.stderr.read()


def playing(environment, folder, *arguments):
    return _probed(environment, folder, "play", "--window-size", "320x200", *arguments)


def running(program, environment, folder, *arguments):
    """A copy of somebody's program, since ursina writes beside it."""
    return _probed(environment, folder, shutil.copy(program, folder), *arguments)


@contextmanager
def _probed(environment, folder, *arguments):
    command = [sys.executable, "-P", __file__, *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=folder, env=environment, text=True, **pipes) as process:
        try:
            yield Window(process, environment)
        finally:
            process.kill()


def _questions():
    # On Windows, loading a library looks at standard input, and would wait there behind the thread that reads it.
    questions, asked = queue.Queue(), os.fdopen(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=lambda: [questions.put(line) for line in asked], daemon=True).start()
    return questions


def _step_program():
    """It runs in this module, where ursina looks for `update`. No frame passes unasked, on any machine."""
    sys.argv, questions = sys.argv[1:], _questions()
    import ursina
    from direct.task.TaskManagerGlobal import taskMgr

    def answer(task):
        print(ANSWER + json.dumps(eval(questions.get(), globals()), default=str), flush=True)
        return task.cont

    ursina.Ursina = partial(ursina.Ursina, size=SMALL)
    ursina.application.calculate_dt, time.dt = False, FRAME
    taskMgr.add(answer, "probe", sort=60)
    globals()["__file__"] = sys.argv[0]
    exec(Path(sys.argv[0]).read_text("utf-8"), globals())


def _run_with_probe():
    from scene3d.cli import main
    from scene3d.game import window

    questions = _questions()
    open_app = window.open_app

    def open_with_probe(*arguments):
        app = open_app(*arguments)
        import ursina

        from scene3d.game.game import Game

        def answer(task):
            if not questions.empty():
                game = next(entity for entity in ursina.scene.entities if isinstance(entity, Game))
                names = {**vars(ursina), "app": app, "game": game, "body": game.player.body, "hud": game.screen.shown}
                print(ANSWER + json.dumps(eval(questions.get(), {**names, "signal": signal}), default=str), flush=True)
            return task.cont

        app.taskMgr.add(answer, "probe", sort=60)
        return app

    window.open_app = open_with_probe
    sys.exit(main())


if __name__ == "__main__":
    (_step_program if sys.argv[1].endswith(".py") else _run_with_probe)()
