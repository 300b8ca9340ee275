"""Reading a job's review queue. Reading claims nothing."""

from django.db.models import Count, F, Q, QuerySet

from pipeline.report.schema import ReviewSummary
from review.gate.models import ItemStatus, ReviewItem
from review.jobs.models import Job, JobStatus


def review_items(job: Job) -> QuerySet[ReviewItem]:
    """Blocking items, then the audit sample, then the rest, each with its history loaded."""
    return (
        job.items.select_related("finding", "assignee")
        .prefetch_related("decisions__corrections", "decisions__clarification", "decisions__reviewer")
        .order_by(F("priority").asc(nulls_last=True), "id")
    )


def undecided_blocking(job: Job) -> QuerySet[ReviewItem]:
    return job.items.filter(blocking=True).exclude(status=ItemStatus.RESOLVED)


def review_progress(job: Job, *, final: bool = False) -> ReviewSummary:
    """`required`, `completed` and `remaining` count blocking items; `total` counts every item."""
    counts = job.items.aggregate(
        total=Count("pk"),
        required=Count("pk", filter=Q(blocking=True)),
        completed=Count("pk", filter=Q(blocking=True, status=ItemStatus.RESOLVED)),
    )
    counts["remaining"] = counts["required"] - counts["completed"]
    if final or job.status == JobStatus.DONE:
        return ReviewSummary(state="reviewed" if job.gated else "unreviewed", **counts)
    return ReviewSummary(state="preliminary", **counts)
