"""Ending a review: a person asks for it, and a worker's step publishes the report and its RFIs."""

from django.db import transaction

from pipeline.report.schema import Report
from review.accounts.access import Right, require
from review.accounts.models import User
from review.email.models import EmailKind
from review.email.outbox import queue_email
from review.errors import UndecidedItems
from review.gate.items import review_progress, undecided_blocking
from review.gate.models import OPEN, ItemStatus
from review.jobs.models import IN_REVIEW, Job, JobStatus, Phase
from review.jobs.status import expect_status, lock_job, move
from review.jobs.steps import add_steps, wake_workers
from review.reports.current import apply_decisions
from review.reports.models import StoredRfi


@transaction.atomic
def finalize_review(*, job: Job, user: User) -> Job:
    """Start finalizing, or retry after an error. A job that is finalizing or done is left as it is."""
    require(user, Right.DECIDE)
    job = lock_job(job.pk)
    if job.status in (JobStatus.FINALIZING, JobStatus.DONE):
        return job
    expect_status(job, (*IN_REVIEW, JobStatus.FINALIZATION_ERROR), to="finalize")
    if undecided := list(undecided_blocking(job).values_list("review_item_id", flat=True)):
        raise UndecidedItems(undecided)
    start_finalizing(job, actor=user)
    return job


def start_finalizing(job: Job, *, actor: User | None = None) -> None:
    move(job, JobStatus.FINALIZING, actor=actor)
    # A retry is a step of its own, with its own attempts.
    number = job.steps.filter(phase=Phase.FINALIZE).count() + 1
    add_steps(job, Phase.FINALIZE, scopes=[str(number)])
    wake_workers(job.pk)


def final_report(job: Job) -> Report:
    return apply_decisions(job, review_progress(job, final=True))


def complete_job(job: Job, *, report: Report, stored: str) -> None:
    """Call in a transaction, with the job locked. `stored` is the report's hash in storage."""
    version = job.versions.create(number=job.versions.count() + 1, document=stored)
    finding_ids = dict(job.findings.values_list("issue_id", "pk"))
    StoredRfi.objects.bulk_create(
        StoredRfi(
            job=job,
            version=version,
            finding_id=finding_ids[rfi.issue_id],
            rfi_id=rfi.rfi_id,
            document=rfi.model_dump_json(),
        )
        for rfi in report.rfis
    )
    job.items.filter(status__in=OPEN).update(status=ItemStatus.AUTO_CLOSED, lease_until=None)
    move(job, JobStatus.DONE)
    queue_email(job, EmailKind.FINAL_REPORT)
