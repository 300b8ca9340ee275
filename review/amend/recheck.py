"""The gate of a later pass: its findings meet the items, decisions and claims that the job already has."""

from dataclasses import replace

from django.utils import timezone

from pipeline.model.analysis import Analysis
from pipeline.model.finding import ADDED_PREFIX, SHEET_CORRECTED, Finding
from pipeline.model.report import Report
from pipeline.policy.gate import QueueEntry, finding_entries
from pipeline.rerun.recheck import added_finding_now, recheck
from review.amend.findings import ADDED_REASON
from review.email.models import EmailKind
from review.email.outbox import queue_email
from review.items.listing import (
    BLOCKING_PRIORITY,
    add_items,
    gate_items,
    place_in_queue,
    rank_again,
    undecided_blocking,
    with_history,
)
from review.items.locking import locked, record, write
from review.items.models import (
    OPEN,
    UNCLAIMED,
    ItemStatus,
    QueueReason,
    RerunFinding,
    ReviewItem,
    RevisedAnalysis,
)
from review.jobs.files import keep_bytes
from review.jobs.models import Job, JobEvent, JobStatus
from review.jobs.status import move
from review.precedents.applying import apply_gold
from review.publishing.finalize import start_finalizing
from review.reports.current import analysis_of

CHANGED_REASON = "evidence_changed"
Outcome = RerunFinding.Outcome


def reopen_gate(job: Job, analysis: Analysis) -> None:
    """Call in a transaction, with the job locked."""
    earlier, why = analysis_of(job).report, _corrections_since_last_pass(job)
    result = recheck(earlier, analysis, why)
    report = result.analysis.report
    job.analysis = keep_bytes(job, result.analysis.model_dump_json().encode())
    job.save(update_fields=["analysis"])
    RevisedAnalysis.objects.filter(job=job).update(analysis=job.analysis)
    now = {finding.issue_id: finding for finding in report.all_findings}
    entries = {entry.review_item_id: entry for entry in job_entries(job, report)}
    published = job.versions.exists()
    clean = {f"clean:{scope.key}".replace("\0", "") for scope in analysis.clean}
    done: dict[str, list[str]] = {"closed": [], "back": [], "returned": [], "added": sorted(result.added)}
    for item in map(locked, gate_items(job)):
        if item.finding is None:
            if item.review_item_id not in clean and item.status in OPEN:
                _close(item, why)
        elif item.finding.issue_id.startswith(ADDED_PREFIX):
            finding = added_finding_now(item.finding.current, earlier, report, why)
            own = QueueEntry(item.review_item_id, "finding", False, False, (ADDED_REASON,), finding)
            if what := _carry(item, finding, own, why, changed=False, published=published):
                done[what].append(finding.issue_id)
        else:
            finding = now[item.finding.issue_id]
            entry, changed = entries.get(item.review_item_id), finding.issue_id in result.changed
            if what := _carry(item, finding, entry, why, changed=changed, published=published):
                done[what].append(finding.issue_id)
    rank_again(gate_items(job))
    add_items(job, [entries[f"finding:{issue_id}"] for issue_id in done["added"]])
    apply_gold(job, among=result.added)
    JobEvent.objects.create(job=job, kind="rechecked", detail={"run": job.run, "words": why, **done})
    if not published:
        move(job, JobStatus.REVIEWING)
    elif any(i.latest is None or CHANGED_REASON in i.reasons for i in with_history(undecided_blocking(job))):
        # An item that only a flag has reopened does not count.
        move(job, JobStatus.NEEDS_REVIEW)
        queue_email(job, EmailKind.REVIEW_REOPENED)
    else:
        start_finalizing(job)


def job_entries(job: Job, report: Report) -> list[QueueEntry]:
    """Nothing blocks a job that skips the review."""
    entries = finding_entries(report, job.config.policy)
    return [replace(e, blocking=False, reasons=()) if e.blocking and not job.gated else e for e in entries]


def _corrections_since_last_pass(job: Job) -> str:
    """More than one only where a pass failed."""
    last = job.events.filter(kind="rechecked").last()
    events = job.events.filter(kind="sheet_corrected", pk__gt=last.pk if last else 0)
    return " ".join(filter(None, (event.detail["words"] for event in events)))


def _carry(
    item: ReviewItem, finding: Finding, entry: QueueEntry | None, why: str, *, changed: bool, published: bool
) -> str:
    """What became of the item, if anything did."""
    was_closed = item.closed_by_correction
    _store(item, finding)
    if item.closed_by_correction and not was_closed:
        _close(item, why)
        return "closed"
    if entry is None:
        return ""
    if was_closed:
        if item.status == ItemStatus.AUTO_CLOSED:
            write(item, **UNCLAIMED, resolved_at=None)
        record(item, "found_again", None, words=why)
    answered = item.latest is not None and item.latest.review_state != "unreviewed"
    # An answer that has been put in doubt stays in doubt through later passes, until someone answers again.
    doubted = changed or (CHANGED_REASON in item.reasons and not item.decided)
    if answered and doubted and finding.category != "analysis_gap":
        _return(item, entry)
        if changed:
            record(item, CHANGED_REASON, None, words=why)
            return "returned"
    elif published and not was_closed:
        # It has passed the gate, and keeps the place in the queue that triage or a flag gave it.
        return ""
    elif not item.sampled or entry.blocking:
        _place(item, entry)
    return "back" if was_closed else ""


def _store(item: ReviewItem, finding: Finding) -> None:
    """Beside the machine's first word, which never changes."""
    assert item.finding is not None
    document, outcome = finding.model_dump_json(), Outcome.RECHECKED
    if finding.suppression_reason == SHEET_CORRECTED:
        outcome = Outcome.CLOSED
    kept = getattr(item.finding, "rerun", None)
    if document != (kept or item.finding).document:
        item.finding.rerun, _ = RerunFinding.objects.update_or_create(
            finding=item.finding, defaults={"document": document, "outcome": outcome}
        )


def _close(item: ReviewItem, why: str) -> None:
    """A decision stays on it, for the day that the correction is taken back."""
    closing = UNCLAIMED | {"status": ItemStatus.AUTO_CLOSED, "resolved_at": timezone.now()}
    reasons = [CHANGED_REASON] if CHANGED_REASON in item.reasons and not item.decided else []
    unqueued = {"blocking": False, "sampled": False, "priority": None, "reason": "", "reasons": reasons}
    write(item, **unqueued, **(closing if item.status in OPEN else {}))
    record(item, "closed_by_correction", None, words=why)


def _return(item: ReviewItem, entry: QueueEntry) -> None:
    """It blocks, or an answer given to other evidence would be published."""
    if item.status not in OPEN:
        write(item, **UNCLAIMED, action="", resolved_at=None, queued_at=timezone.now())
    reasons = [CHANGED_REASON, *entry.reasons]
    queued = {"priority": BLOCKING_PRIORITY, "reason": QueueReason.AUDIT}
    write(item, blocking=True, sampled=False, reasons=reasons, **queued)


def _place(item: ReviewItem, entry: QueueEntry) -> None:
    """Under the gate's rules as the finding now stands. One that is in the queue keeps its age."""
    if (item.blocking, item.reasons) != (entry.blocking, list(entry.reasons)):
        place = {"priority": None, "reason": "", "queued_at": None} | place_in_queue(entry)
        place["queued_at"] = item.queued_at or place["queued_at"]
        write(item, blocking=entry.blocking, sampled=False, reasons=list(entry.reasons), **place)
