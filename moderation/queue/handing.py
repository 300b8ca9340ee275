"""Handing a moderator the next item, so that people who work side by side never land on the same one.

The screen draws ahead the item that will follow. Others pass over that one while they have another choice,
or everyone would draw the same item ahead, and only one of them would get it.
"""

from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from moderation.queue.claims import claim_first
from moderation.queue.models import Upcoming
from review.accounts.access import Right, require
from review.accounts.models import User
from review.items.models import ReviewItem

#: How long others pass over an item that was drawn ahead. An urgent one must not wait out someone's lunch.
KEPT_FOR = timedelta(minutes=1)
#: The items that are free for a moderator after this one, in runs. A later run is for when one is empty.
Route = Callable[[ReviewItem | None], Iterable[QuerySet[ReviewItem]]]


@transaction.atomic
def hand_next(user: User, route: Route, after: ReviewItem | None = None) -> ReviewItem | None:
    """Claims it, and notes the one that will follow."""
    require(user, Right.DECIDE)
    item = next(filter(None, (claim_first(user, run) for run in _choices(user, route, after))), None)
    if item and (following := likely_next(user, route, item)):
        noted = Upcoming(user=user, item_id=following.pk, until=timezone.now() + KEPT_FOR)
        Upcoming.objects.bulk_create(
            [noted], update_conflicts=True, update_fields=["item_id", "until"], unique_fields=["user"]
        )
    return item


def likely_next(user: User, route: Route, after: ReviewItem | None) -> ReviewItem | None:
    """What `hand_next` would give, with only its keys loaded. It claims nothing."""
    return next(filter(None, (run.only("job").first() for run in _choices(user, route, after))), None)


def _choices(user: User, route: Route, after: ReviewItem | None) -> Iterator[QuerySet[ReviewItem]]:
    of_others = Upcoming.objects.filter(until__gt=timezone.now()).exclude(user=user).values("item_id")
    yield from (run.exclude(pk__in=of_others) for run in route(after))
    yield from route(after)
