"""What an attempt that raised costs, by whose fault it was."""

from time import sleep

from django.db import connection, transaction
from django.utils import timezone

from pipeline.model.errors import DISK_FULL, is_disk_full
from review.jobs.models import UNFINISHED, JobStatus, Step, StepState
from review.jobs.status import lock_job, move
from review.jobs.steps import RENEW_EVERY, excuse_step, release_step
from review.storage.outages import bucket_is_away, bucket_refuses, database_is_away

#: Seconds that a worker rests after a step first finds the bucket away. Each further time adds as much.
REST = 0.25


def retry_or_fail(step: Step, error: Exception) -> None:
    words = f"{type(error).__name__}: {error}".replace("\0", "")
    if is_disk_full(error):
        _stop_job(step, DISK_FULL)
    elif bucket_refuses(error):
        _stop_job(step, words)
    elif bucket_is_away(error):
        excuse_step(step, words)
        sleep(min(REST * (step.outages + 1), RENEW_EVERY.total_seconds()))
    elif database_is_away(error):
        connection.close_if_unusable_or_obsolete()
        release_step(step, words, own_fault=False)
    else:
        release_step(step, words, own_fault=True)


@transaction.atomic
def _stop_job(step: Step, why: str) -> None:
    """Going on would report sound pages as gaps."""
    job = lock_job(step.job_id)
    if job.working:
        unfinished = job.steps.filter(state__in=UNFINISHED)
        unfinished.update(state=StepState.FAILED, error=why, finished_at=timezone.now())
        finalizing = job.status == JobStatus.FINALIZING
        move(job, JobStatus.FINALIZATION_ERROR if finalizing else JobStatus.ERROR, error=why)
