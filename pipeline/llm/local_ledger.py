"""The ledger of a run whose workers are all threads of one process."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Condition

from pipeline.llm.ledger import Call
from pipeline.llm.question import Cause, ModelFailure
from pipeline.llm.settings import ModelSettings, ModelStage


class LocalLedger:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._changed = Condition()
        self._calls: list[Call] = []
        self._answers: dict[str, str] = {}
        self._held: list[tuple[ModelStage, float]] = []
        self._queue: deque[object] = deque()
        self._spent = 0.0
        self._stopped: Cause | None = None

    @contextmanager
    def reserve(self, stage: ModelStage, dollars: float) -> Iterator[None]:
        # First come, first served, so that the last of a budget goes to the most valuable scope.
        ticket = object()
        with self._changed:
            self._queue.append(ticket)
            try:
                self._changed.wait_for(lambda: self._queue[0] is ticket and self._has_room(stage, dollars))
            finally:
                self._queue.remove(ticket)
                self._changed.notify_all()
            self._held.append((stage, dollars))
        try:
            yield
        finally:
            with self._changed:
                self._held.remove((stage, dollars))
                self._changed.notify_all()

    def _has_room(self, stage: ModelStage, dollars: float) -> bool:
        """Raises where no wait would help. Dollars that others only hold may yet come back."""
        if self._stopped:
            raise ModelFailure(self._stopped)
        if (budget := self._settings.budget_usd) is not None:
            if self._spent + dollars > budget:
                raise ModelFailure("budget")
            if self._spent + dollars + sum(held for _, held in self._held) > budget:
                return False
        return sum(holder == stage for holder, _ in self._held) < self._settings.stages[stage].concurrency

    def record(self, call: Call, *, key: str = "", answer: str = "") -> None:
        with self._changed:
            self._calls.append(call)
            self._spent += call.charge
            if key and answer:
                self._answers[key] = answer

    def recall(self, key: str) -> str | None:
        return self._answers.get(key)

    def stop(self, cause: Cause) -> None:
        with self._changed:
            self._stopped = self._stopped or cause
            self._changed.notify_all()

    def calls(self) -> Sequence[Call]:
        with self._changed:
            return tuple(self._calls)
