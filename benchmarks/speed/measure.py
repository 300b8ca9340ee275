"""Times a command, with all the processes that it starts."""

from __future__ import annotations

import resource
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event, Thread
from typing import NamedTuple

import psutil

#: Seconds between looks at the memory.
INTERVAL = 0.2


class Measured(NamedTuple):
    #: Seconds.
    wall: float
    cpu: float
    #: Bytes: the highest sum of resident memory. Pages that processes share count once for each.
    peak: int

    def __str__(self) -> str:
        return f"{self.wall:.1f} s, {self.cpu:.1f} s of CPU, {self.peak / 1e9:.2f} GB"


def measure(command: Sequence[str | Path], environment: Mapping[str, str] | None = None) -> Measured:
    """Raises if the command fails."""
    sums, ended = [0], Event()

    def watch(process: psutil.Process) -> None:
        while not ended.wait(INTERVAL):
            sums.append(_resident(process))

    with TemporaryFile() as log:
        started, spent = time.perf_counter(), _cpu()
        with subprocess.Popen(command, stdout=log, stderr=log, env=environment) as process:
            Thread(target=watch, args=[psutil.Process(process.pid)], daemon=True).start()
        measured = Measured(time.perf_counter() - started, _cpu() - spent, max(sums))
        ended.set()
        if process.returncode:
            log.seek(0)
            raise RuntimeError(f"{command} failed:\n{log.read().decode(errors='replace')}")
    return measured


def _cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _resident(root: psutil.Process) -> int:
    total = 0
    with suppress(psutil.NoSuchProcess):
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
    return total
