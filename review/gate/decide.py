"""The one way to decide an item, from any page or route."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from pipeline.finding import SEVERITIES, Finding
from review.accounts.access import Right, can, require
from review.accounts.models import User
from review.counters.decisions import count_decision
from review.errors import Invalid, WrongState
from review.gate.corrections import CORRECTABLE_CATEGORIES, checked_diffs
from review.gate.holding import expect_free_for, expect_job_ready, lock_item, record, write
from review.gate.models import (
    OPEN,
    SIDE_KINDS,
    UNCLAIMED,
    Action,
    Choice,
    Clarification,
    Correction,
    Decision,
    ItemStatus,
    ReasonCode,
    ReviewItem,
)
from review.jobs.models import Job, JobStatus
from review.jobs.status import lock_job, move
from review.precedents.answers import corrections_to_match
from review.precedents.learning import learn_from
from review.precedents.opinions import expect_blind
from review.reports.versions import republish

#: Declining a flag leaves the last decision standing.
_RULED = (ItemStatus.RESOLVED, ItemStatus.DECLINED)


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
    #: By field: `{"from": ..., "to": ...}`, or for sheets and evidence `{"added": [...], "removed": [...]}`.
    corrections: Mapping[str, Any] = field(default_factory=dict)
    make_precedent: bool = True


@transaction.atomic
def decide(*, job: Job, user: User, decisions: Sequence[DecisionInput]) -> list[Decision]:
    """Save all of the decisions, or none. Raises PermissionDenied, Invalid or WrongState."""
    require(user, Right.DECIDE)
    # Finalizing takes the same lock, so no decision can slip in behind its check.
    job = lock_job(job.pk)
    if not decisions:
        expect_job_ready(job)
    batch = uuid4()
    saved = [_decide_one(job, user, given, batch) for given in decisions]
    if job.status == JobStatus.NEEDS_REVIEW and any(one.item.kind not in SIDE_KINDS for one in saved):
        move(job, JobStatus.REVIEWING, actor=user)
    rulings = [_overturn(job, about, one) for one in saved if (about := learn_from(one))]
    republish(job, [*saved, *rulings])
    return saved


def _decide_one(job: Job, user: User, given: DecisionInput, batch: UUID) -> Decision:
    item = lock_item(job.items.filter(review_item_id=given.review_item_id))
    expect_job_ready(job, item)
    if item is None:
        raise Invalid(f"{given.review_item_id}: this job has no such item.")
    if problem := _problem(item, given):
        raise Invalid(f"{given.review_item_id}: {problem}")
    overrides = item.status in _RULED and item.assignee_id != user.pk
    if overrides:
        require(user, Right.OVERRIDE)
    expect_free_for(item, user)
    expect_blind(user, item)
    if job.status == JobStatus.DONE:
        _expect_revisable(item, user, given)
    decision = _append(item, user, given, batch)
    _settle(item, user, decision)
    count_decision(decision)
    record(
        item,
        "overridden" if overrides else "decided",
        user,
        decision=decision.pk,
        choice=decision.decision,
        action=item.action,
        reason_code=decision.reason_code,
    )
    return decision


def _overturn(job: Job, item: ReviewItem, ruling: Decision) -> Decision:
    """A senior who settles a dispute overrides the decision that was in dispute."""
    given = DecisionInput(
        review_item_id=item.review_item_id,
        decision=ruling.decision,
        reason_code=ruling.reason_code,
        comment=ruling.comment,
        corrections=corrections_to_match(ruling, item),
        make_precedent=False,
    )
    return _decide_one(job, ruling.reviewer, given, ruling.batch)


def _expect_revisable(item: ReviewItem, user: User, given: DecisionInput) -> None:
    """After publication an item is decided from the queue, or by a senior's override."""
    if item.status not in OPEN and not (item.status in _RULED and can(user, Right.OVERRIDE)):
        raise WrongState(f"{item.review_item_id}: it is closed and its job is done. A flag reopens it.")
    unanswered = given.decision == Choice.NEEDS_CLARIFICATION and not given.clarification_answer.strip()
    if unanswered and (latest := item.latest) and latest.review_state != "unreviewed":
        raise WrongState(f"{item.review_item_id}: a published decision cannot give way to an open question.")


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
    if not is_finding and (given.category_correction or given.severity_correction or given.corrections):
        return "a clean scope, a missing finding or an analysis gap cannot be corrected."
    return None


def _append(item: ReviewItem, user: User, given: DecisionInput, batch: UUID) -> Decision:
    diffs, previous = _diffs(item, given), item.latest
    decision = item.decisions.create(
        decision=given.decision,
        reason_code=given.reason_code,
        comment=given.comment.strip(),
        make_precedent=given.make_precedent,
        reviewer=user,
        batch=batch,
    )
    Correction.objects.bulk_create(
        Correction(decision=decision, field=name, diff=diff) for name, diff in diffs.items()
    )
    if given.decision == Choice.NEEDS_CLARIFICATION:
        question = decision.comment
        if not question and previous and previous.decision == Choice.NEEDS_CLARIFICATION:
            question = previous.clarification.question
        Clarification.objects.create(
            decision=decision, question=question, answer=given.clarification_answer.strip()
        )
    return decision


def _diffs(item: ReviewItem, given: DecisionInput) -> dict[str, dict[str, Any]]:
    picked = {"category": given.category_correction, "severity": given.severity_correction}
    if not (given.corrections or any(picked.values())) or not isinstance(before := item.payload, Finding):
        return {}
    short = {name: {"from": getattr(before, name), "to": to} for name, to in picked.items() if to}
    if twice := [name for name in short if name in given.corrections]:
        raise Invalid(f"{item.review_item_id}: the {twice[0]} is corrected twice.")
    return checked_diffs(item, before, {**short, **given.corrections})


def _settle(item: ReviewItem, user: User, decision: Decision) -> None:
    if decision.review_state == "unreviewed":
        # An open question goes back to the queue, for whoever has the answer.
        write(item, **UNCLAIMED, action="", resolved_at=None)
        return
    now = timezone.now()
    write(
        item,
        status=ItemStatus.RESOLVED,
        action=_action(item, decision),
        assignee_id=user.pk,
        assigned_at=item.assigned_at if item.status == ItemStatus.IN_REVIEW else now,
        lease_until=None,
        resolved_at=now,
    )


def _action(item: ReviewItem, decision: Decision) -> str:
    if decision.decision != Choice.CONFIRM:
        return Action.REJECTED if decision.decision == Choice.REJECT else ""
    # A reopened item is approved if it stays as it came back, whatever was corrected before.
    history = item.history
    earlier = [step for step in history if item.queued_at and step.reviewed_at < item.queued_at]
    return Action.APPROVED if item.changes_by(history) == item.changes_by(earlier) else Action.CORRECTED
