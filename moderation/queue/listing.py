"""Reading the shared queue. Reading claims nothing."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from review.accounts.access import Caller, Right, require
from review.items.listing import with_history
from review.items.models import OPEN, STILL_OPEN, ItemKind, ItemStatus, ReviewItem, has_status
from review.precedents.opinions import barred_opinions

#: The most urgent first, and among equals the one that has waited longest.
URGENCY = ("priority", "queued_at", "id")


@dataclass(frozen=True, kw_only=True)
class QueueFilters:
    """What is left empty filters nothing, but without a status only open items are listed."""

    statuses: Collection[str] = ()
    priorities: Collection[int] = ()
    reasons: Collection[str] = ()
    #: Queued at least this long ago.
    min_age_minutes: int | None = None
    project_id: int | None = None
    job_id: int | None = None
    #: A division among those of the finding as it was found.
    trade: str = ""
    #: Who holds it, or resolved it.
    assignee_id: int | None = None


def queued() -> QuerySet[ReviewItem]:
    return ReviewItem.objects.filter(priority__isnull=False).order_by(*URGENCY)


def pending_items() -> QuerySet[ReviewItem]:
    return queued().filter(has_status(ItemStatus.PENDING))


def queue_items(user: Caller, filters: QueueFilters) -> QuerySet[ReviewItem]:
    """Slice it. Each item comes with its job, project, assignee and history."""
    # Asked once and not for each row, which would slow the count of a long queue.
    barred = Q(pk__in=barred_opinions(require(user, Right.DECIDE)).values("pk"))
    items = fitting(filters).filter(~Q(kind=ItemKind.SECOND_OPINION) | ~barred)
    return with_history(items).prefetch_related("job__project")


def fitting(filters: QueueFilters) -> QuerySet[ReviewItem]:
    """Whoever may see them."""
    wanted = {
        "priority__in": filters.priorities or None,
        "reason__in": filters.reasons or None,
        "job__project": filters.project_id,
        "job": filters.job_id,
        "finding__trades__contains": filters.trade or None,
    }
    given = {lookup: value for lookup, value in wanted.items() if value is not None}
    items = queued().filter(_in_any(filters.statuses or OPEN), **given)
    if filters.min_age_minutes:
        items = items.filter(queued_at__lte=timezone.now() - timedelta(minutes=filters.min_age_minutes))
    if filters.assignee_id is not None:
        items = items.filter(assignee=filters.assignee_id).exclude(has_status(ItemStatus.PENDING))
    return items


def get_item(user: Caller, queue_id: int) -> ReviewItem:
    """Any item, queued or not. Raises PermissionDenied or Http404."""
    require(user, Right.DECIDE)
    return get_object_or_404(with_history(ReviewItem.objects.select_related("job__project")), pk=queue_id)


def _in_any(statuses: Collection[str]) -> Q:
    return STILL_OPEN if set(statuses) == set(OPEN) else reduce(or_, map(has_status, statuses))
