"""Filling and reading a job's review queue. Reading claims nothing."""

from collections.abc import Collection, Iterable, Sequence

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from pipeline.model.finding import Finding
from pipeline.model.report import ReviewSummary
from pipeline.policy.gate import AUDIT_REASON, REFUTED_REASON, QueueEntry, is_lesser
from pipeline.policy.triage import scores
from pipeline.report.by_trade import concerns
from review.items.models import (
    OPEN,
    SIDE_KINDS,
    UNCLAIMED,
    ItemStatus,
    QueueReason,
    ReviewItem,
    StoredFinding,
)
from review.items.ranking import ranking
from review.jobs.models import Job, JobEvent, JobStatus

BLOCKING_PRIORITY = 2
AUDIT_PRIORITY = 5
_QUEUE_REASONS = {
    "severity_high": QueueReason.SEVERITY,
    "confidence_low": QueueReason.LOW_CONFIDENCE,
    "sensitive_category": QueueReason.SENSITIVE_TOPIC,
    AUDIT_REASON: QueueReason.AUDIT,
}


def with_history(items: QuerySet[ReviewItem]) -> QuerySet[ReviewItem]:
    """With all that `payload` and `history` read, in a fixed number of queries."""
    # A join would bring back the assignee of a lapsed claim.
    return items.select_related("finding__rerun").prefetch_related(
        "assignee", "decisions__corrections", "decisions__clarification", "decisions__reviewer"
    )


def gate_items(job: Job) -> QuerySet[ReviewItem]:
    return job.items.exclude(kind__in=SIDE_KINDS)


def review_items(job: Job) -> QuerySet[ReviewItem]:
    """Blocking items, then the audit sample, then the rest, each with its history loaded."""
    return with_history(gate_items(job)).order_by(F("priority").asc(nulls_last=True), "id")


def of_trade(items: Iterable[ReviewItem], trade: str) -> list[ReviewItem]:
    """All of them, without a trade. What was found clean is no trade's."""
    return [
        i for i in items if not trade or (isinstance(found := i.payload, Finding) and concerns(found, trade))
    ]


def undecided_blocking(job: Job) -> QuerySet[ReviewItem]:
    return job.items.filter(blocking=True).exclude(status=ItemStatus.RESOLVED)


def review_progress(job: Job, *, final: bool = False) -> ReviewSummary:
    """`required`, `completed` and `remaining` count blocking items; `total` counts every item."""
    counts = gate_items(job).aggregate(
        total=Count("pk"),
        required=Count("pk", filter=Q(blocking=True)),
        completed=Count("pk", filter=Q(blocking=True, status=ItemStatus.RESOLVED)),
    )
    if job.status == JobStatus.DONE:
        # A flag can reopen an item, but not the gate that the item has passed.
        counts["completed"] = counts["required"]
    counts["remaining"] = counts["required"] - counts["completed"]
    if final or job.status == JobStatus.DONE:
        return ReviewSummary(state="reviewed" if job.gated else "unreviewed", **counts)
    return ReviewSummary(state="preliminary", **counts)


def add_items(job: Job, entries: Sequence[QueueEntry]) -> None:
    """Store each entry's finding, and its item."""
    findings = StoredFinding.objects.bulk_create(
        finding_row(job, entry.payload) for entry in entries if isinstance(entry.payload, Finding)
    )
    by_id = {finding.issue_id: finding for finding in findings}
    ReviewItem.objects.bulk_create(_item(job, entry, by_id) for entry in entries)


def rank_again(items: QuerySet[ReviewItem]) -> None:
    """After a later pass has changed their findings. Call in a transaction, with their job locked."""
    for item in items.select_related("finding__rerun"):
        now = item.ranking
        if any(getattr(item, name) != value for name, value in now.items()):
            ReviewItem.objects.filter(pk=item.pk).update(**now)


def auto_close(job: Job, among: Collection[str] | None = None) -> None:
    """Close what the gate's review left open, or only of the findings with these ids.

    Call in a transaction, with the job locked.
    """
    left = gate_items(job).filter(status__in=OPEN)
    _close(job, left if among is None else left.filter(finding__issue_id__in=among))


def close_all(job: Job) -> None:
    """Of a cancelled job, which nothing blocks any more. Call in a transaction, with the job locked."""
    left = job.items.filter(status__in=OPEN)
    left.update(blocking=False)
    _close(job, left)


def _close(job: Job, left: QuerySet[ReviewItem]) -> None:
    JobEvent.objects.bulk_create(
        JobEvent(job=job, kind="auto_closed", item_id=pk)
        for pk in left.exclude(priority=None).values_list("pk", flat=True)
    )
    left.update(**UNCLAIMED | {"status": ItemStatus.AUTO_CLOSED, "resolved_at": timezone.now()})


def finding_row(job: Job, finding: Finding) -> StoredFinding:
    return StoredFinding(
        job=job,
        issue_id=finding.issue_id,
        fingerprint=finding.fingerprint,
        evidence_hash=finding.evidence_hash,
        source_stage=finding.source_stage,
        category=finding.category,
        severity=finding.severity,
        confidence_score=finding.confidence_score,
        lesser=is_lesser(finding),
        trades=" ".join(finding.trades),
        document=finding.model_dump_json(),
    )


def _item(job: Job, entry: QueueEntry, findings: dict[str, StoredFinding]) -> ReviewItem:
    payload = entry.payload
    finding = payload if isinstance(payload, Finding) else None
    return ReviewItem(
        job=job,
        review_item_id=entry.review_item_id.replace("\0", ""),
        kind=entry.kind,
        finding=findings[payload.issue_id] if isinstance(payload, Finding) else None,
        clean_scope="" if isinstance(payload, Finding) else payload.model_dump_json(),
        blocking=entry.blocking,
        sampled=entry.sampled,
        reasons=list(entry.reasons),
        scores=scores(payload) if isinstance(payload, Finding) else {},
        **place_in_queue(entry),
        **ranking(finding, blocking=entry.blocking, refuted=REFUTED_REASON in entry.reasons),
    )


def place_in_queue(entry: QueueEntry) -> dict[str, object]:
    if not (entry.blocking or entry.sampled):
        return {}
    return {
        "priority": BLOCKING_PRIORITY if entry.blocking else AUDIT_PRIORITY,
        "reason": _QUEUE_REASONS[entry.reasons[0]] if len(entry.reasons) == 1 else QueueReason.MIXED,
        "queued_at": timezone.now(),
    }
