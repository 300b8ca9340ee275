"""The gate: stores what the machine found, and stops the job for a person or lets it through."""

from pipeline.model.analysis import Analysis
from pipeline.policy.gate import build_queue
from review.amend.recheck import job_entries, reopen_gate
from review.email.models import EmailKind
from review.email.outbox import queue_email
from review.items.listing import add_items
from review.jobs.models import Job, JobStatus
from review.jobs.status import move
from review.precedents.applying import apply_gold
from review.publishing.finalize import start_finalizing


def open_gate(job: Job, *, analysis: Analysis, stored: str) -> None:
    """Call in a transaction, with the job locked. `stored` is the analysis's hash in storage."""
    if job.run > 1:
        reopen_gate(job, analysis)
        return
    job.analysis = stored
    job.save(update_fields=["analysis"])
    if job.gated:
        add_items(job, build_queue(analysis, job.config.policy, seed=str(job.pk)))
        apply_gold(job)
        move(job, JobStatus.NEEDS_REVIEW)
        queue_email(job, EmailKind.REVIEW_REQUIRED)
    else:
        add_items(job, job_entries(job, analysis.report))
        apply_gold(job)
        start_finalizing(job)
