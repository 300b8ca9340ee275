"""Filling and reading a job's review queue. Reading claims nothing."""

from collections.abc import Sequence

from django.db.models import Count, F, Q, QuerySet

from pipeline.finding import Finding
from pipeline.gate import QueueEntry
from pipeline.report.schema import ReviewSummary
from review.gate.models import ItemStatus, ReviewItem, StoredFinding
from review.jobs.models import Job, JobStatus

BLOCKING_PRIORITY = 2
AUDIT_PRIORITY = 5


def review_items(job: Job) -> QuerySet[ReviewItem]:
    """Blocking items, then the audit sample, then the rest, each with its history loaded."""
    return (
        job.items.select_related("finding__rerun", "assignee")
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


def add_items(job: Job, entries: Sequence[QueueEntry]) -> None:
    """Store each entry's finding, and its item."""
    findings = StoredFinding.objects.bulk_create(
        _row(job, entry.payload) for entry in entries if isinstance(entry.payload, Finding)
    )
    by_id = {finding.issue_id: finding for finding in findings}
    ReviewItem.objects.bulk_create(_item(job, entry, by_id) for entry in entries)


def _row(job: Job, finding: Finding) -> StoredFinding:
    return StoredFinding(
        job=job,
        issue_id=finding.issue_id,
        fingerprint=finding.fingerprint,
        evidence_hash=finding.evidence_hash,
        source_stage=finding.source_stage,
        category=finding.category,
        severity=finding.severity,
        confidence_score=finding.confidence_score,
        document=finding.model_dump_json(),
    )


def _item(job: Job, entry: QueueEntry, findings: dict[str, StoredFinding]) -> ReviewItem:
    payload = entry.payload
    return ReviewItem(
        job=job,
        review_item_id=entry.review_item_id.replace("\0", ""),
        kind=entry.kind,
        finding=findings[payload.issue_id] if isinstance(payload, Finding) else None,
        clean_scope="" if isinstance(payload, Finding) else payload.model_dump_json(),
        blocking=entry.blocking,
        sampled=entry.sampled,
        reasons=list(entry.reasons),
        priority=BLOCKING_PRIORITY if entry.blocking else AUDIT_PRIORITY if entry.sampled else None,
    )
