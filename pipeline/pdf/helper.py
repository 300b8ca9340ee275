"""A helper process: answers `PdfPool`'s calls, one at a time, until its parent goes."""

from __future__ import annotations

import fcntl
import gc
import os
import pickle
import pkgutil
import resource
import signal
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from itertools import count
from multiprocessing.connection import Connection
from typing import Any

import pymupdf

#: Seconds past a call's deadline at which a helper ends itself, should no parent be left to do it.
ORPHAN_GRACE = 5.0
#: MuPDF keeps the fonts and pictures of pages long past, up to 256 MB. So they are dropped this often.
CALLS_A_CLEARING = 48


def serve(channel: Connection[Any, Any]) -> None:
    for calls in count(1):
        target, args, deadline = channel.recv()
        signal.setitimer(signal.ITIMER_REAL, deadline + ORPHAN_GRACE)
        # A page is a million small objects and no cycles: collecting meanwhile costs a third of the time.
        gc.disable()
        channel.send_bytes(_answer(target, args))
        gc.enable()
        signal.setitimer(signal.ITIMER_REAL, 0)
        # PyMuPDF keeps every warning in a list.
        pymupdf.TOOLS.reset_mupdf_warnings()
        if calls % CALLS_A_CLEARING == 0:
            pymupdf.TOOLS.store_shrink(100)


def _answer(target: str, args: tuple[Any, ...]) -> bytes:
    try:
        return pickle.dumps(("returned", pkgutil.resolve_name(target)(*args)))
    except MemoryError:
        return pickle.dumps(("exhausted", None))
    except Exception as error:
        return pickle.dumps(("raised", (f"{type(error).__name__}: {error}", traceback.format_exc())))


def _end_with_parent() -> None:
    """Have the kernel send a fatal SIGIO when the parent's end of standard input closes.

    A watching thread could not run while MuPDF holds the GIL, and a parent-death signal follows the
    thread that started us, not the process.
    """
    fcntl.fcntl(sys.stdin, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(sys.stdin, fcntl.F_SETFL, os.O_ASYNC)


def _limit(memory_cap: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Refused where a lower limit already holds, and on macOS.
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_DATA, (memory_cap, memory_cap))


if __name__ == "__main__":
    _end_with_parent()
    _limit(int(sys.argv[2]))
    gc.disable()
    for module in sys.argv[3:]:
        import_module(module)
    gc.freeze()
    with suppress(EOFError):
        serve(Connection(int(sys.argv[1])))
