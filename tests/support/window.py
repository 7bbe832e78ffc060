"""The real command in a real window, driven with xdotool.

Run as a program, this file is the command line plus a probe: between frames it evaluates the expressions that come on
standard input, with the running Game as `game`.
"""

import ctypes
import json
import queue
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

PATIENCE = 40  # seconds; reached only when a test fails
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
        return subprocess.check_output(["xdotool", *map(str, words)], env=self._environment, text=True).strip()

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

    def close(self):
        """Send what a window manager sends for the close button. xdotool cannot, without one."""
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(x11.XOpenDisplay(self._environment["DISPLAY"].encode()))
        protocols, delete = (x11.XInternAtom(display, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
        client_message = (ctypes.c_long * 24)(33, 0, 0, 0, self.id, protocols, 32, delete)
        x11.XSendEvent(display, ctypes.c_ulong(self.id), 0, ctypes.c_long(0), client_message)
        x11.XCloseDisplay(display)

    def ending(self):
        """The exit status and all that was written since the last answer."""
        return self.process.wait(PATIENCE), self.process.stdout.read() + self.process.stderr.read()


@contextmanager
def playing(environment, folder, *arguments):
    command = [sys.executable, "-P", __file__, "play", "--window-size", "320x200", *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=folder, env=environment, text=True, **pipes) as process:
        try:
            yield Window(process, environment)
        finally:
            process.kill()


def _run_with_probe():
    from scene3d.cli import main
    from scene3d.game import window

    questions = queue.Queue()
    threading.Thread(target=lambda: [questions.put(line) for line in sys.stdin], daemon=True).start()
    open_app = window.open_app

    def open_with_probe(*arguments):
        app = open_app(*arguments)
        import ursina

        from scene3d.game.game import Game

        def answer(task):
            if not questions.empty():
                game = next(entity for entity in ursina.scene.entities if isinstance(entity, Game))
                names = {**vars(ursina), "app": app, "game": game, "body": game.player.body, "hud": game.screen.shown}
                print(ANSWER + json.dumps(eval(questions.get(), names), default=str), flush=True)
            return task.cont

        app.taskMgr.add(answer, "probe", sort=60)
        return app

    window.open_app = open_with_probe
    sys.exit(main())


if __name__ == "__main__":
    _run_with_probe()
