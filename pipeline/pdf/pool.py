"""The processes that do PyMuPDF's work, which is not thread-safe and which a bad page can crash or hang."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import threading
import weakref
from functools import cache
from multiprocessing import Pipe
from typing import Any, Self

from pipeline.model.errors import HelperLost, PdfFailure

#: Seconds a call. The densest real sheets take a few; this leaves room for a busy machine.
DEADLINE = 60.0
#: Bytes a helper. A dense sheet needs a few hundred megabytes.
MEMORY_CAP = 3 * 2**30
#: Each web or worker process has a shared pool of its own, so that pool stays small.
SHARED_HELPERS = 2
#: A helper is one core's worth of work, and idle maths threads would only eat its memory cap.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
#: Bytes. glibc would hand each large array back to the kernel, and then fault the next one in page by page.
KEPT_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 * 2**20), "MALLOC_TRIM_THRESHOLD_": str(128 * 2**20)}


class PoolClosed(Exception):
    """No `PdfFailure`: a thread that outlives Ctrl-C must stop, and not save its work without the page."""


class _Helper:
    def __init__(self, memory_cap: int, preloaded: tuple[str, ...]) -> None:
        self.channel, theirs = Pipe()
        arguments = str(theirs.fileno()), str(memory_cap), *preloaded
        # Not multiprocessing.Process: Celery's children may not start one, and threads may not fork.
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "pipeline.pdf.helper", *arguments],
                pass_fds=[theirs.fileno()],
                # Nothing is written to it. The helper ends when it closes.
                stdin=subprocess.PIPE,
                bufsize=0,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={**KEPT_MEMORY, **os.environ, **ONE_THREAD, "PYTHONPATH": os.pathsep.join(sys.path)},
                # Ctrl-C is for the parent, and must not look like a page that crashed.
                start_new_session=True,
            )

    def ask(self, target: str, args: tuple[Any, ...], deadline: float) -> tuple[str, Any]:
        try:
            self.channel.send((target, args, deadline))
            if not self.channel.poll(deadline):
                raise HelperLost(f"the PDF reader did not finish in {deadline:g} seconds")
            kind, value = self.channel.recv()
        except (EOFError, OSError):
            status = self.process.wait()
            how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            raise HelperLost(f"the PDF reader crashed ({how})") from None
        if kind == "exhausted":
            raise HelperLost("the PDF reader ran out of memory")
        return kind, value

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def hang_up(self) -> None:
        self.channel.close()
        if self.process.stdin:
            self.process.stdin.close()


class PdfPool:
    """At most `size` helpers (by default, one a core), started when needed. Any thread may call."""

    def __init__(self, size: int | None = None, *, memory_cap: int = MEMORY_CAP) -> None:
        self.size = size or _cores()
        self._memory_cap = memory_cap
        self._reset()
        _POOLS.add(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def start(self, *modules: str) -> None:
        """Start every helper now, so that they load `modules` while the caller does something else."""
        with self._lock:
            while len(self._helpers) < self.size:
                self._idle.append(self._spawn(*modules))

    def call(self, target: str, *args: Any, deadline: float = DEADLINE) -> Any:
        """Run `"module:function"` in a helper. Arguments and result are pickled. Raises PdfFailure."""
        with self._places:
            helper = self._take()
            try:
                kind, value = helper.ask(target, args, deadline)
            except BaseException:
                # After an interrupt too: the answer would otherwise reach the next caller.
                self._discard(helper)
                if self._closed:
                    raise PoolClosed from None
                raise
            with self._lock:
                self._idle.append(helper)
        if kind == "raised":
            reason, trace = value
            failure = PdfFailure(reason)
            failure.add_note(trace)
            raise failure
        return value

    def close(self) -> None:
        """End every helper. Calls under way raise PoolClosed, and so do later ones."""
        with self._lock:
            self._closed = True
            for helper in self._helpers:
                helper.kill()
            # A busy helper's channel is closed by the thread that is reading it.
            for helper in self._idle:
                helper.hang_up()
            self._idle.clear()

    def _reset(self) -> None:
        self._lock = threading.RLock()
        self._places = threading.Semaphore(self.size)
        self._helpers: set[_Helper] = set()
        self._idle: list[_Helper] = []
        self._closed = False

    def _take(self) -> _Helper:
        with self._lock:
            while self._idle:
                # The last one used has the warmest caches.
                helper = self._idle.pop()
                if helper.process.poll() is None:
                    return helper
                self._discard(helper)
            return self._spawn()

    def _spawn(self, *preloaded: str) -> _Helper:
        if self._closed:
            raise PoolClosed
        helper = _Helper(self._memory_cap, preloaded)
        self._helpers.add(helper)
        return helper

    def _discard(self, helper: _Helper) -> None:
        with self._lock:
            helper.kill()
            helper.hang_up()
            self._helpers.discard(helper)

    def _disown(self) -> None:
        """In a forked child, the helpers are still the parent's, and the locks may be held for ever."""
        for helper in self._helpers:
            helper.hang_up()
        self._reset()


@cache
def shared_pool() -> PdfPool:
    """This process's pool, for servers and workers. Do not close it: its helpers end with the process."""
    return PdfPool(min(SHARED_HELPERS, _cores()))


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _after_fork() -> None:
    for pool in _POOLS:
        pool._disown()


_POOLS: weakref.WeakSet[PdfPool] = weakref.WeakSet()
os.register_at_fork(after_in_child=_after_fork)
