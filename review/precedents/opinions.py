"""Asking for a second opinion, and keeping it from those who know the first."""

from collections.abc import Container, Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from review.accounts.access import Right, can, users_who_can
from review.accounts.models import User
from review.errors import WrongState
from review.items.listing import AUDIT_PRIORITY, finding_row
from review.items.models import (
    OPEN,
    STILL_OPEN,
    UNCLAIMED,
    ItemKind,
    ItemStatus,
    QueueReason,
    ReviewItem,
    StoredFinding,
)
from review.jobs.models import JobEvent
from review.precedents.models import Precedent
from review.precedents.outcomes import DISPUTE_PRIORITY, Withdrawal, is_dispute, why_closed


def ask_opinions(questions: Sequence[tuple[Precedent, ReviewItem]]) -> None:
    """Queue a copy of each machine's finding, all of one job, so that no new item has the first's history."""
    job, now = questions[0][1].job, timezone.now()
    asked = job.items.filter(kind=ItemKind.SECOND_OPINION).count()
    copies, items = [], []
    for number, (precedent, about) in enumerate(questions, asked + 1):
        assert about.finding is not None
        copy, disputed = finding_row(job, about.finding.current), precedent.dissent_id is not None
        copy.issue_id += f"/{number}"
        precedent.opinion = ReviewItem(
            job=job,
            review_item_id=f"second_opinion:{copy.issue_id}",
            kind=ItemKind.SECOND_OPINION,
            finding=copy,
            blocking=False,
            sampled=False,
            priority=DISPUTE_PRIORITY if disputed else AUDIT_PRIORITY,
            reason=QueueReason.AUDIT,
            queued_at=now,
            scores=about.scores,
            escalated=disputed,
        )
        copies.append(copy)
        items.append(precedent.opinion)
    StoredFinding.objects.bulk_create(copies)
    ReviewItem.objects.bulk_create(items)
    precedents = [precedent for precedent, _ in questions]
    Precedent.objects.bulk_create(
        precedents, update_conflicts=True, update_fields=["opinion"], unique_fields=["id"]
    )
    JobEvent.objects.bulk_create(JobEvent(job=job, item_id=item.pk, kind="opinion_asked") for item in items)


def close_opinions(precedents: Sequence[Precedent], why: Withdrawal) -> int:
    """Withdraw their questions, where those are still open. Returns how many were."""
    asking = [precedent for precedent in precedents if precedent.opinion_id]
    still_open = ReviewItem.objects.filter(pk__in=[one.opinion_id for one in asking], status__in=OPEN)
    # Whoever is deciding one has its row and waits for our project's. They will find it withdrawn.
    jobs = dict(still_open.select_for_update(no_key=True, skip_locked=True).values_list("pk", "job_id"))
    closed = UNCLAIMED | {"status": ItemStatus.AUTO_CLOSED, "resolved_at": timezone.now()}
    ReviewItem.objects.filter(pk__in=jobs).update(**closed)
    told = dict(jobs)
    if why == Withdrawal.SEEN:
        # Nothing else in the first answer's trail would say that nobody is going to check it.
        unchecked = Precedent.objects.filter(opinion__in=jobs)
        told.update(unchecked.values_list("decision__item", "decision__item__job"))
    JobEvent.objects.bulk_create(
        JobEvent(job_id=job, item_id=item, kind="opinion_withdrawn", detail={"why": why})
        for item, job in told.items()
    )
    Precedent.objects.filter(pk__in=[precedent.pk for precedent in asking]).update(opinion=None)
    for precedent in asking:
        precedent.opinion = None
    return len(jobs)


def barred_opinions(user: User) -> QuerySet[ReviewItem]:
    """Open second opinions whose first answer this user knows. What is escalated need not be blind.

    A dispute is a senior's, even one that is stored without its escalation.
    """
    known, dispute = Q(precedent__in=user.known_precedents.all()), Q(priority=DISPUTE_PRIORITY)
    barred = known & ~dispute if can(user, Right.TAKE_ESCALATED) else known | dispute
    return ReviewItem.objects.filter(barred, STILL_OPEN, kind=ItemKind.SECOND_OPINION, escalated=False)


def expect_blind(user: User, item: ReviewItem, barred: Container[int] | None = None) -> None:
    """Raises WrongState unless this user may take the item. `barred` saves asking for `barred_opinions`."""
    if item.kind != ItemKind.SECOND_OPINION:
        return
    if item.status not in OPEN:
        raise WrongState(why_closed(item))
    if barred_opinions(user).filter(pk=item.pk).exists() if barred is None else item.pk in barred:
        if is_dispute(item):
            raise WrongState("Two moderators disagree, so a senior moderator decides it.")
        raise WrongState("You gave or were shown the first answer, so someone else gives the second.")


def note_shown(user: User, precedents: Sequence[Precedent]) -> tuple[int, int]:
    """From now on this user cannot make them gold. A question that nobody can answer is withdrawn.

    Returns how many second opinions the user has just lost, and how many of those were withdrawn.
    """
    unknown = Precedent.objects.filter(pk__in=[one.pk for one in precedents]).exclude(known_to=user)
    # Asked first without a transaction, which on SQLite would wait for every other writer.
    if not unknown.exists():
        return 0, 0
    with transaction.atomic():
        new = list(unknown.values_list("pk", flat=True))
        user.known_precedents.add(*new)
        barred = barred_opinions(user).filter(precedent__in=new)
        asking = Precedent.objects.filter(opinion__in=barred, dissent=None).prefetch_related("known_to")
        moderators = set(users_who_can(Right.DECIDE))
        unanswerable = [one for one in asking if moderators <= set(one.known_to.all())]
        return len(asking), close_opinions(unanswerable, Withdrawal.SEEN)
