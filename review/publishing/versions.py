"""Storing a report's versions: the first at finalization, and one more for each later change."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction

from pipeline.model.finding import Finding
from pipeline.model.report import Report
from pipeline.report.amend import LaterPass, Ruling, amend, amend_after_pass
from review.accounts.models import User
from review.items.listing import review_items
from review.items.models import Choice, Decision, ItemKind, ReviewItem
from review.jobs.files import keep_bytes
from review.jobs.models import Job, JobEvent, JobStatus
from review.jobs.status import lock_job
from review.reports.current import current_report, machine_report, verdict_on
from review.reports.models import StoredRfi
from review.rfis.drafting import enter_rfis
from review.rfis.rewording import reword_drafts


def add_version(job: Job, *, report: Report) -> None:
    """Call in a transaction, with the job locked. New RFIs get their numbers from the project's series."""
    report, entries = enter_rfis(job, report)
    if report.version > 1:
        reword_drafts(job, current_report(job), report)
    stored = keep_bytes(job, report.model_dump_json(indent=2).encode())
    version = job.versions.create(number=report.version, document=stored)
    statuses = {(rfi.issue_id, rfi.issued_in): rfi.status for rfi in report.rfis}
    marked = defaultdict(list)
    for key, issue_id, number in job.rfis.values_list("pk", "finding__issue_id", "version__number"):
        marked[statuses.get((issue_id, number))].append(key)
    job.rfis.filter(pk__in=marked["withdrawn"], withdrawn_in=None).update(withdrawn_in=version)
    job.rfis.filter(pk__in=marked["revised"]).update(revised=True)
    for entry in entries:
        entry.version = version
    StoredRfi.objects.bulk_create(entries)


@transaction.atomic
def republish(job: Job, decisions: Sequence[Decision]) -> None:
    """Make one version of the decisions, in the transaction that saved them. Only a done job gets one.

    Their items come with their histories. It opens no PDF and asks no model: files and crops are built when
    someone asks for them.
    """
    # Under the lock, the last version holds every earlier decision, and nobody else takes the next number.
    job = lock_job(job.pk)
    if job.status != JobStatus.DONE:
        return
    settling = {made.item_id: made for made in decisions if made.review_state != "unreviewed"}
    items = sorted(
        (made.item for made in settling.values() if _bears_on_report(made.item)), key=lambda item: item.pk
    )
    if not items:
        return
    rulings = [_ruling(item, settling[item.pk]) for item in items]
    report = amend(current_report(job), machine_report(job), rulings)
    add_version(job, report=report)
    actor = settling[items[0].pk].reviewer
    JobEvent.objects.create(job=job, kind="republished", actor=actor, detail={"version": report.version})


def version_after_pass(job: Job, report: Report) -> Report:
    """The next version, after corrected sheets were checked again. `report` has every decision applied."""
    since = _published_at(job)
    fixes = list(job.events.filter(kind="sheet_corrected", created_at__gt=since).select_related("actor"))
    words = " ".join(filter(None, (event.detail["words"] for event in fixes)))
    actor = fixes[-1].actor
    later = LaterPass(words, _name(actor) if actor else "", fixes[-1].created_at)
    rulings = [
        _ruling(item, made)
        for item in review_items(job)
        if (made := item.latest) and made.reviewed_at > since and made.review_state != "unreviewed"
        if _bears_on_report(item) and not item.closed_by_correction
    ]
    return amend_after_pass(current_report(job), report, rulings, later)


def found_since_publication(job: Job) -> set[str]:
    """The ids of the findings that later passes added or brought back."""
    passes = job.events.filter(kind="rechecked", created_at__gt=_published_at(job))
    return {issue_id for event in passes for issue_id in (*event.detail["added"], *event.detail["back"])}


def _published_at(job: Job) -> datetime:
    return job.versions.latest("number").created_at


def _name(user: User) -> str:
    return user.get_full_name() or user.get_username()


def _bears_on_report(item: ReviewItem) -> bool:
    """Where there is no finding, only a miss does, or taking one back."""
    if item.kind == ItemKind.SECOND_OPINION:
        return False
    return item.finding is not None or any(_records_miss(item, made) for made in item.history)


def _records_miss(item: ReviewItem, decision: Decision) -> bool:
    """By confirming a reader's word that a finding is missing, or by rejecting a clean scope."""
    missing = item.kind == ItemKind.MISSING_FINDING
    return item.finding is None and decision.decision == (Choice.CONFIRM if missing else Choice.REJECT)


def _ruling(item: ReviewItem, decision: Decision) -> Ruling:
    subject = item.payload
    return Ruling(
        issue_id=subject.issue_id if isinstance(subject, Finding) else None,
        title=subject.title,
        verdict=verdict_on(item, decision),
        analyst=_name(decision.reviewer),
        at=decision.reviewed_at,
        missed=_records_miss(item, decision),
    )
