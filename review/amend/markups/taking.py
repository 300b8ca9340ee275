"""Doing what a returned file says, as the user who uploads it."""

from django.db import transaction

from review.accounts.access import Right, require
from review.accounts.models import User
from review.amend.findings import enter_finding
from review.amend.markups.plan import TAKEN, Plan, plan_for
from review.amend.markups.returned import Returned
from review.decisions.decide import decide
from review.errors import WrongState
from review.items.enqueue import enqueue
from review.items.listing import AUDIT_PRIORITY
from review.items.locking import event
from review.items.models import ItemStatus, QueueReason
from review.jobs.models import DECIDABLE, Job, JobEvent, JobStatus
from review.jobs.status import expect_status, lock_job
from review.publishing.versions import republish


def expect_takes_markups(job: Job, user: User) -> None:
    require(user, Right.DECIDE)
    expect_status(job, DECIDABLE, to="take in markups")


def preview_markups(*, job: Job, user: User, returned: Returned) -> Plan:
    expect_takes_markups(job, user)
    return plan_for(job, user, returned)


@transaction.atomic
def take_markups(*, job: Job, user: User, returned: Returned, previewed: str | None = None) -> Plan:
    """All that the plan lists, or nothing. With `previewed`, only if that is still the plan's token."""
    job = lock_job(job.pk)
    plan = preview_markups(job=job, user=user, returned=returned)
    if previewed not in (None, plan.token) and plan.changes:
        raise WrongState("The review has changed since this preview. Nothing was saved.")
    for entry in plan.changes:
        # Published unreviewed. Any moderator could flag it and then decide it, so this is no new right.
        if job.status == JobStatus.DONE and entry.item and entry.item.status == ItemStatus.AUTO_CLOSED:
            enqueue(entry.item, reason=QueueReason.AUDIT, priority=AUDIT_PRIORITY, actor=user)
    deciding = [(entry, entry.decision) for entry in plan.entries if entry.decision]
    saved = decide(job=job, user=user, decisions=[given for _, given in deciding])
    for (entry, _), decision in zip(deciding, saved, strict=True):
        entry.item = decision.item
    added = []
    for entry in (entry for entry in plan.entries if entry.spots):
        added.append(enter_finding(job=job, user=user, spots=entry.spots, **entry.wording))
        entry.item = added[-1].item
    republish(job, added)
    JobEvent.objects.bulk_create(
        event(
            item, TAKEN, user.pk, file=plan.file, authors=one.authors, marks=list(one.keys), decision=made.pk
        )
        for one in plan.entries
        if one.keys and (item := one.item) and (made := item.latest)
    )
    return plan
