"""What precedents do by themselves: gold decides at the gate, and changed evidence goes to a person."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from review.accounts.access import Right, require
from review.accounts.models import User
from review.errors import WrongState
from review.items.counting import count_automatic
from review.items.enqueue import enqueue, enqueue_auto_closed
from review.items.listing import AUDIT_PRIORITY, BLOCKING_PRIORITY, gate_items, review_items
from review.items.locking import event, expect_job_ready, locked
from review.items.models import Action, Choice, Correction, Decision, ItemStatus, QueueReason, ReviewItem
from review.jobs.models import Job, JobEvent
from review.jobs.status import lock_job
from review.precedents.matching import PrecedentMatch, matches
from review.precedents.models import Tier

#: Ahead of spot checks, since somebody once had a view on it.
RETURNED_PRIORITY = AUDIT_PRIORITY - 1


def apply_gold(job: Job, *, among: Collection[str] | None = None) -> None:
    """Call in a transaction, with the job locked, once its items are stored. `among` holds issue ids."""
    items = review_items(job).filter(decisions=None)
    found = matches(items if among is None else items.filter(finding__issue_id__in=among))
    _apply([match for match in found if match.precedent.tier == Tier.GOLD and match.repeatable])


def return_changed(job: Job) -> None:
    """Call at publication, after triage: queue what was decided before and nobody has seen as it now is."""
    unseen = review_items(job).filter(status=ItemStatus.AUTO_CLOSED)
    changed = [match.item for match in matches(unseen) if not match.same_evidence and not match.item.refuted]
    enqueue_auto_closed([(item, QueueReason.AUDIT, RETURNED_PRIORITY) for item in changed])


def decided_by_precedent(item: ReviewItem) -> bool:
    return item.decided and item.latest is not None and item.latest.automatic


def decided_by_precedents(job: Job) -> QuerySet[ReviewItem]:
    latest = Decision.objects.filter(item=OuterRef("pk")).order_by("-pk").values("automatic")[:1]
    decided = gate_items(job).filter(status__in=(ItemStatus.RESOLVED, ItemStatus.DECLINED))
    return decided.alias(automatic=Subquery(latest)).filter(automatic=True)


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


def _apply(gold: Sequence[PrecedentMatch]) -> None:
    decisions = Decision.objects.bulk_create(_copied(match.precedent.decision, match.item) for match in gold)
    corrections, events, by_action = list[Correction](), [], defaultdict(list)
    for match, decision in zip(gold, decisions, strict=True):
        source, diffs = match.precedent.decision, match.corrections
        corrections += (Correction(decision=decision, field=name, diff=diff) for name, diff in diffs.items())
        kept = Action.CORRECTED if diffs else Action.APPROVED
        action = kept if source.decision == Choice.CONFIRM else Action.REJECTED
        by_action[action].append(match.item.pk)
        origin = {"precedent": match.precedent.pk, "job": source.item.job_id}
        events.append(
            event(match.item, "precedent_applied", None, decision=decision.pk, action=action, **origin)
        )
    Correction.objects.bulk_create(corrections)
    for action, keys in by_action.items():
        ReviewItem.objects.filter(pk__in=keys).update(
            status=ItemStatus.RESOLVED, action=action, resolved_at=timezone.now()
        )
    JobEvent.objects.bulk_create(events)
    count_automatic(len(decisions))


def _copied(source: Decision, item: ReviewItem) -> Decision:
    return Decision(
        item=item,
        decision=source.decision,
        reason_code=source.reason_code,
        comment=source.comment,
        reviewer_id=source.reviewer_id,
        make_precedent=False,
        automatic=True,
    )
