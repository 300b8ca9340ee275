"""What `check` shows on standard error while it works."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pipeline.run.local import Progress

#: Seconds that a stage runs before its pace says anything.
SETTLED = 5.0
#: Seconds between the lines that a long stage adds to a log, and between two looks at the clock.
LOG_INTERVAL, TICK = 30.0, 0.5
#: Seconds of opening files that a log does not mention, so that input that is refused gives one line.
QUIET_START = 10.0
OPENING, READING = "Opening files", "Reading sheets"
#: Seconds a page, or a file, that these stages take on real sets. Their parts are few or unequal.
ALLOWANCES = {
    OPENING: 0.02,
    "Indexing the set": 0.003,
    "Aligning plans": 0.04,
    "Linking sheets": 0.02,
    "Running checks": 0.03,
    "Ranking findings": 0.006,
    "Writing reports": 0.05,
}
#: Those among them whose pace, once it is known, is the better guide.
EVEN = (OPENING, "Aligning plans")
#: An allowance can be out by a factor of two, so it is told only as one of these: up to so many seconds.
ROUGHLY = {10: "a few seconds", 60: "under a minute", 600: "a few minutes", 3600: "under an hour"}


@dataclass
class Stage:
    label: str
    started: float
    done: int = 0
    total: int = 0
    #: When the last part ended.
    moved: float = 0
    #: The parts that were done before anyone waited for them, which say nothing of the pace.
    before: int = 0


class Pace:
    """The stage that is under way, and how long it will still take."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._pages = 0
        self.stage: Stage | None = None

    def tell(self, label: str, done: int, total: int) -> None:
        now, stage = self._clock(), self.stage
        if stage is None or stage.label != label or done < stage.done:
            stage = Stage(label, now)
        if now - stage.started < TICK / 5:
            stage.before = done
        stage.done, stage.total, stage.moved = done, total, now
        self._pages = total if label == READING else self._pages
        self.stage = stage

    def left(self, stage: Stage) -> str:
        """Empty where it is too early to say."""
        spent, before = self._clock() - stage.started, stage.before
        allowance = ALLOWANCES.get(stage.label)
        if spent >= SETTLED and before < stage.done < stage.total and (not allowance or stage.label in EVEN):
            seconds = (stage.moved - stage.started) * (stage.total - stage.done) / (stage.done - before)
            amount = f"{round(seconds / 60)} min" if seconds >= 90 else f"{max(5, 5 * round(seconds / 5))} s"
            return f"about {amount} left"
        if not allowance:
            return ""
        expected = allowance * (stage.total if stage.label == OPENING else self._pages)
        if spent > 2 * expected + min(ROUGHLY):
            return "taking longer than usual"
        roughly = (f"{words} left" for most, words in ROUGHLY.items() if expected - spent <= most)
        return next(roughly, "")


class Log:
    """One line a stage. A long one gets another when its time left is first known, and each half minute."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._pace = clock, Pace(clock)
        self._logged, self._said = clock(), ""

    def tell(self, label: str, done: int, total: int) -> None:
        self._pace.tell(label, done, total)
        if not done and label != OPENING:
            self._print(f"{label} ({total})" if total else label, ": ", self._left())

    def tick(self) -> None:
        stage, left = self._pace.stage, self._left()
        if not stage or (stage.label == OPENING and self._clock() - stage.started < QUIET_START):
            return
        if self._clock() - self._logged >= LOG_INTERVAL or (left and not self._said):
            count = f": {stage.done} of {stage.total}" if stage.total else ""
            self._print(stage.label + count, ", " if count else ": ", left)

    def _left(self) -> str:
        return self._pace.left(self._pace.stage) if self._pace.stage else ""

    def _print(self, words: str, joint: str, left: str) -> None:
        self._logged, self._said = self._clock(), left
        sys.stderr.write(f"{words}{joint}{left}\n" if left else f"{words}\n")


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """A bar on a terminal, and else lines for a log."""
    from rich.console import Console

    if not (console := Console(stderr=True)).is_interactive:
        log = Log()
        with _ticking(log.tick):
            yield log.tell
        return
    from rich import progress

    columns = (
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.TextColumn("{task.fields[count]}"),
        progress.TextColumn("{task.fields[left]}"),
    )
    with progress.Progress(*columns, console=console, transient=True, auto_refresh=False) as bar:
        pace, task = Pace(), bar.add_task(OPENING, total=None, count="", left="")

        def show() -> None:
            if stage := pace.stage:
                count = f"{stage.done}/{stage.total}" if stage.total else ""
                bar.update(task, description=stage.label, count=count, left=pace.left(stage))
                bar.update(task, completed=stage.done, total=stage.total or 1, refresh=True)

        with _ticking(show):
            yield pace.tell


@contextmanager
def _ticking(tick: Callable[[], None]) -> Iterator[None]:
    """From a thread, since a stage with no parts tells nothing until it ends."""
    ended = threading.Event()

    def keep_ticking() -> None:
        while not ended.wait(TICK):
            tick()

    thread = threading.Thread(target=keep_ticking, daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()
