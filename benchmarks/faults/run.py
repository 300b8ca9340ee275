"""One run: a deployment for each storage, side by side, until they have used up the faults."""

import os
import random
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

from benchmarks.faults.deployment import deployed
from benchmarks.faults.invariants import Case, Record
from benchmarks.faults.kinds import CHILD, DEAD_HANG, OF_S3, SHARES, WHOLE_WORKER, Deck
from benchmarks.faults.model import billing_model
from benchmarks.faults.reviewer import REVIEWING, GaveUp, Reviewer, Visit
from benchmarks.faults.sets import draw_set
from benchmarks.faults.stores import APART, BUCKET, STORAGES

PHASES = RUNNING, IN_REVIEW, FINALIZING = ("running", "reviewing", "finalizing")
#: Seconds. The pause before each fault is drawn from up to this.
LONGEST_PAUSE = 0.8
#: Running is most of a job. It may take this many faults, and this many for each in a later phase.
HEAD_START, TO_EACH_LATER = 15, 2
#: Seconds since a job's step began, or its reviewer was answered, for which it counts as at work.
AT_WORK = 2
#: Leases for which a job may stand still before the faults wait for it, since one might set it free.
SUSPECT = 8
#: Seconds beyond that, after which it is stuck.
STUCK = 150


@dataclass
class Result:
    #: By kind, phase and storage.
    faults: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    cases: list[Case] = field(default_factory=list)
    #: Steps by the number of attempts that they took.
    attempts: Counter[int] = field(default_factory=Counter)
    #: What the faults did on the way.
    harm: Counter[str] = field(default_factory=Counter)


def fault_run(
    folder: Path,
    *,
    faults: int,
    seed: int,
    sets: int,
    lease: int,
    kinds: Sequence[str] = tuple(SHARES),
    storages: Sequence[str] = STORAGES,
) -> Result:
    kinds = [kind for kind in kinds if BUCKET in storages or kind not in OF_S3]
    deck, give_up, result = Deck(faults, kinds, random.Random(seed)), threading.Event(), Result()
    # Kept for the end, where no later fault can set free what they leave hanging.
    last = [deck.draw(DEAD_HANG.__eq__, ahead=None) for _ in storages]
    # PyMuPDF is not thread-safe.
    drawn = [draw_set(folder, n) for n in range(sets)]
    trials = [Trial(storage, deck, random.Random(f"{seed} {storage}"), give_up) for storage in storages]
    with mock.patch.dict(os.environ, APART), ThreadPoolExecutor(len(trials)) as threads:
        try:
            ends = [
                threads.submit(trial.run, folder / trial.storage, drawn, lease, kind)
                for trial, kind in zip(trials, last, strict=True)
            ]
            for end in as_completed(ends):
                part = end.result()
                result.faults += part.faults
                result.cases += part.cases
                result.attempts += part.attempts
                result.harm.update(part.harm)
        finally:
            give_up.set()
    return result


