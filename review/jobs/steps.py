"""A step's life: created, taken under a lease, then finished, released or given up on."""

import logging
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from review.counters.work import count_step
from review.jobs.broker import MODEL_QUEUE, PDF_QUEUE, RUN_STEP, send_after_commit, served_queues
from review.jobs.models import Job, Phase, Step, StepState

logger = logging.getLogger(__name__)

#: How long a step may go untaken or unrenewed. It is what a dead worker or a lost message costs.
LEASE = timedelta(seconds=settings.JOB_LEASE)
#: Two renewals may be missed before the lease lapses.
RENEW_EVERY = LEASE / 3
#: Attempts that may raise or hang before the step is given up.
MAX_FAILURES = 3
#: Attempts, but for outages. Pages are read in helpers, so a lost worker is hardly ever the step's doing:
#: this is far above any run of bad luck, and only ends a step that takes all its worker's memory every time.
MAX_ATTEMPTS = 25
#: A woken worker goes on to the job's other steps, so messages beyond the number of workers are waste.
MAX_MESSAGES = 16
#: A message names the free step this far down the line, and is void once that step has ended. Idle workers
#: are in time for it, and a long job's spare messages do not pile up in front of other jobs.
LEAD = 4


class Kept(NamedTuple):
    """An earlier step's work."""

    reuse_key: str
    result: str


def add_steps(
    job: Job,
    phase: Phase,
    wave: str = "",
    scopes: Sequence[str] = ("",),
    *,
    at_once: int | None = None,
    kept: Mapping[str, Kept] | None = None,
) -> None:
    """A scope in `kept` is done from the start, and no worker ever takes it."""
    now = timezone.now()
    steps = [
        Step(job=job, run=job.run, wave=wave, phase=phase, scope=scope, at_once=at_once, due_at=now + LEASE)
        for scope in scopes
    ]
    for step in steps:
        if kept and step.scope in kept:
            step.reuse_key, step.result = kept[step.scope]
            step.state, step.finished_at = StepState.DONE, now
    Step.objects.bulk_create(steps)


def add_finalize_step(job: Job) -> None:
    # A retry is a step of its own, with its own attempts.
    number = job.steps.filter(phase=Phase.FINALIZE).count() + 1
    add_steps(job, Phase.FINALIZE, scopes=[str(number)])


def wake_workers(job_id: int, *, at_most: int = MAX_MESSAGES) -> None:
    if free := list(_free(job_id).values_list("pk", "at_once")[: max(at_most, LEAD)]):
        step_id, at_once = free[:LEAD][-1]
        # One worker's threads can fill all of a model wave's places.
        queue, messages = (MODEL_QUEUE, 1) if at_once else (PDF_QUEUE, min(at_most, len(free)))
        send_after_commit(RUN_STEP, *[step_id] * messages, queue=queue)


def servable() -> QuerySet[Step]:
    """Every job's free steps, as far as they belong to this worker's queues."""
    kinds = [Q(at_once__isnull=queue == PDF_QUEUE) for queue in served_queues()]
    return Step.objects.filter(Q(*kinds, _connector=Q.OR), state=StepState.PENDING)


@transaction.atomic
def take_step(job_id: int, *, beside: Step | None = None) -> Step | None:
    """The job's first free step, now this worker's. `beside` keeps to that step's wave and phase."""
    free = servable().filter(job_id=job_id)
    if beside:
        free = free.filter(wave=beside.wave, phase=beside.phase)
    while step := free.select_for_update(skip_locked=True).first():
        # One more would only wait for the ledger, and keep its worker from other jobs.
        if step.at_once and _running(job_id).count() >= step.at_once:
            return None
        now = timezone.now()
        # Of two workers that read the same row, only one finds it still pending.
        taken = {
            "state": StepState.RUNNING,
            "attempt": step.attempt + 1,
            "started_at": now,
            "due_at": now + LEASE,
        }
        if Step.objects.filter(pk=step.pk, state=StepState.PENDING, attempt=step.attempt).update(**taken):
            vars(step).update(taken)
            return step
    return None


def renew_step(step: Step) -> bool:
    return bool(_still_ours(step).update(due_at=timezone.now() + LEASE))


def finish_step(step: Step, result: str = "", reuse_key: str = "") -> bool:
    """False where the lease lapsed, and the step is no longer this attempt's to finish."""
    done = _still_ours(step).update(
        state=StepState.DONE, result=result, reuse_key=reuse_key, error="", finished_at=timezone.now()
    )
    if done:
        count_step(f"{step.wave}.{step.phase}" if step.wave else step.phase, step.started_at)
    return bool(done)


def release_step(step: Step, error: str, *, own_fault: bool) -> None:
    """End a failed attempt. The step is free again, unless that was its last."""
    ours, now, failures = _still_ours(step), timezone.now(), step.failures + own_fault
    if failures < MAX_FAILURES and step.attempt - step.outages < MAX_ATTEMPTS:
        ours.update(state=StepState.PENDING, error=error, failures=failures, due_at=now + LEASE)
    else:
        ours.update(state=StepState.FAILED, error=error, failures=failures, finished_at=now)


def excuse_step(step: Step, error: str) -> None:
    """End an attempt that met an outage, and that counts for nothing."""
    due_at = timezone.now() + LEASE
    _still_ours(step).update(state=StepState.PENDING, error=error, outages=step.outages + 1, due_at=due_at)


def is_last_chance(step: Step) -> bool:
    return step.failures == MAX_FAILURES - 1 or step.attempt - step.outages == MAX_ATTEMPTS


def renewing(step: Step) -> AbstractContextManager[None]:
    """Keep the lease while the body works."""
    return repeating(lambda: renew_step(step), step)


@contextmanager
def repeating(renewal: Callable[[], object], row: Model) -> Iterator[None]:
    """Renew the row's lease from another thread, for as long as the body takes."""
    stop = threading.Event()

    def renew() -> None:
        while not stop.wait(RENEW_EVERY.total_seconds()):
            try:
                renewal()
            except DatabaseError as error:
                logger.warning("%s was not renewed: %s", row, error)
            finally:
                connection.close()

    thread = threading.Thread(target=renew, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _free(job_id: int) -> QuerySet[Step]:
    return Step.objects.filter(job_id=job_id, state=StepState.PENDING)


def _running(job_id: int) -> QuerySet[Step]:
    return Step.objects.filter(job_id=job_id, state=StepState.RUNNING)


def _still_ours(step: Step) -> QuerySet[Step]:
    return Step.objects.filter(pk=step.pk, state=StepState.RUNNING, attempt=step.attempt)
