"""The gate: stores what the machine found, and stops the job for a person or lets it through."""

from pipeline.finding import Finding
from pipeline.gate import QueueEntry, build_queue
from pipeline.report.schema import Analysis
from review.email.models import EmailKind
from review.email.outbox import queue_email
from review.gate.finalize import start_finalizing
from review.gate.models import ItemKind, ReviewItem, StoredFinding
from review.jobs.models import Job, JobStatus
from review.jobs.status import move

BLOCKING_PRIORITY = 2
AUDIT_PRIORITY = 5


def open_gate(job: Job, *, analysis: Analysis, stored: str) -> None:
    """Call in a transaction, with the job locked. `stored` is the analysis's hash in storage."""
    job.analysis = stored
    job.save(update_fields=["analysis"])
    findings = StoredFinding.objects.bulk_create(
        _row(job, found) for found in analysis.report.validated_issues
    )
    by_id = {finding.issue_id: finding for finding in findings}
    entries = build_queue(analysis, job.config.policy, seed=str(job.pk))
    if job.gated:
        ReviewItem.objects.bulk_create(_item(job, entry, by_id) for entry in entries)
        move(job, JobStatus.NEEDS_REVIEW)
        queue_email(job, EmailKind.REVIEW_REQUIRED)
    else:
        ReviewItem.objects.bulk_create(
            ReviewItem(
                job=job,
                review_item_id=entry.review_item_id,
                kind=ItemKind.FINDING,
                finding=by_id[entry.payload.issue_id],
                blocking=False,
                sampled=False,
            )
            for entry in entries
            if isinstance(entry.payload, Finding)
        )
        start_finalizing(job)


def _row(job: Job, finding: Finding) -> StoredFinding:
    return StoredFinding(
        job=job,
        issue_id=finding.issue_id,
        fingerprint=finding.fingerprint,
        evidence_hash=finding.evidence_hash,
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
