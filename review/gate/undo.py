"""Taking back one's own decision, until the review is finalized."""

from django.db import transaction

from pipeline.finding import ADDED_PREFIX
from review.accounts.access import Right, require
from review.accounts.models import User
from review.counters.decisions import uncount
from review.errors import WrongState
from review.gate.holding import expect_free_for, locked, record, write
from review.gate.models import OPEN, SIDE_KINDS, UNCLAIMED, Decision, ItemStatus, ReviewItem, Undo
from review.jobs.models import IN_REVIEW, Job
from review.jobs.status import lock_job
from review.precedents.lessons import unlearn


def last_decision(user: User, job: Job | None = None) -> Decision | None:
    """The user's latest, in one job or in any, unless it is one that is never undone."""
    own = user.decisions.filter(automatic=False, **({"item__job": job} if job else {}))
    last = own.select_related("item__job", "item__finding__rerun").last()
    undoable = last and last.item.job.in_review and last.item.kind not in SIDE_KINDS and not _added_it(last)
    return last if undoable else None


@transaction.atomic
def undo(*, user: User, item: ReviewItem, decision_id: int) -> list[ReviewItem]:
    """Undo that decision and those saved with it: all, or none. Returns their items, undecided again."""
    require(user, Right.DECIDE)
    if lock_job(item.job_id).status not in IN_REVIEW:
        raise WrongState("The review has been finalized, so its decisions can no longer be undone.")
    named = item.decisions.filter(pk=decision_id).first()
    if named is None:
        raise WrongState("That decision has been undone already.")
    if named.reviewer_id != user.pk or named.automatic:
        raise WrongState("Only whoever made a decision can undo it.")
    # One batch can hold two decisions on an item, of which the last counts.
    latest = {decision.item_id: decision for decision in Decision.objects.filter(batch=named.batch)}
    return [_undo_one(user, decision) for decision in reversed(latest.values())][::-1]


def _added_it(decision: Decision) -> bool:
    """Without the confirmation that came with it, a reviewer's own finding would go out unreviewed."""
    item = decision.item
    return item.review_item_id.startswith(f"finding:{ADDED_PREFIX}") and item.history[0] == decision


def _undo_one(user: User, decision: Decision) -> ReviewItem:
    item = locked(decision.item)
    name = item.review_item_id
    if item.kind in SIDE_KINDS:
        raise WrongState(f"{name}: a second opinion or a reported miss cannot be undone.")
    if item.latest != decision or item.status not in (*OPEN, ItemStatus.RESOLVED):
        raise WrongState(f"{name}: it has been decided again or closed since.")
    if _added_it(decision):
        raise WrongState(f"{name}: to take back a finding that you added, reject it.")
    expect_free_for(item, user)
    # Undecided means that the answers which this one replaced go too. Open questions stay.
    replaced = [
        step
        for step in item.history[:-1]
        if step.review_state != "unreviewed" and not (step.automatic or _added_it(step))
    ]
    if any(step.reviewer_id != user.pk for step in replaced):
        raise WrongState(f"{name}: your decision replaced someone else's. Decide again instead.")
    for step in (decision, *reversed(replaced)):
        Undo.objects.create(decision=step)
        record(item, "undone", user, decision=step.pk, choice=step.decision)
        unlearn(step)
    write(item, **UNCLAIMED, action="", resolved_at=None)
    uncount(item)
    return item
