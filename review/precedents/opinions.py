"""Asking for a second opinion, and keeping it from those who know the first."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from review.accounts.access import Right, users_who_can
from review.accounts.models import User
from review.errors import WrongState
from review.gate.holding import lock_item, record, write
from review.gate.items import AUDIT_PRIORITY, finding_row
from review.gate.models import OPEN, UNCLAIMED, ItemKind, ItemStatus, QueueReason, ReviewItem
from review.precedents.models import Precedent

#: Behind whatever blocks a job, and ahead of spot checks.
DISPUTE_PRIORITY = 3


def ask_opinion(precedent: Precedent, about: ReviewItem) -> None:
    """Queue a copy of the machine's finding, so that the new item has none of the first one's history."""
    assert about.finding is not None
    job, finding, disputed = about.job, about.finding.current, precedent.dissent_id is not None
    name = f"{finding.issue_id}/{job.items.filter(kind=ItemKind.SECOND_OPINION).count() + 1}"
    copy = finding_row(job, finding)
    copy.issue_id = name
    copy.save()
    precedent.opinion = job.items.create(
        review_item_id=f"second_opinion:{name}",
        kind=ItemKind.SECOND_OPINION,
        finding=copy,
        blocking=False,
        sampled=False,
        priority=DISPUTE_PRIORITY if disputed else AUDIT_PRIORITY,
        reason=QueueReason.AUDIT,
        queued_at=timezone.now(),
        scores=about.scores,
        escalated=disputed,
    )
    precedent.save(update_fields=["opinion"])
    record(precedent.opinion, "opinion_asked", None)


def close_opinion(precedent: Precedent) -> None:
    """Withdraw the question, if it is still open."""
    still_open = ReviewItem.objects.filter(pk=precedent.opinion_id or 0, status__in=OPEN)
    # Whoever is deciding it has its row and waits for our project's. They will find it withdrawn.
    if item := lock_item(still_open, skip_locked=True):
        write(item, **UNCLAIMED | {"status": ItemStatus.AUTO_CLOSED, "resolved_at": timezone.now()})
        record(item, "opinion_withdrawn", None)
    precedent.opinion = None
    precedent.save(update_fields=["opinion"])


def someone_is_blind_to(precedent: Precedent) -> bool:
    return users_who_can(Right.DECIDE).exclude(known_precedents=precedent).exists()


def barred_opinions(user: User) -> QuerySet[ReviewItem]:
    """Open second opinions whose first answer this user knows. What is escalated need not be blind."""
    return ReviewItem.objects.filter(status__in=OPEN, precedent__known_to=user, escalated=False)


def expect_blind(user: User, item: ReviewItem) -> None:
    """Raises WrongState unless this user may take the item."""
    if item.kind != ItemKind.SECOND_OPINION:
        return
    if item.status not in OPEN:
        raise WrongState("This second opinion is closed. Change the decision on the finding itself.")
    if barred_opinions(user).filter(pk=item.pk).exists():
        raise WrongState("You gave or were shown the first answer, so someone else gives the second.")


@transaction.atomic
def note_shown(user: User, precedents: Sequence[Precedent]) -> None:
    """From now on this user cannot make them gold. A question that nobody can answer is withdrawn."""
    user.known_precedents.add(*precedents)
    for item in barred_opinions(user).filter(precedent__in=precedents).select_related("precedent"):
        if not someone_is_blind_to(item.precedent):
            close_opinion(item.precedent)
