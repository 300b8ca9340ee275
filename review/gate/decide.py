"""The one way to decide an item, from any page or route."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from pipeline.finding import CATEGORIES, SEVERITIES, Finding
from review.accounts.access import Right, require
from review.accounts.models import User
from review.errors import Invalid, WrongState
from review.gate.models import (
    Action,
    Choice,
    Clarification,
    Correction,
    Decision,
    ItemStatus,
    ReasonCode,
    ReviewItem,
)
from review.jobs.models import IN_REVIEW, Job, JobEvent, JobStatus
from review.jobs.status import expect_status, lock_job, move

#: A gap is the machine's account of what it could not check, so no finding can be turned into one.
CORRECTABLE_CATEGORIES = tuple(category for category in CATEGORIES if category != "analysis_gap")


@dataclass(frozen=True, kw_only=True)
class DecisionInput:
    review_item_id: str
    decision: str
    reason_code: str = ""
    category_correction: str = ""
    severity_correction: str = ""
    #: With `needs_clarification`, the question.
    comment: str = ""
    clarification_answer: str = ""


@transaction.atomic
def decide(*, job: Job, user: User, decisions: Sequence[DecisionInput]) -> list[Decision]:
    """Save all of the decisions, or none. Raises PermissionDenied, Invalid or WrongState."""
    require(user, Right.DECIDE)
    # Finalizing takes the same lock, so no decision can slip in behind its check.
    job = lock_job(job.pk)
    expect_status(job, IN_REVIEW, to="decide")
    saved = [_decide_one(job, user, given) for given in decisions]
    if saved and job.status == JobStatus.NEEDS_REVIEW:
        move(job, JobStatus.REVIEWING, actor=user)
    return saved


def _decide_one(job: Job, user: User, given: DecisionInput) -> Decision:
    item = job.items.filter(review_item_id=given.review_item_id).first()
    if item is None:
        raise Invalid(f"{given.review_item_id}: this job has no such item.")
    if problem := _problem(item, given):
        raise Invalid(f"{given.review_item_id}: {problem}")
    if item.decided and item.assignee != user:
        require(user, Right.OVERRIDE)
    decision = _append(item, user, given)
    _settle(item, user, decision)
    JobEvent.objects.create(job=job, kind="decided", actor=user, item=item, detail={"decision": decision.pk})
    return decision


def _problem(item: ReviewItem, given: DecisionInput) -> str | None:
    if given.decision not in Choice.values:
        return f"the decision must be one of {', '.join(Choice.values)}."
    for name, value, known in (
        ("reason code", given.reason_code, ReasonCode.values),
        ("category", given.category_correction, CORRECTABLE_CATEGORIES),
        ("severity", given.severity_correction, SEVERITIES),
    ):
        if value and value not in known:
            return f"the {name} must be one of {', '.join(known)}."
    if given.decision == Choice.REJECT and not given.reason_code:
        return "a rejection needs a reason code."
    if given.clarification_answer.strip() and given.decision != Choice.NEEDS_CLARIFICATION:
        return "an answer goes only with needs_clarification."
    is_finding = item.finding is not None and item.finding.original.category != "analysis_gap"
    if not is_finding and (given.category_correction or given.severity_correction):
        return "a clean scope or an analysis gap cannot be corrected."
    return None


def _append(item: ReviewItem, user: User, given: DecisionInput) -> Decision:
    before, previous = item.payload, item.latest
    decision = item.decisions.create(
        decision=given.decision, reason_code=given.reason_code, comment=given.comment.strip(), reviewer=user
    )
    if isinstance(before, Finding):
        for field, old, new in (
            ("category", before.category, given.category_correction),
            ("severity", before.severity, given.severity_correction),
        ):
            if new and new != old:
                Correction.objects.create(decision=decision, field=field, diff={"from": old, "to": new})
    if given.decision == Choice.NEEDS_CLARIFICATION:
        question = decision.comment
        if not question and previous and previous.decision == Choice.NEEDS_CLARIFICATION:
            question = previous.clarification.question
        Clarification.objects.create(
            decision=decision, question=question, answer=given.clarification_answer.strip()
        )
    return decision


def _settle(item: ReviewItem, user: User, decision: Decision) -> None:
    now = timezone.now()
    # A claim does not take the job's lock, so the update itself checks that nobody else holds the item.
    held_by_another = Q(status=ItemStatus.IN_REVIEW, lease_until__gt=now) & ~Q(assignee=user)
    free = ReviewItem.objects.filter(pk=item.pk).exclude(held_by_another)
    if decision.review_state == "unreviewed":
        # An open question goes back to the queue, for whoever has the answer.
        settled = free.update(
            status=ItemStatus.PENDING,
            action="",
            assignee=None,
            assigned_at=None,
            lease_until=None,
            resolved_at=None,
        )
    else:
        claimed = item.status == ItemStatus.IN_REVIEW and item.assignee == user
        settled = free.update(
            status=ItemStatus.RESOLVED,
            action=_action(item, decision),
            assignee=user,
            assigned_at=item.assigned_at if claimed else now,
            lease_until=None,
            resolved_at=now,
        )
    if not settled:
        raise WrongState(f"{item.review_item_id}: someone else is reviewing it.")


def _action(item: ReviewItem, decision: Decision) -> str:
    if decision.decision == Choice.CONFIRM:
        return Action.CORRECTED if item.changes else Action.APPROVED
    return Action.REJECTED if decision.decision == Choice.REJECT else ""