class Trial:
    """One deployment: an undisturbed job of each set, then jobs under faults, then what each left behind."""

    def __init__(self, storage: str, deck: Deck, chance: random.Random, give_up: threading.Event) -> None:
        self.storage, self._deck, self._chance, self._give_up = storage, deck, chance, give_up
        self._result = Result()

    def run(self, folder: Path, sets: list[list[Path]], lease: int, last: str | None) -> Result:
        self._patience = STUCK + SUSPECT * lease
        calm, over = threading.Event(), threading.Event()
        with (
            billing_model() as (model, bill),
            deployed(folder, self.storage, lease, model) as self._app,
            ThreadPoolExecutor(len(sets)) as threads,
        ):
            self._reviewers = [Reviewer(self._app, n, files, over) for n, files in enumerate(sets)]
            try:
                self._work = [threads.submit(reviewer.see_through) for reviewer in self._reviewers]
                self._wait_while(lambda: not all(work.done() for work in self._work))
                for work in self._work:
                    work.result(0)
                undisturbed = [self._record(reviewer, reviewer.visits[0]) for reviewer in self._reviewers]
                for reviewer in self._reviewers:
                    others = (other.visits[0].files for other in self._reviewers if other is not reviewer)
                    reviewer.own_files = reviewer.visits[0].files.difference(*others)
                self._work = [threads.submit(_keep_working, reviewer, calm) for reviewer in self._reviewers]
                self._strike_all(self._deck)
                # A fault of S3 lasts until it has met a job's requests.
                self._wait_while(lambda: self._app.troubled)
                self._strike_all(Deck(bool(last), [DEAD_HANG], self._chance))
                last_fault = time.time()
                calm.set()
                self._wait_while(lambda: not all(work.done() for work in self._work))
                for reviewer in self._reviewers:
                    reviewer.leave_off()
                left = self._left_waiting()
                records = [
                    self._record(reviewer, visit)
                    for reviewer in self._reviewers
                    for visit in reviewer.visits[1:]
                ]
            finally:
                over.set()
            for work in self._work:
                work.result()
            self._result.cases = [
                Case(record, undisturbed[record.visit.set_number], last_fault, self._patience, bill, left)
                for record in records
            ]
            self._count()
        return self._result

    def _goes_on(self, pause: float) -> bool:
        """False once a job is stuck. Raises what a reviewer has met."""
        if self._give_up.wait(pause):
            raise GaveUp
        for work in self._work:
            if work.done():
                work.result()
        self._app.tend()
        return self._stillest() <= self._patience

    def _stillest(self) -> float:
        return max(reviewer.stands_still() for reviewer in self._reviewers)

    def _wait_while(self, condition: Callable[[], bool]) -> None:
        while condition() and self._goes_on(0.2):
            pass

    def _left_waiting(self) -> list[str]:
        deadline = time.monotonic() + self._patience
        self._wait_while(lambda: self._app.troubled)
        self._wait_while(lambda: bool(self._app.left_waiting()) and time.monotonic() < deadline)
        return self._app.left_waiting()

    def _strike_all(self, deck: Deck) -> None:
        pause = 0.0
        while deck.cards and self._goes_on(pause):
            pause = self._chance.uniform(0, LONGEST_PAUSE)
            if self._stillest() > SUSPECT * self._app.lease or not self._strike_one(deck):
                pause /= 3

    def _strike_one(self, deck: Deck) -> bool:
        now, struck = self._phases(), self._result.faults
        running = sum(count for (_, phase, _), count in struck.items() if phase == RUNNING)
        if running >= HEAD_START + TO_EACH_LATER * (struck.total() - running):
            now.discard(RUNNING)

        def phases_for(kind: str) -> set[str]:
            # A job in review has no worker.
            return now - {IN_REVIEW} if kind in (CHILD, WHOLE_WORKER) else now

        if not (kind := deck.draw(lambda kind: bool(phases_for(kind)) and self._app.can_take(kind))):
            return False
        self._app.strike(kind, self._chance)
        phase = max(phases_for(kind), key=PHASES.index)
        struck[kind, phase, self.storage] += 1
        left = len(self._deck.cards)
        print(f"{time.strftime('%X')} {left} to go. {kind}: {phase}, {self.storage}", file=sys.stderr)
        return True

    def _phases(self) -> set[str]:
        """A job that only waits for the sweep is in no phase: a fault would meet none of its work."""
        busy = self._app.database.rows(
            """SELECT job.status FROM review_job job JOIN review_step step ON step.job_id = job.id
            WHERE step.state = 'running' AND step.started_at > to_timestamp(%s)""",
            max(time.time() - AT_WORK, self._app.cut_at),
        )
        phases = {FINALIZING if status == FINALIZING else RUNNING for (status,) in busy}
        for reviewer in self._reviewers:
            if reviewer.visits[-1].status in REVIEWING and reviewer.stands_still() < AT_WORK:
                phases.add(IN_REVIEW)
        return phases

    def _record(self, reviewer: Reviewer, visit: Visit) -> Record:
        database = self._app.database
        review = reviewer.look_up(f"jobs/{visit.job}/review")
        logged = database.rows("SELECT subject FROM review_loggedrfi WHERE job_id = %s ORDER BY 1", visit.job)
        calls = database.rows(
            "SELECT call_json::json, key, created_at FROM review_modelcall WHERE job_id = %s", visit.job
        )
        return Record(
            visit,
            self.storage,
            report=reviewer.look_up(f"jobs/{visit.job}/report") if visit.status == "done" else {},
            decisions=[
                (item["review_item_id"], stored["decision"], stored["comment"])
                for item in review.get("queue", [])
                for stored in item["history"]
            ],
            logged_rfis=[subject for (subject,) in logged],
            answers=[(made["completion_tokens"], at.timestamp()) for made, key, at in calls if key],
            reused=sum(made["reused"] for made, _, _ in calls),
        )

    def _count(self) -> None:
        app, harm = self._app, self._result.harm
        self._result.attempts.update(
            dict(app.database.rows("SELECT attempt, count(*) FROM review_step GROUP BY 1"))
        )
        harm["Workers that ended with their child"] = sum(worker.ends for worker in app.workers)
        harm["Unsynced files that power cuts took"] = app.disk.lost
        if app.store.proxy:
            harm["S3 requests that were spoilt"] = app.store.proxy.spoilt
            harm["S3 calls that failed after all of boto's retries"] = app.store.proxy.defeated


def _keep_working(reviewer: Reviewer, calm: threading.Event) -> None:
    with suppress(GaveUp):
        while not calm.is_set():
            reviewer.see_through()
