"""Runs child processes as one: when one ends, or this process does, they all end."""

import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, NoReturn, Self, cast

import typer

#: Seconds to finish a request or a step. A step that is cut off is run again after the next start.
GRACE_SECONDS = 2
POLL_SECONDS = 0.2
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class ChildDied(typer.TyperException):
    def __init__(self, name: str, status: int) -> None:
        how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        super().__init__(f"The {name} {how}, so everything was stopped.")


class Supervisor:
    """Inside its `with` block, every signal that means "stop" raises KeyboardInterrupt."""

    def __init__(self) -> None:
        self._children: dict[str, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> Self:
        watchdog = [sys.executable, "-I", "-S", str(Path(__file__).with_name("watchdog.py"))]
        self._watchdog = subprocess.Popen(watchdog, stdin=subprocess.PIPE, text=True, start_new_session=True)
        self._groups = cast(IO[str], self._watchdog.stdin)
        for number in STOP_SIGNALS:
            # Under nohup a closed terminal must not stop the app.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, signal.default_int_handler)
        return self

    def start(self, name: str, command: Sequence[str], *, pass_fds: Sequence[int] = ()) -> None:
        # A session of its own keeps Ctrl-C from the child, and gathers its descendants in one group.
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=pass_fds, start_new_session=True)
        self._children[name] = child
        print(child.pid, file=self._groups, flush=True)

    def raise_if_any_died(self) -> None:
        for name, child in self._children.items():
            if (status := child.poll()) is not None:
                raise ChildDied(name, status)

    def watch(self) -> NoReturn:
        while True:
            self.raise_if_any_died()
            time.sleep(POLL_SECONDS)

    def __exit__(self, *exception: object) -> None:
        deadline = time.monotonic() + GRACE_SECONDS
        # A second Ctrl-C cuts the grace short.
        with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
            for child in self._children.values():
                child.terminate()
            for child in self._children.values():
                child.wait(deadline - time.monotonic())
        self._groups.close()
        self._watchdog.wait()
        for child in self._children.values():
            child.wait()
