"""The order in which a job is reviewed, and which of its findings can be decided together."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from review.accounts.access import Right, can, require
from review.accounts.models import User
from review.decisions.decide import DecisionInput, decide
from review.errors import WrongState
from review.items.listing import gate_items
from review.items.models import SIDE_KINDS, STILL_OPEN, Decision, ItemStatus, ReviewItem, has_status
from review.items.ranking import Aside
from review.jobs.models import Job
from review.jobs.status import lock_job


def ordered_items(job: Job) -> QuerySet[ReviewItem]:
    """What is queued, the other findings, clean-up by discipline, then the refuted. Each by exposure."""
    return gate_items(job).order_by(F("priority").asc(nulls_last=True), "rank", "id")


def earlier_than(item: ReviewItem) -> Q:
    """In the order of `ordered_items`."""
    higher = Q(priority__lt=item.priority) if item.priority else Q(priority__isnull=False)
    return higher | Q(priority=item.priority) & (Q(rank__lt=item.rank) | Q(rank=item.rank, pk__lt=item.pk))


def later_than(item: ReviewItem) -> Q:
    level = Q(priority=item.priority) & (Q(rank__gt=item.rank) | Q(rank=item.rank, pk__gt=item.pk))
    return level | Q(priority__gt=item.priority) | Q(priority=None) if item.priority else level


def free_for(user: User, items: QuerySet[ReviewItem]) -> QuerySet[ReviewItem]:
    free = items.filter(STILL_OPEN, ~has_status(ItemStatus.IN_REVIEW) | Q(assignee=user))
    return free if can(user, Right.TAKE_ESCALATED) else free.filter(escalated=False)


def through_job(
    user: User, items: QuerySet[ReviewItem], current: ReviewItem | None
) -> Iterator[QuerySet[ReviewItem]]:
    """A `Route`: down the list, then any skipped. Only someone already among the rest is led on there."""
    free = free_for(user, items)
    if current is None:
        yield free.filter(aside=Aside.NO)
    elif current.kind in SIDE_KINDS:
        yield free.filter(priority__isnull=False)
    else:
        ahead = Q(priority__isnull=False) if current.priority else Q()
        # Confirming down a list must not run on into restoring what was refuted.
        kept = Q() if current.aside == Aside.REFUTED else Q(aside=Aside.NO)
        yield free.filter(later_than(current), ahead, kept)
        yield free.filter(earlier_than(current), priority__isnull=False)


def similar_to(item: ReviewItem, user: User) -> QuerySet[ReviewItem]:
    """Those of its bundle, or else of its check and severity, that nobody has answered or holds."""
    if not item.alike or item.kind in SIDE_KINDS:
        return ReviewItem.objects.none()
    unanswered = ~Exists(Decision.objects.filter(item=OuterRef("pk")))
    return free_for(user, ordered_items(item.job).filter(unanswered, ~Q(pk=item.pk), alike=item.alike))


def decide_together(
    *, user: User, item: ReviewItem, given: DecisionInput, also: Collection[str]
) -> list[Decision]:
    """Give the same answer on the similar items with these ids: all, or none. Corrections are its own."""
    if not also:
        return decide(job=item.job, user=user, decisions=[given])
    require(user, Right.DECIDE)
    plain = replace(given, corrections={}, severity_correction="", category_correction="")
    with transaction.atomic():
        job, ticked = lock_job(item.job_id), similar_to(item, user).filter(pk__in=keys_in(also))
        copies = [replace(plain, review_item_id=i) for i in ticked.values_list("review_item_id", flat=True)]
        if len(copies) < len(set(also)):
            raise WrongState("Nothing was saved: one of the ticked findings has been decided or taken since.")
        return decide(job=job, user=user, decisions=[given, *copies])


def keys_in(sent: Collection[str]) -> list[str]:
    """Those of a request's values that can be an item's key."""
    return [key for key in sent if key.isascii() and key.isdigit() and len(key) < 18]
