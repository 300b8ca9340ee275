"""What precedents do by themselves: gold decides at the gate, and changed evidence goes to a person."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from review.accounts.access import Right, require
from review.accounts.models import User
from review.counters.decisions import count_decision
from review.errors import WrongState
from review.gate.enqueue import enqueue
from review.gate.holding import expect_job_ready, locked, record, write
from review.gate.items import AUDIT_PRIORITY, BLOCKING_PRIORITY, review_items
from review.gate.models import Action, Choice, Correction, ItemStatus, QueueReason, ReviewItem
from review.jobs.models import Job
from review.jobs.status import lock_job
from review.precedents.matching import Match, matches
from review.precedents.models import Tier

#: Ahead of spot checks, since somebody once had a view on it.
RETURNED_PRIORITY = AUDIT_PRIORITY - 1


def apply_gold(job: Job, *, among: Collection[str] | None = None) -> None:
    """Call in a transaction, with the job locked, once its items are stored. `among` holds issue ids."""
    items = review_items(job).filter(decisions=None)
    for match in matches(items if among is None else items.filter(finding__issue_id__in=among)):
        if match.precedent.tier == Tier.GOLD and match.repeatable:
            _apply(match)


def return_changed(job: Job) -> None:
    """Call at publication, after triage: queue what was decided before and nobody has seen as it now is."""
    unseen = review_items(job).filter(status=ItemStatus.AUTO_CLOSED)
    for match in matches(unseen):
        if not match.same_evidence and not match.item.refuted:
            enqueue(match.item, reason=QueueReason.AUDIT, priority=RETURNED_PRIORITY)


def decided_by_precedent(item: ReviewItem) -> bool:
    return item.decided and item.latest is not None and item.latest.automatic


@transaction.atomic
def reopen(*, user: User, item: ReviewItem) -> ReviewItem:
    """Put it before a person after all. The precedent's answer stands until someone decides."""
    require(user, Right.DECIDE)
    expect_job_ready(lock_job(item.job_id))
    item = locked(item)
    if not decided_by_precedent(item):
        raise WrongState(f"{item.review_item_id}: only what a precedent decided can be reopened.")
    priority = BLOCKING_PRIORITY if item.blocking else RETURNED_PRIORITY
    return enqueue(item, reason=item.reason or QueueReason.AUDIT, priority=priority, actor=user)


def _apply(match: Match) -> None:
    item, source, corrections = match.item, match.precedent.decision, match.corrections
    decision = item.decisions.create(
        decision=source.decision,
        reason_code=source.reason_code,
        comment=source.comment,
        reviewer=source.reviewer,
        make_precedent=False,
        automatic=True,
    )
    Correction.objects.bulk_create(
        Correction(decision=decision, field=field, diff=diff) for field, diff in corrections.items()
    )
    kept = Action.CORRECTED if corrections else Action.APPROVED
    action = kept if source.decision == Choice.CONFIRM else Action.REJECTED
    write(item, status=ItemStatus.RESOLVED, action=action, resolved_at=timezone.now())
    count_decision(decision)
    origin = {"precedent": match.precedent.pk, "job": source.item.job_id}
    record(item, "precedent_applied", None, decision=decision.pk, action=action, **origin)
