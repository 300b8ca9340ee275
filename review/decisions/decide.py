"""The one way to decide an item, from any page or route."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction

from pipeline.model.finding import SEVERITIES
from pipeline.report.wording import REASON_CODES
from review.accounts.access import Right, can, require
from review.accounts.models import User
from review.decisions.batch import Batch, LockedItem, collector_paused
from review.decisions.corrections import CORRECTABLE_CATEGORIES, checked_diffs
from review.errors import Invalid, WrongState
from review.items.listing import with_history
from review.items.locking import expect_free_for, expect_job_ready
from review.items.models import (
    OPEN,
    SIDE_KINDS,
    Choice,
    Decision,
    ItemKind,
    ReviewItem,
)
from review.jobs.models import Job, JobStatus
from review.jobs.status import lock_job, move
from review.precedents.answers import agrees, corrections_to_match
from review.precedents.learning import learn_from
from review.precedents.opinions import barred_opinions, expect_blind
from review.publishing.versions import republish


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


@collector_paused()
@transaction.atomic
def decide(*, job: Job, user: User, decisions: Sequence[DecisionInput]) -> list[Decision]:
    """Save all of the decisions, or none. Raises PermissionDenied, Invalid or WrongState."""
    require(user, Right.DECIDE)
    # Finalizing takes the same lock, so no decision can slip in behind its check.
    job = lock_job(job.pk)
    if not decisions:
        expect_job_ready(job)
        return []
    key = uuid4()
    saved = _save(job, user, decisions, key)
    if job.status == JobStatus.NEEDS_REVIEW and any(one.item.kind not in SIDE_KINDS for one in saved):
        move(job, JobStatus.REVIEWING, actor=user)
    overturning = _overturning(job, learn_from(*saved))
    overturned = _save(job, user, overturning, key) if overturning else []
    if job.status == JobStatus.DONE:
        republish(job, [*saved, *overturned])
    return saved


def is_override(item: ReviewItem, user: User) -> bool:
    return item.decided and item.assignee_id != user.pk


def _save(job: Job, user: User, decisions: Sequence[DecisionInput], key: UUID) -> list[Decision]:
    """No query is made for one decision: on SQLite, every other writer waits until all are saved."""
    batch = Batch(job, user, key, {given.review_item_id for given in decisions})
    opinions = [one.item.pk for one in batch.items.values() if one.item.kind == ItemKind.SECOND_OPINION]
    barred = set(
        barred_opinions(user).filter(pk__in=opinions).values_list("pk", flat=True) if opinions else ()
    )
    for given in decisions:
        locked = batch.items.get(given.review_item_id)
        expect_job_ready(job, locked.item if locked else None)
        if locked is None:
            raise Invalid(f"{given.review_item_id}: this job has no such item.")
        item = locked.item
        if problem := _problem(item, given):
            raise Invalid(f"{given.review_item_id}: {problem}")
        overrides = is_override(item, user)
        if overrides:
            require(user, Right.OVERRIDE)
        expect_free_for(item, user)
        expect_blind(user, item, barred)
        if job.status == JobStatus.DONE:
            _expect_revisable(locked, user, given)
        decision = Decision(
            decision=given.decision,
            reason_code=given.reason_code,
            comment=given.comment.strip(),
            make_precedent=given.make_precedent,
        )
        answer, event = given.clarification_answer.strip(), "overridden" if overrides else "decided"
        batch.add(locked, decision, _diffs(locked, given), answer=answer, kind=event)
    return batch.save()


def _overturning(job: Job, rulings: Sequence[Decision]) -> list[DecisionInput]:
    """A senior who settles a dispute overrides the decision that was in dispute."""
    about = {made.item.finding.original.issue_id: made for made in rulings if made.item.finding}
    if not about:
        return []
    return [
        DecisionInput(
            review_item_id=item.review_item_id,
            decision=ruling.decision,
            reason_code=ruling.reason_code,
            comment=ruling.comment,
            corrections=corrections_to_match(ruling, item),
            make_precedent=False,
        )
        for item in with_history(job.items.filter(finding__issue_id__in=about))
        if item.finding and (ruling := about[item.finding.issue_id])
        if not (item.latest and agrees(item.latest, first=ruling))
    ]


def _expect_revisable(locked: LockedItem, user: User, given: DecisionInput) -> None:
    """After publication an item is decided from the queue, or by a senior's override."""
    item = locked.item
    if item.status not in OPEN and not (item.decided and can(user, Right.OVERRIDE)):
        raise WrongState(f"{item.review_item_id}: it is closed and its job is done. A flag reopens it.")
    unanswered = given.decision == Choice.NEEDS_CLARIFICATION and not given.clarification_answer.strip()
    if unanswered and locked.latest and locked.latest.review_state != "unreviewed":
        raise WrongState(f"{item.review_item_id}: a published decision cannot give way to an open question.")


def _problem(item: ReviewItem, given: DecisionInput) -> str | None:
    if given.decision not in Choice.values:
        return f"the decision must be one of {', '.join(Choice.values)}."
    for name, value, known in (
        ("reason code", given.reason_code, list(REASON_CODES)),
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


def _diffs(locked: LockedItem, given: DecisionInput) -> dict[str, dict[str, Any]]:
    item, picked = locked.item, {"category": given.category_correction, "severity": given.severity_correction}
    if not (given.corrections or any(picked.values())) or not (before := locked.finding):
        return {}
    short = {name: {"from": getattr(before, name), "to": to} for name, to in picked.items() if to}
    if twice := [name for name in short if name in given.corrections]:
        raise Invalid(f"{item.review_item_id}: the {twice[0]} is corrected twice.")
    return checked_diffs(item, before, {**short, **given.corrections})
