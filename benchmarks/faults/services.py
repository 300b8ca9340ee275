"""The app's processes: starting, watching and killing them."""

import json
import signal
import subprocess
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass
class Service:
    """A process and its descendants. One that ends with no fault to explain it fails the run."""

    name: str
    #: One that holds `-m MODULE`.
    command: Sequence[str]
    #: Runs `benchmarks.faults.forker`.
    forker: subprocess.Popen[str]
    lost_a_child: bool = False
    #: How often it ended after that, as Celery does where a child dies before the worker is ready.
    ends: int = 0

    def start(self) -> None:
        self.lost_a_child = False
        assert self.forker.stdin and self.forker.stdout
        arguments = self.command[self.command.index("-m") + 1 :]
        print(json.dumps([self.name, arguments]), file=self.forker.stdin, flush=True)
        self.process = psutil.Process(int(self.forker.stdout.readline()))

    def children(self) -> list[psutil.Process]:
        """Empty until it has started up."""
        if not is_alive(self.process):
            if not self.lost_a_child:
                raise RuntimeError(f"The {self.name} ended by itself. Its log may say why.")
            # What the restart policy in docker-compose.yml does.
            self.ends += 1
            self.start()
        return [child for child in children_of(self.process.pid) if is_alive(child)]

    def kill(self) -> None:
        kill_at_once([self.process])


def kill_at_once(roots: Iterable[psutil.Process]) -> None:
    """With their descendants. All are stopped first, so that none sees another die."""
    stopped, found = [], list(filter(is_alive, roots))
    while found:
        for process in found:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGSTOP)
        stopped += found
        # The same again, for a child that was forked as its parent was stopped.
        found = [child for process in stopped for child in children_of(process.pid) if child not in stopped]
    for process in stopped:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    while any(map(is_alive, stopped)):
        time.sleep(0.01)


def children_of(pid: int) -> list[psutil.Process]:
    """psutil would read every process of the machine."""
    children = []
    with suppress(OSError):
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            with suppress(OSError):
                for child in listing.read_text().split():
                    with suppress(psutil.NoSuchProcess):
                        children.append(psutil.Process(int(child)))
    return children


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False
