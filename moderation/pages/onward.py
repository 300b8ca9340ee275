"""Where an item's page leads when it was reached from its job."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from review.accounts.access import Right, can
from review.accounts.models import User
from review.gate.items import review_items
from review.gate.models import OPEN, ReviewItem


def neighbours(item: ReviewItem) -> dict[str, Any]:
    items = _in_order(item)
    if item not in items:
        return {}
    at = items.index(item)
    return {
        "position": at + 1,
        "previous": items[at - 1] if at else None,
        "following": items[at + 1] if at + 1 < len(items) else None,
    }


def onward_in_job(current: ReviewItem, user: User) -> HttpResponse:
    senior, job = can(user, Right.TAKE_ESCALATED), current.job
    for item in _candidates(current):
        if item.status in OPEN and item.assignee_id in (None, user.pk) and (senior or not item.escalated):
            return redirect("job-item", job.pk, item.pk)
    return redirect("job-review" if job.in_review else "job-report", job.pk)


def _candidates(current: ReviewItem) -> list[ReviewItem]:
    """Those down the list, then any skipped. Only someone already among the rest is led on there."""
    items = _in_order(current)
    at = items.index(current) if current in items else len(items)
    ahead = [item for item in items[at + 1 :] if item.priority or not current.priority]
    # Confirming down a list must not run on into restoring what was refuted.
    ahead = [item for item in ahead if current.refuted or not item.refuted]
    return [*ahead, *(item for item in items[:at] if item.priority)]


def _in_order(item: ReviewItem) -> list[ReviewItem]:
    return list(review_items(item.job).prefetch_related(None))
