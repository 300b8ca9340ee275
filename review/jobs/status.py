"""The only code that changes a job's status."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from review.accounts.models import User
from review.errors import WrongState
from review.jobs.models import Job, JobEvent, JobStatus


def lock_job(job_id: int) -> Job:
    """A fresh copy, which nobody else changes until the caller's transaction ends."""
    # `no_key` lets other transactions go on inserting rows that point at the job.
    return Job.objects.select_for_update(no_key=True).get(pk=job_id)


def expect_status(job: Job, allowed: Collection[str], *, to: str) -> None:
    if job.status not in allowed:
        raise WrongState(f"Cannot {to}: the job's status is {job.status}.")


@transaction.atomic
def move(job: Job, status: JobStatus, *, actor: User | None = None, error: str = "") -> None:
    # SQLite ignores row locks, so the update itself checks that nobody moved the job meanwhile.
    unmoved = Job.objects.filter(pk=job.pk, status=job.status)
    if not unmoved.update(status=status, error=error, updated_at=timezone.now()):
        raise WrongState(f"The job's status is no longer {job.status}.")
    JobEvent.objects.create(job=job, kind="status", actor=actor, detail={"from": job.status, "to": status})
    job.status, job.error = status, error
