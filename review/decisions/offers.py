"""Precedents that wait for a person to accept them."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Q

from review.accounts.access import Right, can, require
from review.accounts.models import User
from review.decisions.decide import DecisionInput, decide
from review.errors import Invalid, WrongState
from review.items.listing import review_items
from review.items.models import OPEN, Decision
from review.jobs.models import Job
from review.jobs.status import lock_job
from review.precedents.matching import PrecedentMatch, matches
from review.precedents.models import PrecedentFingerprint

_NONE_MERGED = '"merged_fingerprints":[]'


def earlier_answers(job: Job, among: Collection[int] | None = None) -> list[PrecedentMatch]:
    """For each open item that was decided on another job, or as another finding of this one."""
    known = PrecedentFingerprint.objects.filter(precedent__project=job.project_id).values("value")
    # Only these can match, and the rest need not be decoded.
    other_prints = Q(finding__rerun__isnull=False) | ~Q(finding__document__contains=_NONE_MERGED)
    likely = review_items(job).filter(Q(finding__fingerprint__in=known) | other_prints, status__in=OPEN)
    found = matches(likely if among is None else likely.filter(pk__in=among))
    return [match for match in found if match.from_elsewhere]


def offers(job: Job, user: User) -> list[PrecedentMatch]:
    return offered_to(user, earlier_answers(job))


def offered_to(user: User, earlier: Iterable[PrecedentMatch]) -> list[PrecedentMatch]:
    if not can(user, Right.DECIDE):
        return []
    senior = can(user, Right.TAKE_ESCALATED)
    return [
        match
        for match in earlier
        if match.offered and match.item.holder in (None, user) and (senior or not match.item.escalated)
    ]


@transaction.atomic
def accept(*, job: Job, user: User, tokens: Collection[str]) -> list[Decision]:
    """Decide as the offers with these tokens say: all of them, or none. They become the user's decisions."""
    require(user, Right.DECIDE)
    named = [key for token in tokens if (key := token.partition(":")[0]).isdecimal() and len(key) < 18]
    earlier = earlier_answers(lock_job(job.pk), among=[int(key) for key in named])
    offered = {match.token: match for match in offered_to(user, earlier)}
    if not tokens:
        raise Invalid("Tick at least one earlier answer.")
    if set(tokens) - offered.keys():
        raise WrongState("An offer has changed, or someone else has taken its item. Nothing was decided.")
    chosen = [match for token, match in offered.items() if token in tokens]
    user.known_precedents.add(*(match.precedent for match in chosen))
    return decide(job=job, user=user, decisions=[_as_input(match) for match in chosen])


def _as_input(match: PrecedentMatch) -> DecisionInput:
    source = match.precedent.decision
    return DecisionInput(
        review_item_id=match.item.review_item_id,
        decision=source.decision,
        reason_code=source.reason_code,
        comment=source.comment,
        corrections=match.corrections,
    )
