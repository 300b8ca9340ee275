"""A job's account of its model calls, in the database, where all its workers see it."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from django.db import connection, transaction
from django.db.models import Max, Q, QuerySet, Sum
from django.utils import timezone

from pipeline.llm.admission import Hold, Paid, has_room
from pipeline.llm.ledger import Call
from pipeline.llm.question import Cause, ModelFailure
from pipeline.model.model_settings import ModelSettings, ModelStage
from review.counters.work import count_call
from review.jobs.models import Job, ModelCall, Reservation
from review.jobs.status import lock_job
from review.jobs.steps import LEASE, repeating

#: Seconds between looks for a free place. Short beside a model call.
LOOK_EVERY = 0.1
#: Of calls and reservations.
FOR_QUESTIONS = Q(stage="ask")


@contextmanager
def _leaving_no_connection() -> Iterator[None]:
    """The pipeline may ask from threads of its own, and knows nothing of closing what they open."""
    was_closed = connection.connection is None
    try:
        yield
    finally:
        if was_closed:
            connection.close()


class JobLedger:
    """The pipeline's Ledger."""

    _own = ~FOR_QUESTIONS

    def __init__(self, job_id: int, settings: ModelSettings) -> None:
        self._job_id = job_id
        self._settings = settings

    @contextmanager
    def reserve(self, stage: ModelStage, dollars: float) -> Iterator[None]:
        with _leaving_no_connection():
            ours = self._join_line(stage, dollars)
            row = Reservation.objects.filter(pk=ours.pk)
            try:
                with repeating(lambda: row.update(due_at=timezone.now() + LEASE), ours):
                    while not self._has_room(ours.pk, Hold(stage, dollars)):
                        time.sleep(LOOK_EVERY)
                    yield
            finally:
                row.delete()

    @_leaving_no_connection()
    def record(self, call: Call, *, key: str = "", answer: str = "") -> None:
        ModelCall.objects.create(
            job_id=self._job_id,
            stage=call.stage,
            charge=call.charge,
            call_json=json.dumps(call.model_dump()),
            key=key if answer else "",
            answer_json=json.dumps(answer),
        )
        count_call(call.stage, call.charge)

    @_leaving_no_connection()
    def recall(self, key: str) -> str | None:
        kept = self._rows().filter(key=key).exclude(key="").first()
        return str(json.loads(kept.answer_json)) if kept else None

    @_leaving_no_connection()
    def stop(self, cause: Cause) -> None:
        Job.objects.filter(pk=self._job_id, calls_stopped="").update(calls_stopped=cause)

    @_leaving_no_connection()
    def calls(self) -> list[Call]:
        return _calls_in(self._rows())

    @transaction.atomic
    def _join_line(self, stage: ModelStage, dollars: float) -> Reservation:
        # Under the lock, rows appear in the order of their ids, so each sees all that are ahead of it.
        job, now = lock_job(self._job_id), timezone.now()
        job.reservations.filter(due_at__lte=now).delete()
        return job.reservations.create(stage=stage, dollars=dollars, due_at=now + LEASE)

    def _has_room(self, ticket: int, ours: Hold) -> bool:
        """First come, first served, so that the last of a budget goes to the most valuable scope."""
        # Read first: a call that ends meanwhile is then counted twice, and its charge or stop never missed.
        line = Reservation.objects.filter(
            self._own, job_id=self._job_id, pk__lt=ticket, due_at__gt=timezone.now()
        )
        ahead = [Hold(cast(ModelStage, other.stage), other.dollars) for other in line]
        self._expect_allowed()
        return has_room(self._settings, ours, ahead, self._paid())

    def _paid(self) -> dict[ModelStage, Paid]:
        stages = self._rows().exclude(charge=0, key="").order_by().values_list("stage")
        sums = stages.annotate(total=Sum("charge"), dearest=Max("charge"))
        return {stage: Paid(total, dearest) for stage, total, dearest in sums}

    def _expect_allowed(self) -> None:
        stopped, forbidden = Job.objects.values_list("calls_stopped", "project__forbid_models").get(
            pk=self._job_id
        )
        if forbidden:
            raise ModelFailure("forbidden")
        if cause := self._stop_cause(stopped):
            raise ModelFailure(cast(Cause, cause))

    def _stop_cause(self, of_the_job: str) -> str:
        return of_the_job

    def _rows(self) -> QuerySet[ModelCall]:
        return ModelCall.objects.filter(self._own, job_id=self._job_id)


class QuestionLedger(JobLedger):
    """For one question. A job's questions share a budget of their own, and neither stops the other."""

    _own = FOR_QUESTIONS
    _stopped = ""

    def stop(self, cause: Cause) -> None:
        self._stopped = self._stopped or cause

    def _stop_cause(self, of_the_job: str) -> str:
        return of_the_job if of_the_job == "cancelled" else self._stopped


def charged_to_questions(job_id: int) -> float:
    calls = ModelCall.objects.filter(FOR_QUESTIONS, job_id=job_id)
    return float(calls.aggregate(total=Sum("charge"))["total"] or 0)


def calls_of(job_id: int) -> list[Call]:
    """Those of its check."""
    return _calls_in(ModelCall.objects.filter(~FOR_QUESTIONS, job_id=job_id))


def _calls_in(rows: QuerySet[ModelCall]) -> list[Call]:
    stored = rows.values_list("call_json", flat=True)
    return [Call.model_validate(json.loads(text)) for text in stored]
