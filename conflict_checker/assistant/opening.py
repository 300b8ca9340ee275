"""Reads and checks the set in the background, so that a client need not wait to connect."""

import logging
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from conflict_checker.assistant.session import Session
from pipeline.agents.tools.tool import Refusal
from pipeline.model.config import RunConfig
from pipeline.model.errors import DISK_FULL, InputError, is_disk_full, printable
from pipeline.pdf.pool import PdfPool
from pipeline.report.publish import unattended
from pipeline.run.dry_run import dry_run
from pipeline.run.waves.agents import linked_context
from pipeline.run.waves.sequence import waves_for

log = logging.getLogger(__name__)
#: Seconds for which the start waits to hear whether the files can be opened at all.
INTAKE_WAIT = 3.0
#: Seconds for which the end waits for the reading to stop. Clients soon kill a server that lingers.
STOP_WAIT = 1.0


class _Stopped(Exception):
    """The client has gone."""


class Opening:
    """Entering and leaving raise what has made the reading fail by then."""

    def __init__(self, paths: Sequence[Path], config: RunConfig, pdf: PdfPool) -> None:
        self._paths, self._config, self._pdf = paths, config, pdf
        self._doing = "Opening the files"
        self._session: Session | None = None
        self._failure: Exception | None = None
        self._files = ExitStack()
        self._taken_in, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._read, daemon=True)
        self._serving = False

    def __enter__(self) -> Self:
        self._thread.start()
        self._taken_in.wait(INTAKE_WAIT)
        if self._failure:
            self._thread.join()
            self.__exit__()
        self._serving = True
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()
        if self.is_reading:
            # Frees the threads that wait for a page.
            self._pdf.close()
            self._thread.join(STOP_WAIT)
        self._files.close()
        if self._failure:
            raise self._failure

    @property
    def is_reading(self) -> bool:
        return self._thread.is_alive()

    def session(self) -> Session:
        """Raises Refusal, which says how far the reading is, or why it failed."""
        if self._failure:
            raise Refusal(f"The set could not be read. {_cause(self._failure)}")
        if self._session is None:
            raise Refusal(f"The set is still being read ({self._doing}). Call again: the call waits for it.")
        return self._session

    def _read(self) -> None:
        try:
            run = self._files.enter_context(dry_run(self._paths, self._config, self._pdf, self._progress))
            self._taken_in.set()
            report = unattended(run.output(waves_for(self._config)[-1]), self._config)
            self._session = Session(linked_context(run), report)
        except Exception as error:
            # Closing the pool fails whatever was under way.
            if not self._stopping.is_set():
                self._failure = error
                if self._serving:
                    log.error("The set could not be read. %s", _cause(error))
        finally:
            self._taken_in.set()

    def _progress(self, label: str, done: int, total: int) -> None:
        if self._stopping.is_set():
            raise _Stopped
        self._doing = f"{label}, {done} of {total}" if total else label


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return printable(str(error))
    return DISK_FULL if is_disk_full(error) else f"It failed with {type(error).__name__}."
