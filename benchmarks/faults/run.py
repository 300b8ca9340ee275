"""One run: an undisturbed job of each set, then jobs under faults, then what each left behind."""

import random
import sys
import threading
import time
from collections import Counter
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from benchmarks.faults.deployment import KINDS, WORKERS, Deployment, deployed
from benchmarks.faults.invariants import TIME_TO_END, Case, Record
from benchmarks.faults.model import billing_model
from benchmarks.faults.reviewer import GaveUp, Reviewer, Visit, call
from benchmarks.faults.sets import draw_set

PHASES = {"running": ["running"], "reviewing": ["needs_review", "reviewing"], "finalizing": ["finalizing"]}
#: Seconds. The pause before each fault is drawn from up to the first, and its moment in the phase the second.
LONGEST_PAUSE, LONGEST_AIM = 1.5, 0.8


@dataclass
class Result:
    #: By kind and phase.
    faults: Counter[tuple[str, str]]
    cases: list[Case]
    #: Steps by the number of attempts that they took.
    attempts: dict[int, int]
    #: Workers that ended because their child was killed, and were started again.
    worker_ends: int


def fault_run(folder: Path, *, faults: int, seed: int, sets: int, lease: int) -> Result:
    calm, give_up = threading.Event(), threading.Event()
    with (
        billing_model() as (model, bill),
        deployed(folder, model | {"JOB_LEASE": str(lease)}) as app,
        ThreadPoolExecutor(sets) as threads,
    ):
        reviewers = [Reviewer(app, n, draw_set(folder, n), give_up) for n in range(sets)]
        try:
            first = [threads.submit(reviewer.see_through) for reviewer in reviewers]
            _await(app, first)
            for future in first:
                future.result(0)
            undisturbed = [_record(app, reviewer.visits[0]) for reviewer in reviewers]
            working = [threads.submit(_keep_working, reviewer, calm) for reviewer in reviewers]
            struck = _strike(app, faults, random.Random(seed), working)
            last_fault = time.time()
            calm.set()
            _await(app, working)
        finally:
            give_up.set()
        for future in working:
            future.result()
        visits = [visit for reviewer in reviewers for visit in reviewer.visits[1:]]
        cases = [Case(_record(app, v), undisturbed[v.set_number], last_fault, bill) for v in visits]
        attempts = app.database.rows("SELECT attempt, count(*) FROM review_step GROUP BY 1 ORDER BY 1")
        return Result(struck, cases, dict(attempts), sum(worker.ends for worker in app.workers))


def _await(app: Deployment, work: list[Future[None]]) -> None:
    deadline = time.monotonic() + TIME_TO_END
    while wait(work, 0.5).not_done and time.monotonic() < deadline:
        app.tend()


def _keep_working(reviewer: Reviewer, calm: threading.Event) -> None:
    with suppress(GaveUp):
        while not calm.is_set():
            reviewer.see_through()


def _strike(
    app: Deployment, count: int, chance: random.Random, working: list[Future[None]]
) -> Counter[tuple[str, str]]:
    """Each fault waits for a job in its phase. Meanwhile a later one whose phase has come may go first."""
    # Five kinds and three phases have no common factor, so every fifteen cards hold each pair.
    kinds, phases = chance.sample(KINDS, len(KINDS)), chance.sample(list(PHASES), len(PHASES))
    deck = [(kinds[n % len(kinds)], phases[n % len(phases)], chance.randrange(WORKERS)) for n in range(count)]
    chance.shuffle(deck)
    struck: Counter[tuple[str, str]] = Counter()
    latest = time.monotonic()
    while deck and time.monotonic() - latest < TIME_TO_END:
        if wait(working, 0.05, FIRST_EXCEPTION).done:
            break
        app.tend()
        now = _phases(app)
        # The rarest phase first, or the run would end with a long wait for it.
        due = sorted((card for card in deck if card[1] in now), key=lambda card: -list(PHASES).index(card[1]))
        if card := next((card for card in due if app.can_take(card[0], card[2])), None):
            kind, phase, pick = card
            time.sleep(chance.uniform(0, LONGEST_AIM))
            if phase in _phases(app) and app.can_take(kind, pick):
                app.strike(kind, pick)
                deck.remove(card)
                struck[kind, phase] += 1
                print(f"{struck.total()}/{count}: {kind} while {phase}", file=sys.stderr)
                time.sleep(chance.uniform(0, LONGEST_PAUSE) if deck else 0)
                latest = time.monotonic()
    return struck


def _phases(app: Deployment) -> set[str]:
    """A job that only waits for the sweep is in no phase: a fault would meet none of its work."""
    busy = app.database.rows(
        """SELECT status FROM review_job job WHERE status = ANY(%s) OR EXISTS (
            SELECT FROM review_step WHERE job_id = job.id AND state = 'running'
            AND started_at > now() - interval '2 seconds')""",
        PHASES["reviewing"],
    )
    return {phase for phase, statuses in PHASES.items() for (status,) in busy if status in statuses}


def _record(app: Deployment, visit: Visit) -> Record:
    queue = call(app, "GET", f"jobs/{visit.job}/review")["queue"]
    logged = app.database.rows("SELECT subject FROM review_loggedrfi WHERE job_id = %s ORDER BY 1", visit.job)
    calls = app.database.rows(
        "SELECT call_json::json, key, created_at FROM review_modelcall WHERE job_id = %s", visit.job
    )
    return Record(
        visit,
        report=call(app, "GET", f"jobs/{visit.job}/report") if visit.status == "done" else {},
        decisions=[
            (item["review_item_id"], stored["decision"], stored["comment"])
            for item in queue
            for stored in item["history"]
        ],
        logged_rfis=[subject for (subject,) in logged],
        answers=[(made["completion_tokens"], at.timestamp()) for made, key, at in calls if key],
        reused=sum(made["reused"] for made, _, _ in calls),
    )
