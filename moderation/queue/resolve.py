"""The queue's words for a decision. The gate's `decide` does the work, so the two never disagree."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from review.accounts.access import Right, require
from review.accounts.models import User
from review.errors import Invalid
from review.gate.decide import DecisionInput, decide
from review.gate.models import Action, Choice, ReviewItem


@transaction.atomic
def resolve(
    *,
    user: User,
    item: ReviewItem,
    action: str,
    corrections: Mapping[str, Any] | None = None,
    reason_code: str = "",
    notes: str = "",
    make_precedent: bool = True,
) -> ReviewItem:
    """It needs no claim, only that nobody else has one. Returns the item as it then stands."""
    require(user, Right.DECIDE)
    if action not in Action.values:
        raise Invalid(f"The action must be one of {', '.join(Action.values)}.")
    if corrections and action != Action.CORRECTED:
        raise Invalid("Corrections go only with the action corrected.")
    given = DecisionInput(
        review_item_id=item.review_item_id,
        decision=Choice.REJECT if action == Action.REJECTED else Choice.CONFIRM,
        reason_code=reason_code,
        comment=notes,
        corrections=corrections or {},
        make_precedent=make_precedent,
    )
    [decision] = decide(job=item.job, user=user, decisions=[given])
    if action == Action.CORRECTED and not decision.corrections.exists():
        raise Invalid("The action corrected needs a correction that changes something.")
    return decision.item
