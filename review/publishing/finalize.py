"""Ending a review: a person asks for it, and a worker's step publishes the report and its RFIs."""

from django.db import transaction

from pipeline.llm.gateway import Gateway
from pipeline.model.report import Report
from pipeline.run.rfis import polish
from pipeline.run.waves.rerun import RerunWave
from review.accounts.access import Right, require
from review.accounts.models import User
from review.email.models import EmailKind
from review.email.outbox import queue_email
from review.errors import UndecidedItems
from review.items.listing import auto_close, review_progress, undecided_blocking
from review.jobs.models import IN_REVIEW, Job, JobStatus, Phase
from review.jobs.status import expect_status, lock_job, move
from review.jobs.steps import add_finalize_step, add_steps, wake_workers
from review.precedents.applying import return_changed
from review.publishing.reruns import reruns_due
from review.publishing.triage import triage_published
from review.publishing.versions import add_version, found_since_publication, version_after_pass
from review.reports.current import apply_decisions

#: Reruns under way together. The ledger still keeps each stage to its own limit.
AT_ONCE = 4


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
    reruns = reruns_due(job).reruns
    if reruns and not job.steps.filter(wave=RerunWave.name).exists():
        add_steps(job, Phase.WORK, RerunWave.name, [rerun.name for rerun in reruns], at_once=AT_ONCE)
    else:
        add_finalize_step(job)
    wake_workers(job.pk)


def final_report(job: Job, gateway: Gateway) -> Report:
    """May call a model, so never in a transaction."""
    report = apply_decisions(job, review_progress(job, final=True))
    if job.versions.exists():
        return version_after_pass(job, report)
    return polish(gateway, report) if job.config.models else report


def complete_job(job: Job, *, report: Report) -> None:
    """Call in a transaction, with the job locked."""
    first = not job.versions.exists()
    # What an earlier version put in the queue stays there.
    among = None if first else found_since_publication(job)
    auto_close(job, among)
    move(job, JobStatus.DONE)
    triage_published(job, report, among)
    if first:
        return_changed(job)
    # After the counters, as when deciding: two jobs then take their locks in one order.
    add_version(job, report=report)
    if first:
        queue_email(job, EmailKind.FINAL_REPORT)
