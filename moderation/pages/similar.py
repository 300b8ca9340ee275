"""The similar findings that an item's page offers to decide with it."""

from typing import Any

from django.http import HttpRequest

from moderation.queue.order import keys_in, similar_to
from review.accounts.models import User
from review.items.models import OPEN, ReviewItem

#: Listed at first, and with `?similar=more`. Each is a field, and Django refuses a form of over 1,000.
FEW, MANY = 5, 500


def similar_findings(request: HttpRequest, item: ReviewItem, user: User) -> dict[str, Any]:
    if item.status not in OPEN:
        return {"similar": []}
    most, ticked = MANY if "similar" in request.GET else FEW, request.POST.getlist("also")
    every = similar_to(item, user).select_related("finding__rerun")
    listed = list(every[:most])
    count = every.count() if len(listed) == most else len(listed)
    if ticked:
        # A refused form keeps its ticks, though the first few may be others by now.
        listed += (other for other in every.filter(pk__in=keys_in(ticked)) if other not in listed)
    return {
        "similar": listed,
        "similar_count": count,
        "more_similar": min(count, MANY) if most == FEW and count > len(listed) else 0,
        "ticked": ticked,
    }
