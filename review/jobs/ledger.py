"""A job's account of its model calls, in the database, where all its workers see it."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from django.db import transaction
from django.db.models import QuerySet, Sum
from django.utils import timezone

from pipeline.llm.ledger import Call
from pipeline.llm.question import Cause, ModelFailure
from pipeline.llm.settings import ModelSettings, ModelStage
from review.jobs.models import Job, ModelCall, Reservation
from review.jobs.status import lock_job
from review.jobs.steps import LEASE, repeating

#: Seconds between looks for a free place. Short beside a model call.
LOOK_EVERY = 0.1


class JobLedger:
    """The pipeline's Ledger."""

    def __init__(self, job_id: int, settings: ModelSettings) -> None:
        self._job_id = job_id
        self._settings = settings

    @contextmanager
    def reserve(self, stage: ModelStage, dollars: float) -> Iterator[None]:
        while not (held := self._hold(stage, dollars)):
            time.sleep(LOOK_EVERY)
        ours = Reservation.objects.filter(pk=held.pk)
        try:
            with repeating(lambda: ours.update(due_at=timezone.now() + LEASE), held):
                yield
        finally:
            ours.delete()

    def record(self, call: Call, *, key: str = "", answer: str = "") -> None:
        ModelCall.objects.create(
            job_id=self._job_id,
            charge=call.charge,
            call_json=json.dumps(call.model_dump()),
            key=key if answer else "",
            answer_json=json.dumps(answer),
        )

    def recall(self, key: str) -> str | None:
        kept = self._rows().filter(key=key).exclude(key="").first()
        return str(json.loads(kept.answer_json)) if kept else None

    def stop(self, cause: Cause) -> None:
        Job.objects.filter(pk=self._job_id, calls_stopped="").update(calls_stopped=cause)

    def calls(self) -> list[Call]:
        return calls_of(self._job_id)

    def _hold(self, stage: ModelStage, dollars: float) -> Reservation | None:
        # The first look takes no lock, so that those who wait do not hold up those who write.
        if not self._has_room(stage, dollars):
            return None
        with transaction.atomic():
            lock_job(self._job_id)
            if not self._has_room(stage, dollars):
                return None
            now = timezone.now()
            Reservation.objects.filter(job_id=self._job_id, due_at__lte=now).delete()
            return Reservation.objects.create(
                job_id=self._job_id, stage=stage, dollars=dollars, due_at=now + LEASE
            )

    def _has_room(self, stage: ModelStage, dollars: float) -> bool:
        """False where calls under way are in the way. Raises where no wait would help."""
        self._expect_allowed()
        # Read before the charges: a call that ends between the two is counted twice, never missed.
        held = list(Reservation.objects.filter(job_id=self._job_id, due_at__gt=timezone.now()))
        if (budget := self._settings.budget_usd) is not None:
            needed = dollars + self._rows().aggregate(spent=Sum("charge", default=0.0))["spent"]
            if needed > budget:
                raise ModelFailure("budget")
            if needed + sum(other.dollars for other in held) > budget:
                return False
        return sum(other.stage == stage for other in held) < self._settings.stages[stage].concurrency

    def _expect_allowed(self) -> None:
        stopped, forbidden = Job.objects.values_list("calls_stopped", "project__forbid_models").get(
            pk=self._job_id
        )
        if forbidden:
            raise ModelFailure("forbidden")
        if stopped:
            raise ModelFailure(cast(Cause, stopped))

    def _rows(self) -> QuerySet[ModelCall]:
        return ModelCall.objects.filter(job_id=self._job_id)


def calls_of(job_id: int) -> list[Call]:
    stored = ModelCall.objects.filter(job_id=job_id).values_list("call_json", flat=True)
    return [Call.model_validate(json.loads(text)) for text in stored]
