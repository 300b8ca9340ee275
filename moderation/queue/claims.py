"""Taking an item, keeping it, and giving it back. A claim is a lease, so a closed laptop blocks nobody."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from moderation.queue.listing import queued
from moderation.queue.models import Upcoming
from review.accounts.access import Right, can, require
from review.accounts.models import User
from review.errors import WrongState
from review.gate.policy import current_policy
from review.items.locking import (
    expect_free_for,
    expect_job_ready,
    expect_open,
    lock_item,
    locked,
    record,
    write,
)
from review.items.models import UNCLAIMED, ItemKind, ItemStatus, ReviewItem, has_status
from review.jobs.models import DECIDABLE, Job
from review.precedents.opinions import barred_opinions, expect_blind


@transaction.atomic
def claim(*, user: User, item: ReviewItem) -> ReviewItem:
    """Of many at once one wins, and the rest get WrongState. Claiming one's own again renews it."""
    require(user, Right.DECIDE)
    item = locked(item)
    expect_open(item)
    expect_job_ready(item.job, item)
    expect_free_for(item, user)
    expect_blind(user, item)
    return _extend(item) if item.status == ItemStatus.IN_REVIEW else _take(item, user)


@transaction.atomic
def claim_next(*, user: User, among: QuerySet[ReviewItem] | None = None) -> ReviewItem | None:
    """The most urgent item that is free for this user, if there is one."""
    require(user, Right.DECIDE)
    return claim_first(user, claimable(user, queued() if among is None else among))


def claimable(user: User, among: QuerySet[ReviewItem]) -> QuerySet[ReviewItem]:
    """Those that nobody holds, and that this user may take."""
    job_ready = Exists(Job.objects.filter(pk=OuterRef("job"), status__in=DECIDABLE))
    barred = Exists(barred_opinions(user).filter(pk=OuterRef("pk")))
    free = among.filter(has_status(ItemStatus.PENDING), job_ready | Q(kind=ItemKind.SECOND_OPINION), ~barred)
    return free if can(user, Right.TAKE_ESCALATED) else free.filter(escalated=False)


def claim_first(user: User, free: QuerySet[ReviewItem]) -> ReviewItem | None:
    """Call in a transaction. Each of `free` is one that the user holds or may take."""
    item = lock_item(free, skip_locked=True)
    return _take(item, user) if item and item.status == ItemStatus.PENDING else item


@transaction.atomic
def renew(*, user: User, item: ReviewItem) -> ReviewItem:
    """Raises WrongState once the claim has lapsed or gone to someone else."""
    return _extend(_own(user, item))


@transaction.atomic
def release(*, user: User, item: ReviewItem) -> ReviewItem:
    return _give_back(_own(user, item), user)


def walk_away(*, user: User, among: QuerySet[ReviewItem]) -> None:
    """Releases what they took. A longer lease is a senior's reassignment, which outlasts a visit."""
    Upcoming.objects.filter(user=user).delete()
    for item in among.filter(has_status(ItemStatus.IN_REVIEW), assignee=user, lease_until__lte=_lease_end()):
        with suppress(WrongState), transaction.atomic():
            _give_back(_held(user, item), user)


def lapse_claims() -> None:
    """They read as pending already. This puts each lapse in the audit trail."""
    overdue = ReviewItem.objects.filter(status=ItemStatus.IN_REVIEW, lease_until__lte=timezone.now())
    for pk in list(overdue.values_list("pk", flat=True)):
        with transaction.atomic():
            lock_item(overdue.filter(pk=pk), skip_locked=True)


def _own(user: User, item: ReviewItem) -> ReviewItem:
    require(user, Right.DECIDE)
    return _held(user, item)


def _held(user: User, item: ReviewItem) -> ReviewItem:
    item = locked(item)
    if item.status != ItemStatus.IN_REVIEW or item.assignee_id != user.pk:
        raise WrongState(f"{item.review_item_id}: you do not hold it.")
    return item


def _take(item: ReviewItem, user: User) -> ReviewItem:
    now = timezone.now()
    write(item, status=ItemStatus.IN_REVIEW, assignee=user, assigned_at=now, lease_until=_lease_end())
    record(item, "claimed", user)
    return item


def _give_back(item: ReviewItem, user: User) -> ReviewItem:
    write(item, **UNCLAIMED)
    record(item, "released", user)
    return item


def _extend(item: ReviewItem) -> ReviewItem:
    # A reassigned item has a longer lease, which opening its page must not cut short.
    write(item, lease_until=max(filter(None, (item.lease_until, _lease_end()))))
    return item


def _lease_end() -> datetime:
    return timezone.now() + timedelta(minutes=current_policy().lease_minutes)
